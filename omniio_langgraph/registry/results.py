"""Stored results by signature: the one mechanism behind reuse, retries and not paying twice."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.registry.workspace import sortable_id


@dataclass(frozen=True)
class StoredResult:
    """What one provider call made."""

    outputs: list[Asset]
    extras: list[Asset] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    shortfalls: list[str] = field(default_factory=list)


def signature_of(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:40]


@dataclass(frozen=True)
class CacheEntry:
    """Everything kept for one call: its results, its remote job and its claims.

    A remake adds a file, and the newest whole one counts. It is written under the first signature, and read under all.
    """

    thread: Thread
    signatures: tuple[str, ...]
    shared: bool = False  # its results, with every thread of the workspace

    def find(self) -> StoredResult | None:
        workspace = self.thread.workspace
        for key in self._newest_first(self._results):
            entry = workspace.read_json(key)
            if not isinstance(entry, dict) or not entry.keys() >= {"outputs", "extras", "notices", "shortfalls"}:
                continue
            records = [read_record(workspace, asset_id) for asset_id in entry["outputs"] + entry["extras"]]
            whole = [asset for asset in records if asset and self.thread.is_whole(asset)]
            if len(whole) == len(records):
                for asset in whole:
                    self.thread.adopt(asset["asset_id"])
                count = len(entry["outputs"])
                return StoredResult(whole[:count], whole[count:], entry["notices"], entry["shortfalls"])
        return None

    def keep(self, stored: StoredResult) -> None:
        entry = {
            "outputs": [asset["asset_id"] for asset in stored.outputs],
            "extras": [asset["asset_id"] for asset in stored.extras],
            "notices": stored.notices,
            "shortfalls": stored.shortfalls,
        }
        self._add(self._results, entry)

    def remote_job(self) -> Any:
        key = next(self._newest_first(self._remote_jobs), None)
        return self.thread.workspace.read_json(key) if key else None

    def remember_remote_job(self, handle: Any) -> None:
        self._add(self._remote_jobs, handle)

    def claim(self, turn_id: str, task_id: str) -> bool:
        """Mark this call as begun. False if it had been: a resumed run and a cluster both repeat lost work unasked."""
        own, *earlier = self._claims(turn_id, task_id)
        return not any(map(self.thread.workspace.exists, earlier)) and self.thread.workspace.claim(own)

    def drop_claim(self, turn_id: str, task_id: str) -> None:
        for key in self._claims(turn_id, task_id):
            self.thread.workspace.remove(key)

    @property
    def _results(self) -> str:
        return "results" if self.shared else f"{self.thread.prefix}/results"

    @property
    def _remote_jobs(self) -> str:
        return f"{self.thread.prefix}/remote-jobs"

    def _claims(self, turn_id: str, task_id: str) -> list[str]:
        return [f"{self.thread.prefix}/turns/{turn_id}/claims/{signature_of(task_id, one)}" for one in self.signatures]

    def _newest_first(self, folder: str) -> Iterator[str]:
        for prefix in (f"{folder}/{signature}" for signature in self.signatures):
            yield from (f"{prefix}/{name}" for name in reversed(self.thread.workspace.names(prefix)))

    def _add(self, folder: str, value: Any) -> None:
        self.thread.workspace.write_json(f"{folder}/{self.signatures[0]}/{sortable_id()}.json", value)
