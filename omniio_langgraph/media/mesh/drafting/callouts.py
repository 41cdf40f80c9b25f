"""A model's features in a draughtsman's words, with like ones counted together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from math import isclose

import numpy as np

from omniio_langgraph.media.mesh.drafting.features import ACROSS, Arc
from omniio_langgraph.media.mesh.drafting.rounds import Round, Wall
from omniio_langgraph.media.mesh.model import Array

WIDER = 1.02  # times the radius, for a wall to be told apart from another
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
    """`size` is the model's. What is at the view's middle is said to be, and takes no dimensions."""
    alike: dict[tuple[str, ...], list[Round]] = defaultdict(list)
    for one in rounds:
        if words := _described(one, size[one.axis], places):
            alike[words].append(one)
    callouts = []
    for (first, *rest), group in alike.items():
        centres = np.array(sorted((one.centre for one in group), key=lambda at: (round(at[0], 2), at[1])))
        lines, circle = [_counted(len(group), first), *rest], _pitch_circle(centres)
        if circle:
            lines.append(f"evenly on Ø{figure(2 * circle[1], places)}")
        mouths = [group[0].walls[-end] for end in (0, 1) if group[0].is_open(end)]
        radius = max(wall.radius for wall in mouths or group[0].walls)
        placed = [circle[0]] if circle else [*centres]
        if np.abs(placed - size[ACROSS[group[0].axis]] / 2).max() < 10**-places:
            lines[-1 if circle else 0] += ", centred"
            placed = []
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


def _described(one: Round, length: float, places: int) -> tuple[str, ...]:
    """`length` is the model's, along the axis. Where a hole's ends are unsure, they are not told."""
    if not (bores := [wall for wall in one.walls if not wall.is_cone]):
        return ()
    radius = min(wall.radius for wall in bores)
    bores, size = [wall for wall in bores if wall.radius <= radius * WIDER], f"Ø{figure(2 * radius, places)}"
    if not one.is_hole:
        return (f"{size} outside",)
    others = [wall for wall in one.walls if wall not in bores and not _is_drill_point(wall, radius)]
    end = int(one.is_open(1))
    if one.core:
        lines = [f"groove Ø{figure(2 * one.core, places)} to {size}", _depth(one, bores[0], end, length, places)]
    elif one.is_open(0) and one.is_open(1) and all(wall.least_radius * WIDER > radius for wall in one.walls):
        lines = [f"{size} through" + " one wall" * (not one.is_clear)]
    elif one.is_open(end) and one.ends[1 - end] == "floor":
        lines = [f"{size}, {_depth(one, bores[end - 1], end, length, places)}"]
    elif one.ends == ("floor", "floor"):
        long, start = figure(bores[-1].high - bores[0].low, places), figure(length - bores[-1].high, places)
        lines = [f"{size} cavity", f"{long} long, {start} from {_SIDES[one.axis][1]}"]
    else:
        lines = [size]
    return (*lines, *(line for wall in others for line in _widening(one, wall, radius, length, places)))


def _is_drill_point(wall: Wall, bore: float) -> bool:
    return wall.least_radius < bore * (WIDER - 1) and wall.radius < bore * WIDER


def _widening(one: Round, wall: Wall, bore: float, length: float, places: int) -> list[str]:
    """A counterbore or countersink can be cut from a mouth: nothing narrower is in the way. Others are placed."""
    wide, number = f"Ø{figure(2 * wall.radius, places)}", one.walls.index(wall)
    for end, between in enumerate((one.walls[:number], one.walls[number + 1 :])):
        radii = [(wall.low_radius, wall.high_radius)[end], *(other.least_radius for other in between)]
        if not one.is_open(end) or wall.radius < bore * WIDER or min(radii) * WIDER < wall.radius:
            continue
        if not wall.is_cone:
            beyond = one.walls[:number][::-1] if end else one.walls[number + 1 :]
            reached = takewhile(lambda other: other.least_radius * WIDER > wall.radius, beyond)
            goes_on = any(isclose(other.radius, wall.radius, rel_tol=1e-3) and not other.is_cone for other in reached)
            return [] if goes_on else [f"counterbore {wide}", _depth(one, wall, end, length, places)]
        angle = 2 * np.degrees(np.arctan2(wall.radius - wall.least_radius, wall.high - wall.low))
        return [f"countersink {wide} × {angle:.0f}°", f"from {_SIDES[one.axis][end]}"]
    end = int(one.is_open(1) or not one.is_open(0))
    near, far = (figure(2 * radius, places) for radius in (wall.low_radius, wall.high_radius)[:: -1 if end else 1])
    start = figure(length - wall.high if end else wall.low, places)
    return [
        f"taper Ø{near} to Ø{far}" if wall.is_cone else f"recess {wide}",
        f"{figure(wall.high - wall.low, places)} long, {start} from {_SIDES[one.axis][end]}",
    ]


def _depth(one: Round, wall: Wall, end: int, length: float, places: int) -> str:
    """From the mouth at this end to the wall's far rim. It is "from top" only if the mouth is the model's top."""
    mouth, side = one.walls[-1].high if end else one.walls[0].low, _SIDES[one.axis][end]
    depth = figure(mouth - wall.low if end else wall.high - mouth, places)
    if abs(mouth - length * end) < 10**-places / 2:
        return f"{depth} deep from {side}"
    return f"{depth} deep, open to {side}" if one.ends[end] == "mouth" else f"open to {side}"


def _pitch_circle(centres: Array) -> tuple[Array, float] | None:
    """Four at the corners of a square are better told by their rows and columns."""
    spokes = centres - centres.mean(0)
    radii, angles = np.linalg.norm(spokes, axis=1), np.sort(np.arctan2(spokes[:, 1], spokes[:, 0]))
    if len(centres) < 3 or radii.min() <= 0 or np.ptp(radii) > radii.mean() * 1e-3 or np.ptp(np.diff(angles)) > 1e-3:
        return None
    is_square = len(centres) == 4 and np.ptp(np.abs(spokes)) < radii.mean() * 1e-3
    return None if is_square else (centres.mean(0), float(radii.mean()))
