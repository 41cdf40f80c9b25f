"""Axes and their labels. Each function takes its strip from the canvas."""

import math
from collections.abc import Sequence

from omniio_langgraph.media.canvas.charts.canvas import LINE, Canvas
from omniio_langgraph.media.canvas.charts.scales import Scale, nice_scale
from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.canvas.wrapping import pieces_of

_LABEL_LINES = 2


def upright_scale(canvas: Canvas, values: Sequence[float], *, from_zero: bool) -> Scale:
    """Chooses the scale and makes room for its labels. `draw_upright` draws it once the height is settled."""
    scale = nice_scale(values, min(6, round(canvas.height / canvas.em / 4)), from_zero=from_zero)
    canvas.left += max(map(canvas.measure, scale.labels())) + canvas.em * 0.7
    return scale


def draw_upright(canvas: Canvas, scale: Scale) -> None:
    for tick, label in zip(scale.ticks, scale.labels(), strict=True):
        y = canvas.bottom - scale.share(tick) * canvas.height
        canvas.path([(canvas.left, y), (canvas.right, y)], *_rule(canvas, tick))
        canvas.text(label, (canvas.left - canvas.em * 0.7, y), "right")


def level_axis(canvas: Canvas, values: Sequence[float], *, from_zero: bool) -> Scale:
    scale = nice_scale(values, min(7, round(canvas.width / canvas.em / 8)), from_zero=from_zero)
    canvas.bottom -= canvas.em * 1.7
    canvas.right -= canvas.measure(scale.labels()[-1]) / 2
    for tick, label in zip(scale.ticks, scale.labels(), strict=True):
        x = canvas.left + scale.share(tick) * canvas.width
        canvas.path([(x, canvas.top), (x, canvas.bottom)], *_rule(canvas, tick))
        canvas.text(label, (x, canvas.bottom + canvas.em * 1.2))
    return scale


def labels_fit(canvas: Canvas, labels: Sequence[str], room: float) -> bool:
    """Whether each label goes whole into this width."""
    width = room / canvas.em - 0.5
    words = all(canvas.face.width(piece.strip()) <= width for label in labels for piece in pieces_of(label))
    return words and all(len(canvas.face.wrap(label, width)) <= _LABEL_LINES for label in labels)


def category_axis(canvas: Canvas, labels: Sequence[str], shares: Sequence[float]) -> None:
    """Labels along the bottom. Where they would collide, only some are shown."""
    room = canvas.width / len(labels)
    if not labels_fit(canvas, labels, room):
        room = min(max(map(canvas.measure, labels)) + canvas.em, canvas.em * 9)
    wrapped = [canvas.face.shorten(label, room / canvas.em - 0.5, _LABEL_LINES) for label in labels]
    canvas.bottom -= canvas.em * (0.6 + LINE * max(map(len, wrapped)))
    taken = -math.inf
    for lines, share in zip(wrapped, shares, strict=True):
        x, half = canvas.left + share * canvas.width, max(map(canvas.measure, lines), default=0) / 2
        if x - taken >= room * 0.999 and x - half > 0 and x + half <= canvas.right + canvas.em:
            canvas.lines(lines, (x, canvas.bottom + canvas.em * (0.6 + LINE * len(lines) / 2)), "center")
            taken = x


def _rule(canvas: Canvas, tick: float) -> tuple[str, float]:
    return mix(canvas.theme.background, canvas.theme.ink, 0.11 if tick else 0.5), canvas.em / 14
