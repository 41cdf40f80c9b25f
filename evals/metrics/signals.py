"""Technical quality from the signal alone, in [0, 1]. It catches faults; it knows nothing of beauty or meaning."""

import re
from statistics import fmean

import numpy as np
import trimesh
from numpy.typing import NDArray
from PIL import Image

Samples = NDArray[np.float32]
RATE = 16_000
_FLAT = 12  # levels of 255 between a picture's darkest and lightest; compression noise stays under it
_SILENT = 0.003  # a peak of -50 dB
_FULL_SIDE, _FULL_CONTRAST, _FULL_EDGE = 720, 128, 0.35  # each earns full marks
_CELLS, _FULL_SPREAD = 24, 0.25  # a grid's side, and the share of its cells that must hold some detail
_ENDINGS = "png|jpe?g|webp|gif|svg|wav|mp ?[34]|pdf|docx|pptx|xlsx|csv|html|stl|glb|obj"
# As a transcriber writes "image1.png", an id or Markdown when a voice has read it out.
_READ_OUT = re.compile(
    rf"(?i)(?:\w\.|\bdot[ ,]+|\b(?:image|audio|video|document|code) ?(?:\d+|one|two|three)[ ,.]+)(?:{_ENDINGS})\b"
    r"|\b(?:underscore|asterisk)\b"
)


def is_flat(picture: Image.Image) -> bool:
    levels = np.asarray(picture.convert("RGB").reduce(max(1, min(picture.size) // 256))).reshape(-1, 3)
    return bool(np.ptp(levels, axis=0).max() < _FLAT)


def is_silent(sound: Samples) -> bool:
    return not len(sound) or float(np.ptp(sound)) / 2 < _SILENT


def picture_quality(picture: Image.Image) -> float:
    """The mean of resolution, contrast, and the steepness of its strongest edges, times how far it is from empty."""
    grey = np.asarray(picture.convert("L"), np.float32)
    contrast = float(np.ptp(np.percentile(grey, (0.1, 99.9))))
    edge = float(np.percentile(np.abs(np.diff(grey, append=grey[:, -1:])), 99.9)) / max(contrast, 1)
    parts = (min(picture.size) / _FULL_SIDE, contrast / _FULL_CONTRAST, edge / _FULL_EDGE)
    return fmean(min(part, 1) for part in parts) * min(_spread(picture) / _FULL_SPREAD, 1)


def _spread(picture: Image.Image) -> float:
    """The share inside the margins that has detail. A plain ground or a gradient has none, and a frame is none."""
    small = np.asarray(picture.convert("RGB").resize((_CELLS * 16, _CELLS * 16), Image.Resampling.BOX), np.int16)
    steps = np.maximum(*(np.abs(np.diff(small, axis=axis, append=small.take([-1], axis))) for axis in (0, 1)))
    return float(np.mean(steps.reshape(_CELLS, 16, _CELLS, 16, 3).max(axis=(1, 3, 4))[2:-2, 2:-2] >= _FLAT))


def speech_quality(transcript: str) -> float:
    """Halved for each file name or piece of markup that is read out."""
    return 0.5 ** len(_READ_OUT.findall(transcript))


def sound_quality(sound: Samples) -> float:
    """The mean of level, freedom from clipping, and the share that is not silence, with half allowed for pauses."""
    windows = np.array_split(sound, max(1, len(sound) // (RATE // 10)))
    decibels = 20 * np.log10(np.sqrt(np.mean(sound**2)) + 1e-9)
    level = np.interp(decibels, (-50, -26, -10, 0), (0, 1, 1, 0))
    unclipped = 1 / (1 + 400 * np.mean(np.abs(sound) > 0.999))
    return fmean([level, unclipped, min(1, 2 * fmean(not is_silent(window) for window in windows))])


def mesh_quality(mesh: trimesh.Trimesh) -> float:
    """The mean of being closed, being wound one way, and the share of triangles that have an area."""
    if not len(mesh.faces):
        return 0.0
    mesh.merge_vertices(merge_tex=True, merge_norm=True)
    return fmean([mesh.is_watertight, mesh.is_winding_consistent, np.mean(mesh.area_faces > mesh.area * 1e-12)])
