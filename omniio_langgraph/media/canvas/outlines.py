"""A line of words as polygons, for what cannot set type: a solid, or a drawing in a rough preview."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from numpy.typing import NDArray

from omniio_langgraph.media.canvas.fonts import family_for, font_file

_ALONG = np.linspace(0, 1, 7)[1:, None]  # where a curve is sampled


@dataclass(frozen=True)
class Outlines:
    """In ems, from the start of the baseline, with Y up. Letters are not kerned or joined."""

    rings: list[NDArray[np.float64]]
    width: float
    capital: float  # the height of one
    missing: str


class _Rings(BasePen):  # type: ignore[misc]
    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.rings: list[list[Any]] = []

    def _moveTo(self, point: Any) -> None:
        self.rings.append([point])

    def _lineTo(self, point: Any) -> None:
        self.rings[-1].append(point)

    def _curveToOne(self, first: Any, second: Any, end: Any) -> None:
        t, rest = _ALONG, 1 - _ALONG
        self.rings[-1] += [*rest**3 * self.rings[-1][-1] + 3 * rest * t * (rest * first + t * second) + t**3 * end]


def outlines_of(words: str, *, bold: bool = False) -> Outlines:
    with TTFont(font_file(family_for(words, "Noto Sans"), bold), lazy=True, fontNumber=0) as font:
        glyphs, names, em = font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm
        rings, width = [], 0.0
        for name in filter(None, (names.get(ord(letter)) for letter in words)):
            glyphs[name].draw(pen := _Rings(glyphs))
            rings += [np.add(ring, (width, 0)) / em for ring in pen.rings]
            width += glyphs[name].width
        capital = getattr(font["OS/2"], "sCapHeight", 0) / em or 0.7
        return Outlines(rings, width / em, capital, "".join(one for one in words if ord(one) not in names))
