"""A request, less what its reader has been shown before."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evals.answering.folder import Request
from evals.templating import render

SHORTEST_FOLDED = 300  # characters; under this, the note would save too little for the trouble of looking back
_PICTURE = re.compile(r"!\[picture\]\((\w+\.\w+)\)")


def shown(request: Request, folder: Path, seen: set[str]) -> str:
    """Adds what it shows to `seen`. Only what came in an earlier request is left out, never a repeat within this."""
    before, is_main = frozenset(seen), bool(request.tools) and not request.forced
    # An agent's messages keep their places. A side call starts afresh, unless it goes on from an answer.
    history = len(request.turns) if is_main else max(_places_of("ai", request), default=-1) + 1
    keys = [_key(request.conversation, is_main, at, turn) for at, turn in enumerate(request.turns)]
    known = {at for at, key in enumerate(keys[:history]) if key in before}
    known |= {
        at for at in _places_of("ai", request) if at - 1 in known and (is_main or at + 1 == history)
    }  # the reader wrote it
    known -= {len(keys) - 1}
    seen.update(keys)
    parts = [
        f"===== {role}\n{_with_paths(_folded(text, before, seen), folder, before, seen)}"
        for at, (role, text) in enumerate(request.turns)
        if at not in known
    ]
    title = f"##### {request.name}" + (f" (without {len(known)} messages that you have seen)" if known else "")
    return "\n".join([title, *parts, _form(request, before, seen)])


def _form(request: Request, before: frozenset[str], seen: set[str]) -> str:
    """Each has a label, since one name may stand for several schemas."""
    if not request.tools:
        return "===== answer with text"
    tools = [_lean(tool) for tool in request.tools] if request.forced else request.tools
    seen.add(key := _key(form := render("relay_form.md", tools=tools, forced=request.forced)))
    title = f"===== answer in form {request.tools[0]['name'] if request.forced else 'tools'}-{key[:3]}"
    return f"{title}, as before" if key in before else f"{title}\n{form}"


def _lean(schema: Any) -> Any:
    """Without what strict output adds to every object, and what tells a reader nothing."""
    if isinstance(schema, list):
        return [*map(_lean, schema)]
    if not isinstance(schema, dict):
        return schema
    is_strict = schema.get("additionalProperties") is False
    idle = (
        ("additionalProperties", "required")
        if is_strict and schema.get("required") == [*schema.get("properties", ())]
        else ()
    )
    return {key: _lean(value) for key, value in schema.items() if key not in idle}


def _places_of(role: str, request: Request) -> list[int]:
    return [at for at, turn in enumerate(request.turns) if turn[0] == role]


def _folded(text: str, before: frozenset[str], seen: set[str]) -> str:
    return "\n\n".join(
        f"[as before, from {passage[:70]!r} to {passage[-40:]!r}]"
        if is_known and len(passage) >= SHORTEST_FOLDED
        else passage
        for passage, is_known in _passages(text, before, seen)
    )


def _passages(text: str, before: frozenset[str], seen: set[str]) -> Iterator[tuple[str, bool]]:
    """Runs of paragraphs, and whether each was shown before in just that order."""
    run: list[str] = []
    for paragraph in text.split("\n\n"):
        is_known = _key(paragraph) in before
        if run and not (is_known and _key(run[-1], paragraph) in before):
            yield "\n\n".join(run), True
            run = []
        if is_known:
            run.append(paragraph)
        else:
            yield paragraph, False
    if run:
        yield "\n\n".join(run), True
    paragraphs = text.split("\n\n")
    seen.update(map(_key, paragraphs), map(_key, paragraphs, paragraphs[1:]))


def _with_paths(text: str, folder: Path, before: frozenset[str], seen: set[str]) -> str:
    def path(picture: re.Match[str]) -> str:
        seen.add(picture[1])
        return f"[picture{', seen before' if picture[1] in before else ''}: {folder / picture[1]}]"

    return _PICTURE.sub(path, text)


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
