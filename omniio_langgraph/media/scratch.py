"""Temporary folders that do not outlive their process for long, however it ends.

Each is locked while in use. The system frees a dead process's locks, so any other process can tell what to clear.
"""

import atexit
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = "omniio-scratch-"
SWEEP_SECONDS = 5  # between a process's searches for what others have left
_locks: dict[Path, tuple[int, FileLock]] = {}  # with the process that took each, since a forked child inherits this
_swept: dict[str, float] = {}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = new_scratch()
    try:
        yield folder
    finally:
        remove_scratch(folder)


def new_scratch() -> Path:
    """An empty folder, which lasts until `remove_scratch` or the end of the process."""
    if time.monotonic() >= _swept.get(tempfile.gettempdir(), -SWEEP_SECONDS) + SWEEP_SECONDS:
        sweep_scratch()
    folder = Path(tempfile.mkdtemp(prefix=PREFIX), "work")
    _locks[folder] = os.getpid(), (lock := _lock_of(folder))
    try:
        lock.acquire()
        folder.mkdir()  # after the lock, since a sweep passes over a folder that lacks this one
    except BaseException:
        remove_scratch(folder)
        raise
    return folder


def remove_scratch(folder: Path) -> None:
    if held := _locks.pop(folder, None):
        held[1].release()
    shutil.rmtree(folder.parent, ignore_errors=True)


def sweep_scratch() -> None:
    """Remove the folders of processes that have died."""
    _swept[root := tempfile.gettempdir()] = time.monotonic()
    for outer in Path(root).glob(f"{PREFIX}*"):
        with suppress(OSError):  # in use, another user's, or just removed
            if (folder := outer / "work") not in _locks and not outer.is_symlink() and folder.is_dir():
                with _lock_of(folder):
                    shutil.rmtree(folder, ignore_errors=True)
                shutil.rmtree(outer, ignore_errors=True)


@atexit.register
def remove_all_scratch() -> None:
    for folder, (owner, _) in list(_locks.items()):
        if owner == os.getpid():
            remove_scratch(folder)


def _lock_of(folder: Path) -> FileLock:
    return FileLock(folder.with_name("lock"), timeout=0, thread_local=False)
