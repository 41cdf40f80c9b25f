"""A text to be set as Word, PDF, Markdown or a lesson page."""

from typing import Literal, Self

from pydantic import Field, model_validator

from omniio_langgraph.media.content.base import Content, Question, Table
from omniio_langgraph.media.content.chart import Chart

BlockKind = Literal[
    "heading", "subheading", "paragraph", "bullets", "numbered", "quote", "table", "picture", "chart", "quiz",
    "figures", "question", "space", "page-break",
]  # fmt: skip


class Block(Content):
    kind: BlockKind = "paragraph"
    text: str = Field("", description="Plain text, with no markup. For a picture, its caption.")
    html: str = Field("", description="In place of `text`, for emphasis, links, code, formulae and the x- parts.")
    aside: str = Field("", description="Set at the right, such as the dates of a job or a question's marks.")
    align: Literal["start", "center", "end", "far-half"] = Field(
        "start", description="Of its text. far-half starts it mid-page, as for a letter's addressee or signature."
    )
    items: list[str] = Field([], description="Of a list. For `figures`, two to four such as `67%: would return`.")
    start: int | None = Field(None, ge=1, le=9999, description="The first number, for a list that carries on.")
    picture: int | None = Field(None, description="Which of the pictures to show, from 0.")
    svg: str = Field("", description="In place of `picture`, a drawing: one <svg> with a viewBox. It may have <text>.")
    width: float | None = Field(None, ge=0.05, le=1, description="Of the picture, as a share of the text's width.")
    table: Table | None = None
    chart: Chart | None = None
    questions: list[Question] = []
    lines: int = Field(0, ge=0, le=100, description="Ruled lines to write on, after it.")
    space: int = Field(0, ge=0, le=25, description="Blank lines after it, as for a signature.")
    answer_line: str = Field("", description="Ends its lines, at the right: `Answer: ________ cm`.")

    @model_validator(mode="after")
    def _shows_one_picture(self) -> Self:
        if self.svg and self.picture is not None:
            raise ValueError("a block takes `svg` or `picture`, so give each a block of its own")
        return self


class Document(Content):
    title: str = ""
    subtitle: str = ""
    blocks: list[Block] = []
    header: str = Field("", description="A line at the top of every page.")
    footer: str = Field("", description="A line beside the page number, in place of the title.")
    number_captions: bool = Field(False, description="Puts Figure 1, Table 1 and so on before the captions.")
    blanks: list[str] = Field([], max_length=6, description="To fill in by hand under the title: Name, Class, Date.")
    landscape: bool = False
    type_size: float | None = Field(None, ge=7, le=24, description="Points. It then stays, whatever the length.")
