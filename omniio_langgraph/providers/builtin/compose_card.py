"""compose-card: a poster from copy, or a set of cards."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.cards.look import Look
from omniio_langgraph.media.canvas.cards.output import Drawn
from omniio_langgraph.media.canvas.cards.poster import draw_poster
from omniio_langgraph.media.canvas.cards.sets import answers_to, draw_cards
from omniio_langgraph.media.canvas.charts.drawing import remarks_on
from omniio_langgraph.media.canvas.layout.pdf import GROUND_SCALE, as_pdf
from omniio_langgraph.media.canvas.layout.size import SHORT_SIDE
from omniio_langgraph.media.content import Cards, Copy
from omniio_langgraph.media.content.posters import POSTER_KINDS, as_copy
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.finishing import WRITTEN, canvas_size, ratio_of, save_page
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.canvas import Pictures, presets_of, report_faults
from omniio_langgraph.providers.shared.card_photos import card_photos, poster_photos, sources_of
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.providers.shared.theme import has_chosen_background, theme_of

PROVIDER = ProviderDeclaration()


def run(job: Job) -> list[Path]:
    cards, kind = content_of(job, Cards), job.params["kind"]
    if cards and kind in POSTER_KINDS and (copy := as_copy(cards)):
        return _posters(job, copy, kind, cards.cards[0].preset)
    if cards:
        return _cards(job, cards)
    if copy := content_of(job, Copy):
        return _posters(job, copy, kind if kind in POSTER_KINDS else "poster")
    raise ProviderError(
        "There are no words to set. Give `content`, or an input from `write` in the form copy or cards."
    )


def _posters(job: Job, copy: Copy, kind: str, preset: str = "") -> list[Path]:
    """With a count, that many different layouts."""
    copy = copy.model_copy(update={"headline": job.params["headline"] or copy.headline})
    (photos, art), look = poster_photos(job, kind), _look(job)
    count, paths = job.params["count"] or 1, []
    for number in range(count):
        job.progress(f"Setting the {kind}", number / count)
        take = replace(look, take=job.take + number)
        drawn = draw_poster(copy, photos, take, kind, preset or job.params["preset"] or "", art)
        name = f"{kind}-{number + 1}" if count > 1 else kind
        paths += _save(job, [drawn], copy.headline, {name: f"{kind.capitalize()}: {copy.headline}"}, kind)
    return paths


def _cards(job: Job, cards: Cards) -> list[Path]:
    cards, count = cards.model_copy(deep=True), len(cards.cards)
    cards.title = cards.title or job.params["headline"] or ""
    photos, pages = card_photos(job, cards), list[Drawn]()
    for drawn in draw_cards(cards, photos, _look(job), job.params["preset"] or ""):
        job.progress("Setting the cards", len(pages) / count)
        pages.append(drawn)
    _remark_on(job, cards)
    titles = [card.title or (page.title if card.html else "") for card, page in zip(cards.cards, pages, strict=True)]
    title, kind = cards.title or titles[0], job.params["kind"]
    if kind in POSTER_KINDS and count == 1:
        return _save(job, pages, title, {kind: f"{kind.capitalize()}: {title}"}, kind)
    if job.params["format"] == "pdf":
        return _save(job, pages, title, {"cards": f"Cards: {title}"}, "card")
    names = [f"card-{number:0{len(str(count))}}" if count > 1 else "card" for number in range(1, count + 1)]
    described = [f"Card {number} of {count}: {own or title}" for number, own in enumerate(titles, 1)]
    return _save(job, pages, title, dict(zip(names, described, strict=True)), "card")


def _remark_on(job: Job, cards: Cards) -> None:
    typed, count = [card for card in cards.cards if not card.html], len(cards.cards)
    for remark in dict.fromkeys(remark for card in typed if card.chart for remark in remarks_on(card.chart)):
        job.notice(remark)
    if any(mark.x is None or mark.y is None for card in typed for mark in card.marks):
        job.notice("Labels with no known position are listed by the picture. Give each an `x` and `y` for an arrow.")
    if answers := answers_to(cards):
        job.notice(f"The quiz does not show its answers, which are: {'; '.join(answers)}")
    if (asked := job.params["count"]) not in (None, count):
        job.shortfall(f"{asked} cards were asked for, and the words make {count}. Give one point for each card.")


def _look(job: Job) -> Look:
    pixels = canvas_size(ratio_of(job.params["aspect_ratio"]))
    return Look(
        pixels,
        theme_of(job),
        presets_of(job, "compose-card"),
        brand_of(job),
        Pictures(sources_of(job)),
        detail=GROUND_SCALE if job.params["format"] == "pdf" else min(pixels) / SHORT_SIDE,
        take=job.take,
        keep_background=has_chosen_background(job),
    )


def _save(job: Job, pages: Sequence[Drawn], title: str, described: dict[str, str], subtype: str) -> list[Path]:
    """`described` has a file's name and its description for each page, or for the one PDF."""
    places = [f"card {number}" for number in range(1, len(pages) + 1)] if len(pages) > 1 else [f"the {subtype}"]
    named = dict(zip(places, pages, strict=True))
    report_faults(job, {place: page.sheet for place, page in named.items()})
    if crowded := [place for place, page in named.items() if page.layout != WRITTEN and not page.sheet.fits]:
        where = ", ".join(crowded)
        job.shortfall(f"There are too many words on {where} to read comfortably. Shorten them, or use more cards.")
    paths: list[Path] = []
    for page, (name, description) in zip(pages, described.items(), strict=False):
        job.progress("Saving", len(paths) / len(described))
        path = job.out / file_name(title, name, job.params["format"])
        if path.suffix == ".pdf":
            path.write_bytes(as_pdf([page.sheet for page in pages], title))
        else:
            save_page(page.picture(canvas_size(ratio_of(job.params["aspect_ratio"]))), path, page.facts())
        paths.append(job.add_output(path, " ".join(description.split())[:200], subtype=subtype))
    return paths
