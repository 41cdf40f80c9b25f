"""A chart as a picture, with its title, key and axis names."""

import math
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.charts import bars, pies, plots
from omniio_langgraph.media.canvas.charts.canvas import Canvas
from omniio_langgraph.media.canvas.charts.layers import ROUND, Layer, layers_of, paint_of, values_of
from omniio_langgraph.media.canvas.fonts import fallback_families, family_for
from omniio_langgraph.media.canvas.theme import SERIES, Theme
from omniio_langgraph.media.canvas.typeset import Format, typeset
from omniio_langgraph.media.canvas.wrapping import Face
from omniio_langgraph.media.content import Chart

_TEMPLATE = Path(__file__).with_name("chart.typ")
_EMS = 46  # across a square chart: small enough for thirty rows, large enough for a phone
_LARGEST = 1e150  # past this, the arithmetic of an axis overflows
_LETTERING, _SMALLEST = (14, 26), 11  # pixels, on a page: the usual range, and the least for crowded labels
_SPOKEN = 24  # values in a description; of more, only the range is given


def draw_chart(
    chart: Chart, theme: Theme, size: tuple[int, int], format: Format = "png", margin: float = 2, zoom: float = 1
) -> bytes:
    """A picture on the theme's background. `margin` is in ems of the labels, and `zoom` enlarges them."""
    return _painted(_as_picture(chart, theme, size, margin, zoom), chart, size, theme.background, format, 1)


def draw_clear_chart(chart: Chart, theme: Theme, size: tuple[float, float], format: Format, scale: float) -> bytes:
    """A part of a page: on no background, and lettered for a size in CSS pixels."""
    return _painted(_as_part(chart, theme, size), chart, size, None, format, scale)


def picture_remarks(chart: Chart, theme: Theme, size: tuple[int, int], margin: float = 2, zoom: float = 1) -> list[str]:
    """What `draw_chart` leaves out at this size, with `remarks_on`."""
    return [*remarks_on(chart), *_as_picture(chart, theme, size, margin, zoom).remarks]


def chart_faults(chart: Chart, theme: Theme, size: tuple[float, float]) -> list[str]:
    """What a writer can mend in `draw_clear_chart`'s picture. A gap in the source's numbers is no such thing."""
    canvas = _as_part(chart, theme, size)
    if canvas.em < _SMALLEST or min(canvas.width, canvas.height) < canvas.em * 3:
        return [f"The chart has no room at {size[0]:.0f} by {size[1]:.0f} px. Make it larger, or give it fewer words."]
    return [*_omissions(chart), *canvas.remarks]


def words_of(chart: Chart) -> str:
    units = [
        part
        for format in (chart.number_format, chart.second_format)
        if format
        for part in (format.prefix, format.suffix)
    ]
    return " ".join([chart.title, chart.x_label, chart.y_label, *chart.labels, *(s.name for s in chart.series), *units])


def summary_of(chart: Chart) -> str:
    """The chart in words, for someone who cannot see it."""
    sentences = [f"{chart.kind.title()} chart" + (f": {chart.title}" if chart.title else "")]
    for layer in layers_of(chart)[:SERIES]:
        pairs = [(label, n) for label, n in zip(chart.labels, layer.series.values, strict=False) if n is not None]
        if ranged := len(chart.labels) * len(chart.series) > _SPOKEN:
            pairs = sorted(pairs, key=lambda pair: pair[1])[:: max(len(pairs) - 1, 1)]
        figures = (" to " if ranged else ", ").join(f"{label} {layer.written(value)}" for label, value in pairs)
        sentences.append(f"{layer.series.name or 'Values'}: {'from ' * ranged}{figures}")
    return ". ".join(sentences) + "."


def remarks_on(chart: Chart) -> list[str]:
    """Where a picture of any size shows less than the numbers hold."""
    remarks = _omissions(chart)
    if gaps := sum(value is None for series in chart.series for value in series.values):
        remarks.append(f"The chart leaves {gaps} missing value{'s' * (gaps > 1)} blank, rather than drawing zero.")
    return remarks


def checked(chart: Chart) -> Chart:
    count = len(chart.labels)
    for series in chart.series:
        if len(series.values) > count:
            raise MediaError(
                f"The chart has {count} labels, but {series.name or 'a series'!r} has {len(series.values)} values. "
                "Give one label for each value."
            )
    if not (values := values_of(chart.series)):
        raise MediaError("The chart has no numbers to draw. Give it a column of numbers.")
    if any(value and not 1 / _LARGEST < abs(value) < _LARGEST for value in values):
        raise MediaError("The chart's numbers are too extreme to put on an axis. Rescale them.")
    padded = [s.model_copy(update={"values": [*s.values, *[None] * (count - len(s.values))]}) for s in chart.series]
    return chart.model_copy(update={"series": padded})


def _omissions(chart: Chart) -> list[str]:
    remarks, kind = [], chart.kind
    if kind in ROUND and len(chart.series) > 1:
        remarks.append(
            f"A {kind} chart shows one series, so only the first was drawn. A bar chart would show them all."
        )
    if kind in ROUND and sum(map(bool, chart.series[0].values)) > pies.SLICES:
        remarks.append(f"The {kind} shows the {pies.SLICES - 1} largest parts, and the others as one slice.")
    if kind not in ROUND and len(chart.series) > SERIES:
        remarks.append(f"The chart has more than {SERIES} series, so some share a colour.")
    if chart.highlight and chart.highlight not in (*chart.labels, *(series.name for series in chart.series)):
        remarks.append(f"The chart has no series or label called “{chart.highlight}”, so nothing is highlighted.")
    return remarks


def _as_picture(chart: Chart, theme: Theme, size: tuple[int, int], margin: float, zoom: float) -> Canvas:
    em = zoom * min(math.sqrt(size[0] * size[1]) / _EMS, min(size) / 26)
    edge = em * margin
    return _laid_out(Canvas(theme, em, edge, edge, size[0] - edge, size[1] - edge, em * 0.6), chart, 1.9)


def _as_part(chart: Chart, theme: Theme, size: tuple[float, float]) -> Canvas:
    em = min(max(math.sqrt(size[0] * size[1]) / 32, _LETTERING[0]), _LETTERING[1], size[0] / 16, size[1] / 10)
    edge = em * 0.2
    return _laid_out(Canvas(theme, em, edge, edge, size[0] - edge, size[1] - edge, min(em, _SMALLEST)), chart, 1.3)


def _laid_out(canvas: Canvas, chart: Chart, title_ems: float) -> Canvas:
    chart = checked(chart)
    layers = layers_of(chart)
    _title(canvas, chart.title, title_ems)
    if len(layers) > 1:
        _key(canvas, chart, layers)
    first = [layer.series.name for layer in layers if not layer.second]
    measure = chart.y_label or (first[0] if len(first) == 1 else "")
    measure = "" if measure == chart.title else measure
    if bars.lies_down(canvas, chart, layers):
        _axis_names(canvas, chart.x_label, measure)
        bars.rows(canvas, chart, layers)
    elif chart.kind in ROUND:
        _axis_names(canvas, measure, "")
        pies.pie(canvas, chart)
    else:
        _axis_names(canvas, measure, chart.x_label, ", ".join(layer.series.name for layer in layers if layer.second))
        (plots.scatter if chart.kind == "scatter" else plots.upright)(canvas, chart, layers)
    return canvas


def _painted(
    canvas: Canvas, chart: Chart, size: tuple[float, float], background: str | None, format: Format, scale: float
) -> bytes:
    page = {"width": size[0], "height": size[1], "background": background, "marks": canvas.marks}
    fallbacks = fallback_families(words_of(chart) + "−…")
    return typeset(_TEMPLATE, {**page, "fallbacks": fallbacks}, format=format, ppi=72 * scale)[0]


def _title(canvas: Canvas, title: str, ems: float) -> None:
    face = Face(family_for(title, canvas.theme.heading_font), bold=True)
    size = canvas.em * (ems if face.width(title) * canvas.em * ems < canvas.width else max(ems * 0.76, 1.1))
    for line in face.shorten(title, canvas.width / size, 3):
        at = (canvas.left, canvas.top + size / 2)
        canvas.text(line, at, "left", size=size, font=face.family, bold=True, fill=canvas.theme.ink)
        canvas.top += size * 1.2
    canvas.top += canvas.em * (0.8 if title else 0.4)


def _key(canvas: Canvas, chart: Chart, layers: list[Layer]) -> None:
    x, size = canvas.left, max(canvas.em * min(1, math.sqrt(SERIES / len(layers))), canvas.smallest)
    for layer in layers:
        name = layer.series.name or f"Series {layer.number + 1}"
        shown = "".join(canvas.shortened(name, canvas.width / size * (0.9 if len(layers) < 4 else 0.42)))
        width = size * (canvas.face.width(shown) + 1.3)
        if x + width > canvas.right:
            x, canvas.top = canvas.left, canvas.top + size * 1.5
        y, colour = canvas.top + size / 2, paint_of(canvas, chart, layer)
        if layer.kind == "line":
            canvas.path([(x + size * 0.1, y), (x + size * 0.8, y)], colour, size * 0.22)
        else:
            canvas.dot((x + size * 0.4, y), size * 0.4, colour)
        canvas.lines([shown], (x + size * 1.3, y), "left", size)
        x += width + size * 1.4
    canvas.top += canvas.em * 2.2


def _axis_names(canvas: Canvas, upright: str, level: str, second: str = "") -> None:
    """The upright axes are named above them, where they can be read without turning one's head."""
    room, y = canvas.width / canvas.em * (0.48 if second else 1), canvas.top + canvas.em / 2
    for name, x, side in ((upright, canvas.left, "left"), (second, canvas.right, "right")):
        for line in canvas.shortened(name, room):
            canvas.text(line, (x, y), side)
    canvas.top += canvas.em * 2.2 * bool(upright or second)
    for line in canvas.shortened(level, canvas.width / canvas.em):
        canvas.text(line, ((canvas.left + canvas.right) / 2, canvas.bottom - canvas.em / 2))
        canvas.bottom -= canvas.em * 1.8
