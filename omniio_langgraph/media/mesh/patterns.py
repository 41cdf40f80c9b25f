"""Tiling textures made from noise, and their placing on a piece that has no texture coordinates."""

from dataclasses import replace
from functools import cache

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from omniio_langgraph.media.mesh.model import Array, Piece

TILE_PIXELS = 384
TILES = 1.5  # across the whole model, so that parts of one material have one grain


def patterned(piece: Piece, pattern: str, model_size: float) -> Piece:
    """The piece in a texture of its own colour. Each face takes it from the axis that it most nearly faces."""
    if pattern == "plain":
        return piece
    a, b, c = piece.vertices[piece.faces.T]
    facing = np.abs(np.cross(b - a, c - a)).argmax(1)
    corners, faces = np.unique(piece.faces * 3 + facing[:, None], return_inverse=True)
    split = piece.picked(corners // 3, faces.reshape(-1, 3))
    planes = np.array([[1, 2], [0, 2], [0, 1]])
    grain = np.ptp(piece.vertices, axis=0)[planes].argmax(1)  # runs along the piece's length
    axes = np.where(grain[:, None] == 1, planes, planes[:, ::-1])[corners % 3]
    uv = np.take_along_axis(split.vertices, axes, 1) * TILES / model_size
    pixels = 255 * np.multiply(piece.material.colour or (1, 1, 1), _shades(pattern)[..., None])
    texture = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    return replace(split, uv=uv, material=replace(piece.material, colour=None, texture=texture))


@cache
def _shades(pattern: str) -> Array:
    """What multiplies the colour, about 1."""
    rng = np.random.default_rng(0)

    def noise(*blur: float) -> Array:
        field = gaussian_filter(rng.standard_normal((TILE_PIXELS, TILE_PIXELS)), blur, mode="wrap")
        return np.asarray(field / field.std())

    y, x = np.indices((TILE_PIXELS, TILE_PIXELS)) * 2 * np.pi / TILE_PIXELS
    if pattern == "speckled":
        return 1 + 0.09 * np.tanh(1.4 * noise(2, 2)) + 0.025 * noise(14, 14)
    if pattern == "mottled":
        return 1 + 0.022 * noise(20, 20) + 0.016 * noise(6, 6) + 0.012 * noise(1, 1)
    if pattern == "wood":
        return np.asarray(1.03 - 0.16 * np.sin(7 * x + 1.6 * noise(70, 16)) ** 6 + 0.035 * noise(24, 0.8))
    return np.asarray(1 + 0.09 * np.sin(48 * x) * np.sin(48 * y) + 0.025 * (noise(10, 1) + noise(1, 10)))
