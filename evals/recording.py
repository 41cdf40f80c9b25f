"""A run as one compressed archive: its settings, results and verdicts, and the relay's answers. It holds no media."""

import io
import re
import tarfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from evals.errors import UsageError

ANSWERS = "answers"  # the folder, in an unpacked run, that holds a relay folder for each role
_RESULTS = ("*.json", "*.jsonl", "*/*.json", "*/*.jsonl")  # files that were delivered or given lie deeper
_RELAY_PLACE = re.compile(rb'"relay:[^"]*"')


def pack(run: Path, archive: Path, relays: Mapping[str, Path]) -> None:
    """`relays` has each relay's folder by its role, such as `judge`. The same run always gives the same bytes."""
    results = (path for pattern in _RESULTS for path in run.glob(pattern))
    members = {path.relative_to(run).as_posix(): _RELAY_PLACE.sub(b'"relay"', path.read_bytes()) for path in results}
    if not members:
        raise UsageError(f"{run} holds no run. Name the folder that --out named.")
    for role, folder in relays.items():
        members |= {f"{ANSWERS}/{role}/{path.name}": path.read_bytes() for path in folder.glob("*.answer.md")}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as tar:
        for name, data in sorted(members.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    archive.parent.mkdir(parents=True, exist_ok=True)
    archive.write_bytes(packed.getvalue())


@contextmanager
def unpacked(archive: Path) -> Iterator[Path]:
    """A folder like the run's own, for as long as the block lasts. A role's answers are in `answers/ROLE`."""
    with TemporaryDirectory(prefix="omniio-recording-") as folder:
        try:
            with tarfile.open(archive) as tar:
                tar.extractall(folder, filter="data")
        except (tarfile.TarError, EOFError):
            raise UsageError(f"{archive} is not a recorded run. Make one with `python -m evals record`.") from None
        yield Path(folder)
