"""Which skill's rerun could mend a fault. A review names the skill, and the harness finds its nearest task."""

from omniio_langgraph.execution.job import Input

NOBODY = ""
WRITER = "write"
_ASSEMBLERS = {
    **dict.fromkeys(("poster", "cover", "invitation", "card"), "compose-card"),
    "chart": "draw-chart",
    "video": "compose-video",
    "webpage": "compose-page",
    "picture": "generate-image",
    "background": "generate-image",
    "shot": "generate-video",
}


def maker_of(result: Input) -> str:
    """Nobody for a render or an edit, since another take of those is the same."""
    return WRITER if result.asset["type"] == "text" else _ASSEMBLERS.get(result.asset["subtype"], NOBODY)


def artist_of(result: Input) -> str:
    """Whoever generated the pictures in it. Where they are the user's own there is no such task, and no rerun."""
    return "generate-video" if result.asset["type"] == "video" else "generate-image"
