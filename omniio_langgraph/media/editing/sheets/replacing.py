"""Replacing text wherever a workbook shows it."""

import re
from collections.abc import Iterator
from copy import deepcopy

from omniio_langgraph.media.editing import operations as ops
from omniio_langgraph.media.editing.editor import Change
from omniio_langgraph.media.editing.matching import not_found, occurrences, quoted, replaced, times, within_numbers
from omniio_langgraph.media.editing.pen import Pen
from omniio_langgraph.media.editing.runs import ordinary_text, text_of
from omniio_langgraph.media.editing.sheets import cells
from omniio_langgraph.media.editing.sheets.book import FORMULA, INLINE, Book, Sheet, store
from omniio_langgraph.media.editing.sheets.listed_tables import formulas_in, match_headings
from omniio_langgraph.media.editing.sheets.references import Area, cell_name
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.xml import Element, every

_MARGIN_CODE = re.compile(r'(&(?:"[^"]*"|K[\w+-]{6}|\d+|[^&]))')  # such as &C, which centres what follows


def replace_text(book: Book, styles: Styles, edit: ops.Replace, remarks: list[str]) -> Change:
    pen, count = Pen(), 0
    scope, area = book.locate(edit.at) if edit.at else (None, None)
    texts = [one for sheet in ([scope] if scope else book.sheets) for one in _texts(book, sheet, area)]
    remarks += within_numbers(
        edit.find, (ordinary_text(text) for *_, text in texts if occurrences(edit.find, text_of(text)))
    )
    counts: dict[Element, int] = {}  # cells share their strings
    for *_, cell, text in texts:
        if scope and cell is not None and cell.get("t") == "s" and occurrences(edit.find, text_of(text)):
            store(cell, "")
            cell.find(INLINE)[:] = map(deepcopy, text)
            text = cell.find(INLINE)
        if text not in counts:
            counts[text] = pen.replace(text, edit.find, edit.replacement)
        count += counts[text]
    for sheet in [scope] if scope else book.sheets:
        count += _replace_numbers(book, styles, sheet, area, edit)
        count += 0 if area else _replace_in_formulas(sheet, edit) + _replace_in_margins(sheet, edit)
        if count and sheet.tables:
            match_headings(book, sheet)
    if not count:
        raise not_found(edit.find, ((address, text_of(text)) for address, _, text in texts), edit.at)
    return Change(
        scope.name if scope else "", f"{quoted(edit.find)} is now {quoted(edit.replacement)} ({times(count)})"
    )


def _texts(book: Book, sheet: Sheet, area: Area | None) -> Iterator[tuple[str, Element, Element]]:
    """The address, the cell and the text of each text cell. A whole sheet also has notes, text boxes and titles."""
    package, prefix = book.package, sheet.address("")
    for row, column, cell in sheet.cells():
        if (not area or area.holds(row, column)) and (text := book.text(cell)) is not None:
            yield prefix + cell_name(row, column), cell, text
    parts = package.related(sheet.part, "drawing", "comments") if not area else []
    for part in [*parts, *(chart for one in parts for chart in package.related(one, "chart"))]:
        yield from ((sheet.name, None, text) for text in every(package.xml(part), "//a:p[a:r] | //x:comment/x:text"))


def _replace_numbers(book: Book, styles: Styles, sheet: Sheet, area: Area | None, edit: ops.Replace) -> int:
    """Those that are all of `find`, such as a year over a column."""
    count, is_number = 0, cells.PLAIN_NUMBER.fullmatch
    for row, column, cell in sheet.cells() if is_number(edit.find) else ():
        is_typed = cell.get("t", "n") == "n" and cell.find(FORMULA) is None
        is_meant = is_typed and (not area or area.holds(row, column)) and book.value(cell) == float(edit.find)
        if is_meant and not styles.is_date(cell.get("s", "0")):
            store(cell, float(edit.replacement) if is_number(edit.replacement) else edit.replacement or None)
            count += 1
    return count


def _replace_in_formulas(sheet: Sheet, edit: ops.Replace) -> int:
    """In their quoted texts, so that SUMIF(A:A,"North",B:B) and a list of choices still match their cells."""
    wanted, replacement, count = edit.find.replace('"', '""'), edit.replacement.replace('"', '""'), 0
    for formula in formulas_in(sheet):
        parts = re.split(r'"((?:[^"]|"")*)"', formula.text)
        if found := sum(len(occurrences(wanted, part)) for part in parts[1::2]):
            parts[1::2] = (f'"{replaced(part, wanted, replacement)}"' for part in parts[1::2])
            formula.text, count = "".join(parts), count + found
    return count


def _replace_in_margins(sheet: Sheet, edit: ops.Replace) -> int:
    """In the headers and footers that are printed."""
    wanted, replacement, count = edit.find.replace("&", "\0"), edit.replacement.replace("&", "\0"), 0
    for margin in every(sheet.root, "x:headerFooter/*[text()]"):
        parts = _MARGIN_CODE.split(margin.text.replace("&&", "\0"))
        count += sum(len(occurrences(wanted, part)) for part in parts[::2])
        parts[::2] = (replaced(part, wanted, replacement) for part in parts[::2])
        margin.text = "".join(parts).replace("\0", "&&")
    return count
