"""What is laid over edited footage: a logo, a hook title and subtitles, clear of faces and of a phone's buttons."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2

from omniio_langgraph.media.audio.speech import Span
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.image.faces import SIDE, FaceFinder
from omniio_langgraph.media.video.burning import Obstacles, Subtitler, Subtitles, plate_colours
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.canvas import Canvas
from omniio_langgraph.media.video.cutting import Cut
from omniio_langgraph.media.video.layers import Layer, cut_out
from omniio_langgraph.media.video.lettering import set_block
from omniio_langgraph.media.video.logo import logo_layer
from omniio_langgraph.media.video.pacing import reading_seconds
from omniio_langgraph.media.video.planes import Pixels, Planes, even, picture_of, resized, solid
from omniio_langgraph.media.video.reframing import change, thumbnail
from omniio_langgraph.media.video.stage import mosaic
from omniio_langgraph.media.video.style import VideoStyle

# The shares of a vertical frame that TikTok, Reels and Shorts cover with their own bars, words and buttons.
APP_TOP, APP_BOTTOM, APP_SIDE = 0.1, 0.205, 0.12
MOVED, STIRRED = 6, 1  # grey levels of change after which faces are looked for again: at once, and before long
SAMPLES = 6
SHORTEST_HEADLINE = 4.0  # seconds
FACE, FOREHEAD = "a face", 0.15  # of its height, above the brows


def subtitle_rooms(canvas: Canvas, position: str, scale: float = 1) -> list[Rect]:
    """In the order in which they are tried."""
    (width, height), unit = canvas.size, canvas.unit
    side, deep = (APP_SIDE * width, 17 * unit) if canvas.tall else (5.8 * unit, (10 if canvas.wide else 14) * unit)
    deep *= max(scale, 1)
    top, foot = (
        (APP_TOP * height + 5 * unit, (1 - APP_BOTTOM) * height) if canvas.tall else (4 * unit, height - 4 * unit)
    )
    tops = {"bottom": foot - deep, "top": top, "middle": (height - deep) / 2}
    return [
        Rect(side, tops[name], width - 2 * side, deep)
        for name in ([position] if position in tops else ["bottom", "top"])
    ]


def picture_room(canvas: Canvas, subtitles: Subtitles, *, headed: bool) -> Rect | None:
    """On a vertical frame, a whole picture stands between the headline and the subtitles."""
    if not canvas.tall or not (headed or subtitles.speech):
        return None
    (width, height), lower = canvas.size, subtitle_rooms(canvas, "bottom", subtitles.scale)[0]
    top = APP_TOP * height + (20 if headed else 8) * canvas.unit
    return Rect(0, top, width, (lower.top if subtitles.speech else lower.bottom) - top)


@dataclass
class Overlays:
    cut: Cut
    style: VideoStyle
    subtitles: Subtitles = field(default_factory=Subtitles)
    position: str = "auto"  # of the subtitles
    headline: str = ""
    headline_seconds: float | None = None
    laid: Sequence[tuple[Span, Layer]] = ()  # words and pictures, each for a time
    fades: tuple[float, float] = (0, 0)  # seconds from black, and to it
    covered: dict[str, float] = field(default_factory=dict)  # what words had to cover, and when first

    def __bool__(self) -> bool:
        return bool(self.subtitles.speech or self.headline or self.style.brand.logo or self.laid or any(self.fades))

    def frames(self, times: Iterable[float], progress: Callable[[float], None] = lambda time: None) -> Iterator[Planes]:
        """The cut's frames at these rising times, with everything drawn on them."""
        canvas, moments = self.style.canvas, list(times)
        rooms, footage = subtitle_rooms(canvas, self.position, self.subtitles.scale), self.cut.footage
        subtitler = Subtitler(self.subtitles, self.cut.seconds, self.style, rooms)
        faces = _Faces(self._finder) if self.position == "auto" and subtitler.cues else None
        for time, frame in zip(moments, self.cut.frames(moments), strict=True):
            progress(time)
            if not self:
                yield frame
                continue
            frame, into = frame.copy(), time - footage.start
            is_card = self.cut.source_of(time)[0] in self.cut.cards
            fixed = {name: one for name, one in self._fixed.items() if into < one.leaves and not is_card}
            for span, layer in self.laid:
                if span.start <= time + 1e-6 < span.end and not is_card:
                    layer.draw(frame, time)
            view = faces.view_of(frame, time) if faces else None

            def obstacles(frame: Planes = frame, fixed: dict[str, Layer] = fixed) -> Obstacles:
                found = [(FACE, face) for face in faces.within(frame)] if faces else []
                return [*found, *((name, layer.place) for name, layer in fixed.items())]

            if covered := subtitler.draw(frame, time, view, obstacles):
                self.covered.setdefault(covered, time)
            for layer in fixed.values():
                layer.draw(frame, into)
            yield self._faded(frame, time)

    def _faded(self, frame: Planes, time: float) -> Planes:
        edges = zip((time, self.cut.seconds - time), self.fades, strict=True)
        if (light := min([1, *(away / seconds for away, seconds in edges if seconds)])) == 1:
            return frame
        pairs = zip(frame, solid("black", frame.size), strict=True)
        return Planes(*(cv2.addWeighted(plane, light, black, 1 - light, 0) for plane, black in pairs))

    @cached_property
    def _finder(self) -> FaceFinder:
        return FaceFinder()

    @cached_property
    def _fixed(self) -> dict[str, Layer]:
        layers, canvas = {}, self.style.canvas
        if self.style.brand.logo:
            under = mosaic(list(map(picture_of, self._samples(self.cut.footage.seconds))), canvas.page)
            layers["the logo"] = logo_layer(self.style.brand, canvas, under)
        if self.headline:
            layers["the headline"] = self._headline(layers.get("the logo"))
        return {name: layer for name, layer in layers.items() if layer}

    def _headline(self, logo: Layer | None) -> Layer:
        """It leaves once it has been read, unless it covers none of the picture."""
        canvas, scene, seconds = self.style.canvas, Scene(title=self.headline), self.cut.footage.seconds
        (width, height), unit = canvas.size, canvas.unit
        side = 6 * unit if canvas.tall else 24 * unit if canvas.wide else 8 * unit
        top = APP_TOP * height if canvas.tall else 4 * unit
        top = max(top, logo.place.bottom + 1.5 * unit) if logo and not canvas.wide else top
        room = Rect(side, top, width - 2 * side, (20 if canvas.tall else 14) * unit)
        page = set_block("headline", scene, self.style, self.style.theme, room, **plate_colours(self.style.theme))
        layer = cut_out(page.sheet.picture(page.scale), *page.corner_for(room))
        is_clear = canvas.tall and all(self.cut.is_padded(time) for time in range(math.ceil(self.cut.seconds)))
        leaves = self.headline_seconds or (
            math.inf if is_clear else max(1.5 * reading_seconds(scene), SHORTEST_HEADLINE)
        )
        faces = [face for one in self._samples(min(leaves, seconds)) for face in _faces_in(one, self._finder)]
        lower = subtitle_rooms(canvas, "bottom", self.subtitles.scale)[0]
        foot = lower.top - unit if self.subtitles.speech else lower.bottom
        places = [layer, replace(layer, top=even(foot - layer.place.height))]
        free = [one for one in places if not any(face.meets(one.place) for face in faces)]
        if not free:
            self.covered.setdefault(FACE, 0)
        return replace((free or places)[0], leaves=leaves if leaves < seconds - 0.5 else math.inf)

    def _samples(self, until: float) -> Iterator[Planes]:
        return self.cut.frames(self.cut.footage.start + until * (number + 0.5) / SAMPLES for number in range(SAMPLES))


class _Faces:
    """Looks for faces only when it is asked, and only once in a picture that stays much the same."""

    def __init__(self, finder: FaceFinder) -> None:
        self._finder = finder
        self._view: Pixels | None = None
        self._since = 0.0
        self._found: list[Rect] | None = None

    def view_of(self, frame: Planes, time: float) -> object:
        sketch = thumbnail(frame.y[::8, ::8])
        if self._view is None or change(sketch, self._view) > (MOVED if time < self._since + 1.5 else STIRRED):
            self._view, self._since, self._found = sketch, time, None
        return self._view

    def within(self, frame: Planes) -> list[Rect]:
        if self._found is None:
            self._found = _faces_in(frame, self._finder)
        return self._found


def _faces_in(frame: Planes, finder: FaceFinder) -> list[Rect]:
    (across, down), step = frame.size, max(min(frame.size) // (2 * SIDE), 1)
    picture = picture_of(resized(frame, (even(across / step), even(down / step))))
    boxes = [(x, y - FOREHEAD * (bottom - y), right, bottom) for x, y, right, bottom in finder.find(picture)]
    return [Rect(x * across, y * down, (right - x) * across, (bottom - y) * down) for x, y, right, bottom in boxes]
