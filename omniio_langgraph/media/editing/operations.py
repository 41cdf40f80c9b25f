"""The edits that each kind of file takes. Their docstrings are what a host model is told of them."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, ValidationError, model_validator

from omniio_langgraph.config import problems_of
from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.content.chart import Series
from omniio_langgraph.media.positions import Position

MOST_EDITS = 5000
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # XML cannot hold these

Value: TypeAlias = bool | int | float | str | None
_OR_EMPTY = BeforeValidator(lambda given: given or "")
Colour = Annotated[str, Field(pattern=r"^(#?[0-9a-fA-F]{6})?$")]


class Edit(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _is_storable(cls, given: Any) -> Any:
        waiting = [given]
        while waiting:
            if isinstance(one := waiting.pop(), dict | list):
                waiting += one.values() if isinstance(one, dict) else one
            elif isinstance(one, str) and (found := _UNSTORABLE.search(one)):
                raise ValueError(f"it holds the control character U+{ord(found[0]):04X}, which a file cannot store")
        return given


class Replace(Edit):
    """Every occurrence of some text within a paragraph or cell. Case matters."""

    op: Literal["replace"]
    find: str = Field(min_length=1)
    replacement: str = Field(alias="with")
    at: str = Field("", description="Limits it to one place. Empty for the whole file.")


class SetText(Edit):
    """New text for a paragraph, a table cell, a shape or notes. Words that stay the same keep their formatting."""

    op: Literal["set"]
    at: str
    value: str | list[str] = Field(description="For a paragraph shown as a list, a list of the same length.")


class Insert(Edit):
    """A paragraph beside a paragraph or table, a row beside a row, or a column (t1.c2), like its neighbour."""

    op: Literal["insert"]
    at: str
    value: str | list[str] = Field(description="A paragraph's text, or a row's or column's cells.")
    where: Literal["after", "before"] = "after"
    like: str = Field("", description="Another paragraph or row to take the formatting from.")


class Delete(Edit):
    """Removes what is at an address."""

    op: Literal["delete"]
    at: str


class Picture(Edit):
    """Replaces the picture at an address, within its frame. At a paragraph, slide or cells, adds one."""

    op: Literal["picture"]
    at: str
    file: str = Field(description="An input's name.")
    box: list[float] = Field([], description="On a slide: left, top, right, bottom, as shares from 0 to 1.")
    description: str = Field("", description="Its alternative text.")


class Comment(Edit):
    """A comment in the margin, or a note on a cell."""

    op: Literal["comment"]
    value: str = Field(min_length=1)
    at: str = ""
    find: str = Field("", description="The words that it is about. Empty for all that is at the address.")


class FormatText(Edit):
    """The look of some words, or of all the text at an address or in the file. What is null or empty stays."""

    op: Literal["format"]
    at: str = ""
    find: str = Field("", description="Every occurrence of these words. Empty for all the text.")
    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    colour: str = Field("", pattern=r"^(#?[0-9a-fA-F]{6}|accent[1-6])?$", description="Hex, or the theme's accent1.")
    size: float | None = Field(None, ge=1, le=400, description="In points.")
    font: str = Field("", max_length=64)
    align: Annotated[Literal["", "left", "center", "right", "justify"], _OR_EMPTY] = ""


class Settle(Edit):
    """Accepts or rejects tracked changes, or removes comments. A clean copy is accept, then remove_comments."""

    op: Literal["accept", "reject", "remove_comments"]
    author: str = Field("", description="Only this person's. Empty for everyone's.")
    at: str = Field("", description="Limits it to one place. Empty for the whole file.")


class UseTemplate(Edit):
    """Moves every slide onto another deck's layouts, fonts and colours, after all other edits."""

    op: Literal["template"]
    file: str = Field(description="An input's name.")


class ChartData(Edit):
    """All the labels and series of a native chart, or how it shows its figures. The rest of its look stays."""

    op: Literal["chart"]
    at: str
    labels: list[str] = []
    series: list[Series] = []
    data_labels: bool | None = None
    number_format: str = Field("", max_length=200, pattern=r"^[^\x00-\x1f]*$")

    @model_validator(mode="after")
    def _changes_something(self) -> "ChartData":
        if bool(self.labels) != bool(self.series) or not (
            self.series or self.number_format or self.data_labels is not None
        ):
            raise ValueError("give `labels` and `series` together, or `data_labels` or `number_format`")
        return self


class AddSlide(Edit):
    """A slide from one of the deck's layouts. Where slides are drawn without placeholders, copy one instead."""

    op: Literal["add_slide"]
    title: str = ""
    body: list[str] = Field([], description="Its paragraphs.")
    layout: str = Field("", description="Empty for the plainest that has room for them.")
    to: int = Field(0, ge=0, description="Its position, from 1. 0 is the end.")


class PlaceSlide(Edit):
    """Copies or moves a slide."""

    op: Literal["copy_slide", "move_slide"]
    at: str
    to: int = Field(0, ge=0, description="Its position, from 1. 0 is the end.")


class Pages(Edit):
    """Keeps only these pages or slides, in this order. They are counted as they stand after earlier edits."""

    op: Literal["pages"]
    keep: str = Field(description="Such as 3,1-2,5-")


CellStyle = Annotated[Literal["", "title", "note", "header", "section", "total", "input", "body"], _OR_EMPTY]


class Cell(Edit):
    """An entry of `rows` that is more than a plain value."""

    value: Value = None
    formula: str = ""
    number_format: str = Field("", max_length=255)
    style: CellStyle = Field("", description="On a table row's first cell, section and total take the whole row.")
    name: str = Field("", description="By which formulas can refer to it.")
    across: int = Field(1, ge=1, le=16_384, description="The columns that it fills.")
    down: int = Field(1, ge=1, description="The rows that it fills.")

    @model_validator(mode="after")
    def _is_one_thing(self) -> "Cell":
        if self.formula and self.value not in (None, ""):
            raise ValueError("a cell has a `value` or a `formula`, and not both")
        return self


class SetCells(Edit):
    """One of: a value for every cell of a range, a formula that is filled across it, or rows from its first cell.

    `table` also styles the rows, of which the first holds the headings.
    """

    op: Literal["set", "table"]
    at: str
    value: Value = Field(None, description="2025-06-30, 09:30, 12% and $5 become numbers. Null clears.")
    formula: str = ""
    rows: list[list[Value | Cell]] = []
    source: str = Field("", description="An input that holds a table, whose rows come before `rows`.")
    number_format: str = Field("", max_length=255, description="@ keeps text as it is.")
    formats: list[str] = Field([], description="A number format for each column.")
    style: CellStyle = ""


class InsertCells(Edit):
    """Empty rows (Sales!5:6) or columns (Sales!C:C) at that address, formatted like their neighbours."""

    op: Literal["insert"]
    at: str


class Format(Edit):
    """The look of cells. What is null or empty stays."""

    op: Literal["format"]
    at: str
    number_format: str = Field("", max_length=255, description="Such as 0.0% or yyyy-mm-dd.")
    bold: bool | None = None
    italic: bool | None = None
    colour: Colour = ""
    fill: Colour = ""
    align: Annotated[Literal["", "left", "center", "right"], _OR_EMPTY] = ""
    width: float | None = Field(None, gt=0, le=255, description="Of the columns, in letters.")
    height: float = Field(0, ge=0, le=409, description="Of the rows, in points.")
    style: CellStyle = ""
    size: float = Field(0, ge=0, le=409, description="Of the type, in points.")
    wrap: bool = False
    indent: int = Field(0, ge=0, le=15)
    border: Literal["same", "top", "bottom", "all"] = "same"
    merge: bool = False
    hidden: bool | None = None
    when: str = Field("", description="A formula for the first cell, such as =B2<0. The look holds while it is true.")
    scale: Literal["same", "colours", "bars"] = Field("same", description="Shades cells by their size.")


class NameCells(Edit):
    """A name that formulas can use for a cell or a range."""

    op: Literal["name"]
    at: str
    name: str


class Sort(Edit):
    """Sorts records. `at` is all their columns, without headings or totals."""

    op: Literal["sort"]
    at: str
    by: list[str] = Field(min_length=1, description="Columns' letters. -C puts the largest first.")


class Validate(Edit):
    """What may be typed into cells: one of some choices, a number or date within bounds, or what a formula allows."""

    op: Literal["validate"]
    at: str
    choices: list[str] | str = Field([], description="A list, or the range that holds one.")
    min: str = ""
    max: str = ""
    whole: bool = False
    formula: str = ""
    message: str = Field("", max_length=225)


class Layout(Edit):
    """How the sheet `at` is shown and printed. What is null or empty stays."""

    op: Literal["layout"]
    at: str
    freeze: str = Field("", description="The first cell that scrolls.")
    filter: str = Field("", description="A range, with its headings.")
    gridlines: bool | None = None
    orientation: Literal["same", "portrait", "landscape"] = "same"
    paper: Literal["same", "a4", "a3", "letter"] = "same"
    fit: Literal["same", "width", "page"] = "same"
    print_area: str = ""
    repeat: str = Field("", description="The rows at the top of each page, such as 4:4.")
    protect: bool = Field(False, description="Locks all but the cells of the style `input`, with no password.")
    to: int = Field(0, ge=0, description="Its position among the sheets, from 1.")


class NameSheet(Edit):
    """Adds a sheet at the end, or renames the sheet `at`, or puts a copy of it at the end."""

    op: Literal["add_sheet", "rename_sheet", "copy_sheet"]
    name: str
    at: str = ""


class AddChart(Edit):
    """A native chart of cells."""

    op: Literal["add_chart"]
    at: str = Field(
        description="The range that it covers, or its top left cell. It replaces a chart that starts there."
    )
    labels: str = Field(description="A range in one column or row, without its heading.")
    values: Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)] = Field(
        min_length=1, description="Such a range for each series. The text before it names it."
    )
    kind: Literal["bar", "line", "area", "scatter", "pie", "doughnut"] = "bar"
    lines: list[str] = Field([], description="More series, drawn as lines over the bars.")
    second_axis: bool = Field(False, description="For `lines`.")
    stacked: bool = False
    horizontal: bool = False
    show_values: bool = False
    x_title: str = ""
    y_title: str = ""
    title: str = ""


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


Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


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


_OF_SHEETS: TypeAlias = Format | NameSheet | AddChart | NameCells | Validate | Layout | Sort
EDITS: dict[str, Any] = {
    "docx": Replace | SetText | Insert | Delete | Picture | Comment | Settle | FormatText,
    "pptx": Replace
    | SetText
    | Insert
    | Delete
    | Picture
    | ChartData
    | AddSlide
    | PlaceSlide
    | Pages
    | UseTemplate
    | FormatText,
    "xlsx": Replace | SetCells | InsertCells | Delete | Picture | Comment | _OF_SHEETS,
    "pdf": Merge | Pages | Split | Rotate | Number | Stamp | Fill | Redact | Highlight,
}


def kinds_of(format: str) -> dict[str, type[Edit]]:
    """By `op`."""
    return {op: kind for kind in get_args(EDITS[format]) for op in get_args(kind.model_fields["op"].annotation)}


def read_edits(given: Sequence[Any], format: str) -> list[Edit]:
    """Raises MediaError with the problems of them all."""
    if len(given) > MOST_EDITS:
        raise MediaError(f"There are more than {MOST_EDITS:,} edits. Send them in several tasks.")
    kinds = kinds_of(format)
    edits, problems = [], []
    for number, one in enumerate(given, 1):
        if not isinstance(one, dict) or not isinstance(op := one.get("op"), str):
            problems.append(f"Edit {number} is not an object with an `op`. {suggestion('', kinds)}")
        elif op not in kinds:
            problems.append(f"Edit {number}: {format.upper()} files take no {op[:40]!r}. {suggestion(op, kinds)}")
        else:
            try:
                edits.append(kinds[op].model_validate(one))
            except ValidationError as error:
                problems += (f"Edit {number} ({op}): {problem}." for problem in problems_of(error))
    if problems:
        raise MediaError(" ".join(problems[:10]))
    return edits
