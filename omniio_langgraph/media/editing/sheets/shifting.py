"""Inserting and deleting rows and columns, with everything that refers to a cell following it."""

import re
from dataclasses import replace

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.sheets.anchors import move_attachments
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet, cells_in
from omniio_langgraph.media.editing.sheets.listed_tables import (
    fill_calculated,
    formulas_in,
    match_headings,
    shift_filters,
    shift_table,
    table_area,
)
from omniio_langgraph.media.editing.sheets.references import LAST_COLUMN, LAST_ROW, Shift, area_of, cell_name
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.xml import Element, every, local, remove

_LISTS = "mergeCells dataValidations hyperlinks ignoredErrors protectedRanges cols rowBreaks colBreaks sparklines"
_WITH_RANGES = """x:sheetData/*/*/x:f[@ref] |
*[not(self::x:sheetData or self::x:sheetViews)]/descendant-or-self::*[@ref or @sqref or self::xm:sqref]"""
_OF_A_ROW = ("s", "customFormat", "ht", "customHeight")
_TOTAL = re.compile(r"\b(?:SUM|AVERAGE|COUNTA?|SUBTOTAL)\((?:\d+,)?([$A-Z\d]+:[$A-Z\d]+)\)")


def shift_cells(book: Book, styles: Styles, sheet: Sheet, shift: Shift) -> None:
    _check(book, sheet, shift)
    sheet.unshare()
    shift = replace(shift, totalled=_totalled(sheet, shift))
    for table in sheet.tables:
        shift_table(book, table, shift)
    _formulas(book, sheet, shift)
    if shift.of_rows:
        _move_rows(styles, sheet, shift)
    else:
        _move_columns(sheet, shift)
    _ranges(sheet, shift)
    move_attachments(book, sheet, shift)
    for table in sheet.tables if shift.of_rows and shift.count > 0 else ():
        fill_calculated(sheet, table, range(shift.at, shift.at + shift.count))
    match_headings(book, sheet)


def _check(book: Book, sheet: Sheet, shift: Shift) -> None:
    package = book.package
    pivots = [
        one for part in package.related(sheet.part, "pivotTable") for one in every(package.xml(part), "x:location")
    ]
    for block in [*pivots, *(one for one in sheet.formulas("array", "dataTable") if one.get("ref"))]:
        low, high = shift.along(table_area(block))
        span = shift.span(low, high)
        if span[1] - span[0] != high - low if span else local(block) == "location":
            what = "a pivot table" if local(block) == "location" else "an array formula"
            raise MediaError(
                f"That would cut through {what} at {sheet.address(block.get('ref'))}. Choose another place."
            )
    if shift.along(sheet.used())[1] + shift.count > (LAST_ROW if shift.of_rows else LAST_COLUMN):
        raise MediaError("That would push cells off the end of the sheet. Insert fewer.")


def _totalled(sheet: Sheet, shift: Shift) -> tuple[int, int] | None:
    """The rows that are added up right where new ones go in, or such columns. Excel would leave the new ones out."""
    for row, column, cell in sheet.cells() if shift.count > 0 else ():
        found = _TOTAL.search(cell.findtext(FORMULA) or "") if (row if shift.of_rows else column) == shift.at else None
        last = (row - 1, column) if shift.of_rows else (row, column - 1)
        if found and (area := area_of(found[1])) and (area.bottom, area.right) == last:
            return shift.along(area)
    return None


def _formulas(book: Book, sheet: Sheet, shift: Shift) -> None:
    records = {cell for row, column, cell in sheet.cells() if (row if shift.of_rows else column) < shift.at}
    name = sheet.name.replace("'", "''").casefold()
    for other in book.sheets:
        if any(one.get("t") == "shared" and name in one.text.casefold() for one in formulas_in(other)):
            other.unshare()
        for one in formulas_in(other):
            one.text = shift.formula(one.text, other.name, is_record=one.getparent() in records)
    for one in [*every(book.root, "x:definedNames/*[text()]"), *chart_formulas(book)]:
        one.text = shift.formula(one.text, "")
    for other in book.sheets:
        for link in every(other.root, "x:hyperlinks/*[@location][not(@r:id)]"):
            link.set("location", shift.formula(link.get("location"), other.name))
    for source in pivot_sources(book, sheet):
        source.set("ref", shift.area(source.get("ref")) or source.get("ref"))


def chart_formulas(book: Book) -> list[Element]:
    return [one for chart in book.parts("charts/chart") for one in every(chart, "//*[local-name()='f'][text()]")]


def pivot_sources(book: Book, sheet: Sheet) -> list[Element]:
    path = "//x:worksheetSource[@sheet=$name][@ref][not(@r:id)]"
    return [one for cache in book.parts("pivotCacheDefinition") for one in every(cache, path, name=sheet.name)]


def _move_rows(styles: Styles, sheet: Sheet, shift: Shift) -> None:
    """New rows look like the one above, or under a row of headings like the one below."""
    rows = sheet.index()
    headings = [min(rows, default=0), *(table_area(one).top for one in sheet.tables)]
    above, below = (rows.get(at, ()) for at in (shift.at - 1, shift.at))
    if len(above) and len(below) and styles.is_bold(above[0]) and not styles.is_bold(below[0]):
        headings.append(shift.at - 1)  # of a section
    model = rows.get(shift.at if shift.at - 1 in headings else shift.at - 1)
    for number, row in rows.items():
        if moved := shift.position(number):
            row.set("r", str(moved))
        else:
            remove(row)
    sheet.index()
    if model is None:
        return
    for number in range(shift.at, shift.at + shift.count):
        sheet.row(number).attrib.update({key: value for key, value in model.items() if key in _OF_A_ROW})
        for column, cell in cells_in(model):
            if cell.get("s"):
                sheet.cell(number, column).set("s", cell.get("s"))


def _move_columns(sheet: Sheet, shift: Shift) -> None:
    added = range(shift.at, shift.at + shift.count)
    for number, row in sheet.index().items():
        row.attrib.pop("spans", None)
        for column, cell in list(cells_in(row)):
            if moved := shift.position(column):
                cell.set("r", cell_name(number, moved))
            else:
                remove(cell)
            for at in reversed(added) if column == shift.at - 1 and cell.get("s") else ():
                cell.addnext(cell.makeelement(cell.tag, {"r": cell_name(number, at), "s": cell.get("s")}))
    for entry in every(sheet.root, "x:cols/x:col"):
        if span := shift.span(
            int(entry.get("min")), int(entry.get("max")), grow=entry.get("hidden") not in ("1", "true")
        ):
            entry.attrib.update({"min": str(span[0]), "max": str(span[1])})
        else:
            remove(entry)


def _ranges(sheet: Sheet, shift: Shift) -> None:
    """Merged cells, validation, conditional formats, filters, links, sparklines and page breaks."""
    shift_filters(sheet.root, shift)
    for node in every(sheet.root, _WITH_RANGES):
        key = next((key for key in ("ref", "sqref") if node.get(key)), "")
        owner = node if key else node.getparent()
        areas = (node.get(key) if key else node.text).split()
        text = " ".join(filter(None, (shift.area(one, is_record=local(node) == "f") for one in areas)))
        if not text or (local(node) == "mergeCell" and len(set(text.split(":"))) == 1):
            remove(owner)
        elif key:
            node.set(key, text)
        else:
            node.text = text
    for mark in every(sheet.root, "x:rowBreaks/*" if shift.of_rows else "x:colBreaks/*"):
        if moved := shift.position(int(mark.get("id", 0)) + 1):
            mark.set("id", str(moved - 1))
        else:
            remove(mark)
    for listing in every(sheet.root, "*[not(self::x:sheetData or self::x:extLst)] | x:extLst//*"):
        if local(listing) in _LISTS.split():
            _recount(listing)


def _recount(listing: Element) -> None:
    """Excel refuses an empty list."""
    for key in ("count", "manualBreakCount"):
        if listing.get(key):
            listing.set(key, str(len(listing)))
    while not len(listing) and listing.getparent() is not None:
        parent = listing.getparent()
        remove(listing)
        listing = parent
        if local(parent) == "sparklineGroup":
            parent.clear()
