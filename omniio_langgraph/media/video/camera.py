"""Pans and zooms over a still that keep its subject in a given part of the view."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from PIL import Image

from omniio_langgraph.media.image.subject import WHOLE, Box
from omniio_langgraph.media.video.planes import Planes, Size, even, planes_of

MOST_ENLARGED = 2.4  # beyond this a photograph looks soft
CLOSEST = 1.9  # times the widest view; closer loses the setting
LEAST_ZOOM = 1.04  # any less reads as a frozen frame
PAN = 0.025  # of the view's width, to each side


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def size(self) -> Size:
        return even(self.width), even(self.height)

    def meets(self, other: "Rect") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


Move: TypeAlias = tuple[Rect, Rect]


def views_holding(picture: Size, subject: Box, window: Size, clear: Box = WHOLE, pan: float = 0) -> list[Rect]:
    """Crops of the window's shape, widest first, in which the subject lies wholly within the `clear` part."""
    widest = min(picture[0], picture[1] * window[0] / window[1])
    views = []
    for zoom in np.arange(1, min(CLOSEST, MOST_ENLARGED * widest / window[0]), 0.01).tolist():
        sides = widest / zoom, widest / zoom * window[1] / window[0]
        corner = []
        for axis, side in enumerate(sides):
            near, far = subject[axis] * picture[axis], subject[axis + 2] * picture[axis]
            low, high = max(0, far - clear[axis + 2] * side), min(picture[axis] - side, near - clear[axis] * side)
            centred = (near + far - (clear[axis] + clear[axis + 2]) * side) / 2 + (0 if axis else pan * side)
            if low <= high + 1e-6:
                corner.append(min(max(centred, low), high))
        if len(corner) == 2:
            views.append(Rect(corner[0], corner[1], *sides))
    return views


def find_move(picture: Size, subject: Box, window: Size, clear: Box, zoom: float, *, close: bool) -> Move | None:
    """From a wider view to a tighter one. Both hold the subject, and so does every view between them."""
    starts, ends = (views_holding(picture, subject, window, clear, pan) for pan in (-PAN, PAN))
    if not starts or starts[0].width < LEAST_ZOOM * ends[-1].width:
        return None
    wide = next(view for view in starts if view.width <= zoom * ends[-1].width) if close else starts[0]
    return wide, next(view for view in reversed(ends) if view.width * zoom >= wide.width)


def push_in(picture: Size, zoom: float, towards: tuple[float, float] = (0.5, 0.5)) -> Move:
    width, height = picture[0] / zoom, picture[1] / zoom
    corner = (picture[0] - width) * towards[0], (picture[1] - height) * towards[1]
    return Rect(0, 0, *picture), Rect(*corner, width, height)


def film(picture: Image.Image, move: Move, window: Size, *, eased: bool = True) -> Callable[[float], Planes]:
    """Gives the view at a share of the way through the move.

    The picture is resampled once, well, to about the window's scale; each frame is then one cheap warp of it.
    """
    left, top = (max(0.0, min(view[axis] for view in move)) for axis in (0, 1))
    right = min(picture.width, max(view.right for view in move))
    bottom = min(picture.height, max(view.bottom for view in move))
    scale = window[0] / min(view.width for view in move)
    size = even((right - left) * scale), even((bottom - top) * scale)
    source = planes_of(picture.resize(size, Image.Resampling.LANCZOS, (left, top, right, bottom), reducing_gap=2))
    scales = np.tile([size[0] / (right - left), size[1] / (bottom - top)], 2)
    first, last = (Rect(*((np.array(view) - [left, top, 0, 0]) * scales)) for view in move)

    def view_at(share: float) -> Planes:
        # Half of the motion is eased and half is steady, so that the picture never seems to stop.
        share = min(max(share, 0.0), 1.0)
        share = share / 2 + (1 - math.cos(math.pi * share)) / 4 if eased else share
        return viewed(source, between((first, last), share), window)

    return view_at


def between(move: Move, share: float) -> Rect:
    return Rect(*(first + (last - first) * share for first, last in zip(*move, strict=True)))


def viewed(source: Planes, view: Rect, window: Size) -> Planes:
    """A part of a picture, placed to a fraction of a pixel."""
    across, down = view.width / window[0], view.height / window[1]
    x, y = view.left, view.top
    return Planes(
        *(
            cv2.warpAffine(
                plane,
                np.array([[across, 0, x / step + (across - 1) / 2], [0, down, y / step + (down - 1) / 2]]),
                (window[0] // step, window[1] // step),
                flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                borderMode=cv2.BORDER_REPLICATE,
            )
            for plane, step in zip(source, (1, 2, 2), strict=True)
        )
    )
