"""Choosing and opening the inputs that a poster or a set of cards shows."""

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.cards.photos import Photo
from omniio_langgraph.media.canvas.cards.poster import MOST_PHOTOS, Art
from omniio_langgraph.media.canvas.cards.sets import kind_shown
from omniio_langgraph.media.content.cards import Card, Cards, Item
from omniio_langgraph.media.image.finishing import layout_facts
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.video.frames import frames_at
from omniio_langgraph.providers.shared.canvas import PICTURE_SIDE
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

_THUMBNAIL_PIXELS = 1000
_SOFT_PIXELS = 320  # a picture smaller than this looks soft on any poster
_ILLUSTRATED = ("fact", "step", "annotated")


def poster_photos(job: Job, kind: str) -> tuple[list[Photo], Art | None]:
    art = next((item for item in inputs_of(job, "image") if item.asset["subtype"] == "background"), None)
    procedural, sources = art is None or layout_facts(art.path) is not None, sources_of(job)
    if art and not procedural and not sources:
        sources, art = [art], None  # a real generator's picture is too good to hide
    if len(sources) > MOST_PHOTOS:
        job.notice(f"The {kind} shows the first {MOST_PHOTOS} of the {len(sources)} pictures.")
    stills = [item for item in sources if item.asset["type"] == "image"] or sources
    photos = [_photo(job, item, _moment(item, job.take % 3, 3), PICTURE_SIDE) for item in stills[:MOST_PHOTOS]]
    return photos, Art(open_picture(art.path, PICTURE_SIDE), procedural) if art else None


def card_photos(job: Job, cards: Cards) -> list[Photo]:
    """Opens the pictures that the cards use, and renumbers each `picture` to its place among them."""
    sources = sources_of(job)
    holders: list[Card | Item] = []
    for card in (card for card in cards.cards if not card.html):
        holders += [card, *card.items]
    if beyond := [part for part in holders if part.picture is not None and not 0 <= part.picture < len(sources)]:
        job.notice(f"The cards name picture {beyond[0].picture}, but {len(sources)} were given, so it is not shown.")
        for part in beyond:
            part.picture = None
    wanting: list[Card | Item] = [card for card in cards.cards if kind_shown(card) == "annotated"]
    if all(part.picture is None for part in holders):
        wanting = [card for card in cards.cards if kind_shown(card) in _ILLUSTRATED]
        wanting += [item for card in cards.cards if kind_shown(card) == "storyboard" for item in card.items]
    for number, part in enumerate(wanting if sources else []):
        part.picture = number % len(sources) if part.picture is None else part.picture
    users = [[part for part in holders if part.picture == index] for index in range(len(sources))]
    opened: dict[tuple[int, float, int], Photo] = {}
    for index, (source, parts) in enumerate(zip(sources, users, strict=True)):
        for number, part in enumerate(parts):
            second = _moment(source, number, len(parts), part.second)
            key = (index, second, PICTURE_SIDE if isinstance(part, Card) else _THUMBNAIL_PIXELS)
            opened[key] = opened.get(key) or _photo(job, source, *key[1:])
            part.picture = list(opened).index(key)
    return list(opened.values())


def sources_of(job: Job) -> list[Input]:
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
    if max(picture.size) < _SOFT_PIXELS and longest == PICTURE_SIDE:
        size = f"{picture.width}x{picture.height}"
        job.notice(
            f"{name_of(source.asset)} is only {size} pixels, so it is shown small. A larger copy would be sharper."
        )
    return Photo.of(picture)
