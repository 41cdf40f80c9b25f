"""Letting the coder look at a file, through the same drawing that the judge is shown."""

from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from langchain.agents.middleware import ModelRequest, wrap_model_call
from langchain_core.messages import HumanMessage
from PIL import Image

from evals.metrics.previews import companions_of, previews_of
from omniio_langgraph.config import Limits
from omniio_langgraph.media.formats.measure import measure
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.image.sight import jpeg_base64
from omniio_langgraph.media.preview.kinds import libreoffice
from omniio_langgraph.media.preview.office import office_pdf
from omniio_langgraph.media.preview.pictures import SHEET_SIDE, Subject, tiles_of

_SHEETS = 3  # of a whole file


def pictures_of(path: Path, page: int | None = None, seconds: float | None = None) -> list[Image.Image]:
    if page is None and seconds is None:
        return previews_of(path, _SHEETS)
    with TemporaryDirectory(prefix="omniio-eval-") as scratch:
        if (kind := identify(path)).format in ("docx", "pptx", "xlsx") and libreoffice():
            kind = identify(path := office_pdf(path, kind.format, Path(scratch)))
        subject = Subject(path, kind.type, measure(path, kind, Limits()), companions_of(path))
        return [picture for _, picture in tiles_of(subject, 1, page, seconds)]


def as_block(picture: Image.Image) -> dict[str, str]:
    return {"type": "image", "mime_type": "image/jpeg", "base64": jpeg_base64(picture, SHEET_SIDE)}


@wrap_model_call
def with_pictures(request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Any]) -> Any:
    """Those of the newest results only, in a message of their own, just as the harness shows its previews."""
    results = list(takewhile(lambda message: message.type == "tool", reversed(request.messages)))
    blocks = [block for result in reversed(results) for block in getattr(result, "artifact", None) or ()]
    shown = [HumanMessage([{"type": "text", "text": "From `look`, not the user."}, *blocks])] if blocks else []
    return handler(request.override(messages=[*request.messages, *shown]))
