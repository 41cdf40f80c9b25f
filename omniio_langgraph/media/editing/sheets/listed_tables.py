"""Excel's tables, whose stored columns must agree with their heading cells or the file is called damaged."""

import re
from itertools import count

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet, store
from omniio_langgraph.media.editing.sheets.references import BROKEN, Area, Shift, area_of, filled
from omniio_langgraph.media.editing.xml import Element, every, first, new, remove

_THIS_ROW = re.compile(r'"[^"]*"|(?<![\w.])(?P<table>[\w.]*)\[@(?P<column>\[[^]]+\](?::\[[^]]+\])?|[^][]+)\]')


def table_area(table: Element) -> Area:
    return area_of(table.get("ref")) or Area(1, 1, 1, 1)


def shift_table(book: Book, table: Element, shift: Shift) -> None:
    """Before the cells move. A row inserted just under its last record joins it."""
    area, name = table_area(table), table.get("displayName")
    low, high = shift.along(area)
    headings, totals = int(table.get("headerRowCount", 1)), int(table.get("totalsRowCount", 0))
    if not shift.span(*((low + headings, high - totals) if shift.of_rows else (low, high))) or (
        shift.of_rows and headings and not shift.position(low)
    ):
        raise MediaError(f"That would leave the table {name} with no headings or no records. Clear its cells instead.")
    if shift.of_rows and totals and not shift.position(high):
        table.set("totalsRowCount", str(totals := 0))
    elif not shift.of_rows:
        listing = first(table, "x:tableColumns")
        for column in [one for at, one in enumerate(listing, low) if not shift.position(at)]:
            _rename_in_formulas(book, name, column.get("name"), None)
            remove(column)
        for _ in range(shift.count if low < shift.at <= high else 0):
            listing.insert(shift.at - low, _new_column(table))
    shift_filters(table, shift)
    table.set("ref", shift.area(table.get("ref"), grow=shift.of_rows and not totals) or "")
    _fit_filter(table)


def shift_filters(owner: Element, shift: Shift) -> None:
    """A filter counts its columns from its own first. A remembered sort is dropped."""
    remove(*every(owner, "x:sortState | x:autoFilter/x:sortState"))
    for column in every(owner, "x:autoFilter/x:filterColumn") if not shift.of_rows else ():
        area = table_area(column.getparent())
        span, at = shift.span(area.left, area.right), shift.position(area.left + int(column.get("colId")))
        if span and at:
            column.set("colId", str(at - span[0]))
        else:
            remove(column)


def take_in(sheet: Sheet, written: Area) -> None:
    """As in Excel, a table grows over a heading typed beside it, or records typed under it."""
    for table in sheet.tables:
        area = table_area(table)
        if written.left == area.right + 1 and written.top == area.top and written.bottom <= area.bottom:
            grown = area._replace(right=written.right)
        elif written.top == area.bottom + 1 and area.left <= written.left <= written.right <= area.right:
            grown = area if int(table.get("totalsRowCount", 0)) else area._replace(bottom=written.bottom)
        else:
            continue
        if not any(grown.meets(table_area(other)) for other in sheet.tables if other is not table):
            for _ in range(grown.right - area.right):
                first(table, "x:tableColumns").append(_new_column(table))
            table.set("ref", str(grown))
            fill_calculated(sheet, table, range(area.bottom + 1, grown.bottom + 1))
            _fit_filter(table)


def fill_calculated(sheet: Sheet, table: Element, rows: range) -> None:
    """As in Excel, new records get the formulas of the table's calculated columns, like the record beside them."""
    area = table_area(table)
    top, bottom = area.top + int(table.get("headerRowCount", 1)), area.bottom - int(table.get("totalsRowCount", 0))
    like = rows.start - 1 if rows.start > top else rows.stop
    for column, entry in enumerate(first(table, "x:tableColumns"), area.left):
        model = sheet.find(like, column) if every(entry, "x:calculatedColumnFormula") else None
        if model is None or not (formula := model.findtext(FORMULA)):
            continue
        for row in (row for row in rows if top <= row <= bottom):
            if not len(cell := sheet.cell(row, column)):
                cell.set("s", model.get("s", "0"))
                new("x:f", parent=cell).text = filled(formula, row - like, 0)


def with_table_names(formula: str, sheet: Sheet, written: Area) -> str:
    """`[@Cost]` and `Parts[@Cost]`, as Excel shows them, in the form that it stores."""
    near = written._replace(left=written.left - 1, top=written.top - 1)
    own = next((one.get("displayName") for one in sheet.tables if table_area(one).meets(near)), "")

    def stored(found: re.Match[str]) -> str:
        if not found["column"] or not (table := found["table"] or own):
            return found[0]
        column = found["column"] if found["column"].startswith("[") else f"[{found['column']}]"
        return f"{table}[[#This Row],{column}]"

    return _THIS_ROW.sub(stored, formula)


def match_headings(book: Book, sheet: Sheet) -> None:
    for table in (one for one in sheet.tables if one.get("headerRowCount") != "0"):
        area, taken = table_area(table), set[str]()
        for at, column in enumerate(first(table, "x:tableColumns"), area.left):
            value = book.value(cell := sheet.cell(area.top, at))
            name = column.get("name") if value in (None, "") else str(value).replace("\n", "_x000a_")
            if name.casefold() in taken or cell.find(FORMULA) is not None:
                raise MediaError(
                    f"The headings of the table {table.get('displayName')} must be plain text, and differ."
                )
            taken.add(name.casefold())
            if not isinstance(value, str) or not value:
                store(cell, name)
            if name != column.get("name"):
                _rename_in_formulas(book, table.get("displayName"), column.get("name"), name)
                column.set("name", name)


def formulas_in(sheet: Sheet) -> list[Element]:
    """Every element of a sheet and its tables whose text is a formula."""
    found = every(sheet.root, "//x:f | //x:formula | //x:formula1 | //x:formula2 | //xm:f")
    found += (
        one for table in sheet.tables for one in every(table, "//x:calculatedColumnFormula | //x:totalsRowFormula")
    )
    return [one for one in found if one.text]


def _new_column(table: Element) -> Element:
    names, ids = every(table, "x:tableColumns/*/@name"), every(table, "x:tableColumns/*/@id")
    name = next(name for number in count(1) if (name := f"Column{number}") not in names)
    return new("x:tableColumn", {"id": 1 + max(map(int, ids), default=0), "name": name})


def _fit_filter(table: Element) -> None:
    area, listing = table_area(table), first(table, "x:tableColumns")
    listing.set("count", str(len(listing)))
    for one in every(table, "x:autoFilter"):
        one.set("ref", str(area._replace(bottom=area.bottom - int(table.get("totalsRowCount", 0)))))


def _rename_in_formulas(book: Book, table: str, old: str, name: str | None) -> None:
    before, after = ("[" + re.sub(r"[][#']", r"'\g<0>", one) + "]" for one in (old, name or ""))

    def changed(found: re.Match[str]) -> str:
        return found[0] if before not in found[0] else found[0].replace(before, after) if name else BROKEN

    pattern = re.compile(rf"(?<![\w.]){re.escape(table)}\[(?:'.|[^][']|\[(?:'.|[^]['])*\])*\]", re.IGNORECASE)
    formulas = [one for sheet in book.sheets for one in formulas_in(sheet)]
    for formula in [*formulas, *every(book.root, "x:definedNames/*[text()]")]:
        formula.text = pattern.sub(changed, formula.text)
