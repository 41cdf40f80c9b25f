"""Readying the tree for the engine: paragraphs with boxes of their own, and mends for what it lacks."""

import re
import unicodedata
from dataclasses import replace

from omniio_langgraph.media.canvas.layout.nodes import MARKER, PARAGRAPH, Node
from omniio_langgraph.media.canvas.layout.values import colour_of, terms_of

_BULLETS = {"disc": "•", "circle": "◦", "square": "▪"}
_NEED_A_BOX = frozenset({"opacity", "transform", "translate", "rotate", "scale", "clip-path"})  # to be animated
_LENGTH = re.compile(r"[\d.]+[a-z]+")
_LOWERED = 0.2  # ems from a line's baseline to the foot of its letters' box


def prepare(body: Node) -> None:
    _arrange(body)
    for number, node in enumerate(body.walk()):
        node.id = f"n{number}"


def _arrange(node: Node) -> None:
    if node.is_picture or node.tag == "svg":
        return
    is_flex = node["display"].endswith(("flex", "grid"))
    elements = [child for child in node.children if isinstance(child, Node)]
    for child in elements:
        if child.is_inline and any(
            _NEED_A_BOX.intersection(one) for step in child.animations for _, one in step.frames
        ):
            child.css["display"] = "inline-block"
        holds_blocks = child.is_inline and any(not _is_in_a_line(one) for one in child.walk() if not one.is_picture)
        if (is_flex and child.tag != "br") or child.is_placed or holds_blocks:
            child.css["display"] = {"inline": "block", "inline-block": "block"}.get(child["display"], child["display"])
            child.css["display"] = child["display"].removeprefix("inline-")
        if child["display"].startswith("inline-") and child.words.strip() and not child.text_style.rise:
            _onto_the_baseline(child)
    _mend_table(node, elements)
    _ease_the_wrap(node)
    for child in elements:
        _arrange(child)
    if not node.is_inline:
        node.children = _in_paragraphs(node)
    items = [child for child in elements if child["display"] == "list-item"]
    start = node.attributes.get("start", "")
    for number, item in enumerate(items, int(start) if start.isdecimal() and len(start) < 9 else 1):
        _mark(item, number)
    for child in (one for one in node.children if isinstance(one, Node)):
        child.parent = node


def _ease_the_wrap(node: Node) -> None:
    """A row as wide as its items would wrap at some scales, by an error of rounding. A percentage adds no width."""
    gaps = [term for name, value in node.css.items() if name in ("gap", "column-gap") for term in terms_of(value)]
    if "wrap" in f"{node['flex-wrap']} {node['flex-flow']}".split() and gaps and _LENGTH.fullmatch(gaps[-1]):
        node.css.pop("column-gap", None)
        node.css["column-gap"] = f"calc({gaps[-1]} - 0.02%)"


def _is_in_a_line(child: Node | str) -> bool:
    return isinstance(child, str) or child["display"].startswith("inline") or child.tag == PARAGRAPH


def _in_paragraphs(node: Node) -> list[Node | str]:
    children: list[Node | str] = []
    run: list[Node | str] = []
    for child in [*node.children, None]:
        if child is not None and _is_in_a_line(child):
            run.append(child)
            continue
        if any(isinstance(one, Node) or one.strip() for one in run):
            paragraph = Node(PARAGRAPH, node.text_style, {"display": "block"}, children=run)
            paragraph.text_style = replace(node.text_style, rtl=_reads_leftwards(paragraph.words, node.text_style.rtl))
            for one in run:
                if isinstance(one, Node):
                    one.parent = paragraph
            children.append(paragraph)
        children, run = [*children, *filter(None, [child])], []
    return children


def _reads_leftwards(words: str, default: bool) -> bool:
    ways = [way for way in map(unicodedata.bidirectional, words) if way in ("L", "R", "AL")]
    return default if default or not ways else ways[0] != "L"


def _onto_the_baseline(node: Node) -> None:
    """The engine stands an inline block's foot on the baseline, where a browser stands its words there."""
    padding = terms_of(node["padding"]) or ["0"]
    below = node["padding-bottom"] or padding[2 if len(padding) > 2 else 0]
    drop = f"{_LOWERED + (node.text_style.line_height - 1) / 2:.3f}em"
    node.css["margin-bottom"] = f"calc(-{drop} - {'0px' if below == '0' else below})"


def _mend_table(node: Node, children: list[Node]) -> None:
    """The engine draws collapsed borders thick and black, and a row has no box, so cells carry their row's lines."""
    if node["display"] == "table":
        is_spaced = node["border-collapse"] != "collapse" and node["border-spacing"]
        node.css |= {"border-collapse": "separate", "border-spacing": is_spaced or "0"}
    elif node["display"].startswith("table-row"):
        passed = re.compile(r"background.*|border-(?:top|bottom).*" if node.tag == "tr" else "background.*")
        theirs = {name: node.css.pop(name) for name in list(node.css) if passed.fullmatch(name)}
        for child in children:
            child.css = theirs | child.css
        if node.animations:
            moving = {name: node.css.pop(name) for name in list(node.css) if name.startswith(("animation", "opacity"))}
            for child in (child for child in children if not child.animations):
                child.css, child.animations, child.ending = moving | child.css, node.animations, node.ending
            node.animations, node.ending = [], {}


def _mark(item: Node, number: int) -> None:
    """Our own bullet, which can be coloured, kept as text, and set on the right."""
    item.css["display"], style = "block", item.text_style
    kind = next((term for term in terms_of(style.bullet) if term not in ("inside", "outside")), "disc")
    if kind == "none" or not item.words.strip():
        return
    letter = chr(ord("a") + (number - 1) % 26)
    counted = {"decimal": f"{number}.", "lower-alpha": f"{letter}.", "upper-alpha": f"{letter.upper()}."}
    sign = counted.get(kind) or (kind.strip("\"' ") if kind[0] in "\"'" else _BULLETS.get(kind, "•"))
    colour = colour_of(item.attributes.get("data-marker", "currentcolor"), style.colour) or style.colour
    first = next(node for node in item.walk() if node.tag == PARAGRAPH)
    style = replace(first.text_style, colour=colour, white_space="nowrap", rtl=False, underline=False, link="")
    side = "left" if item.text_style.rtl else "right"
    css = {"display": "block", "position": "absolute", "top": "0", side: "100%", f"margin-{side}": ".45em"}
    marker = Node(MARKER, style, css | {"color": f"#{bytes(colour).hex()}", "white-space": "nowrap"}, {"kind": kind})
    marker.attributes["aria-hidden"] = "true"
    marker.children = [Node(PARAGRAPH, style, {"display": "block"}, children=[sign], parent=marker)]
    holder = Node("div", first.text_style, {"display": "block", "position": "relative"}, children=[marker, first])
    assert first.parent
    holder.parent, first.parent.children = (
        first.parent,
        [holder if one is first else one for one in first.parent.children],
    )
    marker.parent = first.parent = holder
