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
    number_format: str = Field("", max_length=255, description="Excel's, in place of the kind's.")
    formula: str = Field("", description="Fills its empty cells, as it reads in the first record: =[@Units]*[@Price].")
    total: bool = Field(False, description="Sums it in a closing row.")


class SheetChart(Content):
    kind: Literal["bar", "line", "scatter", "pie"] = "bar"
    title: str = ""
    labels: str = Field(description="The name of the column that holds the categories.")
    values: list[str] = Field(description="The names of the columns to plot.")


class Sheet(Content):
    name: str = ""
    title: str = Field("", description="In A1. With a title or a note, the header is row 4.")
    note: str = Field("", description="In A2.")
    columns: list[Column] = []
    rows: list[list[bool | int | float | str | Formula | None]] = Field(
        [], description="Write dates as YYYY-MM-DD, and 12% as 0.12. They start under the header."
    )
    chart: SheetChart | None = None
    source: str = Field("", description=SOURCE)
    total_label: str = "Total"

    @property
    def header_row(self) -> int:
        return 4 if self.title or self.note else 1

    @property
    def row_lengths(self) -> range:
        """A row may stop before closing columns that have a formula."""
        typed = max((at for at, one in enumerate(self.columns, 1) if not one.formula), default=0)
        return range(typed, len(self.columns) + 1)

    @model_validator(mode="after")
    def _has_columns(self) -> Self:
        if self.rows and not self.source and "columns" not in self.model_fields_set:
            raise ValueError("a sheet with `rows` needs `columns`, or a `source`")
        return self


class Workbook(Content):
    title: str = ""
    sheets: list[Sheet] = Field(min_length=1)
