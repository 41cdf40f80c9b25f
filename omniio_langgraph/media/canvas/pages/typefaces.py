"""The theme's fonts, cut down to the letters that a page uses."""

import re
import string
from dataclasses import dataclass
from pathlib import Path

from omniio_langgraph.media.canvas.fonts import coverage, fallback_families, families, family_for, font_file, font_files
from omniio_langgraph.media.canvas.pages.embedding import data_uri
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.office.subsets import font_subset

CODE_FONT = "Fira Mono"
ALWAYS = string.printable + "–—‘’“”•·…×"  # what a script or a style sheet may add to the page


@dataclass(frozen=True)
class Face:
    family: str
    weight: int
    style: str
    source: str


@dataclass(frozen=True)
class Fonts:
    faces: list[Face]
    variables: dict[str, str]  # for CSS, each a list of families


def embed_fonts(text: str, theme: Theme, *, italic: bool = False, code: bool = False, css: str = "") -> Fonts:
    """Italics, the font for code and any other bundled font that `css` names are embedded only if they are used."""
    letters = "".join(sorted({*ALWAYS, *text, *text.upper()}))
    heading, body = family_for(text, theme.heading_font), family_for(text, theme.body_font)
    own = list(dict.fromkeys([heading, body]))
    stated = " ".join(re.findall(r"font[\w-]*\s*:([^;{}<>]*)", css)).casefold()
    named = [one for one in families() if one not in own and re.search(rf"\b{re.escape(one.casefold())}\b", stated)]
    lacking = "".join(letter for letter in letters if not all(ord(letter) in coverage(family) for family in own))
    fallbacks = [
        family
        for family in fallback_families(text)
        if family not in own and any(ord(letter) in coverage(family) for letter in lacking if letter.isprintable())
    ]
    files: list[tuple[str, int, str, Path | None]] = [
        (one, weight, "normal", font_file(one, weight == 700)) for one in [*own, *fallbacks] for weight in (400, 700)
    ]
    files += [(one, weight, "italic", _italic(one, weight == 700)) for one in own * italic for weight in (400, 700)]
    files += [(CODE_FONT, 400, "normal", font_file(CODE_FONT))] if code and CODE_FONT not in own else []
    for one in (one for one in named if one not in fallbacks and not (code and one == CODE_FONT)):
        files += [(one, weight, "normal", font_file(one, weight == 700)) for weight in (400, 700)]
        files += [(one, weight, "italic", _italic(one, weight == 700)) for weight in (400, 700) if italic]
    faces = [
        # woff2 saves a few kilobytes, and takes several times as long.
        Face(
            one,
            weight,
            style,
            data_uri(font_subset(path, lacking if one in fallbacks else letters, "woff"), "font/woff"),
        )
        for one, weight, style, path in files
        if path
    ]
    rest = "".join(f'"{family}", ' for family in fallbacks) + "system-ui, sans-serif"
    stacks = {
        "heading": f'"{heading}", {rest}',
        "body": f'"{body}", {rest}',
        "code": f'"{CODE_FONT}", monospace, {rest}',
    }
    return Fonts(faces, {f"--font-{name}": stack for name, stack in stacks.items()})


def _italic(family: str, bold: bool) -> Path | None:
    """Where there is none, a browser slants the upright."""
    name = "BoldItalic" if bold else "Italic"
    return next((path for path in font_files(family) if path.stem.rpartition("-")[2] == name), None)
