"""What each shape on a slide is for, whether or not its maker used placeholders."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.editing.matching import quoted
from omniio_langgraph.media.editing.xml import Element, every, first, local, parse

TITLE_LETTERS, SUBTITLE_LETTERS = 140, 220
_PAINTED = (
    "p:spPr[a:solidFill or a:gradFill or a:blipFill or a:ln/a:solidFill] | self::*[p:style][not(p:spPr/a:noFill)]"
)
_SHAPES = "p:cSld/p:spTree/*[not(self::p:nvGrpSpPr or self::p:grpSpPr or self::p:extLst)]"


@dataclass(eq=False)
class Shape:
    element: Element  # a copy
    box: Box  # in EMU

    @property
    def holder(self) -> str:
        """Its kind of placeholder, if it is one."""
        role = first(self.element, "*/p:nvPr/p:ph")
        return "" if role is None else str(role.get("type", "obj"))

    @property
    def text(self) -> str:
        return "\n".join("".join(every(one, ".//a:t/text()")) for one in every(self.element, "p:txBody/a:p")).strip()

    @property
    def is_prose(self) -> bool:
        """Words with no box drawn round them."""
        return bool(self.text) and (bool(self.holder) or not every(self.element, _PAINTED))


@dataclass
class Roles:
    role: str  # of its layout
    title: Shape | None
    bodies: list[Shape]
    others: list[Shape]
    left_out: list[str] = field(default_factory=list)

    @property
    def shapes(self) -> list[Shape]:
        return [*filter(None, [self.title]), *self.others, *self.bodies]


def roles_of(deck: Any) -> list[Roles]:
    page = Box(0, 0, deck.slide_width, deck.slide_height)
    slides = [(slide, _shapes_on(slide)) for slide in deck.slides]
    seen = Counter(key for slide, shapes in slides for key in {_likeness(slide, one, page) for one in shapes})
    found = []
    for number, (slide, shapes) in enumerate(slides):
        repeated = [one for one in shapes if seen[_likeness(slide, one, page)] > max(2, len(slides) / 2)]
        design = {one: name for one in shapes if (name := _as_design(one, page, is_repeated=one in repeated))}
        found.append(_roles([one for one in shapes if one not in design], slide.slide_layout, page, not number))
        found[-1].left_out = list(design.values())
    return found


def _shapes_on(slide: Any) -> list[Shape]:
    """Without placeholders that were never filled, or the slide's number."""
    inherited, shapes = {one.element: (one.left, one.top, one.width, one.height) for one in slide.placeholders}, []
    for element in every(slide.element, _SHAPES):
        own = parse(etree.tostring(element))
        shape = Shape(own, Box(*(side or 0 for side in inherited[element])) if element in inherited else box_of(own))
        is_number = every(own, ".//a:fld[@type='slidenum']") and not every(own, ".//a:r")
        if not is_number and not (shape.holder and local(own) == "sp" and not shape.text):
            shapes.append(shape)
    return shapes


def box_of(element: Element) -> Box:
    paths = ("a:off/@x", "a:off/@y", "a:ext/@cx", "a:ext/@cy")
    return Box(*(int(first(element, f"(.//a:xfrm | .//p:xfrm)[1]/{path}") or 0) for path in paths))


def _likeness(slide: Any, shape: Shape, page: Box) -> tuple[Any, ...]:
    links = [slide.part.rels[key].target_ref for key in every(shape.element, ".//@r:embed") if key in slide.part.rels]
    return local(shape.element), shape.text, *links, *(round(side / page.width * 50) for side in shape.box)


def _as_design(shape: Shape, page: Box, *, is_repeated: bool) -> str:
    """Its name, if it is a footer, a backdrop, or a logo or band that was pasted on most slides."""
    kind, box = local(shape.element), shape.box
    if shape.holder in ("dt", "ftr", "sldNum") or (shape.text and is_repeated and box.y > page.height * 0.85):
        return f"the footer {quoted(shape.text)}"
    if shape.text or shape.holder:
        return ""
    if kind == "sp" and box.width * box.height > page.width * page.height * 0.9:
        return "a backdrop"
    is_marginal = box.bottom < page.height * 0.25 or box.y > page.height * 0.8 or box.width < page.width * 0.08
    names = {"pic": "a logo repeated on most slides", "sp": "a repeated band", "cxnSp": "a repeated rule"}
    return names.get(kind, "") if is_repeated and is_marginal else ""


def _roles(shapes: list[Shape], layout: Any, page: Box, is_first: bool) -> Roles:
    title = next((one for one in shapes if one.holder in ("title", "ctrTitle")), None) or _title(shapes, page, is_first)
    rest = [one for one in shapes if one is not title]
    prose = sorted((one for one in rest if one.is_prose), key=lambda one: (one.box.y, one.box.x))
    drawn = [one for one in rest if one not in prose]
    is_brief = sum(len(one.text) for one in prose) < SUBTITLE_LETTERS and all(local(x.element) == "pic" for x in drawn)
    kind = layout.element.get("type")
    if title and is_brief and (title.holder == "ctrTitle" or is_first or kind == "secHead"):
        return Roles("section" if kind == "secHead" else "cover", title, _joined(prose), drawn)
    if not drawn:
        left = [one for one in prose if one.box.x < min(other.box.right for other in prose) - page.width * 0.02]
        columns = [column for column in (left, [one for one in prose if one not in left]) if column]
        if all(map(_is_a_stack, columns)):
            bodies = [body for column in columns for body in _joined(column)]
            return Roles(("titled", "content", "columns")[len(bodies)], title, bodies, [])
    apart = [one for one in prose if all(min(one.box.overlap(other.box)) <= 0 for other in drawn)]
    bodies = [one for one in apart if one.holder or "\n" in one.text][:1]
    return Roles("content" if bodies else "titled", title, bodies, [one for one in rest if one not in bodies])


def _title(shapes: list[Shape], page: Box, is_first: bool) -> Shape | None:
    """The largest words near the top, or anywhere on the first slide."""

    def prominence(shape: Shape) -> tuple[int, float]:
        return max(map(int, every(shape.element, ".//a:rPr/@sz | .//a:defRPr/@sz")), default=1800), -shape.box.y

    short = [one for one in shapes if 0 < len(one.text) < TITLE_LETTERS and len(re.findall("\n", one.text)) < 2]
    wide = [one for one in short if one.is_prose or one.box.width > page.width * 0.6]
    return max((one for one in wide if is_first or one.box.y < page.height * 0.2), key=prominence, default=None)


def _is_a_stack(column: list[Shape]) -> bool:
    return max(one.box.x for one in column) < min(one.box.right for one in column)


def _joined(column: list[Shape]) -> list[Shape]:
    """Text boxes that stand one under another, as one."""
    for later in column[1:]:
        first(column[0].element, "p:txBody").extend(every(later.element, "p:txBody/a:p"))
    return column[:1]
