"""The <text> of an inline SVG, set as words over the drawing. So it is checked, and stays text in every output."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from fontTools.misc.transform import Transform

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.layout.values import colour_of, length_of

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)")
_INHERITED = ("fill", "text-anchor", "dominant-baseline", "alignment-baseline")
_MOVING = ("animation", "opacity", "visibility", "transform", "translate", "rotate", "scale")
_ANCHORS = {"middle": 50, "end": 100}
LINE, BASELINE = 1.2, 0.95  # ems, from the top of a line
_BASELINES = {"middle": 0.68, "central": 0.6, "mathematical": 0.6, "hanging": 0.24, "text-before-edge": 0}


@dataclass(frozen=True)
class Label:
    """Its place and its zoom are in the drawing's own units."""

    node: Node
    x: float
    y: float
    zoom: float


@dataclass(frozen=True)
class Labelled:
    drawing: Node
    labels: list[Label]

    def settle(self) -> bool:
        """Puts the labels where the drawing's box now calls for. False if they were there already."""
        box, before = self.drawing.box, [(one.node.scale, dict(one.node.css)) for one in self.labels]
        view = _view(self.drawing) or Box(0, 0, max(box.width, 1), max(box.height, 1))
        across, down = box.width / view.width, box.height / view.height
        aspect = self.drawing.attributes.get("preserveaspectratio", "")
        if aspect != "none":
            across = down = (max if "slice" in aspect else min)(across, down)
        x, y = (0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY")
        left, top = (box.width - view.width * across) * x, (box.height - view.height * down) * y
        for one in self.labels:
            one.node.css["left"] = f"{left + (one.x - view.x) * across:.1f}px"
            one.node.css["top"] = f"{top + (one.y - view.y) * down:.1f}px"
            one.node.scale = max(round(one.zoom * min(across, down), 3), 0.001)
        return before != [(one.node.scale, one.node.css) for one in self.labels]


def lift_labels(body: Node) -> list[Labelled]:
    """Each drawing that has words becomes a box, which holds the drawing and then its words."""
    found = []
    for node in [node for node in body.walk() if node.tag == "svg"]:
        view, paint = _view(node), {name: value for name, value in node.css.items() if name.startswith(("fi", "str"))}
        if not (labels := list(_labels(node, {}, Transform(), view or Box(0, 0, 300, 150), None))):
            continue
        whole = {"display": "block", "position": "absolute", "left": "0", "top": "0", "width": "100%", "height": "100%"}
        drawing = Node("svg", node.text_style, whole | paint, node.attributes, node.children)
        stated = {name: value for name in ("width", "height") if (value := node[name]) not in ("", "auto")}
        sized = {"aspect-ratio": f"{view.width} / {view.height}"} if view and len(stated) < 2 else {}
        sized |= {} if stated and view else {"width": "100%"} if view else {"width": "300px", "height": "150px"}
        node.css = sized | {name: value for name, value in node.css.items() if value != "auto" or name not in sized}
        node.css |= {} if node.is_placed else {"position": "relative"}
        node.css["display"] = "inline-block" if node["display"] == "inline" else node["display"]
        node.tag, node.children = "div", [drawing, *(one.node for one in labels)]
        node.attributes = {}
        found.append(Labelled(drawing, labels))
    return found


def _view(drawing: Node) -> Box | None:
    numbers = [float(number) for number in _NUMBER.findall(drawing.attributes.get("viewbox", ""))]
    return Box(*numbers) if len(numbers) == 4 and min(numbers[2:]) > 0 else None


def _labels(holder: Node, above: Mapping[str, str], outer: Transform, view: Box, mover: Node | None) -> Iterator[Label]:
    state = _state(holder, above)
    for node in [child for child in holder.children if isinstance(child, Node) and child.tag in ("g", "text")]:
        matrix = outer.transform(_transform(node.attributes.get("transform", "")))
        if "opacity" in node.attributes:
            node.css.setdefault("opacity", node.attributes["opacity"])
        own = node if any(name.startswith(_MOVING) for name in node.css) else mover
        if node.tag == "g":
            yield from _labels(node, state, matrix, view, own)
            continue
        holder.children.remove(node)
        for x, y, look, words in _lines(node, _state(node, state), view):
            turn, anchor = math.degrees(math.atan2(matrix.xy, matrix.xx)), _ANCHORS.get(look.get("text-anchor", ""), 0)
            rise = _BASELINES.get(look.get("dominant-baseline") or look.get("alignment-baseline", ""), BASELINE)
            css = {"display": "block", "position": "absolute", "white-space": "nowrap", "transform-origin": "0 0"}
            css["transform"] = f"rotate({turn:.2f}deg) translate(-{anchor}%, -{rise / LINE:.1%})"
            style = words[0].text_style
            moving = {name: value for name, value in (own.css if own else {}).items() if name.startswith(_MOVING)}
            label = Node("div", style, moving | {"display": "block", "position": "absolute"})
            label.attributes = {name: value for name, value in node.attributes.items() if name == "aria-hidden"}
            label.children = [Node("div", style, css | {"left": "0", "top": "0"}, children=[*words])]
            label.animations, label.ending = (own.animations, own.ending) if own else ([], {})
            left, top = matrix.transformPoint((x, y))
            yield Label(label, left, top, math.hypot(matrix.xx, matrix.xy))


def _lines(text: Node, state: dict[str, str], view: Box) -> list[tuple[float, float, dict[str, str], list[Node]]]:
    """A <tspan> with a place of its own starts another."""
    lines: list[tuple[float, float, dict[str, str], list[Node]]] = []
    x = y = 0.0
    for part in [text, *text.children]:
        node = text if isinstance(part, str) else part
        look, rise = _state(node, state), 0.0
        if not isinstance(part, str):
            own = {
                name: length_of(value.replace(",", " ").split()[0], node.text_style.size, whole, (0, 0)) or 0
                for name, whole in (("x", view.width), ("dx", view.width), ("y", view.height), ("dy", view.height))
                if (value := node.attributes.get(name, "").strip(" ,\t\r\n\f"))
            }
            x, y = own.get("x", x) + own.get("dx", 0), own.get("y", y) + own.get("dy", 0)
            lines += [(x, y, look, [])] * (part is text or "x" in own or "y" in own)
            rise = {"super": -1, "sub": 1}.get(node.attributes.get("baseline-shift", ""), 0)
        if part is not text and (words := part if isinstance(part, str) else part.words):
            colour = colour_of(look.get("fill", ""), node.text_style.colour) or node.text_style.colour
            style = replace(node.text_style, colour=colour, line_height=LINE, white_space="nowrap", align="left")
            css = {"display": "inline", "color": f"#{bytes(colour).hex()}"}
            if drop := (y - lines[-1][1]) / style.size + rise * 0.4:
                css |= {"display": "inline-block", "position": "relative", "top": f"{drop + 0.25:.2f}em"}
                style = replace(style, rise=1 if drop < 0 else -1)
            lines[-1][3].extend([Node("span", style, css, children=[words])] * bool(lines[-1][3] or words.strip()))
    return [line for line in lines if line[3]]


def _state(node: Node, above: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in {**above, **node.attributes, **node.css}.items() if name in _INHERITED}


def _transform(value: str) -> Transform:
    matrix = Transform()
    for name, inside in re.findall(r"(\w+)\s*\(([^()]*)\)", value):
        match name, [float(number) for number in _NUMBER.findall(inside)]:
            case "translate", [x, *rest]:
                matrix = matrix.translate(x, rest[0] if rest else 0)
            case "scale", [x, *rest]:
                matrix = matrix.scale(x, rest[0] if rest else x)
            case "rotate", [degrees, *rest]:
                x, y, *_ = *rest, 0, 0
                matrix = matrix.translate(x, y).rotate(math.radians(degrees)).translate(-x, -y)
            case "matrix", numbers if len(numbers) == 6:
                matrix = matrix.transform(numbers)
    return matrix
