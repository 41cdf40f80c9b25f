"""What all edits share, and those of words and slides. Their docstrings are what a host model is told of them."""

import re
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from omniio_langgraph.media.content.chart import Series

_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # XML cannot hold these

Value: TypeAlias = bool | int | float | str | None
OR_EMPTY = BeforeValidator(lambda given: given or "")
Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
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
    align: Annotated[Literal["", "left", "center", "right", "justify"], OR_EMPTY] = ""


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
