"""A chart, diagram, formula, icon or QR code as markup, drawn once for a desktop and once for a phone."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from markupsafe import Markup
from PIL import Image

from omniio_langgraph.media.canvas.charts.drawing import draw_clear_chart
from omniio_langgraph.media.canvas.colour import contrast
from omniio_langgraph.media.canvas.pages.embedding import data_uri
from omniio_langgraph.media.canvas.pages.tags import tag_of
from omniio_langgraph.media.canvas.parts.diagrams import LETTERING, diagram_picture
from omniio_langgraph.media.canvas.parts.drawing import SMALLEST_TYPE, Part, alt_text, chart_of, part_faults
from omniio_langgraph.media.canvas.parts.icons import icon_picture
from omniio_langgraph.media.canvas.parts.maths import draw_formula, formula_ems
from omniio_langgraph.media.canvas.parts.qr import qr_picture
from omniio_langgraph.media.canvas.theme import Theme, on_ground

DIAGRAM_TYPE = 16  # pixels, where there is room
DIAGRAM_DENSITY, DIAGRAM_PIXELS = 3, 6_000_000  # its words need our fonts, so it is a picture, as fine as any screen
_MARKER = "#010203"  # a colour to draw in, and then to replace by the text's
_ACROSS = re.compile(r"\A(\s*(?:flowchart|graph)\s+)(?:LR|RL)\b")

Size = tuple[float, float]


@dataclass(frozen=True)
class Room:
    """What a part is given on a desktop and on a phone. A height of 0 is left to it."""

    wide: Size = (704, 0)
    narrow: Size = (350, 0)
    ground: str = ""


def part_markup(part: Part, theme: Theme, room: Room, attributes: Mapping[str, str] | None = None) -> Markup:
    """The part's own element, with these attributes. Raises MediaError."""
    given = {"role": "img", "aria-label": alt_text(part), **(attributes or {})}
    given |= {"display": ""} if part.display else {}
    given |= {"tabindex": "0"} if part.tag == "x-diagram" else {}  # a wide one scrolls
    return Markup(tag_of(part.tag, given, _drawing(part, _theme_in(theme, room), room)))


def faults_in_room(part: Part, theme: Theme, room: Room) -> list[str]:
    """What even a desktop would not show. A diagram scrolls sideways rather than shrink too far."""
    return part_faults(part, theme, _chart_size(part, room.wide)) if part.tag == "x-chart" else []


def _theme_in(theme: Theme, room: Room) -> Theme:
    is_other = room.ground and contrast(room.ground, theme.background) > 1.25
    return on_ground(theme, room.ground, exact=False) if is_other else theme


def _drawing(part: Part, theme: Theme, room: Room) -> str:
    if chart := chart_of(part):
        sizes = (_chart_size(part, size) for size in (room.wide, room.narrow))
        drawn = (data_uri(draw_clear_chart(chart, theme, size, "svg", 1), "image/svg+xml") for size in sizes)
        return _by_window(*({"src": address} for address in drawn))
    if part.tag == "x-diagram":
        turned = replace(part, source=_ACROSS.sub(r"\1TD", part.source))
        is_too_wide = diagram_picture(part.source, theme).width * SMALLEST_TYPE / LETTERING > room.narrow[0]
        wide = _diagram(part, theme)
        return _by_window(wide, _diagram(turned, theme) if is_too_wide and turned != part else wide)
    if part.tag == "x-math":
        width, height, depth = formula_ems(part.source, part.display)
        svg = draw_formula(part.source, part.display, (width * 20, height * 20), _MARKER, 20, "svg", 1).decode()
        style = f"width:{width:.3f}em;height:{height:.3f}em;margin-bottom:{0 if part.display else -depth:.3f}em"
        return svg.replace(_MARKER, "currentColor").replace("<svg", f'<svg style="{style}"', 1)
    return (icon_picture(part.source, "currentColor") if part.tag == "x-icon" else qr_picture(part.source)).svg


def _by_window(wide: Mapping[str, str], narrow: Mapping[str, str]) -> str:
    variants = {"x-drawn": wide} if wide == narrow else {"x-drawn x-wide": wide, "x-drawn x-narrow": narrow}
    return "".join(tag_of("img", {"class": name, "alt": "", **picture}) for name, picture in variants.items())


def _chart_size(part: Part, room: Size) -> Size:
    chart, width = chart_of(part), min(max(room[0], 200), 1400)
    rows = 110 + 30 * len(chart.labels) if chart and chart.horizontal else 0
    return width, min(room[1], 900) or min(max(width * 0.52, 300, rows), max(460, min(rows, 1600)))


def _diagram(part: Part, theme: Theme) -> dict[str, str]:
    picture = diagram_picture(part.source, theme)
    zoom = min(DIAGRAM_TYPE / LETTERING, picture.largest_zoom)
    size = picture.width * zoom, picture.height * zoom
    drawn = picture.draw(size, "png", min(DIAGRAM_DENSITY, (DIAGRAM_PIXELS / size[0] / size[1]) ** 0.5))
    Image.open(io.BytesIO(drawn)).save(packed := io.BytesIO(), "WEBP", lossless=True, method=1, quality=20)
    style = f"--x-most:{size[0]:.0f}px;--x-least:{picture.width * SMALLEST_TYPE / LETTERING:.0f}px"
    return {"src": data_uri(packed.getvalue(), "image/webp"), "style": style}
