"""A block's `svg` as a figure."""

import io
import re
from collections.abc import Sequence
from typing import Any

from lxml import etree
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.fonts import fallback_families
from omniio_langgraph.media.canvas.parts.picture import Picture
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.office.figures import Figure

LONGEST = 200_000  # characters
MOST_OBLONG = 100
SHARPNESS, LARGEST_SIDE = 4, 2000  # pixels to a point, and pixels
_POINTS = {"": 0.75, "px": 0.75, "pt": 1, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
_REFUSED = ("script", "image", "feImage", "foreignObject")
_LOADS = re.compile(r"""(?i)<!DOCTYPE|@import|url\(\s*+["']?+(?!#)|href\s*=\s*["'](?!#)""")


def with_drawings(document: Document, figures: Sequence[Figure], theme: Theme) -> tuple[Document, list[Figure]]:
    """Each drawing becomes a further picture, which its block then names."""
    blocks, every = [], list(figures)
    for number, block in enumerate(document.blocks, 1):
        if block.svg.strip():
            try:
                every.append(_figure(block.svg, theme))
            except MediaError as error:
                raise MediaError(f"The svg of block {number}: {error}") from None
            block = block.model_copy(update={"svg": "", "picture": len(every) - 1})
        elif block.picture is not None and block.picture >= len(figures):
            block = block.model_copy(update={"picture": None})  # or it would show a drawing
        blocks.append(block)
    return document.model_copy(update={"blocks": blocks}), every


def _figure(source: str, theme: Theme) -> Figure:
    root = _parsed(source)
    width, height = _size(root)
    words = ", ".join(" ".join("".join(text.itertext()).split()) for text in root.iter("{*}title", "{*}text"))
    fonts = ", ".join(f"'{family}'" for family in [theme.body_font, *fallback_families(words)])
    for element in root.iter("{*}*"):
        element.attrib.pop("font-family", None)
    usual = {"color": theme.ink, "fill": theme.ink, "font-size": "15", "font-family": fonts}
    root.attrib.update(usual | dict(root.attrib) | {"width": f"{width}pt", "height": f"{height}pt"})
    svg = etree.tostring(root, encoding="unicode")
    scale = min(SHARPNESS, LARGEST_SIDE / max(width, height))
    drawn = Image.open(io.BytesIO(Picture(svg, width, height, f"{words} {fonts}").draw((width, height), "png", scale)))
    on_paper = Image.alpha_composite(Image.new("RGBA", drawn.size, theme.background), drawn.convert("RGBA"))
    return Figure(on_paper, f"Drawing: {words}" if words else "Drawing", svg, width)


def _parsed(source: str) -> Any:
    if len(source) > LONGEST:
        raise MediaError(f"It is over {LONGEST:,} characters long. Attach it as a picture instead.")
    if found := _LOADS.search(source):
        raise MediaError(f"A drawing loads nothing, so `{found[0]}` is not allowed. Draw it with shapes and <text>.")
    if not re.search(r"<svg[^>]*\sxmlns\s*=", source):
        source = source.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    try:
        root = etree.fromstring(source.strip().encode(errors="replace"), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise MediaError(f"It is not well-formed ({error.msg}). Close each element, and write & as &amp;.") from None
    if etree.QName(root).localname != "svg":
        raise MediaError("It is no <svg> element. Put the shapes in one, with a viewBox.")
    if refused := next((name for name in _REFUSED if root.find(f".//{{*}}{name}") is not None), None):
        raise MediaError(f"<{refused}> is not allowed. Draw it with shapes and <text>.")
    return root


def _size(root: Any) -> tuple[float, float]:
    """In points. A drawing that states its size in cm or mm prints to scale."""
    width, height = (_points(root.get(side, "")) for side in ("width", "height"))
    if "viewBox" not in root.attrib and width and height:
        root.set("viewBox", f"0 0 {width / _POINTS['px']} {height / _POINTS['px']}")
    box = [_points(number) for number in root.get("viewBox", "").replace(",", " ").split()[2:]]
    if len(box) != 2 or not min(box) > max(box) / MOST_OBLONG:
        raise MediaError('It has no usable size. Give it one such as viewBox="0 0 240 160".')
    width = width or (height * box[0] / box[1] if height else box[0])
    return width, width * box[1] / box[0]


def _points(length: str) -> float:
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(|px|pt|mm|cm|in)", length.strip())
    return float(found[1]) * _POINTS[found[2]] if found else 0
