"""Cut-outs that are laid on a frame."""

import math
from dataclasses import dataclass

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from PIL import Image

from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.planes import Pixels, Planes, halved, views_of

LEAVING = 0.25  # seconds
_BLACK = (16, 128, 128)


@dataclass(frozen=True)
class Layer:
    planes: Planes  # already multiplied by its opacity
    kept: Planes | None  # how much of the frame shows through. None where nothing does
    left: int
    top: int
    leaves: float = math.inf

    @property
    def place(self) -> Rect:
        return Rect(self.left, self.top, *self.planes.size)

    def draw(self, frame: Planes, time: float) -> None:
        """In place. Whatever falls outside the frame is cut off."""
        if (opacity := min((self.leaves - time) / LEAVING, 1)) <= 0:
            return
        for under, over, kept, step in zip(frame, self.planes, self.kept or [None] * 3, (1, 2, 2), strict=True):
            x, y = self.left // step, self.top // step
            target = under[max(y, 0) : max(y + len(over), 0), max(x, 0) : max(x + over.shape[1], 0)]
            if target.size:
                part = np.s_[max(-y, 0) : max(-y, 0) + len(target), max(-x, 0) : max(-x, 0) + target.shape[1]]
                laid = over[part] if kept is None else cv2.add(_times(target, kept[part]), over[part])
                target[:] = laid if opacity == 1 else cv2.addWeighted(laid, opacity, target, 1 - opacity, 0)


def masked(planes: Planes, alpha: Pixels, left: float, top: float) -> Layer:
    covers = alpha, *[halved(alpha)] * 2
    return Layer(Planes(*map(_times, planes, covers)), Planes(*map(cv2.bitwise_not, covers)), round(left), round(top))


def cut_out(pixels: Pixels | Image.Image, left: float, top: float, converter: VideoReformatter | None = None) -> Layer:
    """RGBA, trimmed to what shows, with its corner at this place. An array's colours are multiplied by its alpha."""
    pixels = np.asarray(pixels.convert("RGBA").convert("RGBa")) if isinstance(pixels, Image.Image) else pixels
    alpha = cv2.extractChannel(pixels, 3)
    x, y, width, height = cv2.boundingRect(alpha)
    part = np.s_[y - y % 2 : y + max(height, 1), x - x % 2 : x + max(width, 1)]  # on the colour planes' grid
    pixels, alpha = (_evened(one[part]) for one in (pixels, alpha))
    converted = (converter or VideoReformatter()).reformat(
        av.VideoFrame.from_numpy_buffer(pixels, "rgba"),
        format="yuv420p",
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        interpolation=Interpolation.AREA,
        threads=1,
    )
    planes, corner = views_of(converted), (2 * round(left / 2) + x - x % 2, 2 * round(top / 2) + y - y % 2)
    if alpha.min() == 255:
        return Layer(planes, None, *corner)
    clear = cv2.bitwise_not(alpha)
    kept = Planes(clear, *[halved(clear)] * 2)
    # What is clear has been converted as black, whose levels are not zero.
    own = (cv2.addWeighted(one, 1, gap, -black / 255, 0) for one, gap, black in zip(planes, kept, _BLACK, strict=True))
    return Layer(Planes(*own), kept, *corner)


def paste(frame: Planes, planes: Planes, left: int, top: int) -> Planes:
    Layer(planes, None, left, top).draw(frame, 0)
    return frame


def _times(plane: Pixels, share: Pixels) -> Pixels:
    return cv2.multiply(plane, share, scale=1 / 255)


def _evened(pixels: Pixels) -> Pixels:
    down, across = (length % 2 for length in pixels.shape[:2])
    return cv2.copyMakeBorder(pixels, 0, down, 0, across, 0) if down or across else np.ascontiguousarray(pixels)
