"""The cells of an XLS or OpenDocument sheet, as its tables and loose lines."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from omniio_langgraph.media.formats.limits import check_limit
from omniio_langgraph.media.reading.grids import rows_of, sheet_of
from omniio_langgraph.media.reading.reading import Reading, ranges
from omniio_langgraph.media.tables.numbers import Mark, is_number

CELL_BYTES = 8  # what a cell would take in a CSV, for `limits.text_megabytes`


class Merge(NamedTuple):
    rows: range
    columns: range


def check_cells(count: int, reading: Reading) -> None:
    """A few bytes can declare a billion cells, by repeating one or by placing it far off."""
    check_limit(reading.limits, "text_megabytes", count * CELL_BYTES / 1e6)


def repeat_merged(grid: list[list[str]], merges: Iterable[Merge]) -> dict[int, set[int]]:
    """A label serves each of its rows, but a title in a tall cell is one row, and an amount counts once."""
    spanned: dict[int, set[int]] = {}
    width = max(map(len, grid), default=0)
    for rows, columns in merges:
        top, left, right = rows.start, columns.start, min(columns.stop, width)
        if top >= len(grid) or left >= len(grid[top]) or not (text := grid[top][left]):
            continue
        alone = sum(map(bool, grid[top])) == 1 and not any(map(any, grid[top + 1 : rows.stop]))
        amount = is_number(text) and any(grid[top][:left]) and not re.fullmatch(r"(19|20)\d\d", text)
        for at in [top] if alone or amount else range(top, min(rows.stop, len(grid))):
            grid[at].extend([""] * (right - len(grid[at])))
            grid[at][left:right] = [text] * (right - left)
            spanned.setdefault(at, set()).update(range(left + 1, right))
    return spanned


def add_sheet(
    grid: list[list[str]], merges: Iterable[Merge], hidden: list[int], mark: Mark, place: str, reading: Reading
) -> None:
    """`hidden` rows are numbered from 1, and `mark` is the decimal mark of the cells, if it is known."""
    tables, lines = sheet_of(rows_of(grid, repeat_merged(grid, merges)), place)
    for table in tables:
        table.decimal_mark = mark
    reading.notes.tables += tables
    reading.notes.passages += lines
    if hidden:
        reading.doubt(f"In {place}, hidden or filtered rows are included: {ranges(hidden)}.")
