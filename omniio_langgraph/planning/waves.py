"""Which tasks can go next, and which never will."""

from collections.abc import Mapping, Sequence

from omniio_langgraph.planning.task_graph import AtomicTask, needs_of

SUCCEEDED = ("done", "reused")


def next_wave(tasks: Sequence[AtomicTask], statuses: Mapping[str, str]) -> tuple[list[AtomicTask], dict[str, str]]:
    """The pending tasks whose inputs are ready, and for each task to skip, the input that it will never get."""
    ready, skipped = [], dict[str, str]()
    for task in tasks:
        if task["id"] in statuses:
            continue
        needs = needs_of(task)
        failed = [name for name in needs if name in skipped or statuses.get(name, "done") not in SUCCEEDED]
        if lost := fatal_loss(task, failed):
            skipped[task["id"]] = lost
        elif all(name in statuses or name in skipped for name in needs):
            ready.append(task)
    return ready, skipped


def fatal_loss(task: AtomicTask, failed: Sequence[str]) -> str | None:
    """The first of these inputs that the task cannot do without."""
    has_nothing = all(edge["source"] in failed for edge in task["inputs"])
    return next((name for name in failed if has_nothing or name not in task.get("optional", ())), None)


def with_dependants(tasks: Sequence[AtomicTask], ids: set[str]) -> set[str]:
    reached = set(ids)
    for task in tasks:
        if reached.intersection(needs_of(task)):
            reached.add(task["id"])
    return reached
