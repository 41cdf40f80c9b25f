"""The loaded tables in words: for the model that writes the SQL, and their doubts for the user."""

import json
import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from omniio_langgraph.media.tables.columns import TEXT, Column
from omniio_langgraph.media.tables.database import Connection, quoted
from omniio_langgraph.media.tables.loading import LoadedTable
from omniio_langgraph.media.tables.results import text_of

SHOWN_ROWS = 3
MOST_VALUES = 20  # a column with no more than this has them listed, so that a filter is spelt right
MOST_CATEGORIES = 2000
LONGEST_CELL = 60


def outline(table: LoadedTable) -> str:
    columns = ", ".join(f"{quoted(one.name)} {one.type}" for one in table.columns)
    return f"{table.name} ({table.origin}{'' if table.rows else ', with no rows'}): {columns}"


def description(connection: Connection, table: LoadedTable) -> str:
    """Its columns with their types and ranges, and its first rows."""
    lines = [f"{table.name}: {table.rows:,} rows, from {table.origin}" + (table.title and f", titled {table.title}")]
    lines += (f"- {'; '.join(_about(connection, table, column))}" for column in table.columns)
    rows = connection.execute(f"FROM {table.name} LIMIT {SHOWN_ROWS}").fetchall()
    lines += ["First rows:", *map(_listing, rows)]
    if table.totals:
        lines.append(f"Its {table.totals} row(s) of totals are set apart in {table.name}_totals.")
    return "\n".join(lines)


def doubts_about(connection: Connection, tables: Sequence[LoadedTable], sql: str) -> Iterator[str]:
    """Those that bear on the tables and columns that this query may read."""
    words = re.sub(r"\(\s*\*\s*\)", "", sql.casefold())
    takes_all = re.search(r"(?:select|distinct|[,.(])\s*\*|columns\s*\(|summarize", words) or "select" not in words
    for table in (one for one in tables if re.search(rf"\b{one.name}\b", words)):
        yield from (f"{table.origin}: {doubt}" for doubt in table.doubts)
        for column in (one for one in table.columns if takes_all or quoted(one.name)[1:-1].casefold() in words):
            name = re.escape(quoted(column.name)[1:-1].casefold())
            is_folded = re.search(
                rf'\b(?:upper|lower|ucase|lcase)\s*\((?:\s*\w+\s*\()*\s*(?:\w+\.)?"?{name}(?!\w)', words
            )
            values = _values(connection, table, column) if column.type == TEXT and not column.doubt else []
            if is_folded:
                values = list({value.strip().casefold(): value for value in values}.values())
            if doubt := column.doubt or _misspelt(values):
                yield f"{table.origin}, column {column.name!r}: {doubt}"


def _values(connection: Connection, table: LoadedTable, column: Column) -> list[str]:
    """Its different texts, and not many more than could be categories."""
    name = quoted(column.name)
    distinct = f"SELECT DISTINCT {name} FROM {table.name} WHERE {name} IS NOT NULL LIMIT {MOST_CATEGORIES}"
    return sorted(row[0] for row in connection.execute(distinct).fetchall())


def _misspelt(values: list[str]) -> str:
    """They are not merged, since "us" and "US" may differ."""
    seen: dict[str, str] = {}
    for value in values:
        plain = " ".join(normalize("NFKC", value).casefold().replace("’", "'").rstrip(".").split())
        if (other := seen.setdefault(plain, value)) != value:
            pair = f"{_clipped(other)!r} and {_clipped(value)!r}"
            return f"{pair} are different values, unless the query treats them as one."
    return ""


def _about(connection: Connection, table: LoadedTable, column: Column) -> Iterator[str]:
    name = quoted(column.name)
    yield f"{name} {column.type}"
    if column.unit:
        yield "percentages, as fractions of 1" if column.unit == "%" else f"in {column.unit}"
    ends = f"SELECT min({name}), max({name}), count(*) - count({name}) FROM {table.name}"
    least, most, blank = connection.execute(ends).fetchall()[0]
    if column.type == TEXT:
        values = _values(connection, table, column)
        yield from filter(None, [_misspelt(values)])
        yield f"one of {_listing(values)}" if len(values) <= MOST_VALUES else f"over {MOST_VALUES} different values"
    elif least is not None:
        yield f"from {_clipped(least)} to {_clipped(most)}"
    yield from filter(None, [blank and f"{blank:,} NULL", column.doubt])


def _listing(values: Sequence[object]) -> str:
    return json.dumps([None if value is None else _clipped(value) for value in values], ensure_ascii=False)


def _clipped(value: object) -> str:
    return text if len(text := text_of(value)) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"
