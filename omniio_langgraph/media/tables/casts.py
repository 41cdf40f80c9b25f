"""Typing a long table's texts within DuckDB, where they are all written like those of its sample."""

import json
import re
from dataclasses import replace

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import numbers
from omniio_langgraph.media.tables.columns import PLAIN_NUMBER, TEXT, Column, Conventions, number_type, typed
from omniio_langgraph.media.tables.database import Connection

MOST_DISTINCT = 20_000  # texts of a column that Python types one by one
_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_STANDARD = {"DATE": _DAY, "TIMESTAMP": _DAY + "[ T][0-9]{2}:[0-9]{2}(?::[0-9]{2})?", "BOOLEAN": "(?i)true|false"}


def cast_columns(
    connection: Connection, sample: FoundTable, columns: list[Column], given: Conventions
) -> list[Column] | None:
    """The columns as all their cells settle them, or None. The table `written` is left with texts of those types."""
    casts = []
    for at, column in enumerate(columns):
        name, cells = f"c{at}", [row[at] for row in sample.rows]
        cast: Column | None = None
        if column.is_numeric and not column.doubt:
            cast = _amounts(connection, name, column, numbers.mark_of(cells, sample, given.decimal_mark))
        elif _is_text(cells) if column.type == TEXT else _fits(connection, name, _STANDARD.get(column.type, "")):
            cast = replace(column, doubt="")
        if not (cast := cast or _looked_up(connection, name, column, sample, given)):
            return None
        casts.append(cast)
    return casts


def _is_text(cells: list[str]) -> bool:
    """Whether it stays text whatever lies between: it is mostly words, or holds postcodes or months."""
    filled = [cell for cell in cells if not numbers.is_missing(cell)]
    figures = sum(numbers.is_number(cell) or numbers.is_date(cell) for cell in set(filled))
    is_coded = any(re.fullmatch(r"0\d+", cell) for cell in filled) or all(re.match(r"\d{4}-\d\d$", c) for c in filled)
    return bool(filled) and (is_coded or figures < len(set(filled)) * numbers.MOST / 2)


def _fits(connection: Connection, name: str, pattern: str) -> bool:
    misfit = f"SELECT 1 FROM written WHERE NOT regexp_full_match({name}, $pattern) LIMIT 1"
    return not connection.execute(misfit, {"pattern": pattern}).fetchall()


def _amounts(connection: Connection, name: str, column: Column, mark: numbers.Mark) -> Column | None:
    """Plain numbers, or else those with separators, brackets and the sample's currency."""
    whole = PLAIN_NUMBER.removeprefix("-?").partition(r"(?:\.")[0]
    if column.type == "BIGINT" and _fits(connection, name, f"-?{whole}"):
        return column
    if mark and _fits(connection, name, f"-?{whole}(?:[{mark}][0-9]+)?"):
        sql = f"replace({name}, ',', '.')" if mark == "," else name
    elif mark and column.unit != "%":
        group, unit = "," if mark == "." else ".", re.escape(column.unit)
        digits = f"(?:{whole}|[1-9][0-9]{{0,2}}(?:[{group} '\u202f][0-9]{{3}}){{1,4}})(?:[{mark}][0-9]+)?"
        amount = f"(?:{unit} ?{digits}|{digits}(?: ?{unit})?)"
        if not _fits(connection, name, rf"[-+]?{amount}|\({amount}\)|{unit} ?(?:-{digits}|\({digits}\))|{digits}-"):
            return None
        sql = f"replace({name}, '{column.unit}', '')" if column.unit else name
        for sign in (group, " ", "''", "\u202f", "+", "-", "(", ")"):
            sql = f"replace({sql}, '{sign}', '')"
        sql = f"if(contains({name}, '-') OR contains({name}, '('), '-', '') || replace({sql}, ',', '.')"
    else:
        return None
    if sql != name:
        connection.execute(f"UPDATE written SET {name} = {sql}")
    longest = f"SELECT max(strlen({name}) - nullif(instr({name}, '.'), 0)) FROM written"
    return replace(column, type=number_type(connection.execute(longest).fetchall()[0][0] or 0))


def _looked_up(
    connection: Connection, name: str, column: Column, sample: FoundTable, given: Conventions
) -> Column | None:
    """Dates and percentages repeat, so each different one is read once, as the usual reader would."""
    distinct = f"SELECT {name} FROM written WHERE {name} IS NOT NULL GROUP BY 1 ORDER BY min(rowid) LIMIT $most"
    cells = [row[0] for row in connection.execute(distinct, {"most": MOST_DISTINCT + 1}).fetchall()]
    if len(cells) > MOST_DISTINCT:
        return None
    found, texts = typed(column.name, cells, sample, given)
    if found.type == TEXT:
        return found if column.type == TEXT else None
    if any(not text and not numbers.is_missing(cell) for cell, text in zip(cells, texts, strict=True)):
        return None  # how many cells do not fit is part of the doubt
    pairs = "SELECT unnest($cells::JSON::VARCHAR[]) AS cell, unnest($texts::JSON::VARCHAR[]) AS text"
    update = f"UPDATE written SET {name} = nullif(text, '') FROM ({pairs}) WHERE {name} = cell"
    connection.execute(update, {"cells": json.dumps(cells), "texts": json.dumps(list(texts))})
    return found
