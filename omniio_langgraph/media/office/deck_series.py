"""The colours and figures of a native chart's series and slices."""

from typing import Any

from pptx.enum.chart import XL_LABEL_POSITION, XL_MARKER_STYLE
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from omniio_langgraph.media.canvas.charts.layers import FADED, Layer, emphasis, highlighted_label, values_of
from omniio_langgraph.media.canvas.charts.pies import HOLE
from omniio_langgraph.media.canvas.charts.plots import OPEN_AREA, STACKED_AREA
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.office.deck_plots import figure_code

LABELLED_BARS = 16  # with more, the values are read from the axis
NAMED_SLICES = 6  # with more, the names go in a legend
ACCENTS = [getattr(MSO_THEME_COLOR, f"ACCENT_{number}") for number in range(1, 7)]
_SMALLEST_PART = 0.06  # of the whole: a thinner part of a stack or a ring cannot hold its figure


def style_slices(plot: Any, chart: Chart, layer: Layer) -> None:
    series, chosen = plot.series[0], highlighted_label(chart)
    for extra in plot._element.xpath("c:ser[position() > 1]"):  # a doughnut would show them as further rings
        plot._element.remove(extra)
    for number in range(len(chart.labels)):
        _paint(series.points[number].format.fill, number, 1 if chosen in (None, number) else FADED)
        series.points[number].format.line.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    labels = _figures(series, [layer], layer)
    if chart.kind == "pie":
        labels.position, labels.show_category_name = XL_LABEL_POSITION.OUTSIDE_END, len(chart.labels) <= NAMED_SLICES
        separator = parse_xml(f"<c:separator {nsdecls('c')}>: </c:separator>")
        labels._element.xpath("c:showBubbleSize")[0].addnext(separator)
        return
    plot._element.xpath("c:holeSize")[0].set("val", str(round(HOLE * 100)))
    labels.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1 if chosen is None else MSO_THEME_COLOR.TEXT_1
    labels.font.bold = True
    whole = sum(abs(end) for _, _, end in layer.spans())
    _hide_figures(labels, layer, whole * _SMALLEST_PART / 2)


def style_series(plot: Any, series: Any, chart: Chart, layers: list[Layer]) -> None:
    layer = layers[series.index]
    number, strength = emphasis(chart, layer)
    if layer.kind == "bar":
        plot.gap_width, series.invert_if_negative = 55, False
        _bars(series, chart, layers, layer)
    elif layer.kind == "area":
        _paint(series.format.fill, number, strength * (STACKED_AREA if chart.stacked else OPEN_AREA * 2))
    else:
        dotted = chart.kind == "scatter" or (len(chart.labels) <= 24 and strength == 1)
        _marker(series.marker, number, strength, 8 if dotted else 0)
        if (chosen := highlighted_label(chart)) is not None and chart.kind != "scatter":
            _marker(series.points[chosen].marker, number, strength, 13)
        if layer.kind == "line":
            series.smooth, series.format.line.width = False, Pt(2.5 if strength == 1 else 1.75)
            _paint(series.format.line.fill, number, strength)
        else:
            series.format.line.fill.background()


def _bars(series: Any, chart: Chart, layers: list[Layer], layer: Layer) -> None:
    chosen, bars = highlighted_label(chart), [one for one in layers if one.kind == "bar"]
    number, strength = emphasis(chart, layer, None if chosen is None else -1)
    _paint(series.format.fill, *emphasis(chart, layer))
    for index in range(len(chart.labels)) if chosen is not None else ():
        if index != chosen:  # the series keeps its full colour, for the legend
            _paint(series.points[index].format.fill, number or 0, strength)
    for point in series._element.xpath("c:dPt/c:idx"):  # or PowerPoint would leave a negative bar white
        point.addnext(parse_xml(f'<c:invertIfNegative {nsdecls("c")} val="0"/>'))
    piled = chart.stacked and len(bars) > 1
    if piled:
        series.format.line.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    if len(chart.labels) * len(bars) > LABELLED_BARS:
        return
    labels = _figures(series, bars, layer)
    if not chart.stacked and len(bars) == len(layers):
        labels.position = XL_LABEL_POSITION.OUTSIDE_END
        if len(bars) > 2:
            labels.font.size, labels.font.color.theme_color = Pt(11), MSO_THEME_COLOR.TEXT_1
        return
    labels.position = XL_LABEL_POSITION.CENTER if piled else XL_LABEL_POSITION.INSIDE_BASE
    labels.font.size, labels.font.bold = Pt(12), True
    labels.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1 if strength == 1 else MSO_THEME_COLOR.TEXT_1
    tallest = max((abs(end) for one in bars for _, _, end in one.spans()), default=0)
    _hide_figures(labels, layer, tallest * _SMALLEST_PART)


def _hide_figures(labels: Any, layer: Layer, least: float) -> None:
    for index, start, end in reversed(layer.spans()):
        if abs(end - start) < least:
            hidden = f'<c:dLbl {nsdecls("c")}><c:idx val="{index}"/><c:delete val="1"/></c:dLbl>'
            labels._element.insert(0, parse_xml(hidden))


def _figures(series: Any, alike: list[Layer], layer: Layer) -> Any:
    labels = series.data_labels
    labels.show_value = True
    labels.number_format = figure_code(values_of(one.series for one in alike), layer.format, layer.places)
    return labels


def _marker(marker: Any, number: int | None, strength: float, size: int) -> None:
    marker.style = XL_MARKER_STYLE.CIRCLE if size else XL_MARKER_STYLE.NONE
    if size:
        marker.size = size
        _paint(marker.format.fill, number, strength)
        marker.format.line.fill.background()


def _paint(fill: Any, number: int | None, strength: float = 1) -> None:
    """A theme colour, or the text's for None, thinned rather than lightened so that it suits a dark slide too."""
    fill.solid()
    fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_1 if number is None else ACCENTS[number % len(ACCENTS)]
    fill.fore_color.brightness = (0, 0.5, -0.4)[(number or 0) // len(ACCENTS) % 3]
    if strength < 1:
        alpha = parse_xml(f'<a:alpha {nsdecls("a")} val="{round(strength * 100_000)}"/>')
        fill.fore_color._color._xClr.append(alpha)
