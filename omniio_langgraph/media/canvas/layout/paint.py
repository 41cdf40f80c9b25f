"""What a node itself paints, read from its CSS: a ground, borders and corners."""

import re
from dataclasses import dataclass, field

from omniio_langgraph.media.canvas.layout.engine import Size
from omniio_langgraph.media.canvas.layout.nodes import Colour, Node, share_in
from omniio_langgraph.media.canvas.layout.values import colour_of, degrees_of, length_of, terms_of

SIDES = ("top", "right", "bottom", "left")
_TOWARDS = {"to top": 0, "to right": 90, "to bottom": 180, "to left": 270}
_LINES = ("none", "hidden", "solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset")
_PAINTED = ("background", "border", "box-shadow", "clip-path", "mask", "outline")
_BEYOND_SHAPES = ("clip-path", "mask", "mask-image", "outline", "background-size", "border-image")


@dataclass
class Border:
    width: float = 3
    line: str = "none"
    colour: Colour = (0, 0, 0, 255)

    def __bool__(self) -> bool:
        return self.width > 0 and self.line not in ("none", "hidden") and self.colour[3] > 0


@dataclass
class Paint:
    fill: Colour | None = None
    stops: list[tuple[float, Colour]] = field(default_factory=list)  # of a linear gradient, at shares of its length
    angle: float = 180  # of that, as CSS gives it
    borders: list[Border] = field(default_factory=list)  # in the order of SIDES
    radii: list[float] = field(default_factory=lambda: [0.0] * 4)  # clockwise from the top left
    is_ellipse: bool = False
    shadow: tuple[float, float, float, Colour] | None = None  # across, down, blur
    is_plain: bool = True  # whether those say all of it

    def __bool__(self) -> bool:
        return bool(self.fill or self.stops or any(self.borders) or self.shadow or not self.is_plain)


def paint_of(node: Node, page: Size) -> Paint:
    current, paint = node.text_style.colour, Paint()
    paint.borders = [Border(colour=current) for _ in SIDES]
    css = [(name, value) for name, value in (node.css | node.ending).items() if name.startswith(_PAINTED)]

    def length(value: str, whole: float = 0) -> float | None:
        return length_of(value, node.font_size, whole, page)

    for name, value in css:
        if name in ("background", "background-color", "background-image"):
            _ground(paint, name, value, current)
        elif name.endswith("radius"):
            terms = _four(terms_of(value.partition("/")[0]))
            corners = [
                n for n, one in enumerate(("top-left", "top-right", "bottom-right", "bottom-left")) if one in name
            ]
            paint.is_ellipse = not corners and all(term.endswith("%") and share_in(term) >= 0.5 for term in terms)
            paint.is_plain &= "/" not in value and "start" not in name and "end" not in name
            for corner in corners or range(4):
                paint.radii[corner] = length(terms[0 if corners else corner], min(node.box[2:])) or 0
        elif border := re.fullmatch(
            r"border(?:-(top|right|bottom|left))?(?:-(width|style|color))?", _physical(name, node)
        ):
            each = _four(terms_of(value)) if border[2] else [value] * 4
            for side in [SIDES.index(border[1])] if border[1] else range(4):
                one = paint.borders[side] = paint.borders[side] if border[2] else Border(colour=current)
                for term in terms_of(each[side]):
                    width = length(term)
                    one.line, one.width = term if term in _LINES else one.line, one.width if width is None else width
                    one.colour = (width is None and colour_of(term, current)) or one.colour
        elif name == "box-shadow" and value != "none":
            terms = terms_of(value)
            x, y, blur, spread, *_ = [*(one for one in map(length, terms) if one is not None), 0, 0, 0, 0]
            paint.shadow = x, y, blur, next(filter(None, (colour_of(term, current) for term in terms)), current)
            paint.is_plain &= "inset" not in terms and len(terms_of(value, ",")) == 1 and spread <= 0
        elif (name in _BEYOND_SHAPES or name.startswith(("border-block", "border-inline"))) and value != "none":
            paint.is_plain = False
    return paint


def _physical(name: str, node: Node) -> str:
    start, end = ("right", "left") if node.text_style.rtl else ("left", "right")
    return name.replace("inline-start", start).replace("inline-end", end)


def _four(terms: list[str]) -> list[str]:
    top, right, bottom, left = [*terms, "", "", "", ""][:4]
    return [top, right or top, bottom or top, left or right or top]


def _ground(paint: Paint, name: str, value: str, current: Colour) -> None:
    if name != "background-color":
        paint.stops = []
    if name != "background-image":
        paint.fill = None
    for term in terms_of(value):
        if (colour := colour_of(term, current)) is not None:
            paint.fill = colour if colour[3] else None
        elif term.startswith("linear-gradient(") and not paint.stops:
            paint.is_plain &= _gradient(paint, terms_of(term[len("linear-gradient(") : -1], ","), current)
        elif term != "none":
            paint.is_plain = False


def _gradient(paint: Paint, terms: list[str], current: Colour) -> bool:
    """False if it is more than an angle and colours at percentages."""
    if terms and (angle := _TOWARDS.get(terms[0], degrees_of(terms[0]))) is not None:
        paint.angle, terms = angle, terms[1:]
    for number, stop in enumerate(map(terms_of, terms)):
        colour, places = colour_of(stop[0], current), stop[1:]
        if colour is None or not all(place.endswith("%") or place == "0" for place in places):
            return False
        paint.stops += [(share_in(place), colour) for place in places or [str(number / max(len(terms) - 1, 1))]]
    places_in_order = [place for place, _ in paint.stops]
    return (
        len(terms) > 1
        and places_in_order == sorted(places_in_order)
        and 0 <= places_in_order[0] <= places_in_order[-1] <= 1
    )
