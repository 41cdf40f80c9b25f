"""What all typed content shares."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat


class Content(BaseModel):
    """Words and structure, with no layout. Field descriptions are read by the host model that fills them in."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


SOURCE = "An input that holds a table, whose rows then fill this in."


class Table(Content):
    header: list[str] = []
    rows: list[list[str]] = []
    caption: str = ""
    source: str = Field("", description=SOURCE)
    align: list[Literal["left", "center", "right"]] = Field([], description="By column. Unset, figures go right.")
    widths: list[PositiveFloat] = Field([], description="By column, in proportion.")
    total: bool | None = Field(None, description="Whether the last row is a total, set bold. Unset, it is detected.")
    highlight: str = Field("", description="The first cell of one row, to stand out.")


class Mark(Content):
    """A label that points at a place in a picture."""

    label: str
    x: float | None = Field(None, ge=0, le=1, description="From the left edge, 0 to 1. Null unless the notes say.")
    y: float | None = Field(None, ge=0, le=1, description="From the top edge, 0 to 1.")
    close_up: bool = Field(False, description="Also show this place enlarged.")


class Question(Content):
    question: str
    options: list[str] = []
    answer: str = ""


def strings_in(value: Any) -> Iterator[str]:
    """Of dumped content."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from strings_in(part)


def with_strings(value: Any, change: Callable[[str], str]) -> Any:
    """Dumped content, with each of its strings changed."""
    if isinstance(value, dict):
        return {name: with_strings(part, change) for name, part in value.items()}
    if isinstance(value, list):
        return [with_strings(part, change) for part in value]
    return change(value) if isinstance(value, str) else value
