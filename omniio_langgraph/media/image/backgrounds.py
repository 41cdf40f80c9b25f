"""Abstract backgrounds in a theme, quiet enough to set words on.

Each family gives two layers of opacity, from 0 to 1: one of the accent and one of its companion. `x` and `y` run from
the middle of the picture, in units of its mean side.
"""

import re
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from omniio_langgraph.media.canvas.colour import hue_gap, oklch_of, rgb_of, tone
from omniio_langgraph.media.canvas.theme import Theme

Plane = NDArray[np.float32]
Layers = tuple[Plane, Plane]
QUIET = 0.2  # the most accent that shows behind words
_EDGE = 0.0012  # softness of a drawn edge: about two pixels


def draw_background(
    theme: Theme, size: tuple[int, int], family: str, seed: int, strength: float = QUIET, second: str | None = None
) -> Image.Image:
    rng, unit = np.random.default_rng(seed), (size[0] * size[1]) ** 0.5
    x, y = np.meshgrid(*((np.arange(side, dtype=np.float32) - side / 2) / unit for side in size), sparse=True)
    _, chroma, hue = oklch_of(theme.accent)
    if strength <= QUIET and not theme.dark and hue_gap(hue, 35) < 25:
        hue, chroma = 78, chroma * 0.7  # a faint red is a blush; sand sits better behind it
    lightness = 0.62 if theme.dark else 0.7
    tints = (tone(lightness, chroma, hue), second or tone(lightness + 0.08, chroma * 0.9, hue - 28))
    first, other = (np.broadcast_to(layer, size[::-1]).clip(0, 1) * strength for layer in FAMILIES[family](x, y, rng))
    dither = rng.random(size[::-1], dtype=np.float32)  # or a slow gradient shows bands
    channels = []
    for paper, accent, companion in zip(*map(rgb_of, (theme.background, *tints)), strict=True):
        level = paper + (companion - paper) * other
        channels.append((level + (accent - level) * first + dither).clip(0, 255).astype(np.uint8))
    return Image.fromarray(np.dstack(channels))


def family_named(words: str) -> str | None:
    return next((family for family, pattern in _NAMES.items() if re.search(rf"\b({pattern})", words, re.I)), None)


def families_for(mood: str) -> tuple[str, ...]:
    """Those that suit a mood, best first."""
    return _BY_MOOD.get(mood, ("glow", "waves", "rings", "contours"))


def _blob(x: Plane, y: Plane, at_x: float, at_y: float, reach: float) -> Plane:
    return np.asarray(np.exp(-(((x - at_x) / reach) ** 2)) * np.exp(-(((y - at_y) / reach) ** 2)), np.float32)


def _corner(x: Plane, y: Plane, rng: Generator) -> tuple[float, float]:
    return float(x.max() * rng.uniform(0.7, 1) * rng.choice([-1, 1])), float(y.min() * rng.uniform(0.6, 1))


def _noise(x: Plane, y: Plane, rng: Generator, cells: float) -> Plane:
    shape = [max(2, round(float(np.ptp(axis)) * cells)) + 1 for axis in (y, x)]
    coarse = rng.random(shape, dtype=np.float32)
    return np.asarray(cv2.resize(coarse, (x.size, y.size), interpolation=cv2.INTER_CUBIC), dtype=np.float32)


def _lines(level: Plane, gap: float, weight: float = 1.4) -> Plane:
    return np.asarray(weight - np.abs(level % gap - gap / 2) / _EDGE, dtype=np.float32).clip(0, 1)


def _glow(x: Plane, y: Plane, rng: Generator) -> Layers:
    at_x, at_y = _corner(x, y, rng)
    return _blob(x, y, at_x, at_y, 0.62), _blob(x, y, -at_x, -at_y * rng.uniform(0.5, 1.1), 0.7)


def _waves(x: Plane, y: Plane, rng: Generator) -> Layers:
    crests = [
        float(y.max()) * depth + 0.05 * np.sin(x * rng.uniform(3, 6) + rng.uniform(0, 6)) + x * rng.uniform(-0.12, 0.12)
        for depth in (0.2, 0.4, 0.6, 0.8)
    ]
    layers = sum(((y - crest) / _EDGE).clip(0, 1) for crest in crests) / len(crests)
    return np.asarray(layers, dtype=np.float32), _glow(x, y, rng)[0] * 0.7


def _rings(x: Plane, y: Plane, rng: Generator) -> Layers:
    at_x, at_y = _corner(x, y, rng)
    near = _blob(x, y, at_x, at_y, 0.6)
    return near * (0.35 + _lines(np.hypot(x - at_x, y - at_y), 0.055)), _blob(x, y, -at_x, -at_y, 0.6) * 0.7


def _contours(x: Plane, y: Plane, rng: Generator) -> Layers:
    turns = rng.uniform(0, 6, 4).tolist()
    height = np.sin(3 * x + turns[0] + np.sin(4 * y + turns[1])) + np.sin(3.5 * y + turns[2] + np.sin(3 * x + turns[3]))
    slope = np.hypot(*np.gradient(height)) + 1e-6
    first, second = _glow(x, y, rng)
    return (1.5 - np.abs(height % 0.2 - 0.1) / slope).clip(0, 1) * (0.2 + first), second * 0.6


def _dots(x: Plane, y: Plane, rng: Generator) -> Layers:
    gap, (first, second) = 0.034, _glow(x, y, rng)
    from_middle = np.hypot((x + y) % gap - gap / 2, (x - y) % gap - gap / 2)
    return ((gap * (first + second * 0.6 - 0.25) * 0.4 - from_middle) / _EDGE).clip(0, 1) * 0.8, second * 0.6


def _grid(x: Plane, y: Plane, rng: Generator) -> Layers:
    first, second = _glow(x, y, rng)
    return np.maximum(_lines(x, 0.06, 1), _lines(y, 0.06, 1)) * (0.2 + first), second * 0.6


def _stripes(x: Plane, y: Plane, rng: Generator) -> Layers:
    first, second = _glow(x, y, rng)
    return _lines(x * float(rng.choice([-0.7, 0.7])) + y * 0.7, 0.05, 9) * (0.1 + first * 0.7), second * 0.6


def _bokeh(x: Plane, y: Plane, rng: Generator) -> Layers:
    layers = [layer * 0.5 for layer in _glow(x, y, rng)]
    for number in range(36):
        across, down = x - float(rng.uniform(x.min(), x.max())), y - float(rng.uniform(y.min(), y.max()))
        radius = float(rng.uniform(0.02, 0.09))
        rows, columns = np.abs(down[:, 0]) < radius, np.abs(across[0]) < radius
        disc = (radius - np.hypot(across[:, columns], down[rows])) / (radius * 0.15)
        layers[number % 2][np.ix_(rows, columns)] += disc.clip(0, 1) * rng.uniform(0.2, 0.5)
    return layers[0], layers[1]


def _paper(x: Plane, y: Plane, rng: Generator) -> Layers:
    grain = _noise(x, y, rng, 500) * 0.22 + _noise(x, y, rng, 60) * 0.05 + _noise(x, y, rng, 4) * 0.12
    return grain, ((x * x + y * y) * 0.8).astype(np.float32)


FAMILIES: dict[str, Callable[[Plane, Plane, Generator], Layers]] = {
    "glow": _glow, "waves": _waves, "rings": _rings, "contours": _contours, "dots": _dots, "grid": _grid,
    "stripes": _stripes, "bokeh": _bokeh, "paper": _paper,
}  # fmt: skip
_NAMES = {
    "waves": "wav[ey]", "rings": "rings?\\b|concentric|circles|ripple", "contours": "contour|topograph",
    "dots": "dots|dotted|halftone|polka", "grid": "grid|blueprint|geometric", "stripes": "stripe|diagonal",
    "bokeh": "bokeh|bubbles", "paper": "paper|grain|noise", "glow": "gradient|glow|ombr|mesh|blur",
}  # fmt: skip
_BY_MOOD = {
    "elegant": ("glow", "contours", "paper", "rings"),
    "editorial": ("glow", "paper", "contours", "rings"),
    "playful": ("bokeh", "dots", "waves", "stripes"),
    "bold": ("dots", "stripes", "rings", "glow"),
    "technical": ("grid", "contours", "dots", "rings"),
}
