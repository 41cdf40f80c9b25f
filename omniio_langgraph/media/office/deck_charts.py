"""Native PowerPoint charts, whose numbers can be edited and whose colours follow the theme."""

import io
from dataclasses import dataclass
from typing import Any

import xlsxwriter
from pptx.chart.axis import ValueAxis
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_TICK_LABEL_POSITION, XL_TICK_MARK
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Pt

from omniio_langgraph.media.canvas.charts.axes import is_sequence
from omniio_langgraph.media.canvas.charts.drawing import checked
from omniio_langgraph.media.canvas.charts.layers import ROUND, Layer, ends_of, layers_of
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.office.deck_plots import (
    ORDER,
    add_second_axis,
    axis_code,
    divide_plots,
    into_the_corner,
    label_every_category,
)
from omniio_langgraph.media.office.deck_series import LABELLED_BARS, NAMED_SLICES, style_series, style_slices
from omniio_langgraph.media.office.package import STAMP
from omniio_langgraph.media.tables.numbers import numbers_of

UPRIGHT_LETTERS = 105  # labels longer than this in all would be slanted, so the bars lie down
MOST_SLANTED = 24  # more names than this stand on end
MOST_ROWS = 32  # more level bars than this leave no room for their names


@dataclass(frozen=True)
class Place:
    """Stands for a placeholder, anywhere on a slide."""

    shapes: Any
    box: tuple[int, ...]

    def insert_chart(self, kind: Any, data: Any) -> Any:
        return self.shapes.add_chart(kind, *self.box, data)


def add_chart(holder: Any, chart: Chart, slide_title: str, *, titled: bool) -> None:
    """`titled` is false where the slide's own text already gives the chart's title."""
    chart = checked(chart)
    across = numbers_of(chart.labels) if chart.kind == "scatter" else None
    xs = [x for x in across.values if x is not None] if across else []
    scattered = len(xs) == len(chart.labels)
    layers, count, longest = layers_of(chart), len(chart.labels), max(map(len, chart.labels))
    lying = chart.horizontal or (longest > 10 and longest * count > UPRIGHT_LETTERS and count <= MOST_ROWS)
    lying &= all(layer.kind == "bar" for layer in layers)
    data, cells = _points(chart, xs) if scattered else _categories(chart)
    frame = holder.insert_chart(XL_CHART_TYPE.XY_SCATTER if scattered else _type(chart, layers, lying), data)
    frame.element.xpath(".//p:cNvPr")[0].set("descr", chart.title or slide_title)
    drawn = frame.chart
    drawn.part.chart_workbook.update_from_xlsx_blob(_workbook(cells))
    named = not scattered and not is_sequence(chart.labels)
    size = 14 if count <= 12 else 11 if count <= 20 or not (named or lying) else 8 if lying else 9
    drawn.font.size, drawn.font.color.theme_color = Pt(size), MSO_THEME_COLOR.TEXT_1
    drawn.has_title = titled and chart.title not in {"", slide_title}
    if drawn.has_title:
        _name(drawn.chart_title, chart.title, 15, bold=True)
        into_the_corner(drawn.chart_title._element)
    drawn.has_legend = count > NAMED_SLICES or chart.kind == "doughnut" if chart.kind in ROUND else len(layers) > 1
    if drawn.has_legend:
        drawn.legend.position = XL_LEGEND_POSITION.RIGHT if chart.kind in ROUND else XL_LEGEND_POSITION.BOTTOM
        drawn.legend.include_in_layout = False
    if chart.kind in ROUND:
        style_slices(drawn.plots[0], chart, layers[0])
        return
    if chart.kind != "scatter":
        divide_plots(drawn.element, layers, stacked=chart.stacked)
    for plot in drawn.plots:
        plot.vary_by_categories = False
        for series in plot.series:
            style_series(plot, series, chart, layers)
    _axes(drawn, chart, layers, lying)
    for axis in drawn.element.xpath(".//c:axId|.//c:crossAx"):  # python-pptx's are negative, so invalid
        axis.set("val", axis.get("val").lstrip("-"))
    if named:
        label_every_category(drawn, upright=count > MOST_SLANTED and not lying)


def _type(chart: Chart, layers: list[Layer], lying: bool) -> XL_CHART_TYPE:
    """That of the rearmost plot."""
    if chart.kind in ROUND:
        return XL_CHART_TYPE[chart.kind.upper()]
    kinds = {layer.kind for layer in layers}
    kind = next((kind for kind in ORDER if kind in kinds), "line")
    bars = f"{'BAR' if lying else 'COLUMN'}_{'STACKED' if chart.stacked else 'CLUSTERED'}"
    return XL_CHART_TYPE[{"bar": bars, "area": "AREA" + "_STACKED" * chart.stacked, "line": "LINE_MARKERS"}[kind]]


def _categories(chart: Chart) -> tuple[Any, list[list[Any]]]:
    data: Any = CategoryChartData()  # type: ignore[no-untyped-call]
    data.categories = chart.labels
    for series in chart.series:
        data.add_series(series.name, series.values)
    rows = zip(chart.labels, *(series.values for series in chart.series), strict=True)
    return data, [[chart.x_label, *(series.name for series in chart.series)], *map(list, rows)]


def _points(chart: Chart, xs: list[float]) -> tuple[Any, list[list[Any]]]:
    data: Any = XyChartData()  # type: ignore[no-untyped-call]
    cells: list[list[Any]] = []
    for series in chart.series:
        points = [[x, y] for x, y in zip(xs, series.values, strict=True) if y is not None]
        added = data.add_series(series.name)
        for point in points:
            added.add_data_point(*point)
        cells += [[chart.x_label, series.name], *points, []]  # where python-pptx's references expect them
    return data, cells


def _workbook(cells: list[list[Any]]) -> bytes:
    """The chart's data. python-pptx's own copy would turn a label that starts with = into a formula."""
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        book.set_properties({"created": STAMP})
        sheet = book.add_worksheet()
        for down, row in enumerate(cells):
            for across, cell in enumerate(row):
                (sheet.write_string if isinstance(cell, str) else sheet.write)(down, across, cell)
    return packed.getvalue()


def _name(title: Any, text: str, size: int = 12, *, bold: bool = False) -> None:
    run = title.text_frame.paragraphs[0].add_run()
    run.text, run.font.size, run.font.bold = text, Pt(size), bold
    run.font.color.theme_color = MSO_THEME_COLOR.TEXT_1


def _axes(drawn: Any, chart: Chart, layers: list[Layer], lying: bool) -> None:
    across, up = drawn.category_axis, drawn.value_axis
    across.reverse_order, across.tick_label_position = lying, XL_TICK_LABEL_POSITION.LOW
    across.has_major_gridlines, up.has_major_gridlines = False, True
    across.major_tick_mark = up.major_tick_mark = XL_TICK_MARK.NONE
    up.major_gridlines.format.line.color.theme_color = MSO_THEME_COLOR.BACKGROUND_2
    up.format.line.fill.background()
    if lying:
        up.tick_label_position = XL_TICK_LABEL_POSITION.HIGH  # at the foot, although the rows run downwards
    if chart.x_label:
        _name(across.axis_title, chart.x_label)
    first, second = ([layer for layer in layers if layer.second == side] for side in (False, True))
    if second:
        names = ", ".join(layer.series.name for layer in second)
        _measure(ValueAxis(add_second_axis(drawn.element)), second, names)  # type: ignore[no-untyped-call]
    has_unit = first[0].format.prefix or first[0].format.suffix or "(" not in first[0].series.name
    is_explained = chart.title and has_unit and not second  # the series' name would only repeat the title
    _measure(up, first, chart.y_label or (first[0].series.name if len(first) == 1 and not is_explained else ""))
    are_bars = all(layer.kind == "bar" for layer in layers) and not chart.stacked and not second
    if are_bars and len(chart.labels) * len(layers) <= LABELLED_BARS:  # each has its figure, which a scale would repeat
        up.has_major_gridlines, up.tick_label_position = False, XL_TICK_LABEL_POSITION.NONE


def _measure(axis: Any, layers: list[Layer], name: str) -> None:
    values, from_zero = ends_of(layers), any(layer.second or layer.kind in ("bar", "area") for layer in layers)
    if from_zero and min(values) >= 0:
        axis.minimum_scale = 0  # a bar's length must be its value
    axis.tick_labels.number_format = axis_code(values, layers[0].format, from_zero=from_zero)
    if name:
        _name(axis.axis_title, name)
