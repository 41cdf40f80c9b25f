"""A page as a tree in which every style has been settled."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Union

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.sanitise import PARTS

PARAGRAPH, MARKER = "x-paragraph", "x-marker"  # ours: round each run of inline content, and a list item's bullet
Colour = tuple[int, int, int, int]
SMALL_CAPS = 0.78  # of the size of the capitals


@dataclass(frozen=True)
class TextStyle:
    """What text inherits. `line_height` and `spacing` are in ems, so that they follow a change of size."""

    family: str
    size: float = 16
    bold: bool = False
    italic: bool = False
    colour: Colour = (0, 0, 0, 255)
    line_height: float = 1.25
    spacing: float = 0
    align: str = "start"
    case: str = "none"
    white_space: str = "normal"
    underline: bool = False
    struck: bool = False
    rise: int = 0  # 1 in a superscript, -1 in a subscript
    rtl: bool = False
    bullet: str = "disc"
    link: str = ""
    small_caps: bool = False


@dataclass(frozen=True)
class Animation:
    frames: list[tuple[float, dict[str, str]]]  # each at its share of the way
    seconds: float
    delay: float
    count: float
    easing: str
    direction: str
    fill: str = "both"  # which of its end keyframes it holds outside its time

    @property
    def end(self) -> float:
        """Infinite if it never does."""
        return self.delay + self.seconds * self.count


@dataclass(eq=False)
class Node:
    tag: str
    text_style: TextStyle
    css: dict[str, str] = field(default_factory=dict)  # all but the text's, in the order in which they apply
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Union["Node", str]] = field(default_factory=list)
    ending: dict[str, str] = field(default_factory=dict)  # where its animations leave it
    parent: "Node | None" = field(default=None, repr=False)
    id: str = ""
    scale: float = 1  # of its text and all within it, once fitted
    box: Box = field(default_factory=lambda: Box(0, 0, 0, 0))
    animations: list[Animation] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        """A property, as it is when all is at rest."""
        return self.ending.get(name) or self.css.get(name, "")

    def walk(self) -> Iterator["Node"]:
        """Itself and all within it, but not the shapes of a drawing."""
        yield self
        for child in self.children if self.tag != "svg" else ():
            yield from child.walk() if isinstance(child, Node) else ()

    def shapes(self) -> Iterator["Node"]:
        """All within a drawing, or within a group of its shapes."""
        for child in (child for child in self.children if isinstance(child, Node)):
            yield child
            yield from child.shapes()

    def lineage(self) -> Iterator["Node"]:
        """Itself, then its parent, up to the body."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    @property
    def font_size(self) -> float:
        size = self.text_style.size
        for node in self.lineage():
            size *= node.scale
        return round(size, 2)

    @property
    def is_picture(self) -> bool:
        return self.tag == "img" or self.tag in PARTS

    @property
    def is_placed(self) -> bool:
        """Out of the flow."""
        return self["position"] in ("absolute", "fixed")

    @property
    def is_inline(self) -> bool:
        """Part of a line of text, with no box of its own."""
        return self["display"] == "inline" and not self.is_picture and self.tag != "svg"

    @property
    def is_decoration(self) -> bool:
        return any(node.attributes.get("aria-hidden") == "true" for node in self.lineage())

    @property
    def opacity(self) -> float:
        share = 1.0
        for node in self.lineage():
            share *= 0 if node["visibility"] == "hidden" else share_in(node["opacity"])
        return share

    @property
    def words(self) -> str:
        if self.is_picture or self.tag == "svg":
            return ""
        return " " if self.tag == "br" else "".join(one if isinstance(one, str) else one.words for one in self.children)


def share_in(value: str, default: float = 1) -> float:
    """Of "0.5" or "50%"."""
    try:
        return float(value.rstrip("%")) / (100 if value.endswith("%") else 1)
    except ValueError:
        return default
