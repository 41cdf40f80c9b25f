"""Text files that are finished, and only need saving."""

from typing import Self

from pydantic import Field, model_validator

from omniio_langgraph.media.content.base import Content


class TextFile(Content):
    text: str = Field(pattern=r"\S", description="The whole file, which is saved as it is.")

    @property
    def ended(self) -> str:
        return self.text if self.text.endswith("\n") else f"{self.text}\n"


class WrittenCue(Content):
    start: float = Field(ge=0, description="In seconds.")
    end: float
    text: str = Field(pattern=r"\S", description="Its line breaks are kept. With none, it is wrapped.")

    @model_validator(mode="after")
    def _lasts(self) -> Self:
        if self.end <= self.start:
            raise ValueError("a cue's `end` must be after its `start`")
        return self


class Cues(Content):
    cues: list[WrittenCue] = Field(min_length=1, max_length=10_000)
