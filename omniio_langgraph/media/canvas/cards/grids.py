"""How many columns suit a card's entries. The canvas then fits the type exactly."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from omniio_langgraph.media.canvas.wrapping import Face, pieces_of
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.office.grids import grid_of

_LONGEST_WORD, _SHORT_CELL = 15, 5.5  # ems. A cell as short as "28 seconds" should not wrap


def columns_for(family: str, entries: Sequence[Sequence[str]], width: float, height: float, size: float) -> int:
    """Each entry is its texts, one under another. A further column must earn a quarter larger type."""
    lengths = [[Face(family).width(text) for text in entry if text] for entry in entries]

    def merit(columns: int) -> float:
        em, rows = size, math.ceil(len(entries) / columns)
        while em > size / 5:
            measure = width / columns / em - 4
            lines = sum(math.ceil(length / max(measure, 1)) for entry in lengths for length in entry) / len(entries)
            if measure > 6 and rows * (lines * 1.35 + 0.9) * em <= height:
                break
            em *= 0.94
        return float(em * 0.8**columns)

    return max(range(1, min(len(entries), 4) + 1), key=merit, default=1)


def frames_for(count: int, ratio: float, width: float, height: float, em: float) -> dict[str, float]:
    """The storyboard grid with the largest frames. In one column, the words stand beside them."""
    ways = []
    for columns in range(1, min(count, 10) + 1):
        rows = math.ceil(count / columns)
        across, down = (width - em * (columns - 1)) / columns, (height - em * (rows - 1)) / rows
        words = max(down * 0.3, min(em * (3 if across > em * 13 else 4.2), down * 0.6))
        wide = min(across * 0.52, down * ratio) if columns == 1 else min(across, (down - words) * ratio * 1.2)
        tall = wide / ratio if columns == 1 else min(wide / ratio * 1.15, down - words)
        merit = max(wide, 1) * max(tall, 1) * 0.8 ** (rows * columns - count)
        ways.append((merit, {"columns": columns, "width": max(wide, 8), "height": max(tall, 8)}))
    return max(ways, key=lambda way: way[0])[1]


def table_of(table: Table, family: str) -> dict[str, Any]:
    """Its grid, with the columns' widths in this font unless they are given, and the ems that its words need."""
    face, grid = Face(family, bold=True), grid_of(table)
    least, shares = [], []
    for column in zip(grid.header or [""] * len(grid.shares), *grid.rows, strict=True):
        word = max((face.width(piece.strip()) for cell in column for piece in pieces_of(cell)), default=0)
        longest = max(map(face.width, column))
        least.append(max(min(word, _LONGEST_WORD), min(longest, _SHORT_CELL)) + 1.3)
        shares.append(round(least[-1] + max(longest - _SHORT_CELL, 0) ** 0.6 / 2, 2))
    if not table.widths:
        return asdict(grid) | {"shares": shares, "ems": sum(least)}
    ems = max(need / share for need, share in zip(least, grid.shares, strict=True))
    return asdict(grid) | {"shares": [round(share * 100, 2) for share in grid.shares], "ems": ems}
