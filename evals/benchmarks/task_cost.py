"""What one task costs on SQLite, as a plan grows."""

import statistics
import tempfile
import uuid
from typing import Any

from langgraph.checkpoint.sqlite import SqliteSaver

from evals.benchmarks.measuring import Figure, timed
from evals.benchmarks.stand_ins import SKILL, sleeper, task, turn
from omniio_langgraph import create_omni_graph

SIZES, REPEATS = (10, 100, 1000), 3


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder, SqliteSaver.from_conn_string(f"{folder}/threads.sqlite") as saver:
        config = {"max_tasks": max(SIZES)}
        graph = create_omni_graph(providers={SKILL: sleeper}, workspace=folder, config=config, checkpointer=saver)
        cost = {size: _milliseconds(graph, size) for size in SIZES}
    few, many = SIZES[0], SIZES[-1]
    return [
        *(Figure(f"A task, among {size:,}", cost[size], "ms") for size in SIZES),
        Figure(f"Among {many:,} over among {few}", cost[many] / cost[few], "times", at_most=1.1),
    ]


def _milliseconds(graph: Any, size: int) -> float:
    def once() -> None:
        given = turn(*(task(f"t{number}") for number in range(size)))
        graph.invoke(given, {"configurable": {"thread_id": uuid.uuid4().hex}})

    return 1000 * statistics.median(timed(once) for _ in range(REPEATS)) / size
