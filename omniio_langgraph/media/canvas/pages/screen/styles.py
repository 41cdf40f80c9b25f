"""A page's CSS for the engine: loading nothing, and with stand-ins for what only a browser draws."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2
from lxml.html import HtmlElement

from omniio_langgraph.media.canvas.layout.cascade import SELECTOR_ERRORS
from omniio_langgraph.media.canvas.pages.screen.drawings import Pictures

MOST_LOOKUPS = 150  # selectors that are matched here, each against every element
_GROUPS = ("media", "supports", "layer", "keyframes", "property")
_LOADS = ("src", "image", "image-set", "-webkit-image-set", "cross-fade", "element")
_UNKNOWN_SELECTORS = ("has", "lang", "dir")
_PSEUDO = re.compile("::?(?:before|after)")
PAINTS = (
    *("fill", "stroke", "stop-color", "text-anchor"),  # a rule with one of these is for a drawing
    *("stroke-width", "opacity", "fill-opacity", "stroke-opacity", "font-size"),
)

# The checks read these two, which are inherited: where the words' place, or their colour, is not a browser's.
LOOSE, TINTED = "--x-loose:1", "--x-tinted:1"
# For a declaration that matches, what is written after it.
_AMENDS = {
    r"float:": "float:none!important",  # it can make the engine loop for ever
    r"position:sticky": "position:relative;inset:auto!important",
    r"border-collapse:": "border-collapse:separate;border-spacing:0",
    r"(-webkit-)?background(-clip)?:.*\btext\b": f"background:none;color:var(--accent,gray)!important;{TINTED}",
    r"filter:.*blur\((?!0(px)?\))": "visibility:hidden",  # a glow would be a hard disc
    r"(text-shadow|mix-blend-mode|[\w-]*filter|-webkit-text-(fill|stroke)[\w-]*):(?!none|normal)": TINTED,
    r"overflow(-x|-inline)?:.*(auto|scroll)|(writing-mode|text-overflow|columns|column-\w+th|column-count):": LOOSE,
    r"animation(-iteration-count)?:.*infinite|animation-timeline:": f"{LOOSE};{TINTED}",
    r"grid-template-\w+:.*subgrid|(transform|translate|rotate|scale):(?!none)|(left|right|inset[\w-]*):-": LOOSE,
    r"box-shadow:.*inset.*(\d\dpx|vmax)|(color|background[\w-]*|--[\w-]+):.*light-dark": TINTED,
    r"background(-image)?:.*gradient": "--x-shaded:1",  # which is not drawn on an inline element
}


class Styles:
    """Rewriting marks the elements that some selectors match, so rewrite the sheets before writing any element."""

    def __init__(self, root: HtmlElement, pictures: Pictures, generics: Mapping[str, str], width: int) -> None:
        """`generics` has the list of families to write for `serif` and its like."""
        self._root, self._pictures, self._generics = cssselect2.ElementWrapper.from_html_root(root), pictures, generics
        self._container = width * (0.42 if width > 800 else 0.9)  # a guess: a column, or the whole of a phone
        self._lookups, self._marks = 0, dict[str, int]()
        self._placed, self._holders = set[HtmlElement](), set[HtmlElement]()
        self.variables: dict[str, str] = {}  # the root's, or else the first that any rule gives
        self.paints: dict[HtmlElement, dict[str, str]] = {}  # of shapes, to which the engine applies no CSS
        self.asks_containers = False  # the engine knows none, so its layout may be far from a browser's

    def sheets(self, sheets: Sequence[str]) -> list[str]:
        written = [self._contents(tinycss2.parse_stylesheet(css, True, True)) for css in sheets]
        # The engine places a box within its parent, where a browser looks for the nearest that has a position.
        for holder in self._holders - self._placed - {None}:
            frame = next((one for one in holder.iterancestors() if one in self._placed), holder)
            if frame.tag != "body":
                frame.set("style", f"{LOOSE};{TINTED};{frame.get('style', '')}")
        return written

    def declarations(self, css: str) -> str:
        return self._contents([one for one in tinycss2.parse_blocks_contents(css) if one.type == "declaration"])

    def _contents(self, items: Sequence[Any]) -> str:
        written, amends = [], []
        for item in items:
            if item.type == "declaration" and (value := self._value(item.value, item.lower_name)) is not None:
                value = "var(--x-counted)" if item.lower_name == "content" and "counter(" in value else value
                name = tinycss2.serialize_identifier(item.name)
                written.append(f"{name}:{value}{'!important' * item.important};")
                said = f"{item.lower_name}:{value.strip()[:300].lower()}"
                if said == "isolation:isolate":
                    written.insert(0, "z-index:0;")
                amends += [f"{amend};" for pattern, amend in _AMENDS.items() if re.match(pattern, said)]
            elif item.type == "qualified-rule":
                inner = tinycss2.parse_blocks_contents(item.content, True, True)
                self._note(item.prelude, [one for one in inner if one.type == "declaration"])
                written.append(f"{self._selector(item.prelude)}{{{self._contents(inner)}}}")
            elif item.type == "at-rule" and item.lower_at_keyword in _GROUPS:
                inner = tinycss2.parse_blocks_contents(item.content or (), True, True)
                block = ";" if item.content is None else f"{{{self._contents(inner)}}}"
                written.append(f"@{item.lower_at_keyword} {self._value(item.prelude, '') or ''}{block}")
            elif item.type == "at-rule":
                self.asks_containers |= item.lower_at_keyword in ("container", "scope")
        return "".join(written + amends)

    def _value(self, tokens: Sequence[Any], name: str) -> str | None:
        """None if it cannot be kept."""
        written = [self._token(token, name) for token in tokens]
        return None if None in written else "".join(filter(None, written))

    def _token(self, token: Any, name: str) -> str | None:
        function = token.lower_name if token.type == "function" else ""
        if token.type == "error" or function in _LOADS:
            return None
        if token.type == "url" or function == "url":
            target = (
                token.value if token.type == "url" else "".join(str(getattr(a, "value", "")) for a in token.arguments)
            )
            return f'url("{picture}")' if (picture := self._pictures.inert(target)) else "none"
        if function or token.type.endswith(" block"):
            opening, closing = (f"{tinycss2.serialize_identifier(token.name)}(", ")") if function else token.type[:2]
            inner = self._value(token.arguments if function else token.content, name)
            return None if inner is None else f"{opening}{inner}{closing}"
        if token.type == "dimension" and token.lower_unit.startswith("cq"):
            self.asks_containers = True
            return f"{token.value * self._container / 100:.2f}px"
        if token.type == "ident" and name.startswith(("font", "--")) and token.lower_value in self._generics:
            return self._generics[token.lower_value]
        return " " if token.type == "comment" else str(token.serialize())

    def _selector(self, tokens: Sequence[Any]) -> str:
        """With an attribute in place of each test that the engine lacks."""
        written: list[str] = []
        for token in tokens:
            if token.type != "function":
                written.append(token.serialize())
            elif token.lower_name in _UNKNOWN_SELECTORS and written[-1:] == [":"]:
                written[-1] = f'[data-x-is~="{self._mark(":" + token.serialize())}"]'
            else:
                written.append(f"{tinycss2.serialize_identifier(token.name)}({self._selector(token.arguments)})")
        return "".join(written)

    def _mark(self, test: str) -> int:
        if test not in self._marks:
            self._marks[test] = len(self._marks)
            for element in self._matching(test):
                element.set("data-x-is", f"{element.get('data-x-is', '')} {self._marks[test]}")
        return self._marks[test]

    def _note(self, prelude: Sequence[Any], declarations: Sequence[Any]) -> None:
        selector = tinycss2.serialize(prelude).strip()
        values = {one.name: tinycss2.serialize(one.value).strip() for one in declarations}
        if selector in (":root", "html", "body"):
            self.variables |= {name: value for name, value in values.items() if name.startswith("--")}
        self.variables = {name: value for name, value in values.items() if name.startswith("--")} | self.variables
        if values.get("position", "static") != "static":
            self._note_position(selector, values["position"])
        if values.keys() & PAINTS[:4]:
            for shape in self._matching(selector):
                self.paints.setdefault(shape, {}).update({name: values[name] for name in PAINTS if name in values})
        if "counter(" in values.get("content", ""):
            counts = Counter[HtmlElement]()
            for element in self._matching(_PSEUDO.sub("", selector)):
                counts[group := _group_of(element)] += 1
                element.set(
                    "style", f"--x-counted:{_counted(values['content'], counts[group])};{element.get('style', '')}"
                )
        if _PSEUDO.search(selector) and values.get("display") == "block":
            # The engine gives it a line of its own only in an element that holds another block.
            for element in self._matching(_PSEUDO.sub("", selector)):
                if element.tag in ("h1", "h2", "h3", "h4", "p") and element.find("x-block") is None:
                    element.append(element.makeelement("x-block", {"style": "display:block"}))

    def _note_position(self, selector: str, position: str) -> None:
        owner = _PSEUDO.sub("", selector)
        for element in self._matching(owner):
            if owner == selector:
                self._placed.add(element)
            if position == "absolute":
                self._holders.add(element.getparent() if owner == selector else element)

    def _matching(self, selector: str) -> Iterator[HtmlElement]:
        self._lookups += 1
        with suppress(*SELECTOR_ERRORS):
            for found in self._root.query_all(selector) if self._lookups <= MOST_LOOKUPS else ():
                yield found.etree_element


def _counted(content: str, number: int) -> str:
    """As one string, since the engine has no counters and shows only the first of several strings."""
    written = f"{number:02}" if "leading-zero" in content else str(number)
    tokens = [one for one in tinycss2.parse_component_value_list(content) if one.type in ("string", "function")]
    return json.dumps("".join(one.value if one.type == "string" else written for one in tokens), ensure_ascii=False)


def _group_of(element: HtmlElement) -> HtmlElement:
    """What it is counted within: the nearest element that holds several of its like."""
    above = (
        one
        for one in element.iterancestors()
        if sum(next(part.iter(element.tag), None) is not None for part in one) > 1
    )
    return next(above, element)
