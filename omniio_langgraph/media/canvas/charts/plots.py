"""Bars, lines, points and slices."""

import math
from itertools import groupby, pairwise

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.charts import axes
from omniio_langgraph.media.canvas.charts.canvas import LINE, Canvas, Point
from omniio_langgraph.media.canvas.charts.scales import Scale, numbers_in, written
from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.content import Chart

SLICES = 8  # one for each of the theme's colours; the smallest are joined
_SMALLEST_LABEL = 0.6  # of the usual size
_GROUP = 0.72  # of a category's width, taken by its bars


def values_of(chart: Chart) -> list[float]:
    return [value for series in chart.series for value in series.values if value is not None]


def lies_down(canvas: Canvas, chart: Chart) -> bool:
    """Long names read best beside level bars, as long as there is a row for each."""
    count = len(chart.labels)
    crowded = not axes.labels_fit(canvas, chart.labels, (canvas.width - 4 * canvas.em) / count)
    short_run = count > 12 and all(len(label) <= 10 and any(map(str.isdigit, label)) for label in chart.labels)
    rows = (canvas.height - 4 * canvas.em) / (canvas.em * _SMALLEST_LABEL * 1.1)
    return chart.kind == "bar" and crowded and not short_run and count <= rows


def columns(canvas: Canvas, chart: Chart) -> None:
    scale, count = axes.upright_scale(canvas, _with_headroom(values_of(chart), 0.07), from_zero=True), len(chart.labels)
    axes.category_axis(canvas, chart.labels, [(index + 0.5) / count for index in range(count)])
    axes.draw_upright(canvas, scale)
    thick = min(canvas.width / count * _GROUP / len(chart.series), canvas.em * 7)
    size = min(canvas.em, thick * 1.02 / max(canvas.face.width(written(value)) for value in values_of(chart)))
    for number, middle, value in _bars(chart, canvas.width, thick):
        x, (base, end) = canvas.left + middle, (_y(canvas, scale, level) for level in (0, value))
        canvas.shape(_corners(x - thick * 0.47, base, x + thick * 0.47, end), canvas.colour(number))
        if size >= canvas.em * _SMALLEST_LABEL:
            canvas.text(written(value), (x, end + size * (0.85 if value < 0 else -0.85)), size=size)


def rows(canvas: Canvas, chart: Chart) -> None:
    pitch = (canvas.height - canvas.em * 1.7) / len(chart.labels)
    size = min(canvas.em, pitch / 1.1)
    most = max(1, min(3, int(pitch / size / LINE)))
    labels = [canvas.face.shorten(label, canvas.width * 0.38 / size, most) for label in chart.labels]
    canvas.left += size * (max((canvas.face.width(line) for lines in labels for line in lines), default=0) + 0.8)
    for index, lines in enumerate(labels):
        canvas.lines(lines, (canvas.left - size * 0.8, canvas.top + (index + 0.5) * pitch), "right", size)
    widest = max(canvas.measure(written(value)) for value in values_of(chart)) + canvas.em
    scale = axes.level_axis(canvas, _with_headroom(values_of(chart), 1.3 * widest / canvas.width), from_zero=True)
    thick = min(pitch * _GROUP / len(chart.series), canvas.em * 3)
    size = min(canvas.em, thick * 1.15)
    for number, middle, value in _bars(chart, canvas.height, thick):
        y, (base, end) = canvas.top + middle, (canvas.left + scale.share(level) * canvas.width for level in (0, value))
        canvas.shape(_corners(base, y - thick * 0.47, end, y + thick * 0.47), canvas.colour(number))
        if size >= canvas.em * _SMALLEST_LABEL:
            offset, side = (-0.4, "right") if value < 0 else (0.4, "left")
            canvas.text(written(value), (end + size * offset, y), side, size=size)


def lines(canvas: Canvas, chart: Chart) -> None:
    scale, count = axes.upright_scale(canvas, values_of(chart), from_zero=False), len(chart.labels)
    places = numbers_in(chart.labels) or []
    if len(places) < 2 or any(a >= b for a, b in pairwise(places)):  # rising numbers, such as years, keep their spacing
        places = list(range(count))
    span, inset = places[-1] - places[0] or 1, max(0.5 / count, 0.02)
    shares = [inset + (1 - 2 * inset) * (place - places[0]) / span for place in places]
    axes.category_axis(canvas, chart.labels, shares)
    axes.draw_upright(canvas, scale)
    sparse = canvas.width / count > canvas.em * 1.5
    for number, series in enumerate(chart.series):
        for _, run in groupby(zip(shares, series.values, strict=True), key=lambda pair: pair[1] is None):
            points = [(canvas.left + x * canvas.width, _y(canvas, scale, y)) for x, y in run if y is not None]
            if len(points) > 1:
                canvas.path(points, canvas.colour(number), canvas.em * (0.18 if sparse else 0.1))
            for point in points if sparse or len(points) == 1 else []:
                canvas.dot(point, canvas.em * (0.27 if sparse else 0.12), canvas.colour(number))


def scatter(canvas: Canvas, chart: Chart) -> None:
    if (places := numbers_in(chart.labels)) is None:
        word = next(label for label in chart.labels if numbers_in([label]) is None)
        raise MediaError(
            f"A scatter chart needs numbers along the bottom, and {word!r} is not one. Use bars or a line."
        )
    upright = axes.upright_scale(canvas, values_of(chart), from_zero=False)
    level = axes.level_axis(canvas, places, from_zero=False)
    axes.draw_upright(canvas, upright)
    radius = canvas.em * min(0.4, max(0.1, 2.5 / math.sqrt(len(places))))
    for number, series in enumerate(chart.series):
        for x, y in zip(places, series.values, strict=True):
            if y is not None:
                at = (canvas.left + level.share(x) * canvas.width, _y(canvas, upright, y))
                canvas.dot(at, radius, canvas.colour(number) + "cc")


def pie(canvas: Canvas, chart: Chart) -> None:
    slices = [(label, value) for label, value in zip(chart.labels, chart.series[0].values, strict=True) if value]
    if not slices or any(value < 0 for _, value in slices):
        raise MediaError("A pie chart shows parts of a whole, so it needs positive numbers. Use a bar chart.")
    if len(slices) > SLICES:
        slices.sort(key=lambda part: -part[1])
        rest = slices[SLICES - 1 :]
        slices[SLICES - 1 :] = [(f"{len(rest)} others", sum(value for _, value in rest))]
    total, beside = sum(value for _, value in slices), canvas.width > canvas.height * 1.15
    pitch = min(canvas.em * 2.8, canvas.height * (1 if beside else 0.42) / len(slices))
    key_height = pitch * len(slices)
    across, down = (
        (canvas.width * 0.47, canvas.height) if beside else (canvas.width, canvas.height - key_height - pitch)
    )
    centre, radius = (canvas.left + across / 2, canvas.top + down / 2), min(across, down) / 2
    x = canvas.left + (across + canvas.em * 2.5 if beside else 0)
    y = canvas.top + (canvas.height - key_height) / (2 if beside else 1) + pitch / 2
    turned, size = 0.0, min(canvas.em, pitch / 1.3)
    for number, (label, value) in enumerate(slices):
        angles = [2 * math.pi * (turned + value / total * step / 90) for step in range(91)]
        outer, inner = (
            [(centre[0] + reach * math.sin(a), centre[1] - reach * math.cos(a)) for a in angles]
            for reach in (radius, radius * 0.56)
        )
        canvas.shape(outer + inner[::-1], canvas.colour(number))
        for edge in (0, -1) if len(slices) > 1 else ():
            canvas.path([outer[edge], inner[edge]], canvas.theme.background, canvas.em / 7)
        figure = f"{written(value)}  ({value / total:.{0 if value / total >= 0.01 else 1}%})"
        canvas.dot((x + size / 2, y), size / 2, canvas.colour(number))
        room = (canvas.right - x) / size - canvas.face.width(figure) - 2.5
        canvas.lines(canvas.face.shorten(label, room, 1 + (pitch > size * 2.6)), (x + size * 1.6, y), "left", size)
        canvas.text(figure, (canvas.right, y), "right", size=size)
        if number:
            rule = mix(canvas.theme.background, canvas.theme.ink, 0.11)
            canvas.path([(x, y - pitch / 2), (canvas.right, y - pitch / 2)], rule, canvas.em / 14)
        turned, y = turned + value / total, y + pitch


def _bars(chart: Chart, length: float, thick: float) -> list[tuple[int, float, float]]:
    """Each bar's series, its middle along the category axis, and its value."""
    pitch, centre = length / len(chart.labels), (len(chart.series) - 1) / 2
    return [
        (number, (index + 0.5) * pitch + (number - centre) * thick, value)
        for number, series in enumerate(chart.series)
        for index, value in enumerate(series.values)
        if value is not None
    ]


def _with_headroom(values: list[float], share: float) -> list[float]:
    """Stretches the scale, so that a figure printed past a bar's end stays inside the plot."""
    low, high = min(0, *values), max(0, *values)
    room = (high - low) * share
    room = math.ceil(room) if all(float(value).is_integer() for value in values) else room
    return [*values, low - room * (low < 0), high + room * (high > 0)]


def _y(canvas: Canvas, scale: Scale, value: float) -> float:
    return canvas.bottom - scale.share(value) * canvas.height


def _corners(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
