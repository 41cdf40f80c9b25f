"""Checks on slides."""

import re
import zipfile
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE

from evals.jobs.checks.context import Context, require, require_none
from evals.jobs.checks.opening import pages_of
from evals.jobs.checks.phrases import holds, tokens

_OPTIONAL = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.SLIDE_NUMBER)


def template(file: Path, wanted: str, context: Context) -> None:
    """Every slide stands on the template's master, has a real title, and has no empty placeholder or foreign font."""
    deck, model = Presentation(str(file)), Presentation(str(context.inputs / wanted))
    require((deck.slide_width, deck.slide_height) == (model.slide_width, model.slide_height), "another slide size")
    look, faults = _look(model.slide_master), []
    for number, slide in enumerate(deck.slides, 1):
        fonts = {name for name in slide.element.xpath(".//a:latin/@typeface") if not name.startswith("+")}
        holders = [shape for shape in slide.placeholders if shape.placeholder_format.type not in _OPTIONAL]
        if not look <= _look(slide.slide_layout.slide_master):
            faults.append(f"slide {number} has another master")
        elif slide.shapes.title is None:
            faults.append(f"slide {number} has no title placeholder")
        elif any(shape.has_text_frame and not shape.text_frame.text.strip() for shape in holders):
            faults.append(f"slide {number} has an empty placeholder")
        elif foreign := fonts - look - {"Cambria Math"}:
            faults.append(f"slide {number} uses {min(foreign)}")
    require_none(faults, "off the template")


def charts(file: Path, wanted: int, context: Context) -> None:
    """At least so many that can be edited, in any Office file."""
    with zipfile.ZipFile(file) as archive:
        count = sum(bool(re.search(r"charts/chart[^/]*\.xml$", name)) for name in archive.namelist())
    require(count >= wanted, f"{count} editable charts")


def notes(file: Path, wanted: bool | list[str], context: Context) -> None:
    """Speaker notes on every slide after the first, or these phrases somewhere in them."""
    slides = Presentation(str(file)).slides
    texts = [slide.notes_slide.notes_text_frame.text if slide.has_notes_slide else "" for slide in slides]
    if isinstance(wanted, list):
        require_none([phrase for phrase in wanted if not holds("\n".join(texts), phrase)], "not in the notes")
    else:
        require_none([number for number, text in enumerate(texts[1:], 2) if not text.strip()], "no notes on slides")


def keeps_slides(file: Path, wanted: dict[str, Any], context: Context) -> None:
    """Each slide of `from` is still there word for word, but for those that hold a phrase in `but`."""
    now, before = [_wording(slide) for slide in pages_of(file)], pages_of(context.sources(wanted["from"], file)[0])
    changed = [
        number
        for number, slide in enumerate(before, 1)
        if _wording(slide) not in now and not any(holds(slide, phrase) for phrase in wanted.get("but", ()))
    ]
    require_none(changed, "slides changed or lost")


def _wording(slide: str) -> list[str]:
    """Without the slide's number."""
    return sorted(tokens(re.sub(r"(?m)^\d+( ?/ ?\d+)?$", "", slide)))


def _look(master: Any) -> set[str]:
    """The theme's colours and fonts, and the master's pictures."""
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob.decode()
    pictures = [link.target_part.sha1 for link in master.part.rels.values() if link.reltype == RELATIONSHIP_TYPE.IMAGE]
    return {*re.findall(r'(?:srgbClr val|latin typeface)="([^"]+)"', theme), *pictures}
