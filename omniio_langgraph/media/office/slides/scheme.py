"""The colours and fonts that a slide takes from its theme, as CSS."""

import colorsys
from functools import lru_cache
from typing import Any

from lxml import etree
from PIL import ImageColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsmap

from omniio_langgraph.media.canvas.fonts import ARIMO, families

# A deck names its fonts and does not hold them. It is laid out in the bundled one that is nearest in its widths.
OFFICE_FONTS = {ARIMO: "Arial", "XCharter": "Georgia", "Fira Mono": "Courier New"}
_SERIFS = ("georgia", "times", "cambria", "garamond", "palatino", "antiqua", "baskerville", "bookman", "constantia")
_WIDE = ("verdana", "segoe ui", "lucida sans", "lucida grande", "century gothic")
_NAMES = nsmap("a", "p", "r", "c")
_parsed = lru_cache(8)(parse_xml)
_FILLS = "a:noFill|a:solidFill|a:gradFill|a:blipFill|a:pattFill"


def found(element: Any, path: str) -> Any:
    """The first match, or None."""
    matches: Any = () if element is None else _compiled(path)(element)
    return matches[0] if len(matches) else None


def all_found(element: Any, path: str) -> list[Any]:
    return list(_compiled(path)(element))


@lru_cache(512)
def _compiled(path: str) -> Any:
    return etree.XPath(path, namespaces=_NAMES, regexp=False, smart_strings=False)


def tag_of(element: Any) -> str:
    return str(etree.QName(element).localname)


@lru_cache(256)
def stand_in(font: str) -> str:
    name = font.lower()
    if font in families():
        return font
    if any(word in name for word in ("courier", "consolas", "mono")):
        return "Fira Mono"
    if any(word in name for word in _WIDE):
        return "Open Sans"
    return "XCharter" if any(word in name for word in _SERIFS) or ("serif" in name and "sans" not in name) else ARIMO


class Scheme:
    """`pages` are a master, then any layout and slide on it, each of which may map the colours its own way."""

    def __init__(self, *pages: Any) -> None:
        self._theme = _parsed(pages[0].part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
        self.slots: dict[str, str] = {}
        self.slots = {tag_of(slot): self.colour(slot)[:7] for slot in all_found(self._theme, ".//a:clrScheme[1]/a:*")}
        maps = [one for page in pages for one in all_found(page.element, "p:clrMap|p:clrMapOvr/a:overrideClrMapping")]
        self.slots |= {name: self.slots.get(slot, "#000000") for name, slot in maps[-1].attrib.items()}
        self.heading, self.body = (
            str(found(self._theme, f".//a:{role}Font/a:latin/@typeface") or "Arial") for role in ("major", "minor")
        )

    def font(self, typeface: str) -> str:
        return self.heading if typeface.startswith("+mj") else self.body if typeface.startswith("+mn") else typeface

    def colour(self, holder: Any, own: str = "#000000") -> str:
        """As #rrggbbaa, of an element such as <a:solidFill>. `own` is what a theme's style calls phClr."""
        stated = found(holder, "a:srgbClr|a:schemeClr|a:sysClr|a:prstClr")
        if stated is None:
            return "#00000000"
        value = stated.get("lastClr") or stated.get("val", "")
        named = own if value == "phClr" else self.slots.get(value) or ImageColor.colormap.get(value.lower())
        try:
            shares = [channel / 255 for channel in ImageColor.getrgb(str(named or f"#{value}"))[:3]]
        except ValueError:
            shares = [0, 0, 0]
        (hue, light, saturation), alpha = colorsys.rgb_to_hls(*shares), 1.0
        for change in stated:
            kind, share = tag_of(change), int(change.get("val", 0)) / 100_000
            light = {"lumMod": light * share, "shade": light * share, "lumOff": light + share}.get(kind, light)
            light = 1 - (1 - light) * share if kind == "tint" else light
            alpha = share if kind == "alpha" else alpha
        channels = (*colorsys.hls_to_rgb(hue, min(max(light, 0), 1), saturation), alpha)
        return f"#{bytes(round(min(max(one, 0), 1) * 255) for one in channels).hex()}"

    def fill_of(self, properties: Any, reference: Any = None) -> tuple[Any, str]:
        """The element that fills a shape or a ground, its own or else the theme's that it names, with its phClr."""
        fill, number = found(properties, _FILLS), 0 if reference is None else int(reference.get("idx", 0))
        if fill is None and number:
            fill = found(self._theme, f".//a:{'bgFill' if number > 1000 else 'fill'}StyleLst/*[{number % 1000}]")
        return fill, self.colour(reference)[:7]

    def background(self, fill: Any, own: str = "#000000") -> str:
        if fill is None or tag_of(fill) in ("noFill", "blipFill"):
            return "none"
        if tag_of(fill) != "gradFill":
            return self.colour(found(fill, "a:bgClr") if tag_of(fill) == "pattFill" else fill, own)
        stops = sorted((int(stop.get("pos")) / 1000, self.colour(stop, own)) for stop in all_found(fill, "a:gsLst/*"))
        listed, angle = ",".join(f"{colour} {place}%" for place, colour in stops), found(fill, "a:lin/@ang")
        if found(fill, "a:path") is not None:
            return f"radial-gradient({listed})"
        return f"linear-gradient({int(angle or 0) / 60_000 + 90}deg,{listed})" if stops else "none"
