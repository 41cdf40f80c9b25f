"""Sums, averages and the like of a column that is already in hand, by the engine that runs queries."""

import json
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from omniio_langgraph.media.tables.database import Connection

# `fsum` and `favg` carry their rounding errors along, and 15 digits are all that a float holds.
_FUNCTIONS = {
    "sum": "format('{:.15g}', fsum(value))::DOUBLE",
    "average": "format('{:.15g}', favg(value))::DOUBLE",
    "median": "format('{:.15g}', median(value))::DOUBLE",
    "count": "nullif(count(value), 0)",
    "maximum": "max(value)",
    "minimum": "min(value)",
}
_VALUES = "unnest($values::JSON::DOUBLE[]) AS value"


def aggregated(names: Sequence[str], values: Sequence[float | None]) -> list[float]:
    """A figure for each name. Blanks are passed over, and there must be a value."""
    return list(
        _rows(f"SELECT {', '.join(_FUNCTIONS[name] for name in names)} FROM (SELECT {_VALUES})", values=values)[0]
    )


def aggregated_by(name: str, values: Sequence[float | None], labels: Sequence[str]) -> list[float | None]:
    """A figure for each distinct label, in the order in which they first appear."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    rows = f"SELECT {_VALUES}, unnest($groups::JSON::INTEGER[]) AS label"
    sql = f"SELECT {_FUNCTIONS[name]} FROM ({rows}) GROUP BY label ORDER BY label"
    return [row[0] for row in _rows(sql, values=values, groups=[numbers[label] for label in labels])]


def _rows(sql: str, **lists: Sequence[float | None]) -> list[Any]:
    with _connection().cursor() as cursor:  # one for each call, since jobs run in threads
        return cursor.execute(sql, {name: json.dumps(items) for name, items in lists.items()}).fetchall()


@cache
def _connection() -> "Connection":
    """DuckDB is loaded by the first table that needs it."""
    from omniio_langgraph.media.tables.database import connect, lock

    lock(connection := connect())
    return connection
