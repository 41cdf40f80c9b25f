"""The sheets of a spreadsheet."""

from typing import Literal, Self

from pydantic import Field, model_validator

from omniio_langgraph.media.content.base import SOURCE, Content


class Formula(Content):
    """The only kind of cell that is calculated. Any string stays text, whatever it starts with."""

    formula: str


class Column(Content):
    name: str
    kind: Literal["auto", "text", "integer", "decimal", "percent", "currency", "date"] = "auto"
    symbol: str = Field("", description="The currency sign.")


class SheetChart(Content):
    kind: Literal["bar", "line", "scatter", "pie"] = "bar"
    title: str = ""
    labels: str = Field(description="The name of the column that holds the categories.")
    values: list[str] = Field(description="The names of the columns to plot.")


class Sheet(Content):
    name: str = ""
    columns: list[Column] = []
    rows: list[list[bool | int | float | str | Formula | None]] = Field(
        [], description="Write dates as YYYY-MM-DD, and 12% as 0.12. The header is row 1, so these start at row 2."
    )
    chart: SheetChart | None = None
    source: str = Field("", description=SOURCE)

    @model_validator(mode="after")
    def _has_columns(self) -> Self:
        if not self.source and "columns" not in self.model_fields_set:
            raise ValueError("a sheet needs `columns`, or a `source`")
        return self


class Workbook(Content):
    title: str = ""
    sheets: list[Sheet] = Field(min_length=1)
