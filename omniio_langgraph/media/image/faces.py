"""Where the faces in a picture are, by MediaPipe's BlazeFace (Google, Apache-2.0), whose weights lie beside this."""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from omniio_langgraph.media.image.subject import Box

SIDE = 128  # of the model's square, in which it finds faces of about an eighth of the side and up
SURE, SURE_IF_SMALL = 0.6, 0.75  # a cat scores 0.4, and small squares offer more chances to be wrong
_ANCHORS = np.array(
    [
        ((x + 0.5) / cells, (y + 0.5) / cells)
        for cells, each in ((16, 2), (8, 6))
        for y, x, _ in np.ndindex(cells, cells, each)
    ]
)


class FaceFinder:
    """For one thread."""

    def __init__(self) -> None:
        self._net = cv2.dnn.readNetFromTFLite(np.fromfile(Path(__file__).with_suffix(".tflite"), np.uint8))

    def find(self, picture: Image.Image, *, distant: bool = False) -> list[Box]:
        """From brow to chin, the largest first. With `distant`, a picture that has none is searched more closely."""
        pixels = np.asarray(picture.convert("RGB"))
        found = self._in_squares(pixels, min(picture.size), SURE)
        if distant and not found:
            found = self._in_squares(pixels, min(picture.size) // 2, SURE_IF_SMALL)
        boxes, scores = [box for box, _ in found], [score for _, score in found]
        kept = (boxes[index] for index in cv2.dnn.NMSBoxes(boxes, scores, 0, 0.2))
        across, down = picture.size
        faces = [(x / across, y / down, (x + width) / across, (y + height) / down) for x, y, width, height in kept]
        return sorted(faces, key=lambda face: face[1] - face[3])

    def _in_squares(self, pixels: np.ndarray, side: int, least: float) -> list[tuple[list[float], float]]:
        found = []
        for top, left in ((y, x) for y in _starts(pixels.shape[0], side) for x in _starts(pixels.shape[1], side)):
            square = cv2.resize(
                pixels[top : top + side, left : left + side], (SIDE, SIDE), interpolation=cv2.INTER_AREA
            )
            self._net.setInput(cv2.dnn.blobFromImage(square, 2 / 255, mean=(127.5,) * 3))
            logits, shapes = sorted(self._net.forward(self._net.getUnconnectedOutLayersNames()), key=np.size)
            for index in np.flatnonzero(logits.ravel() > math.log(least / (1 - least))):
                x, y, width, height = shapes.reshape(len(_ANCHORS), -1)[index, :4] / SIDE
                corner = (_ANCHORS[index] + [x - width / 2, y - height / 2]) * side + [left, top]
                found.append(([*corner.tolist(), float(width * side), float(height * side)], float(logits.flat[index])))
        return found


def _starts(length: int, side: int) -> Iterator[int]:
    """Squares overlap by half or more, so that no face lies only across an edge."""
    return map(round, np.linspace(0, length - side, math.ceil(2 * (length - side) / max(side, 1)) + 1))
