"""pypdf's objects from plain values, and a file as bytes."""

import io
from collections.abc import Mapping
from typing import Any

from pypdf import PdfReader, PdfWriter, Transformation
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
)

from omniio_langgraph.media.editing.pdf.letters import Box, Frame


def as_pdf(value: Any) -> Any:
    """A plain string is a name."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, Mapping):
        return DictionaryObject({NameObject(key): as_pdf(one) for key, one in value.items()})
    if isinstance(value, list | tuple):
        return ArrayObject(map(as_pdf, value))
    return (
        NameObject(value)
        if isinstance(value, str)
        else (NumberObject if isinstance(value, int) else FloatObject)(value)
    )


def stream(pdf: PdfWriter, data: bytes, entries: Mapping[str, Any] | None = None) -> Any:
    """A reference to it. The data is stored as it is given."""
    made = DecodedStreamObject()
    made.set_data(data)
    made.update(as_pdf(entries or {}))
    return pdf._add_object(made)


def page_frame(page: Any) -> Frame:
    (left, right), (bottom, top) = (sorted(map(float, page.cropbox[at::2])) for at in (0, 1))
    return Frame(left, bottom, right, top, page.rotation % 360)


def place_of(page: Any, annotation: Any) -> Box:
    rect = annotation.get("/Rect")
    return page_frame(page).shown([one.get_object() for one in rect.get_object()] if rect else (0, 0, 0, 0))


def upright(frame: Frame) -> Transformation:
    """From the bottom left corner of the page as it is shown, to the file's own coordinates."""
    left, bottom, right, top, turn = frame
    corner = {90: (right, bottom), 180: (right, top), 270: (left, top)}.get(turn, (left, bottom))
    return Transformation().rotate(turn).translate(*corner)


def written(pdf: PdfWriter) -> bytes:
    pdf.write(packed := io.BytesIO())
    return packed.getvalue()


def reread(pdf: PdfWriter) -> PdfReader:
    return PdfReader(io.BytesIO(written(pdf)))
