"""A text to be set as Word, PDF, Markdown or a lesson page."""

from typing import Literal

from pydantic import Field

from omniio_langgraph.media.content.base import Content, Question, Table
from omniio_langgraph.media.content.chart import Chart


class Block(Content):
    kind: Literal[
        "heading", "subheading", "paragraph", "bullets", "numbered", "quote", "table", "picture", "chart", "quiz"
    ] = "paragraph"
    text: str = Field("", description="Plain text, with no markup. For a picture, its caption.")
    html: str = Field("", description="In place of `text`, for emphasis, links, code, formulae and the x- parts.")
    aside: str = Field("", description="Set at the right of a subheading, such as the dates of a job.")
    items: list[str] = []
    picture: int | None = Field(None, description="Which of the pictures to show, from 0.")
    table: Table | None = None
    chart: Chart | None = None
    questions: list[Question] = []


class Document(Content):
    title: str = ""
    subtitle: str = ""
    blocks: list[Block] = []
