"""Settling which rules apply to each element, so that every output is made from the same styles."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import cssselect2
import tinycss2

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.layout.animations import animations_in, ending_of
from omniio_langgraph.media.canvas.layout.engine import Size
from omniio_langgraph.media.canvas.layout.nodes import Node, TextStyle
from omniio_langgraph.media.canvas.layout.page_rules import page_rule, rules_for
from omniio_langgraph.media.canvas.layout.sanitise import Declarations, Markup, declarations_in, value_problem
from omniio_langgraph.media.canvas.layout.text_styles import TEXT_PROPERTIES, text_style
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content.markup import INLINE

SELECTOR_ERRORS = (cssselect2.SelectorError, AttributeError, StopIteration)  # the last two for `:nth-child(n+)`
LONGEST_VALUE = 20_000  # characters. Variables that name each other can double one at every step
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\((?:[^()]|\([^()]*\))*\))*))?\)")
_OF_A_CONTAINER = re.compile(r"(?<=\d)cq(w|h|i|b|min|max)\b")
_PLAIN = re.compile(r"""[\w\s.,'"%()-]+""")
_RISES = {"sup": 1, "sub": -1}
_PARTS_OF_A_TABLE = {"table": "table", "tr": "table-row", "td": "table-cell", "th": "table-cell", "li": "list-item"}
_PARTS_OF_A_TABLE |= dict.fromkeys(("thead", "tbody", "tfoot"), "table-row-group")


class Cascade:
    def __init__(self, markup: Markup, theme: Theme, page: Size) -> None:
        self._markup, self._theme, self._page = markup, theme, page
        rules = list(rules_for(markup.rules, page))
        self._matcher = _matcher(rule for rule in rules if rule.type == "qualified-rule")
        self._margins = [
            (name.replace("margin", "padding"), value, False)
            for name, value in page_rule(rules).items()
            if name.startswith("margin")
        ]
        self.keyframes = {
            tinycss2.serialize(rule.prelude).strip(): rule
            for rule in rules
            if rule.type == "at-rule" and rule.lower_at_keyword == "keyframes"
        }
        self.asks_containers = False  # whether a length is in `cqw` or its like, which are taken for the page's

    def tree(self, variables: Mapping[str, str], *, rtl: bool) -> Node:
        """The body. Raises MediaError."""
        body = self._markup.body
        root = cssselect2.ElementWrapper.from_html_root(body.getparent())
        style = TextStyle(self._theme.body_font, rtl=rtl)
        top = self._node("html", self._declared(root)[None], {}, style, variables)
        wrapper = next(one for one in root.iter_children() if one.etree_element is body)
        return self._element(wrapper, top[0].text_style, top[1])

    def _element(self, wrapper: Any, parent: TextStyle, variables: Mapping[str, str]) -> Node:
        element, declared = wrapper.etree_element, self._declared(wrapper)
        node, variables = self._node(element.tag, declared[None], dict(element.attrib), parent, variables)
        node.children = [element.text or ""]
        for child in wrapper.iter_children():
            inner = self._element(child, node.text_style, variables)
            node.children += [*([] if inner["display"] == "none" else [inner]), child.etree_element.tail or ""]
        for name, place in (("before", 0), ("after", len(node.children) + 1)):
            if name not in declared:
                continue
            pseudo, _ = self._node("span", declared.get(name, []), {"aria-hidden": "true"}, node.text_style, variables)
            strings = [
                one.value for one in tinycss2.parse_component_value_list(pseudo["content"]) if one.type == "string"
            ]
            if strings and pseudo["display"] != "none" and not node.is_picture:
                pseudo.children = ["".join(strings)]
                node.children.insert(place, pseudo)
        if node.tag == "li":
            marker, _ = self._node("span", declared.get("marker", []), {}, node.text_style, variables)
            node.attributes["data-marker"] = f"#{bytes(marker.text_style.colour).hex()}"
        return node

    def _declared(self, wrapper: Any) -> dict[str | None, Declarations]:
        """In the order in which they apply, for the element (under None) and each of its pseudo-elements."""
        found: dict[str | None, Declarations] = {None: []}
        for matcher in (_base(), self._matcher):
            found[None] += self._hints(wrapper.etree_element) if matcher is self._matcher else []
            for *_, pseudo, declarations in matcher.match(wrapper):
                found.setdefault(pseudo, []).extend(declarations)
        found[None] += declarations_in(wrapper.etree_element.get("style", ""))
        return {pseudo: sorted(some, key=lambda one: one[2]) for pseudo, some in found.items()}

    def _hints(self, element: Any) -> Declarations:
        """What its attributes say, which any rule overrides."""
        names = {"align": "text-align", "valign": "vertical-align"}
        if element.tag in ("svg", "g", "text", "tspan"):
            names = {name: name for name in ("font-size", "font-weight", "font-family", "font-style", "letter-spacing")}
        hints = [(names[name], value, False) for name, value in element.items() if name in names]
        table = next(element.iterancestors("table"), None) if element.tag in ("td", "th") else None
        if table is not None and table.get("border", "0") != "0":
            hints.append(("border", "1px solid", False))
        margins = self._margins if element.tag == "body" else []
        return [*(one for one in hints if _PLAIN.fullmatch(one[1])), *margins]

    def _node(
        self, tag: str, declared: Declarations, attributes: dict[str, str], parent: TextStyle, known: Mapping[str, str]
    ) -> tuple[Node, Mapping[str, str]]:
        variables = dict(known)
        own = [(name, value) for name, value, _ in declared if name.startswith("--")]
        for name, value in own * 2:  # twice, since one may name another that follows it
            variables[name] = _filled(value, variables if name not in value else known)
        css = {"display": "inline" if tag in INLINE else _PARTS_OF_A_TABLE.get(tag, "block")}
        for name in (name for name in ("width", "height") if _is_size(tag, attributes.get(name))):
            css[name] = attributes[name] + "px" * attributes[name][-1].isdigit()
        css |= {"direction": attributes["dir"]} if attributes.get("dir") in ("ltr", "rtl") else {}
        for name, value, _ in declared:
            css.pop(name, None)  # so that it follows any shorthand that it overrides
            css[name], asks = _OF_A_CONTAINER.subn(_of_the_page, _filled(value, variables))
            self.asks_containers |= bool(asks)
        if css.get("filter", "none") != "none" and tag != "img":
            raise MediaError("CSS `filter` is drawn only on an <img>. Use a gradient or a box-shadow.")
        animations = animations_in(css, self.keyframes, lambda value: _filled(value, variables))
        ending = ending_of(animations)
        if problems := list(filter(None, (value_problem(*one) for one in (css | ending).items()))):
            raise MediaError(" ".join(problems))
        style = text_style(css | ending, parent, self._theme, self._page)
        if "href" in attributes or tag in _RISES:
            style = replace(style, link=attributes.get("href", style.link), rise=_RISES.get(tag, style.rise))
        css = {name: value for name, value in (css | {n: variables[n] for n, _ in own}).items() if value}
        attributes = {name: _filled(value, variables) for name, value in attributes.items() if name != "style"}
        rest = ({name: value for name, value in one.items() if name not in TEXT_PROPERTIES} for one in (css, ending))
        return Node(tag, style, next(rest), attributes, ending=next(rest), animations=animations), variables


def _is_size(tag: str, value: str | None) -> bool:
    return tag not in ("rect", "marker") and bool(value and re.fullmatch(r"\d+(?:\.\d+)?(?:px|%|mm|cm|in|pt)?", value))


def _of_the_page(unit: re.Match[str]) -> str:
    return "v" + {"i": "w", "b": "h"}.get(unit[1], unit[1])


def _filled(value: str, variables: Mapping[str, str]) -> str:
    if "var(" not in value:
        return value
    value = _VARIABLE.sub(lambda found: variables.get(found[1]) or _filled(found[2] or "", variables), value).strip()
    if len(value) > LONGEST_VALUE:
        raise MediaError(f"A CSS variable grows past {LONGEST_VALUE:,} characters. Simplify it.")
    return value


def _matcher(rules: Iterable[Any]) -> Any:
    matcher = cssselect2.Matcher()
    for rule in rules:
        selectors, declarations = _compiled(rule)
        for selector in selectors:
            matcher.add_selector(selector, declarations)
    return matcher


@lru_cache(2048)
def _compiled(rule: Any) -> tuple[list[Any], Declarations]:
    try:
        return cssselect2.compile_selector_list(rule.prelude), declarations_in(rule.content)
    except SELECTOR_ERRORS:
        raise MediaError(f"The CSS selector `{tinycss2.serialize(rule.prelude).strip()[:60]}` is wrong.") from None


@cache
def _base() -> Any:
    return _matcher(tinycss2.parse_stylesheet(Path(__file__).with_name("base.css").read_text("utf-8"), True, True))
