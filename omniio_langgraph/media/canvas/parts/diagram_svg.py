"""Making Mermaid's SVG safe, and fit for a typesetter that is not a browser."""

import re
from pathlib import Path
from string import Template
from typing import Any

from lxml import etree
from PIL import ImageColor

from omniio_langgraph.media.canvas.colour import hex_of, readable
from omniio_langgraph.media.canvas.fonts import fallback_families, family_for
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.canvas.wrapping import Face

SVG = "{http://www.w3.org/2000/svg}"
_ROWS = ".//*[contains(@class, 'text-outer-tspan')]"
_SAMPLE, _SAMPLE_EMS = "Review the order and send it", 13.6  # about the room that Mermaid leaves for these words


def disarm(root: Any) -> None:
    """Nothing may refer outside the picture. Filters go too, since they would turn a PDF's text into pixels."""
    etree.strip_elements(root, *(SVG + tag for tag in ("image", "script", "filter", "feImage")), with_tail=False)
    for element in root.iter(etree.Element):
        for name, value in element.items():
            if name == "filter" or (name.endswith("href") and not value.startswith("#")):
                del element.attrib[name]
    for foreign in list(root.iter(f"{SVG}foreignObject")):  # HTML, which the typesetter would drop with its words
        words, parent = " ".join("".join(foreign.itertext()).split()), foreign.getparent()
        if words and parent.tag != f"{SVG}switch":
            x, y, width, height = (float(foreign.get(name, 0)) for name in ("x", "y", "width", "height"))
            place = {"x": f"{x + width / 2}", "y": f"{y + height / 2 + 5.5}", "text-anchor": "middle"}
            etree.SubElement(parent, f"{SVG}text", place).text = words
        parent.remove(foreign)


def align_labels(root: Any) -> None:
    """Mermaid sets some labels off their place when it may not use HTML for them."""
    for label in root.xpath("//*[@class='edgeLabel']/*[@class='label'][.//*[@class='background']]"):
        [backing, *_], rows = label.xpath(".//*[@class='background']"), label.xpath(_ROWS)
        width, height = float(backing.get("width", 0)), float(backing.get("height", 0))
        backing.attrib.update({"x": f"{-width / 2}", "y": f"{-height / 2}"})
        for group in label.iter(f"{SVG}g"):
            group.attrib.pop("transform", None)
        for text in label.iter(f"{SVG}text"):
            text.set("transform", f"translate(0 {-height / 2 + height / (len(rows) or 1) * 0.08})")
    for label in root.xpath("//*[contains(@class, 'statediagram-state')][count(*) = 2]/*[@class='label']"):
        label.set("transform", re.sub(r"\([^,]*,", "(0,", label.get("transform", "")))
        label.set("text-anchor", "middle")
    for label in root.xpath("//*[@class='cluster-label'][../*[1][@x][@y]]"):  # links come in through the middle
        _cornered(label)
    for row in root.xpath(_ROWS):  # `dy` would move only the first letter of a right-to-left line
        if row.get("y", "").endswith("em") and row.get("dy", "").endswith("em"):
            row.set("y", f"{float(row.get('y')[:-2]) + float(row.attrib.pop('dy')[:-2])}em")
        if len({(word.get("font-weight"), word.get("font-style")) for word in row}) == 1:
            row[0].text, row[1:] = "".join(row.itertext()), []


def _cornered(label: Any) -> None:
    """Moves a group's title to its corner, on a backing and in front of any link that still crosses it."""
    group, place = label.getparent(), re.fullmatch(r"translate\((.+),(.+)\)", label.get("transform", ""))
    if place and not group.get("transform"):
        left, across = float(group[0].get("x")), float(group[0].get("width", 0))
        width = max(16 * Face("Source Sans 3").width("".join(row.itertext())) for row in label.xpath(_ROWS) or [label])
        zoom = min(1, max(across - 16, 1) / (width * 1.12 or 1))  # Mermaid does not widen a group for its title
        label.set("transform", f"translate({left + 8},{float(place[2]) + 2}) scale({zoom})")
        if "fill" not in group[0].get("style", ""):
            size = {"width": f"{width * 1.12}", "height": "19", "y": "1"}
            label.insert(0, etree.Element(f"{SVG}rect", size, **{"class": "title-backing"}))
        group.getparent().getparent().append(label)


def set_fonts(root: Any, words: str, theme: Theme) -> list[str]:
    """Sets the fonts, and gives their names. Boxes are sized for an average face, so a wide one is not used."""
    family = family_for(words, theme.body_font)
    family = family if Face(family).width(_SAMPLE) <= _SAMPLE_EMS else "Source Sans 3"
    families = [family, *fallback_families(words)]
    for style in root.iter(f"{SVG}style"):
        style.text = re.sub(r"(?:font-family|filter):[^;}]*;?", "", style.text or "")
    for element in root.iter(f"{SVG}text", f"{SVG}tspan"):
        needed = fallback_families("".join(element.itertext()))[1:]
        element.set("style", re.sub(r"font-family:[^;]*;?", "", element.get("style", "")))
        element.set("font-family", ", ".join(f"'{name}'" for name in [*needed[:1], family]))
    return families


def polish(root: Any, theme: Theme) -> None:
    rules = Template(Path(__file__).with_name("diagram.css").read_text("utf-8").partition("*/")[2]).substitute(
        vars(theme)
    )
    etree.SubElement(root, f"{SVG}style").text = rules
    for box in root.iter(f"{SVG}rect"):
        if not box.get("rx") and re.search(r"label-container|background", box.get("class", "")):
            box.set("rx", "4")
    for node in root.xpath("//*[contains(concat(' ', @class, ' '), ' node ')]"):  # a fill of the author's own
        fills = (re.search(r"(?<![-\w])fill:\s*(#?\w+)", shape.get("style", "")) for shape in node.iter("{*}*"))
        if (fill := next(filter(None, fills), None)) and (ground := hex_colour(fill[1])):
            for text in node.iter(f"{SVG}text", f"{SVG}tspan"):
                own = re.search(r"(?<![-\w])fill:\s*(#?\w+)", text.get("style", ""))
                if not own and not text.xpath("ancestor::*[contains(@style, 'fill:')]"):
                    text.set(
                        "style", f"{text.get('style', '')};fill:{readable(theme.ink, ground, ratio=7)}".lstrip(";")
                    )


def hex_colour(colour: str) -> str | None:
    try:
        return hex_of(ImageColor.getrgb(colour)[:3])
    except ValueError:
        return None
