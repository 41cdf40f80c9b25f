"""The scenes of a video."""

from typing import Literal

from pydantic import Field

from omniio_langgraph.media.content.base import Content
from omniio_langgraph.media.content.markup import visible_text


class Diagram(Content):
    """A simple drawing whose parts appear one after another."""

    kind: Literal["flow", "cycle", "vectors", "bars"] = "flow"
    labels: list[str]
    values: list[float] = Field([], description="Heights for bars, lengths for vectors.")
    angles: list[float] = Field([], description="For vectors: degrees anticlockwise from pointing right.")


class Point(Content):
    """In the scene's picture, from its top left corner."""

    x: float = Field(ge=0, le=1)
    y: float = Field(ge=0, le=1)


class Pointer(Point):
    shape: Literal["ring", "arrow"] = "ring"
    size: float = Field(0, ge=0, le=1, description="The thing's width, as a share of the picture's. 0 if unknown.")


class Scene(Content):
    title: str = Field("", description="The large words on screen, eight at most.")
    caption: str = Field("", description="A smaller line under the title.")
    narration: str = Field("", description="Whole sentences to be spoken. Empty when the video has no voice.")
    visual: str = Field("", description="Direction for a generated shot, with no lettering. Never shown.")
    picture: int | None = Field(None, description="Which of the pictures and clips to show, from 0.")
    start: float | None = Field(None, ge=0, description="For a clip: the second at which to enter it.")
    diagram: Diagram | None = None
    framing: Literal["auto", "whole", "close", "none"] = Field(
        "auto", description="`whole` crops nothing, `close` moves in on the subject, `none` shows words alone."
    )
    focus: Point | None = Field(None, description="The point of the picture to move in on, where it is known.")
    pointers: list[Pointer] = Field([], max_length=8, description="Drawn on points of the picture, in turn.")
    sound: str = Field("", description="The name of a recording that plays in this scene only.")
    action: str = Field("", description="A call to action of two to five words, shown as a button. Last scene only.")
    preset: str = Field("", description="Only where the advice names a preset of the user's own.")
    html: str = Field("", description="All that is drawn, designed by you, in place of title, caption and diagram.")
    seconds: float | None = Field(None, gt=0, le=600, description="Its least length. Narration lengthens it.")
    exact: bool = Field(False, description="The user stated `seconds`, so it is neither lengthened nor scaled.")

    @property
    def is_directed(self) -> bool:
        """It names a point of its picture."""
        return bool(self.focus or self.pointers)

    @property
    def heading(self) -> str:
        return self.title or self.caption or visible_text(self.html).partition("\n")[0]

    @property
    def words(self) -> str:
        """Those that are on screen."""
        if self.html.strip():
            return " ".join(visible_text(self.html).split())
        return " ".join([self.title, self.caption, self.action, *(self.diagram.labels if self.diagram else ())])


class Storyboard(Content):
    title: str = ""
    scenes: list[Scene] = Field(min_length=1)
    css: str = Field("", description="Shared by the scenes that have `html`.")
    music: str = Field("", description="Mood and instruments of the music, in a few words.")
    art: str = Field("", description="The atmosphere of the abstract backdrop, in a few words. Never shown.")
    accent: Literal["whoosh", "chime", "sparkle", "impact", "pop"] = Field(
        "whoosh", description="The sound that brings in the last scene."
    )
