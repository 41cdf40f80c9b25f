"""Finding a given logo or photo in a picture."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageOps

_SAME_LOGO = 0.88  # correlation
_SAME_PHOTO = 12  # matched points
_STRETCHES = (0.7, 0.8, 0.88, 1, 1.14, 1.25, 1.4)


def find_logo(picture: Image.Image, path: Path) -> list[int] | None:
    """Its box, if it is there unstretched. Only the inside of the logo's plate counts, so any ground will do."""
    whole = Image.open(path).convert("RGBA")
    whole = whole.crop(whole.getchannel("A").getbbox())
    mark, scene = np.asarray(ImageOps.crop(whole, whole.height // 12).convert("L")), grey(picture, 800)
    rough = sorted((_likeness(scene, mark, width, 1) for width in np.geomspace(36, 720, 44)), reverse=True)
    for _, x, y, width, height, _ in rough[:3]:  # each is looked at again, closely
        zoom = picture.width / scene.shape[1]
        around = [int(max(side, 0) * zoom) for side in (x - height, y - height, x + width + height, y + 2 * height)]
        close = np.asarray(ImageOps.contain(picture.crop(tuple(around)).convert("L"), (260, 260)))  # type: ignore[arg-type]
        scale = (around[2] - around[0]) / close.shape[1]
        widths = width * zoom / scale * np.linspace(0.92, 1.08, 13)
        best = max(_likeness(close, mark, one, stretch) for one in widths for stretch in _STRETCHES)
        if best[0] >= _SAME_LOGO and best[5] == 1:
            rim = height / 4 + 2
            return [int(max(side, 0) * zoom) for side in (x - rim, y - rim, x + width + rim, y + height + rim)]
    return None


def grey(picture: Image.Image, side: int) -> Any:
    return np.asarray(ImageOps.contain(picture.convert("L"), (side, side), Image.Resampling.LANCZOS))


def has_photo(picture: Image.Image, photo: Image.Image) -> bool:
    """Upright, and with the same scale both ways."""
    finder = cv2.SIFT.create(3000, contrastThreshold=0.015)
    source, seen = (finder.detectAndCompute(one, None) for one in (grey(photo, 700), grey(picture, 1000)))
    if len(seen[0]) < _SAME_PHOTO:
        return False
    nearest = cv2.BFMatcher().knnMatch(source[1], seen[1], k=2)
    matches = [first for first, second in nearest if first.distance < 0.75 * second.distance]
    if len(matches) < _SAME_PHOTO:
        return False
    points = np.array([(source[0][one.queryIdx].pt, seen[0][one.trainIdx].pt) for one in matches], np.float32)
    matrix, agreeing = cv2.estimateAffine2D(points[:, 0].copy(), points[:, 1].copy())
    if matrix is None or agreeing.sum() < _SAME_PHOTO:
        return False
    across, down = np.linalg.norm(matrix[:, :2], axis=0)
    return bool(abs(across / down - 1) < 0.04 and min(matrix[0, 0] / across, matrix[1, 1] / down) > 0.9)


def _likeness(scene: Any, mark: Any, width: float, stretch: float) -> tuple[float, int, int, int, int, float]:
    """The best correlation at one size, with its place, that size and the stretch."""
    size = round(width), round(width * stretch * mark.shape[0] / mark.shape[1])
    if size[0] > scene.shape[1] or size[1] > scene.shape[0]:
        return 0, 0, 0, *size, stretch
    blur = max(0.8, size[0] / 90)
    sized = cv2.resize(mark, size, interpolation=cv2.INTER_AREA)
    scores = cv2.matchTemplate(*(cv2.GaussianBlur(one, (0, 0), blur) for one in (scene, sized)), cv2.TM_CCOEFF_NORMED)  # type: ignore[call-overload]
    _, likeness, _, (x, y) = cv2.minMaxLoc(scores)
    return likeness, x, y, *size, stretch
