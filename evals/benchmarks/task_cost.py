"""What one task costs on SQLite, beside a bare `Send` graph."""

import operator
import statistics
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph
from langgraph.types import Send

from evals.benchmarks.measuring import Figure, timed
from evals.benchmarks.stand_ins import SKILL, sleeper, task, turn
from omniio_langgraph import create_omni_graph

SIZES, REPEATS = (10, 100, 1000), 3


class Fan(TypedDict):
    plan: dict[str, Any]
    results: Annotated[list[str], operator.add]


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder, SqliteSaver.from_conn_string(f"{folder}/threads.sqlite") as saver:
        config = {"max_tasks": max(SIZES)}
        omni = create_omni_graph(providers={SKILL: sleeper}, workspace=folder, config=config, checkpointer=saver)
        graphs = omni, _fan(str, saver), _fan(_filer(folder), saver)
        ours, bare, filing = ({size: _milliseconds(graph, size) for size in SIZES} for graph in graphs)
    few, many = SIZES[0], SIZES[-1]
    return [
        *(Figure(f"A task, among {size:,}", ours[size], "ms") for size in SIZES),
        Figure(f"Among {many:,} over among {few}", ours[many] / ours[few], "times", at_most=1.1),
        *(Figure(f"Over a bare `Send`, among {size:,}", ours[size] / bare[size], "times", at_most=2) for size in SIZES),
        Figure(f"Over a `Send` that writes the same four files, among {many:,}", ours[many] / filing[many], "times"),
    ]


def _milliseconds(graph: Any, size: int) -> float:
    def once() -> None:
        given = turn(*(task(f"t{number}") for number in range(size)))
        graph.invoke(given, {"configurable": {"thread_id": uuid.uuid4().hex}})

    return 1000 * statistics.median(timed(once) for _ in range(REPEATS)) / size


def _fan(work: Callable[[str], str], saver: SqliteSaver) -> Any:
    graph = StateGraph(Fan).add_node("work", lambda one: {"results": [work(one["prompt"])]})
    graph.add_conditional_edges(START, lambda state: [Send("work", one) for one in state["plan"]["tasks"]])
    return graph.compile(saver)


def _filer(folder: str) -> Callable[[str], str]:
    """An asset, its record, its thread's right to it and its signature, each written atomically."""

    def file(text: str) -> str:
        name = uuid.uuid4().hex
        for key in (f"files/{name}/a.md", f"registry/{name}.json", f"assets/{name}", f"results/{name}/a.json"):
            (path := Path(folder, "bare", key)).parent.mkdir(parents=True, exist_ok=True)
            (draft := path.with_suffix(".part")).write_text(text)
            draft.replace(path)
        return name

    return file
