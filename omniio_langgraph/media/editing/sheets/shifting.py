"""Inserting and deleting rows and columns, with everything that refers to a cell following it."""

import re

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.sheets.book import Book, Sheet, cells_in
from omniio_langgraph.media.editing.sheets.listed_tables import (
    formulas_in,
    match_headings,
    shift_filters,
    shift_table,
    table_area,
)
from omniio_langgraph.media.editing.sheets.references import LAST_COLUMN, LAST_ROW, Shift, cell_name
from omniio_langgraph.media.editing.xml import Element, every, local, remove

_LISTS = "mergeCells dataValidations hyperlinks ignoredErrors protectedRanges cols rowBreaks colBreaks sparklines"
_WITH_RANGES = """x:sheetData/*/*/x:f[@ref] |
*[not(self::x:sheetData or self::x:sheetViews)]/descendant-or-self::*[@ref or @sqref or self::xm:sqref]"""
_RULES = ("conditionalFormatting", "dataValidation")


def shift_cells(book: Book, sheet: Sheet, shift: Shift) -> None:
    _check(book, sheet, shift)
    sheet.unshare()
    for table in sheet.tables:
        shift_table(book, table, shift)
    _formulas(book, sheet, shift)
    (_move_rows if shift.of_rows else _move_columns)(sheet, shift)
    _ranges(sheet, shift)
    _attachments(book, sheet, shift)
    match_headings(book, sheet)


def _check(book: Book, sheet: Sheet, shift: Shift) -> None:
    package = book.package
    pivots = [
        one for part in package.related(sheet.part, "pivotTable") for one in every(package.xml(part), "x:location")
    ]
    for block in [*pivots, *every(sheet.root, "x:sheetData/*/*/x:f[@t='array' or @t='dataTable'][@ref]")]:
        low, high = shift.along(table_area(block))
        span = shift.span(low, high)
        if span[1] - span[0] != high - low if span else local(block) == "location":
            what = "a pivot table" if local(block) == "location" else "an array formula"
            raise MediaError(
                f"That would cut through {what} at {sheet.address(block.get('ref'))}. Choose another place."
            )
    if shift.along(sheet.used())[1] + shift.count > (LAST_ROW if shift.of_rows else LAST_COLUMN):
        raise MediaError("That would push cells off the end of the sheet. Insert fewer.")


def _formulas(book: Book, sheet: Sheet, shift: Shift) -> None:
    """A total that stands right after the new cells takes them in, though its range ended before them."""
    totals = {cell for row, column, cell in sheet.cells() if (row if shift.of_rows else column) == shift.at}
    name = sheet.name.replace("'", "''").casefold()
    for other in book.sheets:
        if any(one.get("t") == "shared" and name in one.text.casefold() for one in formulas_in(other)):
            other.unshare()
        for one in formulas_in(other):
            one.text = shift.formula(one.text, other.name, grow=one.getparent() in totals)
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


def _move_rows(sheet: Sheet, shift: Shift) -> None:
    rows = sheet.index()
    is_under_headings = shift.at <= min(rows, default=0) + 1 or any(
        table_area(one).top == shift.at - 1 for one in sheet.tables
    )
    model = rows.get(shift.at if is_under_headings else shift.at - 1)
    for number, row in rows.items():
        if moved := shift.position(number):
            row.set("r", str(moved))
        else:
            remove(row)
    sheet.index()
    for number in range(shift.at, shift.at + shift.count) if model is not None and shift.at > min(rows) else ():
        assert model is not None
        sheet.row(number).attrib.update(
            {key: value for key, value in model.items() if key in ("s", "customFormat", "ht", "customHeight")}
        )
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
    for node in every(
        sheet.root,
        _WITH_RANGES,
    ):
        key = next((key for key in ("ref", "sqref") if node.get(key)), "")
        owner = node if key else node.getparent()
        grow = shift.of_rows and local(owner) in _RULES
        text = " ".join(
            filter(None, (shift.area(one, grow=grow) for one in (node.get(key) if key else node.text).split()))
        )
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


def _attachments(book: Book, sheet: Sheet, shift: Shift) -> None:
    """Pictures, charts, comments and pivot tables move with their cells. Pictures and charts keep their size."""
    package, axis = book.package, "row" if shift.of_rows else "col"
    for part in package.related(sheet.part, "drawing"):
        for anchor in every(package.xml(part), "//*[xdr:from][not(@editAs='absolute')]"):
            ends = every(anchor, f"*/xdr:{axis}")
            start = int(ends[0].text) + 1
            for end in ends:
                end.text = str(int(end.text) + (shift.position(start) or shift.at) - start)
    for part in package.related(sheet.part, "comments", "threadedComment", "pivotTable"):
        for node in every(package.xml(part), "x:commentList/* | x:location | *[local-name()='threadedComment']"):
            if moved := shift.area(node.get("ref")):
                node.set("ref", moved)
            else:
                remove(node)
    for part in package.related(sheet.part, "vmlDrawing"):
        package.parts[part] = re.sub(
            rb"(?s)<(\w+):shape\b.*?</\1:shape>", lambda one: _note_box(one[0], shift), package.parts[part]
        )


def _note_box(shape: bytes, shift: Shift) -> bytes:
    """As text, since Excel's VML is not always well-formed XML."""
    if not (found := re.search(rb"(<\w+:%b>)\s*(\d+)" % (b"Row" if shift.of_rows else b"Column"), shape)):
        return shape
    if not (moved := shift.position(int(found[2]) + 1)):
        return b""

    def anchor(box: re.Match[bytes]) -> bytes:
        numbers = [int(one) for one in box[2].split(b",")]
        for at in (2, 6) if shift.of_rows else (0, 4):
            numbers[at] = max(numbers[at] + moved - 1 - int(found[2]), 0)
        return box[1] + ", ".join(map(str, numbers)).encode()

    shape = shape[: found.start(2)] + b"%d" % (moved - 1) + shape[found.end(2) :]
    return re.sub(rb"(<\w+:Anchor>)\s*(\d+(?:\s*,\s*\d+){7})", anchor, shape)
