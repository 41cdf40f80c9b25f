"""Many labelled pictures on few sheets, since each picture costs a judge tokens."""

import math
from collections.abc import Sequence

from PIL import Image

from omniio_langgraph.media.preview.pictures import Tile, contact_sheet


def room(width: float, height: float) -> tuple[int, int]:
    """How many pages of this shape a sheet holds with ease, and how many with their words still legible."""
    return (6, 12) if width > height else (2, 6)


def on_sheets(tiles: Sequence[Tile], most: int, with_ease: int | None = None) -> list[Image.Image]:
    if len(tiles) < 2:
        return [picture for _, picture in tiles]
    count = min(most, math.ceil(len(tiles) / (with_ease or room(*tiles[0][1].size)[0])))
    each = math.ceil(len(tiles) / count)
    return [contact_sheet(tiles[start : start + each]) for start in range(0, len(tiles), each)]
