"""A z-buffer in numpy. Each pixel holds nearness above an index in one integer, so `maximum.at` does the depth test."""

import numpy as np

from omniio_langgraph.media.mesh.model import Array

BATCH_PIXELS = 2_000_000  # bounds memory, however many large triangles overlap


def halves(buffer: Array) -> tuple[Array, Array]:
    """Views of the index and the nearness. Nearness 0 is empty; positive floats sort as their bits do."""
    return buffer.view(np.int32)[..., 0::2], buffer.view(np.float32)[..., 1::2]


def slopes(x: Array, y: Array) -> Array:
    """For triangles shaped (3, n): what turns differences between corners into gradients along x and y."""
    x1, x2, y1, y2 = x[1] - x[0], x[2] - x[0], y[1] - y[0], y[2] - y[0]
    area = x1 * y2 - x2 * y1
    return np.asarray(np.array([y2, -y1, -x2, x1]) / np.where(np.abs(area) < 1e-9, np.inf, area))


def gradient(slope: Array, values: Array) -> tuple[Array, Array]:
    first, second = values[1] - values[0], values[2] - values[0]
    return slope[0] * first + slope[1] * second, slope[2] * first + slope[3] * second


def fill_triangles(x: Array, y: Array, near: Array, shape: tuple[int, int]) -> Array:
    """Scan-convert triangles that lie inside the buffer. Pixel centres are at whole numbers."""
    buffer = np.zeros(shape, np.int64)
    boxes = np.cumsum((np.ptp(x, axis=0) + 1) * (np.ptp(y, axis=0) + 1), dtype=float)
    cuts = (np.flatnonzero(np.diff(boxes // BATCH_PIXELS)) + 1).tolist()
    for start, end in zip([0, *cuts], [*cuts, x.shape[1]], strict=True):
        _fill(buffer, x[:, start:end], y[:, start:end], near[:, start:end], start)
    return buffer


def fill_discs(x: Array, y: Array, near: Array, radius: float, depth: float, shape: tuple[int, int]) -> Array:
    """Draw each point as a ball of this radius in pixels, and this depth in nearness."""
    buffer, reach = np.zeros(shape, np.int64), int(radius)
    centres, index = np.rint(y).astype(np.intp) * shape[1] + np.rint(x).astype(np.intp), np.arange(len(x))
    for down, across in np.ndindex(2 * reach + 1, 2 * reach + 1):
        if (rest := 1 - ((down - reach) ** 2 + (across - reach) ** 2) / radius**2) >= 0:
            _test(buffer, centres + (down - reach) * shape[1] + across - reach, index, near + depth * rest**0.5)
    return buffer


def _fill(buffer: Array, x: Array, y: Array, near: Array, first: int) -> None:
    along_x, along_y = gradient(slopes(x, y), near)
    # Every edge is walked from its top, so that the two triangles which share it agree to the last bit.
    xs, ys = list(x), list(y)
    for a, b in ((0, 1), (1, 2), (0, 1)):
        swap = ys[a] > ys[b]
        xs[a], xs[b] = np.where(swap, xs[b], xs[a]), np.where(swap, xs[a], xs[b])
        ys[a], ys[b] = np.minimum(ys[a], ys[b]), np.maximum(ys[a], ys[b])
    top = np.ceil(ys[0])
    face, step = _runs((np.ceil(ys[2]) - top).astype(np.intp))
    row = top[face] + step

    def edge(a: int, b: int) -> Array:
        return np.asarray(xs[a][face] + (row - ys[a][face]) * ((xs[b] - xs[a]) / np.maximum(ys[b] - ys[a], 1e-9))[face])

    long, short = edge(0, 2), np.where(row < ys[1][face], edge(0, 1), edge(1, 2))
    left = np.ceil(np.minimum(long, short))
    start = near[0][face] + along_x[face] * (left - x[0][face]) + along_y[face] * (row - y[0][face])
    span, step = _runs((np.ceil(np.maximum(long, short)) - left).astype(np.intp))
    pixels = (row.astype(np.intp) * buffer.shape[1] + left.astype(np.intp))[span] + step.astype(np.intp)
    _test(buffer, pixels, (face + first)[span], start[span] + along_x[face][span] * step)


def _runs(lengths: Array) -> tuple[Array, Array]:
    """Lengths (2, 0, 3) give owners (0, 0, 2, 2, 2) and steps (0, 1, 0, 1, 2)."""
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return owners, (np.arange(len(owners)) - (np.cumsum(lengths) - lengths)[owners]).astype(np.float32)


def _test(buffer: Array, pixels: Array, index: Array, near: Array) -> None:
    keys = np.empty(len(pixels), np.int64)
    indices, nears = halves(keys)
    indices[:], nears[:] = index, near
    np.maximum.at(buffer.reshape(-1), pixels, keys)
