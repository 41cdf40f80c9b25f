"""Checkpoint bytes on SQLite after 200 turns over those after 100. Growth in step with the turns gives 2."""

import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from typing import Any

from langchain.agents import create_agent
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph

from evals.benchmarks.measuring import Figure, timed
from evals.benchmarks.stand_ins import SKILL, SimulatedModel, planner, sleeper, task, turn
from examples.compact_subgraph import compact
from omniio_langgraph import OmniMiddleware, OmniState, create_omni_graph

TURNS = 200


def run() -> list[Figure]:
    root, seconds = _grown(lambda saver, **options: create_omni_graph(checkpointer=saver, **options))
    small, _ = _grown(lambda saver, **options: _parent(compact(**options), saver))
    plain, _ = _grown(lambda saver, **options: _parent(create_omni_graph(**options), saver))
    ours, _ = _grown(_agent, _bytes_beside_messages)
    late, early = statistics.median(seconds[-10:]), statistics.median(seconds[5:15])
    return [
        Figure("As root", root[1] / root[0], "times", at_most=2.5),
        Figure(f"As root, after {TURNS} turns", root[1] / 1e6, "MB"),
        Figure(f"As root, a turn's time at {TURNS} over that at 10", late / early, "times", at_most=2),
        Figure("As a compact subgraph", small[1] / small[0], "times", at_most=2.5),
        Figure("As a plain subgraph", plain[1] / plain[0], "times"),
        Figure(f"As a plain subgraph, after {TURNS} turns", plain[1] / 1e6, "MB"),
        Figure("As middleware, all but the agent's own `messages`", ours[1] / ours[0], "times", at_most=2.5),
    ]


def _bytes(saver: SqliteSaver) -> float:
    checkpoints = "select total(length(checkpoint) + length(metadata)) from checkpoints"
    return float(saver.conn.execute(f"select ({checkpoints}) + total(length(value)) from writes").fetchone()[0])


def _bytes_beside_messages(saver: SqliteSaver) -> float:
    """`create_agent` stores the whole conversation at every step, with or without the middleware."""
    size = saver.conn.execute("select total(length(value)) from writes where channel != 'messages'").fetchone()[0]
    for stored in saver.conn.execute("select type, checkpoint from checkpoints"):
        checkpoint = saver.serde.loads_typed(stored)
        checkpoint["channel_values"].pop("messages", None)
        size += len(saver.serde.dumps_typed(checkpoint)[1])
    return float(size)


def _grown(
    build: Callable[..., Any], measure: Callable[[SqliteSaver], float] = _bytes
) -> tuple[list[float], list[float]]:
    """The bytes half way and at the end, and each turn's seconds."""
    sizes, seconds = [], []
    with tempfile.TemporaryDirectory() as folder, SqliteSaver.from_conn_string(f"{folder}/threads.sqlite") as saver:
        graph = build(saver, providers={SKILL: sleeper}, workspace=folder)
        for number in range(1, TURNS + 1):
            seconds.append(timed(partial(graph.invoke, turn(task(f"t{number}")), {"configurable": {"thread_id": "a"}})))
            if number in (TURNS // 2, TURNS):
                sizes.append(measure(saver))
    return sizes, seconds


def _parent(node: Any, saver: SqliteSaver) -> Any:
    return StateGraph(OmniState).add_node("omni", node).add_edge(START, "omni").compile(saver)


def _agent(saver: SqliteSaver, **options: Any) -> Any:
    return create_agent(SimulatedModel(answer=planner), middleware=[OmniMiddleware(**options)], checkpointer=saver)
