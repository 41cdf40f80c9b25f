"""Pies and doughnuts, with a key that gives each slice's figure and share."""

import math

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.charts.canvas import Canvas, Point, thinned
from omniio_langgraph.media.canvas.charts.layers import FADED, layers_of
from omniio_langgraph.media.canvas.charts.scales import suffix_of
from omniio_langgraph.media.content import Chart

SLICES = 8  # one for each of the theme's colours; the smallest are joined
HOLE = 0.58  # of a doughnut's radius


def pie(canvas: Canvas, chart: Chart) -> None:
    slices, [layer] = _slices(chart), layers_of(chart)
    total, beside = sum(value for _, value in slices), canvas.width > canvas.height * 1.15
    pitch = min(canvas.em * 2.8, canvas.height * (1 if beside else 0.42) / len(slices))
    key_height = pitch * len(slices)
    across, down = (
        (canvas.width * 0.44, canvas.height) if beside else (canvas.width, canvas.height - key_height - pitch)
    )
    centre, radius = (canvas.left + across / 2, canvas.top + down / 2), max(min(across, down) / 2, 1)
    x = canvas.left + (across + canvas.em * 2 if beside else 0)
    y = canvas.top + (canvas.height - key_height) / (2 if beside else 1) + pitch / 2
    turned, size = 0.0, min(canvas.em, pitch / 1.3)
    if size < canvas.smallest:
        canvas.remarks.append(f"The {chart.kind}'s key is too small to read. Enlarge it, or give it fewer slices.")
    chosen = chart.highlight if chart.highlight in dict(slices) else ""
    are_shares = "%" in suffix_of(layer.format) and math.isclose(
        total, 1 if layer.format.style == "percent" else 100, rel_tol=0.02
    )
    for number, (label, value) in enumerate(slices):
        share, bold = value / total, bool(chosen) and label == chosen
        colour = thinned(canvas.colour(number), FADED if chosen and not bold else 1)
        hole, gap = radius * HOLE * (chart.kind == "doughnut"), canvas.em / 14 * (len(slices) > 1)
        canvas.shape(_wedge(centre, radius, hole, (turned, turned + share), gap), colour)
        percent = f"{share:.{0 if share >= 0.01 else 1}%}"
        figure = layer.written(value) + ("" if are_shares else f"  ({percent})")
        canvas.dot((x + size / 2, y), size / 2, colour)
        room = (canvas.right - x) / size - canvas.face.width(figure) - 2.5
        lines = canvas.shortened(label, room, 1 + (pitch > size * 2.6))
        canvas.lines(lines, (x + size * 1.6, y), "left", size, bold=bold)
        canvas.text(figure, (canvas.right, y), "right", size=size, bold=bold)
        if number:
            canvas.path([(x, y - pitch / 2), (canvas.right, y - pitch / 2)], canvas.faint(0.12), canvas.em / 14)
        if bold and hole:
            middle = layer.written(value) if are_shares else percent
            large = min(hole * 0.6, hole * 1.4 / canvas.face.width(middle))
            canvas.text(middle, centre, size=large, bold=True, fill=canvas.theme.ink)
        turned, y = turned + share, y + pitch


def _slices(chart: Chart) -> list[tuple[str, float]]:
    slices = [(label, value) for label, value in zip(chart.labels, chart.series[0].values, strict=True) if value]
    if not slices or any(value < 0 for _, value in slices):
        raise MediaError(f"A {chart.kind} chart shows parts of a whole, so it needs positive numbers. Use a bar chart.")
    if len(slices) > SLICES:
        slices.sort(key=lambda part: (part[0] != chart.highlight, -part[1]))
        rest = slices[SLICES - 1 :]
        slices[SLICES - 1 :] = [(f"{len(rest)} others", sum(value for _, value in rest))]
    return slices


def _wedge(centre: Point, radius: float, hole: float, turns: tuple[float, float], gap: float) -> list[Point]:
    """A slice drawn back from its neighbours by an even gap, through which the ground shows."""
    start, end = (2 * math.pi * turn for turn in turns)
    half = (end - start) / 2
    gap = min(gap, radius * half / 4)
    tip = gap / math.sin(min(half, math.pi / 2))

    def arc(reach: float) -> list[Point]:
        trim = min(math.asin(min(gap / reach, 1)), half) if reach else 0
        angles = [start + trim + (end - start - 2 * trim) * step / 90 for step in range(91)]
        return [(centre[0] + reach * math.sin(angle), centre[1] - reach * math.cos(angle)) for angle in angles]

    return arc(radius) + arc(max(hole, tip))[::-1]
