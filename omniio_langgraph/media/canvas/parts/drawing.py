"""What a page or a document asks of a part: its size, its picture, its faults and its description.

Sizes are in CSS pixels. Source that cannot be drawn raises `MediaError`, with a message for whoever wrote it.
"""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import ValidationError

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.charts.drawing import chart_faults, checked, draw_clear_chart, summary_of, words_of
from omniio_langgraph.media.canvas.colour import READABLE, contrast, is_dark
from omniio_langgraph.media.canvas.fonts import missing_glyphs
from omniio_langgraph.media.canvas.parts.diagrams import LETTERING, diagram_picture, diagram_words
from omniio_langgraph.media.canvas.parts.icons import icon_picture
from omniio_langgraph.media.canvas.parts.maths import draw_formula, formula_ems, largest_type
from omniio_langgraph.media.canvas.parts.picture import Picture
from omniio_langgraph.media.canvas.parts.qr import qr_picture
from omniio_langgraph.media.canvas.theme import Theme, on_ground, reversed_theme
from omniio_langgraph.media.content import Chart

PARTS = ("x-chart", "x-diagram", "x-math", "x-icon", "x-qr")
SMALLEST_TYPE = 11
SMALLEST_MODULE = 2  # pixels for one square of a QR code, below which a camera loses it
MOST_PIXELS = 40_000_000
LONGEST_CHART = 30_000  # characters of JSON, which keeps drawing to a few seconds
_CHART_SIZE = (640, 360)
_DIAGRAM_ROOM = (1120, 520)  # what a slide leaves under its title


@dataclass(frozen=True)
class Part:
    """`source` is the element's text, or an icon's name. `display` sets a formula as on a line of its own."""

    tag: str
    source: str
    display: bool = False


def natural_size(part: Part, theme: Theme, font_size: float) -> tuple[float, float, float]:
    """The width, the height and the depth below the baseline, where the page gives the part no size."""
    if chart := chart_of(part):
        rows = 100 + 18 * len(chart.labels) if chart.horizontal else 0
        return _CHART_SIZE[0], min(max(_CHART_SIZE[1], rows), _CHART_SIZE[0]), 0
    if part.tag == "x-math":
        width, height, depth = formula_ems(part.source, part.display)
        return width * font_size, height * font_size, depth * font_size
    picture = _picture(part, theme, theme.ink)
    if part.tag == "x-icon":
        return font_size, font_size, font_size / 7
    zoom = max(4, 160 // picture.width) if part.tag == "x-qr" else min(picture.zoom(_DIAGRAM_ROOM), 1.25)
    return picture.width * zoom, picture.height * zoom, 0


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
    scale = scale if format == "png" else 1
    if not (min(size) > 0 and scale > 0 and max(size[0] * scale, 1) * max(size[1] * scale, 1) <= MOST_PIXELS):
        raise MediaError(f"<{part.tag}> is {size[0]:.0f} by {size[1]:.0f} pixels. Give it a size that fits the page.")
    if chart := chart_of(part):
        return draw_clear_chart(chart, theme_beside(theme, colour), size, format, scale)
    if part.tag == "x-math":
        return draw_formula(part.source, part.display, size, colour, font_size, format, scale)
    return _picture(part, theme, colour).draw(size, format, scale)


def part_faults(part: Part, theme: Theme, size: tuple[float, float]) -> list[str]:
    """What a reader would miss at this size."""
    faults, words = [], ""
    if chart := chart_of(part):
        faults, words = chart_faults(chart, theme, size), words_of(chart)
    elif part.tag == "x-math":
        if (lettering := largest_type(part.source, part.display, size)) < SMALLEST_TYPE - 0.5:
            faults = [
                f"The formula “{alt_text(part)[:40]}” is only {lettering:.0f} px. Give it more room, or divide it."
            ]
    else:
        picture = _picture(part, theme, theme.ink)
        zoom, words = picture.zoom(size), picture.words
        if part.tag == "x-diagram" and LETTERING * zoom < SMALLEST_TYPE:
            width, height = (length * 14 / LETTERING for length in (picture.width, picture.height))
            faults = [
                f"The diagram's labels are only {int(LETTERING * zoom)} px. Give it {width:.0f} by {height:.0f} px, "
                "change its direction (LR or TD), or use fewer and shorter labels."
            ]
        if part.tag == "x-qr" and zoom < SMALLEST_MODULE:
            faults = [
                f"The QR code is too small to scan. Make it at least {picture.width * SMALLEST_MODULE} px square."
            ]
    if missing := missing_glyphs(words):
        faults.append(f"No bundled font has {missing}, which <{part.tag}> uses. Write it another way.")
    return faults


def alt_text(part: Part) -> str:
    if chart := chart_of(part):
        return summary_of(chart)
    source = " ".join(part.source.split())
    if part.tag == "x-diagram":
        return f"Diagram: {diagram_words(part.source)}"
    return {"x-icon": f"Icon: {source.replace('-', ' ')}", "x-qr": f"QR code: {source}"}.get(part.tag, source)


def chart_of(part: Part) -> Chart | None:
    if part.tag != "x-chart":
        return None
    if len(part.source) > LONGEST_CHART:
        raise MediaError(f"<x-chart> holds over {LONGEST_CHART:,} characters. Chart a summary of the numbers.")
    try:
        return checked(Chart.model_validate_json(part.source))
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}".lstrip(": ") for each in error.errors()[:4]]
        example = '{"kind": "bar", "labels": ["Q1", "Q2"], "series": [{"name": "Sales", "values": [3, 5]}]}'
        raise MediaError(
            f"<x-chart> does not hold a chart ({'; '.join(problems)}). Write JSON such as {example}. "
            f"Its fields are {', '.join(Chart.model_fields)}."
        ) from None


def theme_beside(theme: Theme, colour: str) -> Theme:
    """The theme for a ground that is known only by the colour of the text on it."""
    if colour in (theme.ink, theme.muted, theme.accent):
        return theme
    if contrast(colour, theme.background) < 3 and is_dark(colour) == theme.dark:
        # A panel of the accent is the likeliest such ground, and the hardest for the accent to show on.
        opposite = "#ffffff" if theme.dark else reversed_theme(theme).background
        ground = theme.accent if contrast(colour, theme.accent) >= READABLE else opposite
        theme = on_ground(replace(theme, series=theme.series[1:]), ground, exact=False)
    return replace(theme, ink=colour, muted=colour)


def _picture(part: Part, theme: Theme, colour: str) -> Picture:
    match part.tag:
        case "x-diagram":
            return diagram_picture(part.source, theme_beside(theme, colour))
        case "x-icon":
            return icon_picture(part.source, colour)
        case "x-qr":
            return qr_picture(part.source)
    raise MediaError(f"<{part.tag}> is not a part. Use one of {', '.join(PARTS)}.")
