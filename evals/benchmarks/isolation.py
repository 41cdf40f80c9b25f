"""What `isolation = "process"` adds to a warm task, and to the demo. The two settings take turns."""

import statistics
import subprocess
import tempfile
import time
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from evals.benchmarks.demo import BRIEF, OMNIIO, PHOTO
from evals.benchmarks.measuring import Figure, timed
from evals.benchmarks.stand_ins import SKILL, SimulatedModel, turn
from omniio_langgraph import create_omni_graph

SETTINGS, TASKS, DEMOS = ("thread", "process"), 40, 3
EFFECT = {"skill": "generate-sfx", "prompt": "A click", "params": {"duration_seconds": 0.5}}
WRITING = {"skill": SKILL, "prompt": "Some notes"}


def run() -> list[Figure]:
    model = SimulatedModel(answer=lambda messages, tools: "# Notes\n\nA few words.")
    demos = [[_demo(isolation) for isolation in SETTINGS] for _ in range(DEMOS)]
    here, apart = (statistics.median(seconds for seconds, _ in runs) for runs in zip(*demos, strict=True))
    megabytes = [max(peak for _, peak in runs) for runs in zip(*demos, strict=True)]
    return [
        Figure("Added to a warm task", _added(EFFECT, None), "ms", at_most=25),
        Figure("Added to one that calls the host model", _added(WRITING, model), "ms", at_most=25),
        Figure("The promotion from the command line, on threads", here, "s"),
        Figure("With workers, which start cold, over that", apart / here, "times", at_most=1.1),
        Figure("Peak memory of all its processes, on threads", megabytes[0], "MB"),
        Figure("With workers", megabytes[1], "MB"),
    ]


def _added(task: dict[str, Any], model: SimulatedModel | None) -> float:
    def once(graph: Any) -> None:
        state = graph.invoke(turn({"id": uuid.uuid4().hex, **task}))
        assert [one["status"] for one in state["tasks"]] == ["done"], state["problems"]

    with tempfile.TemporaryDirectory() as folder:
        graphs = [create_omni_graph(model, workspace=folder, config={"isolation": one}) for one in SETTINGS]
        pairs = [[timed(partial(once, graph)) for graph in graphs] for _ in range(TASKS)]
    return 1000 * statistics.median(apart - here for here, apart in pairs)


def _demo(isolation: str) -> tuple[float, float]:
    """Its seconds, and its peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "omniio.toml").write_text(f'isolation = "{isolation}"')
        started, peak = time.perf_counter(), 0
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([OMNIIO, "run", BRIEF, "-f", PHOTO], cwd=folder, **quiet) as program:
            while program.poll() is None:
                with suppress(psutil.Error, subprocess.TimeoutExpired):
                    family = [parent := psutil.Process(program.pid), *parent.children(recursive=True)]
                    peak = max(peak, sum(one.memory_info().rss for one in family))
                    program.wait(0.25)
        assert program.returncode == 0
        return time.perf_counter() - started, peak / 1e6
