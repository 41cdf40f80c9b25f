"""`python -m evals.benchmarks [NAME]...`: each benchmark beside its baseline, as rows of a Markdown table."""

import multiprocessing
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from evals.benchmarks.measuring import Figure

NAMES = (
    "demo",
    "ways_in",
    "scheduling",
    "tool_loop",
    "conversation",
    "task_cost",
    "isolation",
    "growth",
    "local_work",
    "mcp_connection",
    "reading",
    "tables",
    "transcription",
    "video",
    "recordings",
    "motion",
    "turntable",
    "deck",
)


def main() -> int:
    parser = ArgumentParser(prog="python -m evals.benchmarks", description="Exits with 1 if a target is missed.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}; by default all")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"There is no benchmark {min(unknown)!r}. Choose from: {', '.join(NAMES)}.")
    missed = False
    for name in names:
        # A process for each, so that none inherits another's warm caches or garbage.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            figures = pool.submit(import_module(f"evals.benchmarks.{name}").run).result()
        print(f"\n### {name}\n\n| Measure | Value | Target |\n|---|---|---|", *map(_row, figures), sep="\n", flush=True)
        missed |= not all(figure.met for figure in figures)
    return int(missed)


def _row(figure: Figure) -> str:
    bounds = {"at least": figure.at_least, "at most": figure.at_most}
    target = ", ".join(f"{words} {bound:g}" for words, bound in bounds.items() if bound is not None)
    value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    return f"| {figure.name} | {value} {figure.unit} | {target}{'' if figure.met else ': **missed**'} |"


if __name__ == "__main__":
    sys.exit(main())
