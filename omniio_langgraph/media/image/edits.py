"""Cropping, turning, resizing and converting a picture."""

import math
from bisect import bisect_left
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.image.pictures import flatten
from omniio_langgraph.media.image.subject import Box, crop_around, subject_box

FORMATS = ("png", "jpg", "webp", "gif", "tiff", "bmp", "pdf")
ANIMATED = ("gif", "webp", "png")
PAGED = ("tiff", "pdf")
_LONGEST = {"webp": 16383, "jpg": 65500, "pdf": 65500, "gif": 65535}  # pixels, by each format's own limit
_LOSSY = ("jpg", "webp", "pdf")
FAIR_QUALITY, LOWEST_QUALITY = 70, 25  # below the first, fewer pixels look better; below the second, blocks show
SMALLEST_SIDE = 64


class Saving(NamedTuple):
    milliseconds: list[float]  # of each frame
    plays: int  # 0 is for ever
    quality: int
    paper: str | None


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


def centred(picture: Image.Image, size: tuple[int, int], ground: str | None) -> Image.Image:
    """On a ground of this colour, or `transparent`, or else of the colour of its edge."""
    if picture.size == size:
        return picture
    edge = picture.resize((16, 16), Image.Resampling.BOX)
    edge = edge.crop((0, 0, 1, 16) if size[0] > picture.width else (0, 0, 16, 1))
    page = Image.new(picture.mode, size, ground) if ground and ground != "transparent" else None
    page = page or (Image.new("RGBA", size) if ground else edge.resize((1, 1), Image.Resampling.BOX).resize(size))
    page.paste(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))
    return page


def save_within(
    frames: list[Image.Image], path: Path, saving: Saving, most_bytes: float, *, may_shrink: bool
) -> tuple[tuple[int, int], str]:
    """At the best quality that fits, and then with fewer pixels. Gives its size, and what was given up."""
    is_lossy, own = path.suffix[1:] in _LOSSY, frames
    lowest = min(saving.quality, FAIR_QUALITY if may_shrink else LOWEST_QUALITY)

    def fits(pictures: list[Image.Image], quality: int) -> bool:
        return save_as(pictures, path, saving._replace(quality=quality)).stat().st_size <= most_bytes

    while True:
        how = f", at {own[0].width}x{own[0].height}" * (own is not frames)
        if fits(own, saving.quality):
            return own[0].size, how
        if is_lossy and fits(own, lowest):
            qualities = range(lowest, saving.quality)
            best = qualities[bisect_left(qualities, True, key=lambda quality: not fits(own, quality)) - 1]
            fits(own, best)
            return own[0].size, f"{how}, at quality {best}"
        if path.suffix == ".png" and not own[1:] and fits([own[0].quantize()], lowest):
            return own[0].size, f"{how}, in 256 colours"
        if not may_shrink or min(own[0].size) < SMALLEST_SIDE:
            return own[0].size, how + f", at quality {lowest}" * is_lossy + ", in 256 colours" * (
                path.suffix == ".png" and not own[1:]
            )
        scale = own[0].width / frames[0].width * max(0.25, min(0.9, math.sqrt(most_bytes / path.stat().st_size)))
        own = [
            one.resize([max(1, round(side * scale)) for side in one.size], Image.Resampling.LANCZOS) for one in frames
        ]


def save_as(frames: list[Image.Image], path: Path, saving: Saving) -> Path:
    """One picture, the pages of a TIFF or PDF, or an animation."""
    milliseconds, plays, quality, paper = saving
    ending = path.suffix[1:]
    if max(max(frame.size) for frame in frames) > _LONGEST.get(ending, math.inf):
        raise MediaError(
            f"{ending.upper()} holds at most {_LONGEST[ending]} pixels a side. Use PNG, or a smaller size."
        )
    if ending == "pdf":
        from omniio_langgraph.media.image.paper import on_paper  # loads pypdf

        path.write_bytes(on_paper(frames, paper, quality))
        return path
    frames = [flatten(frame) for frame in frames] if ending in ("jpg", "bmp") else frames
    options: dict[str, Any] = {"quality": quality} if ending in _LOSSY else {}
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
