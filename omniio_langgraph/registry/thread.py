"""The append-only registry: one immutable record for each asset, and which thread may name it."""

import hashlib
import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Self, cast

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.media.formats.names import safe_name
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.registry.asset import Asset, name_of, new_asset_id
from omniio_langgraph.registry.workspace import Workspace

_ASSET_ID = re.compile(r"[0-9a-z]{2,4}_[0-9a-f]{20}")
_FILE_KEY = re.compile(rf"files/{_ASSET_ID.pattern}/(?!\.\.$)[^/\\]+")


def open_asset(asset: Asset, workspace: str | os.PathLike[str] = ".omniio") -> BinaryIO:
    """Open an asset's file for reading, whether the workspace is a folder or an fsspec URL."""
    if not _FILE_KEY.fullmatch(asset["path"]):
        raise ValueError(f"{asset['path']!r} is not the path of an asset. Pass a record from `assets`.")
    try:
        return (place := Workspace(workspace)).open(asset["path"])
    except FileNotFoundError:
        raise FileNotFoundError(
            f"{name_of(asset)} is not in the workspace {place}. Pass the graph's own: open_asset(asset, workspace)."
        ) from None


def read_record(workspace: Workspace, asset_id: str) -> Asset | None:
    """None if there is no such asset, or its record is damaged."""
    record = workspace.read_json(f"registry/{asset_id}.json") if _ASSET_ID.fullmatch(asset_id) else None
    if not (isinstance(record, dict) and record.keys() >= Asset.__required_keys__):
        return None
    return cast(Asset, record) if _FILE_KEY.fullmatch(str(record["path"])) else None


def digest_of(file: BinaryIO) -> str:
    digest = hashlib.sha256()
    with file:
        while chunk := file.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()


@dataclass(frozen=True)
class Thread:
    """One conversation's share of a workspace.

    Records in a graph's state can be forged by its caller, so files are opened only through this class.
    """

    workspace: Workspace
    key: str

    @classmethod
    def named(cls, workspace: Workspace, thread_id: str | None) -> Self:
        """With no id, a fresh thread that nothing can name again."""
        if thread_id is None:
            return cls(workspace, f"once-{secrets.token_hex(10)}")
        readable = re.sub(r"[^0-9a-z]+", "-", thread_id.lower())[:36].strip("-")
        return cls(workspace, f"{readable}-{hashlib.sha256(thread_id.encode(errors='replace')).hexdigest()[:20]}")

    @property
    def prefix(self) -> str:
        return f"threads/{self.key}"

    def add(self, file: Path, name: str, modality: Modality, fields: Mapping[str, Any]) -> Asset:
        """Store a file, then its record, then this thread's right to it."""
        asset_id = new_asset_id(modality)
        path = f"files/{asset_id}/{safe_name(name)}"
        self.workspace.put(path, file)
        sha256 = fields.get("sha256") or digest_of(file.open("rb"))
        asset = cast(Asset, {"asset_id": asset_id, "type": modality, "path": path, **fields, "sha256": sha256})
        self.workspace.write_json(f"registry/{asset_id}.json", asset)
        self.adopt(asset_id)
        return asset

    def copy_as(self, asset: Asset, name: str, turn_id: str, replaces: str | None) -> Asset:
        """The same file under another name. Asked for again, it is the same asset."""
        tail = hashlib.sha256(f"{self.key} {asset['asset_id']} {name}".encode()).hexdigest()[:20]
        asset_id = f"{asset['asset_id'].partition('_')[0]}_{tail}"
        if not ((copy := read_record(self.workspace, asset_id)) and self.is_whole(copy)):
            path = f"files/{asset_id}/{safe_name(name)}"
            with scratch_folder() as scratch:
                self.workspace.put(path, self.fetch(asset, scratch))
            copy = asset | {"asset_id": asset_id, "path": path, "turn_id": turn_id, "source_asset_id": replaces}
            self.workspace.write_json(f"registry/{asset_id}.json", copy)
        self.adopt(asset_id)
        return copy

    def rename(self, asset_id: str, name: str) -> Asset:
        """Only for an asset that was just made, and whose record no state holds yet."""
        asset, path = self.record(asset_id), f"files/{asset_id}/{safe_name(name)}"
        if path != asset["path"]:
            with scratch_folder() as scratch:
                self.workspace.put(path, self.fetch(asset, scratch))
            self.workspace.write_json(f"registry/{asset_id}.json", asset | {"path": path})
            self.workspace.remove(asset["path"])
        return asset | {"path": path}

    def adopt(self, asset_id: str) -> None:
        self.workspace.claim(f"{self.prefix}/assets/{asset_id}")

    def asset_ids(self) -> list[str]:
        return self.workspace.names(f"{self.prefix}/assets")

    def record(self, asset_id: str) -> Asset:
        asset = read_record(self.workspace, asset_id)
        if asset is None or not self.workspace.exists(f"{self.prefix}/assets/{asset_id}"):
            raise MediaError(f"This thread has no readable record of {asset_id}. Attach the file or make it again.")
        return asset

    def is_whole(self, asset: Asset) -> bool:
        try:
            return digest_of(self.workspace.open(asset["path"])) == asset["sha256"]
        except FileNotFoundError:
            return False

    def fetch(self, asset: Asset, scratch: Path) -> Path:
        """The asset's file on this machine, checked against its hash."""
        try:
            path = self.workspace.local_copy(asset["path"], scratch)
            if digest_of(path.open("rb")) == asset["sha256"]:
                return path
        except FileNotFoundError:
            pass
        raise _gone(asset)

    def read(self, asset_id: str) -> str:
        """The contents of a text asset."""
        asset = self.record(asset_id)
        if not self.is_whole(asset):
            raise _gone(asset)
        with self.workspace.open(asset["path"]) as file:
            return file.read().decode("utf-8-sig", errors="replace")


def _gone(asset: Asset) -> MediaError:
    return MediaError(f"{name_of(asset)} was deleted or altered in the workspace. Attach it or make it again.")
