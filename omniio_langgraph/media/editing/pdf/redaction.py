"""Redaction. A page with anything to remove is drawn again with that painted out, so nothing lies under a box."""

from collections import Counter
from collections.abc import Callable, Iterator

from PIL import Image, ImageDraw, ImageFont
from pypdf import PdfWriter

from omniio_langgraph.errors import MediaError, install_hint
from omniio_langgraph.media.canvas.fonts import font_file
from omniio_langgraph.media.editing import pdf_operations as pdf_ops
from omniio_langgraph.media.editing.matching import quoted, times
from omniio_langgraph.media.editing.page_ranges import pages_in
from omniio_langgraph.media.editing.pdf.finding import Finder, Found, Place
from omniio_langgraph.media.editing.pdf.letters import Box, Letter, around, letters_seen, overlap, text_of
from omniio_langgraph.media.editing.pdf.objects import written
from omniio_langgraph.media.editing.pdf.redrawing import redraw
from omniio_langgraph.media.editing.pdf.scrubbing import Scrubber
from omniio_langgraph.media.editing.pdf.search import Search
from omniio_langgraph.media.reading.reading import ranges

MOST_READINGS = 3  # of a painted page, each of which may find more
LISTED = 10  # of the texts that a pattern matched, and of the remnants
COVERED = 0.35  # of a letter's cell, whose ink may fill little more than that
SLACK, OCR_SLACK = 0.06, 0.08  # round a box, in heights of its line


class Redaction:
    """Of one file, or of each of those that a split made."""

    def __init__(self, edit: pdf_ops.Redact, progress: Callable[[str], None]) -> None:
        if not (edit.find or edit.patterns or edit.kinds or edit.box):
            raise MediaError("Give `find`, `patterns`, `kinds` or `box`.")
        if edit.box and not edit.pages:
            raise MediaError("A `box` needs `pages`, such as 2, or 1- for every page.")
        self._edit, self._progress = edit, progress
        self._search = Search(edit.find, edit.patterns, edit.kinds, edit.keep)
        self._scrubber = Scrubber(self._search)
        self._places: list[tuple[int, Place]] = []
        self._count = 0
        self._remnants: dict[str, list[int]] = {}
        self._redrawn, self._read, self._unread = list[int](), list[int](), list[int]()

    def of(self, pdf: PdfWriter) -> PdfWriter:
        finder, boxes = Finder(written(pdf), self._search, self._progress), dict[int, list[Box]]()
        pages = sorted(set(pages_in(self._edit.pages or "1-", len(pdf.pages))))
        for index in pages:
            found = finder.on(index, with_ocr=bool(self._search.terms))
            if found.places or self._edit.box:
                if not self._search.terms and not text_of(found.letters).strip():
                    found = finder.on(index)  # a scan becomes searchable
                picture, boxes[index] = self._painted(finder, index, found)
                found.letters = [_spared(one, boxes[index]) for one in found.letters]
                redraw(pdf, pdf.pages[index], found.frame, picture, found.letters)
                self._redrawn.append(index + 1)
            self._places += [(index + 1, place) for place in found.places]
            self._count += _distinct(found.places)
            self._read += [index + 1] * (found.is_read and bool(self._search.terms))
            self._unread += [index + 1] * (found.is_unread and bool(self._search.terms))
            for word in self._search.remnants(text_of(found.letters)):
                self._remnants.setdefault(word, []).append(index + 1)
        pdf = self._scrubber.scrubbed(pdf, boxes)
        check = Finder(written(pdf), self._search, self._progress)
        for index in pages:
            if left := [
                one for one in check.on(index, with_ocr=False).places if not _spans_a_box(one, boxes.get(index))
            ]:
                raise MediaError(f"{quoted(left[0].text)} could not be removed from page {index + 1}. Give its `box`.")
        return pdf

    def summary(self) -> str:
        count = self._count + len(self._redrawn) * bool(self._edit.box)
        return f"redacted {count:,} place{'s' * (count != 1)} on the pages"

    def remarks(self) -> Iterator[str]:
        for term in self._search.terms:
            if own := [(page, place.text) for page, place in self._places if place.term == term]:
                texts = Counter(text for _, text in own) if term in self._search.patterns else ()
                which = ", ".join([*map(quoted, list(texts)[:LISTED]), *["and more"] * (len(texts) > LISTED)])
                where = _pages([page for page, _ in own])
                yield f"Removed {term} {times(len(own))}, on {where}{': ' * bool(which)}{which}."
            elif term in self._edit.kinds:
                yield f"No {term} was found on the pages."
        if self._redrawn:
            yield (
                f"Drawn again as a picture with searchable text: {_pages(self._redrawn)}. Nothing lies under the new "
                "boxes. The result's text was extracted and searched again, and holds no match."
            )
        if self._read:
            yield (
                f"Pictures on {_pages(self._read)} were searched by OCR, and read again where painted. OCR can miss "
                "handwriting and poor print."
            )
        gone = [f"{count} {name}{'(s)' * (count > 1)}" for name, count in self._scrubber.removed.items() if count]
        yield f"Also removed: {', '.join([*gone, 'any XMP metadata, thumbnails and accessibility tags'])}."
        if left := [f"{quoted(word)} on {_pages(pages)}" for word, pages in list(self._remnants.items())[:LISTED]]:
            yield f"Parts of those phrases still stand: {'; '.join(left)}. Redact any that must go too."

    def shortfalls(self) -> Iterator[str]:
        found = {place.term for _, place in self._places} | set(self._scrubber.counts)
        if missing := [term for term in self._search.terms if term not in found and term not in self._edit.kinds]:
            yield f"Not found, so not redacted: {', '.join(missing)}. Check the spelling against the file's text."
        if self._unread:
            yield (
                f"Pictures on {_pages(self._unread)} were not searched, which needs OCR. Give a box, or run "
                f"{install_hint('local').strip('`')}."
            )

    def _painted(self, finder: Finder, index: int, found: Found) -> tuple[Image.Image, list[Box]]:
        picture, new = finder.picture(index), found.places
        boxes = [found.frame.points(self._edit.box)] if self._edit.box else []
        for _ in range(MOST_READINGS):
            boxes += [_widened(box, OCR_SLACK if one.by_ocr else SLACK) for one in new for box in one.boxes]
            self._paint(picture, boxes, picture.width / found.frame.size[0])
            if not found.is_read or not self._search.terms:
                break
            seen = finder.among(letters_seen(picture, found.frame), by_ocr=True)
            if not (new := [one for one in seen if not _spans_a_box(one, boxes)]):
                break
            found.places = [*found.places, *new]
        else:
            raise MediaError(f"{quoted(new[0].text)} can still be read on page {index + 1}. Give its `box`.")
        return picture, boxes

    def _paint(self, picture: Image.Image, boxes: list[Box], scale: float) -> None:
        pen, label = ImageDraw.Draw(picture), self._edit.label
        scaled = [[edge * scale for edge in box] for box in boxes]
        for box in scaled:
            pen.rectangle(box, self._edit.colour)
        for left, top, right, bottom in scaled if label.strip() else ():
            font = ImageFont.truetype(font_file("Noto Sans"), 100)
            size = min(0.6 * (bottom - top), 90 * (right - left) / max(font.getlength(label), 1), 10 * scale)
            middle, ink = ((left + right) / 2, (top + bottom) / 2), "white" if self._edit.colour == "black" else "black"
            pen.text(middle, label, ink, font.font_variant(size=max(size, 1)), "mm")


def _widened(box: Box, share: float) -> Box:
    slack = share * min(box[2] - box[0], box[3] - box[1])
    across, down = (slack, slack / 3) if box[2] - box[0] > box[3] - box[1] else (slack, slack)
    return box[0] - across, box[1] - down, box[2] + across, box[3] + down


def _distinct(places: list[Place]) -> int:
    """A surname that is found within a full name is the same place."""
    count, boxes = 0, list[Box]()
    for place in sorted(places, key=lambda one: -len(one.text)):
        count += not any(overlap(place.boxes[0], box) > 0.5 for box in boxes)
        boxes += place.boxes
    return count


def _spared(letter: Letter, boxes: list[Box]) -> Letter:
    return Letter(" ", None) if letter.box and any(overlap(letter.box, box) > COVERED for box in boxes) else letter


def _spans_a_box(place: Place, boxes: list[Box] | None) -> bool:
    """The words on either side of a box, or its label, can make a match that was never on the page."""
    whole = around(place.boxes)
    return any(overlap(box, whole) > 0.5 or overlap(whole, box) > 0.8 for box in boxes or ())


def _pages(numbers: list[int]) -> str:
    return f"page{'s' * (len(set(numbers)) > 1)} {ranges(sorted(set(numbers)))}"
