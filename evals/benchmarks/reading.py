"""understand-document through the graph, beside markitdown on the same PDF."""

import random
import statistics
import tempfile
from pathlib import Path
from typing import Any

import typst
from markitdown import MarkItDown

from evals.benchmarks.measuring import Figure, timed
from omniio_langgraph import create_omni_graph

PAGES = 100
REPEATS = 5
SLACK = 1.15  # on ten times the work, for the noise of a shared machine
_WORDS = (
    "the of and to in a harbour vessel cargo winter report council measured quarterly inspection mooring tide "
    "engineer schedule repairs budget northern channel recommended weather notebook afterwards improvements"
)
_TABLE = f"#table(columns: 4, [Berth], [Calls], [Tonnes], [Fees], {'[North quay], [12], [3,400], [56.70], ' * 10})"


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        graph = create_omni_graph(workspace=folder / "workspace")
        short, usual, long = (_pdf(folder / f"text-{pages}.pdf", pages) for pages in (2, PAGES, 10 * PAGES))
        tabled = _pdf(folder / "tables.pdf", PAGES, _TABLE)
        baseline = MarkItDown()
        baseline.convert(short)
        _read(graph, usual)

        # Ten short files and one long, in turn, so that both meet the same noise and the same garbage collections.
        rounds = [
            (sum(timed(lambda: _read(graph, usual)) for _ in range(10)) / 10, timed(lambda: _read(graph, long)))
            for _ in range(REPEATS)
        ]
        ours, tenfold = map(statistics.median, zip(*rounds, strict=True))
        theirs = timed(lambda: baseline.convert(usual))
        ruled = timed(lambda: _read(graph, tabled))
    return [
        Figure("understand-document, 100 pages of text", ours, "s"),
        Figure("markitdown, the same file", theirs, "s"),
        Figure("understand-document against markitdown", theirs / ours, "times faster", at_least=30),
        Figure("understand-document, 1,000 pages", tenfold, "s"),
        Figure("1,000 pages against 100", tenfold / ours, "times as long", at_most=10 * SLACK),
        Figure("100 pages with a table each", ruled, "s"),
    ]


def _read(graph: Any, path: Path) -> None:
    """Each call is a new thread, so no earlier result is reused."""
    task = {"id": "notes", "skill": "understand-document", "inputs": [path.name]}
    out = graph.invoke({"messages": ["Read this."], "attachments": [path], "plan": {"tasks": [task]}})
    if [task["status"] for task in out["tasks"]] != ["done"]:
        raise RuntimeError(f"{path.name} was not read afresh: {out['problems']}")


def _pdf(path: Path, pages: int, table: str = "") -> Path:
    """Each A4 page has a heading and 500 words, or 300 and the table."""
    dice = random.Random(1)

    def paragraph() -> str:
        return " ".join(f"{' '.join(dice.choices(_WORDS.split(), k=20)).capitalize()}." for _ in range(5))

    bodies = ("\n\n".join([*(paragraph() for _ in range(3 if table else 5)), table]) for _ in range(pages))
    source = "\n#pagebreak()\n".join(f"= Section {number}\n{body}" for number, body in enumerate(bodies, 1))
    path.write_bytes(typst.compile(source.encode(), ignore_system_fonts=True))
    return path
