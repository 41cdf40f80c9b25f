"""Any HTML, laid out for one window. The engine is given only what is written here, which opens no file or address."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from html import escape
from math import ceil
from pathlib import Path

import numpy as np
from lxml import etree, html
from numpy.typing import NDArray

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.fonts import fallback_families, families, is_added
from omniio_langgraph.media.canvas.layout.engine import Box, Size, boxes_of, computed_colour, frames_of
from omniio_langgraph.media.canvas.pages.screen.drawings import Pictures, drawing_of
from omniio_langgraph.media.canvas.pages.screen.styles import PAINTS, Styles
from omniio_langgraph.media.canvas.pages.tags import in_style_element, tag_of
from omniio_langgraph.media.content.markup import INLINE

DESKTOP, PHONE = (1280, 800), (390, 800)
MOST_ELEMENTS, MOST_CSS = 40_000, 4_000_000  # characters, fonts apart
AT_REST = 3600.01  # seconds, by when every entrance has ended and most loops are beginning again
_ROOT = "x-root"
_KEPT = """body div p h1 h2 h3 h4 h5 h6 ul ol li dl dt dd section article header footer main nav aside figure hgroup
    figcaption blockquote pre hr img table caption thead tbody tfoot tr th td address details summary button label
    fieldset legend input form output center video audio"""
_UNSEEN = "head script style template noscript iframe object embed canvas source dialog link meta title"
_ATTRIBUTE = re.compile(
    r"id|class|dir|hidden|checked|name|slot|open|(col|row)span|width|height|start|type|display|role|(data|aria)-[a-z0-9-]+"
)
_GENERICS = {
    "Noto Sans": "sans-serif system-ui ui-sans-serif ui-rounded cursive fantasy",
    "XCharter": "serif ui-serif",
    "Fira Mono": "monospace ui-monospace",
}
_TICKED = ("radio", "checkbox", "hidden")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,[^()]*)?\)")
_FONT_FACE = re.compile(r"@font-face\s*\{[^{}]*\}")

Pixels = NDArray[np.uint8]


def on_white(pixels: Pixels) -> NDArray[np.int16]:
    return pixels[..., :3].astype(np.int16) + 255 - pixels[..., 3:]


def _shown_in(control: html.HtmlElement) -> str:
    """The engine draws no field, so a box with its words stands for one."""
    if control.tag == "select":
        return " ".join(
            one.text_content() for one in (control.xpath(".//option[@selected]") or control.xpath(".//option"))[:1]
        )
    is_bar = control.tag in ("progress", "meter") or control.get("type") in ("range", "color")
    return "" if is_bar else str(control.get("value") or control.text or control.get("placeholder") or "…")


def _open_tabs(root: html.HtmlElement) -> None:
    """As our script does when the page opens."""
    for row in {tab.getparent() for tab in root.xpath("//*[@role='tab']")}:
        tabs = row.xpath("*[@role='tab']")
        chosen = next((tab for tab in tabs if tab.get("aria-selected") == "true"), tabs[0])
        chosen.set("aria-selected", "true")
        closed = {tab.get("aria-controls") for tab in tabs if tab is not chosen}
        for panel in (one for one in root.iter() if one.get("id", "") in closed):
            panel.set("hidden", "")


class Screen:
    """Raises MediaError. It marks the elements of `root`, so give each screen its own."""

    def __init__(self, root: html.HtmlElement, size: Size, css: str = "") -> None:
        """`css` is trusted, and follows the page's."""
        self.size, self._pictures = size, Pictures()
        sheets = [_FONT_FACE.sub("", style.text or "") for style in root.iter("style") if style.get("media") != "print"]
        if sum(1 for _ in root.iter()) > MOST_ELEMENTS or sum(map(len, sheets)) > MOST_CSS:
            raise MediaError("The page is too large to draw without a browser.")
        etree.strip_elements(root, *_UNSEEN.split(), with_tail=False)
        _open_tabs(root)
        named, fallbacks = " ".join(sheets), fallback_families(root.text_content())
        stacks = {family: ",".join(f"'{one}'" for one in (family, *fallbacks)) for family in _GENERICS}
        generics = {name: stacks[family] for family, names in _GENERICS.items() for name in names.split()}
        own = filter(is_added, re.findall(r'"([^"\n]{1,80} u[0-9a-f]{8})"', named))
        self._families = {*_GENERICS, *fallbacks, *own, *(family for family in families() if family in named)}
        self._styles = Styles(root, self._pictures, generics, size[0])
        first = Path(__file__).with_name("screen.css").read_text("utf-8")
        first += (
            f"@layer x-screen{{html{{font-family:{generics['serif']}}}pre,code{{font-family:{generics['monospace']}}}}}"
        )
        try:
            sheets = [first, *self._styles.sheets(sheets), css]
            head = "".join(f"<style>{in_style_element(sheet)}</style>" for sheet in sheets)
            page = tag_of("html", self._attributes(root) | {"id": _ROOT}, f"<head>{head}</head>{self._inner(root)}")
        except RecursionError:
            raise MediaError("The page is nested too deeply to draw without a browser.") from None
        self._html = f"<!doctype html>{page}"

    @property
    def asks_containers(self) -> bool:
        return self._styles.asks_containers

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """By id."""
        return boxes_of(self._html, self.size, self._families)

    @property
    def height(self) -> float:
        return max(self.boxes[_ROOT].height, self.size[1])

    @property
    def screenfuls(self) -> int:
        return ceil((self.height - 2) / self.size[1])

    def pictures(self, tops: Sequence[float], scale: float = 1, mode: str = "") -> list[Pixels]:
        """The window, scrolled to each of these heights.

        For `css` to select, the root has `mode` as `data-x-mode`, and an inline element with an id has `data-x-inline`.
        """
        inline = {name: {"data-x-inline": ""} for name, box in self.boxes.items() if mode and not any(box[2:])}
        changes = [{_ROOT: {"style": f"transform:translateY({-top}px)", "data-x-mode": mode}} for top in tops]
        changes[0] = inline | changes[0]
        return frames_of(self._html, self.size, self._families, scale, [AT_REST] * len(tops), changes)

    def _element(self, element: html.HtmlElement) -> str:
        name = str(element.tag)
        if name == "svg":
            return drawing_of(element, self._paint)
        if name == "picture":
            return "".join(map(self._element, element.iter("img")))
        if "popover" in element.attrib:
            return ""
        if name in ("select", "textarea", "progress", "meter") or (
            name == "input" and element.get("type") not in _TICKED
        ):
            return tag_of("input-box", self._attributes(element) | {"data-x-tag": name}, escape(_shown_in(element)))
        attributes, inner = self._attributes(element), "" if name in ("video", "audio") else self._inner(element)
        if name == "img" and (picture := self._pictures.inert(element.get("src", ""))):
            attributes["src"] = picture
        if name == "video" and (picture := self._pictures.inert(element.get("poster", ""))):
            inner = tag_of("img", {"src": picture, "style": "display:block;width:100%;height:100%;object-fit:cover"})
        is_known = name in INLINE or name in _KEPT.split() or re.fullmatch(r"[a-z]+(-[a-z0-9]+)+", name)
        return tag_of(name if is_known else "span", attributes, inner)

    def _inner(self, element: html.HtmlElement) -> str:
        if element.tag == "details" and "open" not in element.attrib:
            return "".join(map(self._element, element.findall("summary")))
        return escape(element.text or "") + "".join(self._element(one) + escape(one.tail or "") for one in element)

    def _attributes(self, element: html.HtmlElement) -> dict[str, str]:
        kept = {name: value for name, value in element.attrib.items() if _ATTRIBUTE.fullmatch(name)}
        if element.tag == "a" and "href" in element.attrib:
            kept["href"] = "https://example.invalid/"  # only so that it is styled as a link
        return kept | {"style": self._styles.declarations(element.get("style", ""))}

    def _paint(self, shape: etree._Element) -> Mapping[str, str]:
        """The engine draws an SVG apart from its page, and knows only plain colours there."""
        style = self._styles.declarations(str(shape.get("style", "")))
        given = {name: str(shape.get(name)) for name in PAINTS if name in shape.attrib}
        given |= self._styles.paints.get(shape, {})
        given |= {name: value for name, value in re.findall(r"([\w-]+):([^;]*)", style) if name in PAINTS}
        for name, value in given.items():
            for _ in range(3):
                value = _VARIABLE.sub(lambda found: self._styles.variables.get(found[1], "currentColor"), value[:200])
            is_worked_out = re.fullmatch(r"\s*(color-mix|oklch|oklab|hsl|rgb)\([\w\s#%(),./+-]+", value)
            given[name] = (
                f"#{bytes(computed_colour(value)).hex()}" if is_worked_out and "url" not in value.lower() else value
            )
        return given | {"style": style if shape.tag == "svg" else ""}
