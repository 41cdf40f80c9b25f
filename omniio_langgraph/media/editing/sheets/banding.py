"""Rows that are shaded in turn, which stay so when rows come or go."""

from omniio_langgraph.media.editing.sheets.book import Sheet, cells_in
from omniio_langgraph.media.editing.sheets.references import Shift
from omniio_langgraph.media.editing.sheets.styles import Styles

FEWEST_ROWS = 4  # that show a pattern

Bands = tuple[int, int, tuple[str, str]]  # the first and last row, and the fills of even and of odd rows


def bands_at(styles: Styles, sheet: Sheet, shift: Shift) -> Bands | None:
    """Those that the shift falls in, or just under, as they will stand after it."""
    rows = sheet.index()

    def fill(row: int) -> str | None:
        return styles.fill_of(rows[row][0]) if row in rows and len(rows[row]) else None

    for start in (shift.at, shift.at - 2):
        one, other = fill(start), fill(start + 1)
        if one is None or other is None or one == other:
            continue
        fills, top, bottom = (other, one) if start % 2 else (one, other), start, start + 1
        while fill(top - 1) == fills[(top - 1) % 2]:
            top -= 1
        while fill(bottom + 1) == fills[(bottom + 1) % 2]:
            bottom += 1
        if bottom - top + 1 >= FEWEST_ROWS:
            return shift.at, bottom + shift.count, fills
    return None


def shade(styles: Styles, sheet: Sheet, bands: Bands) -> None:
    """A cell with a fill of its own keeps it."""
    top, bottom, fills = bands
    for number, row in sheet.rows():
        for _, cell in cells_in(row) if top <= number <= bottom else ():
            if styles.fill_of(cell) == fills[1 - number % 2]:
                styles.restyle(cell, fill_id=fills[number % 2])
