"""Each schedule against the least time that it could take, with providers that sleep."""

import random
import tempfile
from typing import Any

from langgraph.checkpoint.sqlite import SqliteSaver

from evals.benchmarks.measuring import Figure, timed
from evals.benchmarks.stand_ins import SKILL, sleeper, task, turn
from omniio_langgraph import create_omni_graph

Graph = dict[str, tuple[float, list[str]]]  # seconds and inputs, with each task after its inputs
RANDOM_GRAPHS, TASKS = 3, 14


def run() -> list[Figure]:
    figures = []
    with tempfile.TemporaryDirectory() as folder, SqliteSaver.from_conn_string(f"{folder}/threads.sqlite") as saver:
        for schedule, bound, name in (("eager", _critical_path, "critical path"), ("waves", _waves, "sum of waves")):
            config = {"schedule": schedule}
            graph = create_omni_graph(providers={SKILL: sleeper}, workspace=folder, config=config, checkpointer=saver)
            _seconds(graph, {"warm-up": (0, [])})
            skewed, *others = (
                _seconds(graph, one) / bound(one) for one in [_skewed(), *map(_random, range(RANDOM_GRAPHS))]
            )
            figures += [
                Figure(f"{schedule.capitalize()} over its {name}, a skewed graph", skewed, "times", at_most=1.05),
                Figure(f"The same, the worst of {RANDOM_GRAPHS} random graphs", max(others), "times", at_most=1.05),
            ]
    return figures


def _seconds(graph: Any, tasks: Graph) -> float:
    given = turn(*(task(name, *rest) for name, rest in tasks.items()))
    return timed(lambda: graph.invoke(given, {"configurable": {"thread_id": str(random.random())}}))


def _skewed() -> Graph:
    """Three chains, each slow at another step."""
    return {
        f"t{chain}{step}": (3.0 if chain == step else 0.5, [f"t{chain}{step - 1}"] if step else [])
        for chain in range(3)
        for step in range(3)
    }


def _random(seed: int) -> Graph:
    dice, graph = random.Random(seed), Graph()
    for number in range(TASKS):
        graph[f"t{number}"] = (
            round(dice.uniform(0.3, 2.5), 2),
            dice.sample(list(graph), min(number, dice.randint(0, 2))),
        )
    return graph


def _critical_path(graph: Graph) -> float:
    ends: dict[str, float] = {}
    for name, (seconds, inputs) in graph.items():
        ends[name] = seconds + max(map(ends.__getitem__, inputs), default=0)
    return max(ends.values())


def _waves(graph: Graph) -> float:
    waves: dict[str, int] = {}
    for name, (_, inputs) in graph.items():
        waves[name] = 1 + max(map(waves.__getitem__, inputs), default=0)
    return sum(max(graph[name][0] for name in graph if waves[name] == wave) for wave in set(waves.values()))
