"""The holes and bosses that lie along a mesh's axes, and how each of them ends."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from math import dist
from typing import Literal

import numpy as np
from scipy.spatial import KDTree

from omniio_langgraph.media.mesh.drafting.features import ACROSS, MOST_CURVES, centre_of
from omniio_langgraph.media.mesh.drafting.surface import Surface
from omniio_langgraph.media.mesh.model import Array
from omniio_langgraph.media.mesh.topology import linked

LEAST_FACES = 16
ROUND_ENOUGH = 0.012  # of the radius: how far a vertex may lie from the circle
WHOLE_RIM = 0.85  # of a circle; a keyway may take the rest

End = Literal["floor", "mouth", "uneven mouth", "unsure"]


@dataclass(frozen=True)
class Wall:
    """A cylinder or cone."""

    low: float
    high: float
    low_radius: float
    high_radius: float
    faces: Array = field(compare=False)

    @property
    def radius(self) -> float:
        return max(self.low_radius, self.high_radius)

    @property
    def least_radius(self) -> float:
        return min(self.low_radius, self.high_radius)

    @property
    def is_cone(self) -> bool:
        return self.radius - self.least_radius > self.radius * ROUND_ENOUGH


@dataclass(frozen=True)
class Round:
    """A hole, or a boss: walls that follow one another along an axis."""

    axis: int
    centre: tuple[float, float]
    walls: tuple[Wall, ...]
    is_hole: bool
    ends: tuple[End, End] = ("unsure", "unsure")  # low, high
    is_clear: bool = True  # nothing of the model lies in line with it, beyond its mouths
    core: float = 0.0  # the radius of what a ring groove leaves standing

    def is_open(self, end: int) -> bool:
        return self.ends[end] in ("mouth", "uneven mouth")


def rounds_of(surface: Surface) -> list[Round] | None:
    """None if there are too many to measure, since some of them would give wrong counts and half-told holes."""
    smooth = surface.beside[~surface.sharp]
    patch = linked(smooth[:, 0], smooth[:, 1], len(surface.faces))
    members = {number: faces for number, faces in _grouped(patch, LEAST_FACES).items() if _is_curved(surface, faces)}
    if len(members) > MOST_CURVES:
        return None
    found = {number: one for number, faces in members.items() if (one := _round(surface, faces))}
    border = np.flatnonzero(patch[surface.beside[:, 0]] != patch[surface.beside[:, 1]])
    edges, sides = np.tile(surface.edges[border], (2, 1)), np.r_[surface.beside[border], surface.beside[border, ::-1]]
    rims, near = _grouped(patch[sides[:, 0]], 3), float(surface.size.max()) * 2e-4
    rounds: list[Round] = []
    below: dict[int, list[int]] = defaultdict(list)  # by a patch, the holes whose high end it is or touches
    for number, one in sorted(found.items(), key=lambda pair: pair[1].walls[0].low):
        rim, [wall] = rims.get(number, border[:0]), one.walls
        along, others = surface.vertices[edges[rim], one.axis], patch[sides[rim, 1]]
        at_ends = [(abs(along - level) < near).all(1) for level in (wall.low, wall.high)]
        if not one.is_hole:
            rounds.append(one)
            continue
        one = replace(one, ends=_ends(surface, wall, edges[rim], sides[rim], at_ends))
        for place in (place for other in {number, *others[at_ends[0]]} for place in below[other]):
            if _is_in_line(under := rounds[place], one, near) and abs(under.walls[-1].high - wall.low) < near:
                rounds[place] = replace(under, walls=(*under.walls, wall), ends=(under.ends[0], one.ends[1]))
                break
        else:
            place = len(rounds)
            rounds.append(one)
        for other in {number, *others[at_ends[1]]}:
            below[other].append(place)
    return _sighted(surface, _grooved(rounds, near), near)


def flat_faces(surface: Surface, rounds: list[Round]) -> Array:
    """A mask that leaves out the facets of these walls."""
    mask = np.ones(len(surface.faces), bool)
    for wall in (wall for one in rounds for wall in one.walls):
        mask[wall.faces] = False
    return mask


def told_levels(rounds: list[Round], axis: int) -> list[float]:
    """Where the floors and shoulders lie that the holes' callouts give."""
    holes = [one for one in rounds if one.axis == axis and {*one.ends} <= {"floor", "mouth"} and "mouth" in one.ends]
    lows = [wall.low for one in holes for wall in one.walls[one.is_open(0) :]]
    return lows + [one.walls[-1].high for one in holes if not one.is_open(1)]


def _grouped(numbers: Array, least: int) -> dict[int, Array]:
    """Where each number stands, for those that occur often enough."""
    order, counts = np.argsort(numbers, kind="stable"), np.bincount(numbers)
    stops = np.cumsum(counts)
    return {int(one): order[stops[one] - counts[one] : stops[one]] for one in np.flatnonzero(counts >= least)}


def _is_curved(surface: Surface, faces: Array) -> bool:
    return bool(np.ptp(surface.normals[faces], axis=0).max() > 0.1)


def _is_in_line(one: Round, other: Round, near: float) -> bool:
    return one.axis == other.axis and dist(one.centre, other.centre) < near * 5


def _round(surface: Surface, faces: Array) -> Round | None:
    points, normals = surface.vertices[np.unique(surface.faces[faces])], surface.normals[faces]
    for axis, across in ACROSS.items():
        facing, along = normals[:, across], points[:, axis]
        angles = np.sort(np.arctan2(facing[:, 1], facing[:, 0]))
        if np.diff(angles, append=angles[0] + 2 * np.pi).max() > 0.5 or np.median(np.abs(normals[:, axis])) > 0.95:
            continue
        share = (along - along.min()) / max(np.ptp(along), 1e-30)
        centre = centre_of(points[:, across], np.vander(share, 3))
        radii = np.linalg.norm(points[:, across] - centre, axis=1)
        slope, start = np.linalg.lstsq(np.vander(share, 2), radii)[0]
        if np.abs(miss := radii - start - slope * share).max() < radii.max() * ROUND_ENOUGH:
            start += np.quantile(miss, 0.9)  # vertices that a cut added lie on chords, inside the circle
            outward = surface.vertices[surface.faces[faces]].mean(1)[:, across] - centre
            wall = Wall(float(along.min()), float(along.max()), float(start), float(start + slope), faces)
            return Round(axis, (float(centre[0]), float(centre[1])), (wall,), bool((outward * facing).sum() < 0))
    return None


def _ends(surface: Surface, wall: Wall, edges: Array, sides: Array, at_ends: list[Array]) -> tuple[End, End]:
    """From the edges round a hole's wall: the surface turns in to a floor, and away at a mouth."""
    middles, normals = surface.vertices[surface.faces[sides]].mean(2), surface.normals[sides]
    turns_in = ((middles[:, 1] - middles[:, 0]) * (normals[:, 0] - normals[:, 1])).sum(1) > 0
    lengths = np.linalg.norm(surface.vertices[edges[:, 0]] - surface.vertices[edges[:, 1]], axis=1)
    ends: list[End] = []
    for radius, here, there in zip((wall.low_radius, wall.high_radius), at_ends, at_ends[::-1], strict=True):
        whole = WHOLE_RIM * 2 * np.pi * radius
        if radius < wall.radius * ROUND_ENOUGH or lengths[turns_in & here].sum() > whole:
            ends.append("floor")
        elif lengths[turns_in & ~there].sum() > whole * 0.01:
            ends.append("unsure")
        else:
            ends.append("mouth" if lengths[here].sum() > whole else "uneven mouth")
    return ends[0], ends[1]


def _grooved(rounds: list[Round], near: float) -> list[Round]:
    """A blind hole and the boss that stands in it, from floor to mouth, are one groove."""
    plain = {n: one for n, one in enumerate(rounds) if len(one.walls) == 1 and not one.walls[0].is_cone}
    places = [(one.axis * near * 100, *one.centre, one.walls[0].low, one.walls[0].high) for one in plain.values()]
    tree, numbers, kept = KDTree(np.reshape(places, (-1, 5))), list(plain), dict(enumerate(rounds))
    for place, (number, hole) in zip(places, plain.items(), strict=True):
        if hole.is_hole and set(hole.ends) == {"floor", "mouth"}:
            alike = {plain[numbers[n]].walls[0].radius: numbers[n] for n in tree.query_ball_point(place, near * 5)}
            core = max((radius for radius in alike if radius < hole.walls[0].radius), default=0)
            if core and not plain[alike[core]].is_hole:
                kept[number] = replace(hole, core=core)
                kept.pop(alike[core], None)
    return list(kept.values())


def _sighted(surface: Surface, rounds: list[Round], near: float) -> list[Round]:
    """Looks along each hole that is open at both ends, for another wall or another body in its way."""
    rounds = list(rounds)
    for axis, across in ACROSS.items():
        holes = {n: one for n, one in enumerate(rounds) if one.axis == axis and one.is_open(0) and one.is_open(1)}
        if not holes:
            continue
        corners = surface.vertices[surface.faces[abs(surface.normals[:, axis]) > 1e-4]][..., [*across, axis]]
        low, high = corners.min(1).T.copy(), corners.max(1).T.copy()
        for number, hole in holes.items():
            at = hole.centre + near * np.array([0.3, 0.7])
            around = corners[(low[0] <= at[0]) & (high[0] >= at[0]) & (low[1] <= at[1]) & (high[1] >= at[1])]
            x, y = np.moveaxis(around[..., :2] - at, 2, 0)
            weights = x[:, [1, 2, 0]] * y[:, [2, 0, 1]] - y[:, [1, 2, 0]] * x[:, [2, 0, 1]]
            met = (weights > 0).all(1) | (weights < 0).all(1)
            levels = (weights * around[..., 2])[met].sum(1) / weights[met].sum(1)
            is_plugged = ((levels > hole.walls[0].low - near) & (levels < hole.walls[-1].high + near)).any()
            rounds[number] = replace(
                hole, ends=("unsure", "unsure") if is_plugged else hole.ends, is_clear=not met.any()
            )
    return rounds
