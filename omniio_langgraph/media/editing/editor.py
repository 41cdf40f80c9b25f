"""What the editors of the four formats have in common."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.editing.operations import Edit
from omniio_langgraph.media.editing.sheet_operations import SetCells
from omniio_langgraph.media.image.pictures import open_picture


class Change(NamedTuple):
    """What an edit did, for the user to read."""

    place: str  # such as "Slide 3". Empty for the whole file
    what: str


class Image(NamedTuple):
    data: bytes
    format: str
    width: int
    height: int

    def within(self, width: float, height: float) -> tuple[int, int]:
        scale = min(width / self.width, height / self.height)
        return round(self.width * scale), round(self.height * scale)


@dataclass(frozen=True)
class Options:
    pictures: Mapping[str, Path] = field(default_factory=dict)  # by each name that an edit may use
    pdfs: Sequence[Path] = ()  # those that `merge` appends
    track_changes: bool = False
    author: str = "Omni-IO"
    progress: Callable[[str], None] = lambda _: None  # for an edit that takes long
    decks: Mapping[str, Path] = field(default_factory=dict)  # those that `template` may name
    with_source: Callable[[SetCells], SetCells] | None = None  # puts the rows of its `source` into an edit

    def image(self, name: str) -> Image:
        """Upright, and in a format that every viewer shows."""
        if name not in self.pictures:
            raise MediaError(f"No input picture is named {name[:80]!r}. {suggestion(name, self.pictures)}")
        picture, packed = open_picture(self.pictures[name]), io.BytesIO()
        with self.pictures[name].open("rb") as file:
            format = "jpeg" if file.read(2) == b"\xff\xd8" else "png"
        picture.save(packed, format, quality=92)
        return Image(packed.getvalue(), format, *picture.size)


class Editor(ABC):
    """A file in memory. After an edit has raised, it is not to be saved."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.remarks: list[str] = []  # what the user should know beyond the changes
        self.shortfalls: list[str] = []  # what was asked for, and is not done

    @abstractmethod
    def outline(self) -> Iterator[tuple[str, str]]:
        """Each address, and what is there."""

    @abstractmethod
    def apply(self, edit: Edit) -> Change | None:
        """None if the file was like that already. Raises MediaError for an edit that cannot be made."""

    def apply_numbered(self, number: int, edit: Edit) -> Change | None:
        """Its error names the edit."""
        try:
            return self.apply(edit)
        except MediaError as error:
            raise MediaError(f"Edit {number} ({edit.model_dump()['op']}): {error}") from None

    @abstractmethod
    def saved(self) -> list[bytes]:
        """One file, unless it was split."""
