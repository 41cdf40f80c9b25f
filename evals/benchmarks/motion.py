"""A written scene that never stops moving, beside the same page captured frame by frame in Chromium."""

import tempfile
from pathlib import Path
from typing import Any

import av
import numpy as np

from evals.benchmarks.baselines.chromium_capture import capture_seconds
from evals.benchmarks.measuring import Figure
from evals.benchmarks.video import check_same_encoding, measured, work_of
from omniio_langgraph.media.canvas.theme import make_theme

PAGE = Path(__file__).with_name("baselines") / "moving_page.html"
SECONDS, STYLE = 20, "dark"


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        ours, theirs = measured(Path(name, "ours"), _film(1), _film(SECONDS)), Path(name, "chromium.mp4")
        baseline = capture_seconds(PAGE.read_text("utf-8"), make_theme(STYLE), SECONDS, theirs)
        check_same_encoding(Path(ours["file"]), theirs)
        difference = _difference(Path(ours["file"]), theirs)
    return [
        Figure("20 seconds of a moving page at 1080p", ours["seconds"], "s"),
        Figure("the same page captured in Chromium", baseline, "s"),
        Figure("a moving page against Chromium", baseline / ours["seconds"], "times faster", at_least=2),
        Figure("mean difference of the least alike frames", difference, "grey levels of 255", at_most=3),
        Figure("peak memory of one process", ours["peak"], "MB"),
    ]


def _film(seconds: int) -> dict[str, Any]:
    content = {"scenes": [{"html": PAGE.read_text("utf-8"), "seconds": seconds}]}
    return work_of("compose-video", [], content=content, resolution=1080, style=STYLE)


def _difference(first: Path, second: Path) -> float:
    """So that the two are known to have drawn the same thing."""
    with av.open(str(first)) as one, av.open(str(second)) as other:
        pairs = zip(one.decode(video=0), other.decode(video=0), strict=True)
        greys = ([frame.to_ndarray(format="gray")[::4, ::4].astype(int) for frame in pair] for pair in pairs)
        return max(float(np.abs(ours - theirs).mean()) for ours, theirs in greys)
