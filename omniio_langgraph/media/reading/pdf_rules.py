"""What is drawn on a PDF page: straight rules, the edges of shading, and the curves of charts."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium

from omniio_langgraph.media.reading.rules import Box, Drawing, Rule, joined

THIN = 3.5  # points; a filled box thinner than this is a line
STRAIGHT = 0.6  # points that a rule may slope by
MOST_SEGMENTS = 20_000  # a page with more is a map or a plan
MOST_SHADES = 3000  # each is compared with all the others
DEEPEST_FORM = 8
PLOT_SIZE = 20  # points each way; a smaller shape is an icon or a rounded corner

Matrix = tuple[float, float, float, float, float, float]
Point = tuple[float, float]


def drawing_of(page: Any) -> Drawing:
    """Call it while the PDF is open. Heights are negated, so that they grow down the page."""
    boxes, plots, shades, segments = list[Box](), list[Box](), list[tuple[Box, int]](), 0
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    objects = (pdfium.FPDFPage_GetObject(page.raw, at) for at in range(pdfium.FPDFPage_CountObjects(page.raw)))
    for path, matrix in _paths(objects, (1, 0, 0, 1, 0, 0), 0):
        if (segments := segments + pdfium.FPDFPath_CountSegments(path)) > MOST_SEGMENTS:
            return Drawing()
        pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
        for points in _outlines(path, matrix):
            box, sides = _bounds(points), [_bounds(pair) for pair in pairwise(points)]
            slants = [side for side in sides if min(side.width, side.height) > STRAIGHT]
            bent = sum(side.width + side.height for side in slants) > 0.3 * (box.width + box.height)
            if bent and min(box.width, box.height) > THIN:
                plots += [box] if min(box.width, box.height) > PLOT_SIZE else []
            elif stroke.value:
                boxes += [side for side in sides if min(side.width, side.height) <= STRAIGHT]
            elif fill.value and min(box.width, box.height) < THIN:
                boxes.append(box)
            elif fill.value:
                shades.append((box, _colour(path)))
    across = [Rule((b.top + b.bottom) / 2, b.left, b.right) for b in boxes if b.width >= b.height]
    down = [Rule((b.left + b.right) / 2, b.top, b.bottom) for b in boxes if b.width < b.height]
    edges = _edges(shades if len(shades) <= MOST_SHADES else [])
    return Drawing(joined(across + edges[0]), joined(down + edges[1]), plots, across, down)


def with_strike_outs(drawing: Drawing, page: Any) -> Drawing:
    """A reviewer's strike-out is an annotation, which draws its line only when the page is shown."""
    strokes, quad = list(drawing.strokes_across), pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        note = pdfium.FPDFPage_GetAnnot(page, index)
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for at in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, at, quad)
                box = _bounds([(quad.x1, -quad.y1), (quad.x2, -quad.y2), (quad.x3, -quad.y3), (quad.x4, -quad.y4)])
                strokes.append(Rule((box.top + box.bottom) / 2, box.left, box.right))
        pdfium.FPDFPage_CloseAnnot(note)
    return drawing._replace(strokes_across=strokes)


def _paths(objects: Iterator[Any], outer: Matrix, depth: int) -> Iterator[tuple[Any, Matrix]]:
    own, (a, b, c, d, e, f) = pdfium.FS_MATRIX(), outer
    for item in objects:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind not in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_FORM):
            continue
        pdfium.FPDFPageObj_GetMatrix(item, own)
        turned = (own.a * a + own.b * c, own.a * b + own.b * d, own.c * a + own.d * c, own.c * b + own.d * d)
        matrix = (*turned, own.e * a + own.f * c + e, own.e * b + own.f * d + f)
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            yield item, matrix
        elif depth < DEEPEST_FORM:
            inner = [pdfium.FPDFFormObj_GetObject(item, at) for at in range(pdfium.FPDFFormObj_CountObjects(item))]
            yield from _paths(iter(inner), matrix, depth + 1)


def _outlines(path: Any, matrix: Matrix) -> list[list[Point]]:
    a, b, c, d, e, f = matrix
    x, y, outlines = ctypes.c_float(), ctypes.c_float(), list[list[Point]]()
    for at in range(pdfium.FPDFPath_CountSegments(path)):
        segment = pdfium.FPDFPath_GetPathSegment(path, at)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        outlines[-1].append((x.value * a + y.value * c + e, -(x.value * b + y.value * d + f)))
    return [points for points in outlines if len(points) > 1]


def _bounds(points: list[Point] | tuple[Point, Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _colour(path: Any) -> int:
    parts = [ctypes.c_uint() for _ in range(4)]
    pdfium.FPDFPageObj_GetFillColor(path, *parts)
    return parts[0].value << 16 | parts[1].value << 8 | parts[2].value


def _edges(shades: list[tuple[Box, int]]) -> tuple[list[Rule], list[Rule]]:
    """Only where the colour changes: a word processor shades a cell, and then each of its lines again."""
    if not shades:
        return [], []
    lefts, tops, rights, bottoms = np.array([box for box, _ in shades]).T

    def seen(x: float, y: float) -> int:
        over = np.flatnonzero((lefts <= x) & (x <= rights) & (tops <= y) & (y <= bottoms))
        return shades[over[-1]][1] if len(over) else 0xFFFFFF

    across, down = [], []
    for box, _ in shades:
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        across += [Rule(at, box.left, box.right) for at in (box.top, box.bottom) if seen(x, at - 1) != seen(x, at + 1)]
        down += [Rule(at, box.top, box.bottom) for at in (box.left, box.right) if seen(at - 1, y) != seen(at + 1, y)]
    return across, down
