"""A long table as someone who must query it wants to see it: what each column holds, what is odd, and a few rows."""

from collections import Counter
from collections.abc import Iterator, Sequence

from omniio_langgraph.media.content.notes import FoundTable, Notes
from omniio_langgraph.media.tables.columns import TEXT, Column, Conventions
from omniio_langgraph.media.tables.loading import typed_columns
from omniio_langgraph.media.tables.numbers import PLAIN
from omniio_langgraph.media.tables.queries import cell, with_rows

WHOLE_ROWS = 200  # up to here a table is shown whole
FIRST_ROWS, LAST_ROWS = 5, 3
MOST_VALUES, COMMONEST, LONGEST = 20, 4, 50
MOST_COLUMNS = 60


def profiled(notes: Notes) -> Notes:
    """The notes with each long table cut to its ends, under a profile of all its rows."""
    tables = [_cut(table, n) if len(table.rows) > WHOLE_ROWS else table for n, table in enumerate(notes.tables, 1)]
    return notes.model_copy(update={"tables": tables})


def _cut(table: FoundTable, number: int) -> FoundTable:
    count = len(table.rows)
    about = f"{count:,} rows, of which the ends are shown. Queried alone, the file has it as t{number}"
    opening = f"{table.title} ({about})".strip()
    ends = with_rows(table, [*range(FIRST_ROWS), *range(count - LAST_ROWS, count)])
    return ends.model_copy(update={"title": "\n- ".join([opening, *_profile(table)])})


def _profile(table: FoundTable) -> Iterator[str]:
    columns, cells, totals = typed_columns(table, Conventions())
    apart = set(totals.rows)
    records = [at for at in range(len(table.rows)) if at not in apart]
    for at, column in enumerate(columns[:MOST_COLUMNS]):
        written = [cell(table.rows[row], at) for row in records]
        facts = _about(column, [cells[at][row] for row in records], written)
        yield f"{column.name} ({column.type}): {'; '.join(filter(None, facts))}"
    if columns[MOST_COLUMNS:]:
        yield f"{len(columns) - MOST_COLUMNS:,} more columns are not profiled."
    if repeats := len(records) - len({tuple(table.rows[at]) for at in records}):
        yield f"{repeats:,} row(s) repeat an earlier one exactly."
    if apart:
        yield f"{len(apart):,} row(s) of totals are left out of these figures, and of queries."


def _about(column: Column, values: Sequence[str], written: Sequence[str]) -> Iterator[str]:
    counts = Counter(filter(None, values))
    if column.is_numeric and counts:
        yield f"from {min(counts, key=float)} to {max(counts, key=float)}"
        yield f"{negative:,} negative" if (negative := sum(n for v, n in counts.items() if float(v) < 0)) else ""
        dressed = [text for text, value in zip(written, values, strict=True) if value and not PLAIN.fullmatch(text)]
        yield f"{len(dressed):,} written like {dressed[0]!r}, and read as numbers" if dressed else ""
    elif column.type != TEXT and counts:
        yield f"from {min(counts)} to {max(counts)}"
    if len(counts) <= MOST_VALUES:
        yield _listed(counts, MOST_VALUES)
    elif column.type in (TEXT, "BIGINT"):
        again = counts.total() - len(counts)
        yield f"{len(counts):,} different" + (f", most often {_listed(counts, COMMONEST)}" if again else ", none twice")
    if column.type == TEXT and (alike := len(counts) - len({" ".join(one.casefold().split()) for one in counts})):
        yield f"{alike:,} value(s) differ from another only in case or spacing"
    unread = Counter(text for text, value in zip(written, values, strict=True) if text and not value)
    yield f"read as NULL: {_listed(unread, COMMONEST)}" if unread else ""
    yield f"{blank:,} blank" if (blank := written.count("")) else ""
    yield column.doubt


def _listed(counts: Counter[str], most: int) -> str:
    return ", ".join(f"{value[:LONGEST]!r} ×{count:,}" for value, count in counts.most_common(most))
