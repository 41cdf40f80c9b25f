"""Frames as the encoder takes them: limited-range BT.709, with colour at half size.

Moving and blending these planes touches half the bytes of RGB, and spares a conversion for every frame.
"""

from typing import Any, NamedTuple, TypeAlias, cast

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from numpy.typing import NDArray
from PIL import Image, ImageColor

Pixels: TypeAlias = NDArray[Any]
Size: TypeAlias = tuple[int, int]

_RGB_TO_YUV = np.array([[0.1826, 0.6142, 0.0620, 16], [-0.1006, -0.3386, 0.4392, 128], [0.4392, -0.3989, -0.0403, 128]])


class Planes(NamedTuple):
    y: Pixels
    u: Pixels
    v: Pixels

    @property
    def size(self) -> Size:
        return self.y.shape[1], self.y.shape[0]

    def copy(self) -> "Planes":
        return Planes(*(plane.copy() for plane in self))


def even(length: float) -> int:
    """The nearest length that 4:2:0 video can have."""
    return max(2, 2 * round(length / 2))


def frame_size(ratio: float, short_side: float) -> Size:
    short, long = even(short_side), even(even(short_side) * max(ratio, 1 / ratio))
    return (long, short) if ratio >= 1 else (short, long)


def planes_of(picture: Image.Image | Pixels) -> Planes:
    """From RGB. An odd last row or column is repeated, so that nothing is resampled or lost."""
    rgb = np.asarray(picture.convert("RGB")) if isinstance(picture, Image.Image) else picture[..., :3]
    rgb = cv2.copyMakeBorder(np.ascontiguousarray(rgb), 0, len(rgb) % 2, 0, rgb.shape[1] % 2, cv2.BORDER_REPLICATE)
    y, u, v = cv2.split(cv2.transform(rgb, _RGB_TO_YUV))
    return Planes(y, halved(u), halved(v))


def halved(plane: Pixels) -> Pixels:
    return cv2.resize(plane, (plane.shape[1] // 2, plane.shape[0] // 2), interpolation=cv2.INTER_AREA)


def solid(colour: str, size: Size) -> Planes:
    values = (_RGB_TO_YUV @ [*ImageColor.getrgb(colour)[:3], 1]).round()
    shapes = [(size[1] // step, size[0] // step) for step in (1, 2, 2)]
    return Planes(*(np.full(shape, value, np.uint8) for shape, value in zip(shapes, values, strict=True)))


def resized(planes: Planes, size: Size) -> Planes:
    if planes.size == size:
        return planes
    method = cv2.INTER_AREA if size[0] < 0.6 * planes.size[0] else cv2.INTER_CUBIC
    sizes = [(size[0] // step, size[1] // step) for step in (1, 2, 2)]
    return Planes(*(cv2.resize(plane, to, interpolation=method) for plane, to in zip(planes, sizes, strict=True)))


def frame_of(planes: Planes) -> av.VideoFrame:
    frame = av.VideoFrame(*planes.size, "yuv420p")
    for target, source in zip(views_of(frame), planes, strict=True):
        target[:] = source
    frame.colorspace, frame.color_range = Colorspace.ITU709, ColorRange.MPEG
    return frame


def views_of(frame: av.VideoFrame) -> Planes:
    """The planes of a yuv420p frame, without their padding and without a copy."""
    rows = [np.frombuffer(cast(bytes, plane), np.uint8).reshape(-1, plane.line_size) for plane in frame.planes]
    return Planes(*(row[: plane.height, : plane.width] for row, plane in zip(rows, frame.planes, strict=True)))


def picture_of(planes: Planes) -> Image.Image:
    return Image.fromarray(frame_of(planes).to_ndarray(format="rgb24", src_colorspace=Colorspace.ITU709))
