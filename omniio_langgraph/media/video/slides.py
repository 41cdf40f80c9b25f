"""The part of a slide or a screen that holds anything, and the colour of its margin."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from omniio_langgraph.media.canvas.colour import hex_of
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.frames import Clip

SIDE = 480  # pixels at which it is looked at
INK = 14  # levels by which anything differs from the margin
AIR, LEAST = 0.045, 0.45  # shares of its width: left round what it holds, and shown however little that is


class Slide(NamedTuple):
    shown: Rect  # as shares of the picture
    margin: str  # its colour


def slide_of(path: Path, times: Iterable[float]) -> Slide | None:
    """One view for all these times, so that nothing jumps. None unless all have a margin of one colour."""
    with closing(Clip(path)) as clip:
        margin, used = None, None
        for time in sorted(times):
            pixels = np.asarray(clip.picture(clip.at(time), SIDE), np.int16)
            margin = np.median(pixels[[0, -1]].reshape(-1, 3), axis=0) if margin is None else margin
            ink = np.abs(pixels - margin).max(axis=2) > INK
            if np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1]]).mean() > 0.02:
                return None
            used = ink if used is None else used | ink
    if margin is None or used is None or not used.any():
        return None
    (down, across), (x, y, width, height) = used.shape, cv2.boundingRect(used.astype(np.uint8))
    wide = min(max(width + 2 * AIR * across, LEAST * across), across)
    tall = min(max(height + 2 * AIR * across, LEAST * down), down)
    left, top = min(max(x + (width - wide) / 2, 0), across - wide), min(max(y + (height - tall) / 2, 0), down - tall)
    return Slide(Rect(left / across, top / down, wide / across, tall / down), hex_of(margin))
