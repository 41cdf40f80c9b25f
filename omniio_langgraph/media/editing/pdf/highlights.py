"""Highlights over phrases, each with a comment if one is given."""

from collections.abc import Iterator

from pypdf import PdfWriter
from pypdf.generic import TextStringObject

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing import pdf_operations as pdf_ops
from omniio_langgraph.media.editing.editor import Options
from omniio_langgraph.media.editing.matching import not_found
from omniio_langgraph.media.editing.page_ranges import pages_in
from omniio_langgraph.media.editing.pdf.finding import Finder, Found
from omniio_langgraph.media.editing.pdf.letters import Box, Frame, around, text_of
from omniio_langgraph.media.editing.pdf.objects import as_pdf, stream, upright, written
from omniio_langgraph.media.editing.pdf.search import Search

YELLOW = (1, 0.9, 0.3)
_PRINTED = 4  # an annotation's flag


def highlight(pdf: PdfWriter, edit: pdf_ops.Highlight, options: Options) -> int:
    """Every match, or for a comment the first. Gives their number."""
    if edit.op == "comment" and not edit.value.strip():
        raise MediaError("A comment needs its text, in `value`.")
    finder = Finder(written(pdf), Search([edit.find]), options.progress)
    pages = {index: finder.on(index, with_ocr=False) for index in pages_in(edit.pages or "1-", len(pdf.pages))}
    is_found = any(found.places for found in pages.values())
    pages |= {at: finder.on(at) for at, one in pages.items() if not is_found or not text_of(one.letters).strip()}
    if not (places := list(_places(pages))[: 1 if edit.op == "comment" else None]):
        raise not_found(edit.find, ((f"page {at + 1}", text_of(found.letters)) for at, found in pages.items()))
    for index, frame, boxes in places:
        corners = [_corners(frame, box) for box in boxes]
        rects = [around([(*point, *point) for point in quad]) for quad in corners]
        fills = " ".join(f"{x0:.2f} {y0:.2f} {x1 - x0:.2f} {y1 - y0:.2f} re" for x0, y0, x1, y1 in rects)
        form = {
            "/Subtype": "/Form",
            "/BBox": around(rects),
            "/Resources": {"/ExtGState": {"/Ink": {"/BM": "/Multiply"}}},
        }
        look = stream(pdf, f"/Ink gs {' '.join(map(str, YELLOW))} rg {fills} f".encode(), form)
        note = {
            "/Type": "/Annot", "/Subtype": "/Highlight", "/F": _PRINTED, "/C": YELLOW, "/Rect": around(rects),
            "/QuadPoints": [number for quad in corners for point in quad for number in point], "/AP": {"/N": look},
            "/T": TextStringObject(options.author), "/Contents": TextStringObject(edit.value),
        }  # fmt: skip
        pdf.add_annotation(index, as_pdf(note))
    return len(places)


def _places(pages: dict[int, Found]) -> Iterator[tuple[int, Frame, list[Box]]]:
    return ((index, found.frame, place.boxes) for index, found in pages.items() for place in found.places)


def _corners(frame: Frame, box: Box) -> list[tuple[float, float]]:
    """In the file's coordinates, and in the order that viewers expect."""
    shown = [(x, frame.size[1] - y) for y in box[1::2] for x in box[::2]]
    return [upright(frame).apply_on(point) for point in shown]
