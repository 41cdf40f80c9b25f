"""Writing an element so that every parser reads it back alike: each `<` in the result begins a tag of ours."""

from collections.abc import Mapping
from html import escape

_EMPTY = ("br", "col", "hr", "img", "input", "wbr")


def tag_of(name: str, attributes: Mapping[str, str], inner: str = "") -> str:
    """`inner` is markup. The names are trusted, and must not be of an element that holds raw text, such as style."""
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>" + ("" if name in _EMPTY else f"{inner}</{name}>")


def in_style_element(css: str) -> str:
    """Unable to close its element. Any other `<` must stay, as in `@media (width < 40rem)`."""
    return css.replace("</", "<\\/")
