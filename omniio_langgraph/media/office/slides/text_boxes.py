"""Gathering paragraphs into the text boxes that a person would have made, and filling placeholders with them."""

from collections.abc import Container, Sequence
from typing import Any

from omniio_langgraph.media.canvas.layout.engine import Box, Size
from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.layout.paint import paint_of
from omniio_langgraph.media.office.slides.master import Frame
from omniio_langgraph.media.office.slides.text import Pen, add, bottom_of, marker_of, top_of

FULL_LINE = 0.97  # of its box. Such a line was given just the room it needs, so it is told never to wrap
SLACK = 2  # pixels


def holder_of(node: Node) -> Node | None:
    """The element that is to fill a placeholder."""
    return next((one for one in node.lineage() if one.attributes.get("data-role") in ("title", "body")), None)


def blocks_of(paragraphs: Sequence[Paragraph], page: Size) -> list[list[Paragraph]]:
    """Those that follow each other down one column, on one ground."""
    blocks: list[list[Paragraph]] = []
    for one in paragraphs:
        before = next((block for block in reversed(blocks[-4:]) if _follows(block[-1], one, page)), None)
        if before:
            before.append(one)
        else:
            blocks.append([one])
    return blocks


def box_of(block: Sequence[Paragraph]) -> Box:
    """With room for its bullets."""
    boxes = [one.box for paragraph in block for one in filter(None, [paragraph.node, marker_of(paragraph.node)])]
    left, top = min(box.x for box in boxes), top_of(block[0])
    return Box(left, top, max(box.right for box in boxes) - left, max(bottom_of(block[-1]) - top, 1))


def fill(shape: Any, block: Sequence[Paragraph], box: Box, pen: Pen, frame: Frame | None, *, is_moved: bool) -> None:
    """A shape that has not moved keeps its placeholder's margins and anchor."""
    body = add(shape, "p:txBody")
    settings = add(body, "a:bodyPr")
    widest = max(span.ink.right for one in block for span in one.spans) - min(one.spans[0].ink.x for one in block)
    is_tight = not frame and len(block) == block[0].lines == 1 and widest > FULL_LINE * box.width
    if is_moved:
        settings.attrib.update({"wrap": "none" if is_tight else "square", "anchor": "t"})
        settings.attrib.update(dict.fromkeys(("lIns", "tIns", "rIns", "bIns"), "0"))
    add(settings, "a:noAutofit" if is_tight else "a:normAutofit")  # for a reader whose fonts are wider
    add(body, "a:lstStyle")
    pen.paragraphs(body, block, (box.x, box.right), frame.css if frame else None)


def _follows(before: Paragraph, one: Paragraph, page: Size) -> bool:
    first, second = before.node, one.node
    if ground_of(first, page) is not ground_of(second, page) or not (before.matrix == one.matrix).all():
        return False
    is_listed = _list(first) is not None and _list(first) is _list(second)
    is_aligned = abs(first.box.x - second.box.x) < SLACK and abs(first.box.right - second.box.right) < SLACK
    is_level = min(first.box.overlap(second.box)[0], first.box.width, second.box.width) > 0
    gap = top_of(one) - bottom_of(before)
    is_near = gap < 1.2 * max(first.font_size, second.font_size)
    is_held = holder_of(first) is not None
    return gap > -0.25 * second.font_size and is_level and (is_listed or is_held or (is_aligned and is_near))


def ground_of(node: Node, page: Size, cells: Container[Node] = ()) -> Node | None:
    """The nearest box that is seen, placed, meant for a placeholder or one of these cells."""
    return next((one for one in node.lineage() if one in cells or _stands_apart(one, page)), None)


def _stands_apart(node: Node, page: Size) -> bool:
    is_in_a_line = node["display"].startswith("inline-")
    return node.is_placed or is_in_a_line or "data-role" in node.attributes or bool(paint_of(node, page))


def _list(node: Node) -> Node | None:
    return next((one for one in reversed(list(node.lineage())) if one.tag in ("ul", "ol")), None)
