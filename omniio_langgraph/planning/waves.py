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
        if lost := [name for name in needs if name in skipped or statuses.get(name, "done") not in SUCCEEDED]:
            skipped[task["id"]] = lost[0]
        elif all(name in statuses for name in needs):
            ready.append(task)
    return ready, skipped


def with_dependants(tasks: Sequence[AtomicTask], ids: set[str]) -> set[str]:
    reached = set(ids)
    for task in tasks:
        if reached.intersection(needs_of(task)):
            reached.add(task["id"])
    return reached
