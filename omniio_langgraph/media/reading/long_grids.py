"""A long grid's tables. Where it is one table, its two ends settle the header, and the rows between are just copied."""

from collections.abc import Mapping

from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.media.reading.grids import rows_of, sheet_of

END_ROWS = 200


def tables_of(
    grid: list[list[str]], place: str, spanned: Mapping[int, set[int]] | None = None, beside: bool = True
) -> tuple[list[FoundTable], list[Passage]]:
    """What `sheet_of` gives for these rows."""
    if len(grid) > 3 * END_ROWS and max(spanned or [0]) < END_ROWS:
        ends = rows_of(grid[:END_ROWS] + grid[-END_ROWS:], spanned)
        tables, lines = sheet_of(ends, place, beside)
        if len(tables) == 1 and tables[0].row_numbers[-1:] == [ends[-1].number] and _fill(tables[0], grid):
            return tables, lines
    return sheet_of(rows_of(grid, spanned), place, beside)


def _fill(table: FoundTable, grid: list[list[str]]) -> bool:
    """False if a row between the ends is blank, is a header, or reaches past the table's sides."""
    numbers, left = table.row_numbers, table.first_column - 1
    if END_ROWS not in numbers or END_ROWS + 1 not in numbers:
        return False
    right, rows = left + len(table.header), grid[END_ROWS:-END_ROWS]
    for row in rows:
        row[:] = map(str.strip, row)  # in place, since new lists would keep the garbage collector busy
    if left or set(map(len, rows)) != {right}:
        if any(any(row[:left]) or any(row[right:]) for row in rows):
            return False
        rows = [(row + [""] * (right - len(row)))[left:right] for row in rows]
    above = ([*map(str.strip, row), *[""] * right][left:right] for row in grid[: numbers[0] - 1])
    if not all(map(any, rows)) or any(row in rows for row in above):
        return False
    at = numbers.index(END_ROWS + 1)
    table.rows[at:at] = rows
    numbers[at:] = [*range(END_ROWS + 1, END_ROWS + 1 + len(rows)), *(number + len(rows) for number in numbers[at:])]
    return True
