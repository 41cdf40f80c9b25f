"""A `patch`: RFC 6902, and `replace_text`, which changes words inside a string."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import jsonpatch
import jsonpointer

from omniio_langgraph.media.content.base import strings_in, with_strings
from omniio_langgraph.planning.plan import Task

MOST_OPERATIONS = 500
MOST_CHARACTERS = 1_000_000  # `copy` and `replace_text` can multiply the content with each operation
_OF_THE_TASK = re.compile(r"/(params|prompt)(/|$)")
_UNSEEN = re.compile(r"/slides/\d+/notes")
_TOO_LONG = f"it makes the content longer than {MOST_CHARACTERS:,} characters"


def is_about_content(operation: Mapping[str, Any]) -> bool:
    return not _OF_THE_TASK.match(str(operation.get("path", "")))


def is_out_of_sight(change: Task) -> bool:
    """Whether a revision of a task touches only its speaker's notes."""
    is_patch = (
        bool(change.patch) and not change.params and change.model_fields_set <= {"id", "skill", "patch", "params"}
    )
    return is_patch and all(_UNSEEN.fullmatch(str(operation.get("path"))) for operation in change.patch)


def applied(patch: Sequence[Mapping[str, Any]], content: Any, prompt: str, params: Any) -> tuple[Any, str, Any]:
    """Copies of the three. A path is into the content, or starts with /params or /prompt.

    With no content, a `replace_text` that has no path searches the other two. Raises ValueError, naming the operation.
    """
    if len(patch) > MOST_OPERATIONS:
        raise ValueError(f"`patch` has more than {MOST_OPERATIONS} operations. Pass the whole `content`.")
    documents = deepcopy([content, {"prompt": prompt, "params": params}])
    for number, operation in enumerate(patch, 1):
        which = 0 if content is not None and is_about_content(operation) else 1
        try:
            documents[which] = _apply(documents[which], dict(operation))
        except (jsonpatch.JsonPatchException, jsonpointer.JsonPointerException, TypeError, LookupError) as error:
            cause = str(error).partition(" in {")[0][:200]
            has = f"task's params are {_outline(params) or 'empty'}" if which else f"content has {_outline(content)}"
            subject = " ".join(str(operation[key]) for key in ("op", "path") if key in operation)
            raise ValueError(
                f"operation {number} of `patch` ({subject}) fails: {cause}. The {has}; lists count from 0."
            ) from None
    content, task = documents
    if not (isinstance(task.get("prompt"), str) and isinstance(task.get("params"), dict)):
        raise ValueError("`patch` must leave `prompt` as text and `params` as an object.")
    return content, task["prompt"], task["params"]


def _apply(document: Any, operation: dict[str, Any]) -> Any:
    if operation.get("op") == "replace_text":
        old, new, path = operation.get("old"), operation.get("new"), operation.get("path") or ""
        if not (isinstance(old, str) and old and isinstance(new, str)):
            raise TypeError("it needs `old` and `new`, as text")
        value = jsonpointer.resolve_pointer(document, path)
        if not (found := sum(text.count(old) for text in strings_in(value))):
            raise LookupError(f"{old[:80]!r} is not there. Give it letter for letter, with any markup inside it")
        if len(new) > len(old) and len(str(document)) + found * (len(new) - len(old)) > MOST_CHARACTERS:
            raise TypeError(_TOO_LONG)
        operation = {"op": "replace", "path": path, "value": with_strings(value, lambda text: text.replace(old, new))}
    document = jsonpatch.apply_patch(document, [operation], in_place=True)
    if operation.get("op") == "copy" and len(str(document)) > MOST_CHARACTERS:
        raise TypeError(_TOO_LONG)
    return document


def _outline(document: Any) -> str:
    fields = document.items() if isinstance(document, dict) else ()
    return ", ".join(f"{name} ({len(value)})" if isinstance(value, list) else name for name, value in fields)
