"""A chart as a picture, with its title, key and axis names."""

import math
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.charts import plots
from omniio_langgraph.media.canvas.charts.canvas import Canvas
from omniio_langgraph.media.canvas.fonts import fallback_families, family_for
from omniio_langgraph.media.canvas.theme import SERIES, Theme
from omniio_langgraph.media.canvas.typeset import Format, typeset
from omniio_langgraph.media.canvas.wrapping import Face
from omniio_langgraph.media.content import Chart

_TEMPLATE = Path(__file__).with_name("chart.typ")
_EMS = 46  # across a square chart: small enough for thirty rows, large enough for a phone
_LARGEST = 1e150  # past this, the arithmetic of an axis overflows
_PLOTS = {"bar": plots.columns, "line": plots.lines, "scatter": plots.scatter, "pie": plots.pie}


def draw_chart(
    chart: Chart, theme: Theme, size: tuple[int, int], format: Format = "png", margin: float = 2, zoom: float = 1
) -> bytes:
    """`margin` is in ems of the labels, and `zoom` enlarges them."""
    chart = checked(chart)
    em = zoom * min(math.sqrt(size[0] * size[1]) / _EMS, min(size) / 26)
    canvas = Canvas(theme, em, em * margin, em * margin, size[0] - em * margin, size[1] - em * margin)
    _title(canvas, chart.title)
    single = len(chart.series) == 1 or chart.kind == "pie"
    if not single:
        _key(canvas, [series.name or f"Series {number}" for number, series in enumerate(chart.series, 1)])
    measure = chart.y_label or (chart.series[0].name if single else "")
    measure = "" if measure == chart.title else measure
    level = plots.lies_down(canvas, chart)
    _axis_names(canvas, *((chart.x_label, measure) if level else (measure, chart.x_label * (chart.kind != "pie"))))
    (plots.rows if level else _PLOTS[chart.kind])(canvas, chart)
    page = {"width": size[0], "height": size[1], "background": theme.background, "marks": canvas.marks}
    return typeset(_TEMPLATE, {**page, "fallbacks": fallback_families(words_of(chart) + "−…")}, format=format)[0]


def words_of(chart: Chart) -> str:
    return " ".join([chart.title, chart.x_label, chart.y_label, *chart.labels, *(s.name for s in chart.series)])


def remarks_on(chart: Chart) -> list[str]:
    """Where the picture shows less than the numbers hold."""
    remarks = []
    if chart.kind == "pie" and len(chart.series) > 1:
        remarks.append("A pie chart shows one series, so only the first was drawn. A bar chart would show them all.")
    if chart.kind == "pie" and sum(map(bool, chart.series[0].values)) > plots.SLICES:
        remarks.append(f"The pie shows the {plots.SLICES - 1} largest parts, and the others as one slice.")
    if chart.kind != "pie" and len(chart.series) > SERIES:
        remarks.append(f"The chart has more than {SERIES} series, so some share a colour.")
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
    if not (values := plots.values_of(chart)):
        raise MediaError("The chart has no numbers to draw. Give it a column of numbers.")
    if any(value and not 1 / _LARGEST < abs(value) < _LARGEST for value in values):
        raise MediaError("The chart's numbers are too extreme to put on an axis. Rescale them.")
    padded = [s.model_copy(update={"values": [*s.values, *[None] * (count - len(s.values))]}) for s in chart.series]
    return chart.model_copy(update={"series": padded})


def _title(canvas: Canvas, title: str) -> None:
    face = Face(family_for(title, canvas.theme.heading_font), bold=True)
    size = canvas.em * (1.9 if face.width(title) * canvas.em * 1.9 < canvas.width else 1.45)
    for line in face.shorten(title, canvas.width / size, 3):
        at = (canvas.left, canvas.top + size / 2)
        canvas.text(line, at, "left", size=size, font=face.family, bold=True, fill=canvas.theme.ink)
        canvas.top += size * 1.2
    canvas.top += canvas.em * (0.8 if title else 0.3)


def _key(canvas: Canvas, names: list[str]) -> None:
    x, size = canvas.left, canvas.em * min(1, math.sqrt(SERIES / len(names)))
    for number, name in enumerate(names):
        shown = "".join(canvas.face.shorten(name, canvas.width / size * (0.9 if len(names) < 4 else 0.42)))
        width = size * (canvas.face.width(shown) + 1.3)
        if x + width > canvas.right:
            x, canvas.top = canvas.left, canvas.top + size * 1.5
        canvas.dot((x + size * 0.4, canvas.top + size / 2), size * 0.4, canvas.colour(number))
        canvas.lines([shown], (x + size * 1.3, canvas.top + size / 2), "left", size)
        x += width + size * 1.4
    canvas.top += canvas.em * 2.2


def _axis_names(canvas: Canvas, upright: str, level: str) -> None:
    """The upright axis is named above it, where it can be read without turning one's head."""
    for line in canvas.face.shorten(upright, canvas.width / canvas.em):
        canvas.text(line, (canvas.left, canvas.top + canvas.em / 2), "left")
        canvas.top += canvas.em * 2.2
    for line in canvas.face.shorten(level, canvas.width / canvas.em):
        canvas.text(line, ((canvas.left + canvas.right) / 2, canvas.bottom - canvas.em / 2))
        canvas.bottom -= canvas.em * 1.8
