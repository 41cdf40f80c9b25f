"""A column's SQL type, settled once from all its cells, and those cells as DuckDB reads them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from unicodedata import normalize

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import numbers
from omniio_langgraph.media.tables.numbers import Mark

TEXT = "VARCHAR"
EXACT_DIGITS = 15  # a longer run of digits is a card or order number
MOST_PLACES = 8  # with more, numbers are measured or computed, and their products would overflow a DECIMAL
# How programs write them. Python and DuckDB read these patterns alike.
PLAIN_NUMBER = rf"-?(?:0|[1-9][0-9]{{0,{EXACT_DIGITS - 1}}})(?:\.[0-9]+)?"
IDENTIFIER = re.compile(r"(?i)(?:\b|_)(?:id|no|nr|number|code|zip|year|week|rank|index|sku|phone)\b|^#$")
_PLAIN_COLUMN = re.compile(rf"(?:(?:{PLAIN_NUMBER})?+\0)*+")
_CODE = re.compile(rf"0\d+|\+\d[\d ]{{8,}}|\d{{{EXACT_DIGITS + 1},}}")
_NAMES_A_CODE = re.compile(r"(?i:(?:\b|_)(?:id|no|nr|code|zip|sku|phone|ref)\b)|[a-z](?:ID|Id|No|Code)$")
_NAMES_A_DAY = re.compile(r"(?i)date\b|\bdate|datum|fecha|\bday\b")


@dataclass(frozen=True)
class Conventions:
    """What the user says of a file whose cells leave it open."""

    decimal_mark: Mark = ""
    day_first: bool | None = None


@dataclass(frozen=True)
class Column:
    name: str
    type: str = TEXT
    unit: str = ""  # a column of "%" holds fractions, as in a spreadsheet
    doubt: str = ""  # what was assumed or left out

    @property
    def is_numeric(self) -> bool:
        return self.type.startswith(("BIGINT", "DECIMAL", "DOUBLE"))


def distinct_names(labels: Sequence[str]) -> list[str]:
    """SQL needs each column to have a name, which differs from the others by more than its case."""
    names: dict[str, str] = {}
    for at, label in enumerate(labels, 1):
        name = base = " ".join(normalize("NFC", label).replace("\0", "").split()) or f"Column {at}"
        copy = 1
        while name.casefold() in names:
            name = f"{base}_{(copy := copy + 1)}"
        names[name.casefold()] = name
    return list(names.values())


def typed(name: str, cells: Sequence[str], table: FoundTable, given: Conventions) -> tuple[Column, Sequence[str]]:
    """An empty cell is NULL, as is one that does not fit its column, which the doubt then names."""
    if _NAMES_A_DAY.search(name) and (days := _plain_dates(name, _with_dashes(cells))):
        return days
    if numbers.may_hold(cells, numbers.is_number):
        mark = numbers.mark_of(cells, table, given.decimal_mark)
        if found := _plain_numbers(name, cells, mark) or _written_numbers(name, cells, mark):
            return found
    return (
        _plain_dates(name, cells)
        or _dates(name, cells, given.day_first)
        or _truths(name, cells)
        or (Column(name), cells)
    )


def number_type(places: int) -> str:
    """Decimals add up exactly, where floats would lose cents."""
    return "DOUBLE" if places > MOST_PLACES else f"DECIMAL(38,{places})" if places else "BIGINT"


def _places(joined: str) -> int:
    places = 0
    while places <= MOST_PLACES and re.search(rf"\.\d{{{places + 1}}}", joined):
        places += 1
    return places


def _plain_numbers(name: str, cells: Sequence[str], mark: Mark) -> tuple[Column, Sequence[str]] | None:
    joined = "\0".join(cells) + "\0"
    is_plain = any(cells) and (mark == "." or "." not in joined) and _PLAIN_COLUMN.fullmatch(joined)
    return (Column(name, number_type(_places(joined))), cells) if is_plain else None


def _with_point(cells: Sequence[str], mark: Mark) -> list[str]:
    """Cells that have a decimal comma and no point, with a point in its place."""
    return [cell.replace(",", ".") for cell in cells] if mark == "," and "." not in "".join(cells) else []


def _written_numbers(name: str, cells: Sequence[str], mark: Mark) -> tuple[Column, Sequence[str]] | None:
    if (marked := _with_point(cells, mark)) and (plain := _plain_numbers(name, marked, ".")):
        return plain
    if any(map(_CODE.fullmatch, cells)) or not (read := numbers.numbers_of(cells, mark)):
        return None
    values = dict(zip(cells, read.values, strict=True))
    if _NAMES_A_CODE.search(name) and any(re.search(r"[^\W\d].*\d|\d.*[^\W\d]", cell) for cell in values):
        return None  # invoice C1042 among 1040 and 1041
    texts = {
        cell: "" if value is None else f"{Decimal(f'{value:.15g}').scaleb(-2 * ('%' in cell)):f}"
        for cell, value in values.items()
    }
    joined = "\0".join(texts.values())
    written = "\0".join(values).replace("." if mark == "," else ",", "").replace(",", ".")
    cents = ".00" if re.search(r"\.\d\d(?![\d%]| ?[kKmMbB])", written) else ""  # $5.00 keeps them
    kind = "DOUBLE" if re.search(r"(?<![.\d])\d{19}", joined) else number_type(_places(f"{joined}\0{cents}"))
    doubt = read.message.partition(" If that is wrong")[0]
    doubt += " If that is wrong, set `decimal_mark`." if doubt != read.message else ""
    return Column(name, kind, read.unit, doubt), [texts[cell] for cell in cells]


def _with_dashes(cells: Sequence[str]) -> Sequence[str]:
    """20240131 as 2024-01-31."""
    if 8 not in map(len, cells):
        return cells
    return [f"{cell[:4]}-{cell[4:6]}-{cell[6:]}" if len(cell) == 8 and "19" < cell < "21" else cell for cell in cells]


def _plain_dates(name: str, cells: Sequence[str]) -> tuple[Column, Sequence[str]] | None:
    try:
        is_plain = any(cells) and all(date.fromisoformat(cell).isoformat() == cell for cell in set(cells) - {""})
    except ValueError:
        return None
    return (Column(name, "DATE"), cells) if is_plain else None


def _dates(name: str, cells: Sequence[str], day_first: bool | None) -> tuple[Column, Sequence[str]] | None:
    if not (read := numbers.dates_of(cells, day_first)):
        return None
    days = {cell: day for cell, day in dict(zip(cells, read.values, strict=True)).items() if day}
    if not any(len(re.findall(r"\d+|[^\W\d]{3,}", cell)) >= 3 for cell in days):
        return None  # a month or a quarter is not a day, so it stays as it was written
    is_timed = any(day.time() != time() for day in days.values())
    texts = {cell: str(day if is_timed else day.date()) for cell, day in days.items()}
    doubt = read.message.replace("write the dates as year-month-day", "set `date_order`")
    return Column(name, "TIMESTAMP" if is_timed else "DATE", doubt=doubt), [texts.get(cell, "") for cell in cells]


def _truths(name: str, cells: Sequence[str]) -> tuple[Column, Sequence[str]] | None:
    are_truths = any(cells) and all(cell.lower() in ("true", "false", "") for cell in cells)
    return (Column(name, "BOOLEAN"), [cell.lower() for cell in cells]) if are_truths else None
