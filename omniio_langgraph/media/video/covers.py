"""A clip with parts of its picture covered, blurred or outlined, and cropped to a box."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import av
import cv2
from PIL import Image, ImageDraw

from omniio_langgraph.media.canvas.colour import is_dark
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.footage import cropped
from omniio_langgraph.media.video.frames import TIME_SLACK, Clip
from omniio_langgraph.media.video.layers import Layer, cut_out
from omniio_langgraph.media.video.planes import Planes, Size, even, resized

BLUR_CELLS = 5  # across the shorter side of a blurred region: too few to know a face by
_SHARP = 2  # times its size at which a shape is drawn


@dataclass(frozen=True)
class Patch:
    place: Rect  # in the clip's own pixels
    style: str  # fill, blur or outline
    colour: str
    is_line: bool = False  # of lettering

    def draw(self, frame: Planes) -> None:
        left, top = (max(int(edge) // 2 * 2, 0) for edge in self.place[:2])
        place = Rect(left, top, even(self.place.right - left + 1), even(self.place.bottom - top + 1))
        if self.style != "blur":
            shape = _shape(place.size, self.style, self.colour, self.is_line, max(min(frame.size) // 150, 2))
            return Layer(shape.planes, shape.kept, left + shape.left, top + shape.top).draw(frame, 0)
        cell = min(place.size) / (1 if self.is_line else BLUR_CELLS)
        cells = max(round(place.width / cell), 1), max(round(place.height / cell), 1)
        for plane in (plane for plane in cropped(frame, place) if plane.size):
            plane[:] = cv2.resize(cv2.resize(plane, cells, interpolation=cv2.INTER_AREA), plane.shape[::-1])
        return None


@dataclass
class Covers:
    """Those of one clip, by its own times."""

    timed: list[tuple[float, float, Patch]] = field(default_factory=list)
    by_frame: dict[float, list[Patch]] = field(default_factory=dict)

    def on(self, time: float, lasts: float) -> Iterator[Patch]:
        """For the frame that starts then. One that is seen for only part of a cover's time is covered."""
        yield from (patch for start, end, patch in self.timed if start - lasts + TIME_SLACK < time < end - TIME_SLACK)
        yield from self.by_frame.get(time, ())


class Retouched(Clip):
    """Its `size` is that of its box."""

    def __init__(self, path: Path, box: Rect | None, covers: Covers | None) -> None:
        super().__init__(path)
        self._whole, self._box, self._covers = self.size, box, covers
        self.size = box.size if box else self.size

    def planes(self, frame: av.VideoFrame, size: Size | None = None) -> Planes:
        time = self.time_of(frame)
        lasts = self.time_of(self._coming) - time if self._coming else 1 / self.fps
        patches = list(self._covers.on(time, lasts)) if self._covers else []
        if not (patches or self._box):
            return super().planes(frame, size)
        planes = super().planes(frame, self._whole).copy()
        for patch in patches:
            patch.draw(planes)
        width, height = size or self.size
        return resized(cropped(planes, self._box) if self._box else planes, (even(width), even(height)))


@lru_cache(maxsize=32)
def _shape(size: Size, style: str, colour: str, is_line: bool, stroke: int) -> Layer:
    """A bar over lettering has a row of dots, as a password has."""
    width, height = (side * _SHARP for side in size)
    picture = Image.new("RGBA", (width, height), f"{colour}00")
    draw, radius = ImageDraw.Draw(picture), height / 7 * is_line
    if style == "outline":
        draw.rounded_rectangle((0, 0, width - 1, height - 1), radius, outline=colour, width=stroke * _SHARP)
    else:
        draw.rounded_rectangle((0, 0, width, height), radius, colour)
        for x in range(height // 2, width - height // 3, max(height // 2, 1)) if is_line else ():
            dot = (x - height / 11, height * 9 / 22, x + height / 11, height * 13 / 22)
            draw.ellipse(dot, "#ffffff" if is_dark(colour) else "#000000")
    return cut_out(picture.resize(size, Image.Resampling.BOX), 0, 0)
