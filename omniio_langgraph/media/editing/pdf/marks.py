"""Words and pictures laid over a PDF's pages, upright however the page is turned."""

import io
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter, Transformation
from pypdf.generic import ArrayObject, DictionaryObject, NameObject

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.fonts import ARIMO, fallback_families, missing_glyphs
from omniio_langgraph.media.canvas.typeset import typeset
from omniio_langgraph.media.editing.editor import Image
from omniio_langgraph.media.editing.pdf.objects import page_frame, stream, upright

_TEMPLATE = Path(__file__).parent.parent / "templates/stamp.typ"


def drawn(marks: list[dict[str, Any]], position: str, image: Image | None = None) -> list[PageObject]:
    """A page for each mark, which has `text`, `width` and `height`."""
    words = "".join(mark["text"] for mark in marks)
    if missing := missing_glyphs(words):
        raise MediaError(f"No font here has the characters {missing[:20]}. Use other words.")
    files = {f"picture.{image.format}": image.data} if image else {}
    data: dict[str, Any] = {
        "marks": marks,
        "position": position,
        "fonts": [ARIMO] * (position in ("field", "box")) + fallback_families(words),
        "picture": "".join(files),
    }
    data["is_wide"] = bool(image and image.width > 1.5 * image.height)
    return list(PdfReader(io.BytesIO(typeset(_TEMPLATE, data, files=files, format="pdf")[0])).pages)


def stamp(
    pdf: PdfWriter,
    pages: Sequence[PageObject],
    texts: Sequence[str],
    position: str,
    image: Image | None = None,
    *,
    box: Sequence[float] = (),
    size: float = 0,
    colour: str = "",
) -> None:
    marks = []
    for frame, text in zip(map(page_frame, pages), texts, strict=True):
        looks = {"box": frame.points(box) if box else None, "size": size, "ink": colour.lstrip("#")}
        marks.append({"text": text, "width": frame.size[0], "height": frame.size[1], **looks})
    for page, mark in zip(pages, drawn(marks, "box" if box else position, image), strict=True):
        _lay_over(pdf, page, as_form(pdf, mark), upright(page_frame(page)))


def as_form(pdf: PdfWriter, mark: PageObject) -> Any:
    """A reference to the mark as an object that a page or a field can show."""
    contents = mark.get_contents()
    form = stream(pdf, b"" if contents is None else contents.get_data())
    entries = {"/Subtype": NameObject("/Form"), "/BBox": mark.mediabox, "/Resources": mark["/Resources"].clone(pdf)}
    form.get_object().update({NameObject(key): value for key, value in entries.items()})
    return form


def _lay_over(pdf: PdfWriter, page: Any, form: Any, place: Transformation) -> None:
    """The page's contents and resources are added to and not altered, since other pages may share them."""
    resources: Any = DictionaryObject(page.get("/Resources", DictionaryObject()).get_object())
    forms = DictionaryObject(resources.get("/XObject", DictionaryObject()).get_object())
    name = next(name for number in count(1) if (name := f"/Mark{number}") not in forms)
    forms[NameObject(name)], resources[NameObject("/XObject")], page[NameObject("/Resources")] = form, forms, resources
    own = page.get("/Contents", ArrayObject())
    own = own.get_object() if isinstance(own.get_object(), list) else [own]
    shown = f"\nQ q {' '.join(f'{number:.4f}' for number in place.ctm)} cm {name} Do Q\n"
    page[NameObject("/Contents")] = ArrayObject([stream(pdf, b"q\n"), *own, stream(pdf, shown.encode())])
