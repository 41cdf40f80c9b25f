"""Many labelled pictures on few sheets, since each picture costs a judge tokens."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

SIDE = 1568  # services shrink anything larger
_GAP, _LABEL = 8, 26  # pixels round a tile, and under it
Tile = tuple[str, Image.Image]


def room(width: float, height: float) -> tuple[int, int]:
    """How many pages of this shape a sheet holds with ease, and how many with their words still legible."""
    return (6, 12) if width > height else (2, 6)


def on_sheets(tiles: Sequence[Tile], most: int, with_ease: int | None = None) -> list[Image.Image]:
    if len(tiles) < 2:
        return [picture for _, picture in tiles]
    count = min(most, math.ceil(len(tiles) / (with_ease or room(*tiles[0][1].size)[0])))
    each = math.ceil(len(tiles) / count)
    return [_sheet(tiles[start : start + each]) for start in range(0, len(tiles), each)]


def _sheet(tiles: Sequence[Tile]) -> Image.Image:
    """In the number of columns that lets the tiles be largest."""
    width, height = (max(picture.size[axis] for _, picture in tiles) for axis in (0, 1))

    def scale(columns: int) -> float:
        across, down = ((SIDE - _GAP) / count for count in (columns, math.ceil(len(tiles) / columns)))
        return min((across - _GAP) / width, (down - _LABEL) / height, 1)

    columns = max(range(1, len(tiles) + 1), key=lambda count: (round(scale(count), 2), count))
    cell = max(int(width * scale(columns)), 1), max(int(height * scale(columns)), 1)
    step = cell[0] + _GAP, cell[1] + _LABEL
    sheet = Image.new("RGB", (columns * step[0] + _GAP, math.ceil(len(tiles) / columns) * step[1] + _GAP), "#3a3d42")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(16)
    for number, (label, picture) in enumerate(tiles):
        left, top = _GAP + number % columns * step[0], _GAP + number // columns * step[1]
        (small := picture.copy()).thumbnail(cell, Image.Resampling.LANCZOS)
        sheet.paste(small, (left, top))
        pen.text((left, top + small.height + 2), label, "white", font)
    return sheet
