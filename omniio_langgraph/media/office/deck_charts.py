"""Native PowerPoint charts, whose numbers can be edited and whose colours follow the theme."""

import io
from typing import Any

import xlsxwriter
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Pt

from omniio_langgraph.media.canvas.charts.drawing import checked
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.office.package import STAMP
from omniio_langgraph.media.tables.numbers import numbers_of

LABELLED_BARS = 16  # with more, the values are read from the axis
NAMED_SLICES = 6  # with more, the names go in a legend
UPRIGHT_LETTERS = 70  # labels longer than this in all would be slanted, so the bars lie down
ACCENTS = [getattr(MSO_THEME_COLOR, f"ACCENT_{number}") for number in range(1, 7)]


def add_chart(holder: Any, chart: Chart, slide_title: str, *, titled: bool) -> None:
    """`titled` is false where the slide's own text already gives the chart's title."""
    chart = checked(chart)
    across = numbers_of(chart.labels) if chart.kind == "scatter" else None
    xs = [x for x in across.values if x is not None] if across else []
    scattered = len(xs) == len(chart.labels)
    lying = chart.kind == "bar" and max(map(len, chart.labels)) * len(chart.labels) > UPRIGHT_LETTERS * 1.5
    lying &= max(map(len, chart.labels)) > 10
    bars = XL_CHART_TYPE.BAR_CLUSTERED if lying else XL_CHART_TYPE.COLUMN_CLUSTERED
    kind = {"bar": bars, "pie": XL_CHART_TYPE.PIE}.get(chart.kind, XL_CHART_TYPE.LINE_MARKERS)
    data, cells = _points(chart, xs) if scattered else _categories(chart)
    frame = holder.insert_chart(XL_CHART_TYPE.XY_SCATTER if scattered else kind, data)
    frame.element.xpath(".//p:cNvPr")[0].set("descr", chart.title or slide_title)
    drawn = frame.chart
    drawn.part.chart_workbook.update_from_xlsx_blob(_workbook(cells))
    size = 14 if len(chart.labels) <= 12 else 8 if lying and len(chart.labels) > 20 else 11  # or labels are skipped
    drawn.font.size, drawn.font.color.theme_color = Pt(size), MSO_THEME_COLOR.TEXT_1
    drawn.has_title = titled and chart.title not in {"", slide_title}
    if drawn.has_title:
        _name(drawn.chart_title, chart.title, 16)
    drawn.has_legend = len(chart.labels) > NAMED_SLICES if chart.kind == "pie" else len(chart.series) > 1
    if drawn.has_legend:
        drawn.legend.position = XL_LEGEND_POSITION.RIGHT if chart.kind == "pie" else XL_LEGEND_POSITION.BOTTOM
        drawn.legend.include_in_layout = False
    if chart.kind == "pie":
        _slices(drawn.plots[0], len(chart.labels))
    else:
        _series(drawn.plots[0], chart)
        _axes(drawn, chart, lying)


def _categories(chart: Chart) -> tuple[Any, list[list[Any]]]:
    whole = all(value == round(value) for series in chart.series for value in series.values if value is not None)
    data: Any = CategoryChartData(number_format="#,##0" if whole else "General")  # type: ignore[no-untyped-call]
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


def _name(title: Any, text: str, size: int = 12) -> None:
    run = title.text_frame.paragraphs[0].add_run()
    run.text, run.font.size, run.font.bold = text, Pt(size), False
    run.font.color.theme_color = MSO_THEME_COLOR.TEXT_1


def _paint(fill: Any, number: int) -> None:
    fill.solid()
    fill.fore_color.theme_color = ACCENTS[number % len(ACCENTS)]
    fill.fore_color.brightness = (0, 0.5, -0.4)[number // len(ACCENTS) % 3]


def _slices(plot: Any, count: int) -> None:
    for number in range(count):
        _paint(plot.series[0].points[number].format.fill, number)
        plot.series[0].points[number].format.line.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    labels = plot.series[0].data_labels
    labels.show_value, labels.position = True, XL_LABEL_POSITION.OUTSIDE_END
    labels.show_category_name = count <= NAMED_SLICES


def _series(plot: Any, chart: Chart) -> None:
    plot.vary_by_categories = False
    for number, series in enumerate(plot.series):
        if chart.kind == "bar":
            plot.gap_width, series.invert_if_negative = 55, False
            _paint(series.format.fill, number)
            if len(chart.labels) * len(chart.series) <= LABELLED_BARS:
                series.data_labels.show_value, series.data_labels.position = True, XL_LABEL_POSITION.OUTSIDE_END
            continue
        dotted = chart.kind == "scatter" or len(chart.labels) <= 24
        series.marker.style, series.marker.size = XL_MARKER_STYLE.CIRCLE if dotted else XL_MARKER_STYLE.NONE, 8
        _paint(series.marker.format.fill, number)
        if chart.kind == "line":
            series.smooth, series.format.line.width = False, Pt(2.5)
            _paint(series.format.line.fill, number)
        else:
            series.format.line.fill.background()


def _axes(drawn: Any, chart: Chart, lying: bool) -> None:
    across, up = drawn.category_axis, drawn.value_axis
    across.reverse_order, across.tick_label_position = lying, XL_TICK_LABEL_POSITION.LOW
    across.has_major_gridlines, up.has_major_gridlines = False, True
    up.major_gridlines.format.line.color.theme_color = MSO_THEME_COLOR.BACKGROUND_2
    up.format.line.fill.background()
    values = [value for series in chart.series for value in series.values if value is not None]
    if chart.kind == "bar" and min(values) >= 0:
        up.minimum_scale = 0  # a bar's length must be its value
    measure = chart.y_label or (chart.series[0].name if len(chart.series) == 1 else "")
    for axis, name in ((across, chart.x_label), (up, measure)):
        axis.major_tick_mark = XL_TICK_MARK.NONE
        if name:
            _name(axis.axis_title, name)
