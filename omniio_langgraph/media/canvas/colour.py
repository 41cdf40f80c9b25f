"""Colours as hex, worked on in OKLCH, where equal steps look equal and a hue survives a change of lightness."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

READABLE = 4.5  # WCAG AA for text of any size

_RGB_TO_LMS = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_LMS_TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_LMS_TO_RGB, _LAB_TO_LMS = np.linalg.inv(_RGB_TO_LMS), np.linalg.inv(_LMS_TO_LAB)


class Oklch(NamedTuple):
    lightness: float
    chroma: float
    hue: float


def rgb_of(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def hex_of(rgb: ArrayLike) -> str:
    return "#" + bytes(np.clip(np.rint(np.asarray(rgb)), 0, 255).astype(np.uint8).tobytes()).hex()


def oklab_of(rgb: ArrayLike) -> NDArray[np.float64]:
    """Of any array whose last axis is red, green and blue from 0 to 255."""
    return np.asarray(np.cbrt(_linear(rgb) @ _RGB_TO_LMS.T) @ _LMS_TO_LAB.T)


def oklch_of(colour: str) -> Oklch:
    lightness, a, b = oklab_of(rgb_of(colour)).tolist()
    return Oklch(lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360)


def tone(lightness: float, chroma: float, hue: float) -> str:
    """The colour with this lightness and hue, and as much of this chroma as a screen can show."""
    chromas = np.linspace(chroma, 0, 40)
    angle = math.radians(hue)
    lab = np.column_stack([np.full(40, np.clip(lightness, 0, 1)), chromas * math.cos(angle), chromas * math.sin(angle)])
    linear = (lab @ _LAB_TO_LMS.T) ** 3 @ _LMS_TO_RGB.T
    shown = linear[np.argmax(((linear > -1e-3) & (linear < 1.001)).all(axis=1))].clip(0, 1)
    return hex_of(255 * np.where(shown <= 0.0031308, 12.92 * shown, 1.055 * shown ** (1 / 2.4) - 0.055))


def mix(first: str, second: str, share: float) -> str:
    """`second` laid over `first` at this opacity."""
    return hex_of(np.multiply(rgb_of(first), 1 - share) + np.multiply(rgb_of(second), share))


def luminance_of(rgb: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(_linear(rgb) @ [0.2126, 0.7152, 0.0722])


@lru_cache(4096)
def contrast(a: str, b: str) -> float:
    """The WCAG ratio, from 1 to 21."""
    darker, lighter = sorted(luminance_of([rgb_of(a), rgb_of(b)]).tolist())
    return float((lighter + 0.05) / (darker + 0.05))


def is_dark(colour: str) -> bool:
    return contrast(colour, "#ffffff") > contrast(colour, "#000000")


def readable(colour: str, *grounds: str, ratio: float = READABLE) -> str:
    """The colour itself, or else the nearest of its hue that has this contrast with every ground."""
    lightness, chroma, hue = oklch_of(colour)
    step = 0.01 if is_dark(grounds[0]) else -0.01
    while min(contrast(colour, ground) for ground in grounds) < ratio:
        lightness += step
        if not 0 < lightness < 1:
            return "#ffffff" if step > 0 else "#000000"
        if step < 0 and 75 < hue < 115:
            hue -= 1  # a darkened yellow turns to mud unless it leans towards bronze
        colour = tone(lightness, chroma, hue)
    return colour


def hue_gap(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


def _linear(rgb: ArrayLike) -> NDArray[np.float64]:
    shares = np.asarray(rgb, dtype=np.float64) / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
