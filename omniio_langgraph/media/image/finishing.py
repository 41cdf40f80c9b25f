"""The pixel size of a designed picture, and saving it with a record of its layout for a review to read."""

import io
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.PngImagePlugin import PngInfo
from pydantic import BaseModel, ValidationError

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.image.pictures import JPEG_QUALITY

SHORT_SIDE = 1080  # what social platforms show without resampling; for print there is PDF
LONG_SIDE = 2880
WIDEST = 8  # a strip thinner than this has no room for a layout
WRITTEN = "html"  # the layout of a page that came as HTML, and from no preset
_KEY = "omniio-layout"
_COMMENT_BYTES = 60_000  # a JPEG comment holds 65,533

Bounds = tuple[float, float, float, float]


class LayoutFacts(BaseModel):
    """What the renderer measured as it drew. Boxes are left, top, right, bottom, as shares of the page."""

    layout: str
    words: list[str] = []
    legible: bool = True  # everything fitted at a size that can be read
    contrast: float = 21
    missing: str = ""
    text_boxes: list[Bounds] = []
    subject: Bounds | None = None


def ratio_of(text: str) -> float:
    across, down = map(float, text.split(":"))
    return across / down


def canvas_size(ratio: float) -> tuple[int, int]:
    stretch = max(ratio, 1 / ratio)
    if stretch > WIDEST:
        raise MediaError(f"A picture {stretch:.0f} times as long as it is wide is too thin. Keep within {WIDEST}:1.")
    short = min(SHORT_SIDE, round(LONG_SIDE / stretch))
    return (round(short * stretch), short) if ratio > 1 else (short, round(short * stretch))


def save_page(page: Image.Image | bytes, path: Path, facts: LayoutFacts, dpi: float | None = None) -> Path:
    """As PNG or JPEG, by the path's ending."""
    picture = (Image.open(io.BytesIO(page)) if isinstance(page, bytes) else page).convert("RGB")
    record = facts.model_dump_json(exclude_defaults=True)
    density: dict[str, Any] = {"dpi": (dpi, dpi)} if dpi else {}
    if path.suffix == ".png":
        info = PngInfo()
        info.add_itxt(_KEY, record)
        picture.save(path, pnginfo=info, compress_level=3, **density)
    else:
        comment = record.encode() if len(record.encode()) < _COMMENT_BYTES else b""
        picture.save(path, quality=JPEG_QUALITY, subsampling=0, comment=comment, **density)
    return path


def layout_facts(path: Path) -> LayoutFacts | None:
    """None for a picture that was not drawn here."""
    try:
        with Image.open(path) as picture:
            return LayoutFacts.model_validate_json(picture.info.get(_KEY) or picture.info.get("comment") or "")
    except (OSError, ValidationError):
        return None
