"""The slides of a presentation."""

from typing import Literal

from pydantic import Field

from omniio_langgraph.media.content.base import Content, Table
from omniio_langgraph.media.content.chart import Chart

SlideLayout = Literal[
    "title", "section", "bullets", "picture", "table", "chart",
    "figures", "timeline", "process", "comparison", "quote", "agenda", "full-picture",
]  # fmt: skip


class Point(Content):
    label: str = Field("", description="The figure, the date, the step's name, or the name of what is compared.")
    text: str = Field("", description="What it means. In a comparison, one line for each point.")


class Slide(Content):
    layout: SlideLayout = "bullets"
    title: str = ""
    subtitle: str = ""
    bullets: list[str] = Field(
        [], description="Also under figures or beside a chart. `Lead: detail` sets the lead bold."
    )
    emphasis: list[str] = Field([], description="Words of the bullets to set bold, in the accent colour.")
    reveal: bool = Field(False, description="The bullets appear one a click, as for a worked example.")
    items: list[Point] = Field([], description="For figures, timeline, process and comparison.")
    picture: int | None = Field(None, description="Which of the pictures to show, from 0.")
    table: Table | None = None
    chart: Chart | None = None
    footnote: str = Field("", description="Where its facts come from, set small at the foot.")
    preset: str = Field("", description="Only where the advice names a preset of the user's own.")
    html: str = Field("", description="The whole slide, designed by you, in place of every field but `notes`.")
    notes: str = Field("", description="What the speaker says.")


class Deck(Content):
    title: str = ""
    slides: list[Slide] = Field(min_length=1, description="Every slide, the title slide included.")
    css: str = Field("", description="Shared by the slides that have `html`.")
