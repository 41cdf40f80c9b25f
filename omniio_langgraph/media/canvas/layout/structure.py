"""Readying the tree for the engine: paragraphs with boxes of their own, and mends for what it lacks."""

import re
import unicodedata
from dataclasses import replace
from itertools import groupby

from omniio_langgraph.media.canvas.layout.columns import open_columns
from omniio_langgraph.media.canvas.layout.labels import Labelled, lift_labels
from omniio_langgraph.media.canvas.layout.nodes import MARKER, PARAGRAPH, SMALL_CAPS, Node
from omniio_langgraph.media.canvas.layout.paint import SIDES
from omniio_langgraph.media.canvas.layout.runs import shown_text
from omniio_langgraph.media.canvas.layout.tables import mend_table
from omniio_langgraph.media.canvas.layout.values import colour_of, terms_of

_BULLETS = {"disc": "•", "circle": "◦", "square": "▪"}
_NEED_A_BOX = frozenset({"opacity", "transform", "translate", "rotate", "scale", "clip-path"})  # to be animated
_FRAMING = _NEED_A_BOX | {"mask", "mask-image", "visibility"}
_BOXING = re.compile(r"(?:padding|margin)(?:-left|-right|-inline.*)?|border(?:-(?:top|right|bottom|left))?")
LONGEST_CHIP = 40  # characters. A longer span may have to wrap
_LENGTH = re.compile(r"[\d.]+[a-z]+")
_LOWERED = 0.2  # ems from a line's baseline to the foot of its letters' box


def prepare(body: Node) -> tuple[list[Labelled], list[Node]]:
    """Gives the drawings that have words, and the boxes that have columns. Both are settled once it is laid out."""
    for node in list(body.walk()):
        _stand_pictures(node)
        _lift_captions(node)
    _anchor(body, body)
    labelled = lift_labels(body)
    _set_small_caps(body)
    _arrange(body)
    columned = open_columns(body)
    for number, node in enumerate(body.walk()):
        node.id = f"n{number}"
    return labelled, columned


def _set_small_caps(body: Node) -> None:
    """The engine has none, so small letters become smaller capitals, as a browser makes them for most fonts."""
    for node in [one for one in body.walk() if one.text_style.small_caps and not one.is_picture and one.tag != "svg"]:
        style = replace(node.text_style, small_caps=False, case="uppercase")
        small = replace(style, small_caps=True, size=style.size * SMALL_CAPS, spacing=style.spacing / SMALL_CAPS)
        field = {name: value for name, value in node.attributes.items() if name == "data-field"}
        for at, text in enumerate(node.children):
            if isinstance(text, str) and text.strip():
                letters = groupby(shown_text(text, node), str.islower)
                parts: list[Node | str] = [
                    Node("span", small, {"display": "inline"}, children=["".join(some)]) if is_small else "".join(some)
                    for is_small, some in letters
                ]
                node.children[at] = Node("span", style, {"display": "inline"}, dict(field), parts)


def _stand_pictures(node: Node) -> None:
    """One that has its line to itself is a block, with no gap below it, and follows `text-align` all the same."""
    shown = [one for one in node.children if (not one.is_placed if isinstance(one, Node) else one.strip())]
    in_line = [isinstance(one, str) or (_is_in_a_line(one) and one.tag != "br") for one in shown]
    shares = {one for at, one in enumerate(shown) if sum(in_line[max(at - 1, 0) : at + 2]) > 1}
    is_flex, style = node["display"].endswith(("flex", "grid")), node.text_style
    for one in (one for one in node.children if isinstance(one, Node) and one.tag in ("img", "svg")):
        if one["display"] == "inline":
            one.css["display"] = "inline-block" if one in shares else "block"
            is_far = style.align in ("right", "start" if style.rtl else "end")
            if not (is_flex or one.is_placed or one in shares) and (is_far or style.align == "center"):
                one.css.pop("margin-left", None), one.css.pop("margin-right" * (not is_far), None)
                one.css |= {"margin-left": "auto"} | ({} if is_far else {"margin-right": "auto"})


def _lift_captions(node: Node) -> None:
    """A caption goes before its table, and the widths of <col> to the cells of the first row."""
    for table in [one for one in node.children if isinstance(one, Node) and one.tag == "table"]:
        own = [one for one in table.children if isinstance(one, Node) and one.tag in ("caption", "colgroup", "col")]
        columns = [one for holder in own for one in holder.walk() if one.tag == "col"]
        cells = next((one.children for one in table.walk() if one.tag == "tr"), [])
        for column, cell in zip(columns, (one for one in cells if isinstance(one, Node)), strict=False):
            cell.css |= {"width": column["width"]} if column["width"] and "colspan" not in cell.attributes else {}
        table.children = [one for one in table.children if one not in own]
        at = node.children.index(table)
        node.children[at:at] = [one for one in own if one.tag == "caption"]


def _anchor(node: Node, frame: Node) -> None:
    """The engine places a box in its parent, and a browser in the nearest positioned box, so it is moved there."""
    is_frame = node["position"] not in ("", "static") or node.animations or not _FRAMING.isdisjoint(node.css)
    frame = node if is_frame or not {"data-fit", "data-role", "aria-hidden"}.isdisjoint(node.attributes) else frame
    for child in [one for one in node.children if isinstance(one, Node) and node.tag != "svg"]:
        sides = {side for side in SIDES if child[side] not in ("", "auto")}
        is_pinned = child["inset"] or (sides & {"left", "right"} and sides & {"top", "bottom"})
        if child.is_placed and is_pinned and frame is not node:
            node.children.remove(child)
            frame.children.append(child)
        _anchor(child, frame)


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
        if child.is_inline and not is_flex and not child.is_placed and _is_a_chip(child):
            top = child["padding-top"] or (terms_of(child["padding"]) or ["0"])[0]
            child.css |= {"display": "inline-block", "margin-top": f"calc(0px - {'0px' if top == '0' else top})"}
        holds_blocks = child.is_inline and any(not _is_in_a_line(one) for one in child.walk() if not one.is_picture)
        if (is_flex and child.tag != "br") or child.is_placed or holds_blocks:
            child.css["display"] = {"inline": "block", "inline-block": "block"}.get(child["display"], child["display"])
            child.css["display"] = child["display"].removeprefix("inline-")
        if child["display"].startswith("inline-") and child.words.strip() and not child.text_style.rise:
            _onto_the_baseline(child)
    if node["display"] == "table":
        mend_table(node)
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


def _is_a_chip(span: Node) -> bool:
    """The engine gives a span no padding, margin or border, so a short one that has any gets a box."""
    is_boxed = any(_BOXING.fullmatch(name) and value not in ("0", "none") for name, value in span.css.items())
    is_short = len(span.words) <= LONGEST_CHIP or span.text_style.white_space == "nowrap"
    return is_boxed and is_short and span.tag != "br"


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
