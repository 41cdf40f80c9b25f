"""Where the boxes of a turn's graph and the bars of its timeline go."""

from collections.abc import Mapping, Sequence
from statistics import mean
from typing import Any

from omniio_langgraph.planning.task_graph import AtomicTask, needs_of

WIDTH, HEIGHT, ACROSS, DOWN, TOP = 156, 44, 196, 58, 26
LONGEST_LABEL = 17  # characters that fit a box in a wide system font


def graph_of(tasks: Sequence[AtomicTask], statuses: Mapping[str, str]) -> dict[str, Any]:
    """A column for each wave. A task sits near the mean height of its inputs, which untangles most edges."""
    waves = [[task for task in tasks if task["wave"] == wave] for wave in sorted({task["wave"] for task in tasks})]
    rows = max(map(len, waves), default=0)
    places: dict[str, tuple[float, float]] = {}
    for column, wave in enumerate(waves):
        wave.sort(key=lambda task: mean([places[name][1] for name in needs_of(task)] or [0]))
        for row, task in enumerate(wave):
            places[task["id"]] = 1 + column * ACROSS, TOP + (row + (rows - len(wave)) / 2) * DOWN
    edges = []
    for need, name in [(need, task["id"]) for task in tasks for need in needs_of(task)]:
        (x1, y1), (x2, y2) = places[need], places[name]
        x1, y1, y2, bend = x1 + WIDTH, y1 + HEIGHT / 2, y2 + HEIGHT / 2, (ACROSS - WIDTH) * 0.7
        edges.append(f"M{x1},{y1} C{x1 + bend},{y1} {x2 - bend},{y2} {x2},{y2}")
    return {
        "size": (len(waves) * ACROSS - ACROSS + WIDTH + 2 if waves else 0, TOP + rows * DOWN),
        "box": (WIDTH, HEIGHT),
        "waves": [(wave[0]["wave"], places[wave[0]["id"]][0]) for wave in waves],
        "edges": edges,
        "nodes": [
            {
                **task,
                "at": places[task["id"]],
                "label": _short(task["id"]),
                "status": statuses.get(task["id"], "stopped"),
            }
            for task in tasks
        ],
    }


def timeline_of(tasks: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Each bar as percentages of the turn's length."""
    ran = [task for task in tasks if task["started"] and task["finished"]]
    start = min((task["started"] for task in ran), default=0)
    seconds = max(max((task["finished"] for task in ran), default=0) - start, 0.001)
    rows = []
    for task in tasks:
        began, took = (task["started"] - start, task["finished"] - task["started"]) if task in ran else (0, 0)
        rows.append({**task, "seconds": took, "left": 100 * began / seconds, "width": 100 * took / seconds})
    return {"seconds": seconds, "rows": rows}


def _short(name: str) -> str:
    while len(name) > LONGEST_LABEL and name.count(".") > 1:
        name = name.partition(".")[2]
    return name if len(name) <= LONGEST_LABEL else f"…{name[1 - LONGEST_LABEL :]}"
