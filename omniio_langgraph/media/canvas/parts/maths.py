"""A formula in LaTeX, as a picture or as a native Word equation."""

from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from omniio_langgraph.media.canvas.fonts import fallback_families
from omniio_langgraph.media.canvas.parts.latex import parse
from omniio_langgraph.media.canvas.parts.omml import omml_of
from omniio_langgraph.media.canvas.typeset import Format, typeset, typeset_with_facts

_TEMPLATE = Path(__file__).with_name("formula.typ")
_ENLARGED = 1.12  # the maths font's letters are short beside those of a text font
_MARGIN = 0.06  # ems above and below, so that no stroke is shaved by rounding


def math_omml(latex: str) -> str:
    """One `m:oMath` element that declares its namespaces. For a display equation, put it in an `m:oMathPara`."""
    return omml_of(parse(latex))


@lru_cache(maxsize=256)
def formula_ems(latex: str, display: bool) -> tuple[float, float, float]:
    """The width, height and depth, in ems of the surrounding text."""
    _, [facts] = typeset_with_facts(_TEMPLATE, _data(latex, display, (1, 1), "#000000", 100))
    width, height, depth = (length / 100 for length in facts)
    return width, height + 2 * _MARGIN, depth + _MARGIN


def largest_type(latex: str, display: bool, size: tuple[float, float]) -> float:
    """The font size at which the formula just fills this box."""
    width, height, _ = formula_ems(latex, display)
    return min(size[0] / width, size[1] / height)


def draw_formula(
    latex: str, display: bool, size: tuple[float, float], colour: str, font_size: float, format: Format, scale: float
) -> bytes:
    """Centred, at the font size unless the box is too small for that."""
    data = _data(latex, display, size, colour, min(font_size, largest_type(latex, display, size)))
    return typeset(_TEMPLATE, data, format=format, ppi=72 * scale)[0]


def _data(latex: str, display: bool, size: tuple[float, float], colour: str, font_size: float) -> dict[str, Any]:
    tree = parse(latex)
    page = {"width": size[0], "height": size[1], "colour": colour, "size": font_size * _ENLARGED}
    block = display or tree.kind == "lines"
    return {**page, "tree": asdict(tree), "display": block, "fallbacks": fallback_families(latex)}
