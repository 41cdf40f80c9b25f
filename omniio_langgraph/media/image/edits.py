"""Cropping, turning, resizing and converting a picture."""

import math
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.image.pictures import JPEG_QUALITY, flatten
from omniio_langgraph.media.image.subject import Box, crop_around, subject_box

FORMATS = ("png", "jpg", "webp", "gif", "tiff", "bmp", "pdf")
ANIMATED = ("gif", "webp", "png")
PAGED = ("tiff", "pdf")
_LONGEST = {"webp": 16383, "jpg": 65500, "pdf": 65500, "gif": 65535}  # pixels, by each format's own limit


def crop_to_box(picture: Image.Image, box: list[float]) -> Image.Image:
    """Left, top, right and bottom: shares of the picture if none is above 1, or else pixels."""
    if len(box) != 4 or not all(map(math.isfinite, box)):
        raise MediaError("A crop box is four numbers: left, top, right and bottom. Give pixels, or shares from 0 to 1.")
    scale = picture.size * 2 if max(box) <= 1 else (1, 1, 1, 1)
    left, top, right, bottom = (round(edge * side) for edge, side in zip(box, scale, strict=True))
    if not (0 <= left < right <= picture.width and 0 <= top < bottom <= picture.height):
        raise MediaError(
            f"The crop box {left}, {top}, {right}, {bottom} is empty or lies outside the "
            f"{picture.width}x{picture.height} "
            "picture. Give left, top, right and bottom, measured from its top left corner."
        )
    return picture.crop((left, top, right, bottom))


def turn(picture: Image.Image, degrees: float) -> Image.Image:
    """Clockwise. Any angle but a quarter turn leaves transparent corners."""
    if degrees % 90:
        picture = picture.convert("RGBA")
    return picture.rotate(-degrees, Image.Resampling.BICUBIC, expand=True)


def crop_for_ratio(picture: Image.Image, ratio: float) -> tuple[tuple[int, int, int, int], float]:
    """The largest crop around the subject, and the share of the subject that it keeps."""
    subject = subject_box(picture)
    crop = crop_around(picture.size, subject, ratio)
    return crop, _kept(subject, crop, picture.size)


def pad_to_ratio(picture: Image.Image, ratio: float) -> Image.Image:
    """All of the picture, between bars of the colour of its edge."""
    size = max(picture.width, round(picture.height * ratio)), max(picture.height, round(picture.width / ratio))
    edge = picture.resize((16, 16), Image.Resampling.BOX)
    edge = edge.crop((0, 0, 1, 16) if size[0] > picture.width else (0, 0, 16, 1))
    colour = edge.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
    return ImageOps.pad(picture, size, color=int(colour) if isinstance(colour, float) else colour)


def save_as(frames: list[Image.Image], path: Path, milliseconds: list[float], plays: int = 0) -> Path:
    """One picture, the pages of a TIFF or PDF, or an animation that plays so many times, with 0 for ever."""
    ending = path.suffix[1:]
    if max(max(frame.size) for frame in frames) > _LONGEST.get(ending, math.inf):
        raise MediaError(
            f"{ending.upper()} holds at most {_LONGEST[ending]} pixels a side. Use PNG, or a smaller size."
        )
    frames = [flatten(frame) for frame in frames] if ending in ("jpg", "bmp", "pdf") else frames
    options: dict[str, Any] = {"quality": JPEG_QUALITY} if ending in ("jpg", "webp", "pdf") else {}
    if len(frames) > 1 and ending in ANIMATED:
        options |= {"duration": milliseconds} | ({"loop": plays} if ending != "gif" else {})
        options |= {"loop": max(0, plays - 1)} if ending == "gif" and plays != 1 else {}
        if any(frame.mode == "RGBA" for frame in frames):
            frames = [frame.convert("RGBA") for frame in frames]
            options |= {"disposal": 2} if ending == "gif" else {}  # else each frame shows through the next
    options |= {"save_all": True, "append_images": frames[1:]} if len(frames) > 1 else {}
    frames[0].save(path, None, **options)
    return path


def _kept(subject: Box, crop: tuple[int, int, int, int], size: tuple[int, int]) -> float:
    spans = [(subject[n] * size[n], subject[n + 2] * size[n], crop[n], crop[n + 2]) for n in (0, 1)]
    return math.prod((min(end, stop) - max(begin, start)) / (end - begin) for begin, end, start, stop in spans)
