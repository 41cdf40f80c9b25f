"""A 20-slide deck with a picture of every slide, through the graph, beside python-pptx and LibreOffice."""

import tempfile
from pathlib import Path
from statistics import median

import yaml

from evals.benchmarks.baselines.pptx_deck import previews
from evals.benchmarks.measuring import Figure, timed
from omniio_langgraph import create_omni_graph
from omniio_langgraph.media.content import Deck
from omniio_langgraph.media.preview.pictures import Subject, tiles_of

SLIDES, RUNS = 20, 3


def run() -> list[Figure]:
    deck = Deck.model_validate(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8")))
    # The script has no way to draw a diagram or a formula, so other slides stand in for those two.
    both = [slide for slide in deck.slides if "<x-diagram" not in slide.html and "<x-math" not in slide.html]
    deck.slides = (both + both[-5:])[:SLIDES]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pairs = [
            (timed(lambda n=n: _ours(deck, folder / str(n))), timed(lambda: previews(deck, folder)))  # type: ignore[misc]
            for n in range(RUNS + 1)
        ]
    ours, theirs = map(median, zip(*pairs[1:], strict=True))  # the first loads libraries, and makes the profile
    return [
        Figure(f"A {SLIDES}-slide deck, fitted, checked and previewed", ours, "s"),
        Figure("The same, against python-pptx and LibreOffice", theirs / ours, "times as fast", at_least=3),
    ]


def _ours(deck: Deck, workspace: Path) -> None:
    plan = {"tasks": [{"id": "deck", "skill": "generate-ppt", "params": {"content": deck.model_dump()}}]}
    out = create_omni_graph(workspace=workspace).invoke({"messages": [], "plan": plan})
    asset = out["assets"][out["deliverables"][0]]
    tiles = tiles_of(Subject(workspace / asset["path"], asset["type"], asset["measured"]), SLIDES)
    if out["status"] != "done" or len(tiles) != SLIDES:
        raise RuntimeError(out["problems"])
