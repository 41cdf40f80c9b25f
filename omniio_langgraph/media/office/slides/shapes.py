"""What a node paints, as PowerPoint's own shapes."""

import math
from collections.abc import Sequence
from typing import Any

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.paint import Border, Paint
from omniio_langgraph.media.canvas.layout.values import Matrix, turn_and_zoom
from omniio_langgraph.media.office.slides.text import Pen, add

_DEGREE = 60_000
_DASHES = {"dashed": "dash", "dotted": "sysDot"}
_HANDLE = 0.4477  # of a radius: where a Bézier's handle lies from the corner, to draw a quarter of an ellipse

Curve = list[complex]  # the four points of a Bézier


def new_shape(tree: Any, name: str, *, is_text: bool = False, holder: Any = None) -> Any:
    shape = add(tree, "p:sp")
    about = add(shape, "p:nvSpPr")
    add(about, "p:cNvPr", id=0, name=name)  # numbered once the slide is whole
    add(about, "p:cNvSpPr", **({"txBox": 1} if is_text else {}))
    place = add(about, "p:nvPr")
    if holder is not None:
        add(place, "p:ph", **{name: holder.get(name) for name in ("type", "idx") if holder.get(name)})
    add(shape, "p:spPr")
    return shape


def moved(box: Box, matrix: Matrix) -> Box:
    """Where its centre goes, at its new size, but not yet turned."""
    (x, y, _), zoom = matrix @ (box.x + box.width / 2, box.y + box.height / 2, 1), turn_and_zoom(matrix)[1]
    return Box(x - box.width * zoom / 2, y - box.height * zoom / 2, box.width * zoom, box.height * zoom)


def place(properties: Any, box: Box, matrix: Matrix, pen: Pen) -> None:
    turn, box = turn_and_zoom(matrix)[0], moved(box, matrix)
    transform = add(properties, "a:xfrm", **({"rot": round(turn % 360 * _DEGREE)} if turn else {}))
    add(transform, "a:off", x=pen.emu(box.x), y=pen.emu(box.y))
    add(transform, "a:ext", cx=pen.emu(max(box.width, 0)), cy=pen.emu(max(box.height, 0)))


def outline(properties: Any, box: Box, paint: Paint | None = None) -> None:
    radii = [min(radius, min(box[2:]) / 2) for radius in paint.radii] if paint else [0]
    if len(set(radii)) > 1:
        _path(properties, box, [_corners(Box(0, 0, *box[2:]), [(radius, radius) for radius in radii])])
        return
    name = "ellipse" if paint and paint.is_ellipse else "roundRect" if radii[0] else "rect"
    adjustments = add(add(properties, "a:prstGeom", prst=name), "a:avLst")
    if name == "roundRect":
        add(adjustments, "a:gd", name="adj", fmla=f"val {round(radii[0] / min(box[2:]) * 100_000)}")


def fill(properties: Any, paint: Paint, pen: Pen, opacity: float = 1) -> None:
    if paint.stops:
        gradient = add(properties, "a:gradFill", rotWithShape=1)
        stops, seen = add(gradient, "a:gsLst"), next((one for _, one in paint.stops if one[3]), (0, 0, 0, 0))
        for share, colour in paint.stops:  # CSS fades to `transparent` without passing through its black
            pen.colour(add(stops, "a:gs", pos=round(share * 100_000)), colour if colour[3] else (*seen[:3], 0), opacity)
        add(gradient, "a:lin", ang=round((paint.angle - 90) % 360 * _DEGREE), scaled=0)
    elif paint.fill:
        pen.colour(add(properties, "a:solidFill"), paint.fill, opacity)
    else:
        add(properties, "a:noFill")


def line(parent: Any, tag: str, border: Border | None, pen: Pen, opacity: float = 1) -> None:
    drawn = add(parent, tag, **({"w": pen.emu(border.width)} if border else {}))
    if border:
        pen.colour(add(drawn, "a:solidFill"), border.colour, opacity)
        add(drawn, "a:prstDash", val=_DASHES.get(border.line, "solid"))
    else:
        add(drawn, "a:noFill")


def is_native(paint: Paint) -> bool:
    """Whether shapes can draw it. LibreOffice, for one, keeps only two stops of a gradient."""
    is_ring = any(paint.radii) and any(border != paint.borders[0] for border in paint.borders)
    colours = {(border.colour, border.line) for border in paint.borders if border}
    is_simple = not paint.stops or (not paint.fill and [share for share, _ in paint.stops] == [0, 1])
    return paint.is_plain and is_simple and not (is_ring and (len(colours) > 1 or paint.is_ellipse))


def add_box(tree: Any, box: Box, matrix: Matrix, paint: Paint, pen: Pen, opacity: float) -> None:
    is_even = all(border == paint.borders[0] for border in paint.borders)
    border = paint.borders[0] if is_even and paint.borders[0] else None
    if paint.fill or paint.stops or border or paint.shadow:
        half = border.width / 2 if border else 0  # a line is centred on its shape's edge
        inner = Box(box.x + half, box.y + half, max(box.width - 2 * half, 0.1), max(box.height - 2 * half, 0.1))
        place(own := new_shape(tree, "Shape")[1], inner, matrix, pen)
        outline(own, inner, paint)
        fill(own, paint, pen, opacity)
        line(own, "a:ln", border, pen, opacity)
        if paint.shadow:
            x, y, blur, colour = paint.shadow
            way = round(math.degrees(math.atan2(y, x)) % 360 * _DEGREE)
            fall = {"blurRad": pen.emu(max(blur, 0)), "dist": pen.emu(math.hypot(x, y)), "dir": way, "rotWithShape": 0}
            pen.colour(add(add(own, "a:effectLst"), "a:outerShdw", **fall), colour, opacity)
    if not is_even and any(paint.borders):
        (_add_ring if any(paint.radii) else _add_rules)(tree, box, matrix, paint, pen, opacity)


def _add_rules(tree: Any, box: Box, matrix: Matrix, paint: Paint, pen: Pen, opacity: float) -> None:
    top, right, bottom, left = (border.width / 2 for border in paint.borders)
    rules = (
        Box(box.x, box.y + top, box.width, 0),
        Box(box.right - right, box.y, 0, box.height),
        Box(box.x, box.bottom - bottom, box.width, 0),
        Box(box.x + left, box.y, 0, box.height),
    )
    for border, rule in zip(paint.borders, rules, strict=True):
        if border:
            place(own := new_shape(tree, "Line")[1], rule, matrix, pen)
            add(add(own, "a:prstGeom", prst="line"), "a:avLst")
            line(own, "a:ln", border, pen, opacity)


def _add_ring(tree: Any, box: Box, matrix: Matrix, paint: Paint, pen: Pen, opacity: float) -> None:
    """The borders of a rounded box, where they differ: for each, what lies between its outer edge and its inner one."""
    top, right, bottom, left = (border.width if border else 0 for border in paint.borders)
    radii = [min(radius, min(box[2:]) / 2) for radius in paint.radii]
    insets = zip(radii, (left, right, right, left), (top, top, bottom, bottom), strict=True)
    outer = _corners(Box(0, 0, *box[2:]), [(radius, radius) for radius in radii])
    inside = Box(left, top, box.width - left - right, box.height - top - bottom)
    inner = _corners(inside, [(max(radius - x, 0), max(radius - y, 0)) for radius, x, y in insets])
    sides = [(side, (side + 1) % 4) for side, border in enumerate(paint.borders) if border]
    place(own := new_shape(tree, "Border")[1], box, matrix, pen)
    _path(own, box, [[outer[one], outer[other], inner[other][::-1], inner[one][::-1]] for one, other in sides])
    fill(own, Paint(fill=next(border.colour for border in paint.borders if border)), pen, opacity)
    line(own, "a:ln", None, pen)


def _corners(box: Box, radii: Sequence[tuple[float, float]]) -> list[Curve]:
    """Clockwise from the top left."""
    points = ((box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom))
    curves = []
    for at, (point, (x, y)) in enumerate(zip(points, radii, strict=True)):
        before, after = ((y * 1j, x), (-x, y * 1j), (-y * 1j, -x), (x, -y * 1j))[at]
        curves.append([complex(*point) + way for way in (before, before * _HANDLE, after * _HANDLE, after)])
    return curves


def _path(properties: Any, box: Box, figures: Sequence[Sequence[Curve]]) -> None:
    paths = add(add(properties, "a:custGeom"), "a:pathLst")
    for curves in figures:
        path = add(paths, "a:path", w=round(box.width * 100), h=round(box.height * 100))
        for at, curve in enumerate(curves):
            for name, points in (("a:lnTo" if at else "a:moveTo", curve[:1]), ("a:cubicBezTo", curve[1:])):
                step = add(path, name)
                for point in points:
                    add(step, "a:pt", x=round(point.real * 100), y=round(point.imag * 100))
        add(path, "a:close")
