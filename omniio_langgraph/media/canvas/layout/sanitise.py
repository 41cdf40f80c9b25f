"""Holding a model's HTML and CSS to what is only data: no script, no file, no address.

Scripts and event handlers are taken out. Whatever else would be lost or drawn wrongly is refused, all of it at once and
by name, so that its writer can mend it in one go.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tinycss2
import yaml
from lxml import etree, html

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.markup import INLINE, parse_fragment

MOST_CHARACTERS, MOST_ELEMENTS, DEEPEST, MOST_RULES = 200_000, 3000, 40, 1500
PARTS = frozenset({"x-chart", "x-diagram", "x-math", "x-icon", "x-qr"})
_BLOCKS = """body div p h1 h2 h3 h4 h5 h6 ul ol li dl dt dd section article header footer main nav aside figure
    figcaption blockquote pre hr img table thead tbody tfoot tr th td address hgroup svg caption colgroup
    col"""
_IN_SVG = """g path circle ellipse rect line polyline polygon defs lineargradient radialgradient stop clippath marker
    text tspan"""
_ON_THE_WEB = "video audio details summary button pattern"
_CONTROLS = "model-viewer source form fieldset legend label input select optgroup option textarea output progress meter"
_CONTROL_NAMES = re.compile(
    r"x-[a-z-]+|type|value|for|min|max|step|checked|selected|disabled|readonly|required|placeholder|rows|cols|label"
    r"|pattern|m(?:in|ax)length|inputmode|autocomplete|popover(?:target(?:action)?)?|download|target"
    r"|slot|auto-rotate|camera-orbit|colou?r|scale"
)
_DROPPED = ("script", "noscript", "template", "title", "meta", "desc")
_ATTRIBUTES = """id class style alt src href width height colspan rowspan start name display dir lang role title
    aria-hidden aria-label data-fit data-role viewbox preserveaspectratio d points x y x1 x2 y1 y2 cx cy r rx ry fx fy
    offset transform fill fill-opacity fill-rule opacity stroke stroke-width stroke-opacity stroke-linecap
    stroke-linejoin stroke-dasharray stroke-dashoffset pathlength stop-color stop-opacity gradientunits
    gradienttransform clip-path marker-start marker-end markerwidth markerheight refx refy orient markerunits dx dy
    text-anchor dominant-baseline alignment-baseline baseline-shift font-size font-weight font-family font-style
    letter-spacing span align valign border data-field"""
_WEB_ATTRIBUTES = "controls loop muted autoplay playsinline open scope"
_WEB_NAMES = re.compile(r"(?:data|aria)-(?!x-)[a-z0-9-]+|datetime|reversed|hidden|tabindex|pattern(?:units|transform)")
REMEMBERED = 4096
_TANGLED = re.compile(r"""[\\"'{\[]|/\*""")
_ENDLESS_NUMBER = re.compile(r"(?<!\d)\d{300}")  # past what a float holds, and Python's `int` refuses more
_LINK = re.compile(r"(?:https?://|mailto:|tel:|#)[^\s\x00-\x1f]*", re.IGNORECASE)
_LOADS = ("url", "src", "image", "image-set", "-webkit-image-set", "cross-fade", "element", "expression")

Declarations = list[tuple[str, str, bool]]  # a property, its value, and whether it is important


@dataclass(frozen=True)
class Markup:
    """What is left is safe to lay out, or to put in a web page."""

    body: html.HtmlElement
    rules: list[Any]  # tinycss2's, from `css` and then from each <style>

    @property
    def css(self) -> str:
        return str(tinycss2.serialize(self.rules)).replace("</", "<\\/")  # it must not close its <style>


def sanitised(markup: str, css: str = "", *, for_web: bool = False) -> Markup:
    """Raises MediaError. A browser draws all of CSS, so `for_web` refuses only what would load something."""
    if len(markup) + len(css) > MOST_CHARACTERS:
        raise MediaError(f"The HTML and CSS have more than {MOST_CHARACTERS:,} characters. Shorten them.")
    body = parse_fragment(markup)
    sheets = [css, *(style.text or "" for style in body.iter("style"))]
    etree.strip_elements(body, "style", *_DROPPED, with_tail=False)
    elements = list(body.iter())
    if len(elements) > MOST_ELEMENTS or any(len(list(one.iterancestors())) > DEEPEST for one in elements):
        raise MediaError(f"The HTML has more than {MOST_ELEMENTS} elements, or is nested more than {DEEPEST} deep.")
    if any(map(_ENDLESS_NUMBER.search, [*sheets, *(value for one in elements for value in one.attrib.values())])):
        raise MediaError("A number in the HTML or CSS has hundreds of digits. Give an ordinary one.")
    try:
        read = [_read(sheet, for_web) for sheet in sheets]
        rules = [rule for some, _ in read for rule in some]
        problems = [problem for element in elements for problem in _cleaned(element, for_web)]
        problems += (problem for _, some in read for problem in some)
    except RecursionError:
        raise MediaError("The CSS is nested too deeply. Flatten it.") from None
    if len(rules) > MOST_RULES:
        problems.append(f"There are more than {MOST_RULES} CSS rules.")
    if problems:
        raise MediaError(" ".join(list(dict.fromkeys(problems))[:12]))
    return Markup(body, rules)


def declarations_in(block: Any) -> Declarations:
    """Of a rule's content or a `style` attribute, less those that a canvas ignores."""
    if isinstance(block, str):
        return [one for piece in _pieces(block) for one in _declared(piece)]
    return [
        (
            one.name if one.name.startswith("--") else one.lower_name,
            tinycss2.serialize(one.value).strip(),
            one.important,
        )
        for one in tinycss2.parse_blocks_contents(block, True, True)
        if one.type == "declaration" and not _is_among(one.lower_name, "ignored")
    ]


def _pieces(style: str) -> list[str]:
    """A `style` attribute's declarations recur, so they are read one by one, unless a semicolon may be no end."""
    pieces = style.split(";")
    return [style] if _TANGLED.search(style) or any(one.count("(") != one.count(")") for one in pieces) else pieces


@lru_cache(REMEMBERED)
def _declared(piece: str) -> Declarations:
    return declarations_in(tinycss2.parse_component_value_list(piece))


@lru_cache(REMEMBERED)
def _piece_problems(piece: str, for_web: bool) -> list[str]:
    return list(_block_problems(piece, for_web))


@lru_cache(64)
def _read(sheet: str, for_web: bool) -> tuple[list[Any], list[str]]:
    """Its rules and their problems. The pages of one deliverable share their style sheets."""
    rules = tinycss2.parse_stylesheet(sheet, True, True)
    _check_depth(rules)
    return rules, list(_rule_problems(rules, for_web))


def _check_depth(tokens: Sequence[Any], depth: int = 0) -> None:
    """Whatever reads the rules later needs more of the stack for each level than the parser did."""
    for token in tokens:
        for inner in filter(None, (getattr(token, name, None) for name in ("prelude", "content", "arguments"))):
            if depth == DEEPEST:
                raise RecursionError
            _check_depth(inner, depth + 1)


def value_problem(name: str, value: str) -> str:
    """For a value that the engine would draw wrongly. A variable can hide one, so ask again once those are set."""
    refused = _table()["refused_values"].get(name)
    found = re.search(refused, value, re.IGNORECASE) if refused else None
    return f"CSS `{name}: {value[:40]}` cannot be drawn. Leave `{found[0].rstrip('(')}` out." if found else ""


def _cleaned(element: html.HtmlElement, for_web: bool) -> Iterator[str]:
    """Takes out the attributes that are not allowed, and gives the problems."""
    tag = str(element.tag)
    if tag not in {*INLINE, *PARTS, *f"{_BLOCKS} {_IN_SVG} {_ON_THE_WEB * for_web} {_CONTROLS * for_web}".split()}:
        yield f"<{tag[:40]}> is not allowed. {_table()['instead_of_tags'].get(tag, 'Leave it out')}."
    if tag in PARTS and len(element):
        yield f"<{tag}> holds text only. Write `<` as `&lt;`, and close it with </{tag}>."
    allowed = f"{_ATTRIBUTES} {_WEB_ATTRIBUTES * for_web}".split()
    attributes = element.attrib.items()
    element.attrib.clear()  # lxml cannot delete one by a name such as `{`, which HTML allows
    for name, value in attributes:
        is_stray = (name == "href" and (tag != "a" or not _LINK.fullmatch(value.strip()))) or (
            name == "src" and tag not in ("img", "video", "audio", "model-viewer")
        )
        if (
            name not in allowed and not (for_web and (_WEB_NAMES.fullmatch(name) or _CONTROL_NAMES.fullmatch(name)))
        ) or is_stray:
            continue
        element.set(name, value)
        if name == "style":
            yield from (problem for piece in _pieces(value) for problem in _piece_problems(piece, for_web))
        elif name in ("fill", "stroke", "clip-path", "marker-start", "marker-end"):
            yield from _loading(tinycss2.parse_component_value_list(value))


def _rule_problems(rules: Sequence[Any], for_web: bool) -> Iterator[str]:
    groups = (
        ("keyframes", "media", "supports", "container", "layer", "scope", "starting-style")
        if for_web
        else ("keyframes", "media")
    )
    for rule in rules:
        yield from _loading(getattr(rule, "prelude", ()))
        if rule.type == "error":
            yield f"The CSS does not parse at line {rule.source_line}: {rule.message}"
        elif rule.type == "qualified-rule":
            yield from _block_problems(rule.content, for_web)
        elif rule.type == "at-rule" and (_is_flat(rule) if for_web else rule.lower_at_keyword == "page"):
            yield from _loading(rule.content or ())
        elif rule.type == "at-rule" and (rule.lower_at_keyword not in groups or rule.content is None):
            fonts = ", and name a bundled font" * (rule.lower_at_keyword in ("import", "font-face"))
            yield f"CSS `@{rule.lower_at_keyword[:40]}` is not allowed. Leave it out{fonts}."
        elif rule.type == "at-rule":
            yield from _rule_problems(tinycss2.parse_rule_list(rule.content, True, True), for_web)


def _is_flat(rule: Any) -> bool:
    """An at-rule of the web that holds no other rules."""
    return rule.lower_at_keyword in ("property", "page") or (rule.lower_at_keyword == "layer" and rule.content is None)


def _block_problems(block: Any, for_web: bool) -> Iterator[str]:
    yield from _loading(tinycss2.parse_component_value_list(block) if isinstance(block, str) else block)
    for one in () if for_web else tinycss2.parse_blocks_contents(block, True, True):
        if one.type in ("qualified-rule", "at-rule"):
            yield "CSS rules cannot be nested. Write each selector out."
        elif one.type == "declaration" and not one.name.startswith("--"):
            name = one.lower_name
            if not _is_among(name, "drawn") and not _is_among(name, "ignored"):
                yield f"CSS `{name[:40]}` cannot be drawn: {_table()['instead'].get(name, 'leave it out')}."
            yield from filter(None, [value_problem(name, tinycss2.serialize(one.value).strip())])


def _loading(tokens: Sequence[Any]) -> Iterator[str]:
    for token in tokens:
        inner = getattr(token, "arguments", None) or getattr(token, "content", None) or ()
        target = token.value if token.type == "url" else getattr(next(iter(inner), None), "value", "")
        is_load = token.type == "url" or (token.type == "function" and token.lower_name in _LOADS)
        is_load |= token.type == "error" and token.kind == "bad-url"
        if is_load and not (getattr(token, "lower_name", "url") == "url" and re.fullmatch(r"#[\w-]+", str(target))):
            yield "CSS `url()` is not allowed, since a page loads nothing. Show an input with <img src>."
        yield from _loading(inner)


def _is_among(name: str, group: str) -> bool:
    return bool(_names(group).fullmatch(name))


@cache
def _names(group: str) -> re.Pattern[str]:
    return re.compile("|".join(name.replace("*", ".*") for name in _table()[group].split()))


@cache
def _table() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name("css.yaml").read_text("utf-8")))
