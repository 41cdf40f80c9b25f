"""The lists of records inside a JSON table's rows, such as each order's items, as tables of their own."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.reading.records import read_json
from omniio_langgraph.media.tables.columns import distinct_names
from omniio_langgraph.text.decoding import read_text

Record = dict[str, Any]


def nested_tables(path: Path, table: FoundTable) -> Iterator[tuple[str, FoundTable]]:
    """Each has a row for every inner record, beside the values of the row that held it, and a name fit for SQL."""
    if not any(cell[:1] == "{" for row in table.rows for cell in row):
        return
    names = ["totals"]  # which the table's rows of totals may take
    for key, rows in _unnested(_records_at(_parsed(read_text(path)[0]), "", table.place)):
        read_json(json.dumps(rows), reading := Reading())
        for inner in reading.notes.tables[:1]:
            inner.title = inner.place = f"{table.place}.{key}".lstrip(".")
            names.append(re.sub(r"\W", "_", key.lower()))
            yield distinct_names(names)[-1], inner


def _parsed(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    with suppress(ValueError):
        return [json.loads(line) for line in text.split("\n") if line.strip()]
    return None


def _records_at(value: Any, path: str, wanted: str) -> list[Record]:
    if path == wanted:
        return [dict(_flattened(one, "")) for one in value] if _are_records(value) else []
    items = value.items() if isinstance(value, dict) else ()
    return [one for key, item in items for one in _records_at(item, f"{path}.{key}" if path else key, wanted)]


def _unnested(records: list[Record], under: str = "") -> Iterator[tuple[str, list[Record]]]:
    keys = (key for record in records for key, value in record.items() if _are_records(value) and key.startswith(under))
    for key in dict.fromkeys(keys):
        rows = [
            _without_lists(record) | dict(_flattened(inner, f"{key}."))
            for record in records
            if _are_records(record.get(key))
            for inner in record[key]
        ]
        yield key, list(map(_without_lists, rows))
        yield from _unnested(rows, f"{key}.")


def _without_lists(record: Record) -> Record:
    return {key: value for key, value in record.items() if value != [] and not _are_records(value)}


def _are_records(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _flattened(record: Record, prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        yield from _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
