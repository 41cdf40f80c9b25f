"""What was learnt from one file or page."""

from math import ceil, floor
from typing import Any, Literal, NamedTuple

from omniio_langgraph.media.content.base import Content

PassageKind = Literal["text", "heading", "caption", "answer", "speech", "lettering", "comment", "notes", "code"]


class Word(NamedTuple):
    """A spoken word as it is written, with its punctuation and no space, and when it sounds, in seconds."""

    text: str
    start: float
    end: float


class Passage(Content):
    """A paragraph, line or utterance. A `caption` describes a picture; `lettering` was read from one."""

    text: str
    kind: PassageKind = "text"
    place: str = ""  # as a person would cite it: "page 3", "slide 2", "0:41"
    start: float | None = None
    end: float | None = None
    box: tuple[float, float, float, float] | None = None  # left, top, right, bottom, as shares of the picture
    speaker: str = ""  # where there are several
    words: list[Word] = []  # of speech, where the transcriber times them

    @property
    def span(self) -> str:
        """Its times in tenths of a second, rounded outwards so that a cut at them halves no word."""
        if self.start is None or self.end is None:
            return ""
        return f"{floor(round(self.start * 10, 3)) / 10:.1f}-{ceil(round(self.end * 10, 3)) / 10:.1f} s"

    @property
    def attributed(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


class FoundTable(Content):
    """Rows under their labels. Merged cells are repeated, so that each row stands alone."""

    header: list[str]
    rows: list[list[str]]
    title: str = ""
    place: str = ""
    row_numbers: list[int] = []  # in the source sheet, for citing a cell
    first_column: int = 1
    decimal_mark: Literal["", ".", ","] = ""  # where the source settles it; see `media.numbers`
    doubt: str = ""  # why its rows and columns may not be those of the printed page

    def is_in(self, place: str) -> bool:
        """Whether it stands on this page or slide, or in this section."""
        return bool(place) and (self.place == place or self.place.startswith(f"{place}, "))


class Notes(Content):
    source: str = ""  # the file's name, or the page's address
    title: str = ""
    summary: str = ""  # one sentence of measured facts: "A 0:42 video, 1280x720, with sound."
    facts: dict[str, Any] = {}  # keys are plain words, so that a question can find them
    passages: list[Passage] = []
    tables: list[FoundTable] = []
    caveats: list[str] = []  # what was not read, and whose captions these are
