"""A web page written as HTML."""

from pydantic import Field

from omniio_langgraph.media.content.base import Content


class Page(Content):
    html: str = Field(min_length=1, description="The fragment for the page's body.")
    css: str = ""
    title: str = Field("", description="For the browser's tab.")
