"""Cell addresses, and the references in a formula as rows, columns and sheets come and go."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from openpyxl.utils import column_index_from_string, get_column_letter

LAST_COLUMN, LAST_ROW = 16_384, 1_048_576
BROKEN = "#REF!"
_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?[1-9]\d{0,6}"
_AREA = rf"{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}"
_END = re.compile(r"(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?")
_TOKEN = re.compile(
    rf"""
    "[^"]*" | \[\d+\][\w.]*!(?:{_AREA})? | \[(?:'.|[^\[\]'])*\] | \#REF!(?:{_AREA})?  # text, other files, table columns
    | (?<![\w.$])(?:(?P<sheet>'(?:[^']|'')+'|[\w.]+(?::[\w.]+)?)!)?(?P<area>{_AREA})(?![\w.(\[!])
    | (?<![\w.$])(?P<only>'(?:[^']|'')+'|[\w.]+)!
    """,
    re.VERBOSE,
)


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def __str__(self) -> str:
        start, end = cell_name(self.top, self.left), cell_name(self.bottom, self.right)
        return start if start == end else f"{start}:{end}"

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def meets(self, other: "Area") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def positions(self) -> Iterator[tuple[int, int]]:
        return (
            (row, column) for row in range(self.top, self.bottom + 1) for column in range(self.left, self.right + 1)
        )

    @property
    def pinned(self) -> str:
        return re.sub(r"[A-Z]+|\d+", r"$\g<0>", str(self))

    @property
    def size(self) -> int:
        return (self.right - self.left + 1) * (self.bottom - self.top + 1)


def cell_name(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"


def area_of(text: str) -> Area | None:
    """Of A1, A1:B2, A:B or 1:2."""
    if not re.fullmatch(_AREA, text):
        return None
    ends = [found.groups() for end in text.split(":") if (found := _END.fullmatch(end))]
    columns = sorted(column_index_from_string(end[1]) for end in ends if end[1]) or [1, LAST_COLUMN]
    rows = sorted(int(end[3]) for end in ends if end[3]) or [1, LAST_ROW]
    return (
        Area(columns[0], rows[0], columns[-1], rows[-1])
        if columns[-1] <= LAST_COLUMN and rows[-1] <= LAST_ROW
        else None
    )


def quoted_sheet(name: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d]\w*", name) and not re.fullmatch(
        r"(?i)[a-z]{1,3}\d+|(r\d*)?(c\d*)?|true|false", name
    )
    return name if is_plain else "'" + name.replace("'", "''") + "'"


def unquoted(sheet: str) -> str:
    return sheet[1:-1].replace("''", "'") if len(sheet) > 1 and sheet[0] == sheet[-1] == "'" else sheet


@dataclass(frozen=True)
class Shift:
    """`count` rows or columns are inserted before number `at`, or with a negative count deleted from there."""

    sheet: str
    of_rows: bool
    at: int
    count: int
    totalled: tuple[int, int] | None = None  # the records that it is inserted under, above their total

    def span(self, low: int, high: int, *, grow: bool = False) -> tuple[int, int] | None:
        """None if all of it is deleted. With `grow`, it takes in what is inserted just after it."""
        last = LAST_ROW if self.of_rows else LAST_COLUMN
        if self.count > 0:
            low, high = low + self.count * (low >= self.at), high + self.count * (high + grow >= self.at)
        else:
            low = max(low + self.count, self.at) if low >= self.at else low
            high = max(high + self.count, self.at - 1) if self.at <= high < last else high
        return (low, min(high, last)) if low <= min(high, last) else None

    def position(self, number: int) -> int | None:
        return (self.span(number, number) or [None])[0]

    def along(self, area: Area) -> tuple[int, int]:
        return (area.top, area.bottom) if self.of_rows else (area.left, area.right)

    def area(self, text: str, *, grow: bool = False, is_record: bool = False) -> str | None:
        """Written as it was, with its dollar signs. None if it is gone.

        A range over all the totalled records takes in the new ones, unless it is a record's own running total.
        """
        if not (area := area_of(text)) or not re.search(r"\d" if self.of_rows else "[A-Za-z]", text):
            return text
        low, high = self.along(area)
        is_pinned = re.search(r"\$\d+$" if self.of_rows else r":\$", text)
        grow |= bool(self.totalled and low <= self.totalled[0] and (is_pinned or not is_record))
        if (moved := self.span(low, high, grow=grow and low < high)) is None or moved == (low, high):
            return moved and text
        pattern, spell = (r"\d+", str) if self.of_rows else ("[A-Za-z]+", get_column_letter)
        return ":".join(re.sub(pattern, spell(at), end) for end, at in zip(text.split(":"), moved, strict=False))

    def formula(self, text: str, home: str, *, is_record: bool = False) -> str:
        """`home` is the sheet that a reference with no sheet's name means."""

        def moved(sheet: str, area: str) -> tuple[str, str]:
            is_ours = area and (sheet or home).casefold() == self.sheet.casefold()
            return sheet, (self.area(area, is_record=is_record) or BROKEN) if is_ours else area

        return _rewritten(text, moved)


def renamed(formula: str, old: str, new: str | None) -> str:
    """None for a sheet that is deleted."""

    def changed(sheet: str, area: str) -> tuple[str, str]:
        if old.casefold() not in sheet.casefold().split(":"):
            return sheet, area
        if new is None:
            return "", BROKEN
        return ":".join(new if one.casefold() == old.casefold() else one for one in sheet.split(":")), area

    return _rewritten(formula, changed)


def filled(formula: str, down: int, across: int) -> str:
    """As it reads when it is copied that far."""

    def end_of(end: re.Match[str]) -> str:
        column = end[2] and column_index_from_string(end[2]) + across * (not end[1])
        row = end[4] and int(end[4]) + down * (not end[3])
        if (end[2] and not 1 <= int(column) <= LAST_COLUMN) or (end[4] and not 1 <= int(row) <= LAST_ROW):
            return BROKEN
        return (f"{end[1]}{get_column_letter(column)}" if end[2] else "") + (f"{end[3]}{row}" if end[4] else "")

    def moved(sheet: str, area: str) -> tuple[str, str]:
        text = _END.sub(end_of, area) if area_of(area) else area
        return sheet, BROKEN if BROKEN in text else text

    return _rewritten(formula, moved)


def _rewritten(formula: str, change: Callable[[str, str], tuple[str, str]]) -> str:
    def one(found: re.Match[str]) -> str:
        written, area = found["sheet"] or found["only"] or "", found["area"] or ""
        if not (written or area):
            return found[0]
        sheet, area = change(unquoted(written), area)
        if sheet != unquoted(written):
            written = quoted_sheet(sheet) if sheet else ""
        return f"{written}!{area}" if written and area != BROKEN else area

    return _TOKEN.sub(one, formula)
