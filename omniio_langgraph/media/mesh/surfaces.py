"""A closed surface through points, which must lie in the unit sphere. Each function gives vertices and faces."""

from itertools import product

import numpy as np
from scipy import fft, ndimage
from scipy.spatial import Delaunay, cKDTree

from omniio_langgraph.media.mesh.camera import DISTANCE, GOLDEN_DEGREES, Camera
from omniio_langgraph.media.mesh.isosurface import zero_surface
from omniio_langgraph.media.mesh.model import Array, unit
from omniio_langgraph.media.mesh.raster import fill_discs, halves
from omniio_langgraph.media.mesh.topology import linked

NEIGHBOURS = 10
CELLS = (72, 160)  # the fewest and most across the cloud; time and memory grow with the cube
MARGIN = 0.25  # of the cloud's size on every side, since the transform wraps round
DIRECTIONS = 42  # from which the outside is looked for
FITTINGS = 4  # each halves the distance between the surface and the points
STEEPEST = 3.5  # rise over run: neighbours on a map that differ by more lie on different sides of an object
PLINTH = 0.04  # in radii, below a relief's lowest point


def surface_through(points: Array) -> tuple[Array, Array]:
    """Screened Poisson reconstruction, solved on a grid by Fourier transform."""
    gaps, neighbours = cKDTree(points).query(points, min(NEIGHBOURS, len(points)))
    areas = np.minimum(gaps[:, -1], 3 * np.median(gaps[:, -1])) ** 2 * np.pi / NEIGHBOURS
    spacing = float(np.sqrt(np.median(areas)))
    around = points[neighbours] - points[neighbours].mean(1, keepdims=True)
    spreads, axes = np.linalg.eigh(around.transpose(0, 2, 1) @ around / NEIGHBOURS)
    noise = float(np.sqrt(max(np.quantile(spreads[:, 0], 0.25), 0)))  # the flattest places show noise, not shape
    normals = _outward(points, axes[..., 0], neighbours, spacing)
    size = np.ptp(points, axis=0)
    cell = size.max() / np.clip(2 * size.max() / spacing, *CELLS)
    corner = points.min(0) - MARGIN * size.max()
    shape = tuple(fft.next_fast_len(int(n), real=True) for n in (size + 2 * MARGIN * size.max()) / cell + 1)
    at, blur = (points - corner) / cell, max((0.55 * spacing + 7 * noise) / cell, 0.8)

    waves = np.ix_(
        *(
            2 * np.pi * f(n).astype(np.float32)
            for f, n in zip((fft.fftfreq, fft.fftfreq, fft.rfftfreq), shape, strict=True)
        )
    )
    squared = waves[0] ** 2 + waves[1] ** 2 + waves[2] ** 2
    flow = sum(1j * waves[i] * fft.rfftn(_spread(at, normals[:, i] * areas / cell**2, shape)) for i in range(3))
    inside = fft.irfftn(flow * np.exp(-squared * blur**2 / 2) / np.maximum(squared, 1e-9), shape)
    inside -= np.median(ndimage.map_coordinates(inside, at.T, order=1))
    density = ndimage.gaussian_filter(_spread(at, areas, shape), 1.3 * blur)
    density += 0.03 * np.median(ndimage.map_coordinates(density, at.T, order=1))
    for _ in range(FITTINGS):
        misses = ndimage.map_coordinates(inside, at.T, order=1)
        inside -= ndimage.gaussian_filter(_spread(at, misses * areas, shape), 1.3 * blur) / density

    least = 2e-3 * np.abs(inside).max()  # a value of nearly 0 would put several vertices at one place
    inside = np.pad(np.where(np.abs(inside) < least, least, inside), 1, constant_values=-1)
    vertices, faces = zero_surface(inside)
    return _supported((vertices - 1) * cell + corner, faces, points)


def relief_through(points: Array) -> tuple[Array, Array] | None:
    """For ground, or a scan from one side: the points joined as they are, on a plinth. None if they have a far side."""
    up = np.linalg.svd(points - points.mean(0), full_matrices=False)[2][-1]
    axis = np.eye(3)[np.abs(up).argmax()]
    up = axis if abs(up @ axis) > 0.9 else up * np.sign(up @ axis)
    across = unit(np.cross(up, np.roll(axis, 1)))
    flat, heights = points @ np.array([across, np.cross(up, across)]).T, points @ up
    gaps, neighbours = cKDTree(flat).query(flat, 4)
    if np.quantile(np.ptp(heights[neighbours], axis=1), 0.9) > STEEPEST * np.median(gaps[:, -1]):
        return None
    used, top = np.unique(Delaunay(flat).simplices, return_inverse=True)
    top, count = top.reshape(-1, 3), len(used)
    start, end = top.ravel(), np.roll(top, -1, 1).ravel()
    rim = ~np.isin(start * count + end, end * count + start)
    start, end = start[rim], end[rim]
    feet = points[used[start]] - (heights[used[start], None] - heights.min() + PLINTH) * up
    under = np.zeros(count, np.int64)
    under[start] = count + np.arange(len(start))
    a, b, middle = under[start], under[end], np.full(len(start), count + len(start))
    faces = np.r_[top, np.c_[end, start, a], np.c_[end, a, b], np.c_[b, a, middle]]
    return np.r_[points[used], feet, [feet.mean(0)]], faces


def _outward(points: Array, normals: Array, neighbours: Array, spacing: float) -> Array:
    """Normals turned to the side from which each is seen most. The unseen follow their neighbours."""
    scale = float(np.clip(2 / spacing, 20, 150))
    radius, votes = max(1.3 * spacing * scale, 1.5), np.zeros(len(points))
    half = int(scale + radius) + 2
    for n in range(DIRECTIONS):
        pitch = np.degrees(np.arcsin((2 * n + 1) / DIRECTIONS - 1))
        camera = Camera(n * GOLDEN_DEGREES, pitch, True, scale=scale, centre=(half, half))
        x, y, near = camera.project(points.T)
        front = halves(fill_discs(x, y, near, radius, 0, (2 * half, 2 * half)))[1]
        behind = (front[np.rint(y).astype(int), np.rint(x).astype(int)] - near) * DISTANCE
        votes += (behind < 1.5 * radius / scale) * (normals @ camera.rotation[2])
    agreement = np.einsum("ij,ikj->ik", normals, normals[neighbours]) ** 3
    for _ in range(12):
        votes = (votes + (agreement * votes[neighbours]).mean(1)) / 2
    return np.asarray(unit(normals) * np.where(votes < 0, -1, 1)[:, None])


def _spread(at: Array, values: Array, shape: tuple[int, ...]) -> Array:
    """Each value shared among the eight grid points around its place."""
    low = np.floor(at).astype(np.intp)
    steps = np.array(list(product((0, 1), repeat=3)))[:, None]
    shares = np.prod(1 - np.abs(at - low - steps), axis=2)
    places = np.ravel_multi_index(tuple((low + steps).reshape(-1, 3).T), shape)
    return np.bincount(places, (shares * values).ravel(), int(np.prod(shape))).reshape(shape).astype(np.float32)


def _supported(vertices: Array, faces: Array, points: Array) -> tuple[Array, Array]:
    """Without the bubbles that form round stray points."""
    shells = linked(faces.ravel(), np.roll(faces, 1, 1).ravel(), len(vertices))
    support = np.bincount(shells[cKDTree(vertices).query(points)[1]], minlength=shells.max() + 1)
    used, renumbered = np.unique(faces[support[shells[faces[:, 0]]] >= 0.01 * support.max()], return_inverse=True)
    return vertices[used], renumbered.reshape(-1, 3)
