"""The places of marks that name some lettering, found by OCR."""

from PIL import Image

from omniio_langgraph.errors import MediaError, install_hint
from omniio_langgraph.media.editing.pdf.letters import Frame, letters_seen, runs_of, text_of
from omniio_langgraph.media.editing.pdf.search import Search
from omniio_langgraph.media.image.marks import Box, Mark
from omniio_langgraph.media.image.ocr import can_read_lettering

SLACK = 0.08  # round the words, in heights of their line


def found_marks(picture: Image.Image, marks: list[Mark]) -> tuple[list[tuple[Mark, Box]], list[str]]:
    """Also the phrases that were not found. Every match is hidden or boxed, and only the first is pointed at."""
    if not can_read_lettering():
        raise MediaError(f"A mark's `find` needs OCR. Give `at`, or run {install_hint('local')}.")
    letters, placed, missing = letters_seen(picture, Frame(0, 0, *picture.size, 0)), [], []
    for mark in marks:
        hits = Search([mark.find]).hits(text_of(letters), by_ocr=True)
        boxes = [box for _, start, end in hits for _, box in runs_of(letters[start:end])]
        missing += [mark.find] * (not boxes)
        for left, top, right, bottom in boxes[: None if mark.kind in ("box", "blur", "cover") else 1]:
            slack, middle = SLACK * (bottom - top), (top + bottom) / 2
            box = (
                max(left - slack, 0),
                max(top - slack, 0),
                min(right + slack, picture.width),
                min(bottom + slack, picture.height),
            )
            x = box[2] if mark.kind == "arrow" and box[2] < picture.width / 2 else box[0]
            x, y = (x - 0.8 * (bottom - top), middle) if mark.kind == "number" else (x, middle)
            x, y = ((left + right) / 2, 2 * top - bottom) if mark.kind == "label" else (x, y)
            placed.append((mark, box if mark.kind in ("box", "blur", "cover") else (x, y, x, y)))
    return placed, missing
