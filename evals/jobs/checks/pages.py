"""Checks on pages as they are drawn, and on forms. Office files are drawn by LibreOffice."""

import zipfile
from itertools import combinations
from pathlib import Path
from typing import Any

from pptx import Presentation
from pypdf import PdfReader

from evals.jobs.checks.context import Context, require, require_none, require_within
from evals.jobs.checks.opening import Box, pdf_of, shapes_of
from evals.jobs.checks.phrases import holds

_POINTS_A_MILLIMETRE = 72 / 25.4


def pages(file: Path, wanted: int | list[int], context: Context) -> None:
    is_deck = file.suffix.lower() == ".pptx"
    require_within(len(Presentation(str(file)).slides if is_deck else pdf_of(file)), wanted, "pages")


def paper(file: Path, wanted: list[float], context: Context) -> None:
    """Width and height in millimetres, of the page or of its bleed box, since crop marks lie outside that."""
    for page in PdfReader(file).pages:
        boxes = [(box.width, box.height)[:: -1 if page.rotation % 180 else 1] for box in (page.mediabox, page.bleedbox)]
        sizes = [[round(side / _POINTS_A_MILLIMETRE, 1) for side in box] for box in boxes]
        is_right = any(abs(width - wanted[0]) <= 1 and abs(height - wanted[1]) <= 1 for width, height in sizes)
        require(is_right, f"a page is {sizes[0]} mm")


def fits(file: Path, wanted: bool | float, context: Context) -> None:
    """No text leaves the page or lies on other text. A number is a margin to keep clear, in millimetres."""
    margin, faults = 0 if wanted is True else (wanted - 0.5) * _POINTS_A_MILLIMETRE, []
    for number, page in enumerate(pdf_of(file), 1):
        text, (left, bottom, right, top) = page.get_textpage(), page.get_mediabox()
        boxes = [text.get_rect(index) for index in range(text.count_rects())]
        inner = (left + margin, bottom + margin, right - margin, top - margin)
        if any(_shared(box, inner) < 0.98 * _shared(box, box) for box in boxes):
            faults.append(f"text runs off page {number}")
        lines = [box for box in boxes if box[2] - box[0] > 3 * (box[3] - box[1]) > 0]  # not the parts of a formula
        if any(_overlap(one, other) > 0.3 and not _is_shadow(one, other) for one, other in combinations(lines, 2)):
            faults.append(f"text overlaps on page {number}")
    if file.suffix.lower() == ".pptx":
        deck: Any = Presentation(str(file))
        for number, slide in enumerate(deck.slides, 1):
            framed = [shape for shape in slide.shapes if shape.element.tag.endswith("graphicFrame")]
            if any(s.left + s.width > deck.slide_width or s.top + s.height > deck.slide_height for s in framed):
                faults.append(f"a table or chart runs off slide {number}")
            if not any(shapes_of(slide)):
                faults.append(f"slide {number} is empty")
    require_none(faults, "does not fit")


def page_numbers(file: Path, wanted: bool, context: Context) -> None:
    with zipfile.ZipFile(file) as archive:
        margins = [archive.read(name) for name in archive.namelist() if name.startswith(("word/head", "word/foot"))]
    require(any(b"PAGE" in margin for margin in margins), "no page numbers")


def fields(file: Path, wanted: dict[str, str | bool], context: Context) -> None:
    """A phrase that the field holds, or whether it is filled or ticked at all."""
    found, wrong = PdfReader(file).get_fields() or {}, []
    require(found, "no longer a form")
    for name, expected in wanted.items():
        value = str(found[name].get("/V") or "").strip().removeprefix("/Off") if name in found else None
        if value is None or not (bool(value) == expected if isinstance(expected, bool) else holds(value, expected)):
            wrong.append(f"{name} is {value!r}")
    require_none(wrong, "wrong")


def _shared(one: Box, other: Box) -> float:
    width, height = (min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1))
    return max(width, 0) * max(height, 0)


def _overlap(one: Box, other: Box) -> float:
    return _shared(one, other) / min(_shared(one, one), _shared(other, other))


def _is_shadow(one: Box, other: Box) -> bool:
    return all(abs(first - second) < 3 for first, second in zip(one, other, strict=True))
