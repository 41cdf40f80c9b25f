"""The theme's fonts, cut down to the letters that a page uses."""

import string
from dataclasses import dataclass

from omniio_langgraph.media.canvas.fonts import coverage, fallback_families, family_for, font_file
from omniio_langgraph.media.canvas.pages.embedding import data_uri
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.office.subsets import font_subset

ALWAYS = string.printable + "–—‘’“”•·…×"  # what a script or a style sheet may add to the page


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
            # woff2 saves a few kilobytes, and takes several times as long.
            cut = font_subset(path, letters if family in own else lacking, "woff")
            faces.append(Face(family, weight, data_uri(cut, "font/woff")))
    return Fonts(heading, body, faces, fallbacks)
