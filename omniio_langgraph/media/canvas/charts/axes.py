"""Axes and their labels. Each function takes its strip from the canvas."""

import math
import re
from collections.abc import Sequence

from omniio_langgraph.media.canvas.charts.canvas import LINE, Canvas
from omniio_langgraph.media.canvas.charts.scales import PLAIN, Scale, matching_scale, nice_scale, numbers_in
from omniio_langgraph.media.canvas.wrapping import pieces_of
from omniio_langgraph.media.content.chart import NumberFormat

_LABEL_LINES = 2
_GAP = 0.7  # ems from an axis to its labels
_TIME = re.compile(
    r"(?i)(?:\d+(?:st|nd|rd|th)?|[-–/:.,'’+ ]|[QHWT](?=\d)|FY|wk|week|day|month|year|[ap]m|[年月日]|"
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6})++"
)


def is_sequence(labels: Sequence[str]) -> bool:
    """Dates and numbers in order, of which a reader can fill in those that are not shown."""
    if numbers := numbers_in(labels):
        return sorted(numbers) in (numbers, numbers[::-1])
    return all(_TIME.fullmatch(label) for label in labels)


def upright_scale(canvas: Canvas, values: Sequence[float], format: NumberFormat, *, from_zero: bool) -> Scale:
    """Chooses the scale and makes room for its labels. `draw_upright` draws it once the height is settled."""
    scale = nice_scale(values, min(6, round(canvas.height / canvas.em / 3.5)), from_zero=from_zero, format=format)
    canvas.left += max(map(canvas.measure, scale.labels())) + canvas.em * _GAP
    return scale


def second_scale(canvas: Canvas, values: Sequence[float], first: Scale, format: NumberFormat) -> Scale:
    scale = matching_scale(values, first, format)
    canvas.right -= max(map(canvas.measure, scale.labels())) + canvas.em * _GAP
    return scale


def draw_upright(canvas: Canvas, scale: Scale, second: Scale | None = None) -> None:
    for tick, label in zip(scale.ticks, scale.labels(), strict=True):
        y = height_of(canvas, scale, tick)
        canvas.path([(canvas.left, y), (canvas.right, y)], *_rule(canvas, tick))
        canvas.text(label, (canvas.left - canvas.em * _GAP, y), "right")
    if second:
        for tick, label in zip(second.ticks, second.labels(), strict=True):
            canvas.text(label, (canvas.right + canvas.em * _GAP, height_of(canvas, second, tick)), "left")


def height_of(canvas: Canvas, scale: Scale, value: float) -> float:
    return canvas.bottom - scale.share(value) * canvas.height


def level_axis(canvas: Canvas, values: Sequence[float], format: NumberFormat = PLAIN, *, from_zero: bool) -> Scale:
    scale = nice_scale(values, min(7, round(canvas.width / canvas.em / 7)), from_zero=from_zero, format=format)
    canvas.bottom -= canvas.em * 1.7
    canvas.right -= canvas.measure(scale.labels()[-1]) / 2
    for tick, label in zip(scale.ticks, scale.labels(), strict=True):
        x = canvas.left + scale.share(tick) * canvas.width
        canvas.path([(x, canvas.top), (x, canvas.bottom)], *_rule(canvas, tick))
        canvas.text(label, (x, canvas.bottom + canvas.em * 1.2))
    return scale


def bare_axis(canvas: Canvas, values: Sequence[float]) -> Scale:
    """Only the line of zero, beside the same rows as `level_axis` leaves."""
    low, high = min(0, *values), max(0, *values)
    scale = Scale([low, high if high > low else 1])
    x = canvas.left + scale.share(0) * canvas.width
    canvas.path([(x, canvas.top), (x, canvas.bottom - canvas.em * 1.7)], *_rule(canvas, 0))
    return scale


def labels_fit(canvas: Canvas, labels: Sequence[str], room: float) -> bool:
    """Whether each label goes whole into this width."""
    width = room / canvas.em - 0.5
    words = all(canvas.face.width(piece.strip()) <= width for label in labels for piece in pieces_of(label))
    return words and all(len(canvas.face.wrap(label, width)) <= _LABEL_LINES for label in labels)


def category_axis(canvas: Canvas, labels: Sequence[str], shares: Sequence[float], bold: int | None) -> None:
    """Labels along the bottom. Where they would collide, dates are thinned out and names are turned."""
    room = canvas.width / len(labels)
    if not labels_fit(canvas, labels, room):
        if not is_sequence(labels):
            _turned(canvas, labels, shares, bold)
            return
        room = min(max(map(canvas.measure, labels)) + canvas.em, canvas.em * 9)
    wrapped = [canvas.shortened(label, room / canvas.em - 0.5, _LABEL_LINES) for label in labels]
    canvas.bottom -= canvas.em * (0.6 + LINE * max(map(len, wrapped)))
    taken = -math.inf
    for index, (lines, share) in enumerate(zip(wrapped, shares, strict=True)):
        x, half = canvas.left + share * canvas.width, max(map(canvas.measure, lines), default=0) / 2
        clear = bold in (None, index) or abs(share - shares[bold or 0]) * canvas.width >= room * 0.999
        if clear and x - taken >= room * 0.999 and x - half > 0 and x + half <= canvas.right + canvas.em * 0.2:
            y = canvas.bottom + canvas.em * (0.6 + LINE * len(lines) / 2)
            canvas.lines(lines, (x, y), "center", bold=index == bold)
            taken = x


def _turned(canvas: Canvas, labels: Sequence[str], shares: Sequence[float], bold: int | None) -> None:
    pitch = canvas.width / len(labels)
    every = math.ceil(canvas.smallest * 1.05 / pitch)
    size = min(canvas.em, pitch * every / 1.05)
    reach = (canvas.left + shares[0] * canvas.width) / size  # a slanted label runs to the left, and must stay in sight
    slanted = pitch > size * 1.6 and all(
        canvas.face.width(label) * 0.71 < reach + index * pitch / size for index, label in enumerate(labels)
    )
    drop = math.sqrt(0.5) if slanted else 1
    shown = {
        at: "".join(canvas.shortened(labels[at], canvas.height * 0.42 / size / drop))
        for at in range(0, len(labels), every)
    }
    canvas.bottom -= size * (1.2 + drop * max(map(canvas.face.width, shown.values())))
    for index, label in shown.items():
        at = (canvas.left + shares[index] * canvas.width, canvas.bottom + size * 0.7)
        canvas.lines([label], at, "right", size, turn=-45 if slanted else -90, bold=index == bold)
    if every > 1:
        canvas.remarks.append(
            f"The chart has room to label only {len(shown)} of its {len(labels)} categories. "
            "Chart the largest of them, or give them all in a table."
        )


def _rule(canvas: Canvas, tick: float) -> tuple[str, float]:
    return canvas.faint(0.12 if tick else 0.5), canvas.em / 14
