"""A shot's picture, opened and sized up."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from omniio_langgraph.media.canvas.colour import contrast, hex_of, rgb_of
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.image.pictures import flatten, open_picture
from omniio_langgraph.media.image.subject import WHOLE, Box, plain_ground, subject_box
from omniio_langgraph.media.video.casting import Source
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.planes import Pixels

DRAWN = 0.7  # the share of pixels equal to their neighbours from which a picture is a chart or a screenshot
CUT_OUT = 0.01  # with less of it clear than this, a picture only has soft corners
_BUSY_EDGE = 40  # grey levels between neighbours, as at the edge of a letter
_SKETCH = 320
_SAMPLES = 5


@dataclass(frozen=True)
class Still:
    picture: Image.Image
    subject: Box
    whole: bool  # every part of it carries information
    ground: tuple[int, int, int] | None  # a plain backdrop that can be continued past the edges


def open_still(source: Source, theme: Theme, longest: int) -> Still:
    picture = open_picture(source.path, longest)
    subject = subject_box(picture)
    if picture.mode == "RGBA" and (np.asarray(picture.getchannel("A")) < 128).mean() > CUT_OUT:
        pixels = np.asarray(picture.resize((64, 64), Image.Resampling.BOX), float).reshape(-1, 4)
        colour = hex_of(np.average(pixels[:, :3], axis=0, weights=pixels[:, 3] + 1e-6))
        ground = theme.surface if contrast(colour, theme.surface) > 1.8 else theme.ink
        border = max(picture.size) // 20 + 1
        picture = picture.crop((-border, -border, picture.width + border, picture.height + border))
        return Still(flatten(picture, ground), subject_box(picture), False, rgb_of(ground))
    picture = flatten(picture)
    whole = source.whole or _is_drawn(picture)
    return Still(picture, WHOLE if whole else subject, whole, None if source.whole else plain_ground(picture))


def subject_of_clip(path: Path, start: float, end: float) -> Box:
    """Where the subject is for most of a stretch."""
    times = np.linspace(start, end, 2 * _SAMPLES + 1)[1::2].tolist()
    boxes = subjects_at(path, times)
    left, top = np.quantile(boxes[:, :2], 0.25, axis=0).tolist()
    right, bottom = np.quantile(boxes[:, 2:], 0.75, axis=0).tolist()
    return left, top, right, bottom


def subjects_at(path: Path, times: Iterable[float]) -> Pixels:
    """A box for each of these rising times in a clip."""
    with closing(Clip(path, rough=True)) as clip:
        return np.array([subject_box(clip.picture(clip.at(time), _SKETCH)) for time in times])


def _is_drawn(picture: Image.Image) -> bool:
    grey = np.asarray(picture.convert("L"), np.int16)[:: max(1, picture.height // _SKETCH)]
    steps = np.abs(np.diff(grey, axis=1))
    if not steps.size:
        return True
    return bool((steps == 0).mean() > DRAWN and (steps > _BUSY_EDGE).sum() > 0.15 * (steps > 2).sum())
