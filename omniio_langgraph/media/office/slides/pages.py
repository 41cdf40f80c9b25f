"""Each slide as a page on the canvas, over its layout. A typed slide is first filled into a preset."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape

import tinycss2
from lxml import html
from PIL import Image

from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.sanitise import declarations_in, sanitised
from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet
from omniio_langgraph.media.canvas.presets import Presets
from omniio_langgraph.media.content.deck import Slide
from omniio_langgraph.media.content.markup import parse_fragment
from omniio_langgraph.media.office.slides.choosing import preset_for
from omniio_langgraph.media.office.slides.master import Frame, Ground, Master

ROOMY = 0.7  # of the preset's own type size. Below it a slide is continued, if there is room for another
CRAMPED = 0.5  # and below this, what does not fit goes to the notes
_COVERS = {"title": "cover", "section": "section"}
_OWN_PAGE = re.compile(r"padding.*|display|background.*")
_FLOW = "display: flex; flex-direction: column; gap: 20px"
_PARTS = "body > x-chart, body > x-diagram { flex: 1 1 0 }"


@dataclass(frozen=True)
class Page:
    sheet: Sheet
    ground: Ground

    @property
    def is_roomy(self) -> bool:
        return self._fits_at(ROOMY)

    @property
    def fits(self) -> bool:
        return self._fits_at(CRAMPED)

    def _fits_at(self, least: float) -> bool:
        mains = (one for one in self.sheet.body.walk() if one.tag == "main")
        return self.sheet.fits and all(one.scale * self.sheet.body.scale >= least for one in mains)


@dataclass
class Pages:
    master: Master
    presets: Presets
    pictures: Mapping[str, Image.Image]
    brand: Brand
    css: str  # of the written slides
    _made: dict[str, Page] = field(default_factory=dict)

    def of(self, slide: Slide) -> Page:
        """It depends on no other slide, or revising one would move another."""
        if (key := slide.model_dump_json(exclude={"notes"})) not in self._made:
            if slide.html:
                self._made[key] = self._page(slide.html, self.css, _COVERS.get(slide.layout, ""))
            else:
                self._made[key] = self._typed(slide)
        return self._made[key]

    def _typed(self, slide: Slide) -> Page:
        picture = None if slide.picture is None else self.pictures[f"picture-{slide.picture}"]
        pages = []
        for name, role, data in preset_for(slide, picture, self.master):
            pages.append(self._page(self.presets.filled(slide.preset or name, **data), "", role))
            if pages[-1].is_roomy:
                return pages[-1]
        return next((page for page in pages if page.fits), pages[-1])

    def _page(self, markup: str, css: str, role: str) -> Page:
        rules, body = sanitised(markup, css).rules, parse_fragment(markup)
        stated = _stated_for_the_body(rules, body.get("style", ""))
        is_own = any(name.startswith("background") for name in stated) if self.master.is_users else bool(stated)
        title = body.find("h1")
        is_framed = title is not None and not is_own
        if is_framed and not role and not body.xpath(".//*[@data-role='body']"):
            for words in body.xpath("ul|ol")[:1]:
                words.set("data-role", "body")
        holders = body.xpath(".//*[@data-role='body']")
        role = role or ("free" if not is_framed else ("titled", "content", "columns")[min(len(holders), 2)])
        ground = self.master.ground(role)
        width, height = ground.drawing.size
        area = self.master.area(ground, role) if is_framed else Box(64, 56, width - 128, height - 112)
        if is_framed and ground.title and title is not None:
            _into_its_place(title, ground.title)
        elif heading := body.xpath("(.//h1)[1]") or body.xpath("(.//h2)[1]"):
            heading[0].set("data-role", "title")
        padding = f"padding: {area.y:.1f}px {width - area.right:.1f}px {height - area.bottom:.1f}px {area.x:.1f}px"
        before = f"body {{ {padding}; {_FLOW * is_framed} }} {_PARTS} {_frames(ground, role)}"
        after = f"body {{ {padding} !important }}" * (is_framed and self.master.is_users)
        has_logo = any(name == "picture" for name, _ in ground.drawing.furniture)
        for place, sheet in ((0, css), (len(body) + 1, after)):  # apart, so that what slides share is read once
            body.insert(place, style := html.Element("style"))
            style.text = sheet.replace("<", "\\3c ")
        design = Design(
            html.tostring(body, encoding="unicode"),
            before,
            (width, height),
            ground.theme_at(area),
            self.pictures,
            self.brand,
            behind=ground.behind,
            reserved=ground.reserved if is_framed else {},
        )
        return Page(Sheet(design, wants_logo=not has_logo), ground)


def _stated_for_the_body(rules: list[object], style: str) -> list[str]:
    """The properties by which an author takes the whole page."""
    blocks = [
        rule.content  # type: ignore[attr-defined]
        for rule in rules
        if "body" in re.split(r"\s*,\s*", tinycss2.serialize(rule.prelude).strip())  # type: ignore[attr-defined]
    ]
    return [name for block in [*blocks, style] for name, *_ in declarations_in(block) if _OWN_PAGE.fullmatch(name)]


def _css(declarations: Mapping[str, str]) -> str:
    return "; ".join(
        f"{name}: {value!r}" if name == "font-family" else f"{name}: {value}" for name, value in declarations.items()
    )


def _place(box: Box) -> str:
    return "position: absolute; left: {:.1f}px; top: {:.1f}px; width: {:.1f}px; height: {:.1f}px".format(*box)


def _frames(ground: Ground, role: str) -> str:
    """Text that goes in a placeholder is set as that placeholder would set it."""
    rules = []
    for frame in ground.bodies[:1]:
        css = {name: value for name, value in frame.css.items() if name != "text-decoration"}
        rules += [f"body {{ --body-size: {css['font-size']}; --anchor: {frame.anchor} }}"]
        rules += [f"[data-role=body] {{ {_css(css if role.startswith(('cover', 'section')) else _plain(css))} }}"]
    return " ".join(rules)


def _plain(css: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in css.items() if name in ("color", "font-family")}


def _into_its_place(title: html.HtmlElement, frame: Frame) -> None:
    style = f"{_place(frame.box)}; display: flex; flex-direction: column; justify-content: {frame.anchor}"
    place = html.fragment_fromstring(f'<div data-role="title" data-fit="0.4 1" style="{escape(style)}"></div>')
    place.tail, title.tail = title.tail, None
    title.set("style", _css(frame.css | {"margin": "0", "position": "static"}))
    title.getparent().replace(title, place)
    place.append(title)
