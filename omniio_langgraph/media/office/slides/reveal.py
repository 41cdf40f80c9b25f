"""A slide's points appearing one a click."""

from collections.abc import Sequence
from typing import Any

from pptx.oxml import parse_xml

from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.office.package import xml
from omniio_langgraph.media.office.slides.scheme import found


def reveal_points(slide: Any, texts: Sequence[tuple[Any, Sequence[Paragraph]]]) -> bool:
    """`texts` are the slide's shapes with their paragraphs. Gives whether it has any points.

    They are those of its body, or else of its first list. A lead-in shows from the start, and a heading comes with its
    words.
    """
    nodes = [node for _, paragraphs in texts for one in paragraphs for node in one.node.lineage()]
    holders = {node for node in nodes if node.attributes.get("data-role") == "body"}
    holders = holders or set([node for node in nodes if node.tag in ("ul", "ol")][:1])
    clicks: list[list[tuple[str, int]]] = []
    is_headed, last_item = False, None
    for shape, paragraphs in texts:
        for at, paragraph in enumerate(paragraphs):
            lineage = list(paragraph.node.lineage())
            classes = {name for node in lineage for name in node.attributes.get("class", "").split()}
            if holders.isdisjoint(lineage) or "lead-in" in classes:
                continue
            item = next((node for node in lineage if node.tag == "li"), None)
            clicks += [] if (item is last_item if item else is_headed) else [[]]
            clicks[-1].append((found(shape, "*/p:cNvPr/@id"), at))
            is_headed, last_item = "head" in classes, item
    if clicks:
        shapes = dict.fromkeys(shape for click in clicks for shape, _ in click)
        slide.element.append(parse_xml(xml("deck_reveal.xml", clicks=clicks, shapes=shapes)))
    return bool(clicks)
