"""The numbers of a chart."""

from typing import Literal

from pydantic import Field

from omniio_langgraph.media.content.base import Content


class Series(Content):
    name: str = ""
    values: list[float | None] = Field(description="One for each label; null where the source has none.")


class Chart(Content):
    kind: Literal["bar", "line", "scatter", "pie"] = "bar"
    title: str = ""
    labels: list[str] = Field(description="The categories, or a scatter chart's x values.")
    series: list[Series] = Field(min_length=1)
    x_label: str = ""
    y_label: str = ""
