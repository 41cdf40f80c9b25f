"""What a writer is shown of a long table: its first rows, and those that the request names."""

import re
from collections import Counter

from omniio_langgraph.media.content.notes import FoundTable, Notes
from omniio_langgraph.media.tables.queries import with_rows

MOST_ROWS = 200  # up to here a table is shown whole
FIRST_ROWS = 8
LAST_ROWS = 2  # which may hold its totals
NAMED_ROWS = 30
_WORD = re.compile(r"\w+(?:[-./@'’]\w+)*")


def is_long(table: FoundTable) -> bool:
    return len(table.rows) > MOST_ROWS


def shown_notes(notes: Notes, request: str) -> Notes:
    return notes.model_copy(
        update={"tables": [_excerpt(one, request) if is_long(one) else one for one in notes.tables]}
    )


def _excerpt(table: FoundTable, request: str) -> FoundTable:
    """A row is named by a word that few rows hold, such as an order's number or a surname."""
    asked = set(_WORD.findall(request.casefold()))
    cells = {cell for row in table.rows for cell in row}
    words = {cell: hit for cell in cells if (hit := asked.intersection(_WORD.findall(cell.casefold())))}
    hits = {
        at: {word for cell in row for word in words.get(cell, ())}
        for at, row in enumerate(table.rows)
        if not words.keys().isdisjoint(row)
    }
    counts = Counter(word for found in hits.values() for word in found)
    named = sorted(hits, key=lambda at: -sum(1 / counts[word] for word in hits[at]))[:NAMED_ROWS]
    count = len(table.rows)
    kept = sorted({*range(FIRST_ROWS), *named, *range(count - LAST_ROWS, count)})
    title = f"{table.title} (only {len(kept)} of its {count:,} rows: the ends, and those most like the request)"
    return with_rows(table, kept).model_copy(update={"title": title.strip()})
