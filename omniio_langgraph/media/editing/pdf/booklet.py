"""Pages in pairs, in the order that reads rightly once the sheets are stacked and folded."""

from pypdf import PageObject, PdfReader, PdfWriter, Transformation

from omniio_langgraph.media.editing.pdf.objects import as_pdf, page_frame, upright
from omniio_langgraph.media.editing.pdf_operations import Booklet

SHEETS = {"a4": (841.89, 595.28), "a3": (1190.55, 841.89), "letter": (792, 612), "tabloid": (1224, 792)}  # points


def add_booklet(pdf: PdfWriter, source: PdfReader, edit: Booklet) -> None:
    """Blank pages at the end make up the last sheet."""
    pages = source.pages
    width, height = page_frame(pages[0]).size
    count = len(pages) + -len(pages) % 4
    for side in range(count // 2):
        pair = [count - 1 - side, side][:: -1 if side % 2 != edit.right_to_left else 1]
        sheet = pdf.add_blank_page(*SHEETS.get(edit.paper, (2 * width, height)))
        for at, is_right in zip(pair, (False, True), strict=True):
            if at < len(pages):
                _place(sheet, pages[at], is_right=is_right)
    pdf.root_object.update(as_pdf({"/ViewerPreferences": {"/Duplex": "/DuplexFlipShortEdge"}}))


def _place(sheet: PageObject, page: PageObject, *, is_right: bool) -> None:
    """Upright, as large as its half allows, and against the fold."""
    half, room, frame = sheet.mediabox.width / 2, sheet.mediabox.height, page_frame(page)
    (width, height), (x, y) = frame.size, upright(frame).apply_on((0, 0))
    scale = min(half / width, room / height)
    shown = Transformation().translate(-x, -y).rotate(-frame.turn).scale(scale)
    sheet.merge_transformed_page(
        page, shown.translate(half - scale * width * (not is_right), (room - scale * height) / 2)
    )
