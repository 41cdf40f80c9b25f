"""Moving a deck onto a template. Its shapes are carried over as they are, and take the template's places and look."""

import io
import posixpath
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import pptx
from pptx.opc.packuri import PackURI

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.deck import placing
from omniio_langgraph.media.editing.deck.restyling import Palette, restyle, restyle_chart
from omniio_langgraph.media.editing.deck.roles import Roles, roles_of
from omniio_langgraph.media.editing.xml import NAMESPACES, Element, child, every, first, local, remove
from omniio_langgraph.media.office.package import saved
from omniio_langgraph.media.office.slides.export import add_footers
from omniio_langgraph.media.office.slides.master import Master, users_master


@dataclass
class Rebranded:
    data: bytes = b""
    remarks: list[str] = field(default_factory=list)
    shortfalls: list[str] = field(default_factory=list)


def rebranded(data: bytes, template: Path, name: str) -> Rebranded:
    try:
        old: Any = pptx.Presentation(io.BytesIO(data))
    except ValueError:
        raise MediaError("Only an ordinary PPTX can be moved onto a template. Save the deck as one.") from None
    master, result = users_master(template, name), Rebranded()
    slides = roles_of(old)
    palette = Palette([shape.element for slide in slides for shape in slide.others], _charts(old))
    grounds = [master.ground(slide.role) for slide in slides]
    made = {
        slide.part: master.file.slides.add_slide(one.layout) for slide, one in zip(old.slides, grounds, strict=True)
    }
    carrier = _Carrier(master, made, palette)
    for number, (before, roles) in enumerate(zip(old.slides, slides, strict=True), 1):
        after, ground = made[before.part], master.ground(roles.role)
        remove(*every(tree := after.shapes._spTree, "p:sp"))
        restyle(roles.others, palette, ground.drawing.scheme)
        if not placing.place(roles, master, master.file.slide_height / old.slide_height):
            result.shortfalls.append(f"Slide {number} holds more than fits the template legibly. Divide or shorten it.")
        tree.extend(shape.element for shape in roles.shapes)
        result.remarks += (f"Slide {number} lost {what}." for what in _carry_the_rest(before, after))
        carrier.carry_links(before, after)
        add_footers(tree, ground, number)
        _number_footers(tree, roles)
    _keep_sections(old, master.file)
    if left := list(dict.fromkeys(what for slide in slides for what in slide.left_out)):
        result.remarks.append(f"Left out as part of the old design: {', '.join(left[:8])}.")
    used = ", ".join(f"{number} {ground.layout.name}" for number, ground in enumerate(grounds[:30], 1))
    result.remarks.append(f"The slides' layouts are now: {used}.")
    result.remarks.append(_carried(master.file))
    result.data = saved(master.file, old.core_properties.title, old.core_properties.language)
    return result


class _Carrier:
    """Brings along the pictures, charts and links that a slide's shapes refer to."""

    def __init__(self, master: Master, made: dict[Any, Any], palette: Palette) -> None:
        self._made, self._palette, self._carried = made, palette, set[Any]()
        self._names = {str(part.partname) for part in master.file.part.package.iter_parts()}

    def carry_links(self, before: Any, after: Any) -> None:
        for node in after.element.iter("{*}*"):
            for name, key in node.items():
                if name.startswith(f"{{{NAMESPACES['r']}}}") and key in before.part.rels:
                    node.set(name, self._link(after.part, before.part.rels[key]))
        # SmartArt's drawing is named in its data, not on the slide. PowerPoint draws it anew in the new theme.

    def _link(self, owner: Any, link: Any) -> str:
        if link.is_external:
            return str(owner.relate_to(link.target_ref, link.reltype, is_external=True))
        target = link.target_part
        return str(
            owner.relate_to(self._made[target].part if target in self._made else self._own(target), link.reltype)
        )

    def _own(self, part: Any) -> Any:
        """Under a name that none of the template's parts has."""
        if part not in self._carried:
            self._carried.add(part)
            stem, extension = posixpath.splitext(part.partname)
            names = (f"{stem.rstrip('0123456789')}{number}{extension}" for number in count(1))
            part.partname = PackURI(next(name for name in names if name not in self._names))
            self._names.add(str(part.partname))
            for key, link in list(part.rels.items()):
                if link.reltype.endswith("themeOverride"):
                    part.rels.pop(key)
                elif not link.is_external:
                    self._own(link.target_part)
            if hasattr(part, "chart"):
                restyle_chart(part.chart.element, self._palette)
        return part


def _carried(deck: Any) -> str:
    slides = list(deck.slides)
    paths = {"editable charts": "//c:chart", "tables": "//a:tbl", "pictures": "//p:pic"}
    counts = {name: sum(len(every(slide.element, path)) for slide in slides) for name, path in paths.items()}
    counts["slides with speaker notes"] = sum(slide.has_notes_slide for slide in slides)
    listed = "".join(f", {name}: {number}" for name, number in counts.items() if number)
    return f"Carried over in order, with no word retyped. Slides: {len(slides)}{listed}."


def _charts(deck: Any) -> list[Element]:
    return [part.chart.element for part in deck.part.package.iter_parts() if hasattr(part, "chart")]


def _carry_the_rest(before: Any, after: Any) -> list[str]:
    """Its notes, its transition and animations, and whether it is hidden. Gives what could not be carried."""
    lost = ["its comments"] * any(link.reltype.endswith("comments") for link in before.part.rels.values())
    notes = before.notes_slide.notes_text_frame if before.has_notes_slide else None
    if notes is not None and notes.text.strip() and (frame := after.notes_slide.notes_text_frame) is not None:
        frame.text = notes.text
    after.element.attrib.update({name: value for name, value in before.element.items() if name == "show"})
    present = set(every(after.element, "//p:cNvPr/@id"))
    for extra in every(before.element, "p:transition | p:timing | mc:AlternateContent"):
        if set(every(extra, ".//@spid")) <= present:
            after.element.append(deepcopy(extra))
        else:
            lost.append("its animations, which moved a shape that has gone")
    return lost


def _number_footers(tree: Element, roles: Roles) -> None:
    """The carried shapes keep their ids, by which connectors and animations know them."""
    ids = count(
        1 + max(map(int, (key for one in roles.shapes for key in every(one.element, ".//p:cNvPr/@id"))), default=1)
    )
    for about in every(tree, "p:sp/*[p:nvPr/p:ph[@type='ftr' or @type='sldNum']]/p:cNvPr"):
        about.set("id", str(next(ids)))


def _keep_sections(old: Any, new: Any) -> None:
    if (sections := first(old.element, "p:extLst/p:ext[p14:sectionLst]")) is not None:
        keys = dict(zip(*(every(deck.element, "p:sldIdLst/*/@id") for deck in (old, new)), strict=True))
        for entry in every(sections, ".//p14:sldId"):
            entry.set("id", keys.get(entry.get("id"), entry.get("id")))
        child(new.element, "p:extLst", after=" ".join(map(local, new.element))).append(sections)
