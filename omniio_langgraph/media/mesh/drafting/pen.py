"""Lines, dimensions and words on a sheet, in millimetres from its lower left corner."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from omniio_langgraph.media.mesh.drafting.callouts import figure
from omniio_langgraph.media.mesh.model import Array, unit

LETTER = 1.75  # the width of a figure
ARROW = 2.4
HATCH = 1.6
STROKES = {  # in the order in which they are drawn
    "hatch": 'stroke="#555" stroke-width=".13"',
    "hidden": 'stroke="#555" stroke-width=".2" stroke-dasharray="1.4 .8"',
    "centre": 'stroke="#17508f" stroke-width=".15" stroke-dasharray="4 .7 .6 .7"',
    "thin": 'stroke="#17508f" stroke-width=".18"',
    "arrow": 'fill="#17508f"',
    "seen": 'stroke="#111" stroke-width=".45" stroke-linecap="round" stroke-linejoin="round"',
}


class Pen:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.words: list[dict[str, Any]] = []
        self._paths: dict[str, list[str]] = defaultdict(list)

    @property
    def svg(self) -> bytes:
        paths = "".join(f'<path {STROKES[kind]} d="{"".join(self._paths[kind])}"/>' for kind in STROKES)
        frame = 'xmlns="http://www.w3.org/2000/svg" fill="none" viewBox="0 0 {} {}"'.format(*self.size)
        return f"<svg {frame}>{paths}</svg>".encode()

    def line(self, kind: str, points: Iterable[Any]) -> None:
        self._paths[kind].append("M" + "L".join(f"{x:.3f} {self.size[1] - y:.3f}" for x, y in points))

    def write(self, text: str, at: Any, align: str = "center", *, turned: bool = False, bold: bool = False) -> None:
        """`at` is halfway up the letters."""
        place = {"x": float(at[0]), "y": self.size[1] - float(at[1])}
        self.words.append({"text": text, "align": align, "turned": turned, "bold": bold, **place})

    def clear_of_words(self, level: float, left: float, right: float) -> float:
        """The highest level, from this one down, at which a line may cross between the words written so far."""
        for word in sorted((one for one in self.words if left < one["x"] < right), key=lambda one: one["y"]):
            middle, reach = self.size[1] - word["y"], (len(word["text"]) * LETTER / 2 if word["turned"] else 1.5) + 1
            level = middle - reach if abs(level - middle) < reach else level
        return level

    def arrow(self, tip: Array, towards: Array) -> None:
        along = unit(towards) * ARROW
        wing = np.array([-along[1], along[0]]) / 6
        self.line("arrow", [tip, tip - along + wing, tip - along - wing])

    def chain(
        self,
        stops: Sequence[float],
        axis: int,
        start: float,
        scale: float,
        edge: float,
        out: float,
        places: int,
        sign: str,
    ) -> None:
        """Dimensions from each stop to the next, `out` beyond a view's `edge`. Equal steps are given once."""

        def at(along: float, across: float) -> Array:
            return np.array([start + along * scale, across][:: 1 if axis == 0 else -1])

        level, side, ahead = edge + out, np.sign(out), np.eye(2)[axis]
        runs = [(low, high, sign + text) for low, high, text in runs_of(stops, places)]
        for stop in [runs[0][0], *(high for _, high, _ in runs)]:
            self.line("thin", [at(stop, edge + side), at(stop, level + 1.5 * side)])
        self.line("thin", [at(stops[0], level), at(stops[-1], level)])
        above, taken = 1 if axis == 0 else -1, -np.inf
        for number, (low, high, text) in enumerate(runs):
            room, width, middle = (high - low) * scale, len(text) * LETTER, (low + high) / 2
            for stop, way in ((low, -1), (high, 1)):
                if room > 2.2 * ARROW:
                    self.arrow(at(stop, level), ahead * way)
                else:
                    self.line("thin", [at(stop, level) - 0.7, at(stop, level) + 0.7])
            if room < width + 1 and number in (0, len(runs) - 1):
                middle += (room + width + 2) / 2 / scale * (1 if number == len(runs) - 1 else -1)
            is_crowded = middle * scale - width / 2 < taken + 0.6
            taken = taken if is_crowded else middle * scale + width / 2
            self.write(text, at(middle, level + 2 * above * (-1 if is_crowded else 1)), turned=axis == 1)

    def hatch(self, outlines: Sequence[Array]) -> None:
        turn = np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
        starts, ends = (np.concatenate([np.roll(one, shift, 0) for one in outlines]) @ turn.T for shift in (0, 1))
        for level in np.arange(starts[:, 1].min() + HATCH / 2, starts[:, 1].max(), HATCH):
            a, b = (one[(starts[:, 1] < level) != (ends[:, 1] < level)] for one in (starts, ends))
            crossings = np.sort(a[:, 0] + (b[:, 0] - a[:, 0]) * (level - a[:, 1]) / (b[:, 1] - a[:, 1]))
            for pair in crossings.reshape(-1, 2):
                self.line("hatch", np.c_[pair, [level, level]] @ turn)


def runs_of(stops: Sequence[float], places: int) -> list[tuple[float, float, str]]:
    """Where each dimension begins and ends, and what it says."""
    groups: list[list[tuple[float, float]]] = []
    for low, high in pairwise(stops):
        if groups and figure(groups[-1][0][1] - groups[-1][0][0], places) == figure(high - low, places):
            groups[-1].append((low, high))
        else:
            groups.append([(low, high)])
    runs = []
    for group in groups:
        step, whole = (figure(high - group[0][0], places) for _, high in (group[0], group[-1]))
        together = [(group[0][0], group[-1][1], f"{len(group)} × {step} = {whole}")]
        runs += together if len(group) > 4 else [(low, high, step) for low, high in group]
    return runs
