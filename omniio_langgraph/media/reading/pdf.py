"""Reading a PDF: its text layer at once, and its scanned pages through whoever can see them."""

import io
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pypdfium2

from omniio_langgraph.config import Limits
from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.reading.aligned import aligned_tables
from omniio_langgraph.media.reading.layout import Column, columns_of
from omniio_langgraph.media.reading.paragraphs import body_size, paragraphs_of, unstretched
from omniio_langgraph.media.reading.pdf_objects import images_of, picture_of, remarks_of, share_covered
from omniio_langgraph.media.reading.pdf_text import pieces_of
from omniio_langgraph.media.reading.reading import Picture, Reading, ranges

if TYPE_CHECKING:
    from PIL.Image import Image

SHORT_PAGES = 20  # up to here, ruled tables and pictures cost a few seconds at most
STAMP_LETTERS = 120  # a scanner's or a court's stamp on a scanned page is no longer than this
OUTLINED_OBJECTS = 40  # a page with this many shapes and no text may have its letters drawn as curves
SCAN_PIXELS = 1800  # about 150 dpi on A4
_UNMAPPED = re.compile("[\x01-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")

ScanReader = Callable[[int], tuple[list[Passage], list[FoundTable]] | None]


@dataclass
class _Page:
    number: int
    columns: list[Column]
    after: list[Passage] = field(default_factory=list)  # sideways text, comments and form fields
    scanned: bool = False
    ruled: bool = False
    images: int = 0

    @property
    def place(self) -> str:
        return f"page {self.number}"


def read_pdf(path: Path, reading: Reading, limits: Limits, tables: bool | None, read_scan: ScanReader) -> None:
    """`tables` of None looks at the rules of a short file, and only at the alignment of a long one."""
    with open_pdf(path) as pdf:
        pdf.init_forms()
        short, about = len(pdf) <= SHORT_PAGES, pdf.get_metadata_dict(skip_empty=True)
        pages = []
        for index in range(len(pdf)):
            if index % SHORT_PAGES == 0:
                reading.progress("Reading the pages", index / len(pdf))
            with closing(pdf[index]) as page:
                pages.append(_page(pdf, page, index + 1, reading.pictures if short else None, limits))
    notes, body = reading.notes, body_size(column for page in pages for column in page.columns)
    ruled = _ruled_tables(path, pages, reading) if tables or (tables is None and short) else {}
    unread = []
    for page in pages:
        scan = read_scan(page.number) if page.scanned else None
        unread += [page.number] if page.scanned and scan is None else []
        notes.passages += [
            *(scan[0] if scan and scan[0] else paragraphs_of(page.columns, body, page.place)),
            *page.after,
        ]
        if tables is not False:
            found = scan[1] if scan else ruled.get(page.number)
            _add_tables(notes.tables, aligned_tables(page.columns, page.place) if found is None else found, page.number)
    first = next((passage.text for passage in notes.passages[:5] if passage.kind == "heading"), "")
    notes.title = about["Title"] if " " in about.get("Title", "") and " - " not in about["Title"] else first
    notes.facts |= {"author": about["Author"]} if "Author" in about else {}
    if scanned := [page.number for page in pages if page.scanned]:
        notes.facts["scanned pages"] = ranges(scanned)
    if unread:
        reading.caveat(f"These scanned pages were not read: {ranges(unread)}.")
    if pictured := [page.number for page in pages if page.images and not page.scanned]:
        reading.caveat(f"Pictures were not looked at. They are on these pages: {ranges(pictured)}.")
    if not ruled and any(page.ruled for page in pages):
        how = "kept as lines of text" if tables is False else "found by their alignment alone"
        reading.caveat(f"Tables were {how}. Set `tables` to true to follow their rules and merged cells.")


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


def _page(pdf: Any, page: Any, number: int, pictures: list[Picture] | None, limits: Limits) -> _Page:
    pieces, sideways = pieces_of(page)
    read = _Page(number, [unstretched(column) for column in columns_of(pieces)])
    read.after = [*(Passage(text=text, place=read.place) for text in sideways), *remarks_of(pdf, page, read.place)]
    text, (images, shapes) = "".join(piece.text for piece in pieces), images_of(page)
    read.images = len(images)
    read.ruled = shapes > 0 and sum(len(line) > 1 for column in read.columns for line in column) > 1
    read.ruled = read.ruled or (shapes > 3 and len(read.columns) > 1)
    if not text:
        read.scanned = bool(images) or shapes > OUTLINED_OBJECTS
    elif len(text) < STAMP_LETTERS and share_covered(page, images) > 0.5:
        read.scanned = True
    else:  # a font with no map to Unicode gives nonsense
        read.scanned = len(_UNMAPPED.findall(text)) > 0.3 * len(text) > 5
    if pictures is not None and not read.scanned:
        pictures += [Picture(data, read.place) for image in images if (data := picture_of(image, limits))]
    return read


def _ruled_tables(path: Path, pages: list[_Page], reading: Reading) -> dict[int, list[FoundTable]]:
    wanted = [page for page in pages if page.ruled and not page.scanned]
    if not wanted:
        return {}
    import pdfplumber
    from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

    from omniio_langgraph.media.reading.pdf_tables import tables_on

    found = {}
    try:
        with pdfplumber.open(path, pages=[page.number for page in wanted]) as pdf:
            for page, drawn in zip(wanted, pdf.pages, strict=False):
                reading.progress("Finding tables", page.number / len(pages))
                found[page.number] = tables_on(drawn, page.columns, page.place)
    except (PdfminerException, MalformedPDFException):  # pdfium mends faults that pdfminer does not
        reading.caveat("The rules of its tables could not be followed, so merged cells may be missed.")
    return found


def _add_tables(tables: list[FoundTable], found: list[FoundTable], number: int) -> None:
    """A table that runs on from the page before, under the same header or none, is one table."""
    if tables and found and re.search(rf"\b{number - 1}$", tables[-1].place):
        last, first = tables[-1], found[0]
        headless = first.header[0] == "Column 1" and len(first.header) == len(last.header)
        if (headless or first.header == last.header) and first.title in ("", last.title):
            last.rows += first.rows
            last.place = f"pages {re.findall('[0-9]+', last.place)[0]}-{number}"
            found = found[1:]
    tables += found
