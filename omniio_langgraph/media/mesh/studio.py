"""The lights, the backdrop and the shadow on the ground.

The lights move with the camera, so a surface's shade depends only on its normal, and is looked up on a lit ball.
"""

from functools import cache

import cv2
import numpy as np

from omniio_langgraph.media.canvas.colour import mix, rgb_of
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.mesh.model import Array, unit

BALL = 192  # pixels across
SHADOW_PIXELS, SHADOW_REACH = 256, 1.7  # the ground's picture, and its half-width in radii
LIGHTS = (  # direction, colour: a warm key, a cool fill, and a rim from behind
    ((-0.5, 0.68, 0.58), (0.74, 0.71, 0.66)),
    ((0.8, 0.05, 0.6), (0.13, 0.15, 0.18)),
    ((0.65, 0.45, -0.6), (0.30, 0.31, 0.33)),
)


@cache
def lit_ball(roughness: float, metallic: float) -> tuple[Array, Array]:
    """What multiplies a surface's colour, and the highlights added to it, as 8-bit sRGB."""
    y, x = np.mgrid[1 : -1 : BALL * 1j, -1 : 1 : BALL * 1j]
    normal = unit(np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], -1))
    sky, facing = normal[..., 1:2], normal[..., 2:]
    diffuse, shine, sharpness = 0.21 + 0.08 * sky + 0.16 * facing, 0 * normal, 2 / max(roughness, 0.22) ** 3.4
    for direction, colour in LIGHTS:
        light = unit(np.array(direction))
        diffuse = diffuse + np.maximum((normal @ light + 0.12) / 1.12, 0)[..., None] * colour
        shine += np.maximum(normal @ unit(light + np.array([0, 0, 1])), 0)[..., None] ** sharpness * colour
    room = 0.30 + 0.22 * np.tanh((2 * facing * sky + 0.15) / (0.12 + roughness)) + 0.9 * shine  # as a mirror sees it
    diffuse = diffuse + metallic * (1 - roughness**2) * (0.35 * diffuse + 0.75 * room - diffuse)
    shine = shine * (0.05 + 0.85 * (1 - roughness) ** 2) + 0.10 * (1 - facing) ** 3
    return np.uint8(255 * np.clip(diffuse, 0, 1) ** (1 / 2.0)), np.uint8(255 * np.clip(shine, 0, 1))  # type: ignore[return-value]


def backdrop_colours(theme: Theme) -> tuple[str, str]:
    """The pool of light behind the model, and the edge of the picture."""
    if theme.dark:
        return mix(theme.background, mix(theme.accent, "#ffffff", 0.6), 0.2), theme.background
    return mix(theme.background, "#ffffff", 0.7), mix(theme.background, theme.muted, 0.13)


def backdrop(theme: Theme, size: tuple[int, int]) -> Array:
    centre, edge = (np.array(rgb_of(colour), np.float32) for colour in backdrop_colours(theme))
    x, y = (np.linspace(-1, 1, count, dtype=np.float32) for count in size)
    glow = np.exp(-1.2 * (x[None] ** 2 + (y[:, None] + 0.1) ** 2))[..., None]
    dither = np.random.default_rng(0).random(glow.shape, np.float32)  # so that the gradient shows no bands
    return np.asarray(edge + (centre - edge) * glow + dither).clip(0, 255).astype(np.uint8)


def ground_shadow(height: Array) -> Array:
    """Darkness, from the height of the model's underside over each spot: tight where it touches, soft where not."""
    dark = np.zeros(height.shape, np.float32)
    for reach, blur, strength in ((0.04, 1.6, 0.34), (0.25, 6.0, 0.26), (2.5, 15.0, 0.24)):
        dark += strength * cv2.GaussianBlur(np.exp(-height / reach).astype(np.float32), (0, 0), blur)
    return np.asarray(255 * (1 - np.exp(-dark))).astype(np.uint8)
