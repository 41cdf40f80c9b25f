"""Reading CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.long_grids import tables_of
from omniio_langgraph.media.reading.reading import Reading, ranges
from omniio_langgraph.media.reading.serial_dates import mend_serial_dates
from omniio_langgraph.media.tables.formula_text import unguarded
from omniio_langgraph.media.tables.numbers import Mark, decimal_mark, is_number, sample_of

DELIMITERS = "\t;|,"  # on a tie the rarer character wins, since commas also stand in numbers and sentences
SAMPLE_ROWS = 200
_RULE = re.compile(r"(?::?[-=]{3,}:?)? *")  # under the header of a Markdown table or a database's printout

csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))  # the default refuses a long cell


def read_delimited(text: str, reading: Reading) -> None:
    text = text.rstrip("\x1a")
    if stated := re.match(r'"?sep=(.)"?.*', text):  # Excel's own hint; the empty line keeps the rows' numbers
        text = text[stated.end() :]
    delimiter = stated[1] if stated else delimiter_of(text)
    try:
        grid = list(_reader(text, delimiter, strict=True))
    except csv.Error:
        grid = list(_reader(text, delimiter))
        if any(cell.count("\n") and cell.count(delimiter) >= len(row) for row in grid for cell in row):
            grid = [next(_reader(line, delimiter), []) for line in text.split("\n")]
            grid = [
                split if len(split := line.split(delimiter)) > len(row) and line.count('"') % 2 else row
                for line, row in zip(text.split("\n"), grid, strict=True)
            ]
            reading.doubt("A quotation mark is never closed, so each line was taken as one row.")
    if '="' in text or re.search("'[-+=@]", text):  # the two ways of keeping a cell as text in Excel
        grid = [[re.sub(r'^="(.*)"$', r"\1", c) if c[:1] == "=" else unguarded(c) for c in row] for row in grid]
    if "---" in text or "===" in text:
        grid = [[] if len(row) > 1 and all(map(_RULE.fullmatch, row)) else row for row in grid]
    tables, lines = tables_of(grid, "", beside=False)
    for table in tables:
        cells = (cell for row in table.rows[:SAMPLE_ROWS] for cell in row)
        table.decimal_mark = decimal_mark(cells) or ("." if delimiter == "," else _implied_mark(table, delimiter))
        mend_serial_dates(table, reading)
        if long := _overlong_rows(table, grid):
            reading.doubt(
                f"These rows have more cells than the header, so their values may be under the wrong labels: "
                f"{ranges(long)}. Put quotation marks round any value that holds {delimiter!r}."
            )
    reading.notes.tables += tables
    reading.notes.passages += lines


def _implied_mark(table: FoundTable, delimiter: str) -> Mark:
    """Semicolons suggest a decimal comma, which dates such as 31.01.2024 bear out, as does 1.204 under 987."""
    if delimiter != ";":
        return ""
    rows = sample_of(table.rows)
    if proven := decimal_mark(cell for row in rows for cell in row):
        return proven
    for column in zip_longest(*rows, fillvalue=""):
        cells = [cell.strip() for cell in column]
        has_both = all(any(re.fullmatch(one, cell) for cell in cells) for one in (r"[1-9]\d\d", r"[1-9]\d?\.\d{3}"))
        if has_both or any(re.match(r"\d\d?\.\d\d?\.\d{4}\b", cell) for cell in cells):
            return ","
    return ""


def _overlong_rows(table: FoundTable, grid: list[list[str]]) -> list[int]:
    """A header that ends in a separator has a last column with no name, and its rows are not too long."""
    if table.header[-1] or not table.rows:
        return []
    named = len(next(filter(any, reversed(grid[: table.row_numbers[0] - 1])), ()))
    return [number for number in table.row_numbers if any(grid[number - 1][named:])]


def delimiter_of(text: str) -> str:
    """The one that splits the most rows alike. `csv.Sniffer` is misled by titles and decimal commas."""
    sample = text[:100_000]

    def agreement(delimiter: str) -> float:
        rows = [row for row in islice(_reader(sample, delimiter), SAMPLE_ROWS) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if (
            not widths
            or widths.total() < len(rows) / 3
            or (len(rows[0]) == 1 and all(is_number(delimiter.join(row)) for row in rows[1:]))
        ):
            return 0
        return max(widths.most_common(1)[0][1], 0.9 * widths.total())

    scores = {delimiter: agreement(delimiter) for delimiter in DELIMITERS}
    best = max(scores, key=lambda delimiter: scores[delimiter] * (0.85 if delimiter == "," else 1))
    return best if scores[best] else "\t"


def _reader(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def is_table(text: str) -> bool:
    """Whether plain text is rows of cells throughout."""
    lines = [line.rstrip(" ") for line in text[:100_000].split("\n")[:SAMPLE_ROWS] if line.strip()]
    if len(lines) < 3 or any(line.startswith("\t\t") or line.endswith((".", ",")) for line in lines[:3]):
        return False
    rows = list(_reader("\n".join(lines), delimiter_of(text)))
    return (
        len({len(row) for row in rows}) == 1
        and sum(map(bool, rows[0])) > 1
        and not any(", " in line for line in lines[:1])
    )
