"""Marching cubes. Its table is worked out from one rule, so that neighbouring cubes agree and the surface is closed."""

from functools import cache
from itertools import product

import numpy as np

from omniio_langgraph.media.mesh.model import Array

Edge = tuple[int, int]  # two corners, the lower first. Bit `axis` of a corner's number is its place along that axis


def zero_surface(field: Array) -> tuple[Array, Array]:
    """The vertices, in grid steps, and outward faces of what is positive. No value on the border may be."""
    strides, size = np.array([field.shape[1] * field.shape[2], field.shape[2], 1]), np.array(field.shape) - 1
    cases = np.zeros(field.shape, np.uint8)
    for z, y, x in product((0, 1), repeat=3):
        inside = field[x : size[0] + x, y : size[1] + y, z : size[2] + z] > 0
        cases[:-1, :-1, :-1] |= inside.view(np.uint8) << (x + 2 * y + 4 * z)
    cubes = np.flatnonzero((cases != 0) & (cases != 255))
    steps, crossed = (np.arange(8)[:, None] >> np.arange(3) & 1) @ strides, cases.ravel()[cubes]
    edges = []  # of the grid, each as its first point and its axis
    for case in np.unique(crossed):
        low, high = np.array(_triangles(int(case))).reshape(-1, 2).T
        edges.append((3 * (cubes[crossed == case, None] + steps[low]) + (high - low) // 2).ravel())
    used, faces = np.unique(np.concatenate(edges), return_inverse=True)
    first, axis = np.divmod(used, 3)
    near, far = field.ravel()[first], field.ravel()[first + strides[axis]]
    vertices = np.c_[np.unravel_index(first, field.shape)] + np.eye(3)[axis] * (near / (near - far))[:, None]
    return vertices, faces.reshape(-1, 3)


@cache
def _triangles(case: int) -> list[tuple[Edge, Edge, Edge]]:
    """On each side of the cube, a line cuts off each run of inside corners. The lines join into loops."""
    onward: dict[Edge, Edge] = {}
    for axis, far in product(range(3), (0, 1)):
        u, v = 1 << (axis + 1) % 3, 1 << (axis + 2) % 3
        ring = [far << axis | corner for corner in ((0, u, u | v, v) if far else (0, v, u | v, u))]
        crossings = [(a, b) for a, b in zip(ring, ring[1:] + ring[:1], strict=True) if (case >> a ^ case >> b) & 1]
        for (a, b), (c, d) in zip(crossings, crossings[1:] + crossings[:1], strict=True):
            if case >> b & 1:
                onward[min(a, b), max(a, b)] = min(c, d), max(c, d)
    triangles = []
    while onward:
        loop = [next(iter(onward))]
        while (following := onward.pop(loop[-1])) != loop[0]:
            loop.append(following)
        # A diagonal that lay in a side of the cube could be drawn by its neighbour too.
        turns = (loop[start:] + loop[:start] for start in range(len(loop)))
        fan = next(turn for turn in turns if not any(_share_a_side(turn[0], other) for other in turn[2:-1]))
        triangles += [(fan[0], fan[at], fan[at + 1]) for at in range(1, len(fan) - 1)]
    return triangles


def _share_a_side(one: Edge, other: Edge) -> bool:
    return any(len({corner >> axis & 1 for corner in (*one, *other)}) == 1 for axis in range(3))
