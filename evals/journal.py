"""A JSONL file that only grows, so that an interrupted run loses one line at most."""

import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

_WRITING = threading.Lock()


def read_journal(path: Path) -> dict[str, dict[str, Any]]:
    """The newest record for each id."""
    records = {}
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError):  # cut short
            record = json.loads(line)
            records[record["id"]] = record
    return records


def append(path: Path, record: dict[str, Any]) -> None:
    with _WRITING, path.open("ab+") as file:
        file.seek(max(file.tell() - 1, 0))
        whole = file.read() in (b"", b"\n")
        file.write((("" if whole else "\n") + json.dumps(record) + "\n").encode())
