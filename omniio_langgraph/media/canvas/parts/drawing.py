"""What a page or a document asks of a part: its size, its picture, its faults and its description.

Sizes are in CSS pixels. Source that cannot be drawn raises `MediaError`, with a message for whoever wrote it.
"""

from dataclasses import dataclass
from typing import Literal

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.charts.drawing import draw_chart, remarks_on
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Chart

PARTS = ("x-chart", "x-diagram", "x-math", "x-icon", "x-qr")


@dataclass(frozen=True)
class Part:
    """`source` is the element's text, or an icon's name. `display` sets a formula as on a line of its own."""

    tag: str
    source: str
    display: bool = False


def natural_size(part: Part, theme: Theme, font_size: float) -> tuple[float, float, float]:
    """The width, the height and the depth below the baseline, where the page gives the part no size."""
    return (640, 360, 0) if part.tag in ("x-chart", "x-diagram") else (font_size, font_size, font_size / 8)


def draw_part(
    part: Part,
    theme: Theme,
    size: tuple[float, float],
    *,
    colour: str,
    font_size: float,
    format: Literal["png", "pdf"],
    scale: float = 1,
) -> bytes:
    """A picture of exactly this size (times `scale` for a PNG), legible wherever text of this colour is."""
    if (chart := chart_of(part)) is None:
        raise MediaError(f"<{part.tag}> cannot be drawn.")
    scale = scale if format == "png" else 1
    return draw_chart(chart, theme, (round(size[0] * scale), round(size[1] * scale)), format, margin=0.3)


def part_faults(part: Part, theme: Theme, size: tuple[float, float]) -> list[str]:
    """What a reader would miss at this size."""
    return remarks_on(chart) if (chart := chart_of(part)) else []


def alt_text(part: Part) -> str:
    return chart.title if (chart := chart_of(part)) else part.source.strip()


def chart_of(part: Part) -> Chart | None:
    return Chart.model_validate_json(part.source) if part.tag == "x-chart" else None
