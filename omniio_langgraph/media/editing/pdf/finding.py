"""Where on a PDF's pages a search finds something, in their text and in their pictures."""

import hashlib
import unicodedata
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from PIL import Image

from omniio_langgraph.media.editing.pdf.letters import (
    Box,
    Frame,
    Letter,
    frame_of,
    letters_of,
    letters_seen,
    overlap,
    runs_of,
    text_of,
)
from omniio_langgraph.media.editing.pdf.search import Search
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.image.ocr import can_read_lettering
from omniio_langgraph.media.reading.pdf_objects import images_of, share_covered

DPI = 250  # of a page that is drawn again: sharp in print, and about 200 kB
LONGEST_SIDE = 6000  # pixels, for a poster or a plan
OUTLINED_SHAPES = 40  # a page with more shapes than this, and than letters, may have its letters drawn as curves
LEGIBLE = 12  # pixels; a picture that is smaller holds no lettering


class Place(NamedTuple):
    term: str
    text: str
    boxes: list[Box]  # one for each line
    by_ocr: bool


@dataclass
class Found:
    frame: Frame
    letters: list[Letter]  # of its text, then those that only OCR saw
    places: list[Place] = field(default_factory=list)
    is_read: bool = False  # by OCR
    is_unread: bool = False  # it needs OCR, and there is none


class Finder:
    def __init__(self, data: bytes, search: Search, progress: Callable[[str], None]) -> None:
        self.data, self.search, self._progress = data, search, progress
        self._harmless: set[bytes] = set()  # so that a letterhead is read once, and not on every page

    def on(self, index: int, *, with_ocr: bool = True) -> Found:
        self._progress(f"Searching page {index + 1}")
        with open_pdf(self.data) as pdf, closing(pdf[index]) as page:
            found = Found(frame_of(page), letters_of(page))
            images, shapes = images_of(page)
            pictures = {_digest(one) for one in images if min(one.get_px_size()) >= LEGIBLE}
            is_scan = share_covered(page, images) > 0.5  # its text, if it has any, may be an earlier OCR of it
        text = text_of(found.letters)
        found.places = self.among(found.letters)
        unmapped = sum(unicodedata.category(one) in ("Co", "Cc") or one == "\ufffd" for one in "".join(text.split()))
        is_drawn = shapes > max(OUTLINED_SHAPES, len(text)) or unmapped > max(5, len(text) / 20)
        if with_ocr and (is_drawn or pictures - self._harmless or (images and not text.strip())):
            found.is_read, found.is_unread = can_read_lettering(), not can_read_lettering()
        if found.is_read:
            seen = letters_seen(self.picture(index), found.frame)
            more = [one for one in self.among(seen, by_ocr=True) if not _is_known(one, found.places, is_scan)]
            found.places += more
            if not more and not is_scan:
                self._harmless |= pictures
            printed = [] if is_drawn and unmapped else [box for _, box in runs_of(found.letters)]
            unprinted = [one for one in seen if not one.box or not _is_within(one.box, printed, 0.2)]
            found.letters = [*(found.letters if printed else ()), Letter("\n", None), *unprinted]
        return found

    def among(self, letters: list[Letter], *, by_ocr: bool = False) -> list[Place]:
        text, places = text_of(letters), []
        for term, start, end in self.search.hits(text, by_ocr=by_ocr):
            if boxes := [box for _, box in runs_of(letters[start:end])]:
                places.append(Place(term, " ".join(text[start:end].split()), boxes, by_ocr))
        return places

    def picture(self, index: int) -> Image.Image:
        """Without its comments and form fields."""
        with open_pdf(self.data) as pdf, closing(pdf[index]) as page:
            scale = min(DPI / 72, LONGEST_SIDE / max(page.get_size()))
            picture: Image.Image = page.render(scale, draw_annots=False, may_draw_forms=False).to_pil().convert("RGB")
            return picture


def _digest(image: Any) -> bytes:
    return hashlib.sha256(bytes(image.get_data())).digest()


def _is_known(seen: Place, places: list[Place], is_scan: bool) -> bool:
    """Text that lies over a picture may be out of place, so it then gets the boxes that OCR saw as well."""
    same = next((one for one in places if one.term == seen.term and _is_within(seen.boxes[0], one.boxes, 0.15)), None)
    if same and (is_scan or not all(_is_within(box, same.boxes, 0.6) for box in seen.boxes)):
        same.boxes.extend(seen.boxes)
    return same is not None


def _is_within(box: Box, others: list[Box], share: float) -> bool:
    return any(overlap(box, other) > share for other in others)
