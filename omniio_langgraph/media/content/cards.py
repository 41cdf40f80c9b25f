"""A set of cards in one style."""

from typing import Literal

from pydantic import Field

from omniio_langgraph.media.content.base import Content, Mark, Question, Table
from omniio_langgraph.media.content.chart import Chart

CardKind = Literal[
    "fact", "step", "steps", "checklist", "comparison", "timeline", "quiz", "storyboard", "annotated", "chart"
]


class Item(Content):
    """One step, check, date or storyboard frame."""

    text: str
    label: str = Field("", description="Its short heading, or its date on a timeline.")
    picture: int | None = Field(None, description="Which of the pictures and clips to show, from 0.")
    second: float | None = Field(None, ge=0, description="For a clip: the moment to show.")


class Card(Content):
    kind: CardKind = Field("fact", description="`step` is one step on its own card; `steps` lists them all on one.")
    title: str = ""
    body: str = ""
    picture: int | None = Field(None, description="Which of the pictures and clips to show, from 0.")
    second: float | None = Field(None, ge=0, description="For a clip: the moment to show.")
    items: list[Item] = Field([], description="For steps, checklist, timeline and storyboard.")
    table: Table | None = Field(None, description="For a comparison.")
    questions: list[Question] = Field([], description="For a quiz.")
    marks: list[Mark] = Field([], description="For an annotated picture.")
    chart: Chart | None = None
    preset: str = Field("", description="Only where the advice names a preset of the user's own.")
    html: str = Field("", description="The whole card, designed by you, in place of the other fields.")


class Cards(Content):
    title: str = Field("", description="The name of the set, shown small on each card.")
    cards: list[Card] = Field(min_length=1)
    css: str = Field("", description="Shared by the cards that have `html`.")
