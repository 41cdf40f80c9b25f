"""The pictures of a page that anyone may have written. Given the chance, the engine reads an SVG's from the disk."""

import base64
import io
import re
from collections.abc import Callable, Mapping
from urllib.parse import unquote_to_bytes

from lxml import etree
from PIL import Image

from omniio_langgraph.media.canvas.outlines import outlines_of
from omniio_langgraph.media.canvas.pages.embedding import data_uri
from omniio_langgraph.media.canvas.pages.tags import tag_of

MOST_PIXELS = 100_000_000  # in all of a page's pictures, which the engine holds unpacked
LONGEST_LABEL = 120
_RASTERS = ("PNG", "JPEG", "WEBP", "GIF")
_SHAPES = """svg g defs symbol use path circle ellipse rect line polyline polygon lineargradient radialgradient stop
    clippath mask marker pattern a"""
_PLAIN = re.compile(r"[\w\s#%(),.:;/*+-]*")  # the engine writes a drawing out again, so nothing may need escaping
_OUTSIDE = re.compile(r"url\((?!#)", re.IGNORECASE)

Paint = Callable[[etree._Element], Mapping[str, str]]


class Pictures:
    def __init__(self) -> None:
        self._room = MOST_PIXELS

    def inert(self, address: str) -> str:
        """A data address that holds only pixels or shapes. Empty for any other."""
        head, _, body = address.strip().partition(",")
        if not head.lower().startswith("data:"):
            return ""
        try:
            data = base64.b64decode(body) if head.lower().endswith(";base64") else unquote_to_bytes(body)
            return self._raster(data) if "svg" not in head.lower() else _vector(data)
        except (ValueError, OSError, RecursionError, etree.XMLSyntaxError, Image.DecompressionBombError):
            return ""

    def _raster(self, data: bytes) -> str:
        with Image.open(io.BytesIO(data), formats=_RASTERS) as picture:
            if picture.width * picture.height > self._room:
                return ""
            self._room -= picture.width * picture.height
            return data_uri(data, Image.MIME[picture.format or "PNG"])


def drawing_of(element: etree._Element, paint: Paint = lambda shape: {}) -> str:
    """Its shapes alone. `paint` gives the attributes that stand for what the page's CSS says of each."""
    name = str(element.tag).rpartition("}")[2]
    if name == "text":
        return _lettering(element, paint)
    if name.lower() not in _SHAPES.split():
        return ""
    given = {re.sub(r".*[}:](?=href$)", "", str(key)): str(value) for key, value in element.attrib.items()}
    attributes = {
        key: value
        for key, value in (given | dict(paint(element))).items()
        if re.fullmatch(r"[a-zA-Z][a-zA-Z0-9-]*", key) and _PLAIN.fullmatch(value) and not _OUTSIDE.search(value)
        if key.lower() != "href" or value.startswith("#")
    }
    return tag_of(name, attributes, "".join(drawing_of(child, paint) for child in element))


def _lettering(text: etree._Element, paint: Paint) -> str:
    """The engine sets no type in a drawing, so its words are given as one line of outlines."""
    own = {str(key): str(value) for key, value in text.attrib.items()} | dict(paint(text))
    inherited: dict[str, str] = {}
    for above in [one for one in text.iterancestors() if one.tag in ("g", "svg")][::-1]:
        inherited |= {str(key): str(value) for key, value in above.attrib.items()} | dict(paint(above))
    inherited |= own

    def number(value: str) -> float:
        found = re.match(r"\s*(-?\d{0,9}\.?\d{1,9})(r?em)?", value)
        return float(found[1]) * (16 if found[2] else 1) if found else 0

    x, y = (number(own.get(axis, "")) + number(own.get(f"d{axis}", "")) for axis in "xy")
    size = number(inherited.get("font-size", "")) or 16
    outlines = outlines_of(" ".join("".join(map(str, text.itertext())).split())[:LONGEST_LABEL])
    x -= size * outlines.width * {"middle": 0.5, "end": 1}.get(inherited.get("text-anchor", "").strip(), 0)
    y += size * 0.35 * (inherited.get("dominant-baseline") in ("middle", "central"))
    rings = ("M" + " ".join(f"{x + a * size:.2f},{y - b * size:.2f}" for a, b in ring) + "Z" for ring in outlines.rings)
    kept = {name: own[name] for name in ("fill", "opacity", "transform") if _PLAIN.fullmatch(own.get(name, "\0"))}
    return drawing_of(etree.Element("path", kept, d="".join(rings), stroke="none"))


def _vector(data: bytes) -> str:
    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False))
    drawing = drawing_of(root).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return drawing and data_uri(drawing.encode(), "image/svg+xml")
