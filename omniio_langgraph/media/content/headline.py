"""Putting a title that the user gave into typed content."""

from typing import TypeVar

from omniio_langgraph.media.content.base import Content
from omniio_langgraph.media.content.copy import Copy
from omniio_langgraph.media.content.deck import Deck
from omniio_langgraph.media.content.storyboard import Storyboard

C = TypeVar("C", bound=Content)


def with_headline(content: C, headline: str | None) -> C:
    """A headline that was given needs no model to copy it."""
    if not headline:
        return content
    content = content.model_copy(update={"headline" if isinstance(content, Copy) else "title": headline}, deep=True)
    if isinstance(content, Storyboard):
        content.scenes[0].title = headline
    if isinstance(content, Deck) and content.slides[0].layout == "title":
        content.slides[0].title = headline
    return content
