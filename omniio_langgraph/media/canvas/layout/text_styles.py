"""Working out what the text of an element inherits and overrides. The engine tells no computed style."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from omniio_langgraph.media.canvas.fonts import ARIMO, families, own_name
from omniio_langgraph.media.canvas.layout.engine import Size
from omniio_langgraph.media.canvas.layout.nodes import TextStyle, share_in
from omniio_langgraph.media.canvas.layout.values import colour_of, length_of, terms_of
from omniio_langgraph.media.canvas.theme import Theme

LARGEST = 2000  # pixels, of type
# These are ours to pass on to the engine, once they have been worked out and fitted.
TEXT_PROPERTIES = frozenset(
    {"font", "font-family", "font-size", "font-weight", "font-style", "line-height", "letter-spacing", "text-align"}
    | {"text-transform", "list-style", "list-style-type", "font-variant", "font-variant-caps"}
)
_GENERIC = {"serif": "XCharter", "georgia": "XCharter", "monospace": "Fira Mono", "courier new": "Fira Mono"}
_GENERIC |= {"arial": ARIMO, "helvetica": ARIMO, "times new roman": "XCharter", "garamond": "EB Garamond"}
_NAMED_SIZES = {
    "small": "13px",
    "medium": "16px",
    "large": "18px",
    "x-large": "24px",
    "smaller": "83%",
    "larger": "120%",
}
_FONT = re.compile(
    r"(?P<before>.*?)(?P<size>[\d.]+[a-z%]+|\w+\(.*?\))(?:\s*/\s*(?P<line>\S+))?\s+(?P<family>[^\d\s].*)"
)
_INHERITED = ("inherit", "unset", "")


def text_style(css: Mapping[str, str], parent: TextStyle, theme: Theme, page: Size) -> TextStyle:
    css = {name: value for name, value in _longhands(css).items() if value not in _INHERITED}
    given = css.get("font-size", "1em")
    size = length_of(_NAMED_SIZES.get(given, given), parent.size, parent.size, page)
    own: dict[str, Any] = {"size": min(max(parent.size if size is None else size, 0.1), LARGEST)}
    for name, value in css.items():
        word, length = value.lower(), None
        if name in ("line-height", "letter-spacing"):
            length = length_of(value, own["size"], own["size"], page)
        match name:
            case "font-family":
                own["family"] = _family(value, theme.heading_font, theme.body_font)
            case "font-weight":
                own["bold"] = word in ("bold", "bolder") or share_in(word, 0) >= 600
            case "font-style":
                own["italic"] = word != "normal"
            case "line-height":
                is_factor = not re.search("[a-z%]", word)
                own["line_height"] = 1.25 if length is None else length / (1 if is_factor else own["size"])
            case "letter-spacing":
                own["spacing"] = (length or 0) / own["size"]
            case "color":
                own["colour"] = colour_of(value, parent.colour) or parent.colour
            case "text-align" | "white-space":
                own["align" if name == "text-align" else "white_space"] = word
            case "text-transform":
                own["case"] = word
            case "font-variant" | "font-variant-caps":
                own["small_caps"] = "-caps" in word
                own |= {"case": "lowercase"} if word.startswith("all-") else {}
            case "text-decoration" | "text-decoration-line":
                own |= {"underline": "underline" in word, "struck": "line-through" in word}
            case "direction":
                own["rtl"] = word == "rtl"
            case "list-style" | "list-style-type":
                own["bullet"] = value
    return replace(parent, **own)


def _longhands(css: Mapping[str, str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in css.items():
        if name == "font" and (font := _FONT.fullmatch(value)):
            weight = re.search(r"\b(?:bold|\d00)\b", font["before"])
            found |= {"font-size": font["size"], "line-height": font["line"] or "normal", "font-family": font["family"]}
            found["font-weight"] = weight[0] if weight else "400"
            found["font-style"] = "italic" if "italic" in font["before"] else "normal"
            found["font-variant"] = "small-caps" if "small-caps" in font["before"] else "normal"
        elif name == "font" and value in _INHERITED:
            found = {name: value for name, value in found.items() if not name.startswith(("font", "line-height"))}
        else:
            found[name] = value
    return found


@lru_cache(256)
def _family(value: str, heading: str, body: str) -> str:
    """The first that there is. Failing all, the theme's."""
    ours = (heading, body)
    known = _GENERIC | {name.lower(): name for name in (*families(), *ours)}
    known |= {own_name(name).lower(): name for name in ours}
    named = (known.get(term.strip("\"'").lower()) for term in terms_of(value, ","))
    return next(filter(None, named), body)
