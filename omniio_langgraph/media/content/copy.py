"""The words of a poster, a cover or a landing page."""

from pydantic import Field

from omniio_langgraph.media.content.base import Content


class Detail(Content):
    label: str = Field("", description="Such as Date, Place or Price.")
    value: str


class Copy(Content):
    headline: str
    eyebrow: str = Field("", description="One to four words above the headline.")
    subhead: str = Field("", description="One line that supports the headline.")
    points: list[str] = Field([], description="Features or benefits, a few words each.")
    details: list[Detail] = Field([], description="Stated facts that must be shown: price, date, time, place, address.")
    body: str = Field("", description="A short paragraph, for a page. Posters leave it out.")
    action: str = Field("", description="A call to action of two to five words.")
    link: str = Field("", description="Where the action leads. Only an address that the user gave.")
    art: str = Field("", description="Direction for a background picture with no lettering. Never shown.")
