"""The edits that only a PDF takes. Their docstrings are what a host model is told of them."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictBool

from omniio_langgraph.media.editing.operations import Colour, Edit, Texts
from omniio_langgraph.media.positions import Position


class Merge(Edit):
    """Appends the other inputs, in order. A picture becomes a page."""

    op: Literal["merge"]


class Split(Edit):
    """Makes several files. Later edits apply to each."""

    op: Literal["split"]
    parts: list[str] = Field([], description="The pages of each, such as 1-3. Empty for one file a page.")


class Rotate(Edit):
    """Turns pages clockwise."""

    op: Literal["rotate"]
    degrees: Literal[90, 180, 270, -90] = 90
    pages: str = Field("", description="Empty for all.")


class Booklet(Edit):
    """Pairs the pages for printing on both sides, folding and stapling. Later edits apply to its sheets."""

    op: Literal["booklet"]
    paper: Literal["same", "a4", "a3", "letter", "tabloid"] = Field("same", description="same keeps the pages' size.")
    right_to_left: bool = False


class Number(Edit):
    """Prints page numbers."""

    op: Literal["number"]
    text: str = Field("{n}", pattern=r"\{n\}", max_length=200, description="{total} is the last number.")
    start: int = 1
    digits: int = Field(1, ge=1, le=12, description="Padded with zeros to this many, as in a Bates number.")
    position: Position = "bottom"
    pages: str = Field("", description="Empty for all.")


class Stamp(Edit):
    """Prints words, or an input picture, over pages. In the centre it is a faint watermark."""

    op: Literal["stamp"]
    text: str = Field("", max_length=200)
    file: str = ""
    position: Position = "middle"
    box: list[float] = Field([], description="In place of `position`: left, top, right, bottom, as shares from 0 to 1.")
    size: float = Field(0, ge=0, le=400, description="Of the text, in points. 0 is the usual size.")
    colour: Colour = ""
    pages: str = Field("", description="Empty for all.")


class Redact(Edit):
    """Removes words or an area for good, from text and scans alike, and leaves a box. Give all phrases in one edit."""

    op: Literal["redact"]
    find: Texts = Field([], max_length=1000, description="Whole words or phrases. Case and spacing do not matter.")
    patterns: Texts = Field([], max_length=50, description="Regular expressions, in RE2's syntax.")
    kinds: list[Literal["email", "phone", "iban", "card", "ssn"]] = []
    keep: Texts = Field([], max_length=1000, description="Phrases that stay, though something above matches them.")
    box: list[float] = Field([], description="On `pages`: left, top, right, bottom, as shares from 0 to 1.")
    pages: str = Field("", description="Empty for all.")
    label: str = Field("", max_length=60, description="Printed in each box.")
    colour: Literal["black", "white"] = "black"


class Highlight(Edit):
    """Highlights every match of a phrase, or comments on the first."""

    op: Literal["highlight", "comment"]
    find: str = Field(min_length=1)
    value: str = Field("", description="The comment.")
    pages: str = Field("", description="Empty for all.")


class Entry(Edit):
    name: str
    value: StrictBool | str


def _as_pairs(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    return [{"name": name, "value": "" if one is None else one} for name, one in given.items()]


class Fill(Edit):
    """Fills in a form. A tick box takes true or false."""

    op: Literal["fill"]
    fields: Annotated[list[Entry], BeforeValidator(_as_pairs), Field(min_length=1)]
