"""Stored results by signature: the one mechanism behind reuse, retries and not paying twice."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.registry.workspace import sortable_id


@dataclass(frozen=True)
class Stored:
    """What one provider call made."""

    outputs: list[Asset]
    extras: list[Asset] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    shortfalls: list[str] = field(default_factory=list)


def signature_of(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:40]


@dataclass(frozen=True)
class Slot:
    """Everything kept under one signature. A remake adds a file, and the newest whole one counts."""

    thread: Thread
    signature: str
    shared: bool = False  # with every thread of the workspace

    @property
    def _results(self) -> str:
        return f"results/{self.signature}" if self.shared else f"{self.thread.prefix}/results/{self.signature}"

    @property
    def _remote_jobs(self) -> str:
        return f"{self.thread.prefix}/remote-jobs/{self.signature}"

    def find(self) -> Stored | None:
        workspace = self.thread.workspace
        for name in reversed(workspace.names(self._results)):
            entry = workspace.read_json(f"{self._results}/{name}")
            if not isinstance(entry, dict) or not entry.keys() >= {"outputs", "extras", "notices", "shortfalls"}:
                continue
            records = [read_record(workspace, asset_id) for asset_id in entry["outputs"] + entry["extras"]]
            whole = [asset for asset in records if asset and self.thread.is_whole(asset)]
            if len(whole) == len(records):
                for asset in whole:
                    self.thread.adopt(asset["asset_id"])
                count = len(entry["outputs"])
                return Stored(whole[:count], whole[count:], entry["notices"], entry["shortfalls"])
        return None

    def keep(self, stored: Stored) -> None:
        entry = {
            "outputs": [asset["asset_id"] for asset in stored.outputs],
            "extras": [asset["asset_id"] for asset in stored.extras],
            "notices": stored.notices,
            "shortfalls": stored.shortfalls,
        }
        self.thread.workspace.write_json(f"{self._results}/{sortable_id()}.json", entry)

    def remote_job(self) -> Any:
        names = self.thread.workspace.names(self._remote_jobs)
        return self.thread.workspace.read_json(f"{self._remote_jobs}/{names[-1]}") if names else None

    def remember_remote_job(self, handle: Any) -> None:
        self.thread.workspace.write_json(f"{self._remote_jobs}/{sortable_id()}.json", handle)
