"""Rings and arrows that are drawn on, one after another, and stay on their point as the picture moves."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.media.canvas.colour import contrast, oklch_of, rgb_of
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content.storyboard import Pointer
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.layers import Layer, cut_out

Field: TypeAlias = NDArray[np.float32]  # each pixel's distance from a shape, negative inside it
Place: TypeAlias = tuple[float, float]

DRAWING = 0.55  # seconds
# In the canvas's units.
STROKE, KEYLINE, SHADOW = 0.8, 0.26, 0.7
RING, SMALLEST_RING = 6.5, 2.4  # radii
ARROW, BARB, CLEARANCE = 14.0, 3.9, 1.3
BARB_ANGLE = math.radians(36)


@dataclass(frozen=True)
class Pointing:
    pointer: Pointer
    arrives: float  # the second of the video
    heading: float  # from its point to an arrow's tail, in radians
    colour: str
    unit: float

    def place(self, picture: Rect) -> Rect:
        """What it covers, while the whole picture lies here in the frame."""
        (x, y), reach = self._point(picture), (STROKE / 2 + KEYLINE) * self.unit
        if self.pointer.shape == "ring":
            reach += self._radius(picture)
            return Rect(x - reach, y - reach, 2 * reach, 2 * reach)
        xs, ys = zip(*(end for line in self._strokes(picture, 1) for end in line), strict=True)
        return Rect(min(xs) - reach, min(ys) - reach, max(xs) - min(xs) + 2 * reach, max(ys) - min(ys) + 2 * reach)

    def layer(self, picture: Rect, time: float) -> Layer | None:
        if (share := min((time - self.arrives) / DRAWING, 1)) <= 0:
            return None
        place, margin, eased = self.place(picture), 4 * SHADOW * self.unit, 1 - (1 - share) ** 3
        left, top = (2 * math.floor((edge - margin) / 2) for edge in place[:2])
        xs = np.arange(left, place.right + margin, dtype=np.float32)[None] + 0.5
        ys = np.arange(top, place.bottom + margin, dtype=np.float32)[:, None] + 0.5
        if self.pointer.shape == "ring":
            field = _arc(xs, ys, self._point(picture), self._radius(picture), eased)
        else:
            field = np.minimum.reduce([_line(xs, ys, *line) for line in self._strokes(picture, eased)])
        return cut_out(self._inked(field - STROKE * self.unit / 2, min(1, 5 * share)), left, top)

    def _point(self, picture: Rect) -> Place:
        return picture.left + self.pointer.x * picture.width, picture.top + self.pointer.y * picture.height

    def _radius(self, picture: Rect) -> float:
        around = self.pointer.size * picture.width / 2 + STROKE * self.unit
        return max(around, SMALLEST_RING * self.unit) if self.pointer.size else RING * self.unit

    def _strokes(self, picture: Rect, share: float) -> list[tuple[Place, Place]]:
        """An arrow grows from its tail, and stops short of what it points at."""
        gap = CLEARANCE * self.unit + self.pointer.size * picture.width / 2
        tail = _towards(self._point(picture), self.heading, gap + ARROW * self.unit)
        tip = _towards(tail, self.heading, -ARROW * self.unit * share)
        barbs = (_towards(tip, self.heading + turn, BARB * self.unit * share) for turn in (BARB_ANGLE, -BARB_ANGLE))
        return [(tip, end) for end in (tail, *barbs)]

    def _inked(self, field: Field, opacity: float) -> NDArray[np.uint8]:
        """A keyline and a soft shadow set it off from any picture. Colours are multiplied by their alpha."""
        ink = np.clip(0.5 - field, 0, 1)
        outline = np.clip(0.5 + max(KEYLINE * self.unit, 0.6) - field, 0, 1)
        shadow = 0.4 * np.roll(cv2.GaussianBlur(outline, (0, 0), SHADOW * self.unit), round(0.3 * self.unit), axis=0)
        keyline = "#ffffff" if contrast(self.colour, "#ffffff") > 1.7 else "#1a1a1a"
        colours = zip(rgb_of(self.colour), rgb_of(keyline), strict=True)
        channels = [ink * own + (outline - ink) * edge for own, edge in colours]
        alpha = 255 * (outline + (1 - outline) * shadow)
        return np.asarray(np.dstack([*channels, alpha]) * opacity + 0.5, np.uint8)


def pointer_colour(theme: Theme) -> str:
    """The brand's own, exactly: its first that is no grey."""
    return next((colour for colour in theme.brand if oklch_of(colour).chroma > 0.05), (*theme.brand, theme.accent)[0])


def _towards(start: Place, heading: float, length: float) -> Place:
    return start[0] + length * math.cos(heading), start[1] + length * math.sin(heading)


def _line(xs: Field, ys: Field, start: Place, end: Place) -> Field:
    across, down, xs, ys = end[0] - start[0], end[1] - start[1], xs - start[0], ys - start[1]
    along = np.clip((xs * across + ys * down) / max(across**2 + down**2, 1e-6), 0, 1)
    return np.asarray(np.hypot(xs - along * across, ys - along * down), np.float32)


def _arc(xs: Field, ys: Field, centre: Place, radius: float, share: float) -> Field:
    """Clockwise from the top, with round ends."""
    field = np.abs(np.hypot(xs - centre[0], ys - centre[1]) - radius)
    if share < 1:
        turned = (np.arctan2(ys - centre[1], xs - centre[0]) / math.tau + 0.25) % 1
        ends = (_towards(centre, (turn - 0.25) * math.tau, radius) for turn in (0, share))
        field = np.where(turned <= share, field, np.minimum(*(np.hypot(xs - x, ys - y) for x, y in ends)))
    return np.asarray(field, np.float32)
