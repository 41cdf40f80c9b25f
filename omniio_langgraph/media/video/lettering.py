"""Filling a scene's template and laying it out. docs/video.md lists what a template is given."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from PIL import Image

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import PARAGRAPH
from omniio_langgraph.media.canvas.layout.paint import paint_of
from omniio_langgraph.media.canvas.layout.sheet import LOGO, Design, Sheet
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.fitted_words import Fitted, fitted
from omniio_langgraph.media.video.planes import Size
from omniio_langgraph.media.video.style import VideoStyle
from omniio_langgraph.text.language import guess_language, is_right_to_left

BLEED = 30  # CSS pixels round a block, into which its accents reach and through which its words arrive
QUOTED = 40  # characters
_MATHS = {
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "angle_of": lambda across, down: math.degrees(math.atan2(down, across)),
}


@dataclass(frozen=True)
class Page:
    """A whole frame, or a block that is still to be placed in one. Its lengths are in the frame's pixels."""

    sheet: Sheet
    scale: float
    inset: tuple[float, float] = (0, 0)  # from its corner to that of the area for its words
    broken: tuple[str, ...] = ()  # words that were too long for any line

    @property
    def height(self) -> float:
        """Of what is drawn in a block."""
        nodes = [node for node in self.sheet.body.walk() if node.parent]
        drawn = [node for node in nodes if node.tag == PARAGRAPH or node.is_picture or paint_of(node, self.sheet.size)]
        foot = min(max((node.box.bottom for node in drawn), default=0), self.sheet.size[1] - BLEED)
        return max(foot * self.scale - self.inset[1], 0)

    @property
    def read(self) -> list[Paragraph]:
        return [one for one in self.sheet.paragraphs if not one.node.is_decoration]

    @property
    def area(self) -> Rect:
        """The place for the words of a whole frame's page, which leaves the page where it is."""
        return Rect(*self.inset, 0, 0)

    @property
    def shows_logo(self) -> bool:
        return any(node.attributes.get("src") == LOGO for node in self.sheet.sources)

    def shapes(self, corner: tuple[float, float]) -> Iterator[Rect]:
        """Its pictures and painted boxes, but for those so large that they are a ground."""
        size = self.sheet.size
        for node in self.sheet.body.walk():
            if 0 < node.box.width * node.box.height < size[0] * size[1] / 2 and node.tag != PARAGRAPH:
                yield from [self.in_frame(node.box, corner)] if node.is_picture or paint_of(node, size) else ()

    def corner_for(self, place: Rect) -> tuple[float, float]:
        return place.left - self.inset[0], place.top - self.inset[1]

    def in_frame(self, box: Box, corner: tuple[float, float] = (0, 0)) -> Rect:
        x, y, width, height = (length * self.scale for length in box)
        return Rect(corner[0] + x, corner[1] + y, width, height)

    def taken(self, corner: tuple[float, float]) -> Iterator[tuple[str, Rect]]:
        """Its words, its parts and its logo, each with a name."""
        for one in self.read:
            yield from ((quoted(one.words), self.in_frame(ink, corner)) for ink in one.inks)
        for node in (node for node in self.sheet.body.walk() if node.is_picture and not node.is_decoration):
            if node.tag != "img" or node.attributes.get("src") == LOGO:
                yield f"<{node.tag}>".replace("<img>", "the logo"), self.in_frame(node.box, corner)


def quoted(words: str) -> str:
    return f"“{words[:QUOTED]}{'…' * (len(words) > QUOTED)}”"


def set_block(preset: str, scene: Scene, style: VideoStyle, theme: Theme, room: Rect, **more: Any) -> Page:
    """A page for this much of the frame. What will lie under it is of the theme's own colour, or near it."""
    width, height = (round(length / style.canvas.scale) for length in room[2:])
    design = _design(style, theme, (width + 2 * BLEED, height + 2 * BLEED), Image.new("RGB", (1, 1), theme.background))
    return _set(preset, scene, style, design, Box(BLEED, BLEED, width, height), more)


def set_page(
    preset: str, scene: Scene, style: VideoStyle, theme: Theme, behind: Image.Image | None, **more: Any
) -> Page:
    """A page for the whole frame."""
    canvas = style.canvas
    safe = Box(*(round(length / canvas.scale) for length in canvas.safe))
    return _set(preset, scene, style, _design(style, theme, canvas.page, behind), safe, more)


def written_page(scene: Scene, style: VideoStyle, behind: Image.Image | None, **more: Any) -> Page:
    if not scene.html.strip():
        return set_page(scene.preset, scene, style, style.theme, behind, **more)
    design = replace(_design(style, style.theme, style.canvas.page, behind), html=scene.html, css=style.css)
    return Page(Sheet(design, wants_logo=False), style.canvas.scale)


def _design(style: VideoStyle, theme: Theme, size: Size, behind: Image.Image | None) -> Design:
    return Design("", "", size, theme, style.pictures, style.brand, behind)


def _set(preset: str, scene: Scene, style: VideoStyle, design: Design, safe: Box, more: dict[str, Any]) -> Page:
    canvas, theme, lines = style.canvas, design.theme, list[Fitted]()

    def fit(words: str, size: float, width: float, heading: bool = False) -> Fitted:
        lines.append(fitted(words, size, width, theme.heading_font if heading else theme.body_font))
        return lines[-1]

    data = {name: getattr(scene, name).strip() for name in ("title", "caption", "action", "narration")}
    data |= {"width": design.size[0], "height": design.size[1], "safe": safe, "wide": canvas.wide, "tall": canvas.tall}
    data |= {"unit": canvas.unit / canvas.scale, "corner": style.corner / canvas.scale, "theme": theme}
    data |= {"rtl": is_right_to_left(guess_language(scene.words)), "has_logo": bool(style.brand.logo)}
    data |= {"diagram": scene.diagram, "picture": scene.picture, "keepsake": None, "place": "", "number": 0}
    html = style.presets.filled(preset, **(data | _MATHS | {"seconds": scene.seconds or 3, "fit": fit} | more))
    sheet = Sheet(replace(design, html=html), wants_logo=False)
    sheet.balance()
    broken = tuple(dict.fromkeys(line.broken for line in lines if line.broken))
    return Page(sheet, canvas.scale, (safe.x * canvas.scale, safe.y * canvas.scale), broken)
