"""Pictures as the pages of a PDF."""

import io
from collections.abc import Iterable

from PIL import Image
from pypdf import PdfReader, PdfWriter, Transformation

from omniio_langgraph.media.image.pictures import JPEG_QUALITY, flatten

PAPERS = {"a3": (841.89, 1190.55), "a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612, 792)}  # points


def on_paper(pictures: Iterable[Image.Image], paper: str | None, quality: int = JPEG_QUALITY) -> bytes:
    """Each as large as its page allows, with all its pixels. A wide picture gets a wide page.

    With no paper, a page has its picture's shape, and is as long as A4.
    """
    pdf = PdfWriter()
    for picture in pictures:
        own = [side * PAPERS["a4"][1] / max(picture.size) for side in sorted(picture.size)]
        width, height = (PAPERS[paper] if paper else own)[:: -1 if picture.width > picture.height else 1]
        scale = min(width / picture.width, height / picture.height)
        flatten(picture).save(single := io.BytesIO(), "PDF", quality=quality)
        left, bottom = (width - picture.width * scale) / 2, (height - picture.height * scale) / 2
        place = Transformation().scale(scale).translate(left, bottom)
        pdf.add_blank_page(width, height).merge_transformed_page(PdfReader(single).pages[0], place)
    pdf.write(packed := io.BytesIO())
    return packed.getvalue()
