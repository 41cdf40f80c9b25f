"""One view on the sheet: its lines, dimensions and callouts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from omniio_langgraph.media.mesh.drafting.callouts import Callout
from omniio_langgraph.media.mesh.drafting.pen import LETTER, Pen
from omniio_langgraph.media.mesh.model import Array, unit

ROW = 8.0  # millimetres, from one line of dimensions to the next
LINE = 4.0  # of a callout's words
CAPTION = 9.0
MOST_DIMENSIONS = 9  # in one chain
LEFT, BELOW, RIGHT, ABOVE = range(4)


@dataclass(frozen=True)
class Chain:
    """Dimensions from each stop to the next, along one side of a view."""

    side: int
    stops: list[float]
    sign: str = ""  # before each figure

    def is_within(self, other: "Chain") -> bool:
        """Whether the other says all that this does, along the model's X or Z."""
        misses = abs(np.subtract.outer(self.stops, other.stops)).min(1)
        return self.side == other.side and bool(misses.max() < self.stops[-1] * 1e-4)


@dataclass
class View:
    caption: str
    size: Array
    seen: list[Array]
    hidden: list[Array] = field(default_factory=list)
    cut: list[Array] = field(default_factory=list)  # the outlines of a section's faces
    callouts: list[Callout] = field(default_factory=list)
    chains: list[Chain] = field(default_factory=list)  # the nearest first
    cut_at: float | None = None  # how far up it the section is taken

    def rows(self, side: int) -> int:
        return sum(chain.side == side for chain in self.chains)

    def margins(self, scale: float) -> Array:
        """The room that it needs on each side."""
        room = np.array([ROW * self.rows(side) + 4 for side in range(4)])
        room[RIGHT] += max((6 + 0.9 * LETTER * len(line) for one in self.callouts for line in one.lines), default=0)
        words = sum(len(one.lines) * LINE + 2 for one in self.callouts)
        room[BELOW] = max(room[BELOW] + CAPTION - 4, words - self.size[1] * scale - 2)
        return room


def stops_of(lengths: Iterable[float], whole: float, places: int) -> list[float]:
    """From 0 to the whole, without those that would read the same."""
    stops = [0.0]
    for length in sorted(lengths):
        if min(length - stops[-1], whole - length) > 2 * 10**-places:
            stops.append(float(length))
    return [*stops, float(whole)]


def draw_view(pen: Pen, view: View, corner: Array, scale: float, places: int) -> None:
    far = corner + view.size * scale
    for kind, paths in (("seen", view.seen), ("hidden", view.hidden)):
        for path in paths:
            pen.line(kind, corner + path * scale)
    if view.cut:
        pen.hatch([corner + outline * scale for outline in view.cut])
    rows = [0] * 4
    for chain in view.chains:
        rows[side := chain.side] += 1
        axis, is_far = int(side in (LEFT, RIGHT)), side in (RIGHT, ABOVE)
        edge, out = (far if is_far else corner)[1 - axis], ROW * rows[side] * (1 if is_far else -1)
        pen.chain(chain.stops, axis, corner[axis], scale, edge, out, places, chain.sign)
        if view.cut:
            _extensions(pen, view, chain, corner, scale)
    pen.write(view.caption, ((corner[0] + far[0]) / 2, corner[1] - ROW * rows[BELOW] - 6), bold=True)
    _centre_lines(pen, view, corner, scale)
    if view.cut_at is not None:
        level = corner[1] + view.cut_at * scale
        pen.line("centre", [(corner[0], level), (far[0], level)])
        for x, out in ((corner[0], -1), (far[0], 1)):
            pen.line("seen", [(x + out, level), (x + 3 * out, level)])
            pen.line("thin", [(x + 2.2 * out, level - 4), (x + 2.2 * out, level)])
            pen.arrow(np.array([x + 2.2 * out, level]), np.array([0, 1]))
            pen.write("A", (x + 2.2 * out, level - 6), bold=True)
    _leaders(pen, view.callouts, corner, scale, far + np.array([ROW * rows[RIGHT] + 9, 2]))


def _extensions(pen: Pen, view: View, chain: Chain, corner: Array, scale: float) -> None:
    """Carries each stop from the view's edge in to the nearest cut face that it measures."""
    axis, out = int(chain.side in (LEFT, RIGHT)), 1 if chain.side in (RIGHT, ABOVE) else -1
    points, edge = np.concatenate(view.cut), view.size[1 - axis] * (out > 0) + out / scale
    for stop in chain.stops:
        if len(on := points[abs(points[:, axis] - stop) * scale < 0.1, 1 - axis]):
            start = on[(on * out).argmax()] + out / scale
            pen.line("thin", corner + np.insert([[start], [edge]], axis, stop, axis=1) * scale)


def _centre_lines(pen: Pen, view: View, corner: Array, scale: float) -> None:
    """A cross on each centre, and a line from the nearest in each row and column to its dimension."""
    for callout in view.callouts:
        for centre in corner + callout.centres * scale:
            for arm in np.eye(2) * (callout.radius * scale + 1.5):
                pen.line("centre", [centre - arm, centre + arm])
        if callout.pitch_circle:
            (centre, radius), angles = callout.pitch_circle, np.linspace(0, 2 * np.pi, 97)
            pen.line("centre", corner + (centre + radius * np.c_[np.cos(angles), np.sin(angles)]) * scale)
    placed = [centre for callout in view.callouts for centre in callout.placed]
    for axis, edge in ((0, view.size[1]), (1, 0)):
        for centre in {
            round(one[axis], 2): one for one in sorted(placed, key=lambda at: -abs(at[1 - axis] - edge))
        }.values():
            pen.line("centre", corner + np.array([centre, np.where(np.arange(2) == axis, centre, edge)]) * scale)


def _leaders(pen: Pen, callouts: Sequence[Callout], corner: Array, scale: float, start: Array) -> None:
    """The words stand in a column from `start` down, in the order of what they point at."""
    aims = [(corner + (one.centres[-1] if one.tip is None else one.tip) * scale, one) for one in callouts]
    left, level = start
    below = sum(len(one.lines) * LINE + 2 for one in callouts)
    for aim, callout in sorted(aims, key=lambda pair: -pair[0][1]):
        reach = callout.radius * scale * (callout.tip is None)
        level = min(level, max(aim[1] + reach * 0.7 + 4, corner[1] + below - LINE))
        level = pen.clear_of_words(level, aim[0], left - 1)
        knee = np.array([min(aim[0] + max(abs(level - aim[1]), reach + 2), left - 3), level])
        tip = aim + unit(knee - aim) * reach
        pen.line("thin", [tip, knee, (left - 1, level)])
        pen.arrow(tip, aim - knee)
        for number, words in enumerate(callout.lines):
            pen.write(words, (left, level - number * LINE), "left")
        level, below = level - len(callout.lines) * LINE - 2, below - len(callout.lines) * LINE - 2
