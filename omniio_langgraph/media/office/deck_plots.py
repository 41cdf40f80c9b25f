"""What python-pptx cannot write of a chart: several kinds of plot in one, a second axis, and number formats."""

import math
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from omniio_langgraph.media.canvas.charts.layers import Layer
from omniio_langgraph.media.canvas.charts.scales import PLAIN, UNITS, are_years, nice_scale, shown, suffix_of
from omniio_langgraph.media.content.chart import NumberFormat

ORDER = ("area", "bar", "line")  # from the back to the front
_SECOND_AXES = ("50010", "50020")


def figure_code(values: Sequence[float], format: NumberFormat, places: int) -> str:
    """Excel's code for a value beside its mark."""
    largest = max((abs(shown(value, format)) for value in values), default=0)
    if format.style == "compact" and largest >= 1e3:
        size = next(size for size, _ in UNITS if largest >= size)
        code = _code(format, int(largest / size < 100), size)
        if all(abs(value) >= size / 10 for value in values if value):
            return code
        # A small value would be written 0.0M. Excel's conditions cannot also cover negative ones.
        smaller = f"[>={size / 1000:.0f}]{_code(format, 1, size / 1000)};{_code(format, places, 1)}"
        return f"[>={size:.0f}]{code};{smaller}" if min(values) >= 0 else _code(format, places, 1)
    tiny = format.style != "percent" and any(0 < abs(value) < 1 and round(value, places) != value for value in values)
    return _code(format, None if tiny else places, 1)


def axis_code(values: Sequence[float], format: NumberFormat, *, from_zero: bool) -> str:
    """PowerPoint chooses the ticks, so this allows for about the finest that it would."""
    if format == PLAIN and are_years(values) and not from_zero:
        return "General"
    ticks = [shown(tick, format) for tick in nice_scale([*values], 9, from_zero=from_zero).ticks]
    largest, step = max(map(abs, ticks)), ticks[1] - ticks[0]
    size = next((size for size, _ in UNITS if largest >= size and format.style == "compact"), 1)
    if largest < 10 and format.style != "percent":
        return _code(format, None, 1)
    code = _code(format, max(0, -math.floor(math.log10(step / size) + 1e-6)), size)
    return f"{code};-{code};{_code(format, 0, 1)}" if size > 1 else code


def _code(format: NumberFormat, places: int | None, size: float) -> str:
    digits = "General" if places is None else "#,##0" + ("." + "0" * places) * (places > 0)
    digits += "," * round(math.log10(size) / 3)
    suffix = dict(UNITS).get(size, "") + suffix_of(format)
    if format.style == "percent":
        digits, suffix = digits + "%", suffix_of(format).strip().removeprefix("%")
    before, after = ('"{}"'.format(text.replace('"', "”")) if text else "" for text in (format.prefix, suffix))
    return before + digits + after


def divide_plots(space: Any, layers: list[Layer], *, stacked: bool) -> None:
    """Moves each series from the chart's one plot to a plot of its own kind and axis."""
    [first] = space.xpath(".//c:plotArea/*[c:ser]")
    series, ids = first.findall(qn("c:ser")), [axis.get("val") for axis in first.findall(qn("c:axId"))]
    last = first
    for second, kind in sorted(
        {(layer.second, layer.kind) for layer in layers}, key=lambda k: (k[0], ORDER.index(k[1]))
    ):
        if first.tag == qn(f"c:{kind}Chart") and not second:
            continue
        plot = _plot(kind, _SECOND_AXES if second else ids, stacked)
        for layer in layers:
            if (layer.second, layer.kind) == (second, kind):
                for unsuited in series[layer.number].xpath("c:invertIfNegative | c:marker | c:smooth"):
                    series[layer.number].remove(unsuited)
                plot.xpath("c:marker | c:gapWidth")[0].addprevious(series[layer.number])
        last.addnext(plot)
        last = plot
    if last is not first:  # an area would otherwise run from edge to edge, and halve the outer bars
        for between in space.xpath(".//c:crossBetween"):
            between.set("val", "between")


def add_second_axis(space: Any) -> Any:
    """A copy of the axes as they are styled, with the value axis at the right. Gives that axis's element."""
    pair = [deepcopy(space.xpath(f".//c:{tag}")[0]) for tag in ("catAx", "valAx")]
    for axis, own, crossing in zip(pair, _SECOND_AXES, reversed(_SECOND_AXES), strict=True):
        for unwanted in axis.xpath("c:title | c:majorGridlines | c:scaling/c:min"):
            unwanted.getparent().remove(unwanted)
        axis.find(qn("c:axId")).set("val", own)
        axis.find(qn("c:crossAx")).set("val", crossing)
    across, up = pair
    across.find(qn("c:delete")).set("val", "1")
    up.find(qn("c:axPos")).set("val", "r")
    up.find(qn("c:crosses")).set("val", "max")
    space.xpath(".//c:valAx")[0].addnext(across)
    across.addnext(up)
    return up


def into_the_corner(title: Any) -> None:
    """At the top left, in line with the words above the chart. It is otherwise centred."""
    place = '<c:xMode val="edge"/><c:yMode val="edge"/><c:x val="0"/><c:y val="0.01"/>'
    title.find(qn("c:layout")).append(parse_xml(f"<c:manualLayout {nsdecls('c')}>{place}</c:manualLayout>"))
    title.xpath(".//a:p")[0].get_or_add_pPr().set("algn", "l")


def label_every_category(drawn: Any, *, upright: bool) -> None:
    """PowerPoint otherwise leaves out the names that it finds crowded."""
    if upright:
        drawn.category_axis.tick_labels.font.size = drawn.font.size
        drawn.element.xpath(".//c:catAx/c:txPr/a:bodyPr")[0].attrib.update({"rot": "-5400000", "vert": "horz"})
    drawn.element.xpath(".//c:catAx/c:lblOffset")[0].addnext(parse_xml(f'<c:tickLblSkip {nsdecls("c")} val="1"/>'))


def _plot(kind: str, ids: Sequence[str], stacked: bool) -> Any:
    head, tail = '<c:grouping val="standard"/>', '<c:marker val="1"/>'
    if kind == "bar":
        head = f'<c:barDir val="col"/><c:grouping val="{"stacked" if stacked else "clustered"}"/>'
        tail = '<c:gapWidth val="55"/>' + '<c:overlap val="100"/>' * stacked
    axes = "".join(f'<c:axId val="{one}"/>' for one in ids)
    return parse_xml(f'<c:{kind}Chart {nsdecls("c")}>{head}<c:varyColors val="0"/>{tail}{axes}</c:{kind}Chart>')
