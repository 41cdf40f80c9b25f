"""Laid-out pages as a PDF."""

from omniio_langgraph.media.canvas.layout.pdf import Booklet


def as_pdf(sheets):
    booklet = Booklet()
    for sheet in sheets:
        booklet.add(sheet)
    return booklet.written("")
