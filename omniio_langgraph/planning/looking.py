"""Who looks at a task's pictures: the host within the graph, or a caller who is shown previews."""

from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.rework import REVIEW
from omniio_langgraph.planning.skills.readers import READERS

SEEN_AT_ONCE = 6  # previews, by an agent


def left_to_the_caller(task: Task, inputs: int, *, in_plan: bool, is_leaf: bool) -> dict[str, bool]:
    """The parameters that a task gains when its caller looks. A leaf is one that no other task takes.

    A recipe's review does not look, and nor does the reading of a few pictures that only the caller will see.
    """
    if task.skill == REVIEW:
        return {} if in_plan else {"look": False}
    is_whole = not task.params.keys() & {"question", "start", "end"} and inputs <= SEEN_AT_ONCE
    if is_leaf and is_whole and task.skill in (READERS["image"], READERS["video"]):
        return {"look": False}
    return {"for_caller": True} if is_leaf and task.skill == READERS["document"] else {}
