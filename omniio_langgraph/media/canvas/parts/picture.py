"""A vector picture with its own proportions, placed in a box of any other."""

from dataclasses import dataclass
from math import inf
from pathlib import Path

from omniio_langgraph.media.canvas.typeset import Format, typeset

_TEMPLATE = Path(__file__).with_name("picture.typ")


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
        return typeset(_TEMPLATE, {**page, "words": self.words}, files=files, format=format, ppi=72 * scale)[0]
