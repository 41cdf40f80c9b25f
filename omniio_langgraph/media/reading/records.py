"""Reading JSON and JSON Lines: lists of records become tables, and other values lines under their paths."""

import json
import re
from collections.abc import Iterator
from typing import Any

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.grids import rows_of, table_of
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.tables.numbers import decimal_mark

MOST_COLUMNS = 500  # past this the keys are data, such as ids, and a table would be nearly all blanks
# Comments and trailing commas, which settings files have. Strings are matched so as to be passed over.
_LENIENT = re.compile(r'("(?:[^"\\]|\\.)*+")|//[^\n]*|/\*.*?\*/|,(?=\s*[\]}])', re.DOTALL)
_BETWEEN = re.compile(r"[\s,\x1a\x1e]*")


class _Number(str):
    """A number as it was written, so that 1.50 and long ids lose nothing."""


def read_json(text: str, reading: Reading) -> bool:
    """False, with a caveat, if it is not JSON after all."""

    def merged(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for key, value in pairs:
            if key in record:
                reading.caveat(f"The key {key!r} is repeated within one object. Each of its values is kept.")
            while key in record:
                key += " (again)"
            record[key] = value
        return record

    decoder = json.JSONDecoder(
        parse_float=_Number, parse_int=_Number, parse_constant=_Number, object_pairs_hook=merged, strict=False
    )
    try:
        try:
            values = list(_values(text, decoder))
        except json.JSONDecodeError:
            values = list(_values(_LENIENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text), decoder))
        _read_value(values[0] if len(values) == 1 else values, "", reading)
    except json.JSONDecodeError as error:
        reading.doubt(f"It is not valid JSON at line {error.lineno} ({error.msg}), so it was read as plain text.")
        return False
    return True


def _values(text: str, decoder: json.JSONDecoder) -> Iterator[Any]:
    at = 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        value, at = decoder.raw_decode(text, gap.end())
        yield value


def _read_value(value: Any, path: str, reading: Reading) -> None:
    if table := _table(value, path):
        reading.notes.tables.append(table)
    elif isinstance(value, dict) and value:
        for key, item in value.items():
            _read_value(item, f"{path}.{key}" if path else key, reading)
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for index, item in enumerate(value):
            _read_value(item, f"{path}[{index}]", reading)
    else:
        text = _text(value) or json.dumps(value)
        reading.add(_whole_characters(f"{path}: {text}" if path else text), "text", _whole_characters(path))


def _table(value: Any, path: str) -> FoundTable | None:
    if isinstance(value, dict) and len(value) > 1:
        items = list(value.values())
        names: Any = value.get("columns")
        data: Any = value.get("data", value.get("rows"))
        is_split = _is_flat(names, list) and isinstance(data, list)  # as pandas and many services give a table
        if is_split and all(_is_flat(row, list) and len(row) == len(set(names)) == len(names) for row in data):
            value = [dict(zip(map(_text, names), row, strict=True)) for row in data]
        elif all(_is_flat(item, list) and len(item) == len(items[0]) > 1 for item in items):  # a list for each column
            value = [dict(zip(value, row, strict=True)) for row in zip(*items, strict=True)]
        elif all(_is_flat(item, dict) and len(item) > 1 and item.keys() == items[0].keys() for item in items):
            value = [{"": key} | item for key, item in value.items()]
    if not isinstance(value, list) or not value:
        return None
    path = _whole_characters(path)
    if len(value) > 1 and all(_is_flat(row, list) and len(row) == len(value[0]) > 1 for row in value):
        rows = rows_of([[_text(cell) for cell in row] for row in value])
        return table_of(rows, path, path).model_copy(update={"decimal_mark": ".", "row_numbers": []}) if rows else None
    if not all(isinstance(item, dict) for item in value):
        return None
    records = [dict(_flattened(item, "")) for item in value]
    header = list(dict.fromkeys(key for record in records for key in record))
    cells = [cell for record in records for cell in record.values()]
    nested = any(isinstance(cell, list) and not _is_flat(cell, list) for cell in cells)
    if not 0 < len(header) <= MOST_COLUMNS or (nested and len(records) == 1):
        return None
    return FoundTable(
        header=[_whole_characters(key) for key in header],
        rows=[[_text(record.get(key)) for key in header] for record in records],
        title=path,
        place=path,
        decimal_mark=decimal_mark(cell for cell in cells[:5000] if type(cell) is str) or ".",
    )


def _is_flat(value: Any, kind: type) -> bool:
    items = value.values() if isinstance(value, dict) else value
    return isinstance(value, kind) and not any(isinstance(item, dict | list) for item in items)


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_text(key)}: {_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return ", ".join(f"[{_text(item)}]" if isinstance(item, list) else _text(item) for item in value)
    return "" if value is None else json.dumps(value) if isinstance(value, bool) else _whole_characters(str(value))


def _whole_characters(text: str) -> str:
    """JSON can escape half of an emoji, which no file can then hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()
