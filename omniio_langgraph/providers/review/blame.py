"""Whose rerun could mend a fault. A review names a role or an input's maker, and the graph finds the nearest task."""

from omniio_langgraph.execution.job import Input
from omniio_langgraph.media.content.review import blame_role

NOBODY = ""
WRITER = blame_role("words")


def maker_of(result: Input) -> str:
    if result.asset["type"] == "text":
        return WRITER
    # Another take of an edit is the same, so an edited picture is mended only by drawing its original again.
    return result.maker or (artist_of(result) if result.asset["subtype"] == "picture" else NOBODY)


def artist_of(result: Input) -> str:
    """Whoever generated the pictures in it. Where they are the user's own there is no such task, and no rerun."""
    return blame_role("footage" if result.asset["type"] == "video" else "pictures")
