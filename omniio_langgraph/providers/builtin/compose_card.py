"""compose-card: a poster from copy, or a set of cards."""

from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.cards.page import Page, Rendered
from omniio_langgraph.media.canvas.cards.photos import Photo
from omniio_langgraph.media.canvas.cards.poster import MOST_PHOTOS, Brief, draw_poster
from omniio_langgraph.media.canvas.cards.sets import draw_cards, kind_shown
from omniio_langgraph.media.canvas.charts.drawing import remarks_on
from omniio_langgraph.media.canvas.typeset import Format
from omniio_langgraph.media.content import Cards, Copy
from omniio_langgraph.media.content.cards import Card, Item
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.finishing import canvas_size, layout_facts, ratio_of, save_page
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.video.frames import frames_at
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of
from omniio_langgraph.providers.shared.theme import has_chosen_background, report_missing_glyphs, theme_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

POSTER_KINDS = ("poster", "cover", "invitation")
_PIXELS = 2600  # of a picture's longer side: enough to crop and still fill the page
_THUMBNAIL_PIXELS = 1000
_SOFT_PIXELS = 320  # a picture smaller than this looks soft on any poster
_ILLUSTRATED = ("fact", "step", "annotated")


def run(job: Job) -> list[Path]:
    page = Page(canvas_size(ratio_of(job.params["aspect_ratio"])))
    if cards := content_of(job, Cards):
        return _cards(job, cards, page)
    if copy := content_of(job, Copy):
        return _posters(job, copy, page)
    raise ProviderError(
        "There are no words to set. Give `content`, or an input from `write` in the form copy or cards."
    )


def _posters(job: Job, copy: Copy, page: Page) -> list[Path]:
    """With a count, that many different layouts."""
    copy = copy.model_copy(update={"headline": job.params["headline"] or copy.headline})
    kind = job.params["kind"] if job.params["kind"] in POSTER_KINDS else "poster"
    art = next((item for item in inputs_of(job, "image") if item.asset["subtype"] == "background"), None)
    procedural = art is None or layout_facts(art.path) is not None
    sources = _sources(job)
    if art and not procedural and not sources:
        sources, art = [art], None  # a real generator's picture is too good to hide
    if len(sources) > MOST_PHOTOS:
        job.notice(f"The {kind} shows the first {MOST_PHOTOS} of the {len(sources)} pictures.")
    stills = [item for item in sources if item.asset["type"] == "image"] or sources
    photos = [_photo(job, item, _moment(item, job.take % 3, 3), _PIXELS) for item in stills[:MOST_PHOTOS]]
    backdrop = open_picture(art.path, _PIXELS) if art else None
    theme, count, paths = theme_of(job), job.params["count"] or 1, []
    for number in range(count):
        job.progress(f"Setting the {kind}", number / count)
        brief = Brief(page, theme, kind, job.take + number, has_chosen_background(job), backdrop, procedural)
        name = f"{kind}-{number + 1}" if count > 1 else kind
        rendered = draw_poster(copy, photos, brief, _format(job))
        paths += _save(job, rendered, copy.headline, [name], [f"{kind.capitalize()}: {copy.headline}"], kind)
    return paths


def _cards(job: Job, cards: Cards, page: Page) -> list[Path]:
    cards = cards.model_copy(deep=True)
    cards.title = cards.title or job.params["headline"] or ""
    photos = _illustrate(job, cards)
    job.progress("Setting the cards")
    rendered = draw_cards(
        cards,
        photos,
        page,
        theme_of(job),
        take=job.take,
        keep_background=has_chosen_background(job),
        format=_format(job),
    )
    for remark in dict.fromkeys(remark for card in cards.cards if card.chart for remark in remarks_on(card.chart)):
        job.notice(remark)
    if any(mark.x is None or mark.y is None for card in cards.cards for mark in card.marks):
        job.notice("Labels with no known position are listed by the picture. Give each an `x` and `y` for an arrow.")
    title, count = cards.title or cards.cards[0].title, len(cards.cards)
    if (asked := job.params["count"]) not in (None, count):
        job.shortfall(f"{asked} cards were asked for, and the words make {count}. Give one point for each card.")
    if _format(job) == "pdf":
        return _save(job, rendered, title, ["cards"], [f"Cards: {title}"], "card")
    names = [f"card-{number:0{len(str(count))}}" if count > 1 else "card" for number in range(1, count + 1)]
    described = [f"Card {n} of {count}: {card.title or title}" for n, card in enumerate(cards.cards, 1)]
    return _save(job, rendered, title, names, described, "card")


def _illustrate(job: Job, cards: Cards) -> list[Photo]:
    """Opens the pictures that the cards use, and renumbers each `picture` to its place among them."""
    sources = _sources(job)
    holders: list[Card | Item] = []
    for card in cards.cards:
        holders += [card, *card.items]
    if beyond := [part for part in holders if part.picture is not None and not 0 <= part.picture < len(sources)]:
        job.notice(f"The cards name picture {beyond[0].picture}, but {len(sources)} were given, so it is not shown.")
        for part in beyond:
            part.picture = None
    wanting: list[Card | Item] = [card for card in cards.cards if kind_shown(card) == "annotated"]
    if all(part.picture is None for part in holders):
        wanting = [card for card in cards.cards if kind_shown(card) in _ILLUSTRATED]
        wanting += [item for card in cards.cards if card.kind == "storyboard" for item in card.items]
    for number, part in enumerate(wanting if sources else []):
        part.picture = number % len(sources) if part.picture is None else part.picture
    users = [[part for part in holders if part.picture == index] for index in range(len(sources))]
    opened: dict[tuple[int, float, int], Photo] = {}
    for index, (source, parts) in enumerate(zip(sources, users, strict=True)):
        for number, part in enumerate(parts):
            second = _moment(source, number, len(parts), part.second)
            key = (index, second, _PIXELS if isinstance(part, Card) else _THUMBNAIL_PIXELS)
            opened[key] = opened.get(key) or _photo(job, source, *key[1:])
            part.picture = list(opened).index(key)
    return list(opened.values())


def _sources(job: Job) -> list[Input]:
    return [item for item in inputs_of(job, "image", "video") if item.asset["subtype"] != "background"]


def _moment(source: Input, number: int, count: int, asked: float | None = None) -> float:
    """For a clip shown `count` times, moments spread evenly through it. A still has only one."""
    seconds = source.asset["measured"].get("seconds", 0) if source.asset["type"] == "video" else 0
    return float(seconds * (number + 0.5) / count if asked is None else min(asked, seconds))


def _photo(job: Job, source: Input, second: float, longest: int) -> Photo:
    job.progress(f"Looking at {name_of(source.asset)}")
    if source.asset["type"] == "video":
        return Photo.of(frames_at(source.path, [second], longest)[0])
    picture = open_picture(source.path, longest)
    if max(picture.size) < _SOFT_PIXELS and longest == _PIXELS:
        size = f"{picture.width}x{picture.height}"
        job.notice(
            f"{name_of(source.asset)} is only {size} pixels, so it is shown small. A larger copy would be sharper."
        )
    return Photo.of(picture)


def _format(job: Job) -> Format:
    return "pdf" if job.params["format"] == "pdf" else "png"


def _save(job: Job, rendered: Rendered, title: str, names: list[str], described: list[str], subtype: str) -> list[Path]:
    report_missing_glyphs(job, "".join(facts.missing for facts in rendered.facts))
    if crowded := [str(number) for number, facts in enumerate(rendered.facts, 1) if not facts.legible]:
        where = f"card {', '.join(crowded)}" if len(rendered.facts) > 1 else f"the {subtype}"
        job.shortfall(f"There are too many words on {where} to read comfortably. Shorten them, or use more cards.")
    paths = []
    for page, facts, name, description in zip(rendered.files, rendered.facts, names, described, strict=False):
        path = job.out / file_name(title, name, job.params["format"])
        if path.suffix == ".pdf":
            path.write_bytes(page)
        else:
            save_page(page, path, facts)
        paths.append(job.add_output(path, " ".join(description.split())[:200], subtype=subtype))
    return paths
