"""Notes as the smallest pieces that could answer a question: sentences, a form's lines, rows and blocks of code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from omniio_langgraph.offline.answers.rows import place_of, row_text
from omniio_langgraph.offline.writer.material import Line, lines_of
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import word_count

SHORT_WORDS = 12  # a line of a form, a list or a slide
LABEL_WORDS = 7
MOST_FOLLOWING = 6  # lines under a label
_KINDS = ("text", "heading", "speech", "notes", "comment", "lettering", "caption")


@dataclass(frozen=True)
class Unit:
    line: Line
    is_label: bool = False  # it introduces what follows: a heading, "BILL TO:", a question in a list of questions

    @property
    def is_short(self) -> bool:
        return word_count(self.line.text) <= SHORT_WORDS and not self.line.text.endswith((".", "。"))

    @property
    def is_rule(self) -> bool:
        return not re.search(r"\w", self.line.text)

    @property
    def searched(self) -> str:
        """A sentence under "Parking" is about parking, whether or not it says so."""
        section = self.line.section
        is_telling = not self.is_short and self.line.kind != "heading" and 0 < word_count(section) <= LABEL_WORDS
        return f"{section}: {self.line.text}" if is_telling else self.line.text


def units_of(sources: Sequence[Source]) -> Iterator[Unit]:
    for number, source in enumerate(sources):
        notes = source.notes
        for line in lines_of(notes, number, _KINDS):
            is_bare = not re.search(r"\d[.,]\d|[$£€¥]|: \S", line.text)
            is_title = line.kind == "heading" or (line.text.isupper() and word_count(line.text) <= LABEL_WORDS)
            yield Unit(line, line.text.endswith((":", "?", "：")) or (is_bare and is_title))
        for passage in notes.passages:
            if passage.kind == "code":
                yield Unit(Line(passage.text, passage.place, source=number, kind="code"))
        for table in notes.tables if source.kind not in ("video", "image") else ():
            for at in range(len(table.rows)):
                yield Unit(Line(row_text(table, at), place_of(table, at), source=number, kind="row"))


def following(units: Sequence[Unit], at: int) -> list[Unit]:
    """What comes under a unit, up to the next label or rule."""
    first = units[at].line

    def belongs(unit: Unit) -> bool:
        is_apart = unit.is_label or unit.is_rule or unit.line.kind in ("row", "code")
        return unit.line.source == first.source and not is_apart

    return list(takewhile(belongs, units[at + 1 : at + 1 + MOST_FOLLOWING])) if first.kind != "row" else []
