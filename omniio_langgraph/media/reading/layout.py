"""Positioned pieces of text to lines in reading order, for PDF pages and OCR alike."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from omniio_langgraph.media.reading.right_to_left import reads_leftward

# Distances are in text heights.
GUTTER = 0.7  # the narrowest gap between columns
PROSE = 9  # a line this wide is running text, not a table's cell
TITLE = 1.25  # letters this tall, alone at the top, head the whole page
SECTION_GAP = 3  # white space across the page that ends a set of columns


class Piece(NamedTuple):
    """Words with no wide gap between them. The origin is the top left corner."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool = False

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


Line = list[Piece]  # from left to right
Column = list[Line]  # from top to bottom
Span = tuple[float, float]


def whole(line: Sequence[Piece]) -> Piece:
    """The pieces as one."""
    if len(line) == 1:
        return line[0]
    texts, lefts, tops, rights, bottoms, bold = zip(*line, strict=True)
    text = " ".join(texts)
    text = " ".join(texts[::-1]) if reads_leftward(text) and lefts[0] < lefts[-1] else text
    return Piece(text, min(lefts), min(tops), max(rights), max(bottoms), all(bold))


def columns_of(pieces: Sequence[Piece]) -> list[Column]:
    """Columns of prose come one after another. The rows of a table or a receipt stay whole."""
    lines = lines_of(pieces)
    if len(lines) < 3:
        return [lines] if lines else []
    columns: list[Column] = [[]]
    height = median(piece.height for piece in pieces)
    while len(lines) > 1 and len(lines[0]) == 1 and lines[0][0].height > TITLE * height:
        columns[0].append(lines.pop(0))  # centred over three columns, a title crosses no gutter
    for run, gutters in _runs(lines, height):
        if sides := next(filter(None, (_sides(run, sum(gutter) / 2) for gutter in gutters)), None):
            first, second = sides[::-1] if reads_leftward("".join(line[0].text for line in run)) else sides
            columns += [*columns_of(first), *columns_of(second), []]
        else:
            columns[-1] += run
    return [column for column in columns if column]


def lines_of(pieces: Sequence[Piece]) -> list[Line]:
    lines: list[Line] = []
    for piece in sorted(pieces, key=lambda piece: piece.top + piece.bottom):
        if lines and _level(lines[-1][0], piece):
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [sorted(line, key=lambda piece: piece.left) for line in lines]


def _level(one: Piece, other: Piece) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.55 * min(one.height, other.height)


def _runs(lines: list[Line], height: float) -> Iterator[tuple[list[Line], list[Span]]]:
    """Runs of lines, each with the strips of white that pass through all of them."""
    left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
    middle = [(left + 0.1 * (right - left), right - 0.1 * (right - left))]
    start, free = 0, middle
    for at, line in enumerate(lines):
        narrowed = _without(free, line, height)
        if at > start and (not narrowed or line[0].top - lines[at - 1][0].bottom > SECTION_GAP * height):
            yield lines[start:at], free
            start, narrowed = at, _without(middle, line, height)
        free = narrowed
    yield lines[start:], free


def _without(spans: list[Span], line: Line, height: float) -> list[Span]:
    for piece in line:
        parts = [part for a, b in spans for part in ((a, min(b, piece.left)), (max(a, piece.right), b))]
        spans = [(a, b) for a, b in parts if b - a > GUTTER * height]
    return spans


def _sides(run: list[Line], x: float) -> tuple[list[Piece], list[Piece]] | None:
    """What lies left and right of a gutter, if each is to be read by itself."""
    left = [piece for line in run for piece in line if piece.left < x]
    right = [piece for line in run for piece in line if piece.left >= x]
    if min(len(left), len(right)) < 2 or len(run) < 3:
        return None
    prose = [median((piece.right - piece.left) / piece.height for piece in side) > PROSE for side in (left, right)]
    # A sidebar's lines keep a rhythm of their own; the cells of a row share a baseline.
    level = sum(
        a.left < x <= b.left and abs(a.bottom - b.bottom) < 0.2 * a.height for line in run for a, b in pairwise(line)
    )
    fewer = min(len(lines_of(left)), len(lines_of(right)))
    return (left, right) if all(prose) or (any(prose) and fewer > 3 and level < fewer / 2) else None
