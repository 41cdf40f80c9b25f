"""Putting a table into the database: typed, and with its rows of totals set apart."""

import csv
import glob
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from operator import itemgetter
from pathlib import Path
from unicodedata import is_normalized, normalize

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.media.tables.columns import TEXT, Column, Conventions, distinct_names, typed
from omniio_langgraph.media.tables.database import Connection, quoted
from omniio_langgraph.media.tables.groups import group_doubt, with_group_labels
from omniio_langgraph.media.tables.totals import Totals, marked_rows, totals_among

NAMED_ROWS = 5
_READ = """CREATE TABLE {} AS FROM read_csv($file, columns = $columns, auto_detect = false, header = false,
    delim = ',', quote = '"', escape = '"', new_line = '\\r\\n', compression = 'none', max_line_size = $longest)"""


@dataclass
class LoadedTable:
    name: str  # in SQL
    columns: list[Column]
    rows: int
    place: str = ""
    title: str = ""
    totals: int = 0  # rows, which are in the table NAME_totals
    doubts: list[str] = field(default_factory=list)  # about its rows
    file: str = ""

    @property
    def origin(self) -> str:
        return ", ".join(filter(None, [self.file, self.place]))


def typed_columns(table: FoundTable, given: Conventions) -> tuple[list[Column], list[Sequence[str]], Totals]:
    """The columns, their cells as DuckDB reads them, and the rows of totals among those."""
    written = _columns_of(table)
    names = distinct_names([*table.header, *[""] * (len(written) - len(table.header))])
    found = [typed(name, cells, table, given) for name, cells in zip(names, written, strict=True)]
    # "Total" may stand under a column of years or dates, and says nothing of that column's type.
    is_label = [not column.is_numeric or (at == 0 and bool(column.doubt)) for at, (column, _) in enumerate(found)]
    labels, totals = list(compress(written, is_label)) or written[:1], Totals()
    if marked := marked_rows(labels):
        figures = (cells for (column, cells), label in zip(found, is_label, strict=True) if not label)
        totals = totals_among(marked, labels, [[float(cell) if cell else None for cell in one] for one in figures])
    for at, (column, _) in enumerate(found):
        if (is_label[at] or column.doubt) and any(written[at][row] for row in totals.rows):
            blanked = list(written[at])
            for row in totals.rows:
                blanked[row] = ""
            if (again := typed(column.name, blanked, table, given))[0].type != TEXT:
                found[at] = again
    return [column for column, _ in found], [cells for _, cells in found], totals


def load_table(connection: Connection, name: str, table: FoundTable, given: Conventions) -> LoadedTable:
    columns, cells, totals = typed_columns(table := with_group_labels(table), given)
    if columns[0].type == TEXT:
        columns[0] = replace(columns[0], doubt=group_doubt(table))
    apart, rows = set(totals.rows), zip(*cells, strict=True)
    _create(connection, name, columns, (row for at, row in enumerate(rows) if at not in apart) if apart else rows)
    loaded = LoadedTable(name, columns, len(table.rows) - len(apart), table.place, table.title)
    load_totals(connection, loaded, table, cells, totals)
    return loaded


def load_totals(
    connection: Connection, loaded: LoadedTable, table: FoundTable, cells: list[Sequence[str]], totals: Totals
) -> None:
    """Into NAME_totals, with a word about them among the doubts."""
    if totals.rows:
        # Their labels are kept, even under a column of dates.
        shown = [
            (column, [one[at] for at in totals.rows])
            if all(one[at] or not "".join(table.rows[at][number : number + 1]) for at in totals.rows)
            else (Column(column.name), ["".join(table.rows[at][number : number + 1]) for at in totals.rows])
            for number, (column, one) in enumerate(zip(loaded.columns, cells, strict=True))
        ]
        columns, rows = [one for one, _ in shown], zip(*(one for _, one in shown), strict=True)
        _create(connection, f"{loaded.name}_totals", columns, rows)
        loaded.totals = len(totals.rows)
        loaded.doubts.append(f"Rows of totals were left out, so as not to count twice: {_named(table, totals.rows)}.")
    if totals.doubtful:
        loaded.doubts.append(
            f"Rows that are called totals but add up no others were counted as data: {_named(table, totals.doubtful)}."
        )


def load_parquet(connection: Connection, name: str, path: Path) -> LoadedTable:
    """It has types of its own."""
    read = f"CREATE TABLE {name} AS FROM read_parquet($file, hive_partitioning = false)"
    rows = connection.execute(read, {"file": glob.escape(str(path))}).fetchall()[0][0]
    columns = [Column(row[0], row[1]) for row in connection.execute(f"DESCRIBE {name}").fetchall()]
    return LoadedTable(name, columns, rows)


def _columns_of(table: FoundTable) -> list[Sequence[str]]:
    width = max(widths := {len(table.header), *map(len, table.rows)})
    rows = [row + [""] * (width - len(row)) for row in table.rows] if len(widths) > 1 else table.rows
    return [_tidied(list(map(itemgetter(at), rows))) for at in range(width)]


def _tidied(cells: list[str]) -> list[str]:
    """Without what nobody sees and would make two groups of one name: padding, and accents apart from letters."""
    text = "\n".join(cells)
    if "\xa0" in text or not is_normalized("NFC", text):
        cells = [normalize("NFC", cell).replace("\xa0", " ") for cell in cells]
    return list(map(str.strip, cells))


def _create(connection: Connection, name: str, columns: list[Column], rows: Iterable[Sequence[str]]) -> None:
    """By way of a file, which DuckDB reads far faster than Python's objects. No cell is ever part of a statement."""
    with scratch_folder() as folder:
        path = Path(folder, "rows.csv")
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            longest = max(map(csv.writer(file).writerow, rows), default=0)  # in characters, of up to four bytes
        if longest:
            types = {column.name: column.type for column in columns}
            values = {"file": glob.escape(str(path)), "columns": types, "longest": max(4 * longest, 100_000)}
            connection.execute(_READ.format(name), values).fetchall()
        else:
            connection.execute(f"CREATE TABLE {name} ({', '.join(f'{quoted(c.name)} {c.type}' for c in columns)})")


def _named(table: FoundTable, rows: list[int]) -> str:
    numbers = table.row_numbers if len(table.row_numbers) == len(table.rows) else range(2, len(table.rows) + 2)
    more = f" and {len(rows) - NAMED_ROWS:,} more" if rows[NAMED_ROWS:] else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(str(numbers[at]) for at in rows[:NAMED_ROWS])}{more}"
