"""The cards and the overlays that an edit's parameters ask for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageOps

from omniio_langgraph.errors import ProviderError, suggestion
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.speech import Span
from omniio_langgraph.media.audio.splicing import Piece
from omniio_langgraph.media.canvas.brand import trimmed_logo
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.cutting import Cut
from omniio_langgraph.media.video.inserts import card_of, label_of
from omniio_langgraph.media.video.layers import Layer, cut_out
from omniio_langgraph.media.video.overlays import APP_BOTTOM, APP_TOP, Overlays, subtitle_rooms
from omniio_langgraph.media.video.planes import Planes
from omniio_langgraph.media.video.style import VideoStyle
from omniio_langgraph.providers.editing.entries import Card, Overlay, entries_of, entry_of
from omniio_langgraph.providers.editing.framing import place_of
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.canvas import Pictures, names_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.theme import report_missing_glyphs
from omniio_langgraph.registry.asset import name_of

CARDS = ("opening", "closing")
PICTURE = (22, 12)  # across and down at the most, in the canvas's units


def card_seconds(job: Job) -> list[float]:
    """Of the opening and of the closing."""
    return [card.seconds if (card := entry_of(job, name, Card)) else 0 for name in CARDS]


def between_cards(job: Job, pieces: Sequence[Piece]) -> list[Piece]:
    """A card is a silent piece, whose path is only its name."""
    first, last = (
        [Piece(Path(name), 0, seconds * job.params["speed"], sound=False)] if seconds else []
        for name, seconds in zip(CARDS, card_seconds(job), strict=True)
    )
    return [*first, *pieces, *last]


def places_the_logo(job: Job) -> bool:
    """Whether a card or an overlay shows the brand's logo, which then needs no corner."""
    named = {"logo", *names_of(job.roles.get("logo", ()))}
    on_cards = [card.picture or "logo" for name in CARDS if (card := entry_of(job, name, Card))]
    return not named.isdisjoint([*on_cards, *(one.picture for one in entries_of(job, "overlays", Overlay))])


def cards_of(job: Job, style: VideoStyle) -> dict[Path, Planes]:
    cards = {}
    for name, card in ((name, card) for name in CARDS if (card := entry_of(job, name, Card))):
        picture = trimmed_logo(_picture(job, card.picture)) if card.picture else brand_of(job).logo
        if not (picture or card.title.strip() or card.caption.strip()):
            raise ProviderError(f"`{name}` would be blank. Give it a `title` or a `picture`, or set `brand.logo`.")
        report_missing_glyphs(job, f"{card.title} {card.caption}")
        cards[Path(name)] = card_of(Scene(title=card.title, caption=card.caption), style, picture, card.background)
    return cards


def with_overlays(job: Job, overlays: Overlays, spans: Sequence[Span]) -> Overlays:
    """`spans` are what the cut keeps of the footage."""
    entries, laid = entries_of(job, "overlays", Overlay), []
    for number, one in enumerate(entries, 1):
        if bool(one.picture) == bool(one.text.strip() or one.caption.strip()):
            raise ProviderError(f"Entry {number} of `overlays` needs `text` or else `picture`.")
        if not (stretches := list(_stretches(one, spans, overlays.cut))):
            raise ProviderError(f"Entry {number} of `overlays` is timed outside what is kept. Use the footage's times.")
        layer = _layer(job, one, overlays)
        laid += [(stretch, layer) for stretch in stretches]
    images, cards = inputs_of(job, "image"), filter(None, (entry_of(job, name, Card) for name in CARDS))
    named, used = names_of(images), [*(one.picture for one in entries), *(card.picture for card in cards)]
    for item in (item for item in images if item not in map(named.get, used)):
        job.shortfall(f"{name_of(item.asset)} is not shown. Name it as the `picture` of an overlay or a card.")
    return replace(overlays, laid=laid)


def _picture(job: Job, name: str) -> Image.Image:
    if name == "logo" and (logo := brand_of(job).logo):
        return logo
    pictures = Pictures([*inputs_of(job, "image"), *job.roles.get("logo", ())])
    if name not in pictures:
        raise ProviderError(f"No picture called {name!r} is among the task's `inputs`. {suggestion(name, pictures)}")
    return pictures[name]


def _stretches(one: Overlay, spans: Sequence[Span], cut: Cut) -> Iterator[Span]:
    """In the result. It stays on through a cut."""
    at, shown = cut.footage.start, list[Span]()
    for span in spans:
        start, end = max(span.start, one.start or 0), min(span.end, one.end or math.inf)
        if end - start > 1e-3:
            first, last = (at + (time - span.start) / cut.speed for time in (start, end))
            shown.append(Span(shown.pop().start if shown and first - shown[-1].end < 1e-3 else first, last))
        at += span.seconds / cut.speed
    yield from [Span(shown[0].start, shown[0].start + one.seconds)] if shown and one.seconds else shown


def _layer(job: Job, one: Overlay, overlays: Overlays) -> Layer:
    canvas = overlays.style.canvas
    (width, height), unit = canvas.size, canvas.unit
    position = "middle" if one.box else one.position or ("top-right" if one.picture else "bottom-left")
    top, foot = (APP_TOP * height, (1 - APP_BOTTOM) * height) if canvas.tall else (4 * unit, height - 4 * unit)
    if overlays.subtitles.speech and overlays.position in ("auto", "bottom"):
        foot = subtitle_rooms(canvas, "bottom", overlays.subtitles.scale)[0].top - unit
    room = canvas.frame if position == "full" else Rect(4 * unit, top, width - 8 * unit, foot - top)
    room = place_of(one.box, canvas.size, "overlays") if one.box else room
    across = 0 if "left" in position else 1 if "right" in position else 0.5
    down = 0 if "top" in position else 1 if "bottom" in position else 0.5
    if one.picture:
        most = [min(side, limit * unit * one.size) for side, limit in zip(room.size, PICTURE, strict=True)]
        size = room.size if one.box or position == "full" else (round(most[0]), round(most[1]))
        picture = ImageOps.contain(_picture(job, one.picture).convert("RGBA"), size, Image.Resampling.LANCZOS)
    else:
        report_missing_glyphs(job, f"{one.text} {one.caption}")
        align = {0: "left", 0.5: "center", 1: "right"}[across]
        picture = label_of(Scene(title=one.text, caption=one.caption), overlays.style, room, one.size, align)
    picture.putalpha(picture.getchannel("A").point(lambda alpha: round(alpha * one.opacity)))
    left, top = room.left + across * (room.width - picture.width), room.top + down * (room.height - picture.height)
    return cut_out(picture, left, top)
