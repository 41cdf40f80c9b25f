"""Bars, upright or level, side by side or stacked."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from omniio_langgraph.media.canvas.charts import axes
from omniio_langgraph.media.canvas.charts.canvas import LINE, Canvas
from omniio_langgraph.media.canvas.charts.layers import Layer, ends_of, highlighted_label, paint_of, with_headroom
from omniio_langgraph.media.canvas.charts.scales import Scale
from omniio_langgraph.media.canvas.colour import is_dark
from omniio_langgraph.media.content import Chart

_GROUP = 0.72  # of a category's width, taken by its bars
_HALF = 0.47  # of a bar's share of that, on each side of its middle


@dataclass(frozen=True)
class Bar:
    """`middle` is measured along the category axis, and `start` and `end` are values."""

    middle: float
    start: float
    end: float
    colour: str
    figure: str
    bold: bool


def lies_down(canvas: Canvas, chart: Chart, layers: list[Layer]) -> bool:
    """Long names read best beside level bars, as long as there is a row for each."""
    count = len(chart.labels)
    crowded = not axes.labels_fit(canvas, chart.labels, (canvas.width - 4 * canvas.em) / count)
    timeline = count > 12 and axes.is_sequence(chart.labels)
    rows = (canvas.height - canvas.em * (1.7 + 2.2 * bool(chart.x_label) + 1.8)) / (canvas.smallest * 1.1)
    wanted = chart.horizontal or (crowded and not timeline)
    return wanted and count <= rows and all(layer.kind == "bar" for layer in layers)


def columns(canvas: Canvas, chart: Chart, layers: list[Layer], scale: Scale, *, crossed: bool) -> None:
    """Where a line may cross their tops (`crossed`), the bars hold their figures at the foot."""
    pitch, piled = canvas.width / len(chart.labels), chart.stacked and len(layers) > 1
    thick = min(pitch * _GROUP / (1 if piled else len(layers)), canvas.em * 7)
    bars = list(_bars(canvas, chart, layers, pitch, 0 if piled else thick))
    outside = [] if crossed else list(_totals(chart, layers, pitch)) if piled else bars
    room = pitch * 0.9 if piled or len(layers) == 1 else thick * 0.94
    size = min(canvas.em, room / max((canvas.face.width(bar.figure) for bar in outside), default=1))
    inner = min(canvas.em * 0.9, thick * 0.84 / max((canvas.face.width(bar.figure) for bar in bars), default=1))
    for bar in bars:
        x, (base, end) = canvas.left + bar.middle, (axes.height_of(canvas, scale, n) for n in (bar.start, bar.end))
        seam = _seam(canvas, bar, end - base)
        canvas.box((x - thick * _HALF, base + seam), (x + thick * _HALF, end), bar.colour)
        if (piled or crossed) and inner >= canvas.smallest and abs(end - base) > inner * (1.3 if piled else 2):
            y = (base + end) / 2 if piled else base + inner * (1 if end > base else -1)
            canvas.text(bar.figure, (x, y), size=inner, fill=_ink_on(bar.colour))
    for bar in outside:
        if size >= canvas.smallest or (bar.bold and not piled):
            own = max(size, canvas.smallest)
            y = axes.height_of(canvas, scale, bar.end) + own * (0.85 if bar.end < 0 else -0.85)
            canvas.text(bar.figure, (canvas.left + bar.middle, y), size=own, **_lettering(canvas, bar))


def rows(canvas: Canvas, chart: Chart, layers: list[Layer]) -> None:
    pitch, piled = max(canvas.height - canvas.em * 1.7, 1) / len(chart.labels), chart.stacked and len(layers) > 1
    _row_labels(canvas, chart, pitch)
    thick = min(pitch * _GROUP / (1 if piled else len(layers)), canvas.em * 3)
    bars = list(_bars(canvas, chart, layers, pitch, 0 if piled else thick))
    outside = list(_totals(chart, layers, pitch)) if piled else bars
    size = min(canvas.em, pitch / 1.1 if piled or len(layers) == 1 else thick * 1.15)
    widest = max((canvas.measure(bar.figure) for bar in outside), default=0) + canvas.em
    values = with_headroom(ends_of(layers), 1.3 * widest / canvas.width)
    if size >= canvas.em * 0.85 and not piled:  # every bar has its figure, which an axis would only repeat
        scale = axes.bare_axis(canvas, values)
    else:
        scale = axes.level_axis(canvas, values, layers[0].format, from_zero=True)
    for bar in bars:
        y, (base, end) = (
            canvas.top + bar.middle,
            (canvas.left + scale.share(n) * canvas.width for n in (bar.start, bar.end)),
        )
        canvas.box((base + _seam(canvas, bar, end - base), y - thick * _HALF), (end, y + thick * _HALF), bar.colour)
        inner = min(canvas.em * 0.9, thick * 0.8)
        if piled and inner >= canvas.smallest and abs(end - base) > inner * (canvas.face.width(bar.figure) + 0.6):
            canvas.text(bar.figure, ((base + end) / 2, y), size=inner, fill=_ink_on(bar.colour))
    for bar in outside if size >= canvas.smallest else ():
        offset, side = (-0.4, "right") if bar.end < 0 else (0.4, "left")
        at = (canvas.left + scale.share(bar.end) * canvas.width + size * offset, canvas.top + bar.middle)
        canvas.text(bar.figure, at, side, size=size, **_lettering(canvas, bar))


def _row_labels(canvas: Canvas, chart: Chart, pitch: float) -> None:
    size, bold = min(canvas.em, pitch / 1.1), highlighted_label(chart)
    most = max(1, min(3, int(pitch / size / LINE)))
    labels = [canvas.shortened(label, canvas.width * 0.38 / size, most) for label in chart.labels]
    widest = max((canvas.face.width(line) for lines in labels for line in lines), default=0)
    canvas.left += size * (widest * (1 if bold is None else 1.08) + 0.8)
    for index, lines in enumerate(labels):
        at = (canvas.left - size * 0.8, canvas.top + (index + 0.5) * pitch)
        canvas.lines(lines, at, "right", size, bold=index == bold)


def _bars(canvas: Canvas, chart: Chart, layers: list[Layer], pitch: float, apart: float) -> Iterator[Bar]:
    bold = highlighted_label(chart)
    for slot, layer in enumerate(layers):
        for index, start, end in layer.spans():
            middle = (index + 0.5) * pitch + (slot - (len(layers) - 1) / 2) * apart
            figure = layer.written(layer.series.values[index] or 0)
            yield Bar(
                middle, start, end, paint_of(canvas, chart, layer, index), figure, index == bold and len(layers) == 1
            )


def _totals(chart: Chart, layers: list[Layer], pitch: float) -> Iterator[Bar]:
    """Only of whole stacks that all rise: with a gap or a loss, the top of a stack is not its total."""
    bold = highlighted_label(chart)
    for index, values in enumerate(zip(*(layer.series.values for layer in layers), strict=True)):
        if all(value is not None and value >= 0 for value in values):
            total = round(sum(value or 0 for value in values), 10)
            yield Bar((index + 0.5) * pitch, 0, total, "", layers[0].written(total), bold in (None, index))


def _seam(canvas: Canvas, bar: Bar, length: float) -> float:
    """The hairline that parts a bar from the one that it stands on."""
    return max(-canvas.em / 12, min(canvas.em / 12, length / 4)) if bar.start else 0


def _lettering(canvas: Canvas, bar: Bar) -> dict[str, Any]:
    return {"bold": True, "fill": canvas.theme.ink} if bar.bold else {}


def _ink_on(colour: str) -> str:
    return "#ffffff" if is_dark(colour) else "#000000"
