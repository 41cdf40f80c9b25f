"""A set of cards in one style."""

from typing import Any, Literal

from pydantic import Field, field_validator

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.base import Content, Mark, Question, Table
from omniio_langgraph.media.content.chart import Chart
from omniio_langgraph.media.content.page_sizes import read_size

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
    size: str = Field("", description="Only where the cards differ in size: 1200x628, A5 or 85x55mm.")

    @field_validator("size")
    @classmethod
    def _is_a_size(cls, size: str) -> str:
        try:
            read_size(size or "A4")
        except MediaError as error:
            raise ValueError(str(error)) from None
        return size


class Cards(Content):
    title: str = Field("", description="The name of the set, shown small on each card.")
    cards: list[Card] = Field(min_length=1)
    css: str = Field("", description="Shared by the cards that have `html`.")
    source: str = Field("", description="An input's table. The cards repeat for each row, with {{column}} filled in.")
    rows: list[list[str]] = Field([], description="In place of `source`: the columns' names, then each row.")

    @field_validator("rows", mode="before")
    @classmethod
    def _as_lists(cls, rows: Any) -> Any:
        """Rows may come as objects too, and an empty cell as null."""
        if isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows):
            names = list(dict.fromkeys(name for row in rows for name in row))
            rows = [names, *([row.get(name) for name in names] for row in rows)]
        if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
            return rows
        return [["" if cell is None else cell for cell in row] for row in rows]
