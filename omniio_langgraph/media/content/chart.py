"""The numbers of a chart."""

from typing import Literal

from pydantic import Field

from omniio_langgraph.media.content.base import Content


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
    labels: list[str] = Field(description="The categories, or a scatter chart's x values.")
    series: list[Series] = Field(min_length=1)
    x_label: str = ""
    y_label: str = ""
    stacked: bool = False
    horizontal: bool = False
    highlight: str = Field("", description="The name of one series, or one label, to stand out.")
    number_format: NumberFormat | None = None
    second_format: NumberFormat | None = Field(None, description="For the second axis.")
