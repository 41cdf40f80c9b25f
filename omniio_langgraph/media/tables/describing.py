"""The loaded tables in words: for the model that writes the SQL, and their doubts for the user."""

import json
import re
from collections.abc import Iterator, Sequence

from omniio_langgraph.media.tables.columns import TEXT, Column
from omniio_langgraph.media.tables.database import Connection, quoted
from omniio_langgraph.media.tables.loading import LoadedTable
from omniio_langgraph.media.tables.results import text_of

SHOWN_ROWS = 3
MOST_VALUES = 20  # a column with no more than this has them listed, so that a filter is spelt right
LONGEST_CELL = 60


def outline(table: LoadedTable) -> str:
    return f"{table.name} ({table.origin}): {', '.join(f'{quoted(one.name)} {one.type}' for one in table.columns)}"


def description(connection: Connection, table: LoadedTable) -> str:
    """Its columns with their types and ranges, and its first rows."""
    lines = [f"{table.name}: {table.rows:,} rows, from {table.origin}" + (table.title and f", titled {table.title}")]
    lines += (f"- {'; '.join(_about(connection, table, column))}" for column in table.columns)
    rows = connection.execute(f"FROM {table.name} LIMIT {SHOWN_ROWS}").fetchall()
    lines += ["First rows:", *map(_listing, rows)]
    if table.totals:
        lines.append(f"Its {table.totals} row(s) of totals are set apart in {table.name}_totals.")
    return "\n".join(lines)


def doubts_about(tables: Sequence[LoadedTable], sql: str) -> Iterator[str]:
    """Those that bear on the tables and columns that this query may read."""
    words = re.sub(r"\(\s*\*\s*\)", "", sql.casefold())
    takes_all = re.search(r"(?:select|distinct|[,.(])\s*\*|columns\s*\(|summarize", words) or "select" not in words
    for table in (one for one in tables if re.search(rf"\b{one.name}\b", words)):
        yield from (f"{table.origin}: {doubt}" for doubt in table.doubts)
        for column in (one for one in table.columns if one.doubt):
            if takes_all or quoted(column.name)[1:-1].casefold() in words:
                yield f"{table.origin}, column {column.name!r}: {column.doubt}"


def _about(connection: Connection, table: LoadedTable, column: Column) -> Iterator[str]:
    name = quoted(column.name)
    yield f"{name} {column.type}"
    if column.unit:
        yield "percentages, as fractions of 1" if column.unit == "%" else f"in {column.unit}"
    ends = f"SELECT min({name}), max({name}), count(*) - count({name}) FROM {table.name}"
    least, most, blank = connection.execute(ends).fetchall()[0]
    if column.type == TEXT:
        distinct = f"SELECT DISTINCT {name} FROM {table.name} WHERE {name} IS NOT NULL LIMIT {MOST_VALUES + 1}"
        values = sorted(row[0] for row in connection.execute(distinct).fetchall())
        yield f"one of {_listing(values)}" if len(values) <= MOST_VALUES else f"over {MOST_VALUES} different values"
    elif least is not None:
        yield f"from {_clipped(least)} to {_clipped(most)}"
    yield from filter(None, [blank and f"{blank:,} NULL", column.doubt])


def _listing(values: Sequence[object]) -> str:
    return json.dumps([None if value is None else _clipped(value) for value in values], ensure_ascii=False)


def _clipped(value: object) -> str:
    return text if len(text := text_of(value)) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"
