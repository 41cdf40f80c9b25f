"""A model's features in a draughtsman's words, with like ones counted together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from omniio_langgraph.media.mesh.drafting.features import Arc, Round
from omniio_langgraph.media.mesh.model import Array

_SIDES = {0: ("left", "right"), 1: ("front", "back"), 2: ("bottom", "top")}


@dataclass(frozen=True)
class Callout:
    lines: list[str]
    centres: Array
    radius: float
    tip: Array | None = None  # where the leader ends, if not on the last of its circles
    placed: list[Array] = field(default_factory=list)  # the centres whose positions must be dimensioned
    pitch_circle: tuple[Array, float] | None = None


def figure(length: float, places: int) -> str:
    return f"{length:.{places}f}".rstrip("0").rstrip(".")


def round_callouts(rounds: Sequence[Round], size: Array, places: int) -> list[Callout]:
    """`size` is the view's. What is at its middle is said to be, and takes no dimensions."""
    alike: dict[tuple[str, ...], list[Round]] = defaultdict(list)
    for one in rounds:
        if words := _described(one, places):
            alike[words].append(one)
    callouts = []
    for (first, *rest), group in alike.items():
        centres = np.array(sorted((one.centre for one in group), key=lambda at: (round(at[0], 2), at[1])))
        lines, circle = [_counted(len(group), first), *rest], _pitch_circle(centres)
        if circle:
            lines.append(f"evenly on Ø{figure(2 * circle[1], places)}")
        radius = max(wall.radius for wall in group[0].walls)
        placed = [circle[0]] if circle else [*centres]
        if np.abs(placed - size / 2).max() < 10**-places:
            lines, placed = [*lines[:-1], f"{lines[-1]}, centred"], []
        callouts.append(Callout(lines, centres, radius, None, placed, circle))
    return callouts


def arc_callouts(arcs: Sequence[Arc], places: int) -> list[Callout]:
    """The centres of half circles, such as a slot's ends, are dimensioned. Those of corners are not."""
    alike: dict[str, list[Arc]] = defaultdict(list)
    for arc in arcs:
        alike[f"R{figure(arc.radius, places)}"].append(arc)
    callouts = []
    for words, group in alike.items():
        last = max(group, key=lambda arc: 2 * arc.middle[0] + arc.middle[1])
        placed = [np.array(arc.centre) for arc in group if arc.degrees > 170]
        lines = [_counted(len(group), words)]
        callouts.append(Callout(lines, np.reshape(placed, (-1, 2)), last.radius, np.array(last.middle), placed))
    return callouts


def _counted(count: int, words: str) -> str:
    return f"{count} × {words}" if count > 1 else words


def _described(one: Round, places: int) -> tuple[str, ...]:
    if not (bores := [wall for wall in one.walls if not wall.is_cone]):
        return ()
    bore = min(bores, key=lambda wall: wall.radius)
    size, (low, high) = f"Ø{figure(2 * bore.radius, places)}", _SIDES[one.axis]
    if not one.is_hole:
        return (f"{size} outside",)
    if all(one.open_ends):
        lines = [f"{size} through"]
    elif any(one.open_ends):
        depth = one.walls[-1].high - bore.low if one.open_ends[1] else bore.high - one.walls[0].low
        lines = [f"{size}, {figure(depth, places)} deep from {high if one.open_ends[1] else low}"]
    else:
        lines = [f"{size} cavity, {figure(bore.high - bore.low, places)} long"]
    for wall in (wall for wall in one.walls if wall.radius > bore.radius * 1.02):
        is_above, wide = wall.low > bore.low, f"Ø{figure(2 * wall.radius, places)}"
        side = high if is_above else low
        if wall.is_cone:
            angle = 2 * np.degrees(np.arctan2(abs(wall.high_radius - wall.low_radius), wall.high - wall.low))
            lines += [f"countersink {wide} × {angle:.0f}°", f"from {side}"]
        else:
            depth = one.walls[-1].high - wall.low if is_above else wall.high - one.walls[0].low
            lines += [f"counterbore {wide}", f"{figure(depth, places)} deep from {side}"]
    return tuple(lines)


def _pitch_circle(centres: Array) -> tuple[Array, float] | None:
    """Four at the corners of a square are better told by their rows and columns."""
    spokes = centres - centres.mean(0)
    radii, angles = np.linalg.norm(spokes, axis=1), np.sort(np.arctan2(spokes[:, 1], spokes[:, 0]))
    if len(centres) < 3 or radii.min() <= 0 or np.ptp(radii) > radii.mean() * 1e-3 or np.ptp(np.diff(angles)) > 1e-3:
        return None
    is_square = len(centres) == 4 and np.ptp(np.abs(spokes)) < radii.mean() * 1e-3
    return None if is_square else (centres.mean(0), float(radii.mean()))
