"""Sorting the records of a range."""

import re

from openpyxl.utils import column_index_from_string

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.operations import Value
from omniio_langgraph.media.editing.sheet_operations import Sort
from omniio_langgraph.media.editing.sheets import banding
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet
from omniio_langgraph.media.editing.sheets.listed_tables import table_area
from omniio_langgraph.media.editing.sheets.references import Area, Shift, cell_name, filled
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.xml import every, new


def sort_rows(book: Book, styles: Styles, edit: Sort) -> None:
    """Cells move with their look, formulas as if copied, and blanks to the end."""
    (sheet, area), used = book.cells_at(edit.at), book.cells_at(edit.at)[0].used()
    area = area._replace(right=min(area.right, used.right), bottom=min(area.bottom, used.bottom))
    _check(book, sheet, area)
    sheet.unshare()
    order, columns = list(range(area.top, area.bottom + 1)), range(area.left, area.right + 1)
    for key in reversed(edit.by):
        found = re.fullmatch(r"(-?)([A-Z]{1,3})", key.upper())
        if not found or (column := column_index_from_string(found[2])) not in columns:
            raise MediaError(f"{key[:40]!r} is no column of {edit.at}. Give its letter, as B, or -B for largest first.")
        values = {row: book.value(sheet.find(row, column)) for row in order}
        if any(values[row] is None and every(sheet.cell(row, column), "x:f") for row in order):
            raise MediaError(f"Column {found[2]} has formulas with no results yet. Sort it in a later task.")
        ranks = {row: _rank(value) for row, value in values.items() if value not in (None, "")}
        order = [*sorted(ranks, key=ranks.__getitem__, reverse=bool(found[1])), *(r for r in order if r not in ranks)]
    bands = banding.bands_at(styles, sheet, Shift(sheet.name, True, area.top, 0))
    cells = {(row, column): sheet.cell(row, column) for row in order for column in columns}
    for (row, column), cell in cells.items():
        cell.getparent().replace(cell, new("x:c", {"r": cell_name(row, column)}))
    for row, origin in enumerate(order, area.top):
        for column in columns:
            sheet.row(row).replace(sheet.find(row, column), cell := cells[origin, column])
            cell.set("r", cell_name(row, column))
            if (formula := cell.find(FORMULA)) is not None:
                formula.text = filled(formula.text or "", row - origin, 0)
                formula.attrib.update({"ref": cell.get("r")} if formula.get("ref") else {})
    if bands:
        banding.shade(styles, sheet, bands)


def _rank(value: Value) -> tuple[float, str, bool]:
    return (float("inf"), value.casefold(), True) if isinstance(value, str) else (value or 0, "", False)


def _check(book: Book, sheet: Sheet, area: Area) -> None:
    notes = [book.package.xml(part) for part in book.package.related(sheet.part, "comments")]
    fixed = [
        *every(sheet.root, "x:mergeCells/* | x:hyperlinks/*"),
        *(n for one in notes for n in every(one, "*/*[@ref]")),
    ]
    blocks = [*map(table_area, fixed), *(one._replace(bottom=one.top) for one in map(table_area, sheet.tables))]
    blocks += (block for one in sheet.formulas("array") if one.get("ref") and (block := table_area(one)).size > 1)
    if clash := next((block for block in blocks if block.meets(area)), None):
        raise MediaError(
            f"{sheet.address(clash)} is merged, a heading or an array, or has a note or link, so it cannot move. "
            "Sort a range without it."
        )
