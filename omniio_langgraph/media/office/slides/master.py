"""What a deck is built on: a file with no slides, and the layout that it offers for each kind of slide."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pptx
from PIL import Image
from pptx.oxml.ns import nsdecls

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import contrast, hex_of
from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.sheet import CHECKED_AT
from omniio_langgraph.media.canvas.theme import Theme, on_ground
from omniio_langgraph.media.office.package import opened_template
from omniio_langgraph.media.office.slides.drawing import Drawing, theme_in
from omniio_langgraph.media.office.slides.scheme import Scheme, all_found, found
from omniio_langgraph.media.office.slides.wording import FOOTERS, TITLES, kind_of

# What serves where a master has no layout for a role.
_INSTEAD = {
    "cover-with-picture": "cover", "section": "cover", "cover": "content", "columns": "content", "beside": "content",
    "free": "titled", "titled": "content",
}  # fmt: skip
_BODIES = ("obj", "body", "subTitle")
LOGO_AREA = 0.06  # of a slide. A larger picture is a ground, which words may lie on


@dataclass(frozen=True)
class Frame:
    """A placeholder. Lengths are in CSS pixels."""

    element: Any
    box: Box  # for its text, so inside its margins
    anchor: str
    css: dict[str, str]  # what its text inherits

    @property
    def kind(self) -> str:
        return kind_of(self.element)


class Ground:
    """One layout, as the canvas sees it."""

    def __init__(self, master: "Master", layout: Any) -> None:
        self.layout, self._master = layout, master
        self.drawing = Drawing(master.file, layout.slide_master, layout)
        frames = [frame for frame in map(self._frame, _holders(layout)) if min(frame.box[2:]) > 1]
        self.title = next((frame for frame in frames if frame.kind in TITLES), None)
        bodies = [frame for frame in frames if frame.kind in _BODIES]
        largest = max((frame.box.width * frame.box.height for frame in bodies), default=0)
        self.bodies = [
            frame for frame in bodies if frame.box.width * frame.box.height > largest * 0.7 or frame.kind == "subTitle"
        ]
        self.bodies.sort(key=lambda frame: (frame.kind != "subTitle", round(frame.box.y / 20), frame.box.x))
        self.picture = next((frame for frame in frames if frame.kind == "pic"), None)
        worded = [frame for frame in frames if found(frame.element, ".//a:t") is not None]
        self.footers = [frame for frame in worded if frame.kind in ("ftr", "sldNum")]
        self.footers *= not self.title or self.title.kind != "ctrTitle"  # a cover has none

    @cached_property
    def behind(self) -> Image.Image:
        return self.drawing.picture(CHECKED_AT)

    @property
    def reserved(self) -> dict[str, Box]:
        most, kept = LOGO_AREA * self.drawing.size[0] * self.drawing.size[1], {}
        furniture = [*self.drawing.furniture, *(("footer", frame.box) for frame in self.footers)]
        for name, box in (one for one in furniture if one[1].width * one[1].height < most):
            kept[f"the master's {name} at {box.x:.0f}, {box.y:.0f}"] = box
        return kept

    def theme_at(self, box: Box) -> Theme:
        """The deck's, unless the layout has quite another ground there."""
        theme, (left, top, width, height) = self._master.theme, (length * CHECKED_AT for length in box)
        under = self.behind.crop((left, top, left + width, top + height)).resize((15, 15), Image.Resampling.NEAREST)
        ground = hex_of(np.median(np.asarray(under).reshape(-1, 3), axis=0))
        return theme if contrast(ground, theme.background) < 1.05 else on_ground(theme, ground, exact=False)

    def _frame(self, element: Any) -> Frame:
        wording, box = self.drawing.wording(element), self.drawing.box_of(element)
        css = wording.letters(levels := wording.levels())
        css |= wording.lines(levels, float(css["font-size"][:-2]))
        family = self._master.family(css["font-family"], is_title=kind_of(element) in TITLES)
        inside = box if kind_of(element) == "pic" else wording.inside(box)
        return Frame(element, inside, wording.anchor, css | {"font-family": family})


class Master:
    """`layouts` are by role: cover, section, content, columns, titled and a few that only our own has."""

    def __init__(self, file: Any, layouts: Mapping[str, Any], theme: Theme, *, is_users: bool = False) -> None:
        self.file, self.layouts, self.theme, self.is_users = file, layouts, theme, is_users
        self._grounds: dict[Any, Ground] = {}

    def ground(self, role: str) -> Ground:
        while role not in self.layouts:
            role = _INSTEAD[role]
        if (layout := self.layouts[role]).part not in self._grounds:
            self._grounds[layout.part] = Ground(self, layout)
        return self._grounds[layout.part]

    def area(self, ground: Ground, role: str) -> Box:
        """Where the layout leaves room for content."""
        width, height = ground.drawing.size
        frames = ground.bodies if role not in ("titled", "columns") else self.ground("content").bodies
        title = ground.title.box if ground.title else Box(width * 0.06, height * 0.08, width * 0.88, 0)
        below = Box(title.x, title.bottom + 20, title.width, max(height * 0.89 - title.bottom - 20, 40))
        return frames[0].box if frames and min(frames[0].box.overlap(title)) < 8 else below

    def family(self, found_family: str, *, is_title: bool) -> str:
        """Our own master knows the very font that it names. A user's is laid out in the nearest."""
        return found_family if self.is_users else self.theme.heading_font if is_title else self.theme.body_font


def users_master(path: Path, name: str) -> Master:
    try:
        file: Any = pptx.Presentation(opened_template(path))
        _empty(file)
        every = [layout for master in file.slide_masters for layout in master.slide_layouts]
        layouts = _by_role(file, every)
        theme = theme_in(Scheme(layouts["content"].slide_master))
    except (KeyError, ValueError, IndexError, TypeError, AttributeError) as error:
        raise MediaError(f"{name} cannot be used as a template ({error}). Save it again from PowerPoint.") from None
    return Master(file, layouts, theme, is_users=True)


def _empty(file: Any) -> None:
    """Of its sample slides, and of the sections and shows that list them."""
    for slide in all_found(file.element, "p:sldIdLst/p:sldId"):
        file.part.rels.pop(slide.rId)
        slide.getparent().remove(slide)
    for stale in all_found(file.element, "p:custShowLst|p:extLst/p:ext[*[local-name()='sectionLst']]"):
        stale.getparent().remove(stale)
    for view in (link.target_part for link in file.part.rels.values() if link.reltype.endswith("viewProps")):
        view._blob = f"<p:viewPr {nsdecls('p')}/>".encode()  # its outline view may hold on to slides
        for link in list(view.rels):
            view.rels.pop(link)


def _holders(layout: Any) -> list[Any]:
    return all_found(layout.element, "p:cSld/p:spTree/p:sp[*/p:nvPr/p:ph]")


def _by_role(file: Any, layouts: list[Any]) -> dict[str, Any]:
    """By what they hold, since a company's layouts seldom have types, and their names may be in any language."""

    def kinds(layout: Any) -> list[str]:
        return [kind for kind in map(kind_of, _holders(layout)) if kind not in FOOTERS]

    def large(layout: Any) -> list[float]:
        shapes = [one for one in layout.placeholders if kind_of(one.element) in ("obj", "body") and one.height]
        return [one.width / file.slide_width for one in shapes if one.height > file.slide_height * 0.4]

    def best(kind: str, fits: Any) -> Any:
        typed = [layout for layout in titled if layout.element.get("type") == kind]
        return next(iter(typed or sorted(filter(fits, titled), key=lambda layout: len(kinds(layout)))), None)

    titled = [layout for layout in layouts if set(TITLES) & set(kinds(layout))] or layouts
    chosen = {
        "cover": best("title", lambda one: {"ctrTitle", "subTitle"} & set(kinds(one)) and "pic" not in kinds(one)),
        "cover-with-picture": best("-", lambda one: {"ctrTitle", "subTitle"} & set(kinds(one)) and "pic" in kinds(one)),
        "section": best("secHead", lambda one: re.search(r"(?i)se[ck]tion|divider|chapter|abschnitt", one.name)),
        "content": best("obj", lambda one: len(large(one)) == 1 and large(one)[0] > 0.6),
        "columns": best("twoObj", lambda one: len(large(one)) == 2),
        "titled": best("titleOnly", lambda one: kinds(one) == ["title"]),
    }
    chosen["content"] = chosen["content"] or chosen["titled"] or titled[-1]
    chosen["cover"] = chosen["cover"] or chosen["cover-with-picture"] or titled[0]
    return {role: layout for role, layout in chosen.items() if layout}
