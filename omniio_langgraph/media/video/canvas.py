"""The frame's safe area, and how words and a picture divide it."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

from omniio_langgraph.media.canvas.layout.size import page_size
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.planes import Size, even

Side: TypeAlias = Literal["top", "bottom", "left", "right"]

WIDE = 1.25  # from this ratio on, words stand beside a picture rather than under it
TALL = 0.62  # up to this ratio a video is a phone's story, whose app covers its top and bottom
COLUMN = 0.36  # of a wide frame's safe area, for the words


@dataclass(frozen=True)
class Canvas:
    size: Size
    subtitled: bool = False
    branded: bool = False  # a logo stands in a top corner

    @property
    def page(self) -> Size:
        """Its size in CSS pixels."""
        return page_size(self.size[0] / self.size[1])

    @property
    def scale(self) -> float:
        """Pixels to a CSS pixel, such that a page covers it."""
        least = max(side / length for side, length in zip(self.size, self.page, strict=True))
        return math.ceil(least * 4096) / 4096  # exact in binary, since the engine rounds a page's size down

    @property
    def unit(self) -> float:
        """A length that looks the same on any frame: about ten pixels at 720p."""
        return min(math.sqrt(self.size[0] * self.size[1]), 1.4 * min(self.size)) / 96

    @property
    def wide(self) -> bool:
        return self.size[0] >= WIDE * self.size[1]

    @property
    def tall(self) -> bool:
        return self.size[0] <= TALL * self.size[1]

    @property
    def frame(self) -> Rect:
        return Rect(0, 0, *self.size)

    @property
    def subtitles(self) -> Rect:
        """Room for two lines, at the foot of the safe area."""
        outer, height = self._margins(), 9.4 * self.unit
        return Rect(outer.left, outer.bottom - height + 2.5 * self.unit, outer.width, height)

    @property
    def subtitle_rooms(self) -> tuple[Rect, Rect]:
        """At the foot of the frame, or at its head where a page has taken the foot."""
        return self.subtitles, self.subtitles._replace(top=self.safe.top - 2.5 * self.unit * (not self.branded))

    @property
    def safe(self) -> Rect:
        outer = self._margins()
        return outer._replace(height=self.subtitles.top - 2 * self.unit - outer.top) if self.subtitled else outer

    def room_for_words(self, side: Side) -> Rect:
        safe = self.safe
        if side in ("left", "right"):
            width = safe.width * COLUMN
            return Rect(safe.left if side == "left" else safe.right - width, safe.top, width, safe.height)
        return safe._replace(width=safe.width * (0.8 if self.wide else 1), height=safe.height * 0.34)

    def divide(self, side: Side, height: float) -> tuple[Rect, Rect]:
        """Where words of this height stand, and the rest of the frame, out to its edges."""
        safe, room, gap, (across, down) = self.safe, self.room_for_words(side), 5.5 * self.unit, self.size
        top = {"top": safe.top, "bottom": safe.bottom - height}.get(side, safe.top + (safe.height - height) / 2)
        words = Rect(room.left, top, room.width, height)
        if side == "top":
            return words, Rect(0, even(words.bottom + gap), across, down - even(words.bottom + gap))
        if side == "bottom":
            return words, Rect(0, 0, across, even(words.top - gap))
        if side == "left":
            return words, Rect(even(words.right + gap), 0, across - even(words.right + gap), down)
        return words, Rect(0, 0, even(words.left - gap), down)

    def grown(self, side: Side, words: Rect, rest: Rect, share: float) -> tuple[Rect, Rect]:
        """A division whose panel takes this much more of the picture's height. A column stays as it is."""
        taken = 2 * round(rest.height * share / 2) if side in ("top", "bottom") else 0
        if side == "top":
            return words._replace(top=words.top + taken * 0.7), Rect(
                0, rest.top + taken, rest.width, rest.height - taken
            )
        return words._replace(top=words.top - taken * 0.7), rest._replace(height=rest.height - taken)

    def closed_up(self, words: Rect, side: Side, spare: float) -> Rect:
        """Words moved up to a picture that leaves this much of its height unused, so that the two stand together."""
        return words._replace(top=words.top + {"top": spare / 2, "bottom": -spare / 2}.get(side, 0))

    def within_margins(self, area: Rect) -> Rect:
        safe = self.safe
        left, top = max(area.left, safe.left), max(area.top, safe.top)
        return Rect(left, top, min(area.right, safe.right) - left, min(area.bottom, safe.bottom) - top)

    def _margins(self) -> Rect:
        width, height = self.size
        side = self.unit * (7 if self.wide else 5.8)
        top, bottom = (0.1 * height, 0.115 * height) if self.tall else (5.8 * self.unit,) * 2
        top += self.unit * (2 if self.tall else 4.7) * self.branded
        return Rect(side, top, width - 2 * side, height - top - bottom)


def contained(size: tuple[float, float], area: Rect, most: float = math.inf) -> Rect:
    """This shape as large as the area allows, or `most` times its size, and centred in it."""
    scale = min(area.width / size[0], area.height / size[1], most)
    width, height = even(size[0] * scale), even(size[1] * scale)
    left, top = area.left + (area.width - width) / 2, area.top + (area.height - height) / 2
    return Rect(2 * round(left / 2), 2 * round(top / 2), width, height)
