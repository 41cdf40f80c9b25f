"""A long CSV as a program wrote it, loaded by DuckDB alone.

Its first rows are read as any file's are. DuckDB then proves that the rest are like them, or gives the file up to the
usual reader, so the table is the same either way.
"""

import glob
import re
from dataclasses import replace
from pathlib import Path
from unicodedata import is_normalized

import duckdb

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.delimited import delimiter_of, read_delimited
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.tables.columns import PLAIN_NUMBER, TEXT, Column, Conventions, number_type
from omniio_langgraph.media.tables.database import Connection, quoted
from omniio_langgraph.media.tables.loading import LoadedTable, typed_columns
from omniio_langgraph.media.tables.numbers import is_date, is_missing, is_number
from omniio_langgraph.media.tables.totals import MARKED

HEAD_BYTES = 32_000
SHORT_BYTES = 200_000  # up to here the usual reader is as quick
# Gaps, which may part two tables, and what the usual reader tidies away.
_IRREGULAR = (b"\n\n", b"\n\r\n", b"\0", b"\x1a", b"\x1b", b"\xc2\xa0", b'="', b"'=", b"'+", b"'-", b"'@")
_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_WRITTEN = {"DATE": _DAY, "TIMESTAMP": _DAY + "[ T][0-9]{2}:[0-9]{2}(?::[0-9]{2})?", "BOOLEAN": "(?i)true|false"}
_READ = """CREATE TEMP TABLE written AS SELECT nullif(trim(COLUMNS(*)), '') FROM read_csv($file, columns = $columns,
    auto_detect = false, header = false, skip = $skip, delim = $delimiter, quote = '"', escape = '"',
    compression = 'none', hive_partitioning = false)"""


def load_long_csv(connection: Connection, name: str, path: Path, given: Conventions) -> LoadedTable | None:
    """None if it is short, or in any way irregular."""
    if path.stat().st_size <= SHORT_BYTES or given.decimal_mark == "," or not (head := _head_of(path)):
        return None
    table, delimiter = head
    columns, _, totals = typed_columns(table, given)
    if totals.rows or any(column.doubt or column.unit for column in columns):
        return None
    types = {f"c{at}": TEXT for at in range(len(columns))}
    values = {"file": glob.escape(str(path)), "columns": types, "skip": table.row_numbers[0] - 1}
    try:
        rows = connection.execute(_READ, values | {"delimiter": delimiter}).fetchall()[0][0]
        if not _is_like_head(connection, table, columns):
            return None
        columns = _widened(connection, columns)
        casts = (f"c{at}::{column.type} AS {quoted(column.name)}" for at, column in enumerate(columns))
        connection.execute(f"CREATE TABLE {name} AS SELECT {', '.join(casts)} FROM written").fetchall()
    except (duckdb.InvalidInputException, duckdb.ConversionException):
        return None
    finally:
        connection.execute("DROP TABLE IF EXISTS written")
    return LoadedTable(name, columns, rows, title=table.title)


def _head_of(path: Path) -> tuple[FoundTable, str] | None:
    data, reading = path.read_bytes(), Reading()
    try:
        text = data[:HEAD_BYTES].rpartition(b"\n")[0].decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        return None
    read_delimited(text, reading)
    tables = reading.notes.tables
    if len(tables) != 1 or reading.doubts or not tables[0].rows or len(tables[0].header) < 2:
        return None
    body = data.split(b"\n", tables[0].row_numbers[0] - 1)[-1].rstrip(b"\r\n")
    is_irregular = not (body.isascii() or is_normalized("NFC", body.decode(errors="replace")))
    is_irregular |= any(sign[:1] in body and sign in body for sign in _IRREGULAR)
    return None if is_irregular else (tables[0], delimiter_of(text))


def _is_like_head(connection: Connection, table: FoundTable, columns: list[Column]) -> bool:
    first = connection.execute(f"FROM written LIMIT {len(table.rows)}").fetchall()
    if [[cell or "" for cell in row] for row in first] != table.rows:
        return False
    names = [f"c{at}" for at in range(len(columns))]
    words = [name for name, column in zip(names, columns, strict=True) if not column.is_numeric]
    faults = [f"coalesce({', '.join(names[1:])}) IS NULL", "c0 = $label"]  # a note, or the header again
    faults += [f"coalesce({', '.join(words)}) IS NULL"] if words else []  # a total with no label
    for at, (name, column) in enumerate(zip(names, columns, strict=True)):
        filled = {row[at] for row in table.rows if not is_missing(row[at])}
        if column.type != TEXT:
            is_whole = column.is_numeric and table.decimal_mark != "."
            pattern = PLAIN_NUMBER.partition(r"(?:\.")[0] if is_whole else _WRITTEN.get(column.type, PLAIN_NUMBER)
            faults.append(f"NOT regexp_full_match({name}, '{pattern}')")
        elif not filled:
            faults.append(f"{name} IS NOT NULL")
        elif any(is_number(cell) or is_date(cell) for cell in filled) and not _are_codes(filled):
            return False  # its type depends on how many such cells there are
        else:
            faults.append(f"regexp_matches({name}, '{MARKED}')")
    found = connection.execute(f"SELECT 1 FROM written WHERE {' OR '.join(faults)} LIMIT 1", {"label": table.header[0]})
    return not found.fetchall()


def _are_codes(cells: set[str]) -> bool:
    """Postcodes and months stay text whatever follows them."""
    return any(re.fullmatch(r"0\d+", cell) for cell in cells) or all(re.fullmatch(r"\d{4}-\d\d", c) for c in cells)


def _widened(connection: Connection, columns: list[Column]) -> list[Column]:
    """Later rows may have more decimal places."""
    longest = (
        f"max(strlen(c{at}) - nullif(instr(c{at}, '.'), 0))" if column.is_numeric else "0"
        for at, column in enumerate(columns)
    )
    places = connection.execute(f"SELECT {', '.join(longest)} FROM written").fetchall()[0]
    return [
        replace(column, type=number_type(most or 0)) if column.is_numeric else column
        for column, most in zip(columns, places, strict=True)
    ]
