"""The numbers of a chart."""

from typing import Literal, Self

from pydantic import Field, model_validator

from omniio_langgraph.media.content.base import SOURCE, Content


class Series(Content):
    name: str = ""
    values: list[float | None] = Field(description="One for each label; null where the source has none.")


class Chart(Content):
    kind: Literal["bar", "line", "scatter", "pie"] = "bar"
    title: str = ""
    labels: list[str] = Field([], description="The categories, or a scatter chart's x values.")
    series: list[Series] = []
    x_label: str = ""
    y_label: str = ""
    source: str = Field("", description=SOURCE)

    @model_validator(mode="after")
    def _has_numbers(self) -> Self:
        if not self.source and not (self.series and "labels" in self.model_fields_set):
            raise ValueError("a chart needs `labels` and `series`, or a `source`")
        return self
