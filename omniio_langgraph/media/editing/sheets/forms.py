"""Filling in a user's form that has no formats of its own."""

import re
from collections.abc import Iterator

from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet
from omniio_langgraph.media.editing.sheets.entries import GENERAL
from omniio_langgraph.media.editing.sheets.styles import Styles

_COLUMN_SUM = re.compile(r"SUM\(([A-Z]{1,3})(\d+):\1(\d+)\)")
LONGEST_FORM = 500  # rows


def even_decimals(book: Book, styles: Styles, sheet: Sheet) -> Iterator[str]:
    """Amounts that fill a summed column all show two decimals, as its total does. Earlier figures hold it as it is."""
    if sheet.is_new or not sheet.touched:
        return
    for formula in sheet.root.iter(FORMULA):
        if not (found := _COLUMN_SUM.fullmatch(formula.text or "")) or int(found[3]) - int(found[2]) > LONGEST_FORM:
            continue
        area = book.cells_at(sheet.address(found[0][4:-1]))[1]
        cells = [cell for place in area.positions() if (cell := sheet.find(*place)) is not None]
        amounts = {cell: value for cell in cells if isinstance(value := book.value(cell), int | float)}
        is_new = all(cell in sheet.touched and styles.format_of(cell) in GENERAL for cell in amounts)
        fractions = [value for value in amounts.values() if isinstance(value, float)]
        if is_new and fractions and all(round(value, 2) == value for value in fractions):
            for cell in (one for one in [*cells, formula.getparent()] if styles.format_of(one) in GENERAL):
                styles.restyle(cell, number_format="#,##0.00")
            yield f"{sheet.address(area)} and its total now show two decimals."
