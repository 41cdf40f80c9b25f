"""A page's letters and their places, from its text or by OCR.

A box is left, top, right and bottom in points, from the top left corner of the page as it is shown.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.image import ocr

GAP = 1.2  # in heights of a letter; a wider one parts two columns, or two labels

Box = tuple[float, float, float, float]


class Letter(NamedTuple):
    text: str
    box: Box | None  # None for white space


class Frame(NamedTuple):
    """A page's visible part in the file's own coordinates, and its turn."""

    left: float
    bottom: float
    right: float
    top: float
    turn: int

    @property
    def size(self) -> tuple[float, float]:
        sides = self.right - self.left, self.top - self.bottom
        return (sides[1], sides[0]) if self.turn % 180 else sides

    def shown(self, rect: Sequence[Any]) -> Box:
        """Of a rectangle in the file's coordinates."""
        (x0, x1), (y0, y1) = sorted(map(float, rect[:4:2])), sorted(map(float, rect[1:4:2]))
        box, down = (x0 - self.left, self.top - y1, x1 - self.left, self.top - y0), self.top - self.bottom
        for quarter in range(self.turn // 90):
            side = self.right - self.left if quarter % 2 else down
            box = side - box[3], box[0], side - box[1], box[2]
        return box

    def shares(self, box: Box) -> list[float]:
        return [round(edge / (side or 1), 3) for edge, side in zip(box, self.size * 2, strict=True)]

    def points(self, shares: Sequence[float]) -> Box:
        if len(shares) != 4 or not (0 <= shares[0] < shares[2] <= 1 and 0 <= shares[1] < shares[3] <= 1):
            raise MediaError("A `box` is left, top, right and bottom, as shares of the page from 0 to 1.")
        width, height = self.size
        return shares[0] * width, shares[1] * height, shares[2] * width, shares[3] * height


def frame_of(page: Any) -> Frame:
    """Of pdfium's page."""
    left, bottom, right, top = page.get_bbox()
    return Frame(left, bottom, right, top, page.get_rotation())


def letters_of(page: Any) -> list[Letter]:
    """Call it while the PDF is open."""
    frame, rect, letters = frame_of(page), pdfium.FS_RECTF(), []
    with closing(_upright_layer(page)) as layer:
        for at in range(layer.count_chars()):
            code = pdfium.FPDFText_GetUnicode(layer, at)
            text = "-" if code in (2, 0xFFFE) else chr(code) if 0 < code < 0x110000 else "\ufffd"  # a line's hyphen
            if text.isspace() or not pdfium.FPDFText_GetLooseCharBox(layer, at, rect):
                letters += [Letter("\n" if text == "\n" else " ", None)] * (text != "\r")
            else:
                text = "\ufffd" if 0xD800 <= code <= 0xDFFF else text
                letters.append(Letter(text, frame.shown((rect.left, rect.bottom, rect.right, rect.top))))
    return letters


def letters_seen(picture: Image.Image, frame: Frame) -> list[Letter]:
    """By OCR, of a picture of the whole page."""
    return [Letter(text, _scaled(box, *frame.size) if box else None) for text, box in ocr.letters_of(picture)]


def text_of(letters: Iterable[Letter]) -> str:
    """One character for each."""
    return "".join(letter.text for letter in letters)


def runs_of(letters: Iterable[Letter]) -> Iterator[tuple[str, Box]]:
    """Each stretch of letters that follow one another along a line."""
    text, boxes = "", list[Box]()
    for letter in letters:
        is_apart = boxes and letter.box and (not _follows(boxes[-1], letter.box) or _slants(boxes[0], letter.box))
        if is_apart or (boxes and letter.text == "\n"):
            yield text.strip(), around(boxes)
            text, boxes = "", []
        text += letter.text
        boxes += [letter.box] if letter.box else []
    if boxes:
        yield text.strip(), around(boxes)


def around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def overlap(one: Box, other: Box) -> float:
    """The share of the first that the other covers."""
    across, down = (min(one[at + 2], other[at + 2]) - max(one[at], other[at]) for at in (0, 1))
    if across < 0 or down < 0:
        return 0
    return across * down / area if (area := (one[2] - one[0]) * (one[3] - one[1])) else 1


def _upright_layer(page: Any) -> Any:
    """pdfium puts lines out of order where they are shown sideways, so the page is turned while it reads them."""
    layer, matrix, turns, own = page.get_textpage(), pdfium.FS_MATRIX(), Counter[int](), page.get_rotation()
    for at in range(0, layer.count_chars(), max(1, layer.count_chars() // 50)):
        if not pdfium.FPDFText_IsGenerated(layer, at) and pdfium.FPDFText_GetMatrix(layer, at, matrix):
            turns[round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4 * 90] += 1
    if (turn := max(turns, key=turns.__getitem__, default=own)) != own:
        layer.close()
        page.set_rotation(turn)
        layer = page.get_textpage()
        page.set_rotation(own)
    return layer


def _follows(last: Box, box: Box) -> bool:
    """Across the page, or up or down it."""
    size = max(box[2] - box[0], box[3] - box[1], last[2] - last[0], last[3] - last[1])
    across, down = (max(box[at], last[at]) - min(box[at + 2], last[at + 2]) for at in (0, 1))
    is_level = down < -0.5 * min(box[3] - box[1], last[3] - last[1])
    is_sideways = abs(box[0] - last[0]) + abs(box[2] - last[2]) < 0.1 * size and box[2] - box[0] > box[3] - box[1]
    return (is_level and across < GAP * size) or (is_sideways and down < GAP * size)


def _slants(first: Box, box: Box) -> bool:
    """One box round a diagonal watermark would take in half the page."""
    return all(
        min(abs(box[at] - first[at]), abs(box[at + 2] - first[at + 2])) > 0.6 * (box[at + 2] - box[at]) for at in (0, 1)
    )


def _scaled(box: Box, width: float, height: float) -> Box:
    return box[0] * width, box[1] * height, box[2] * width, box[3] * height
