"""What a review found wrong with a result."""

from typing import Literal

from omniio_langgraph.media.content.base import Content

# What a skill can mend by another take: its own result, or the part that it gives to another's.
Role = Literal["result", "words", "pictures", "footage", "speech", "music"]
LAYOUT = "Layout, "  # begins a shortfall that the writer of a page's words could mend


def blame_role(role: Role) -> str:
    """No skill's name has a colon, so the two cannot be confused."""
    return f"role:{role}"


class Fault(Content):
    message: str
    blame: str = ""  # the skill whose rerun could mend it, or its role as "role:words"; empty when no rerun would


class Review(Content):
    faults: list[Fault] = []
