"""Reading a PDF: its text layer at once, and its scanned pages through whoever can see them."""

import io
import re
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pypdfium2

from omniio_langgraph.config import Limits
from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.reading.layout import Column, Piece, columns_of
from omniio_langgraph.media.reading.marks import Run
from omniio_langgraph.media.reading.paragraphs import body_size, paragraphs_of, unstretched
from omniio_langgraph.media.reading.pdf_objects import images_of, picture_of, remarks_of, share_covered
from omniio_langgraph.media.reading.pdf_rules import drawing_of, with_strike_outs
from omniio_langgraph.media.reading.pdf_tables import tables_on
from omniio_langgraph.media.reading.pdf_text import pieces_of
from omniio_langgraph.media.reading.pdf_words import SLANTED
from omniio_langgraph.media.reading.reading import Picture, Reading, ScanReader, ranges
from omniio_langgraph.media.reading.rules import Box, Drawing

if TYPE_CHECKING:
    from PIL.Image import Image

SHORT_PAGES = 20  # up to here, pictures cost a few seconds at most
STAMP_LETTERS = 120  # a scanner's or a court's stamp on a scanned page is no longer than this
OUTLINED_OBJECTS = 40  # a page with this many shapes and no text may have its letters drawn as curves
MOST_DOUBTS = 10  # are told as notices; every doubtful table is marked in the notes
SCAN_PIXELS = 1800  # about 150 dpi on A4
_UNMAPPED = re.compile("[\x01-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


@dataclass
class _Page:
    number: int
    columns: list[Column]
    after: list[Passage] = field(default_factory=list)  # sideways text, comments and form fields
    scanned: bool = False
    tables: list[FoundTable] = field(default_factory=list)
    omitted: list[Run] = field(default_factory=list)
    images: int = 0

    @property
    def place(self) -> str:
        return f"page {self.number}"


def read_pdf(path: Path, reading: Reading, limits: Limits, tables: bool | None, read_scan: ScanReader) -> None:
    """`tables` of False leaves them as lines of text."""
    with open_pdf(path) as pdf:
        short, about = len(pdf) <= SHORT_PAGES, pdf.get_metadata_dict(skip_empty=True)
        pages = []
        for index in range(len(pdf)):
            if index % SHORT_PAGES == 0:
                reading.progress("Reading the pages", index / len(pdf))
            with closing(pdf[index]) as page:
                pages.append(
                    _page(pdf, page, index + 1, reading.pictures if short else None, limits, tables is not False)
                )
    notes, body = reading.notes, body_size(column for page in pages for column in page.columns)
    unread = []
    for page in pages:
        scan = read_scan(page.number) if page.scanned else None
        unread += [page.number] if page.scanned and scan is None else []
        notes.passages += [
            *(scan[0] if scan and scan[0] else paragraphs_of(page.columns, body, page.place)),
            *page.after,
        ]
        reading.add_omitted(page.omitted, page.place)
        if tables is not False:
            _add_tables(notes.tables, scan[1] if scan else page.tables, page.number)
    for table in [table for table in notes.tables if table.doubt][:MOST_DOUBTS]:
        reading.doubt(f"A table on {table.place} is in doubt: {table.doubt}. Check it against the page's text.")
    first = next((passage.text for passage in notes.passages[:5] if passage.kind == "heading"), "")
    notes.title = about["Title"] if " " in about.get("Title", "") and " - " not in about["Title"] else first
    notes.facts |= {"author": about["Author"]} if "Author" in about else {}
    if scanned := [page.number for page in pages if page.scanned]:
        notes.facts["scanned pages"] = f"page{'s' * bool(scanned[1:])} {ranges(scanned)}"
    if unread:
        reading.caveat(f"These scanned pages were not read: {ranges(unread)}.")
    if pictured := [page.number for page in pages if page.images and not page.scanned]:
        reading.caveat(f"Pictures were not looked at. They are on these pages: {ranges(pictured)}.")
    if tables is False:
        reading.caveat("Any tables were kept as lines of text. Leave `tables` unset to have their rows and columns.")


def page_picture(path: Path, number: int) -> "Image":
    with open_pdf(path) as pdf, closing(pdf[number - 1]) as page:
        width, height = page.get_size()
        scale = min(SCAN_PIXELS / max(width, min(height, 1.5 * width)), 10 * SCAN_PIXELS / height)
        with closing(page.render(scale=scale)) as bitmap:
            picture: Image = bitmap.to_pil().convert("RGB")
            return picture


def page_alone(path: Path, number: int) -> bytes:
    with open_pdf(path) as pdf, closing(pypdfium2.PdfDocument.new()) as single:
        single.import_pages(pdf, [number - 1])
        single.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _page(pdf: Any, page: Any, number: int, pictures: list[Picture] | None, limits: Limits, tables: bool) -> _Page:
    (images, shapes), omitted = images_of(page), list[Run]()
    drawing = with_strike_outs(drawing_of(page) if shapes else Drawing(), page)
    by_turn = pieces_of(page, drawing, omitted)
    main = max(by_turn, key=lambda turn: (turn != SLANTED, sum(len(piece.text) for piece in by_turn[turn])), default=0)
    pieces = by_turn.pop(main, [])
    read = _Page(number, [unstretched(column) for column in columns_of(pieces)], omitted=omitted)
    sideways = [piece.text for others in by_turn.values() for piece in others]
    read.after = [*(Passage(text=text, place=read.place) for text in sideways), *remarks_of(pdf, page, read.place)]
    text = "".join(piece.text for piece in pieces)
    read.images = len(images)
    if not text:
        read.scanned = bool(images) or shapes > OUTLINED_OBJECTS
    elif len(text) < STAMP_LETTERS and share_covered(page, images) > 0.5:
        read.scanned = True
    else:  # a font with no map to Unicode gives nonsense
        read.scanned = len(_UNMAPPED.findall(text)) > 0.3 * len(text) > 5
    if tables and not read.scanned and main != SLANTED:
        _find_tables(read, by_turn, main, drawing)
    if pictures is not None and not read.scanned:
        pictures += [Picture(data, read.place) for image in images if (data := picture_of(image, limits))]
    return read


def _find_tables(page: _Page, by_turn: dict[int, list[Piece]], main: int, drawing: Drawing) -> None:
    upright = [_seen_from(piece, main - turn) for turn, own in by_turn.items() if turn != SLANTED for piece in own]
    if any(len(line) > 1 for column in page.columns for line in column) or (drawing.down and len(page.columns) > 1):
        page.tables = tables_on(page.columns, drawing.turned(main), page.place, upright)
    for turn, pieces in by_turn.items():  # a wide table is printed sideways on a page of upright text
        if turn != SLANTED and len(pieces) > 8:
            page.tables += tables_on(columns_of(pieces), drawing.turned(turn), page.place, [])


def _seen_from(piece: Piece, quarters: int) -> Piece:
    box = Box(piece.left, piece.top, piece.right, piece.bottom).turned(quarters)
    top = (box.top + box.bottom - piece.height) / 2
    return Piece(piece.text, box.left, top, box.right, top + piece.height, piece.bold)


def _add_tables(tables: list[FoundTable], found: list[FoundTable], number: int) -> None:
    """A table that runs on from the page before, under the same header or none, is one table."""
    if tables and found and re.search(rf"\b{number - 1}$", tables[-1].place):
        last, first = tables[-1], found[0]
        headless = first.header[0] == "Column 1" and len(first.header) == len(last.header)
        if (headless or first.header == last.header) and first.title in ("", last.title):
            last.rows, last.doubt = last.rows + first.rows, last.doubt or first.doubt
            last.place = f"pages {re.findall('[0-9]+', last.place)[0]}-{number}"
            found = found[1:]
    tables += found
