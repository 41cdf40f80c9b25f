"""The canvas's paragraphs as PowerPoint's text, which is live, and breaks its lines in the same places."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from omniio_langgraph.media.canvas.fonts import own_name
from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import MARKER, PARAGRAPH, Colour, Node
from omniio_langgraph.media.canvas.layout.paint import paint_of
from omniio_langgraph.media.canvas.layout.runs import runs_of
from omniio_langgraph.media.canvas.layout.values import colour_of, hex_in, turn_and_zoom
from omniio_langgraph.media.office.slides.pages import Page
from omniio_langgraph.media.office.slides.scheme import OFFICE_FONTS
from omniio_langgraph.media.office.slides.wording import EMU_A_POINT, SINGLE_SPACING, baseline_of
from omniio_langgraph.media.office.wording import printable

_SLOTS = ("tx1", "bg1", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "tx2", "bg2")
_NUMBERED = {"decimal": "arabicPeriod", "lower-alpha": "alphaLcPeriod", "upper-alpha": "alphaUcPeriod"}
_SPACE = 0.278  # ems


def add(parent: Any, tag: str, **attributes: Any) -> Any:
    return etree.SubElement(parent, qn(tag), {name: str(value) for name, value in attributes.items()})


def marker_of(paragraph: Node) -> Node | None:
    first = paragraph.parent.children[0] if paragraph.parent else None
    return first if isinstance(first, Node) and first.tag == MARKER else None


def top_of(paragraph: Paragraph) -> float:
    """Where PowerPoint's first line must begin, for its baseline to fall on ours."""
    node = paragraph.node
    return paragraph.spans[0].baseline - baseline_of(node.text_style.line_height) * node.font_size


def bottom_of(paragraph: Paragraph) -> float:
    return top_of(paragraph) + paragraph.lines * paragraph.node.text_style.line_height * paragraph.node.font_size


class Pen:
    """Writes DrawingML for one slide."""

    def __init__(self, page: Page, slide: Any) -> None:
        self._sheet, self._slide, self.unit = page.sheet, slide, page.ground.drawing.unit
        self._slots = {page.ground.drawing.scheme.slots[slot]: slot for slot in reversed(_SLOTS)}

    def emu(self, pixels: float) -> int:
        return round(pixels * self.unit)

    def colour(self, parent: Any, colour: Colour, opacity: float = 1) -> Any:
        """By its slot where the theme has it, so that changing the theme changes the deck."""
        slot, alpha = self._slots.get(hex_in(colour)), round(colour[3] / 255 * opacity * 100_000)
        element = add(parent, "a:schemeClr" if slot else "a:srgbClr", val=slot or hex_in(colour)[1:].upper())
        if alpha < 100_000:
            add(element, "a:alpha", val=alpha)
        return element

    def paragraphs(
        self, body: Any, paragraphs: Sequence[Paragraph], span: tuple[float, float], inherited: Mapping[str, str] | None
    ) -> None:
        """`span` is the left and the right of the box. What a placeholder would give anyway is left to it."""
        for before, one in zip([None, *paragraphs], paragraphs, strict=False):
            element, zoom = add(body, "a:p"), turn_and_zoom(one.matrix)[1]
            gap = max(top_of(one) - bottom_of(before), 0) if before else 0
            self._properties(add(element, "a:pPr"), one.node, span, gap * zoom, inherited)
            for node, text in self._texts(one.node):
                for at, line in enumerate(printable(text).split("\n")):
                    if at:
                        self._letters(add(element, "a:br"), node, zoom, inherited)
                    if line:
                        self._letters(run := add(element, "a:r"), node, zoom, inherited)
                        add(run, "a:t").text = line

    def _texts(self, paragraph: Node) -> Iterator[tuple[Node, str]]:
        runs = runs_of(paragraph)
        for run in runs:
            if run.text:
                yield run.node, run.text.rstrip() if run is runs[-1] else run.text
            elif run.node.tag == "br":
                yield from [(run.node, "\n")] * (run is not runs[-1])
            elif run.node.text_style.rise:
                yield from (text for one in run.node.walk() if one.tag == PARAGRAPH for text in self._texts(one))
            else:  # room for an icon, a formula or a badge, which is a shape of its own
                yield paragraph, "\xa0" * round(run.node.box.width / (_SPACE * paragraph.font_size))

    def _properties(
        self, own: Any, node: Node, span: tuple[float, float], gap: float, inherited: Mapping[str, str] | None
    ) -> None:
        style, marker = node.text_style, marker_of(node)
        indent = span[1] - node.box.right if style.rtl else node.box.x - span[0]
        hang = (marker.box.right - node.box.right if style.rtl else node.box.x - marker.box.x) if marker else 0
        start, end = ("r", "l") if style.rtl else ("l", "r")
        align = {"end": end, "left": "l", "right": "r", "center": "ctr", "justify": "just"}.get(style.align, start)
        depth = sum(one.tag in ("ul", "ol") for one in node.lineage()) - 1
        stated = {"marL": self.emu(max(indent, 0)), "indent": -self.emu(min(hang, max(indent, 0)))}
        stated |= {"lvl": min(depth, 8)} if depth > 0 else {}
        own.attrib.update({name: str(value) for name, value in stated.items()} | {"algn": align})
        own.attrib.update({"rtl": str(int(style.rtl))} if style.rtl or inherited else {})
        if not inherited or abs(float(inherited["line-height"]) - style.line_height) > 0.005:
            add(
                add(own, "a:lnSpc"),
                "a:spcPct",
                val=min(round(style.line_height / SINGLE_SPACING * 100) * 1000, 990_000),
            )
        add(add(own, "a:spcBef"), "a:spcPts", val=min(self._hundredths(gap), 158_400))
        add(add(own, "a:spcAft"), "a:spcPts", val=0)
        if not marker:
            add(own, "a:buNone")
        elif (kind := marker.attributes["kind"]) != "disc" or not inherited:
            self.colour(add(own, "a:buClr"), marker.text_style.colour)
            add(own, "a:buFont", typeface="+mn-lt" if kind in _NUMBERED else "Arial")
            start = next(one for one in node.lineage() if one.tag in ("ul", "ol") or not one.parent).attributes.get(
                "start", ""
            )
            first = {"startAt": min(max(int(start), 1), 32767)} if start.isdecimal() else {}
            sign = {"type": _NUMBERED[kind], **first} if kind in _NUMBERED else {"char": marker.words[:1] or "•"}
            add(own, "a:buAutoNum" if kind in _NUMBERED else "a:buChar", **sign)

    def _letters(self, run: Any, node: Node, zoom: float, inherited: Mapping[str, str] | None) -> None:
        style, given, theme = node.text_style, inherited or {}, self._sheet.theme
        size = node.font_size * zoom / (0.65 if style.rise else 1)
        own = add(run, "a:rPr", lang=self._sheet.language)
        given_size, given_spacing = (float(given.get(name, "0px")[:-2]) for name in ("font-size", "letter-spacing"))
        stated = {
            "sz": (min(max(round(self._hundredths(size), -1), 100), 400_000), abs(given_size - size) > 0.1),
            "b": (int(style.bold), style.bold != (given.get("font-weight") == "700")),
            "i": (int(style.italic), style.italic != (given.get("font-style") == "italic")),
            "u": ("sng", style.underline),
            "strike": ("sngStrike", style.struck),
            "spc": (self._hundredths(style.spacing * size), abs(style.spacing - given_spacing) > 0.001),
            "baseline": (30_000 if style.rise > 0 else -25_000, style.rise),
        }
        own.attrib.update({name: str(value) for name, (value, is_needed) in stated.items() if is_needed})
        if style.colour != colour_of(given.get("color", "none")) or node.opacity < 1:
            self.colour(add(own, "a:solidFill"), style.colour, node.opacity)
        if node.is_inline and (fill := paint_of(node, self._sheet.size).fill) and fill[3] == 255:
            self.colour(add(own, "a:highlight"), fill)
        if style.family != given.get("font-family"):
            is_heading = any(one.tag in ("h1", "h2", "h3") for one in node.lineage())
            slots = {theme.heading_font: "+mj-lt", theme.body_font: "+mn-lt"}
            slots |= {theme.heading_font: "+mj-lt"} if is_heading else {}
            add(own, "a:latin", typeface=(OFFICE_FONTS | slots).get(style.family, own_name(style.family)))
        if style.link and not style.link.startswith("#"):
            link = self._slide.part.relate_to(style.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            add(own, "a:hlinkClick").set(qn("r:id"), link)

    def _hundredths(self, pixels: float) -> int:
        return round(pixels * self.unit / EMU_A_POINT * 100)
