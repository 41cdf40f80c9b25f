"""One who answers a relay: which requests are theirs, and what they have been shown."""

import json
import re
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from evals.answering.folder import Claim, RelayFolder, Request, write_whole
from evals.answering.forms import BadForm, calls_in
from evals.answering.showing import shown
from evals.errors import UsageError

POLL_SECONDS = 0.3
ENDED = "The run has ended. Nothing is left to answer."
FINISHED = "Your conversations have ended, and you have taken your limit. Nothing is left for you to answer."
MORE = "[There is more. Run `next` again before you answer.]"


@dataclass
class Reader:
    name: str
    model: str = ""  # which the run records as what served
    take: int = 1  # conversations at once
    limit: int | None = None  # of the conversations that it takes in all
    seen: list[str] = field(default_factory=list)
    given: list[str] = field(default_factory=list)  # the requests that it has been shown, and has yet to answer
    unread: str = ""  # what did not fit the last time

    @classmethod
    def of(cls, folder: RelayFolder, name: str) -> "Reader":
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise UsageError(f"{name!r} cannot name a reader. Use letters, digits and hyphens.")
        path = _place(folder, name)
        return cls(**json.loads(path.read_bytes())) if path.exists() else cls(name)

    def save(self, folder: RelayFolder) -> None:
        write_whole(_place(folder, self.name), json.dumps(asdict(self)))


def next_for(reader: Reader, folder: RelayFolder, *, wait_seconds: float, characters: int) -> str:
    """What to read next. With nothing waiting in its own conversations, the reader takes others, if it has room."""
    text = reader.unread or _awaited(reader, folder, time.monotonic() + wait_seconds)
    cut = len(text) if len(text) <= characters else text.rfind("\n", characters // 2, characters) + 1 or characters
    reader.unread = text[cut:]
    reader.save(folder)
    return f"{text[:cut].rstrip()}\n{MORE}" if reader.unread else text


def answer(folder: RelayFolder, name: str, text: str) -> None:
    waiting = {request.name: request for request in folder.waiting()}
    if name not in waiting:
        cause = "is answered already" if folder.answer_path(name).exists() else "is not waiting for an answer"
        raise UsageError(f"{name} {cause}. Run `next` to see what is.")
    if not text.strip():
        raise UsageError("The answer is empty. Give it on standard input.")
    try:
        calls_in(text.strip(), waiting[name].tools, waiting[name].forced)
    except BadForm as error:
        raise UsageError(f"The answer was not taken. {error} Send it again.") from None
    write_whole(folder.answer_path(name), text, replace=False)


def status_of(folder: RelayFolder) -> str:
    claims = {request.name: folder.claim_on(request.conversation) for request in folder.waiting()}
    lines = [f"{name} waits for {claim.reader if claim else 'anyone'}." for name, claim in claims.items()]
    answered = f"{len(list(folder.path.glob('*.answer.md')))} answered."
    return "\n".join([*lines, answered, *([ENDED] if folder.has_ended else [])])


def _awaited(reader: Reader, folder: RelayFolder, deadline: float) -> str:
    while True:
        under_way, taken = folder.still_under_way(), folder.taken_by(reader.name)
        left = reader.take if reader.limit is None else reader.limit - len(taken)
        room = min(left, reader.take - len(taken & under_way))
        if requests := _own(reader, folder, taken, room):
            return _text(reader, folder, requests)
        if folder.has_ended:
            return ENDED
        if left <= 0 and not taken & under_way:
            return FINISHED
        if time.monotonic() >= deadline:
            return "Nothing yet, and the run has not ended. Run `next` again."
        time.sleep(POLL_SECONDS)


def _own(reader: Reader, folder: RelayFolder, taken: set[str], room: int) -> list[Request]:
    waiting, new = folder.waiting(), set[str]()
    if own := [request for request in waiting if request.conversation in taken]:
        return own
    for request in waiting:
        if len(new) < room and folder.claim(request.conversation, Claim(reader.name, reader.model)):
            new.add(request.conversation)
    return [request for request in waiting if request.conversation in new]


def _text(reader: Reader, folder: RelayFolder, requests: list[Request]) -> str:
    seen = set(reader.seen)
    texts = [
        f"##### {request.name} was shown before, and still waits for your answer."
        if _mark(request) in reader.given
        else shown(request, folder.path, seen)
        for request in requests
    ]
    reader.seen, reader.given = sorted(seen), [*map(_mark, requests)]
    return "\n\n".join(texts)


def _mark(request: Request) -> str:
    """A resumed run may ask something else under the same name."""
    return f"{request.name}@{request.process}"


def _place(folder: RelayFolder, name: str) -> Path:
    return folder.path / "readers" / name
