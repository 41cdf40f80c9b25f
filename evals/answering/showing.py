"""A request, less what its reader has been shown before."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from evals.answering.folder import Request
from evals.templating import render

SHORTEST_FOLDED = 300  # characters; under this, the note would save too little for the trouble of looking back
_PICTURE = re.compile(r"!\[picture\]\((\w+\.\w+)\)")


def shown(request: Request, folder: Path, seen: set[str]) -> str:
    """Adds what it shows to `seen`. Only what came in an earlier request is left out, never a repeat within this."""
    before, parts, earlier = frozenset(seen), [], 0
    is_main, known = bool(request.tools) and not request.forced, False
    for position, (role, text) in enumerate(request.turns):
        # A side call's messages only resemble those of the one before it, so there each message is known by its past.
        seen.add(key := _key(request.conversation, position, text) if is_main else _key(request.turns[: position + 1]))
        is_own = role == "ai" and known and _key("answered", request.conversation) in before
        known = key in before
        is_history = is_main or any(later == "ai" for later, _ in request.turns[position:])
        if (known or is_own) and is_history and not parts and position + 1 < len(request.turns):
            earlier += 1
        elif not (is_main and (known or is_own) and position + 1 < len(request.turns)):
            parts.append(f"===== {role}\n{_with_paths(_folded(text, before, seen), folder, before, seen)}")
    seen.add(_key("answered", request.conversation))
    form = render("relay_form.md", tools=request.tools, forced=request.forced)
    seen.add(form_key := _key(form))
    if form_key in before and request.tools:
        names = ", ".join(tool["name"] for tool in request.tools)
        form = f"As before: {'one JSON object, ' if request.forced else 'text, or tool_calls of '}{names}."
    title = f"##### {request.name}" + (f" (after {earlier} messages that you have seen)" if earlier else "")
    return "\n".join([title, *parts, f"===== how to answer\n{form}"])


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
