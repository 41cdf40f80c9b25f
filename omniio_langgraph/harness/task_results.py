"""Making and reading the results of tasks."""

from collections.abc import Mapping

from omniio_langgraph.execution.task_result import TaskResult, TaskStatus, new_result
from omniio_langgraph.planning.task_graph import AtomicTask, Edge
from omniio_langgraph.registry.results import StoredResult


def result_of(
    task: AtomicTask, status: TaskStatus, stored: StoredResult | None = None, error: str | None = None
) -> TaskResult:
    """For a task that does not go through its provider chain."""
    return new_result(task["id"], task["skill"], task["wave"], status, stored, error)


def skipped_for(task: AtomicTask, lost: str) -> TaskResult:
    return result_of(task, "skipped", error=f"It needs {lost}, which gave no result.")


def assets_along(edge: Edge, outcomes: Mapping[str, TaskResult]) -> list[str]:
    """The asset ids that an edge carries. A task that gave nothing carries none."""
    if not edge["is_task"]:
        return [edge["source"]]
    if not (result := outcomes.get(edge["source"])):
        return []
    subtype, _, index = ("", "", edge["pick"]) if edge["pick"].isdecimal() else edge["pick"].partition(".")
    ids = result["extras"].get(subtype, []) if subtype else result["outputs"]
    return ids[int(index) : int(index) + 1] if index.isdecimal() else ids
