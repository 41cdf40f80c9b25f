"""A conversation to be spoken, with a voice for each speaker."""

from pydantic import Field

from omniio_langgraph.media.content.base import Content


class Speaker(Content):
    name: str
    voice: str = Field("", description="female, male, british, or a voice's name.")


class Turn(Content):
    speaker: str = Field(description="A name. It is not spoken.")
    text: str = Field(description="Only the words that are said.")
    pause: float | None = Field(None, ge=0, le=30, description="Seconds of silence first. Null gives a natural pause.")


class Dialogue(Content):
    title: str = Field("", description="Not spoken.")
    speakers: list[Speaker] = Field([], description="One who is not listed gets a voice unlike the others.")
    lines: list[Turn] = Field(min_length=1)
    music: str = Field("", description="For a podcast: mood and instruments of its theme, in a few words.")
