"""A Mermaid diagram in the theme's colours and fonts."""

import json
import re
from functools import lru_cache
from pathlib import Path
from string import Template
from typing import Any

import yaml
from lxml import etree
from PIL import ImageColor

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import hex_of, mix, readable
from omniio_langgraph.media.canvas.fonts import fallback_families, family_for
from omniio_langgraph.media.canvas.parts.mermaid import mermaid_svg, plain_source
from omniio_langgraph.media.canvas.parts.picture import Picture
from omniio_langgraph.media.canvas.theme import Theme, make_theme
from omniio_langgraph.media.canvas.wrapping import Face

LETTERING = 16  # pixels, before the diagram is fitted to its box
_LARGEST_ZOOM = 1.6  # three boxes should not shout over the page's heading
_SAMPLE, _SAMPLE_EMS = "Review the order and send it", 13.6  # the room that Mermaid leaves for these words
_SVG = "{http://www.w3.org/2000/svg}"
_HERE = Path(__file__).parent


@lru_cache(maxsize=64)
def diagram_picture(source: str, theme: Theme) -> Picture:
    source = plain_source(source)
    if re.search(r"(?m)^\s*(?:flowchart|graph|stateDiagram)", source) and "classDef accent" not in source:
        source += f"\nclassDef accent fill:{theme.accent},stroke:{theme.accent},color:{theme.on_accent}"
    settings = {**yaml.safe_load((_HERE / "mermaid.yaml").read_text("utf-8")), "themeVariables": _colours(theme)}
    try:
        root = etree.fromstring(mermaid_svg(source, json.dumps(settings)), etree.XMLParser(resolve_entities=False))
        left, top, width, height = map(float, root.get("viewBox", "").split())
    except (etree.XMLSyntaxError, ValueError) as error:
        raise MediaError("The diagram could not be drawn. Use plain labels, or another type of diagram.") from error
    _disarm(root)
    words = " ".join(word for text in root.iter(f"{_SVG}text") for word in text.itertext())
    if not words.strip():
        raise MediaError("The diagram has no words that can be drawn. Label it, or use a flowchart.")
    families = _letter(root, words, theme)
    _polish(root, theme)
    width, height = width + 4, height + 4
    root.attrib.update(
        {"viewBox": f"{left - 2} {top - 2} {width} {height}", "width": f"{width}", "height": f"{height}"}
    )
    root.attrib.pop("style", None)
    svg = etree.tostring(root, encoding="unicode")
    return Picture(svg, width, height, " ".join([words, *families]), _LARGEST_ZOOM)


def diagram_words(source: str) -> str:
    """The author's own description, or else the labels."""
    if described := re.search(r"(?m)^\s*accDescr:(.+)", source):
        return described[1].strip()
    root = etree.fromstring(diagram_picture(source, make_theme()).svg)
    texts = sorted(root.iter(f"{_SVG}text"), key=lambda text: bool(text.xpath("ancestor::*[@class='edgeLabel']")))
    labels = (" ".join(" ".join(text.itertext()).split()) for text in texts)
    return "; ".join(dict.fromkeys(filter(None, labels)))[:400]


def _colours(theme: Theme) -> dict[str, Any]:
    tint = mix(theme.background, theme.accent, 0.2 if theme.dark else 0.11)
    roles = {
        theme.background: "background edgeLabelBackground altSectionBkgColor relationLabelBackground rowOdd",
        theme.surface: "secondaryColor tertiaryColor clusterBkg noteBkgColor labelBoxBkgColor sectionBkgColor "
        "sectionBkgColor2 doneTaskBkgColor rowEven compositeBackground quadrant1Fill quadrant3Fill",
        tint: "primaryColor mainBkg actorBkg activationBkgColor taskBkgColor quadrant2Fill quadrant4Fill",
        mix(theme.background, theme.accent, 0.32): "activeTaskBkgColor",
        mix(theme.background, theme.series[1], 0.32): "critBkgColor",
        theme.series[1]: "critBorderColor",
        theme.accent: "primaryBorderColor nodeBorder actorBorder activationBorderColor taskBorderColor "
        "activeTaskBorderColor quadrantPointFill",
        mix(theme.background, theme.ink, 0.3): "clusterBorder secondaryBorderColor tertiaryBorderColor "
        "noteBorderColor labelBoxBorderColor doneTaskBorderColor",
        theme.muted: "lineColor arrowheadColor signalColor actorLineColor",
    }
    colours: dict[str, Any] = {name: colour for colour, names in roles.items() for name in names.split()}
    lettering = "primaryText secondaryText tertiaryText text title nodeText actorText signalText noteText labelText "
    lettering += (
        "loopText taskText taskTextDark taskTextLight taskTextOutside pieTitleText pieSectionText pieLegendText"
    )
    colours |= {f"{name}Color": theme.ink for name in lettering.split()}
    for number in range(12):
        strong = theme.series[number % len(theme.series)]
        pale = mix(theme.background, strong, 0.28)
        colours |= {f"cScale{number}": pale, f"cScaleInv{number}": strong, f"cScaleLabel{number}": theme.ink}
        colours |= {f"pie{number + 1}": mix(theme.background, strong, 0.45), f"fillType{number}": pale}
        colours |= {f"git{number}": strong, f"gitBranchLabel{number}": readable(theme.on_accent, strong)}
    return {**colours, "darkMode": theme.dark, "useGradient": False, "dropShadow": "none", "pieOpacity": "1"}


def _disarm(root: Any) -> None:
    """Nothing may refer outside the picture. Filters go too, since they would turn a PDF's text into pixels."""
    etree.strip_elements(root, *(_SVG + tag for tag in ("image", "script", "filter", "feImage")), with_tail=False)
    for element in root.iter(etree.Element):
        for name, value in element.items():
            if name == "filter" or (name.endswith("href") and not value.startswith("#")):
                del element.attrib[name]
    for foreign in list(root.iter(f"{_SVG}foreignObject")):  # HTML, which the typesetter would drop with its words
        words, parent = " ".join("".join(foreign.itertext()).split()), foreign.getparent()
        if words and parent.tag != f"{_SVG}switch":
            x, y, width, height = (float(foreign.get(name, 0)) for name in ("x", "y", "width", "height"))
            place = {"x": f"{x + width / 2}", "y": f"{y + height / 2 + LETTERING * 0.35}", "text-anchor": "middle"}
            etree.SubElement(parent, f"{_SVG}text", place).text = words
        parent.remove(foreign)


def _letter(root: Any, words: str, theme: Theme) -> list[str]:
    """Sets the fonts, and gives their names. Boxes are sized for an average face, so a wide one is not used."""
    family = family_for(words, theme.body_font)
    family = family if Face(family).width(_SAMPLE) <= _SAMPLE_EMS else "Source Sans 3"
    families = [family, *fallback_families(words)]
    for style in root.iter(f"{_SVG}style"):
        style.text = re.sub(r"(?:font-family|filter):[^;}]*;?", "", style.text or "")
    for element in root.iter(f"{_SVG}text", f"{_SVG}tspan"):
        needed = fallback_families("".join(element.itertext()))[1:]
        element.set("style", re.sub(r"font-family:[^;]*;?", "", element.get("style", "")))
        element.set("font-family", ", ".join(f"'{name}'" for name in [*needed[:1], family]))
    return families


def _polish(root: Any, theme: Theme) -> None:
    rules = Template((_HERE / "diagram.css").read_text("utf-8").split("*/")[1]).substitute(vars(theme))
    etree.SubElement(root, f"{_SVG}style").text = rules
    for box in root.iter(f"{_SVG}rect"):
        if not box.get("rx") and re.search(r"label-container|background", box.get("class", "")):
            box.set("rx", "4")
    for node in root.xpath("//*[contains(concat(' ', @class, ' '), ' node ')]"):  # a fill of the author's own
        fills = (re.search(r"(?<![-\w])fill:\s*(#?\w+)", shape.get("style", "")) for shape in node.iter("{*}*"))
        if (fill := next(filter(None, fills), None)) and (ground := _hex(fill[1])):
            for text in node.iter(f"{_SVG}text", f"{_SVG}tspan"):
                own = re.search(r"(?<![-\w])fill:\s*(#?\w+)", text.get("style", ""))
                if not own and not text.xpath("ancestor::*[contains(@style, 'fill:')]"):
                    text.set(
                        "style", f"{text.get('style', '')};fill:{readable(theme.ink, ground, ratio=7)}".lstrip(";")
                    )


def _hex(colour: str) -> str | None:
    try:
        return hex_of(ImageColor.getrgb(colour)[:3])
    except ValueError:
        return None
