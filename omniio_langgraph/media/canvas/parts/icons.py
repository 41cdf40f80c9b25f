"""Icons by name, as outlines from Font Awesome Free."""

import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import rendercv_fonts
import yaml

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.parts.picture import Picture

_FOLDER = Path(rendercv_fonts.__file__).parent / "Font Awesome 7"
_FONTS = ("Font Awesome 7 Brands-Regular-400.otf", "Font Awesome 7 Free-Solid-900.otf")  # the later one wins a name


def icon_picture(name: str, colour: str) -> Picture:
    outline, (left, bottom, right, top), em = _outline(_known(name))
    side = max(em, right - left, top - bottom)
    box = f"{(left + right - side) / 2} {-(top + bottom + side) / 2} {side} {side}"
    path = f'<path transform="scale(1 -1)" fill="{colour}" d="{outline}"/>'
    return Picture(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{path}</svg>', side, side)


def _known(name: str) -> str:
    """Font Awesome's own name. Lucide numbers its variants, and has said both `x-circle` and `circle-x`."""
    plain = re.sub(r"[\s_]+", "-", re.sub(r"(?<=[a-z])(?=[A-Z]|\d$)", "-", name.strip()[:80])).lower()
    plain = re.sub(r"^(?:fa[srb]?-(?:solid-|regular-|brands-)?|lucide[-:])+", "", plain)
    base = re.sub(r"-(?:\d|alt|big|round)$", "", plain)
    names = {**{glyph: glyph for glyph in _glyphs()}, **_aliases()}
    for spelling in (plain, base, "-".join(reversed(base.split("-"))), base.removesuffix("s")):
        if spelling in names:
            return names[spelling]
    related = sorted((known for known in names if set(known.split("-")) & set(base.split("-"))), key=len)
    nearest = list(dict.fromkeys([*get_close_matches(plain, names, 3, 0.7), *related]))[:6]
    advice = f"The nearest are {', '.join(nearest)}." if nearest else "Use a Font Awesome Free name, such as leaf."
    raise MediaError(f"There is no icon called {name.strip()[:80]!r}. {advice}")


@cache
def _aliases() -> dict[str, str]:
    listed = yaml.safe_load(Path(__file__).with_name("icons.yaml").read_text("utf-8"))
    return {alias: name for name, aliases in listed.items() for alias in aliases.split()}


@cache
def _glyphs() -> dict[str, Path]:
    from fontTools.ttLib import TTFont

    glyphs: dict[str, Path] = {}
    for path in (_FOLDER / name for name in _FONTS):
        with TTFont(path, lazy=True) as font:
            glyphs |= dict.fromkeys(font.getBestCmap().values(), path)
    return glyphs


@cache
def _outline(name: str) -> tuple[str, tuple[float, float, float, float], float]:
    from fontTools.pens.boundsPen import BoundsPen
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.ttLib import TTFont

    with TTFont(_glyphs()[name], lazy=True) as font:
        shapes = font.getGlyphSet()
        path, bounds = SVGPathPen(shapes), BoundsPen(shapes)
        shapes[name].draw(path)
        shapes[name].draw(bounds)
        # Most icons are wider than the em. One square for all keeps a row of them the same weight.
        return path.getCommands(), bounds.bounds or (0, 0, 0, 0), font["head"].unitsPerEm * 1.06
