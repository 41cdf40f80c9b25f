"""A welded mesh with its edges, and the lines by which it is drawn from one side."""

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np

from omniio_langgraph.media.mesh.model import Array, unit
from omniio_langgraph.media.mesh.raster import fill_triangles, halves

SHARP_DEGREES = 24  # a circle of 16 sides or more is smooth
PIXELS = 1400  # of the depth buffer that tells what is hidden
MOST_SAMPLES = 4_000_000
# Rows: across the view, up it, and towards the reader.
VIEWS = {
    "top": np.eye(3),
    "front": np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]]),
    "right": np.array([[0.0, 1, 0], [0, 0, 1], [1, 0, 0]]),
}


@dataclass(frozen=True)
class Surface:
    vertices: Array
    faces: Array
    normals: Array
    areas: Array
    edges: Array  # two vertices each
    beside: Array  # the two faces at each edge, or its one face twice
    sharp: Array

    @property
    def size(self) -> Array:
        return np.asarray(self.vertices.max(0))


def surface_of(vertices: Array, faces: Array) -> Surface:
    a, b, c = vertices[faces.T]
    cross = np.cross(b - a, c - a)
    normals, areas = unit(cross), np.linalg.norm(cross, axis=1) / 2
    ends = np.sort(np.stack([faces, np.roll(faces, -1, 1)], -1).reshape(-1, 2))
    keys = ends[:, 0] * len(vertices) + ends[:, 1]
    order = np.argsort(keys, kind="stable")
    _, first, uses = np.unique(keys[order], return_index=True, return_counts=True)
    beside = np.c_[order[first], order[first + uses - 1]] // 3
    is_bent = (normals[beside[:, 0]] * normals[beside[:, 1]]).sum(1) < np.cos(np.radians(SHARP_DEGREES))
    is_real = (areas[beside] > np.ptp(vertices, axis=0).max() ** 2 * 1e-13).all(1)  # a sliver faces nowhere
    return Surface(vertices, faces, normals, areas, ends[order[first]], beside, (is_bent & is_real) | (uses != 2))


def lines_of(surface: Surface, view: Array) -> tuple[list[Array], list[Array]]:
    """The paths that are seen, and those that are hidden: creases, and where the surface turns away."""
    seen, facing = surface.vertices @ view.T, surface.normals @ view[2] > 1e-4
    ends = seen[surface.edges[surface.sharp | (facing[surface.beside[:, 0]] != facing[surface.beside[:, 1]])]]
    low, reach = seen.min(0), float(np.ptp(seen, axis=0).max())
    ends = ends[np.linalg.norm(ends[:, 0, :2] - ends[:, 1, :2], axis=1) > reach * 1e-6]
    if not len(ends):
        return [], []
    x, y, near = (((seen - low) * PIXELS / reach + 3).T).astype(np.float32)
    corners, shape = surface.faces.T, (int(y.max()) + 4, int(x.max()) + 4)
    nearest = np.ascontiguousarray(halves(fill_triangles(x[corners], y[corners], near[corners], shape))[1])
    farthest_around = cv2.erode(nearest, np.ones((3, 3), np.uint8))

    lengths = np.linalg.norm(ends[:, 0, :2] - ends[:, 1, :2], axis=1) * PIXELS / reach
    counts = np.ceil(lengths / max(2, lengths.sum() / MOST_SAMPLES)).astype(int)
    owner = np.repeat(np.arange(len(ends)), counts)
    step = np.arange(len(owner)) - np.repeat(np.cumsum(counts) - counts, counts)

    def along(offset: float) -> Array:
        return np.asarray(
            ends[owner, 0] + (ends[owner, 1] - ends[owner, 0]) * ((step + offset) / counts[owner])[:, None]
        )

    column, row, depth = ((along(0.5) - low) * PIXELS / reach + 3).T
    shown = depth + 1 >= farthest_around[np.rint(row).astype(int), np.rint(column).astype(int)]
    starts = np.flatnonzero((step == 0) | (shown != np.roll(shown, 1)))
    runs = np.stack([along(0)[starts, :2], along(1)[np.r_[starts[1:], len(step)] - 1, :2]], 1)
    return _paths(runs[shown[starts]], reach), _paths(runs[~shown[starts]], reach)


def _paths(segments: Array, reach: float) -> list[Array]:
    """Each stretch once and joined to the next, since dashes that overlap or keep restarting look solid."""
    grain = reach / 20_000
    straight: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    joins: dict[tuple[int, ...], set[tuple[int, ...]]] = defaultdict(set)
    for start, end in np.rint(segments / grain + 0.01).astype(int).tolist():
        if (axis := next((n for n in (0, 1) if start[n] == end[n]), None)) is not None:
            low, high = sorted((start[1 - axis], end[1 - axis]))
            straight[axis, start[axis]].append((low, high))
        else:
            joins[tuple(start)].add(tuple(end))
            joins[tuple(end)].add(tuple(start))
    paths = []
    for (axis, level), spans in straight.items():
        merged: list[list[int]] = []
        for low, high in sorted(spans):
            if merged and low <= merged[-1][1] + 1:
                merged[-1][1] = max(merged[-1][1], high)
            else:
                merged.append([low, high])
        paths += [np.insert(np.array(span)[:, None], axis, level, axis=1) for span in merged]
    for point in sorted(joins, key=lambda one: len(joins[one])):
        while joins[point]:
            path = [point]
            while joins[path[-1]]:
                path.append(following := min(joins[path[-1]]))
                joins[path[-2]].remove(following)
                joins[following].remove(path[-2])
            paths.append(np.array(path))
    return [path * grain for path in paths]
