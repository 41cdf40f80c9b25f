"""A Mermaid diagram in the theme's colours and fonts."""

import io
import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml
from lxml import etree
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import mix, readable
from omniio_langgraph.media.canvas.parts.diagram_scripts import outline_labels
from omniio_langgraph.media.canvas.parts.diagram_svg import SVG, align_labels, disarm, polish, set_fonts
from omniio_langgraph.media.canvas.parts.mermaid import mermaid_svg, plain_source
from omniio_langgraph.media.canvas.parts.picture import Picture
from omniio_langgraph.media.canvas.theme import Theme, make_theme

LETTERING = 16  # pixels, before the diagram is fitted to its box
_LARGEST_ZOOM = 1.6  # three boxes should not shout over the page's heading
_SPILL, _SKETCH = 60, 500  # pixels searched for ink beyond the edges, and across the picture that is searched
Box = tuple[float, float, float, float]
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
    disarm(root)
    words = " ".join(word for text in root.iter(f"{SVG}text") for word in text.itertext())
    if not words.strip():
        raise MediaError("The diagram has no words that can be drawn. Label it, or use a flowchart.")
    align_labels(root)
    families = set_fonts(root, words, theme)
    polish(root, theme)
    outline_labels(root, families, theme)
    return _trimmed(root, (left, top, width, height), " ".join([words, *families]))


def diagram_words(source: str) -> str:
    """The author's own description, or else the labels."""
    if described := re.search(r"(?m)^\s*accDescr:(.+)", source):
        return described[1].strip()
    root = etree.fromstring(diagram_picture(source, make_theme()).svg)
    texts = sorted(root.iter(f"{SVG}text"), key=lambda text: bool(text.xpath("ancestor::*[@class='edgeLabel']")))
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


def _trimmed(root: Any, box: Box, words: str) -> Picture:
    """Cut to its ink, since Mermaid leaves wide margins round some types and lets a title run off others."""
    left, top, width, height = box[0] - _SPILL, box[1] - _SPILL, box[2] + 2 * _SPILL, box[3] + 2 * _SPILL
    zoom = min(_SKETCH / max(width, height), 1)
    sketch = _framed(root, (left, top, width, height), words).draw((width * zoom, height * zoom), "png", 1)
    if ink := Image.open(io.BytesIO(sketch)).getbbox():
        x, y, right, bottom = (edge / zoom for edge in (ink[0] - 2, ink[1] - 2, ink[2] + 2, ink[3] + 2))
        box = (left + x, top + y, right - x, bottom - y)
    return _framed(root, box, words)


def _framed(root: Any, box: Box, words: str) -> Picture:
    root.attrib.update({"viewBox": " ".join(map(str, box)), "width": str(box[2]), "height": str(box[3]), "style": ""})
    return Picture(etree.tostring(root, encoding="unicode"), box[2], box[3], words, _LARGEST_ZOOM)
