"""A vector picture with its own proportions, placed in a box of any other."""

import io
from dataclasses import dataclass
from math import inf
from pathlib import Path

from PIL import Image

from omniio_langgraph.media.canvas.typeset import Format, typeset

_TEMPLATE = Path(__file__).with_name("picture.typ")
_COARSE = 2_000_000  # pixels. typst drops rows of an SVG as it places it, which shows unless it is drawn finer


@dataclass(frozen=True)
class Picture:
    """`words` holds the text and the names of the fonts, so that the typesetter loads them."""

    svg: str
    width: float
    height: float
    words: str = ""
    largest_zoom: float = inf

    def zoom(self, size: tuple[float, float]) -> float:
        return min(size[0] / self.width, size[1] / self.height, self.largest_zoom)

    def draw(self, size: tuple[float, float], format: Format, scale: float) -> bytes:
        zoom = self.zoom(size)
        page = {"width": size[0], "height": size[1], "across": self.width * zoom, "down": self.height * zoom}
        files = {"picture.svg": self.svg.encode()}
        pixels = max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
        finer = 2 if format == "png" and pixels[0] * pixels[1] < _COARSE else 1
        [drawn] = typeset(_TEMPLATE, {**page, "words": self.words}, files=files, format=format, ppi=72 * scale * finer)
        if finer == 1:
            return drawn
        packed = io.BytesIO()
        Image.open(io.BytesIO(drawn)).resize(pixels, Image.Resampling.BOX).save(packed, "PNG", compress_level=3)
        return packed.getvalue()
