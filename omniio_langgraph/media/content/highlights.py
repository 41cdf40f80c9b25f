"""The moments of a recording that are worth a clip of their own."""

from pydantic import Field

from omniio_langgraph.media.content.base import Content


class Spelling(Content):
    heard: str
    right: str


class Highlight(Content):
    headline: str = Field("", description="The hook that is shown over it, eight words at most.")
    start: float = Field(ge=0, description="The second at which its first sentence starts.")
    end: float = Field(gt=0, description="The second at which its last sentence ends.")
    remove_words: list[str] = Field([], description="Quotations from inside it to cut out, such as an aside.")
    spellings: list[Spelling] = Field([], description="Words in it that the transcript has plainly misheard.")


class Highlights(Content):
    clips: list[Highlight] = Field(min_length=1, max_length=20)
