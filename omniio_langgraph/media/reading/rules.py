"""The straight lines on a page, and the frames that they make."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

NEAR = 2.0  # points; lines this close are one line, or touch


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def turned(self, quarters: int) -> "Box":
        """As seen by text that is turned so far anticlockwise."""
        box = self
        for _ in range(quarters % 4):
            box = Box(-box.bottom, box.left, -box.top, box.right)
        return box

    def shared(self, other: "Box") -> float:
        width = min(self.right, other.right) - max(self.left, other.left)
        return max(0, width) * max(0, min(self.bottom, other.bottom) - max(self.top, other.top))


class Rule(NamedTuple):
    at: float  # the height of a rule across, or the distance from the left of a rule down
    start: float
    end: float

    def covers(self, point: float) -> bool:
        return self.start <= point <= self.end


class Drawing(NamedTuple):
    across: Sequence[Rule] = ()
    down: Sequence[Rule] = ()
    plots: Sequence[Box] = ()  # round curved and slanted shapes
    strokes_across: Sequence[Rule] = ()  # the lines as they were drawn, without the edges of shading
    strokes_down: Sequence[Rule] = ()

    def turned(self, quarters: int) -> "Drawing":
        if quarters % 4 == 0:
            return self
        across, strokes = ([Rule(r.at, -r.end, -r.start) for r in rules] for rules in (self.down, self.strokes_down))
        down, posts = ([r._replace(at=-r.at) for r in rules] for rules in (self.across, self.strokes_across))
        return Drawing(across, down, [box.turned(1) for box in self.plots], strokes, posts).turned(quarters - 1)

    def inside(self, box: Box) -> "Drawing":
        def within(rules: Sequence[Rule], low: float, high: float, start: float, end: float) -> list[Rule]:
            return [r for r in rules if low - NEAR <= r.at <= high + NEAR and r.start < end and r.end > start]

        return Drawing(
            within(self.across, box.top, box.bottom, box.left, box.right),
            within(self.down, box.left, box.right, box.top, box.bottom),
            [plot for plot in self.plots if plot.shared(box)],
        )


def joined(rules: list[Rule]) -> list[Rule]:
    """Lines drawn a cell at a time, dashed or doubled, as whole lines."""
    levels: list[list[Rule]] = []
    for rule in sorted(rules):
        if levels and rule.at - levels[-1][0].at <= NEAR:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    whole: list[Rule] = []
    for level in levels:
        at, first = max(level, key=lambda rule: rule.end - rule.start).at, len(whole)
        for rule in sorted(level, key=lambda rule: rule.start):
            if len(whole) > first and rule.start <= whole[-1].end + 1.5 * NEAR:
                whole[-1] = whole[-1]._replace(end=max(rule.end, whole[-1].end))
            else:
                whole.append(rule._replace(at=at))
    return [rule for rule in whole if rule.end - rule.start > 2 * NEAR]


def frames_of(drawing: Drawing) -> list[Box]:
    """The box round each set of rules that touch. A rule across that touches none is a box with no height."""
    groups = [({at}, Box(rule.start, rule.at, rule.end, rule.at)) for at, rule in enumerate(drawing.across)]
    if not groups:
        return []
    heights, starts, ends = np.array(drawing.across).T
    for at, top, bottom in drawing.down:
        meets = (starts - NEAR <= at) & (at <= ends + NEAR) & (top - NEAR <= heights) & (heights <= bottom + NEAR)
        if met := set(np.flatnonzero(meets).tolist()):
            touched = [group for group in groups if group[0] & met]
            groups = [group for group in groups if not group[0] & met]
            box = around([Box(at, top, at, bottom), *(box for _, box in touched)])
            groups.append((met.union(*(members for members, _ in touched)), box))
    return [box for _, box in groups]


def around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
