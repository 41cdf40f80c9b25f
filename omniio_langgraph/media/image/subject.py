"""Where a picture's subject is, found with no model, and crops that keep it."""

from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from omniio_langgraph.media.canvas.colour import oklab_of

Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture
Plane: TypeAlias = NDArray[np.float64]

WHOLE: Box = (0.0, 0.0, 1.0, 1.0)
_SIDE = 128  # enough to find an object, and small enough to hide the texture of its ground
_PLAIN = 0.035  # OKLab distance within which a border counts as one backdrop


def subject_box(image: Image.Image) -> Box:
    """The outline of a cut-out, whatever stands on a plain ground, or else what stands apart from the edges."""
    small = _reduced(image)
    if is_cut_out(small):
        return _bounds(np.asarray(small)[..., 3] > 8, 0.0)
    lab = oklab_of(np.asarray(small.convert("RGB")))
    if (apart := _off_plain_ground(lab)) is not None:
        return _bounds(apart, 0.015)
    return _bounds(_main_regions(_salience(lab)), 0.035)


def is_cut_out(image: Image.Image) -> bool:
    return image.mode == "RGBA" and sum(image.getchannel("A").histogram()[:128]) > 0.03 * image.width * image.height


def plain_ground(image: Image.Image) -> tuple[int, int, int] | None:
    """The colour of an even backdrop that could be continued past the edges with no seam."""
    border = _border(np.asarray(_reduced(image).convert("RGB"), dtype=float), 1)
    ground = np.median(border, axis=0)
    red, green, blue = map(int, ground)
    return (red, green, blue) if np.quantile(np.abs(border - ground).max(axis=1), 0.98) <= 4 else None


def crop_around(size: tuple[int, int], box: Box, ratio: float) -> tuple[int, int, int, int]:
    """The largest crop of this width-to-height ratio, centred on the box. Too tall a subject keeps its head."""
    width, height = size
    across, down = max(1, min(width, round(height * ratio))), max(1, min(height, round(width / ratio)))
    left = (box[0] + box[2]) / 2 * width - across / 2
    spare = down - (box[3] - box[1]) * height
    top = box[1] * height - spare * (0.5 if spare > 0 else 0.1)
    x, y = round(min(max(left, 0), width - across)), round(min(max(top, 0), height - down))
    return x, y, x + across, y + down


def _reduced(image: Image.Image) -> Image.Image:
    width, height = (max(16, round(side * _SIDE / max(image.size))) for side in image.size)
    return (image if image.mode in ("RGB", "RGBA") else image.convert("RGBA")).resize(
        (width, height), Image.Resampling.BOX
    )


def _border(plane: Plane, depth: int) -> Plane:
    sides = (plane[:depth], plane[-depth:], plane[:, :depth], plane[:, -depth:])
    return np.concatenate([side.reshape(-1, plane.shape[2]) for side in sides])


def _off_plain_ground(lab: Plane) -> NDArray[np.bool_] | None:
    """Fits a smooth surface to the border, so that a studio's fall of light still counts as plain."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in lab.shape[:2]), indexing="ij")
    terms = np.dstack([np.ones_like(x), x, y, x * y, x * x, y * y])
    known, seen = _border(terms, 6), _border(lab, 6)
    fits = np.linalg.norm(seen - np.median(seen, axis=0), axis=1) < 0.2
    for _ in range(3):
        weights = np.linalg.lstsq(known[fits], seen[fits], rcond=None)[0]
        error = np.linalg.norm(known @ weights - seen, axis=1)
        fits = error <= np.quantile(error, 0.7)
    if (noise := np.quantile(error, 0.7)) > _PLAIN / 4:
        return None
    apart = np.linalg.norm(terms @ weights - lab, axis=2) > _PLAIN + 5 * noise
    _, labels, stats, _ = cv2.connectedComponentsWithStats(apart.astype(np.uint8))
    areas = stats[1:, cv2.CC_STAT_AREA]
    return np.isin(labels, 1 + np.flatnonzero(areas >= 0.01 * areas.max(initial=0)))


def _salience(lab: Plane) -> Plane:
    """High where a place is walled off from the edges, is of a colour that the edges lack, and has bold detail."""
    smooth = np.asarray(cv2.medianBlur((lab * [1, 2.5, 2.5]).astype(np.float32), 3), dtype=float)
    pixels, edge = smooth.reshape(-1, 3), _border(smooth, 3)[::4]
    squares = (pixels**2).sum(axis=1)[:, None] + (edge**2).sum(axis=1) - 2 * pixels @ edge.T
    # The distance to a near share of the edge, not its nearest pixel: shoulders and stems also touch the frame.
    rank = len(edge) // 14
    rare = np.sqrt(np.partition(squares, rank, axis=1)[:, rank].clip(0)).reshape(lab.shape[:2])
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in lab.shape[:2]), indexing="ij")
    cues = (_barrier(smooth), rare, _detail(smooth))
    both = sum(plane / (np.quantile(plane, 0.98) + 1e-6) for plane in cues)
    return np.asarray(cv2.GaussianBlur(both * np.exp(-0.6 * x * x - 0.2 * y * y), (0, 0), 1.2), dtype=float)


def _detail(lab: Plane) -> Plane:
    slope = np.hypot(*np.gradient(lab, axis=(0, 1))).sum(axis=2)
    return np.asarray(cv2.GaussianBlur(slope, (0, 0), 2.5), dtype=float)


def _barrier(lab: Plane) -> Plane:
    """For each pixel, the least range of colour that a path from the edge must cross (minimum barrier distance)."""
    cost, low, high = np.full(lab.shape, np.inf), lab.copy(), lab.copy()
    cost[0] = cost[:, 0] = cost[:, -1] = 0  # not the bottom edge, on which most subjects stand
    for turns in (0, 1, 3, 2) * 2:
        values, costs, lows, highs = (np.rot90(plane, turns) for plane in (lab, cost, low, high))
        for row in range(1, len(values)):
            least, most = np.minimum(lows[row - 1], values[row]), np.maximum(highs[row - 1], values[row])
            better = (most - least < costs[row]) & np.isfinite(costs[row - 1])
            for plane, value in ((costs, most - least), (lows, least), (highs, most)):
                np.copyto(plane[row], value, where=better)
    return np.asarray(cost.sum(axis=2))


def _main_regions(salience: Plane) -> NDArray[np.bool_]:
    """The heaviest salient region, with any other that rivals it."""
    levels = (255 * salience / (salience.max() + 1e-9)).astype(np.uint8)
    cut, _ = cv2.threshold(levels, 0, 255, cv2.THRESH_OTSU)
    _, labels = cv2.connectedComponents((levels > cut * 0.9).astype(np.uint8))
    mass = np.bincount(labels.ravel().astype(np.intp), salience.ravel() ** 2)[1:]
    return np.isin(labels, 1 + np.flatnonzero(mass >= 0.25 * mass.max(initial=0)))


def _bounds(mask: NDArray[np.bool_], margin: float) -> Box:
    if not mask.any():
        return WHOLE
    x, y, across, down = cv2.boundingRect(mask.astype(np.uint8))
    edges = np.divide([x, y, x + across, y + down], mask.shape[::-1] * 2) + np.multiply([-1, -1, 1, 1], margin)
    left, top, right, bottom = edges.clip(0, 1).round(3).tolist()
    return left, top, right, bottom
