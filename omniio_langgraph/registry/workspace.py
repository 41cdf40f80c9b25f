"""Where the bytes live: a folder or an object store, written once and never changed."""

import json
import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from omniio_langgraph.errors import ConfigError

FORMAT = 1
MARKER = "workspace.json"


def sortable_id() -> str:
    """Unique without a counter, and in order of creation."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(3)}"


class Workspace:
    """Files under keys such as "registry/img_01.json". A reader sees a whole file or none."""

    def __init__(self, location: str | os.PathLike[str]) -> None:
        self.location = os.fspath(location).removeprefix("file://")
        self.folder = None if "://" in self.location else Path(self.location).expanduser().absolute()
        self._stamped = False

    def __str__(self) -> str:
        return str(self.folder or self.location)

    def check_format(self) -> None:
        """Refuse a workspace that a later version wrote, or that cannot be reached."""
        try:
            marker = self.read_json(MARKER) or {}
        except (OSError, ImportError, ValueError) as error:
            raise ConfigError(f"The workspace {self} cannot be opened: {error}. Choose another.") from None
        if not isinstance(marker, dict):
            raise ConfigError(f"{self.address(MARKER)} belongs to something else. Choose another workspace.")
        if marker.get("format", FORMAT) != FORMAT:
            raise ConfigError(
                f"The workspace {self} has format {marker['format']}, and this version reads format {FORMAT}. "
                "Upgrade omniio-langgraph, or choose another workspace."
            )

    def stamp(self) -> None:
        """Create the workspace, and say which format it has."""
        if (self.folder or not self._stamped) and not self.exists(MARKER):  # a folder may be removed under us
            self.write_json(MARKER, {"format": FORMAT})
        self._stamped = True

    def address(self, key: str) -> str:
        """Where a person would find the file."""
        return str(Path(self.location) / key) if self.folder else f"{self.location.rstrip('/')}/{key}"

    def open(self, key: str) -> BinaryIO:
        if self.folder:
            return (self.folder / key).open("rb")
        store, path = self._remote(key)
        return cast(BinaryIO, store.open(path, "rb"))

    def read_json(self, key: str) -> Any:
        """None for a file that is missing or damaged."""
        try:
            with self.open(key) as file:
                return json.loads(file.read())
        except (FileNotFoundError, json.JSONDecodeError, UnicodeDecodeError):
            return None

    def exists(self, key: str) -> bool:
        if self.folder:
            return (self.folder / key).exists()
        store, path = self._remote(key)
        return bool(store.exists(path))

    def names(self, prefix: str) -> list[str]:
        """What lies directly under a prefix, sorted."""
        try:
            if self.folder:
                found = [entry.name for entry in os.scandir(self.folder / prefix)]
            else:
                store, path = self._remote(prefix)
                found = [entry.rstrip("/").rpartition("/")[2] for entry in store.ls(path, detail=False)]
        except FileNotFoundError:
            return []
        return sorted(name for name in found if not name.startswith("."))

    def local_copy(self, key: str, scratch: Path) -> Path:
        """The file itself in a folder; from an object store, a download into `scratch`."""
        if self.folder:
            return self.folder / key
        store, path = self._remote(key)
        (scratch / key).parent.mkdir(parents=True, exist_ok=True)
        store.get_file(path, str(scratch / key))
        return scratch / key

    def write_json(self, key: str, value: Any) -> None:
        self.write(key, json.dumps(value, indent=1).encode())

    def write(self, key: str, data: bytes) -> None:
        self._publish(key, lambda draft: draft.write_bytes(data), lambda store, path: store.pipe_file(path, data))

    def put(self, key: str, source: Path) -> None:
        self._publish(
            key, lambda draft: shutil.copyfile(source, draft), lambda store, path: store.put_file(str(source), path)
        )

    def claim(self, key: str) -> bool:
        """Create an empty file, and say whether we were the first to."""
        if self.folder:
            (self.folder / key).parent.mkdir(parents=True, exist_ok=True)
        try:
            if self.folder:
                (self.folder / key).touch(exist_ok=False)
            else:
                store, path = self._remote(key)
                store.pipe_file(path, b"", mode="create")
        except OSError:  # s3fs reports an existing key as EINVAL, so the kind of error proves nothing
            if self.exists(key):
                return False
            raise
        return True

    def size(self, key: str) -> int:
        """Bytes in a file, or under a prefix."""
        store, path = self._remote(key)
        with suppress(FileNotFoundError):
            return int(store.du(path))
        return 0

    def remove(self, key: str) -> None:
        """Delete a file, or everything under a prefix."""
        store, path = self._remote(key)
        with suppress(FileNotFoundError):
            store.rm(path, recursive=True)

    def _publish(self, key: str, write_here: Callable[[Path], object], send: Callable[[Any, str], object]) -> None:
        if key != MARKER:
            self.stamp()
        if not self.folder:
            send(*self._remote(key))  # an object appears only when its upload is complete
            return
        target = self.folder / key
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            write_here(draft)
            draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise

    def _remote(self, key: str) -> tuple[Any, str]:
        import fsspec

        store, root = fsspec.url_to_fs(str(self), use_listings_cache=False)  # a cache hides other processes' files
        return store, f"{root.rstrip('/')}/{key}"
