"""compose-card: a poster from copy, or a set of cards, at each size that is asked for and for each row of a table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.cards.finish import Finish
from omniio_langgraph.media.canvas.cards.look import Look
from omniio_langgraph.media.canvas.cards.poster import draw_poster
from omniio_langgraph.media.canvas.cards.sets import answers_to, draw_cards
from omniio_langgraph.media.canvas.charts.drawing import remarks_on
from omniio_langgraph.media.canvas.layout.pictures import LONGEST_SIDE
from omniio_langgraph.media.content import Cards, Copy
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.merging import Merge
from omniio_langgraph.media.content.posters import POSTER_KINDS, as_copy
from omniio_langgraph.media.content.sizes import MOST_PIECES, check_size
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.canvas import PICTURE_SIDE, Pictures, presets_of
from omniio_langgraph.providers.shared.card_files import CardFiles, finishes_of
from omniio_langgraph.providers.shared.card_photos import card_photos, poster_photos, sources_of
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.providers.shared.table_sources import with_sources
from omniio_langgraph.providers.shared.theme import has_chosen_background, theme_of

PROVIDER = ProviderDeclaration()


def run(job: Job) -> list[Path]:
    cards, kind, finishes = content_of(job, Cards), job.params["kind"], finishes_of(job)
    if cards and kind in POSTER_KINDS and (copy := as_copy(cards)):
        return _posters(job, copy, finishes, kind, cards.cards[0].preset)
    if cards:
        return _cards(job, cards.model_copy(deep=True), finishes)
    if copy := content_of(job, Copy):
        return _posters(job, copy, finishes, kind if kind in POSTER_KINDS else "poster")
    raise ProviderError(
        "There are no words to set. Give `content`, or an input from `write` in the form copy or cards."
    )


def _posters(job: Job, copy: Copy, finishes: Sequence[Finish], kind: str, preset: str = "") -> list[Path]:
    """With a count, that many different layouts."""
    copy = copy.model_copy(update={"headline": job.params["headline"] or copy.headline})
    (photos, art), look = poster_photos(job, kind), _look(job, finishes[0])
    count, paths, described = job.params["count"] or 1, [], f"{kind.capitalize()}: {copy.headline}"
    for number in range(count):
        job.progress(f"Setting the {kind}", number / count)
        files, name = CardFiles(job, kind), f"{kind}-{number + 1}" if count > 1 else kind
        for finish in finishes:
            take = replace(look, take=job.take + number, finish=finish)
            drawn = draw_poster(copy, photos, take, kind, preset or job.params["preset"] or "", art)
            at, suffix = _told_apart(finish) if len(finishes) > 1 else ("", "")
            files.add(drawn, f"the {kind}{at}", copy.headline, name + suffix, described + at)
        paths += files.close(copy.headline, name, described)
    files.release_ratio()
    job.params["count"] = job.params["count"] if len(paths) == count else None
    return paths


def _cards(job: Job, cards: Cards, finishes: Sequence[Finish]) -> list[Path]:
    cards.title = cards.title or job.params["headline"] or ""
    photos, merge, count = card_photos(job, cards), _merge(job, cards), len(cards.cards)
    rows, shared = merge.rows if merge else [{}], sum(not card.size for card in cards.cards)
    total = len(rows) * (count + shared * (len(finishes) - 1))
    check_size("pieces", total, MOST_PIECES)
    look = _look(job, finishes[0], is_designed=all(card.html for card in cards.cards))
    kind = job.params["kind"] if job.params["kind"] in POSTER_KINDS else "card"
    files, title, done, preset = CardFiles(job, kind), cards.title, 0, job.params["preset"] or ""
    for (index, row), finish in product(enumerate(rows), finishes):
        filled, is_first = merge.filled(row) if merge else cards, finish == finishes[0]
        try:
            for number, drawn in draw_cards(filled, photos, replace(look, finish=finish), preset, is_first):
                job.progress("Setting the cards", (done := done + 1) / total)
                card = filled.cards[number - 1]
                own = card.title or (drawn.title if card.html else "")
                title = title or ("" if merge else own)
                at, suffix = _told_apart(drawn.finish) if len(finishes) > 1 or card.size else ("", "")
                name = f"{kind}-{number:0{len(str(count))}}" if count > 1 else kind
                place = f"card {number}" if count > 1 else f"the {kind}"
                about = f"{kind.capitalize()}{f' {number} of {count}' * (count > 1 or kind == 'card')}: {own or title}"
                stem = title
                if merge:
                    stem, place = (
                        f"{index + 1:0{len(str(len(rows)))}} {merge.name_of(row)}",
                        f"{place}, row {index + 1}",
                    )
                    about = f"Row {index + 1} of {len(rows)}: {merge.name_of(row)}"
                is_repeat = index > 0 and not merge.restyles if merge else False
                files.add(drawn, place + at, stem, name + suffix, about + at, is_repeat=is_repeat)
        except MediaError as error:
            raise MediaError(f"Row {index + 1}: {error}" if merge else str(error)) from None
    _remark_on(job, cards, {count, len(rows) * count, total})
    paths = files.close(
        title, *(("cards", f"Cards: {title}") if kind == "card" else (kind, f"{kind.title()}: {title}"))
    )
    files.release_ratio()
    if total != count or job.params.get("sheet"):
        job.params["count"] = None  # it has been checked above, and the files no longer tell it
    return paths


def _merge(job: Job, cards: Cards) -> Merge | None:
    if cards.source and cards.rows:
        raise MediaError("The cards have both `source` and `rows`. Give one of them.")
    if not (cards.source or cards.rows):
        return None
    table = with_sources(Table(source=cards.source), job)
    header, *rows = cards.rows or [table.header, *table.rows]
    merge = Merge(cards, header, rows)
    for gap in merge.gaps():
        job.notice(gap)
    return merge


def _told_apart(finish: Finish) -> tuple[str, str]:
    """In a message, and in a file's name."""
    size = finish.size
    name = size.paper or f"{size.width:g}x{size.height:g}{size.unit * size.is_printed}"
    return f" at {name}", f"-{name.lower().replace(' ', '-')}"


def _remark_on(job: Job, cards: Cards, counts: set[int]) -> None:
    typed, count = [card for card in cards.cards if not card.html], max(counts)
    for remark in dict.fromkeys(remark for card in typed if card.chart for remark in remarks_on(card.chart)):
        job.notice(remark)
    if any(mark.x is None or mark.y is None for card in typed for mark in card.marks):
        job.notice("Labels with no known position are listed by the picture. Give each an `x` and `y` for an arrow.")
    if answers := answers_to(cards):
        job.notice(f"The quiz does not show its answers, which are: {'; '.join(answers)}")
    if (asked := job.params["count"]) not in (None, *counts):
        job.shortfall(f"{asked} cards were asked for, and the words make {count}. Give one point for each card.")


def _look(job: Job, finish: Finish, *, is_designed: bool = False) -> Look:
    is_pdf = job.params["format"] == "pdf"
    return Look(
        finish,
        theme_of(job, is_designed=is_designed),
        presets_of(job, "compose-card"),
        brand_of(job),
        Pictures(sources_of(job), LONGEST_SIDE if is_pdf or finish.is_stated else PICTURE_SIDE),
        is_pdf=is_pdf,
        take=job.take,
        keep_background=has_chosen_background(job),
    )
