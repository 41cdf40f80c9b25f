"""A query's result as a CSV file, and that file as a table again."""

import csv
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path

from omniio_langgraph.config import Limits
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.database import Connection, QueryError, selecting
from omniio_langgraph.media.tables.formula_text import guarded, unguarded

_QUOTIENT = re.compile(r"-?(?=[\d.]{14})\d+\.\d{5,}")


@dataclass
class Written:
    rows: int = 0
    columns: int = 0
    is_empty: bool = True  # a sum over no rows is one row, of NULL
    undefined: int = 0  # cells that hold a division by zero
    guarded: int = 0  # texts that a spreadsheet would have run


def write_result(connection: Connection, sql: str, path: Path, limits: Limits, tick: Callable[[], None]) -> Written:
    """Raises QueryError. `tick` is called between batches of rows."""
    written = Written()

    def cell(value: object) -> str:
        if isinstance(value, str):
            written.guarded += (text := guarded(value)) != value
            return text
        written.undefined += isinstance(value, float) and not math.isfinite(value)
        return text_of(value)

    with (
        selecting(connection, sql, limits) as (labels, batches),
        path.open("w", encoding="utf-8", errors="replace", newline="") as file,
    ):
        writer, written.columns = csv.writer(file, lineterminator="\n"), len(labels)
        writer.writerow(map(cell, labels))
        for rows in batches:
            writer.writerows(map(cell, row) for row in rows)
            written.rows += len(rows)
            written.is_empty &= all(value is None for row in rows for value in row)
            if file.tell() > limits.text_megabytes * 1e6:
                raise QueryError(
                    f"The result is more than {limits.text_megabytes:g} MB. Select less, or raise "
                    "limits.text_megabytes."
                )
            tick()
    return written


def text_of(value: object) -> str:
    """Numbers have a decimal point and no exponent, and dates are year-month-day."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():  # past 15 digits a float holds only noise
            return f"{Decimal(f'{value + 0:.15g}'):f}" if math.isfinite(value) else ""
        case Decimal():
            return f"{value:f}"
        case datetime():
            return str(value.date() if value.time() == time() else value)
        case list():
            return guarded(", ".join(map(text_of, value)))
    return str(value)


def read_result(path: Path, *, unrounded: bool = True) -> FoundTable:
    """Nothing is guessed: the first row labels all the others."""
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = ([unguarded(cell) for cell in row] for row in csv.reader(file))
    rows = rows if unrounded else [list(map(_rounded, row)) for row in rows]
    return FoundTable(header=header, rows=rows, decimal_mark=".")


def _rounded(cell: str) -> str:
    """An average or a share has more digits than anyone would read."""
    if not _QUOTIENT.fullmatch(cell):
        return cell
    return f"{value:.2f}" if abs(value := float(cell)) >= 1 else f"{Decimal(f'{value:.4g}'):f}"
