"""A model made ready to draw many times."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from omniio_langgraph.media.canvas.colour import mix, rgb_of
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.mesh.model import Array, Model, Piece
from omniio_langgraph.media.mesh.raster import fill_discs, fill_triangles, halves
from omniio_langgraph.media.mesh.studio import SHADOW_PIXELS, SHADOW_REACH, ground_shadow
from omniio_langgraph.media.mesh.topology import joined, smoothed, solidity, thinned

MOST_TRIANGLES = 1_000_000  # more than a picture has pixels on the model
MOST_POINTS = 400_000
TEXTURE_PIXELS = 2048


@dataclass(frozen=True)
class Stage:
    """Pieces that are upright, inside the unit sphere, coloured and smooth, and their arrays laid end to end."""

    model: Model
    points: Array  # (3, vertices)
    normals: Array
    colours: Array  # 0 to 255
    uv: Array
    faces: Array  # (3, faces)
    owners: Array  # each face's piece
    two_sided: Array  # for each face: can its back be seen?
    loose: Array  # the vertices that are drawn as points
    point_radius: float
    textures: list[tuple[Array, Array]]  # pixels, and whether each piece wears them
    floor: float
    shadow: Array


def normalised(model: Model) -> Model:
    upright = model.stood("y")
    centre = upright.bounds.mean(0)
    radius = max(np.linalg.norm(piece.vertices - centre, axis=1).max() for piece in upright.pieces) or 1.0
    return upright.moved(np.eye(3) / radius, -centre / radius)


def stage_of(model: Model, theme: Theme, most_triangles: int = MOST_TRIANGLES) -> Stage:
    shown, remarks = normalised(model), []
    shares = {True: most_triangles / max(model.triangles, 1), False: MOST_POINTS / max(model.points, 1)}
    if min(shares.values()) < 1:
        remarks.append("The model is too heavy to show whole, so a lighter copy is drawn. Its own file is unchanged.")
    pieces, closed = [], []
    for piece in shown.pieces:
        share = shares[len(piece.faces) > 0]
        piece = thinned(piece, share) if share < 1 else piece
        closed.append(len(piece.faces) > 0 and (solidity([piece]).volume or 0) > 0)
        pieces.append(_dressed(smoothed(piece), theme))
    vertices, faces = joined(pieces)
    points, corners = _columns([vertices]), np.ascontiguousarray(faces.T)
    owners = np.repeat(np.arange(len(pieces)), [len(piece.faces) for piece in pieces])
    loose = np.flatnonzero(np.repeat([not len(p.faces) for p in pieces], [len(p.vertices) for p in pieces]))
    radius = float(np.clip(0.5 / np.sqrt(max(len(loose), 1)), 0.003, 0.022))
    return Stage(
        model=replace(shown, pieces=tuple(pieces), remarks=tuple(remarks)),
        points=points,
        normals=_columns([0 * p.vertices if p.normals is None else p.normals for p in pieces]),
        colours=255 * _columns([vertex_colours(piece) for piece in pieces]),
        uv=_columns([0 * p.vertices[:, :2] if p.uv is None else p.uv for p in pieces]),
        faces=corners,
        owners=owners,
        two_sided=~np.array(closed)[owners],
        loose=loose,
        point_radius=radius,
        textures=_textures(pieces),
        floor=float(points[1].min()),
        shadow=ground_shadow(_underside(points, corners, loose)),
    )


def vertex_colours(piece: Piece) -> Array:
    own = np.ones_like(piece.vertices) if piece.colours is None else piece.colours
    return np.asarray(own * (piece.material.colour or 1))


def _dressed(piece: Piece, theme: Theme) -> Piece:
    """A piece with no colour of its own is clay in the theme's tint; bare points are tinted by height."""
    if piece.material.colour or piece.material.texture or piece.colours is not None:
        return piece
    if len(piece.faces):
        clay = np.array(rgb_of(mix(theme.accent, "#e4e2de", 0.55))) / 255
        return replace(piece, material=replace(piece.material, colour=tuple(clay), roughness=0.45, metallic=0))
    low, high = (np.array(rgb_of(mix(theme.accent, other, 0.4))) / 255 for other in ("#203050", "#ffffff"))
    height = piece.vertices[:, 1:2] - piece.vertices[:, 1].min()
    return replace(piece, colours=low + (high - low) * height / (height.max() or 1))


def _textures(pieces: list[Piece]) -> list[tuple[Array, Array]]:
    found = []
    for image in {id(p.material.texture): p.material.texture for p in pieces if p.material.texture}.values():
        small = image.resize(
            (min(image.width, TEXTURE_PIXELS), min(image.height, TEXTURE_PIXELS)), Image.Resampling.BOX
        )
        found.append((np.asarray(small.convert("RGBA")), np.array([p.material.texture is image for p in pieces])))
    return found


def _underside(points: Array, faces: Array, loose: Array) -> Array:
    x, y = (points[[0, 2]] / SHADOW_REACH + 1) * (SHADOW_PIXELS / 2)
    near, shape = 3 - (points[1] - points[1].min()), (SHADOW_PIXELS, SHADOW_PIXELS)
    buffer = np.maximum(
        fill_triangles(x[faces], y[faces], near[faces], shape), fill_discs(x[loose], y[loose], near[loose], 1, 0, shape)
    )
    return np.where(buffer > 0, np.maximum(3 - halves(buffer)[1], 0), np.inf)


def _columns(arrays: list[Array]) -> Array:
    return np.ascontiguousarray(np.concatenate(arrays).T, np.float32)
