"""Putting tasks after their inputs."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter


def in_order(needs: Mapping[str, Iterable[str]]) -> tuple[list[str], list[str]]:
    """Every id, each after the ids that it needs, and a problem naming each cycle that had to be cut for that."""
    graph = {name: [need for need in wanted if need in needs] for name, wanted in needs.items()}
    problems: list[str] = []
    while True:
        sorter = TopologicalSorter(dict.fromkeys(graph, ()))  # added first, so that ties keep the given order
        for name, wanted in graph.items():
            sorter.add(name, *wanted)
        try:
            return list(sorter.static_order()), problems
        except CycleError as error:
            cycle = error.args[1]
            problems.append(f"Tasks form a cycle: {' > '.join(cycle)}. Remove one of those inputs.")
            for name in cycle:
                graph[name] = [need for need in graph[name] if need not in cycle]


def owner(reference: str, ids: Iterable[str]) -> str | None:
    """The task that an input names, itself ("video") or by one of its steps ("video.story#scenes.2")."""
    name = reference.partition("#")[0]
    while name and name not in ids:
        name = name.rpartition(".")[0]
    return name or None
