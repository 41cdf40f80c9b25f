"""What a PDF page holds besides its text: comments, form fields and pictures. Call these while the PDF is open."""

import ctypes
import io
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from omniio_langgraph.config import Limits
from omniio_langgraph.media.content.notes import Passage

SMALLEST_PICTURE = 64  # pixels; anything less is a bullet or a rule
_SILENT = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP)


def remarks_of(pdf: Any, page: Any, place: str) -> Iterator[Passage]:
    """Comments, and the values typed into a form, neither of which is in the text layer."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        note = pdfium.FPDFPage_GetAnnot(page, index)
        subtype = pdfium.FPDFAnnot_GetSubtype(note)
        if subtype == pdfium.FPDF_ANNOT_WIDGET and pdf.formenv:
            name = _string(pdfium.FPDFAnnot_GetFormFieldAlternateName, pdf.formenv, note)
            name = name or _string(pdfium.FPDFAnnot_GetFormFieldName, pdf.formenv, note)
            if value := _string(pdfium.FPDFAnnot_GetFormFieldValue, pdf.formenv, note):
                yield Passage(text=f"{name}: {value}", place=f"{place}, form field")
        elif subtype not in _SILENT and (text := _string(pdfium.FPDFAnnot_GetStringValue, note, b"Contents")):
            author = _string(pdfium.FPDFAnnot_GetStringValue, note, b"T")
            yield Passage(text=text, kind="comment", place=f"{place}, comment by {author}" if author else place)
        pdfium.FPDFPage_CloseAnnot(note)


def images_of(page: Any) -> tuple[list[Any], int]:
    """The page's images, and the number of its drawn shapes."""
    # Wrapping each of a page's text objects in Python would take as long as reading them.
    objects = (pdfium.FPDFPage_GetObject(page.raw, at) for at in range(pdfium.FPDFPage_CountObjects(page.raw)))
    types = Counter(map(pdfium.FPDFPageObj_GetType, objects))
    if not types[pdfium.FPDF_PAGEOBJ_IMAGE] and not types[pdfium.FPDF_PAGEOBJ_FORM]:
        return [], types[pdfium.FPDF_PAGEOBJ_PATH]
    drawn = list(page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH]))
    images = [item for item in drawn if item.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    return images, len(drawn) - len(images)


def share_covered(page: Any, images: list[Any]) -> float:
    width, height = page.get_size()
    boxes = [image.get_bounds() for image in images]
    return float(sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) / (width * height))


def picture_of(image: Any, limits: Limits) -> bytes | None:
    width, height = image.get_px_size()
    if min(width, height) < SMALLEST_PICTURE or width * height > limits.megapixels * 1e6:
        return None
    if image.get_filters() == ["DCTDecode"]:
        return bytes(image.get_data())
    buffer = io.BytesIO()
    try:
        image.get_bitmap(render=True).to_pil().save(buffer, "PNG", compress_level=1)
    except pypdfium2.PdfiumError:
        return None
    return buffer.getvalue()


def _string(getter: Any, *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    getter(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").strip("\0 ").replace("\r\n", "\n").replace("\r", "\n")
