"""A new formula's number format, from the cells that it works on: a sum of money is money."""

import re
from collections.abc import Iterable
from functools import lru_cache

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet
from omniio_langgraph.media.editing.sheets.entries import GENERAL, kind_of_format
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.xml import Element, every

DEEPEST = 60  # calls and references that are followed
LOOKED_AT = 6  # cells at the top of a range, which may start with a title and headings
ONE_BY_ONE = 3000  # formulas on a sheet. Later ones follow the first that is like them
_LIKE_FIRST = "SUM MIN MAX AVERAGE MEDIAN ROUND ROUNDUP ROUNDDOWN ABS SUMIFS AVERAGEIFS MAXIFS MINIFS INDEX LARGE SMALL"
# The arguments whose format a function's result has.
_ARGUMENTS = dict.fromkeys(_LIKE_FIRST.split(), slice(0, 1)) | {
    **dict.fromkeys(["IF", "SUBTOTAL", "NPV", "XNPV", "CHOOSE"], slice(1, None)),
    **dict.fromkeys(["SUMIF", "AVERAGEIF"], slice(2, 3)),
    **dict.fromkeys(["PMT", "PV", "FV", "IPMT", "PPMT"], slice(2, None)),
    **dict.fromkeys(["IFERROR", "IFNA", "MIN", "MAX", ""], slice(0, None)),
    "XLOOKUP": slice(2, 3),
}
_DATES, _RATES = ("DATE", "EDATE", "EOMONTH", "TODAY", "WORKDAY"), ("IRR", "XIRR", "MIRR", "RATE")
_CALL = re.compile(r"(?:_xl\w+\.)*([\w.]*)\((.*)\)", re.DOTALL)


class Inheritance:
    def __init__(self, book: Book, styles: Styles) -> None:
        self._book, self._styles = book, styles
        self._waiting: set[Element] = set()
        self._names = {one.get("name").casefold(): one.text or "" for one in every(book.root, "x:definedNames/*")}

    def settle(self, cells: Iterable[tuple[Sheet, Element]]) -> None:
        """For those of these formulas that have no format and give a number."""
        plain = [(sheet, cell) for sheet, cell in cells if self._styles.format_of(cell) in GENERAL]
        plain = [(sheet, cell) for sheet, cell in plain if type(self._book.value(cell)) in (int, float)]
        self._waiting = {cell for _, cell in plain}
        alike: dict[tuple[Sheet, str], list[Element]] = {}
        for number, (sheet, cell) in enumerate(plain):
            group = alike.setdefault((sheet, re.sub(r"\b[A-Z]{1,3}\d+\b", "", cell.findtext(FORMULA))), [])
            if number < ONE_BY_ONE or not group:
                self._of_cell(sheet, cell, 0)
            elif (code := self._styles.format_of(group[-1])) not in GENERAL:
                self._styles.restyle(cell, number_format=code)
            group.append(cell)
        for group in alike.values():  # General would show ten digits of a quotient
            values = {one: self._book.value(one) for one in group if self._styles.format_of(one) in GENERAL}
            if fractions := [abs(value) for value in values.values() if isinstance(value, float)]:
                for cell in values if max(fractions) >= 0.01 else ():
                    self._styles.restyle(cell, number_format="#,##0.00" if max(fractions) >= 1 else "0.000")

    def _of_cell(self, sheet: Sheet, cell: Element, depth: int) -> str:
        if cell in self._waiting:
            self._waiting.remove(cell)
            if code := self._of(sheet, cell.findtext(FORMULA), depth):
                self._styles.restyle(cell, number_format=code)
        return code if kind_of_format(code := self._styles.format_of(cell)) not in ("", "text") else ""

    def _of(self, sheet: Sheet, text: str, depth: int) -> str:
        if depth > DEEPEST or not text:
            return ""
        for signs in ("+-", "*/", "^"):
            if len(parts := _split(text, signs)) > 1:
                return _combined([(sign, self._of(sheet, part, depth + 1)) for sign, part in parts], signs)
        if call := _CALL.fullmatch(text):
            if (name := call[1].upper()) in (*_DATES, *_RATES):
                return self._styles.usual_date if name in _DATES else "0.0%"
            arguments = _split(call[2], ",")[_ARGUMENTS.get(name, slice(0))]
            return next(filter(None, (self._of(sheet, part, depth + 1) for _, part in arguments)), "")
        text = self._names.get(text.casefold(), text)
        try:
            sheet, area = self._book.cells_at(text if "!" in text else sheet.address(text))
        except MediaError:
            return ""
        cells = (sheet.find(row, area.left) for row in range(area.top, min(area.bottom + 1, area.top + LOOKED_AT)))
        return next(filter(None, (self._of_cell(sheet, one, depth + 1) for one in cells if one is not None)), "")


def _combined(parts: list[tuple[str, str]], signs: str) -> str:
    known = [(sign, code, kind_of_format(code)) for sign, code in parts if code]
    kinds = [kind for _, _, kind in known]
    if signs == "+-":
        is_span = any(sign == "-" and kind == "date" for sign, _, kind in known)
        return "" if is_span or not known else next((code for _, code, kind in known if kind == "date"), known[0][1])
    is_ratio = any(sign == "/" and kind == "money" for sign, _, kind in known)
    return known[kinds.index("money")][1] if signs == "*/" and "money" in kinds and not is_ratio else ""


@lru_cache(maxsize=1024)
def _split(text: str, signs: str) -> list[tuple[str, str]]:
    """At those signs that are outside brackets and quotes. Each part comes with the sign before it."""
    parts, depth, sign, start = [], 0, "", 0
    for found in re.finditer(r""""[^"]*"|'[^']*'|[-+*/^,(){}\[\]]""", text):
        depth += (found[0] in "({[") - (found[0] in ")}]")
        if not depth and found[0] in signs:
            parts.append((sign, text[start : found.start()]))
            sign, start = found[0], found.end()
    return [*parts, (sign, text[start:])]
