"""The edits that only a workbook takes. Their docstrings are what a host model is told of them."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from omniio_langgraph.media.editing.operations import OR_EMPTY, Colour, Edit, Texts, Value

CellStyle = Annotated[Literal["", "title", "note", "header", "section", "total", "input", "body"], OR_EMPTY]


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
    fill: Literal["none"] | Colour = ""
    align: Annotated[Literal["", "left", "center", "right"], OR_EMPTY] = ""
    width: float | None = Field(None, gt=0, le=255, description="Of the columns, in letters.")
    height: float = Field(0, ge=0, le=409, description="Of the rows, in points.")
    style: CellStyle = ""
    size: float = Field(0, ge=0, le=409, description="Of the type, in points.")
    wrap: bool = False
    indent: int = Field(0, ge=0, le=15)
    border: Literal["same", "top", "bottom", "all", "none"] = "same"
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
    values: Texts = Field(min_length=1, description="Such a range for each series. The text before it names it.")
    kind: Literal["bar", "line", "area", "scatter", "pie", "doughnut"] = "bar"
    lines: list[str] = Field([], description="More series, drawn as lines over the bars.")
    second_axis: bool = Field(False, description="For `lines`.")
    stacked: bool = False
    horizontal: bool = False
    show_values: bool = False
    x_title: str = ""
    y_title: str = ""
    title: str = ""
