"""Technical quality from the signal alone, in [0, 1]. It catches faults; it knows nothing of beauty or meaning."""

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


def is_flat(picture: Image.Image) -> bool:
    levels = np.asarray(picture.convert("RGB").reduce(max(1, min(picture.size) // 256))).reshape(-1, 3)
    return bool(np.ptp(levels, axis=0).max() < _FLAT)


def is_silent(sound: Samples) -> bool:
    return not len(sound) or float(np.ptp(sound)) / 2 < _SILENT


def picture_quality(picture: Image.Image) -> float:
    """The mean of resolution, contrast, and the steepness of its strongest edges."""
    grey = np.asarray(picture.convert("L"), np.float32)
    contrast = float(np.ptp(np.percentile(grey, (0.1, 99.9))))
    edge = float(np.percentile(np.abs(np.diff(grey, append=grey[:, -1:])), 99.9)) / max(contrast, 1)
    return fmean(
        min(part, 1) for part in (min(picture.size) / _FULL_SIDE, contrast / _FULL_CONTRAST, edge / _FULL_EDGE)
    )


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
