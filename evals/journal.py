"""A JSONL file that only grows, so that an interrupted run loses one line at most."""

import hashlib
import json
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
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


class Memory:
    """Results by all that they depend on, kept in a journal if it has one. A failure is not kept, so it is tried again.

    Threads that want one result wait for the first of them.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._known = path, read_journal(path) if path else {}
        self._locks = defaultdict[str, threading.Lock](threading.Lock)

    def recall(self, key: Sequence[Any], work: Callable[[], Any]) -> Any:
        name = hashlib.sha256(json.dumps(key).encode()).hexdigest()[:24]
        with _WRITING:
            lock = self._locks[name]
        with lock:
            if name not in self._known:
                self._known[name] = {"id": name, "value": work()}
                if self._path:
                    append(self._path, self._known[name])
        return self._known[name]["value"]
