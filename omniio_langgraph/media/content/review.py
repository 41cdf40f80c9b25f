"""What a review found wrong with a result."""

from omniio_langgraph.media.content.base import Content


class Fault(Content):
    message: str
    blame: str = ""  # the skill whose rerun could mend it; empty when no rerun would


class Review(Content):
    faults: list[Fault] = []
