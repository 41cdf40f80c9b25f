"""Boxes, arrows, numbers and labels drawn on a picture, and parts of it hidden."""

import math
from typing import Literal

from PIL import Image, ImageDraw, ImageFilter, ImageFont
from pydantic import BaseModel, ConfigDict, Field

from omniio_langgraph.config import Colour
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import is_dark
from omniio_langgraph.media.canvas.fonts import coverage, fallback_families, font_file

RED = "#e0281e"
SMOOTH = 3  # shapes are drawn this much larger, since Pillow does not smooth their edges
CELLS = 6  # across a blurred box's shorter side: too few to read a face by
Box = tuple[float, float, float, float]


class Mark(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    kind: Literal["box", "arrow", "number", "label", "blur", "cover"]
    at: list[float] = Field([], max_length=4)
    find: str = ""
    text: str = Field("", max_length=200)
    colour: Colour | None = None


def place_of(mark: Mark, size: tuple[int, int]) -> Box:
    """In pixels. A point is a box with no size."""
    is_point = mark.kind in ("number", "label", "arrow") and len(mark.at) == 2
    if not is_point and len(mark.at) != 4:
        raise MediaError(f"A {mark.kind} mark needs `find`, or four numbers in `at`: left, top, right and bottom.")
    scale = size * 2 if max(mark.at) <= 1 else (1, 1, 1, 1)
    left, top, right, bottom = (edge * side for edge, side in zip((mark.at * 2)[:4], scale, strict=True))
    is_empty = mark.kind in ("box", "blur", "cover") and (right <= left or bottom <= top)
    if is_empty or min(mark.at) < 0 or max(left, right) > size[0] or max(top, bottom) > size[1]:
        raise MediaError(f"The {mark.kind} at {mark.at} is empty, or lies outside the {size[0]}x{size[1]} picture.")
    return left, top, right, bottom


def marked(picture: Image.Image, marks: list[tuple[Mark, Box]]) -> Image.Image:
    """What hides comes first, so that it hides no other mark."""
    picture, unit, number = picture.copy(), max(2, math.sqrt(picture.width * picture.height) / 220), 0
    for mark, box in sorted(marks, key=lambda one: one[0].kind not in ("blur", "cover")):
        colour = mark.colour or ("#000000" if mark.kind == "cover" else RED)
        left, top, right, bottom = math.floor(box[0]), math.floor(box[1]), math.ceil(box[2]), math.ceil(box[3])
        number += mark.kind == "number"
        if mark.kind == "cover":
            picture.paste(colour, (left, top, right, bottom))
        elif mark.kind == "blur":
            picture.paste(_blurred(picture.crop((left, top, right, bottom))), (left, top))
        elif mark.kind == "arrow":
            box = _arrow(picture, box, colour, unit)
        elif mark.kind == "box":
            _frame(picture, box, colour, unit)
        if text := mark.text or str(number) * (mark.kind == "number"):
            above = 5.5 * unit * (mark.kind == "box")
            is_centred = mark.kind in ("cover", "blur", "label")
            point = ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) if is_centred else (box[0], box[1] - above)
            _badge(picture, point, text, colour, unit, starts_there=mark.kind == "box")
    return picture


def font_for(text: str, size: float) -> ImageFont.FreeTypeFont:
    codes = {ord(one) for one in text if not one.isspace()}
    if not (family := next((one for one in fallback_families(text) if codes <= coverage(one)), None)):
        raise MediaError(f"No one font here has all the characters of {text[:40]!r}. Use other words.")
    return ImageFont.truetype(font_file(family, bold=True), size)


def _blurred(part: Image.Image) -> Image.Image:
    """Averaged into cells first, since a plain blur can be undone. A line of text gets two rows of them."""
    cell = max(min(part.size) / CELLS, min(min(part.size) / 2, 24), 4)
    small = part.resize([max(1, round(side / cell)) for side in part.size], Image.Resampling.BOX)
    return small.resize(part.size, Image.Resampling.BILINEAR).filter(ImageFilter.GaussianBlur(cell / 2))


def _frame(picture: Image.Image, box: Box, colour: str, unit: float) -> None:
    outer = box[0] - unit, box[1] - unit, box[2] + unit, box[3] + unit
    ImageDraw.Draw(picture).rounded_rectangle(outer, unit, outline=colour, width=round(unit))


def _arrow(picture: Image.Image, box: Box, colour: str, unit: float) -> Box:
    """From its first point to its second. To one point, it comes from the side with more room. Gives it as drawn."""
    tail, tip = complex(*box[:2]), complex(*box[2:])
    if tail == tip:
        tail += (
            18
            * unit
            * complex(1 if tip.real < picture.width / 2 else -1, 0.6 if tip.imag < picture.height / 2 else -0.6)
        )
    along = (tip - tail) / abs(tip - tail) * unit
    half = [tail + 0.6j * along, tip - (5 - 0.6j) * along, tip - (5 - 2.6j) * along]
    other = [tip - (5 + 2.6j) * along, tip - (5 + 0.6j) * along, tail - 0.6j * along]
    points = [*half, tip, *other]
    corner = complex(int(min(one.real for one in points)) - 2, int(min(one.imag for one in points)) - 2)
    points = [(one - corner) * SMOOTH for one in points]
    mask = Image.new("L", (int(max(one.real for one in points)) + 9, int(max(one.imag for one in points)) + 9))
    ImageDraw.Draw(mask).polygon([(one.real, one.imag) for one in points], 255)
    picture.paste(colour, (int(corner.real), int(corner.imag)), mask.reduce(SMOOTH))
    return tail.real, tail.imag, tip.real, tip.imag


def _badge(
    picture: Image.Image, point: tuple[float, float], text: str, colour: str, unit: float, *, starts_there: bool
) -> None:
    """Round for a number, and kept within the picture."""
    text, height = " ".join(text.split()), round(8 * unit) * SMOOTH
    font = font_for(text, height * 0.6)
    width = height if len(text) < 3 else round(font.getlength(text) + height * 0.7)
    badge = Image.new("RGBA", (width, height), f"{colour}00")
    pen = ImageDraw.Draw(badge)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), height / (2 if len(text) < 3 else 5), colour)
    pen.text((width / 2, height * 0.48), text, "white" if is_dark(colour) or colour == RED else "black", font, "mm")
    badge = badge.reduce(SMOOTH)
    badge.thumbnail(picture.size)
    left, top = point[0] - (unit if starts_there else badge.width / 2), point[1] - badge.height / 2
    corner = (
        round(min(max(left, 0), picture.width - badge.width)),
        round(min(max(top, 0), picture.height - badge.height)),
    )
    picture.paste(badge.convert("RGB"), corner, badge)
