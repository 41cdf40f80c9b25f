"""Words and pictures laid over a PDF's pages, upright however the page is turned."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfReader, Transformation

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.fonts import fallback_families, missing_glyphs
from omniio_langgraph.media.canvas.typeset import typeset
from omniio_langgraph.media.editing.editor import Image

_TEMPLATE = Path(__file__).parent.parent / "templates/stamp.typ"


def drawn(marks: list[dict[str, Any]], position: str, image: Image | None = None) -> list[PageObject]:
    """A page for each mark, which has `text`, `width` and `height`."""
    words = "".join(mark["text"] for mark in marks)
    if missing := missing_glyphs(words):
        raise MediaError(f"No font here has the characters {missing[:20]}. Use other words.")
    files = {f"picture.{image.format}": image.data} if image else {}
    data = {"marks": marks, "position": position, "fonts": fallback_families(words), "picture": "".join(files)}
    data["is_wide"] = bool(image and image.width > 1.5 * image.height)
    return list(PdfReader(io.BytesIO(typeset(_TEMPLATE, data, files=files, format="pdf")[0])).pages)


def stamp(pages: Sequence[PageObject], texts: Sequence[str], position: str, image: Image | None = None) -> None:
    marks = []
    for page, text in zip(pages, texts, strict=True):
        sides = [abs(float(page.cropbox.width)), abs(float(page.cropbox.height))]
        width, height = sides[::-1] if page.rotation % 180 else sides
        marks.append({"text": text, "width": width, "height": height})
    for page, mark in zip(pages, drawn(marks, position, image), strict=True):
        (left, right), (bottom, top) = sorted(page.cropbox[::2]), sorted(page.cropbox[1::2])
        turn = page.rotation % 360
        corner = {90: (right, bottom), 180: (right, top), 270: (left, top)}.get(turn, (left, bottom))
        page.merge_transformed_page(mark, Transformation().rotate(turn).translate(*map(float, corner)))
        page.compress_content_streams()
