"""The numbers of a chart."""

from typing import Literal, Self

from pydantic import Field, model_validator

from omniio_langgraph.media.content.base import SOURCE, Content


class Series(Content):
    name: str = ""
    values: list[float | None] = Field(description="One for each label; null where the source has none.")
    kind: Literal["bar", "line", "area"] | None = Field(None, description="Only to combine kinds in one chart.")
    second_axis: bool = Field(False, description="A line on its own axis, for another unit.")


class NumberFormat(Content):
    prefix: str = Field("", description="Such as $.")
    suffix: str = Field("", description="Such as % or kg.")
    style: Literal["plain", "compact", "percent"] = Field("plain", description="compact: 1.2M. percent: 0.25 as 25%.")


class Chart(Content):
    kind: Literal["bar", "line", "area", "scatter", "pie", "doughnut"] = "bar"
    title: str = ""
    labels: list[str] = Field([], description="The categories, or a scatter chart's x values.")
    series: list[Series] = []
    x_label: str = ""
    y_label: str = ""
    stacked: bool = False
    horizontal: bool = False
    highlight: str = Field("", description="The name of one series, or one label, to stand out.")
    number_format: NumberFormat | None = None
    second_format: NumberFormat | None = Field(None, description="For the second axis.")
    source: str = Field("", description=SOURCE)

    @model_validator(mode="after")
    def _has_numbers(self) -> Self:
        if not self.source and not (self.series and "labels" in self.model_fields_set):
            raise ValueError("a chart needs `labels` and `series`, or a `source`")
        return self
