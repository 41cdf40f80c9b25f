"""What can be measured on a mesh along its axes: the radii of outlines, and flat steps."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from omniio_langgraph.media.mesh.drafting.surface import SHARP_DEGREES, Surface
from omniio_langgraph.media.mesh.model import Array, unit
from omniio_langgraph.media.mesh.topology import linked

MOST_CURVES = 3000  # each is fitted on its own
LEAST_STEP = 0.01  # of the area of the model's side
ACROSS = {0: [1, 2], 1: [0, 2], 2: [0, 1]}


@dataclass(frozen=True)
class Arc:
    centre: tuple[float, float]
    radius: float
    middle: tuple[float, float]  # a point halfway along it
    degrees: float


def arcs_of(surface: Surface, axis: int) -> list[Arc] | None:
    """Parts of circles on the rims of walls along this axis: runs of equal edges that turn by equal angles.

    None if there are too many to measure.
    """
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
    sweeps = [(one, float(turns[one].mean() * (len(one) + 1))) for one in runs.values() if len(one) >= 3]
    if len(sweeps := [(one, degrees) for one, degrees in sweeps if 40 < degrees < 355]) > MOST_CURVES:
        return None
    arcs: dict[tuple[float, ...], Arc] = {}
    for vertices, degrees in sweeps:
        points = flat[vertices]
        centre = centre_of(points, np.ones((len(points), 1)))
        radii = np.linalg.norm(points - centre, axis=1)
        if np.ptp(turns[vertices]) < turns[vertices].mean() * 0.02 and np.ptp(radii) < near:
            middle = centre + unit(points.mean(0) - centre) * radii.mean()
            arc = Arc((centre[0], centre[1]), float(radii.mean()), (middle[0], middle[1]), degrees)
            key = tuple(np.rint(np.r_[centre, middle] / near / 10 + 0.123))
            arcs[key] = arc  # a wall has two rims
    return list(arcs.values())


def steps_of(surface: Surface, axis: int, among: Array) -> list[float]:
    """Where flat faces of some size lie across this axis, between the model's ends. `among` masks faces."""
    size, faces = surface.size, among & (np.abs(surface.normals[:, axis]) > 1 - 1e-6)
    heights = surface.vertices[surface.faces[faces, 0], axis]
    _, first, level = np.unique(np.rint(heights / size.max() * 5000 + 0.123), return_index=True, return_inverse=True)
    large = heights[first][np.bincount(level, surface.areas[faces]) > LEAST_STEP * size[ACROSS[axis]].prod()]
    return [float(one) for one in large if 1e-3 < one / max(size[axis], 1e-30) < 1 - 1e-3]


def centre_of(points: Array, terms: Array) -> Array:
    """By least squares. The square of the radius is some sum of `terms`."""
    near = points - points.mean(0)
    return np.asarray(points.mean(0) + np.linalg.lstsq(np.c_[2 * near, terms], (near**2).sum(1))[0][:2])
