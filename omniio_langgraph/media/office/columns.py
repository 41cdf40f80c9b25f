"""A spreadsheet column's values and number format. Text becomes a number only where nothing is lost by it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any

from omniio_langgraph.media.content.workbook import Column
from omniio_langgraph.media.tables.numbers import dates_of, numbers_of

EXACT_DIGITS = 15  # a spreadsheet rounds anything longer
ID_DIGITS = 11  # a bare run this long is a code, not an amount
FIRST_YEAR = 1900  # spreadsheets have no earlier dates
_PLAIN_NUMBER = re.compile(r"[-−(]?[$€£¥₹]?-?\d[\d,.]*\)? ?[%€]?")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?)?")
_CODE_NAME = re.compile(r"\b(id|code|zip|postcode|phone|tel|sku|isbn|year|no|ref)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Typed:
    values: list[Any]
    format: str = "General"
    remark: str = ""


def typed(column: Column, cells: Sequence[Any]) -> Typed:
    values = [str(cell) if type(cell) is int and abs(cell) >= 10**EXACT_DIGITS else cell for cell in cells]
    values = [None if cell == "" else cell for cell in values]
    texts = {at: cell.strip() for at, cell in enumerate(values) if isinstance(cell, str)}
    if column.kind == "text":
        return Typed(
            [f"{cell:.15g}" if type(cell) is float else str(cell) if type(cell) is int else cell for cell in values],
            "@",
        )
    if column.kind == "date" or (column.kind == "auto" and any(map(_ISO_DATE.fullmatch, texts.values()))):
        return _dates(values, texts, column)
    if column.kind == "auto" and any(_is_code(text, ID_DIGITS) for text in texts.values()):
        return Typed(values, "@")
    shaped = {at: text for at, text in texts.items() if _PLAIN_NUMBER.fullmatch(text) and not _is_code(text, 16)}
    units = {re.sub(r"[-−()\d,. ]", "", text) for text in shaped.values()}
    mostly = column.kind != "auto" or len(shaped) * 2 > len(texts)
    read = numbers_of(list(shaped.values())) if mostly and len(units - {""}) <= 1 else None
    if read:
        for (at, text), number in zip(shaped.items(), read.values, strict=True):
            if number is not None:
                values[at] = number / 100 if text.endswith("%") else number
    unit = read.unit if read else ""
    cents = bool(read) and any(re.search(r"[.,]\d0\b", text) for text in shaped.values())  # 1.50 keeps its zero
    shown = column.model_copy(update={"kind": "decimal"}) if cents and column.kind == "auto" else column
    return Typed(values, _format(shown, values, unit), read.message if read else "")


def _is_code(text: str, digits: int) -> bool:
    return bool(re.fullmatch(rf"0\d+|\d{{{digits},}}", text))


def _dates(values: list[Any], texts: dict[int, str], column: Column) -> Typed:
    # A month or a quarter is not a day, so it stays as it was written.
    dated = {at: text for at, text in texts.items() if len(re.findall(r"\d+|[^\W\d]{3,}", text)) >= 3}
    dated = {at: text for at, text in dated.items() if column.kind == "date" or _ISO_DATE.fullmatch(text)}
    read = dates_of(list(dated.values()))
    for at, day in zip(dated, read.values if read else (), strict=False):
        if day and day.year >= FIRST_YEAR:
            values[at] = day
    timed = any(isinstance(value, datetime) and value.time() != time() for value in values)
    return Typed(values, "yyyy-mm-dd hh:mm" if timed else "yyyy-mm-dd", read.message if read else "")


def _format(column: Column, values: list[Any], unit: str) -> str:
    numbers = [value for value in values if type(value) in {int, float}]
    percent = column.kind == "percent" or unit == "%"
    points = percent and not unit and any(abs(number) > 2 for number in numbers)  # 12, meaning 12%
    scale = 100 if percent and not points else 1
    places = max((len(f"{number * scale:.4f}".rstrip("0").partition(".")[2]) for number in numbers), default=1)
    if percent:
        return f"{0:.{min(places, 2)}f}" + ('"%"' if points else "%")
    if symbol := re.sub(r'["\\;]', "", column.symbol or unit):
        return f'"{symbol}{" " * symbol.isalpha()}"#,##{0:.{max(places, 2) if places else 0}f}'
    if column.kind in {"decimal", "currency"}:
        return f"#,##{0:.{max(places, 2)}f}"
    if any(0 < abs(number) < 1e-3 for number in numbers) or (not numbers and column.kind == "auto"):
        return "General"
    labels = _CODE_NAME.search(column.name.replace("_", " ")) or all(1800 <= number <= 2200 for number in numbers)
    return f"{'' if labels and numbers else '#,##'}{0:.{places if numbers else 0}f}"
