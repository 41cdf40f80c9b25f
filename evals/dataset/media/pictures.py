"""Signs, charts, shapes and photos."""

from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image, ImageDraw, ImageFont

SIZE = (960, 540)
_PAPERS = ("#f7f3e8", "#e9f1f7", "#fdf0ee", "#eef6ec")
_INK = "#1d2430"


def lettered(lines: list[str], chance: Random) -> Image.Image:
    picture = Image.new("RGB", SIZE, chance.choice(_PAPERS))
    draw = ImageDraw.Draw(picture)
    draw.rectangle((24, 24, SIZE[0] - 24, SIZE[1] - 24), outline=_INK, width=4)
    for number, line in enumerate(lines):
        y = SIZE[1] / 2 + (number - (len(lines) - 1) / 2) * 82
        draw.text((SIZE[0] / 2, y), line, _INK, ImageFont.load_default(44 if number else 56), anchor="mm")
    return picture


def sign(spec: dict[str, Any], path: Path, chance: Random) -> None:
    """Slightly askew, as if photographed."""
    flat = lettered(spec["sign"], chance)
    flat.rotate(chance.uniform(-2, 2), Image.Resampling.BICUBIC, fillcolor="#8a8f98").save(path)


def bars(spec: dict[str, Any], path: Path, chance: Random) -> None:
    picture, values = Image.new("RGB", SIZE, "white"), spec["bars"]["values"]
    draw, font, step = ImageDraw.Draw(picture), ImageFont.load_default(36), SIZE[0] / (len(values) + 1)
    draw.text((SIZE[0] / 2, 45), spec["bars"]["title"], _INK, font, anchor="mm")
    for number, (name, value) in enumerate(values.items(), 1):
        x, top = number * step, 460 - 320 * value / max(values.values())
        draw.rectangle((x - 60, top, x + 60, 460), "#3f7cac")
        draw.text((x, top - 25), str(value), _INK, font, anchor="mm")
        draw.text((x, 495), name, _INK, font, anchor="mm")
    picture.save(path)


def shapes(spec: dict[str, Any], path: Path, chance: Random) -> None:
    picture = Image.new("RGB", SIZE, "white")
    draw = ImageDraw.Draw(picture)
    names = [name.split() for name, count in spec["shapes"].items() for _ in range(count)]
    cells = chance.sample([(x, y) for x in range(50, 900, 185) for y in range(40, 500, 170)], len(names))
    for (colour, shape), (x, y) in zip(names, cells, strict=True):
        (draw.ellipse if shape == "circle" else draw.rectangle)((x, y, x + 115, y + 115), colour)
    picture.save(path)


def photo(spec: dict[str, Any], path: Path, chance: Random) -> None:
    """One of scikit-image's sample photos, which are CC0 or in the public domain."""
    found = next(file for file in (files("skimage") / "data").iterdir() if file.name.startswith(f"{spec['photo']}."))
    with found.open("rb") as file:
        Image.open(file).convert("RGB").save(path, quality=92)
