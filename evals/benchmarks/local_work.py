"""One wave of real local work, side by side and in sequence. Needs the `local` extra."""

import statistics
import tempfile
import time
from typing import Any

from evals.benchmarks.measuring import Figure, timed
from omniio_langgraph import create_omni_graph

REPEATS = 3
WORDS = "The harbour opens at dawn. Boats come in on the tide, and the market fills within the hour. "


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        graphs = [create_omni_graph(workspace=folder, config={"max_concurrency": places}) for places in (16, 1)]
        _wave(graphs[0])
        together, in_turn = zip(*([_wave(graph) for graph in graphs] for _ in range(REPEATS)), strict=True)
    seconds, cores = map(statistics.median, zip(*together, strict=True))
    sequence = statistics.median(wall for wall, _ in in_turn)
    return [
        Figure("Two each of music, speech, backgrounds and video, in one wave", seconds, "s"),
        Figure("Cores kept busy", cores, "of 2", at_least=1.7),
        Figure("Over the same work in sequence", seconds / sequence, "times", at_most=1),
    ]


def _wave(graph: Any) -> tuple[float, float]:
    """Its seconds, and the mean number of cores in use."""
    kinds = {
        "generate-music": ("calm piano", {"duration_seconds": 20}),
        "generate-speech": (WORDS * 2, {}),
        "generate-image": ("An abstract background", {}),
        "generate-video": ('The words "Harbour Market"', {"duration_seconds": 4}),
    }
    tasks = [
        {"id": f"{skill}-{take}", "skill": skill, "prompt": prompt, "params": params, "take": take}
        for skill, (prompt, params) in kinds.items()
        for take in (1, 2)
    ]
    state, started = dict[str, Any](), time.process_time()
    seconds = timed(lambda: state.update(graph.invoke({"messages": [], "plan": {"tasks": tasks}})))
    if state["status"] != "done":
        raise RuntimeError(state["problems"])
    return seconds, (time.process_time() - started) / seconds
