"""What every reader takes and gives."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from omniio_langgraph.config import Limits
from omniio_langgraph.media.content.notes import FoundTable, Notes, Passage, PassageKind
from omniio_langgraph.media.reading.marks import OMITTED, Run

ScanReader = Callable[[int], tuple[list[Passage], list[FoundTable]] | None]  # takes the number of a page


class Picture(NamedTuple):
    data: bytes
    place: str


@dataclass
class Reading:
    """One document's notes, as a reader fills them in."""

    notes: Notes = field(default_factory=Notes)
    pictures: list[Picture] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # the doubts that tell of an enclosed file which was not read
    progress: Callable[[str, float | None], None] = lambda message, fraction: None
    limits: Limits = field(default_factory=Limits)
    scans: Callable[[Path, "Reading"], ScanReader] = lambda path, reading: lambda number: None  # for an enclosed PDF
    unrounded: bool = False  # whether a workbook gives its stored values, and not those that its cells show
    depth: int = 0  # the archives and emails that enclose it
    unpacked: Counter[str] = field(default_factory=Counter)  # what has been taken out of them so far

    def add(self, text: str | None, kind: PassageKind = "text", place: str = "") -> None:
        if text and text.strip():
            self.notes.passages.append(Passage(text=text.strip(), kind=kind, place=place))

    def add_omitted(self, runs: list[Run], place: str) -> None:
        """Lists what was left out of the text for being struck out or hidden, and empties `runs`."""
        for text, mark in runs:
            self.add(f"{OMITTED[mark]}: {text}", "comment", place)
            told = f"Some of its text is {OMITTED[mark].lower()}. That is left out of the text, and listed as comments."
            (self.doubt if mark == "struck" else self.caveat)(told)
        runs.clear()

    def caveat(self, message: str) -> None:
        if message not in self.notes.caveats:
            self.notes.caveats.append(message)

    def doubt(self, message: str) -> None:
        """A caveat about the values themselves, which the user is told whatever is made from the notes."""
        self.caveat(message)
        if message not in self.doubts:
            self.doubts.append(message)


def under(heading: str) -> str:
    """The place of something in a document that has no pages."""
    heading = " ".join(heading.split())
    return f"section “{heading if len(heading) <= 60 else heading[:59] + '…'}”" if heading else ""


def within(*places: str) -> str:
    return ", ".join(filter(None, places))


def ranges(numbers: list[int]) -> str:
    """[1, 2, 3, 7] gives "1-3, 7"."""
    present = set(numbers)
    starts, ends = ([n for n in numbers if n + step not in present] for step in (-1, 1))
    return ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True))
