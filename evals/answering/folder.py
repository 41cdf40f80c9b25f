"""What a relay's folder holds: requests, answers, who has taken which conversation, and what is still under way."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import psutil

from evals.errors import UsageError


@dataclass(frozen=True)
class Request:
    name: str
    conversation: str
    turns: list[tuple[str, str]]  # each message's role and text
    tools: list[dict[str, Any]]
    forced: bool  # whether the answer is the one tool's arguments
    process: int  # that waits for the answer


@dataclass(frozen=True)
class Claim:
    reader: str
    model: str


@dataclass(frozen=True)
class RelayFolder:
    path: Path

    def answer_path(self, name: str) -> Path:
        return self.path / f"{name}.answer.md"

    def post(self, request: Request) -> None:
        write_whole(self.path / "waiting" / request.name, json.dumps(asdict(request)))

    def withdraw(self, name: str) -> None:
        (self.path / "waiting" / name).unlink(missing_ok=True)

    def waiting(self) -> list[Request]:
        """The unanswered requests, oldest first. Those of a run that was killed are left out."""
        found = []
        for path in self._files("waiting"):
            with suppress(FileNotFoundError):
                request = Request(**json.loads(path.read_bytes()))
                if psutil.pid_exists(request.process) and not self.answer_path(request.name).exists():
                    found.append((path.stat().st_mtime_ns, request))
        return [request for _, request in sorted(found, key=lambda one: one[0])]

    def claim(self, conversation: str, claim: Claim) -> bool:
        """Whether it was free. Of two who ask at once, one gets it."""
        try:
            write_whole(self.path / "claims" / conversation, json.dumps(asdict(claim)), replace=False)
        except FileExistsError:
            return False
        return True

    def claim_on(self, conversation: str) -> Claim | None:
        try:
            return Claim(**json.loads((self.path / "claims" / conversation).read_bytes()))
        except FileNotFoundError:
            return None

    def taken_by(self, reader: str) -> set[str]:
        return {
            path.name
            for path in self._files("claims")
            if (claim := self.claim_on(path.name)) and claim.reader == reader
        }

    def release(self, conversation: str) -> None:
        (self.path / "claims" / conversation).unlink(missing_ok=True)

    def forget(self, conversation: str) -> None:
        """So that it is asked anew, and any reader may take it."""
        for path in self.path.glob(f"{conversation}.*.md"):
            path.unlink()
        self.release(conversation)

    def belong_to(self, run: Path) -> None:
        """Answers are found by their order, so another run's would be replayed in the wrong place."""
        mark, own = self.path / "run", str(run.resolve())
        if mark.exists() and (other := mark.read_text("utf-8")) != own:
            raise UsageError(f"{self.path} holds the answers of the run {other}. Give this run a relay of its own.")
        write_whole(mark, own)

    @contextmanager
    def under_way(self, conversation: str = "") -> Iterator[None]:
        """Marks a conversation, or with none the run, as one that may ask more."""
        write_whole(mark := self.path / "under-way" / f"{conversation}@{os.getpid()}", "")
        (self.path / "started").touch()  # after the mark, so that a run that is starting never looks ended
        try:
            yield
        finally:
            mark.unlink(missing_ok=True)

    def still_under_way(self) -> set[str]:
        marks = (path.name.rpartition("@") for path in self._files("under-way"))
        return {conversation for conversation, _, process in marks if psutil.pid_exists(int(process))}

    @property
    def has_ended(self) -> bool:
        """A folder that no run has used yet has not."""
        return (self.path / "started").exists() and not self.still_under_way() and not self.waiting()

    def _files(self, kind: str) -> list[Path]:
        return list((self.path / kind).glob("[!.]*"))


def write_whole(path: Path, text: str, *, replace: bool = True) -> None:
    """Nobody sees it half written. Without `replace`, it raises FileExistsError for a file that is there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as drafts:
        (draft := Path(drafts, "draft")).write_text(text, "utf-8")
        if replace:
            draft.replace(path)
        else:
            path.hardlink_to(draft)
