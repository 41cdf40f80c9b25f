"""The size and the picture of a diagram, an icon or a QR code on a printed page. Lengths are in points."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image

from omniio_langgraph.media.canvas.parts.diagrams import LETTERING, diagram_picture
from omniio_langgraph.media.canvas.parts.drawing import Part, alt_text, chart_of
from omniio_langgraph.media.canvas.parts.icons import icon_picture
from omniio_langgraph.media.canvas.parts.maths import formula_ems
from omniio_langgraph.media.canvas.parts.picture import Picture
from omniio_langgraph.media.canvas.parts.qr import qr_picture
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.office.paging import Setting

PIXELS = 3.2  # to a point: 230 dpi
CHART_ZOOM = 1.2  # brings its labels near the size of a table's text
QR_SIDE, QR_MODULE = 84, 1.6  # the least that a phone reads from paper at arm's length
SMALLEST_TYPE = {
    "x-diagram": 6.5,
    "x-math": 10,
}  # a formula has smaller signs still, and LibreOffice will not shrink it


def picture_of(part: Part, theme: Theme) -> Picture:
    if part.tag == "x-diagram":
        return diagram_picture(part.source, theme)
    return qr_picture(part.source) if part.tag == "x-qr" else icon_picture(part.source, theme.accent)


def on_paper(png: bytes) -> bytes:
    """With a white ground, or its lettering would vanish in Word's dark mode."""
    picture = Image.open(io.BytesIO(png)).convert("RGBA")
    Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB").save(
        packed := io.BytesIO(), "PNG"
    )
    return packed.getvalue()


def size_of(part: Part, setting: Setting) -> tuple[float, float]:
    """Of a part that stands alone. A diagram is lettered like a table, if the page has room for that."""
    if chart_of(part):
        return setting.chart_size
    picture, (width, height) = picture_of(part, setting.theme), setting.frame
    wanted = max(QR_SIDE / picture.width, QR_MODULE) if part.tag == "x-qr" else setting.size * 0.9 / LETTERING
    zoom = min(wanted, width / picture.width, height * 0.8 / picture.height)
    return picture.width * zoom, picture.height * zoom


def faults_of(parts: Sequence[Part], setting: Setting) -> Iterator[str]:
    """What is too large for the page to hold legibly."""
    for part in parts:
        if part.tag == "x-diagram":
            lettering = LETTERING * size_of(part, setting)[0] / picture_of(part, setting.theme).width
            advice = "Change its direction (LR or TD), or use fewer and shorter labels"
        elif part.tag == "x-math":
            lettering = setting.frame[0] / formula_ems(part.source, part.display)[0]
            advice = "Divide it into lines with `aligned`"
        else:
            continue
        if lettering < SMALLEST_TYPE[part.tag]:
            yield f"“{alt_text(part)[:50]}” fits the page only at {lettering:.1f} points. {advice}."
