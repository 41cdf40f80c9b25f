"""Labels that SVG text would garble, typeset separately and put back as outlines.

The SVG renderer overlaps the letters of an Indic syllable, and spaces a line by one font however many it needs.
"""

import base64
import re
from pathlib import Path
from typing import Any

from lxml import etree

from omniio_langgraph.media.canvas.fonts import fallback_families
from omniio_langgraph.media.canvas.parts.diagram_svg import SVG, hex_colour
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.canvas.typeset import typeset

_TEMPLATE = Path(__file__).with_name("labels.typ")
_GARBLED = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff\u2600-\u27bf\U0001f000-\U0001faff]")
_ASCENT, _HEIGHT = 1.5, 2.25  # of a label's page, in ems


def outline_labels(root: Any, families: list[str], theme: Theme) -> None:
    rows = [row for text in root.iter(f"{SVG}text") for row in text.xpath("*[@x]") or [text]]
    rows = [row for row in rows if _GARBLED.search(_words(row)) or len(fallback_families(_words(row))) > 2]
    if not rows:
        return
    labels = [{"words": _words(row), "colour": _colour(row, theme)} for row in rows]
    pages = typeset(_TEMPLATE, {"fonts": families, "labels": labels}, format="svg")
    for row, page in zip(rows, pages, strict=True):
        _replace(row, page)


def _words(row: Any) -> str:
    return "".join(row.itertext())


def _inherited(row: Any, name: str) -> str:
    """What the nearest element says of this, in its style or as an attribute. Style sheets are not read."""
    for element in (row, *row.iterancestors()):
        if styled := re.search(rf"(?<![-\w]){name}:\s*([^;!]+)", element.get("style", "")):
            return styled[1].strip()
        if value := element.get(name):
            return str(value)
    return ""


def _colour(row: Any, theme: Theme) -> str:
    if row.xpath("ancestor::*[contains(@class, ' accent') or contains(@class, 'section-root')]"):
        return theme.on_accent
    own = hex_colour(_inherited(row, "fill")) if row.xpath("ancestor::*[contains(@class, 'node')]") else None
    return own or theme.ink


def _length(value: str, em: float) -> float:
    number = re.match(r"-?\d*\.?\d+", value)
    return float(number[0]) * (em if value.endswith("em") else 1) if number else 0


def _replace(row: Any, page: bytes) -> None:
    text = row if row.tag == f"{SVG}text" else row.getparent()
    em = _length(_inherited(row, "font-size"), 16) or 16
    x, y = (_length(row.get(name) or text.get(name, ""), em) for name in "xy")
    y += _length(row.get("dy") or text.get("dy", ""), em)
    y += em * 0.3 * (_inherited(row, "dominant-baseline") in ("middle", "central"))
    ems = float(etree.fromstring(page).get("viewBox").split()[2]) / 100
    room = row.xpath("ancestor::*[contains(@class, 'node')]/*[contains(@class, 'label-container')]/@width")
    em = min([em, *((float(width) - 16) / ems for width in room if ems and float(width) > 16)])
    centred = row.xpath("ancestor::*[@class='label'][starts-with(@transform, 'translate(0,')]")
    share = {"middle": 0.5, "end": 1}.get(_inherited(row, "text-anchor"), 0.5 if centred else 0)
    box = {"x": x - share * ems * em, "y": y - _ASCENT * em, "width": ems * em, "height": _HEIGHT * em}
    image = etree.Element(f"{SVG}image", {name: str(length) for name, length in box.items()})
    image.set("href", f"data:image/svg+xml;base64,{base64.b64encode(page).decode()}")
    image.set("transform", text.get("transform", ""))
    text.addnext(image)
    row.set("visibility", "hidden")  # it stays, for the diagram's description
