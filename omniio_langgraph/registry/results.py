"""Stored results by signature: the one mechanism behind reuse, retries and not paying twice."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.spending import Budget, paid_key
from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.registry.workspace import sortable_id


@dataclass(frozen=True)
class StoredResult:
    """What one provider call made."""

    outputs: list[Asset]
    extras: list[Asset] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    shortfalls: list[str] = field(default_factory=list)
    own_names: list[str] = field(default_factory=list)  # the provider's, of outputs and extras, if a plan gave others


def signature_of(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:40]


@dataclass(frozen=True)
class Release:
    """Where earlier releases stored a call."""

    signatures: tuple[str, ...] = ()
    # They gave callables that differ one version. The first to ask inherits: this is that name, and its own version.
    heir: tuple[str, str] | None = None


@dataclass(frozen=True)
class CacheEntry:
    """Everything kept for one call: its results, its remote job and its claims.

    A remake adds a file, and the newest whole one counts. It is written under the first signature, and read under all.
    """

    thread: Thread
    signatures: tuple[str, ...]
    shared: bool = False  # its results, with every thread of the workspace
    defaults: Mapping[str, Any] = field(default_factory=dict)  # the parameters that the signatures leave out
    released: Release = Release()
    budget: Budget | None = None

    def find(self) -> StoredResult | None:
        for signature in self._all_signatures:
            for key in self._newest_first(self._results, [signature]):
                if (stored := self._read(key)) and (signature in self.signatures or self._inherits()):
                    for asset in stored.outputs + stored.extras:
                        self.thread.adopt(asset["asset_id"])
                    if signature != self.signatures[0]:
                        self.keep(stored)  # so that it outlasts an edit which only the other signature covers
                    return stored
        return None

    def keep(self, stored: StoredResult) -> None:
        entry = {
            "outputs": [asset["asset_id"] for asset in stored.outputs],
            "extras": [asset["asset_id"] for asset in stored.extras],
            "notices": stored.notices,
            "shortfalls": stored.shortfalls,
            "defaults": self.defaults,
        }
        self._add(self._results, entry | ({"own_names": stored.own_names} if stored.own_names else {}))

    def remote_job(self) -> Any:
        key = self._last_remote_job()
        return self.thread.workspace.read_json(key) if key else None

    def remember_remote_job(self, handle: Any) -> None:
        self._add(self._remote_jobs, handle)

    def claim(self, turn_id: str, task_id: str) -> bool:
        """Mark this call as begun. False if it had been: a resumed run and a cluster both repeat lost work unasked.

        It counts as paid for from here, unless it only picks a remote job up. Raises ProviderError at the cap.
        """
        workspace, (own, *earlier) = self.thread.workspace, self._claims(turn_id, task_id)
        if any(map(workspace.exists, earlier)) or not workspace.claim(own):
            return False
        if self.remote_job() is None:
            try:
                receipt = {"counted": self.budget.take() if self.budget else "", "remote_job": self._last_remote_job()}
            except ProviderError:
                workspace.remove(own)
                raise
            workspace.write_json(f"{paid_key(self.thread, turn_id)}/{self._call(task_id)}-{sortable_id()}", receipt)
        return True

    def drop_claim(self, turn_id: str, task_id: str) -> None:
        """The call was refused, so it is not counted: unless a remote job had begun, which may yet be billed."""
        workspace, folder = self.thread.workspace, paid_key(self.thread, turn_id)
        for name in [name for name in workspace.names(folder) if name.startswith(self._call(task_id))][-1:]:
            receipt = workspace.read_json(f"{folder}/{name}")
            if receipt and receipt["remote_job"] == self._last_remote_job():
                for key in filter(None, [f"{folder}/{name}", receipt["counted"]]):
                    workspace.remove(key)
        for key in self._claims(turn_id, task_id):
            workspace.remove(key)

    @property
    def _all_signatures(self) -> tuple[str, ...]:
        return *self.signatures, *self.released.signatures

    @property
    def _results(self) -> str:
        return "results" if self.shared else f"{self.thread.prefix}/results"

    @property
    def _remote_jobs(self) -> str:
        return f"{self.thread.prefix}/remote-jobs"

    def _read(self, key: str) -> StoredResult | None:
        """None if it is damaged, has lost a file, or was made when one of its parameters had another default."""
        entry = self.thread.workspace.read_json(key)
        if not isinstance(entry, dict) or not entry.keys() >= {"outputs", "extras", "notices", "shortfalls"}:
            return None
        if any(self.defaults.get(name, value) != value for name, value in entry.get("defaults", {}).items()):
            return None
        records = [read_record(self.thread.workspace, asset_id) for asset_id in entry["outputs"] + entry["extras"]]
        whole, count = [asset for asset in records if asset and self.thread.is_whole(asset)], len(entry["outputs"])
        about = entry["notices"], entry["shortfalls"], entry.get("own_names", [])
        return StoredResult(whole[:count], whole[count:], *about) if len(whole) == len(records) else None

    def _inherits(self) -> bool:
        if not self.released.heir:
            return True
        workspace, (name, version) = self.thread.workspace, self.released.heir
        if not workspace.names(folder := f"{self._results.removesuffix('results')}heirs/{name}"):
            workspace.claim(f"{folder}/{signature_of(version)}")
        return workspace.exists(f"{folder}/{signature_of(version)}")

    def _call(self, task_id: str) -> str:
        return signature_of(task_id, self.signatures[0])

    def _claims(self, turn_id: str, task_id: str) -> list[str]:
        folder = f"{self.thread.prefix}/turns/{turn_id}/claims"
        return [f"{folder}/{signature_of(task_id, one)}" for one in self._all_signatures]

    def _last_remote_job(self) -> str | None:
        return next(self._newest_first(self._remote_jobs, self._all_signatures), None)

    def _newest_first(self, folder: str, signatures: Sequence[str]) -> Iterator[str]:
        for prefix in (f"{folder}/{signature}" for signature in signatures):
            yield from (f"{prefix}/{name}" for name in reversed(self.thread.workspace.names(prefix)))

    def _add(self, folder: str, value: Any) -> None:
        self.thread.workspace.write_json(f"{folder}/{self.signatures[0]}/{sortable_id()}.json", value)
