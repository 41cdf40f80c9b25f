"""How a mesh's triangles join: welding, watertightness, shells, smooth normals and thinning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from omniio_langgraph.media.mesh.model import Array, Piece, unit

WELD_SHARE = 1e-8  # of the model's size: vertices nearer than this are one
CREASE_DEGREES = 38  # a sharper edge stays sharp; a ten-sided prism still shades as a cylinder


@dataclass(frozen=True)
class Solidity:
    watertight: bool
    open_edges: int
    vertices: int
    shells: int
    area: float
    volume: float | None  # signed; None unless closed and consistently wound


def joined(pieces: Sequence[Piece]) -> tuple[Array, Array]:
    starts = np.cumsum([0, *(len(piece.vertices) for piece in pieces)])
    faces = [piece.faces + start for piece, start in zip(pieces, starts, strict=False)]
    return np.concatenate([piece.vertices for piece in pieces]), np.concatenate(faces)


def welded(vertices: Array, share: float = WELD_SHARE) -> Array:
    """For each vertex, a number that it shares with those at the same place."""
    step = max(float(np.ptp(vertices, axis=0).max()) * share, 1e-300)
    return groups(np.rint((vertices - vertices.min(0)) / step).astype(np.int64))


def weld(pieces: Sequence[Piece]) -> tuple[Array, Array]:
    """The pieces as one mesh, with one vertex at each place."""
    vertices, faces = joined(pieces)
    _, first, numbers = np.unique(welded(vertices), return_index=True, return_inverse=True)
    return vertices[first], numbers[faces]


def groups(rows: Array) -> Array:
    """Numbers equal rows alike, from 0. Several times faster than np.unique(axis=0)."""
    order = np.lexsort(rows.T)
    numbers = np.zeros(len(rows), np.int64)
    numbers[order[1:]] = np.cumsum((rows[order[1:]] != rows[order[:-1]]).any(1))
    return numbers


def solidity(pieces: Sequence[Piece]) -> Solidity:
    """Measured after merging vertices, since files split them at every seam and crease."""
    vertices, faces = joined(pieces)
    ids = welded(vertices)[faces]
    whole = (ids != np.roll(ids, 1, 1)).all(1)
    start, end, size = ids[whole].ravel(), np.roll(ids[whole], -1, 1).ravel(), int(ids.max()) + 1
    _, uses = np.unique(np.minimum(start, end) * size + np.maximum(start, end), return_counts=True)
    watertight = bool(len(uses) and (uses == 2).all())
    wound = watertight and np.array_equal(np.sort(start * size + end), np.sort(end * size + start))
    a, b, c = (vertices - vertices.mean(0))[faces.T]
    cross = np.cross(b - a, c - a)
    return Solidity(
        watertight=watertight,
        open_edges=int((uses == 1).sum()),
        vertices=len(np.unique(ids)),
        shells=len(np.unique(linked(start, end, size)[start])),
        area=float(np.linalg.norm(cross, axis=1).sum() / 2),
        volume=float((a * cross).sum() / 6) if wound else None,
    )


def linked(start: Array, end: Array, size: int) -> Array:
    """The connected component of each of `size` nodes."""
    graph = sparse.coo_array((np.ones(len(start), bool), (start, end)), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)


def smoothed(piece: Piece) -> Piece:
    """The piece with normals: its own, or else smooth ones with its vertices split along creases."""
    if piece.normals is not None or not len(piece.faces):
        return piece
    corners = piece.vertices[piece.faces]
    sides = np.roll(corners, -1, 1) - corners
    cross = np.cross(sides[:, 0], sides[:, 1])
    facing, start = unit(cross), welded(piece.vertices)[piece.faces].ravel()
    following = np.roll(np.arange(len(start)).reshape(-1, 3), -1, 1).ravel()
    edges = np.minimum(start, start[following]) * len(start) + np.maximum(start, start[following])
    order = np.argsort(edges, kind="stable")
    one, other = order[:-1], order[1:]
    gentle = (facing[one // 3] * facing[other // 3]).sum(1) > np.cos(np.radians(CREASE_DEGREES))
    shared = gentle & (edges[one] == edges[other]) & (start[one] != start[other])
    one, other = one[shared], other[shared]
    fan = linked(np.r_[one, following[one]], np.r_[following[other], other], len(start))
    # Weighting by area keeps a wide flat face flat beside a narrow fillet; by angle, ignores how it was cut up.
    angles = np.arccos(np.clip(-(unit(sides) * unit(np.roll(sides, 1, 1))).sum(2), -1, 1))
    normals = unit(_sums(fan, (cross[:, None] * angles[..., None]).reshape(-1, 3)))
    normals[~normals.any(1)] = (0, 1, 0)  # of faces with no area
    _, first, faces = np.unique(piece.faces.ravel() * len(start) + fan, return_index=True, return_inverse=True)
    return replace(piece.picked(piece.faces.ravel()[first], faces.reshape(-1, 3)), normals=normals[fan[first]])


def thinned(piece: Piece, share: float) -> Piece:
    """About this share of the piece's points or triangles, for showing a model too heavy to show whole."""
    if not len(piece.faces):
        count = max(1, int(len(piece.vertices) * share))
        return piece.picked(np.random.default_rng(0).permutation(len(piece.vertices))[:count], piece.faces)
    a, b, c = piece.vertices[piece.faces.T]
    cell = np.sqrt(np.linalg.norm(np.cross(b - a, c - a), axis=1).mean() * 1.4 / share)
    cells = welded(piece.vertices, cell / max(np.ptp(piece.vertices, axis=0).max(), 1e-300))
    faces = piece.faces[(cells[piece.faces] != np.roll(cells[piece.faces], 1, 1)).all(1)]
    if not len(faces):
        return piece
    centres = _sums(cells, piece.vertices) / np.bincount(cells)[:, None]
    kept = cells if piece.uv is None else groups(np.c_[cells, np.floor(piece.uv * 64)])  # keeps texture seams apart
    _, first, renumbered = np.unique(kept[faces.ravel()], return_index=True, return_inverse=True)
    snapped = replace(piece, vertices=centres[cells], normals=None)
    return snapped.picked(faces.ravel()[first], renumbered.reshape(-1, 3))


def _sums(numbers: Array, rows: Array) -> Array:
    return np.stack([np.bincount(numbers, column) for column in rows.T], 1)
