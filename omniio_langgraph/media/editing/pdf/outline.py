"""What an editor has to know of a PDF: its pages' text, and its form fields with the words printed beside them."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from pypdf import PdfWriter

from omniio_langgraph.media.editing.pdf import forms
from omniio_langgraph.media.editing.pdf.letters import Box, Letter, frame_of, letters_of, runs_of, text_of
from omniio_langgraph.media.editing.pdf.objects import page_frame, place_of, written
from omniio_langgraph.media.formats.pdfs import open_pdf

SHOWN_LETTERS = 100_000  # of all the pages together
FEWEST_LETTERS = 300  # of each page, which is enough to tell it from the others
PLACED_PAGES = 2  # at each end, where forms are filled in and contracts signed
REACH = {"left": 260, "right": 40, "above": 26, "below": 14}  # points, from a field to its label
LABEL_LETTERS = 120

Run = tuple[str, Box]


def outline(pdf: PdfWriter) -> Iterator[tuple[str, str]]:
    fields, total = forms.fields_of(pdf), len(pdf.pages)
    page_of = {id(one.get_object()): at for at, page in enumerate(pdf.pages) for one in page.annotations or ()}
    with_fields = {page_of[id(widget)] for widgets in fields.values() for widget in widgets}
    room, lines, printed = max(FEWEST_LETTERS, SHOWN_LETTERS // max(total, 1)), [], dict[int, list[Run]]()
    with open_pdf(written(pdf)) as opened:
        for index in range(total):
            with closing(opened[index]) as page:
                frame = frame_of(page)
                if index in with_fields:
                    printed[index] = list(runs_of(_without_blanks(letters_of(page))))
                if not fields and not PLACED_PAGES <= index < total - PLACED_PAGES:
                    text = " ".join(f"{text} {_compact(frame.shares(box))}" for text, box in runs_of(letters_of(page)))
                else:
                    text = " ".join(page.get_textpage().get_text_range().split())
            text = text if len(text) <= room else f"{text[:room]}… (cut here; the rest is not shown)"
            size = f"{frame.size[0]:.0f}x{frame.size[1]:.0f} points, turned {frame.turn}"
            lines.append((f"page {index + 1}", f"({size}) {text or 'No text: it is a scan, a picture or blank.'}"))
    yield from lines
    for name, widgets in fields.items():
        about, index = forms.described(widgets), page_of[id(widgets[0])]
        is_button = about["type"] in ("tick box", "radio")
        boxes = [place_of(pdf.pages[page_of[id(one)]], one) for one in widgets]
        labels = [_labels(box, printed[page_of[id(one)]], is_button) for one, box in zip(widgets, boxes, strict=True)]
        near: dict[str, Any] = labels[0]
        if is_button and widgets[1:]:
            own = (next(iter(one.values()), "") for one in labels)
            near = {"printed by each": dict(zip(map(forms.state_of, widgets), own, strict=True))} | labels[0]
        place = {"page": index + 1, "box": page_frame(pdf.pages[index]).shares(boxes[0])}
        yield name, f"form field {json.dumps(near | about | place, ensure_ascii=False, default=str)}"


def _labels(field: Box, printed: list[Run], is_button: bool) -> dict[str, str]:
    """The nearest words on each side that has any, the likeliest label first."""
    nearest: dict[str, tuple[float, str]] = {}
    for text, (left, top, right, bottom) in printed:
        is_level = min(bottom, field[3]) - max(top, field[1]) > 0.4 * min(bottom - top, field[3] - field[1])
        is_in_line = left < field[2] and right > field[0]
        gaps = {"left": field[0] - right, "right": left - field[2]} if is_level else {}
        gaps |= {"above": field[1] - bottom, "below": top - field[3]} if is_in_line and not is_level else {}
        gaps |= {"above": 0} if is_level and field[0] - 4 < left and right < field[2] else {}  # within its frame
        for side, gap in gaps.items():
            if -6 < gap < REACH[side] and any(map(str.isalnum, text)):
                nearest[side] = min(nearest.get(side, (REACH[side], "")), (gap, text))
    order = ["right", "left", "above"] if is_button else ["left", "above", "below", "right"]
    if is_button and nearest.get("left", (99, ""))[0] < nearest.get("right", (0, ""))[0]:
        order = ["left", "right", "above"]
    elif not is_button and nearest.get("left", (0, ""))[0] > 40 > 8 > nearest.get("above", (99, ""))[0]:
        order = ["above", "left"]
    return {
        f"printed {side}": nearest[side][1][:LABEL_LETTERS] for side in [one for one in order if one in nearest][:2]
    }


def _without_blanks(letters: list[Letter]) -> list[Letter]:
    """A row of dots or underscores is where a field lies, and ends its label."""
    blank = {at for found in re.finditer(r"[._…]{3,}|[☐□❑]", text_of(letters)) for at in range(*found.span())}
    return [Letter("\n", None) if at in blank else letter for at, letter in enumerate(letters)]


def _compact(shares: list[float]) -> str:
    return json.dumps(shares, separators=(",", ":"))
