"""`make demo` once installed, and how soon the command line answers."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from evals.benchmarks.measuring import Figure, peak_megabytes, timed

OMNIIO, PHOTO = Path(sys.executable).with_name("omniio"), Path(__file__).parents[2] / "examples/espresso.jpg"
BRIEF = 'Launch this espresso, called "Morning Ritual". It is single origin, is roasted every week and costs $14.'
REVISION = "Make the page darker and more elegant."


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(OMNIIO), "run", "--thread", "demo", "--workspace", folder]
        started = time.perf_counter()
        peak = peak_megabytes([*command, BRIEF, "-f", PHOTO])
        seconds = time.perf_counter() - started
        revision = _seconds([*command, REVISION], 1)
    helping, importing = _seconds([OMNIIO, "--help"], 5), _seconds([sys.executable, "-c", "import langgraph.graph"], 5)
    return [
        Figure("The promotion, from the command line", seconds, "s", at_most=30),
        Figure("Its peak memory", peak, "MB", at_most=1000),
        Figure("The page's revision, in a new process", revision, "s"),
        Figure("`omniio --help` over importing LangGraph", helping / importing, "times", at_most=0.33),
    ]


def _seconds(command: list[Path | str], repeats: int) -> float:
    return statistics.median(
        timed(lambda: subprocess.run(command, check=True, capture_output=True)) for _ in range(repeats)
    )
