"""Charts with two axes: areas, bars and lines in any mixture, and scattered points."""

import math
from itertools import groupby, pairwise

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.charts import axes, bars
from omniio_langgraph.media.canvas.charts.canvas import Canvas, thinned
from omniio_langgraph.media.canvas.charts.layers import (
    Layer,
    emphasis,
    ends_of,
    highlighted_label,
    highlighted_series,
    paint_of,
    with_headroom,
)
from omniio_langgraph.media.canvas.charts.scales import Scale, numbers_in
from omniio_langgraph.media.content import Chart

STACKED_AREA, OPEN_AREA = 0.8, 0.22  # how solid an area is: those that overlap must show through each other


def upright(canvas: Canvas, chart: Chart, layers: list[Layer]) -> None:
    areas, columns, lines = ([layer for layer in layers if layer.kind == kind] for kind in ("area", "bar", "line"))
    values, others = (ends_of(layer for layer in layers if layer.second == side) for side in (False, True))
    formats = {layer.second: layer.format for layer in layers}
    filled = bool(areas or columns)
    scale = axes.upright_scale(
        canvas, with_headroom(values, 0.07) if filled else values, formats[False], from_zero=filled
    )
    second = axes.second_scale(canvas, others, scale, formats[True]) if others else None
    ending = None if second or columns else _ending(chart, lines)
    if ending:
        canvas.right -= canvas.measure(ending[1]) * 1.1
    count = len(chart.labels)
    wide = max(map(canvas.measure, chart.labels)) > canvas.width * 0.07  # the end labels need room to each side
    shares = [(index + 0.5) / count for index in range(count)] if columns else _spacing(chart.labels, wide=wide)
    axes.category_axis(canvas, chart.labels, shares, highlighted_label(chart))
    axes.draw_upright(canvas, scale, second)
    xs = [canvas.left + share * canvas.width for share in shares]
    for layer in areas:
        _area(canvas, chart, layer, xs, scale, STACKED_AREA if chart.stacked and len(areas) > 1 else OPEN_AREA)
    if columns:
        bars.columns(canvas, chart, columns, scale, crossed=bool(lines))
    for layer in sorted(lines, key=lambda layer: layer.number == highlighted_series(chart)):
        _line(canvas, chart, layer, xs, second if second and layer.second else scale, over_fill=filled)
    for layer in (*areas, *lines):
        _callout(canvas, chart, layer, xs, second if second and layer.second else scale)
    if ending:
        at = (xs[-1] + canvas.em * 0.7, axes.height_of(canvas, scale, ending[0]))
        canvas.text(ending[1], at, "left", bold=True, fill=canvas.theme.ink)


def _ending(chart: Chart, lines: list[Layer]) -> tuple[float, str] | None:
    """The highlighted line's last value and its figure, which stands beside the plot, where it hides no line."""
    for layer in lines:
        if layer.number == highlighted_series(chart) and (value := layer.series.values[-1]) is not None:
            return value, layer.written(value)
    return None


def scatter(canvas: Canvas, chart: Chart, layers: list[Layer]) -> None:
    if (places := numbers_in(chart.labels)) is None:
        word = next(label for label in chart.labels if numbers_in([label]) is None)
        raise MediaError(
            f"A scatter chart needs numbers along the bottom, and {word!r} is not one. Use bars or a line."
        )
    scale = axes.upright_scale(canvas, ends_of(layers), layers[0].format, from_zero=False)
    level = axes.level_axis(canvas, places, from_zero=False)
    axes.draw_upright(canvas, scale)
    radius = canvas.em * min(0.4, max(0.1, 2.5 / math.sqrt(len(places))))
    for layer in layers:
        for index, _, value in layer.spans():
            at = (canvas.left + level.share(places[index]) * canvas.width, axes.height_of(canvas, scale, value))
            colour = paint_of(canvas, chart, layer, index)
            canvas.dot(at, radius, thinned(colour, 0.8))


def _spacing(labels: list[str], *, wide: bool) -> list[float]:
    places = numbers_in(labels) or []
    if len(places) < 2 or any(a >= b for a, b in pairwise(places)):  # rising numbers, such as years, keep their spacing
        places = list(range(len(labels)))
    span, inset = places[-1] - places[0] or 1, max(0.5 / len(labels), 0.02) if len(labels) < 2 or wide else 0.035
    return [inset + (1 - 2 * inset) * (place - places[0]) / span for place in places]


def _runs(layer: Layer) -> list[list[tuple[int, float, float]]]:
    """The stretches between missing values."""
    groups = groupby(enumerate(layer.spans()), key=lambda pair: pair[1][0] - pair[0])
    return [[span for _, span in run] for _, run in groups]


def _area(canvas: Canvas, chart: Chart, layer: Layer, xs: list[float], scale: Scale, solid: float) -> None:
    colour = paint_of(canvas, chart, layer)
    for run in _runs(layer):
        top = [(xs[index], axes.height_of(canvas, scale, end)) for index, _, end in run]
        floor = [(xs[index], axes.height_of(canvas, scale, start)) for index, start, _ in run]
        canvas.shape(top + floor[::-1], thinned(colour, solid))
        if len(top) == 1:
            canvas.dot(top[0], canvas.em * 0.2, colour)
        elif solid == OPEN_AREA:
            canvas.path(top, colour, canvas.em * 0.16)


def _line(canvas: Canvas, chart: Chart, layer: Layer, xs: list[float], scale: Scale, *, over_fill: bool) -> None:
    colour, sparse = paint_of(canvas, chart, layer), canvas.width / len(xs) > canvas.em * 1.5
    quiet = emphasis(chart, layer)[1] < 1
    weight = canvas.em * (0.18 if sparse and not quiet else 0.13 if sparse else 0.1)
    halo = [(canvas.theme.background, canvas.em * 0.08)] if over_fill else []
    for paint, extra in [*halo, (colour, 0)]:
        for run in _runs(layer):
            points = [(xs[index], axes.height_of(canvas, scale, end)) for index, _, end in run]
            if len(points) > 1:
                canvas.path(points, paint, weight + 2 * extra)
            for point in points if (sparse and not quiet) or len(points) == 1 else []:
                canvas.dot(point, canvas.em * (0.27 if sparse else 0.12) + extra, paint)


def _callout(canvas: Canvas, chart: Chart, layer: Layer, xs: list[float], scale: Scale) -> None:
    """Marks the highlighted label on each line, and gives the figure where it can hide no other series."""
    for index, _, end in (span for span in layer.spans() if span[0] == highlighted_label(chart)):
        y, figure = axes.height_of(canvas, scale, end), layer.written(end)
        canvas.dot((xs[index], y), canvas.em * 0.42, paint_of(canvas, chart, layer))
        if len(chart.series) == 1:
            x = min(xs[index], canvas.right - canvas.measure(figure) * 0.55)
            beside = [value for value in layer.series.values[max(index - 1, 0) : index + 2] if value is not None]
            dip = sum(beside) / len(beside) > end and layer.kind == "line" and y < canvas.bottom - canvas.em * 2
            y += canvas.em * (1.3 if dip or y < canvas.em * 1.8 else -1.3)
            canvas.text(figure, (x, y), bold=True, fill=canvas.theme.ink, backing=canvas.theme.background)
