"""What typst cannot say in a PDF: where it is to be cut, and that spaced letters are still one word."""

import io
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, FloatObject, RectangleObject

from omniio_langgraph.media.canvas.layout.imposition import Imposition

SPACED = 0.06  # ems between letters, past which a reader may take each for a word

Operation = tuple[Any, bytes]


def finished(data: bytes, trimmed: Sequence[Imposition], *, is_spaced: bool) -> bytes:
    """`trimmed` has each page, or none."""
    writer = PdfWriter(clone_from=io.BytesIO(data))
    for page, one in zip(writer.pages, trimmed, strict=False):
        (x, y), (width, height), bleed = one.corner, one.size, one.paper.bleed
        page.bleedbox = RectangleObject((x, y, width - x, height - y))
        page.trimbox = RectangleObject((x + bleed, y + bleed, width - x - bleed, height - y - bleed))
    for page in writer.pages if is_spaced else ():
        if (content := page.get_contents()) is not None:
            content.operations = list(_with_letter_spacing(content.operations))
            page.replace_contents(content)
            page.compress_content_streams()
    writer.write(result := io.BytesIO())
    return result.getvalue()


def _with_letter_spacing(operations: Sequence[Operation]) -> Iterator[Operation]:
    """A step after each letter becomes the text's own spacing. Every letter stays where it was."""
    size = 0.0
    for operands, operator in operations:
        size = float(operands[1]) if operator == b"Tf" else size
        items = operands[0] if operator == b"TJ" else []
        steps = [one for one in items[1::2] if isinstance(one, int | float)]
        is_single = all(len(getattr(one, "original_bytes", b"")) == 2 for one in items[::2])
        if not (steps and is_single and len(steps) == len(items) // 2) or (usual := -median(steps)) < SPACED * 1000:
            yield operands, operator
            continue
        yield [FloatObject(usual * size / 1000)], b"Tc"
        yield [ArrayObject(FloatObject(one + usual) if at % 2 else one for at, one in enumerate(items))], b"TJ"
        yield [FloatObject(0)], b"Tc"
