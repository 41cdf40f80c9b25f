"""Choosing the size of text: as large as a marked box allows, or else a little smaller where that mends a fault."""

import re
from collections.abc import Callable, Sequence

from omniio_langgraph.media.canvas.layout.checks import SMALLEST, Fault
from omniio_langgraph.media.canvas.layout.nodes import PARAGRAPH, Node

A_LITTLE = (0.93, 0.86, 0.8)  # past this the design is no longer its author's
USUAL_RANGE = (0.5, 1.0)
STEPS = 5  # of the search, which then ends within 2% of the best size
MOST_FITTED = 12  # boxes on a page. Each costs a few layouts

Measure = Callable[[], list[Fault]]


def fit(body: Node, measure: Measure) -> list[Fault]:
    """Sets each node's `scale`, and gives the faults that are left. `measure` lays the page out as it then stands.

    `data-fit="0.5 1.4"` on an element has its text scaled by the largest factor in that range at which it all fits.
    """
    frames = [node for node in body.walk() if "data-fit" in node.attributes][:MOST_FITTED]
    ranges = {frame: _range(frame) for frame in frames}
    for frame in frames:
        frame.scale = ranges[frame][1]
    faults = measure()
    if crowded := {frame: ranges[frame] for frame in frames if _has_fault(frame, faults)}:
        faults = _searched(crowded, measure)
    if faults:
        faults = _shrunk({fault.node for fault in faults}, measure) and _shrunk({body}, measure)
        faults = faults and measure()
    return faults


def _range(frame: Node) -> tuple[float, float]:
    stated = [float(number) for number in re.findall(r"\d?\.?\d+", frame.attributes["data-fit"])[:2]]
    least, most = sorted([*stated, *USUAL_RANGE[len(stated) :]])
    return min(max(least, _floor(frame)), most), min(most, 4)


def _floor(node: Node) -> float:
    """The factor at which its smallest words could only just be read."""
    sizes = [one.font_size for one in node.walk() if one.tag == PARAGRAPH and not one.text_style.rise]
    return min(SMALLEST / min(sizes, default=SMALLEST) * 1.001, 1)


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


def _shrunk(nodes: set[Node], measure: Measure) -> list[Fault]:
    """Nothing, if that mended the page. Otherwise they are left as they were."""
    outer = [node for node in nodes if not nodes.intersection(list(node.lineage())[1:])]
    before, floors = [node.scale for node in outer], [_floor(node) for node in outer]

    def shrink(factor: float) -> None:
        for node, scale, floor in zip(outer, before, floors, strict=True):
            node.scale = scale * max(factor, floor)

    shrink(A_LITTLE[-1])
    if faults := measure():
        shrink(1)
        return faults
    for factor in A_LITTLE:
        shrink(factor)
        if not measure():
            break
    return []
