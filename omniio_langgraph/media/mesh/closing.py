"""Making a model watertight: a surface for a point cloud, and caps for a mesh's holes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from manifold3d import Manifold, triangulate
from scipy.spatial import cKDTree

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.materials import surface_colours
from omniio_langgraph.media.mesh.model import Array, Model, Piece, length_text, unit
from omniio_langgraph.media.mesh.surfaces import relief_through, surface_through
from omniio_langgraph.media.mesh.topology import joined, solidity, weld

MOST_POINTS = 80_000  # more than the grid can tell apart
FEWEST_POINTS = 100  # for a fitted surface; fewer get their convex hull
STRAY = 8  # a point this many times farther from its neighbours than is usual is noise
ON_THE_HULL = 0.004  # in radii: if nearly every point is this near its hull, the hull is the surface
FLAT = 1e-6


def closed(model: Model) -> tuple[Model, str]:
    """The watertight model, and a sentence on what was done."""
    if model.points:
        return _from_points(model)
    if solidity(model.pieces).watertight:
        return model, "The mesh was already watertight, so its surface is unchanged."
    vertices, faces = weld(model.pieces)
    loops = list(_holes(faces))
    for cap in (_flat_cap, _fan_cap) if loops else ():
        corners, triangles = joined([cap(vertices[loop]) for loop in loops])
        caps = _painted(Piece("Cap", corners, triangles), model.pieces)
        found = solidity([*model.pieces, caps])
        if found.watertight and found.volume != 0:
            holes = "1 hole was" if len(loops) == 1 else f"{len(loops):,} holes were"
            return replace(model, pieces=(*model.pieces, caps)), f"{holes} capped. The existing surface is unchanged."
    rebuilt, how = _from_points(replace(model, pieces=tuple(_samples(model))))
    return (
        rebuilt,
        f"Capping could not close the mesh, so it was rebuilt from samples, without parts or textures. {how}",
    )


def _from_points(model: Model) -> tuple[Model, str]:
    every = np.unique(joined(model.pieces)[0], axis=0)
    points = np.random.default_rng(0).permutation(every)[:MOST_POINTS]
    if len(points) >= FEWEST_POINTS:
        gaps = cKDTree(points).query(points, 6)[0][:, -1]
        points = points[gaps < STRAY * np.quantile(gaps, 0.75)]
    strays = min(len(every), MOST_POINTS) - len(points)
    centre = (points.min(0) + points.max(0)) / 2
    radius = np.linalg.norm(points - centre, axis=1).max()
    if (
        len(points) < 4
        or np.linalg.svd(points - points.mean(0), compute_uv=False)[-1] < FLAT * radius * len(points) ** 0.5
    ):
        raise MediaError("The points all lie in one plane, so they enclose nothing. Scan the object from more sides.")
    points = (points - centre) / radius
    hull = Manifold.hull_points(points).to_mesh64()
    vertices, faces = np.array(hull.vert_properties), np.array(hull.tri_verts, np.int64)
    normals = _face_normals(vertices, faces)
    heights = (normals * vertices[faces[:, 0]]).sum(1)
    misses, how = np.array([(heights - normals @ point).min() for point in points[:1000]]), "their convex hull"
    if len(points) >= FEWEST_POINTS and np.quantile(misses, 0.97) > ON_THE_HULL:
        relief = relief_through(points)
        vertices, faces = relief or surface_through(points)
        misses = cKDTree(vertices).query(points)[0] if relief else _distances(points, vertices, faces)
        how = "a relief on a plinth, since they show one side only" if relief else "a fitted surface"
    piece = _painted(Piece("", vertices * radius + centre, faces), model.pieces)
    near = length_text(float(f"{max(np.quantile(misses, 0.95) * radius, radius * 1e-4):.2g}"), unit=model.unit)
    size = length_text(model.extents.max(), unit=model.unit)
    return replace(model, pieces=(piece,)), (
        f"The {len(every):,} points were closed with {how}: 95% lie within {near} of it, on a model {size} across. "
        f"Where nothing was scanned it is an estimate.{' Stray points were ignored.' * (strays > 0)}"
    )


def _distances(points: Array, vertices: Array, faces: Array) -> Array:
    """To the plane of the nearest face, which on so fine a mesh is the distance to the surface."""
    centres = vertices[faces].mean(1)
    gaps, nearest = cKDTree(centres).query(points)
    across = np.linalg.norm(vertices[faces[:, 0]] - centres, axis=1).max()
    return np.asarray(
        np.maximum(
            np.abs(((points - centres[nearest]) * _face_normals(vertices, faces)[nearest]).sum(1)), gaps - across
        )
    )


def _face_normals(vertices: Array, faces: Array) -> Array:
    a, b, c = vertices[faces.T]
    return unit(np.cross(b - a, c - a))


def _painted(piece: Piece, sources: Sequence[Piece]) -> Piece:
    """In the colours of the nearest points that have any."""
    known = [(source.vertices, colours) for source in sources if (colours := surface_colours(source)) is not None]
    if not known:
        return piece
    places, colours = (np.concatenate(each) for each in zip(*known, strict=True))
    return replace(piece, colours=colours[cKDTree(places).query(piece.vertices)[1]])


def _holes(faces: Array) -> Iterator[list[int]]:
    """Each loop of open edges, in the direction that a cap must run. Loops that touch are given apart."""
    faces = faces[(faces != np.roll(faces, 1, 1)).all(1)]
    start, end = faces.ravel(), np.roll(faces, -1, 1).ravel()
    keys = np.minimum(start, end) * (faces.max(initial=0) + 1) + np.maximum(start, end)
    _, first, uses = np.unique(keys, return_index=True, return_counts=True)
    onward: dict[int, list[int]] = {}
    for edge in first[uses == 1]:
        onward.setdefault(int(end[edge]), []).append(int(start[edge]))
    for origin in onward:
        path = {origin: None}  # ordered, and quick to search
        while onward.get(last := next(reversed(path))):
            if (step := onward[last].pop()) in path:
                loop = list(path)[list(path).index(step) :]
                yield loop
                for vertex in loop[1:]:
                    del path[vertex]
            path[step] = None


def _flat_cap(loop: Array) -> Piece:
    """Triangles between the rim's own vertices, which suits a rim of any outline."""
    around = loop - loop.mean(0)
    normal = unit(np.cross(around, np.roll(around, -1, 0)).sum(0))
    across = unit(np.cross(normal, np.eye(3)[np.abs(normal).argmin()]))
    flat = around @ np.array([across, np.cross(normal, across)]).T
    return Piece("", loop, np.array(triangulate([flat]), np.int64).reshape(-1, 3))


def _fan_cap(loop: Array) -> Piece:
    rim = np.arange(len(loop))
    return Piece("", np.r_[loop, [loop.mean(0)]], np.c_[rim, np.roll(rim, -1), np.full(len(rim), len(rim))])


def _samples(model: Model) -> Iterator[Piece]:
    """Points spread evenly over the surface."""
    rng, total = np.random.default_rng(0), solidity(model.pieces).area or 1
    for piece in model.pieces:
        a, b, c = piece.vertices[piece.faces.T]
        counts = rng.poisson(np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2 / total * MOST_POINTS)
        corners, colours = np.repeat(piece.faces, counts, 0), surface_colours(piece)
        weights = rng.dirichlet((1, 1, 1), len(corners))[..., None]
        places = np.r_[(piece.vertices[corners] * weights).sum(1), piece.vertices[:1]]
        yield Piece(
            "", places, colours=None if colours is None else np.r_[(colours[corners] * weights).sum(1), colours[:1]]
        )
