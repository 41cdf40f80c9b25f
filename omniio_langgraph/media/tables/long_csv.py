"""A long CSV that is one regular table, loaded by DuckDB.

Its two ends are read and typed as any file's are. DuckDB then proves that the rows between are like them, or gives the
file up to the usual reader, so the values are the same either way.
"""

import glob
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import duckdb

from omniio_langgraph.media.content.notes import FoundTable, Notes
from omniio_langgraph.media.formats.limits import LONG_CSV_BYTES
from omniio_langgraph.media.reading.delimited import delimiter_of, read_delimited
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.media.tables.casts import cast_columns
from omniio_langgraph.media.tables.columns import TEXT, Column, Conventions
from omniio_langgraph.media.tables.database import Connection, quoted
from omniio_langgraph.media.tables.groups import group_doubt
from omniio_langgraph.media.tables.loading import LoadedTable, load_totals, typed_columns
from omniio_langgraph.media.tables.numbers import settle_decimal_marks
from omniio_langgraph.media.tables.totals import MARKED
from omniio_langgraph.text.decoding import is_unicode, read_text

END_CHARACTERS = 16_000
# A gap, which may part two tables, and what the usual reader tidies away.
_IRREGULAR = ("\n\n", "\0", "\x1a", "\x1b", '="', "'=", "'+", "'-", "'@")
_READ = """CREATE TEMP TABLE written AS SELECT {} FROM read_csv($file, columns = $columns,
    auto_detect = false, header = false, delim = $delimiter, quote = '"', escape = '"', compression = 'none',
    hive_partitioning = false)"""


@dataclass
class LongCsv:
    table: LoadedTable
    ends: Notes  # its table has only the first and the last rows, under their numbers in the file


def load_long_csv(connection: Connection, name: str, path: Path, given: Conventions) -> LongCsv | None:
    """None if it is short, or in any way irregular."""
    if path.stat().st_size <= LONG_CSV_BYTES:
        return None
    text, encoding = read_text(path)
    text = normalize("NFC", text.replace("\xa0", " ")).rstrip("\n")
    head, tail = text[:END_CHARACTERS].rpartition("\n")[0], text[-END_CHARACTERS:].partition("\n")[2]
    read_delimited(f"{head}\n{tail}", reading := Reading())
    settle_decimal_marks(ends := reading.notes)
    if len(ends.tables) != 1 or reading.doubts or len((table := ends.tables[0]).header) < 2:
        return None
    columns, cells, totals = typed_columns(table, given)
    count, seam = len(table.rows) - len(totals.rows), head.count("\n") + 1
    if not count or totals.doubtful or group_doubt(table) or min(totals.rows, default=count) < count:
        return None
    below = seam + tail.count("\n") + 1 - table.row_numbers[count - 1]  # lines of totals and of notes
    body = text.split("\n", table.row_numbers[0] - 1)[-1].rsplit("\n", below)[0]
    if any(sign[0] in body and sign in body for sign in _IRREGULAR):
        return None
    try:
        rows = _read(connection, body, delimiter_of(head), len(columns))
        first = sum(number <= seam for number in table.row_numbers)
        if not _has_ends(connection, table.rows[:first], table.rows[first:count], rows):
            return None
        if _has_odd_rows(connection, table, columns) or not (casts := cast_columns(connection, table, columns, given)):
            return None
        values = ", ".join(f"c{at}::{column.type} AS {quoted(column.name)}" for at, column in enumerate(casts))
        connection.execute(f"CREATE TABLE {name} AS SELECT {values} FROM written").fetchall()
    except (duckdb.InvalidInputException, duckdb.ConversionException):
        return None
    finally:
        connection.execute("DROP TABLE IF EXISTS written")
    table.row_numbers[first:] = [number + rows - count for number in table.row_numbers[first:]]
    loaded = LoadedTable(name, casts, rows, title=table.title)
    if not is_unicode(encoding):
        loaded.doubts.append(f"It is not Unicode, and was read as {encoding}.")
    load_totals(connection, loaded, table, cells, totals)
    return LongCsv(loaded, ends)


def _read(connection: Connection, body: str, delimiter: str, width: int) -> int:
    """Into the table `written`, as texts under c0, c1 and so on. Gives the number of rows."""
    edges = [sign for edge in (delimiter, "\n", '"') for sign in (f" {edge}", f"{edge} ")]
    is_padded = " " in body and (body[0] == " " or body[-1] == " " or any(sign in body for sign in edges))
    read = _READ.format("nullif(trim(COLUMNS(*)), '')" if is_padded else "*")
    with scratch_folder() as folder:
        (path := Path(folder, "rows.csv")).write_bytes(body.encode())
        types = {f"c{at}": TEXT for at in range(width)}
        values = {"file": glob.escape(str(path)), "columns": types, "delimiter": delimiter}
        return int(connection.execute(read, values).fetchall()[0][0])


def _has_ends(connection: Connection, first: list[list[str]], last: list[list[str]], rows: int) -> bool:
    """Whether DuckDB splits the file as the usual reader did."""
    ends = (f"LIMIT {len(first)}", f"WHERE rowid >= {rows - len(last)}")
    found = [row for end in ends for row in connection.execute(f"FROM written {end}").fetchall()]
    return [[cell or "" for cell in row] for row in found] == first + last


def _has_odd_rows(connection: Connection, table: FoundTable, columns: list[Column]) -> bool:
    """A note, the header again, or what may be a total, with a label or without."""
    names = [f"c{at}" for at in range(len(columns))]
    words = [name for name, column in zip(names, columns, strict=True) if not column.is_numeric]
    faults = [f"coalesce({', '.join(names[1:])}) IS NULL", "c0 = $label"]
    faults += [f"coalesce({', '.join(words)}) IS NULL"] if words else []
    faults += (f"regexp_matches(c{at}, '{MARKED}')" for at, column in enumerate(columns) if column.type == TEXT)
    found = connection.execute(f"SELECT 1 FROM written WHERE {' OR '.join(faults)} LIMIT 1", {"label": table.header[0]})
    return bool(found.fetchall())
