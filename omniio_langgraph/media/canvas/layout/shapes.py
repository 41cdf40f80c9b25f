"""The shapes of an inline SVG at any moment. The engine draws them, but neither animates nor transforms them by CSS."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.perimeterPen import PerimeterPen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder
from lxml import etree

from omniio_langgraph.media.canvas.layout.animations import HOLDING, WAITING, eased, fills_of, progress_of
from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.nodes import Animation, Node, share_in
from omniio_langgraph.media.canvas.layout.values import colour_of, matrix_of

Attributes = dict[str, str]

_DRAWN = ("g", "path", "circle", "ellipse", "rect", "line", "polyline", "polygon")
_INHERITED = ("fill", "stroke", "visibility")
_GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d")
_MOVES = ("transform", "translate", "rotate", "scale")
_INITIAL = dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity", "stroke-width", "scale"), "1")
_INITIAL |= {"fill": "black", "transform": "", "translate": "0 0", "visibility": "visible"}
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))(px|deg|turn|rad|%|)")


def shapes_at(drawing: Node, time: float | None) -> dict[Node, Attributes]:
    """What to write on each shape, over its own attributes. With no time, as its animations leave it."""
    view = [float(number) for number, _ in _NUMBER.findall(drawing.attributes.get("viewbox", ""))]
    frame = Box(0, 0, *(view[2:] if len(view) == 4 else drawing.box[2:]))
    return dict(_within(drawing, _state(drawing, {}, time), time, frame, drawing.id))


def moves(drawing: Node) -> bool:
    return any(one.animations for one in (drawing, *drawing.shapes()))


def _within(
    holder: Node, above: Mapping[str, str], time: float | None, frame: Box, name: str
) -> Iterator[tuple[Node, Attributes]]:
    for number, node in enumerate(child for child in holder.children if isinstance(child, Node)):
        state = _state(node, above, time)
        paint = {key: value for key, value in state.items() if key.startswith((*_INHERITED, "stop-", "opacity"))}
        written = {"id": f"{name}-{number}"} if node.tag in _DRAWN else {}
        if node.tag in _DRAWN:
            written |= {key: _plain(state[key]) for key in _GEOMETRY if key in state}
            if (stated := share_in(state.get("pathlength", ""), 0)) > 0:
                unit = _measured(node, written)[1] / stated
                paint |= {key: _scaled(value, unit) for key, value in paint.items() if key.startswith("stroke-dash")}
            if any(key in state for key in _MOVES):
                written["transform"] = _transform(node, state, written, frame)
        yield node, written | {"style": ";".join(f"{key}:{value}" for key, value in paint.items())}
        yield from _within(node, state if node.tag == "g" else {}, time, frame, f"{name}-{number}")


def _state(node: Node, above: Mapping[str, str], time: float | None) -> dict[str, str]:
    state = {name: value for name, value in above.items() if name.startswith(_INHERITED)}
    state |= {name: value for name, value in node.attributes.items() if name != "transform"} | node.css
    for animation, fill in zip(node.animations, fills_of(node.animations), strict=True):
        if fill not in HOLDING and (time is None or time >= animation.end):
            continue
        if time is None and math.isfinite(animation.end):
            state |= _values_at(animation, animation.end, state)
        elif time is not None and (time >= animation.delay or fill in WAITING):
            state |= _values_at(animation, time, state)
    colour = f"#{bytes(node.text_style.colour).hex()}"
    return {name: colour if value.lower() == "currentcolor" else value for name, value in state.items()}


def _values_at(animation: Animation, time: float, base: Mapping[str, str]) -> dict[str, str]:
    share, values = progress_of(animation, time), {}
    for name in dict.fromkeys(name for _, frame in animation.frames for name in frame):
        resting = base.get(name, _INITIAL.get(name, "0"))
        stops = {0.0: resting, 1.0: resting} | {at: frame[name] for at, frame in animation.frames if name in frame}
        start = max((at for at in stops if at <= share and at < 1), default=0)
        end = min(at for at in stops if at > start)
        along = eased((share - start) / (end - start), animation.easing)
        values[name] = _between(name, stops[start], stops[end], along)
    return values


def _between(name: str, first: str, second: str, share: float) -> str:
    if share in (0, 1):
        return second if share else first
    if name in ("fill", "stroke") and (old := colour_of(first)) and (new := colour_of(second)):
        ends = [(*(one if one[3] else other)[:3], one[3]) for one, other in ((old, new), (new, old))]
        return f"#{bytes(np.average(ends, 0, (1 - share, share)).clip(0, 255).round().astype(np.uint8)).hex()}"
    if name == "d":
        first, second = _plain(first), _plain(second)
    if _form(first) == _form(second):
        others = iter(_NUMBER.findall(second))

        def blended(number: re.Match[str]) -> str:
            other, unit = next(others)
            return f" {float(number[1]) + (float(other) - float(number[1])) * share:.4f}{unit or number[2]}"

        return _NUMBER.sub(blended, first).strip()
    if name == "transform":  # one is undone as the other is done
        first, second = first.replace("none", ""), second.replace("none", "")
        return f"{_between('', first, _undone(first), share)} {_between('', _undone(second), second, share)}"
    return second if share >= 0.5 else first


def _form(value: str) -> str:
    return re.sub(r"[\s,]", "", _NUMBER.sub("#", value))


def _undone(transform: str) -> str:
    return re.sub(r"(\w+)\([^)]*\)", lambda step: _NUMBER.sub(str(int("scale" in step[1])), step[0]), transform)


def _plain(value: str) -> str:
    """A CSS value as an attribute has it."""
    return value.strip().removeprefix("path(").removesuffix(")").removesuffix("px").strip("\"'")


def _scaled(lengths: str, factor: float) -> str:
    return _NUMBER.sub(lambda number: f"{float(number[1]) * factor:.3f}", lengths)


def _transform(node: Node, state: Mapping[str, str], geometry: Attributes, frame: Box) -> str:
    css = {name: state[name] for name in _MOVES if name in state}
    css["transform-origin"] = state.get("transform-origin", "0 0")
    box = _measured(node, geometry)[0] if state.get("transform-box", "view-box") != "view-box" else frame
    matrix = matrix_of(Node("div", node.text_style, css, box=box), (round(frame.width), round(frame.height)))
    ends = {at for one in node.animations for at, values in one.frames if "transform" in values}
    own = "" if node.css.get("transform") or {0, 1} <= ends else node.attributes.get("transform", "")
    return f"{own} matrix({' '.join(f'{number:.5f}' for number in matrix[:2].T.ravel())})"


def _measured(node: Node, geometry: Attributes) -> tuple[Box, float]:
    """Its bounds and the length of its outline. A group's are those of the shapes in it."""
    outlines = [(node.tag, node.attributes | geometry), *((one.tag, one.attributes) for one in node.shapes())]
    kept = (*_GEOMETRY, "points", "x1", "x2", "y1", "y2")
    return _outline(tuple((tag, *((name, own[name]) for name in kept if name in own)) for tag, own in outlines))


@lru_cache(512)
def _outline(shapes: tuple[tuple[str, *tuple[tuple[str, str], ...]], ...]) -> tuple[Box, float]:
    bounds, perimeter, builder = BoundsPen(None), PerimeterPen(None), PathBuilder()
    try:
        for tag, *attributes in shapes:
            builder.add_path_from_element(etree.Element(tag, dict(attributes)))
        for path in builder.paths:
            parse_path(path, bounds)
            parse_path(path, perimeter)
    except (ValueError, TypeError, IndexError, AssertionError, ArithmeticError):
        pass  # the engine too draws a path only as far as it makes sense
    left, top, right, bottom = bounds.bounds or (0, 0, 0, 0)
    return Box(left, top, right - left, bottom - top), perimeter.value
