"""Choosing the size of text: as large as a marked box allows, or else a little smaller where that mends a fault."""

import re
from collections.abc import Callable, Sequence

from omniio_langgraph.media.canvas.layout.checks import Fault
from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import PARAGRAPH, Node

A_LITTLE = (0.93, 0.86, 0.8)  # past this the design is no longer its author's
A_FIELD = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4)  # a value from a table may be far longer than its designer foresaw
ONE_LINE = 0.55  # the least factor that is better than a second line
USUAL_RANGE = (0.5, 1.0)
STEPS = 5  # of the search, which then ends within 2% of the best size
MOST_FITTED = 12  # boxes on a page. Each costs a few layouts

Measure = Callable[[], list[Fault]]


def fit(body: Node, measure: Measure, paragraphs: Callable[[], Sequence[Paragraph]], smallest: float) -> list[Fault]:
    """Sets each node's `scale`, and gives the faults that are left. `measure` lays the page out as it then stands.

    `data-fit="0.5 1.4"` on an element has its text scaled by the largest factor in that range at which it all fits.
    `data-field` marks a value from a table. If it says `line`, the value is shrunk rather than wrapped.
    """
    frames = [node for node in body.walk() if "data-fit" in node.attributes][:MOST_FITTED]
    ranges = {frame: _range(frame, smallest) for frame in frames}
    for frame in frames:
        frame.scale = ranges[frame][1]
    faults = measure()
    if [one for one in paragraphs() if _kept_on_one_line(one, smallest)]:
        faults = measure()
    if crowded := {frame: ranges[frame] for frame in frames if _has_fault(frame, faults)}:
        faults = _searched(crowded, measure)
    if faults and (fields := [one for one in paragraphs() if one.fields]):
        at_fault = {one.node for one in fields if _has_fault(one.node, faults)}
        tall = {one.node for one in fields if one.lines > 1}
        faults = (_shrunk(at_fault or tall, measure, smallest, A_FIELD) and measure()) if at_fault or tall else faults
    if faults:
        faults = _shrunk({fault.node for fault in faults}, measure, smallest) and _shrunk({body}, measure, smallest)
        faults = faults and measure()
    return faults


def balance(paragraphs: Callable[[], Sequence[Paragraph]], measure: Measure) -> list[Fault]:
    """Narrows each paragraph as far as it can go with no more lines. `paragraphs` gives them as last measured."""
    wrapped = [one for one in paragraphs() if one.lines > 1]
    heights = {one.node: one.node.box.height + 1 for one in wrapped}
    ranges = {one.node: (one.node.box.width * 0.45, one.node.box.width + 1) for one in wrapped}
    for node, style in ((node, node.text_style) for node in ranges):
        is_right = style.align in ("right", "start" if style.rtl else "end")
        node.css["margin"] = "0 auto" if style.align == "center" else "0 0 0 auto" if is_right else "0"
    for _ in range(STEPS if ranges else 0):
        for node, (least, most) in ranges.items():
            node.css["max-width"] = f"{(least + most) / 2:.0f}px"
        measure()
        spoilt = {one.node for one in paragraphs() if one.too_wide}
        for node, (least, most) in ranges.items():
            middle = round((least + most) / 2)
            ranges[node] = (middle, most) if node in spoilt or node.box.height > heights[node] else (least, middle)
    for node, (_, most) in ranges.items():
        node.css["max-width"] = f"{most:.0f}px"
    return measure() if ranges else []


def _kept_on_one_line(paragraph: Paragraph, smallest: float) -> bool:
    """Whether it was shrunk to that end."""
    node = paragraph.node
    if paragraph.lines < 2 or paragraph.fields != {"line"} or any(one.tag == "br" for one in node.walk()):
        return False
    needed = sum(span.width for span in paragraph.spans) + node.font_size * 0.35 * (len(paragraph.spans) - 1)
    factor = min(0.97 * node.box.width / needed, 0.97)
    node.scale = max(factor if factor >= ONE_LINE else A_FIELD[2], _floor(node, smallest))
    return True


def _range(frame: Node, smallest: float) -> tuple[float, float]:
    stated = [float(number) for number in re.findall(r"\d?\.?\d+", frame.attributes["data-fit"])[:2]]
    least, most = sorted([*stated, *USUAL_RANGE[len(stated) :]])
    return min(max(least, _floor(frame, smallest)), most), min(most, 4)


def _floor(node: Node, smallest: float) -> float:
    """The factor at which its smallest words could only just be read."""
    sizes = [one.font_size for one in node.walk() if one.tag == PARAGRAPH and not one.text_style.rise]
    return min(smallest / max(min(sizes, default=smallest), 0.01) * 1.001, 1)


def _has_fault(frame: Node, faults: Sequence[Fault]) -> bool:
    return any(frame in fault.node.lineage() for fault in faults)


def _searched(ranges: dict[Node, tuple[float, float]], measure: Measure) -> list[Fault]:
    """All of them in step, so that each layout serves every search."""
    for _ in range(STEPS):
        for frame, (least, most) in ranges.items():
            frame.scale = (least + most) / 2
        faults = measure()
        for frame, (least, most) in ranges.items():
            ranges[frame] = (least, frame.scale) if _has_fault(frame, faults) else (frame.scale, most)
    for frame, (least, _) in ranges.items():
        frame.scale = least
    return measure()


def _shrunk(nodes: set[Node], measure: Measure, smallest: float, factors: Sequence[float] = A_LITTLE) -> list[Fault]:
    """Nothing, if that mended the page. Otherwise they are left as they were."""
    outer = [node for node in nodes if not nodes.intersection(list(node.lineage())[1:])]
    before, floors = [node.scale for node in outer], [_floor(node, smallest) for node in outer]

    def shrink(factor: float) -> None:
        for node, scale, floor in zip(outer, before, floors, strict=True):
            node.scale = scale * max(factor, floor)

    shrink(factors[-1])
    if faults := measure():
        shrink(1)
        return faults
    for factor in factors:
        shrink(factor)
        if not measure():
            break
    return []
