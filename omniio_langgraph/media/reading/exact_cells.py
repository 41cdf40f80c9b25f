"""A sheet's values as they are stored, which a sum needs, where its cells may show them rounded."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

from openpyxl.utils import range_boundaries
from python_calamine import CalamineError, CalamineWorkbook

from omniio_langgraph.media.reading.cell_formats import shown
from omniio_langgraph.media.tables.numbers import numbers_of

LONG_BYTES = 500_000  # of a sheet's XML. Past this it is read by calamine, which is quick but tells no cell's format
_LAST_ROW = re.compile(rb'<row r="(\d+)"')
_ERROR = re.compile(rb'<c r="(\w+)"[^>]* t="e"[^>]*>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>(#[^<]+)')
_WIDE = re.compile(rb'<c r="[A-Z]([A-Z]+)')


def exact(value: object, pattern: str | None) -> str:
    """As shown, with its currency sign or leading zeros, unless that loses something."""
    if isinstance(value, date):
        is_month = value.day == 1 and "mmm" in (pattern or "") and "d" not in (pattern or "")
        return shown(value, pattern if is_month else "yyyy-mm-dd h:mm")
    text = shown(value, pattern)
    if type(value) not in (int, float) or pattern in (None, "General") or not isinstance(value, int | float):
        return text
    scale, read = 100 if "%" in text else 1, numbers_of([text], ".")
    if read and f"{read.values[0] or 0:.15g}" == f"{value * scale:.15g}":
        return text
    is_percent = scale == 100 and not re.search(r'"%"|\\%', pattern or "")
    return f"{shown(value * 100, None)}%" if is_percent else shown(value, None)


def long_grid(path: Path, title: str, xml: bytes) -> list[list[str]] | None:
    """None for a short sheet, and for one so sparse that a full grid of it would not fit in memory."""
    if len(xml) < LONG_BYTES or not (last := _LAST_ROW.match(xml, max(0, xml.rfind(b"<row ")))) or b'<c r="' not in xml:
        return None
    if int(last[1]) * 26 ** (1 + max(map(len, set(_WIDE.findall(xml))), default=0)) > 2 * len(xml):
        return None
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            rows: list[list[Any]] = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
    except CalamineError:
        return None
    columns = [_texts(map(itemgetter(at), rows)) for at in range(len(rows[0]) if rows else 0)]
    for row, texts in zip(rows, zip(*columns, strict=True), strict=False):
        row[:] = texts
    for cell, error in _ERROR.findall(xml) if b' t="e"' in xml else ():  # calamine gives these as blanks
        column, number, *_ = range_boundaries(cell.decode())
        rows[number - 1][column - 1] = error.decode()
    return rows


def _texts(values: Iterable[Any]) -> list[str]:
    """Excel keeps 15 digits."""
    text_of = cache(lambda value: shown(value, "yyyy-mm-dd h:mm" if isinstance(value, date) else None))
    return [one if type(one) is str else f"{one:.15g}" if type(one) is float else text_of(one) for one in values]
