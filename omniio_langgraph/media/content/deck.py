"""The slides of a presentation."""

from typing import Literal

from pydantic import Field

from omniio_langgraph.media.content.base import Content, Table
from omniio_langgraph.media.content.chart import Chart


class Slide(Content):
    layout: Literal["title", "section", "bullets", "picture", "table", "chart"] = "bullets"
    title: str = ""
    subtitle: str = ""
    bullets: list[str] = []
    picture: int | None = Field(None, description="Which of the pictures to show, from 0.")
    table: Table | None = None
    chart: Chart | None = None
    notes: str = Field("", description="What the speaker says.")


class Deck(Content):
    title: str = ""
    slides: list[Slide] = Field(min_length=1, description="Every slide, the title slide included.")
