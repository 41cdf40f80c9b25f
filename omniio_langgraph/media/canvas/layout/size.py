"""The size of a page, and of the paper that it is put on."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

SHORT_SIDE = 720  # CSS pixels, whatever the output's resolution, of a page that was given only a shape
PRINT_DPI = 300


def page_size(ratio: float) -> tuple[int, int]:
    return (round(SHORT_SIDE * ratio), SHORT_SIDE) if ratio > 1 else (SHORT_SIDE, round(SHORT_SIDE / ratio))


@dataclass(frozen=True)
class Paper:
    """Lengths are in points."""

    trim: tuple[float, float]
    unit: float  # to a CSS pixel
    bleed: float = 0
    is_bleed_drawn: bool = False  # the page itself runs to the edge of the bleed. Otherwise it ends at the trim

    @property
    def whole(self) -> tuple[float, float]:
        return self.trim[0] + 2 * self.bleed, self.trim[1] + 2 * self.bleed

    @property
    def inset(self) -> float:
        """From the edge of the bleed to the page's corner."""
        return 0 if self.is_bleed_drawn else self.bleed

    def filled(self, picture: Image.Image, density: float) -> Image.Image:
        """The whole paper, from the page as drawn at these pixels to a point. Its edges are mirrored into the bleed."""
        width, height = (max(round(side * density), 1) for side in self.whole)
        edge = round(self.inset * density)
        kept = min(picture.width, width - 2 * edge), min(picture.height, height - 2 * edge)
        picture = picture if picture.size == kept else picture.crop((0, 0, *kept))
        if kept == (width, height):
            return picture
        margins = ((edge, height - edge - kept[1]), (edge, width - edge - kept[0]), (0, 0))
        return Image.fromarray(np.pad(np.asarray(picture), margins, "symmetric"))

    def density_within(self, pixels: float) -> float:
        """The most pixels to a point at which it has no more than these."""
        return math.sqrt(pixels / self.whole[0] / self.whole[1])
