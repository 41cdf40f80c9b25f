"""What each series of a chart is drawn as, on which axis, on top of what, and how strongly."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from omniio_langgraph.media.canvas.charts.canvas import Canvas
from omniio_langgraph.media.canvas.charts.scales import PLAIN, places_for, written
from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.content.chart import Chart, NumberFormat, Series

ROUND = ("pie", "doughnut")
GREYS = (0.3, 0.5, 0.16)  # of the ink, for what is not highlighted. More greys than these cannot be told apart
FADED = 0.38  # of a series' own colour, where grey would confuse it with the others


@dataclass(frozen=True)
class Layer:
    """`floors` holds, for each label, the value at which this series starts: zero unless it is stacked."""

    series: Series
    number: int
    kind: str
    second: bool
    format: NumberFormat
    places: int
    floors: list[float]

    def spans(self) -> list[tuple[int, float, float]]:
        """The label's index, the start and the end, for each value that is given."""
        pairs = enumerate(zip(self.floors, self.series.values, strict=False))
        return [(index, floor, floor + value) for index, (floor, value) in pairs if value is not None]

    def written(self, value: float) -> str:
        return written(value, self.format, self.places)


def values_of(series: Iterable[Series]) -> list[float]:
    return [value for one in series for value in one.values if value is not None]


def ends_of(layers: Iterable[Layer]) -> list[float]:
    return [end for layer in layers for _, _, end in layer.spans()]


def layers_of(chart: Chart) -> list[Layer]:
    """Bars stack on bars and areas on areas, gains upwards and losses downwards. Lines never stack."""
    series = chart.series[:1] if chart.kind in ROUND else chart.series
    mixes = chart.kind in ("bar", "line", "area")
    two_axes = mixes and all(values_of(one for one in series if one.second_axis == side) for side in (False, True))
    formats = (chart.number_format or PLAIN, chart.second_format or PLAIN)
    places = [
        places_for(values_of(one for one in series if (two_axes and one.second_axis) == side), formats[side])
        for side in (False, True)
    ]
    layers, piles = [], dict[tuple[str, int, bool], float]()
    for number, one in enumerate(series):
        second = two_axes and one.second_axis
        kind = "line" if second else (mixes and one.kind) or chart.kind
        floors = [0.0] * len(one.values)
        for index, value in enumerate(one.values if chart.stacked and kind in ("bar", "area") else ()):
            pile = (kind, index, (value or 0) < 0)
            floors[index] = piles.get(pile, 0)
            piles[pile] = floors[index] + (value or 0)
        layers.append(Layer(one, number, kind, second, formats[second], places[second], floors))
    return layers


def highlighted_series(chart: Chart) -> int | None:
    names = [series.name for series in chart.series]
    return names.index(chart.highlight) if chart.highlight and chart.highlight in names else None


def highlighted_label(chart: Chart) -> int | None:
    named = chart.highlight and chart.highlight in chart.labels and highlighted_series(chart) is None
    return chart.labels.index(chart.highlight) if named else None


def emphasis(chart: Chart, layer: Layer, index: int | None = None) -> tuple[int | None, float]:
    """Which of the theme's colours a series, or one of its bars, takes (None for the ink), and how much of it."""
    series, label, count = highlighted_series(chart), highlighted_label(chart), len(chart.series)
    if series is not None and count <= len(GREYS) + 1:
        return (0, 1) if series == layer.number else (None, GREYS[layer.number - (layer.number > series)])
    if series is not None:
        return layer.number, 1 if series == layer.number else FADED
    if label is None or index in (None, label):
        return layer.number, 1
    return (None, GREYS[0]) if count == 1 else (layer.number, FADED)


def paint_of(canvas: Canvas, chart: Chart, layer: Layer, index: int | None = None) -> str:
    number, strength = emphasis(chart, layer, index)
    colour = canvas.theme.ink if number is None else canvas.colour(number)
    return colour if strength == 1 else mix(canvas.theme.background, colour, strength)


def with_headroom(values: Sequence[float], share: float) -> list[float]:
    """Stretches a scale, so that a figure printed past a bar's end stays inside the plot."""
    low, high = min(0, *values), max(0, *values)
    room = (high - low) * share
    room = -(-room // 1) if all(float(value).is_integer() for value in values) else room
    return [*values, low - room * (low < 0), high + room * (high > 0)]
