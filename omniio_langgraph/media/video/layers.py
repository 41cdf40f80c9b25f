"""Cut-outs that arrive on a frame, stay and leave."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from omniio_langgraph.media.video.planes import Pixels, Planes, halved, planes_of

LEAVING = 0.25  # seconds


def ease_out(progress: float) -> float:
    return 1 - (1 - min(max(progress, 0.0), 1.0)) ** 3


def ease_in_out(progress: float) -> float:
    progress = min(max(progress, 0.0), 1.0)
    return 4 * progress**3 if progress < 0.5 else 1 - 4 * (1 - progress) ** 3


@dataclass(frozen=True)
class Layer:
    planes: Planes
    alpha: Pixels
    left: int
    top: int
    enters: float = -math.inf
    leaves: float = math.inf
    takes: float = 0.6  # seconds to arrive
    rise: float = 0  # pixels that it travels upwards as it arrives
    sweep: float | None = None  # instead of fading in, it is uncovered in this direction, in degrees

    def draw(self, frame: Planes, time: float) -> None:
        arrived = ease_out((time - self.enters) / self.takes)
        opacity = min(arrived if self.sweep is None else math.ceil(arrived), (self.leaves - time) / LEAVING, 1)
        if opacity <= 0:
            return
        planes, alpha, top = self.planes, self.alpha, self.top
        if arrived < 1 and self.sweep is not None:
            alpha = _uncovered(alpha, self.sweep, arrived)
        if arrived < 1 and self.rise:
            # Whole pairs of rows by placing, and the rest by resampling, so that the last of the glide is smooth.
            pairs, rest = divmod(self.rise * (1 - arrived), 2)
            planes, alpha = planes._replace(y=_lowered(planes.y, rest)), _lowered(alpha, rest)
            top += 2 * int(pairs)
        blend(frame, planes, alpha if opacity == 1 else cv2.convertScaleAbs(alpha, alpha=opacity), self.left, top)


def cut_out(picture: Image.Image, left: float, top: float) -> Layer:
    """An RGBA picture, trimmed to what shows, with its corner at this place in the frame."""
    box = picture.getbbox() or (0, 0, 1, 1)
    x, y = round(left) + box[0], round(top) + box[1]
    start = box[0] - 2 - x % 2, box[1] - 2 - y % 2  # a clear border, and a corner on the colour planes' grid
    width, height = ((box[axis + 2] - start[axis] + 5) // 2 * 2 for axis in (0, 1))
    pixels = np.asarray(picture.crop((*start, start[0] + width, start[1] + height)))
    # Clear pixels take their neighbours' colour. Left black, they would darken the edges of the half-size planes.
    rgb, alpha = np.ascontiguousarray(pixels[..., :3]), np.ascontiguousarray(pixels[..., 3])
    rgb[alpha == 0] = 0
    cv2.copyTo(cv2.dilate(rgb, np.ones((5, 5), np.uint8)), (alpha == 0).astype(np.uint8), rgb)
    return Layer(planes_of(rgb), alpha, x - 2 - x % 2, y - 2 - y % 2)


def blend(frame: Planes, planes: Planes, alpha: Pixels, left: int, top: int) -> None:
    """Lay planes on a frame, in place. Whatever falls outside it is cut off."""
    small = halved(alpha)
    for under, over, cover, step in zip(frame, planes, (alpha, small, small), (1, 2, 2), strict=True):
        x, y = left // step, top // step
        target = under[max(y, 0) : max(y + len(over), 0), max(x, 0) : max(x + over.shape[1], 0)]
        if target.size:
            part = np.s_[max(-y, 0) : max(-y, 0) + len(target), max(-x, 0) : max(-x, 0) + target.shape[1]]
            kept = cv2.multiply(target, cv2.bitwise_not(cover[part]), scale=1 / 255)
            target[:] = cv2.add(kept, cv2.multiply(over[part], cover[part], scale=1 / 255))


def paste(frame: Planes, planes: Planes, left: int, top: int) -> Planes:
    for under, over, step in zip(frame, planes, (1, 2, 2), strict=True):
        under[top // step : top // step + len(over), left // step : left // step + over.shape[1]] = over
    return frame


def _lowered(plane: Pixels, pixels: float) -> Pixels:
    shift = np.array([[1, 0, 0], [0, 1, pixels]], float)
    return cv2.warpAffine(plane, shift, plane.shape[::-1], borderMode=cv2.BORDER_REPLICATE)


def _uncovered(alpha: Pixels, degrees: float, share: float) -> Pixels:
    rows, columns = (np.arange(length, dtype=np.float32) for length in alpha.shape)
    along = columns * math.cos(math.radians(degrees)) - rows[:, None] * math.sin(math.radians(degrees))
    edge = along.min() + share * (np.ptp(along) + 1)
    uncovered: Pixels = (alpha * np.clip(edge - along, 0, 1)).astype(np.uint8)
    return uncovered
