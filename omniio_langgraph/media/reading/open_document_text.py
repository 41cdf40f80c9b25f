"""The running text of an OpenDocument file, and what its styles make of it."""

import posixpath
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from omniio_langgraph.media.reading.equations import mathml
from omniio_langgraph.media.reading.marks import Mark, Run, marked, settled
from omniio_langgraph.media.reading.office import attribute, tag_of, xml_of

DEEPEST_STYLE = 10  # styles can be based on each other in a ring
_CHARACTERS = {"tab": "\t", "line-break": "\n", "s": " "}
_APART = {"annotation", "tracked-changes", "ruby-text", "custom-shape", "g", "page-number"}


class Package:
    """The file's parts, as plain XML."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.names = archive, set(archive.namelist())
        self.content, self.shared = self.xml("content.xml"), self.xml("styles.xml")
        roots = [root for root in (self.shared, self.content) if root is not None]
        self.styles = {attribute(style, "name"): style for root in roots for style in root.iter("{*}style")}
        self.omitted: list[Run] = []
        self.notes: list[tuple[str, Any]] = []  # footnotes and endnotes, under their names
        self._marks: dict[str, Mark | None] = {}

    def part(self, name: str) -> bytes | None:
        name = posixpath.normpath(name)
        return self.archive.read(name) if name in self.names else None

    def xml(self, name: str) -> Any:
        return xml_of(data) if (data := self.part(name)) else None

    def embedded(self, frame: Any) -> Any:
        """The content of the chart or the equation in a frame, or None."""
        inner = frame.find("{*}object")
        if not attribute(inner, "href"):
            return None if inner is None else inner.find("*")
        return self.xml(f"{attribute(inner, 'href')}/content.xml")

    def lineage(self, name: str) -> Iterator[Any]:
        for _ in range(DEEPEST_STYLE):
            if (style := self.styles.get(name)) is None:
                return
            yield style
            name = attribute(style, "parent-style-name")

    def setting(self, name: str, key: str) -> str:
        """What the named style, or one that it is based on, sets."""
        return next(filter(None, (attribute(group, key) for style in self.lineage(name) for group in style)), "")

    def mark(self, name: str, around: Mark = "") -> Mark:
        if name not in self._marks:
            line = {self.setting(name, f"text-line-through-{key}") for key in ("style", "type")} - {""}
            rise = self.setting(name, "text-position").split()
            own: Mark | None = None if not line and not rise else ""
            if self.setting(name, "display") == "none":
                own = "hidden"
            elif line and "none" not in line:
                own = "struck"
            elif rise and rise[0] not in ("0%", "0"):
                own = "lowered" if rise[0].startswith(("sub", "-")) else "raised"
            self._marks[name] = own
        own = self._marks[name]
        return around if own is None else own

    def text(self, paragraph: Any, around: Mark = "") -> str:
        return settled(self._inline(paragraph, around), self.omitted).strip()

    def all_text(self, element: Any, around: Mark = "") -> str:
        """Every paragraph in it, those of its comments aside."""
        texts = (
            self.text(child, around) if tag_of(child) in ("p", "h") else self.all_text(child, around)
            for child in element
            if tag_of(child) not in ("annotation", "frame")
        )
        return "\n".join(filter(None, texts))

    def _inline(self, element: Any, around: Mark) -> str:
        mark = self.mark(attribute(element, "style-name"), around)
        parts = [marked(element.text or "", mark)]
        for child in element:
            tag = tag_of(child)
            if tag == "note":
                kind = attribute(child, "note-class") or "footnote"
                name = f"{kind} {1 + sum(other.startswith(kind) for other, _ in self.notes)}"
                self.notes.append((name, child.find("{*}note-body")))
                parts.append(f" [{name}]")
            elif tag == "frame":
                inner = self.embedded(child)
                is_equation = inner is not None and tag_of(inner) == "math"
                parts.append(marked(mathml(inner), mark or "equation") if is_equation else "")
            elif tag and tag not in _APART:
                parts.append(marked(_CHARACTERS[tag], mark) if tag in _CHARACTERS else self._inline(child, mark))
                if tag == "a" and (address := attribute(child, "href")).startswith("http") and parts[-1] not in address:
                    parts.append(f" ({address})")
            parts.append(marked(child.tail or "", mark))
        return "".join(parts)
