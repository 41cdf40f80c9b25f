"""CSS values as numbers: lengths, colours and transforms."""

import math
import re
from functools import lru_cache

import numpy as np
import tinycss2
from numpy.typing import NDArray
from tinycss2.color4 import parse_color

from omniio_langgraph.media.canvas.layout.engine import Box, Size, computed_colour, computed_length
from omniio_langgraph.media.canvas.layout.nodes import Colour, Node, share_in

ROOT_SIZE = 16  # of `rem`
Matrix = NDArray[np.float64]
_UNMOVED: Matrix = np.eye(3)  # most nodes share it, and are spared the arithmetic
_MOVING = frozenset({"transform", "translate", "rotate", "scale"})
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))([a-z%]*)")
_TURN = {"deg": 1, "": 1, "turn": 360, "rad": 180 / math.pi, "grad": 0.9}
_EDGES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}


def terms_of(value: str, separator: str = " ") -> list[str]:
    """Parted at spaces or commas, but not inside brackets."""
    return list(_terms(value, separator))


@lru_cache(4096)
def _terms(value: str, separator: str) -> list[str]:
    terms = [""]
    for token in tinycss2.parse_component_value_list(value):
        if (token.type == "whitespace" and separator == " ") or token == separator:
            terms.append("")
        else:
            terms[-1] += token.serialize()
    return [term.strip() for term in terms if term.strip()]


@lru_cache(4096)
def length_of(value: str, em: float, whole: float, page: Size) -> float | None:
    """In pixels, where a percentage is of `whole`. None for what is no length."""
    if re.match(r"(?:calc|clamp|min|max)\(", value):
        return computed_length(value, em, whole, page)
    units = {"px": 1, "": 1, "pt": 4 / 3, "em": em, "rem": ROOT_SIZE, "%": whole / 100, "ch": em / 2, "mm": 96 / 25.4}
    units |= {"cm": 96 / 2.54, "in": 96, "pc": 16, "ex": em / 2}
    units |= {"vw": page[0] / 100, "vh": page[1] / 100, "vmin": min(page) / 100, "vmax": max(page) / 100}
    found = _NUMBER.fullmatch(value.lower())
    return float(found[1]) * units[found[2]] if found and found[2] in units else None


@lru_cache(2048)
def colour_of(value: str, current: Colour = (0, 0, 0, 255)) -> Colour | None:
    """None for what is no colour."""
    parsed = parse_color(value)
    if parsed == "currentcolor":
        return current
    if parsed is not None and parsed.space == "srgb":
        red, green, blue, alpha = (
            round(min(max(share or 0, 0), 1) * 255) for share in (*parsed.coordinates, parsed.alpha)
        )
        return red, green, blue, alpha
    if parsed is None and not value.lower().startswith(("color-mix(", "oklch(", "rgb(", "hsl(")):
        return None
    return computed_colour(re.sub("(?i)currentcolor", f"#{bytes(current).hex()}", value).replace('"', ""))


def hex_in(colour: Colour) -> str:
    return f"#{bytes(colour[:3]).hex()}"


def degrees_of(value: str) -> float | None:
    found = _NUMBER.fullmatch(value.strip().lower())
    return float(found[1]) * _TURN[found[2]] if found and found[2] in _TURN else None


def matrix_of(node: Node, page: Size) -> Matrix:
    """From where the engine says that the node is, to where it is drawn."""
    matrix = _UNMOVED
    for one in (one for one in node.lineage() if not _MOVING.isdisjoint((*one.css, *one.ending))):
        steps = [(name, terms_of(one[name])) for name in ("translate", "rotate", "scale") if one[name]]
        for term in terms_of(one["transform"]) if one["transform"] else ():
            name, _, arguments = term.lower().partition("(")
            steps.append((name, terms_of(arguments[:-1], ",")))
        if steps and not one.is_inline:
            x, y = _origin(one, page)
            own = np.linalg.multi_dot([_moved(x, y), *(_step(one, *step, page) for step in steps), _moved(-x, -y)])
            matrix = own @ matrix
    return matrix


def transformed(box: Box, matrix: Matrix) -> Box:
    """The upright box round it."""
    if matrix is _UNMOVED:
        return box
    x, y, _ = matrix @ np.array([[box.x, box.right, box.x, box.right], [box.y, box.y, box.bottom, box.bottom], [1] * 4])
    return Box(float(x.min()), float(y.min()), float(np.ptp(x)), float(np.ptp(y)))


def turn_and_zoom(matrix: Matrix) -> tuple[float, float]:
    """Degrees clockwise, and the factor."""
    return round(math.degrees(math.atan2(matrix[1, 0], matrix[0, 0])), 3), math.hypot(matrix[0, 0], matrix[1, 0])


def position_in(value: str, box: Box, em: float, page: Size) -> tuple[float, float]:
    """Such as "left top" or "30% 50%", as distances from the box's corner."""
    terms = [*terms_of(value.lower()), "center", "center"][:2]
    terms = terms[::-1] if terms[0] in ("top", "bottom") or terms[1] in ("left", "right") else terms
    x, y = (length_of(_EDGES.get(term, term), em, side, page) or 0 for term, side in zip(terms, box[2:], strict=True))
    return x, y


def _origin(node: Node, page: Size) -> tuple[float, float]:
    x, y = position_in(node["transform-origin"], node.box, node.font_size, page)
    return node.box.x + x, node.box.y + y


def _moved(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])


def _step(node: Node, name: str, terms: list[str], page: Size) -> Matrix:
    if name.startswith("rotate") and terms:
        turn = math.radians(degrees_of(terms[-1]) or 0)
        return np.array([[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0], [0, 0, 1]])
    if name.startswith("scale") and terms:
        x, y = share_in(terms[0]), share_in(terms[-1])
        return np.diag([1 if name == "scaley" else x, 1 if name == "scalex" else y, 1.0])
    terms = ["0", *terms] if name == "translatey" else [*terms, "0", "0"]
    x, y = (length_of(term, node.font_size, side, page) or 0 for term, side in zip(terms, node.box[2:], strict=False))
    return _moved(x, y)
