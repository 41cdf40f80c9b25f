"""Going over every word of typed content."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from omniio_langgraph.media.content import Content
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.content.prose import parts_in

C = TypeVar("C", bound=Content)

_UNSEEN = {"kind", "layout", "art", "css", "html", "svg", "align"}  # fields that no reader sees as they stand
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def reworded(content: C, change: Callable[[str], str]) -> C:
    """The content with `change` applied to everything that a reader would see."""

    def walk(value: Any) -> Any:
        if isinstance(value, Content):
            return value.model_copy(update={name: walk(inner) for name, inner in value if name not in _UNSEEN})
        if isinstance(value, list):
            return [walk(inner) for inner in value]
        return change(value) if isinstance(value, str) else value

    changed: C = walk(content)
    return changed


def words_of(content: Content) -> str:
    words: list[str] = []

    def keep(text: str) -> str:
        words.append(text)
        return text

    reworded(content, keep)
    words += (visible_text(markup) for part in parts_in(content, Content) if (markup := getattr(part, "html", "")))
    return " ".join(words)


def printable(text: str) -> str:
    """Without the control characters that pasted text brings, and that an Office file cannot hold."""
    return re.sub("\r\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", _NOT_XML.sub("", text))


def lead_and_rest(point: str) -> tuple[str, str]:
    """A point such as "Solid brass: it ages well" has a heading of its own. Any other is all lead."""
    found = re.fullmatch(r"([^:：\n]{2,40})(?::\s+|：)(.{2,})", point.strip(), re.DOTALL)
    return (found[1], found[2]) if found else (point.strip(), "")
