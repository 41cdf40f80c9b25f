"""What can be measured on a mesh along its axes: holes and bosses, the radii of outlines, and flat steps."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from omniio_langgraph.media.mesh.drafting.surface import SHARP_DEGREES, Surface
from omniio_langgraph.media.mesh.model import Array, unit
from omniio_langgraph.media.mesh.topology import linked

MOST_PATCHES = 3000
LEAST_FACES = 16
ROUND_ENOUGH = 0.012  # of the radius: how far a vertex may lie from the circle
LEAST_STEP = 0.01  # of the area of the model's side
ACROSS = {0: [1, 2], 1: [0, 2], 2: [0, 1]}


@dataclass(frozen=True)
class Wall:
    """A cylinder or cone."""

    low: float
    high: float
    low_radius: float
    high_radius: float

    @property
    def radius(self) -> float:
        return max(self.low_radius, self.high_radius)

    @property
    def is_cone(self) -> bool:
        return abs(self.low_radius - self.high_radius) > self.radius * ROUND_ENOUGH


@dataclass(frozen=True)
class Round:
    """A hole, or a boss: walls that follow one another along an axis."""

    axis: int
    centre: tuple[float, float]
    walls: tuple[Wall, ...]
    is_hole: bool
    open_ends: tuple[bool, bool]  # low, high


@dataclass(frozen=True)
class Arc:
    centre: tuple[float, float]
    radius: float
    middle: tuple[float, float]  # a point halfway along it
    degrees: float


def rounds_of(surface: Surface) -> list[Round]:
    smooth = surface.beside[~surface.sharp]
    patch = linked(smooth[:, 0], smooth[:, 1], len(surface.faces))
    members = np.split(np.argsort(patch, kind="stable"), np.cumsum(np.bincount(patch))[:-1])
    near, stacks = float(surface.size.max()) * 2e-4, list[tuple[int, Array, bool, list[Wall]]]()
    found = [_wall(surface, faces) for faces in [one for one in members if len(one) >= LEAST_FACES][:MOST_PATCHES]]
    places: dict[tuple[int, bool], list[int]] = defaultdict(list)
    for axis, centre, is_hole, wall in sorted(filter(None, found), key=lambda one: one[3].low):
        alike = [stacks[number] for number in places[axis, is_hole]]
        close = np.flatnonzero(np.abs(np.reshape([one[1] for one in alike], (-1, 2)) - centre).max(1) < near * 5)
        if below := [alike[n] for n in close if is_hole and abs(alike[n][3][-1].high - wall.low) < near]:
            below[0][3].append(wall)
        else:
            places[axis, is_hole].append(len(stacks))
            stacks.append((axis, centre, is_hole, [wall]))
    corners = surface.vertices[surface.faces]
    boxes = corners.min(1), corners.max(1)
    rounds = []
    for axis, centre, is_hole, walls in stacks:
        levels = _crossings(corners, boxes, axis, centre + near * np.array([0.3, 0.7]))
        ends = [not (abs(levels - end) < near * 5).any() for end in (walls[0].low, walls[-1].high)]
        rounds.append(Round(axis, (float(centre[0]), float(centre[1])), tuple(walls), is_hole, (ends[0], ends[1])))
    return rounds


def arcs_of(surface: Surface, axis: int) -> list[Arc]:
    """Parts of circles on the rims of walls along this axis: runs of equal edges that turn by equal angles."""
    is_wall = np.abs(surface.normals[:, axis]) < 1e-3
    edges, near = surface.edges[is_wall[surface.beside].sum(1) == 1], float(surface.size.max()) * 2e-4
    edges = edges[np.ptp(surface.vertices[edges, axis], axis=1) < near / 10]
    flat, pairs = surface.vertices[:, ACROSS[axis]], np.r_[edges, edges[:, ::-1]]
    pairs = pairs[np.argsort(pairs[:, 0], kind="stable")]
    trios = pairs[np.bincount(pairs[:, 0], minlength=1)[pairs[:, 0]] == 2].reshape(-1, 4)[:, [1, 0, 3]]
    into, out = flat[trios[:, 1]] - flat[trios[:, 0]], flat[trios[:, 2]] - flat[trios[:, 1]]
    turn = np.degrees(np.arccos((unit(into) * unit(out)).sum(1).clip(-1, 1)))
    is_even = np.isclose(np.linalg.norm(into, axis=1), np.linalg.norm(out, axis=1), rtol=0.02)
    turns = np.zeros(len(flat))
    turns[trios[:, 1]] = turn * (is_even & (turn > 0.3) & (turn < SHARP_DEGREES))
    steady = edges[(turns[edges] > 0).all(1) & np.isclose(turns[edges[:, 0]], turns[edges[:, 1]], rtol=0.02)]
    run, runs = linked(steady[:, 0], steady[:, 1], len(flat)), defaultdict(list)
    for vertex in np.unique(steady):
        runs[run[vertex]].append(vertex)
    arcs: dict[tuple[float, ...], Arc] = {}
    for vertices in [one for one in runs.values() if len(one) >= 3][:MOST_PATCHES]:
        points, degrees = flat[vertices], float(turns[vertices].mean() * (len(vertices) + 1))
        centre = _centre(points, np.ones((len(points), 1)))
        radii = np.linalg.norm(points - centre, axis=1)
        if 40 < degrees < 355 and np.ptp(turns[vertices]) < turns[vertices].mean() * 0.02 and np.ptp(radii) < near:
            middle = centre + unit(points.mean(0) - centre) * radii.mean()
            arc = Arc((centre[0], centre[1]), float(radii.mean()), (middle[0], middle[1]), degrees)
            key = tuple(np.rint(np.r_[centre, middle] / near / 10 + 0.123))
            arcs[key] = arc  # a wall has two rims
    return list(arcs.values())


def steps_of(surface: Surface, axis: int) -> list[float]:
    """Where flat faces of some size lie across this axis, between the model's ends."""
    size, faces = surface.size, np.abs(surface.normals[:, axis]) > 1 - 1e-6
    heights = surface.vertices[surface.faces[faces, 0], axis]
    _, first, level = np.unique(np.rint(heights / size.max() * 5000 + 0.123), return_index=True, return_inverse=True)
    large = heights[first][np.bincount(level, surface.areas[faces]) > LEAST_STEP * size[ACROSS[axis]].prod()]
    return [float(one) for one in large if 1e-3 < one / max(size[axis], 1e-30) < 1 - 1e-3]


def _wall(surface: Surface, faces: Array) -> tuple[int, Array, bool, Wall] | None:
    points, normals = surface.vertices[np.unique(surface.faces[faces])], surface.normals[faces]
    for axis, across in ACROSS.items():
        facing, along = normals[:, across], points[:, axis]
        angles = np.sort(np.arctan2(facing[:, 1], facing[:, 0]))
        if np.median(np.abs(normals[:, axis])) > 0.95 or np.diff(angles, append=angles[0] + 2 * np.pi).max() > 0.5:
            continue
        share = (along - along.min()) / max(np.ptp(along), 1e-30)
        centre = _centre(points[:, across], np.vander(share, 3))
        radii = np.linalg.norm(points[:, across] - centre, axis=1)
        slope, start = np.linalg.lstsq(np.vander(share, 2), radii)[0]
        if np.abs(miss := radii - start - slope * share).max() < radii.max() * ROUND_ENOUGH:
            start += np.quantile(miss, 0.9)  # vertices that a cut added lie on chords, inside the circle
            outward = surface.vertices[surface.faces[faces]].mean(1)[:, across] - centre
            wall = Wall(float(along.min()), float(along.max()), float(start), float(start + slope))
            return axis, centre, bool((outward * facing).sum() < 0), wall
    return None


def _centre(points: Array, terms: Array) -> Array:
    """By least squares. The square of the radius is some sum of `terms`."""
    near = points - points.mean(0)
    return np.asarray(points.mean(0) + np.linalg.lstsq(np.c_[2 * near, terms], (near**2).sum(1))[0][:2])


def _crossings(corners: Array, boxes: tuple[Array, Array], axis: int, point: Array) -> Array:
    """Where a line along the axis meets the surface."""
    first, second = across = ACROSS[axis]
    near = np.flatnonzero((boxes[0][:, first] <= point[0]) & (boxes[1][:, first] >= point[0]))
    corners = corners[near[(boxes[0][near, second] <= point[1]) & (boxes[1][near, second] >= point[1])]]
    x, y = np.moveaxis(corners[..., across] - point, 2, 0)
    weights = np.roll(x, -1, 1) * np.roll(y, -2, 1) - np.roll(y, -1, 1) * np.roll(x, -2, 1)
    inside = (weights > 0).all(1) | (weights < 0).all(1)
    return np.asarray((weights * corners[..., axis])[inside].sum(1) / weights[inside].sum(1))
