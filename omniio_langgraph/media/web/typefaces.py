"""The theme's fonts, cut down to the letters that a page uses."""

import io
import string
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from omniio_langgraph.media.fonts import coverage, fallback_families, family_for, font_file
from omniio_langgraph.media.theme import Theme
from omniio_langgraph.media.web.embedding import data_uri

ALWAYS = string.printable + "–—‘’“”•·…×"  # what a script or a style sheet may add to the page
# Features that browsers never turn on unasked, and whose glyphs would double a subset.
UNUSED_FEATURES = {"frac", "numr", "dnom"}


@dataclass(frozen=True)
class Face:
    family: str
    weight: int
    source: str


@dataclass(frozen=True)
class Fonts:
    heading: str
    body: str
    faces: list[Face]
    fallbacks: list[str]


def embed_fonts(text: str, theme: Theme) -> Fonts:
    letters = "".join(sorted({*ALWAYS, *text, *text.upper()}))
    heading, body = family_for(text, theme.heading_font), family_for(text, theme.body_font)
    own = list(dict.fromkeys([heading, body]))
    lacking = "".join(letter for letter in letters if not all(ord(letter) in coverage(family) for family in own))
    fallbacks = [
        family
        for family in fallback_families(text)
        if family not in own and any(ord(letter) in coverage(family) for letter in lacking if letter.isprintable())
    ]
    faces = []
    for family in [*own, *fallbacks]:
        for weight in (400, 700):
            path = font_file(family, bold=weight == 700)
            faces.append(Face(family, weight, _subset(path, letters if family in own else lacking)))
    return Fonts(heading, body, faces, fallbacks)


@lru_cache(maxsize=32)
def _subset(path: Path, letters: str) -> str:
    options = subset.Options(hinting=False, name_IDs=[0, 1, 2, 13, 14])  # the copyright and licence stay
    options.layout_features = [*(set(options.layout_features) - UNUSED_FEATURES), "lnum", "tnum"]
    options.drop_tables += ["FFTM", "meta", "Silf", "Sill", "Silt", "Feat", "Glat", "Gloc", "TeX ", "PfEd"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=letters)
    with TTFont(path, recalcTimestamp=False, recalcBBoxes=False, lazy=True) as font:
        cutter.subset(font)
        font.flavor = "woff"  # woff2 saves a few kilobytes, and takes several times as long
        packed = io.BytesIO()
        font.save(packed)
    return data_uri(packed.getvalue(), "font/woff")
