"""A slide's points appearing one a click."""

from collections.abc import Sequence
from typing import Any

from pptx.oxml import parse_xml

from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.office.package import xml
from omniio_langgraph.media.office.slides.scheme import found


def reveal_points(slide: Any, bodies: Sequence[tuple[Any, Sequence[Paragraph]]]) -> None:
    """`bodies` are shapes with their paragraphs. A lead-in shows from the start, and a heading comes with its words."""
    clicks: list[list[tuple[str, int]]] = []
    for shape, paragraphs in bodies:
        is_headed = False
        for at, paragraph in enumerate(paragraphs):
            classes = {name for node in paragraph.node.lineage() for name in node.attributes.get("class", "").split()}
            if "lead-in" not in classes:
                clicks += [] if is_headed else [[]]
                clicks[-1].append((found(shape, "*/p:cNvPr/@id"), at))
            is_headed = "head" in classes and bool(clicks)
    if clicks:
        shapes = dict.fromkeys(shape for click in clicks for shape, _ in click)
        slide.element.append(parse_xml(xml("deck_reveal.xml", clicks=clicks, shapes=shapes)))
