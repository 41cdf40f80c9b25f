"""A page that was written as HTML and CSS, with its inputs and parts put into it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from lxml.html import Element, HtmlElement
from markupsafe import Markup

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.layout.sanitise import PARTS, sanitised
from omniio_langgraph.media.canvas.layout.sheet import LOGO
from omniio_langgraph.media.canvas.pages.controls.wiring import wire
from omniio_langgraph.media.canvas.pages.embedding import MOST_BYTES, Picture, Recording, embed_logo
from omniio_langgraph.media.canvas.pages.models import MODEL_SCRIPTS, MODEL_STYLES, MOST_MODELS, Exhibit, model_markup
from omniio_langgraph.media.canvas.pages.page import TEMPLATES, render_page
from omniio_langgraph.media.canvas.pages.parts import Room, faults_in_room, part_markup
from omniio_langgraph.media.canvas.pages.screen.checks import Place, page_faults, places_in
from omniio_langgraph.media.canvas.pages.screen.screen import DESKTOP, PHONE
from omniio_langgraph.media.canvas.pages.source import carry_over, head_of
from omniio_langgraph.media.canvas.pages.tags import tag_of
from omniio_langgraph.media.canvas.parts.drawing import Part, natural_size
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Page
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.office.wording import printable

MOST_FIGURES, MOST_FORMULAE = 24, 300  # each is typeset, which takes up to a second, or a few hundredths
LOGO_HEIGHT = 40
LEAST_HEIGHT = 120  # of an empty chart's box. Any less is its padding, and no height that the page gave it
_BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}'/%3E"
_FIGURES = ("x-chart", "x-diagram")

Embed = Callable[[str, str], Picture | Recording]  # from a tag and its `src`. Raises MediaError for an unknown name
Orbit = tuple[float, float]  # degrees round, and up
# From a `src`, the hotspots that the page gives it, a colour, and where it is seen from.
EmbedModel = Callable[[str, Sequence[Mapping[str, Any]], str, Orbit | None], Exhibit]


@dataclass(frozen=True)
class Written:
    html: str
    title: str
    faults: list[str]  # which its writer could mend
    unchecked: str = ""  # why it could not be measured


@dataclass(frozen=True)
class Checked:
    body: HtmlElement
    css: str
    losses: list[str]  # what was taken out
    has_controls: bool


def written_page(
    page: Page, theme: Theme, brand: Brand, embed: Embed, embed_model: EmbedModel, *, has_own_logo: bool = False
) -> Written:
    """Raises MediaError for what is refused. `has_own_logo` says that `logo` names an input."""
    markup = checked_markup(page, theme)
    body, css = markup.body, markup.css
    figures, head = list(body.iter(*_FIGURES)), head_of(printable(page.html))
    models = {one: _exhibit(one, embed_model) for one in body.iter("model-viewer")}
    body.attrib.pop("lang", None)
    body.attrib.update({"lang": head.language} if head.language else {})
    if not css.strip() and not body.xpath("descendant-or-self::*[@style]"):
        body.classes.add("x-unstyled")
    logos = [] if has_own_logo and not brand.logo else _logos(body, brand)
    for number, element in enumerate([*figures, *logos]):
        element.set("id", element.get("id") or f"x-place-{number}")
    heading = next((" ".join(" ".join(one.itertext()).split()) for one in body.iter("h1", "h2")), "")
    title = page.title.strip() or head.title or heading or visible_text(page.html).partition("\n")[0][:60] or "Page"

    def rendered(writer: _Writer) -> str:
        return render_page(
            TEMPLATES / "written.html",
            {"markup": Markup(writer.inner(body))},
            theme,
            title=title,
            styles=[TEMPLATES / "parts.css", TEMPLATES / "written.css", *MODEL_STYLES * bool(models)],
            scripts=[TEMPLATES / "controls.js"] * markup.has_controls + MODEL_SCRIPTS * bool(models),
            language=head.language,
            metas=head.metas,
            own_css=css,
            body_attributes=dict(body.attrib),
        )

    writer, unchecked = _Writer(theme, brand, embed, logos, models, faults=list(markup.losses)), ""
    if ids := [element.get("id") for element in [*figures, *logos]]:
        draft = rendered(_Writer(theme, brand, embed, logos, models, is_draft=True))
        try:
            writer.wide, writer.narrow = (places_in(draft, ids, window) for window in (DESKTOP, PHONE))
        except MediaError as error:
            unchecked = str(error)
    html = rendered(writer)
    try:
        return Written(html, title, writer.faults + ([] if unchecked else page_faults(html)), unchecked)
    except MediaError as error:
        return Written(html, title, writer.faults, str(error))


def checked_markup(page: Page, theme: Theme) -> Checked:
    """Raises MediaError for whatever would be refused, apart from the names of inputs."""
    markup = sanitised(printable(page.html), printable(page.css), for_web=True)
    if len(list(markup.body.iter(*_FIGURES))) > MOST_FIGURES or len(markup.body.findall(".//x-math")) > MOST_FORMULAE:
        raise MediaError(f"A page holds at most {MOST_FIGURES} charts and diagrams, and {MOST_FORMULAE} formulae.")
    for element in markup.body.iter(*PARTS):
        natural_size(_part_in(element), theme, 16)
    if len(markup.body.findall(".//model-viewer")) > MOST_MODELS:
        raise MediaError(f"A page holds at most {MOST_MODELS} 3D models. For colours or sizes of one, use `x-colour`.")
    losses = carry_over(printable(page.html), markup.body)
    return Checked(markup.body, markup.css, losses, wire(markup.body))


def _exhibit(viewer: HtmlElement, embed_model: EmbedModel) -> Exhibit:
    hotspots = []
    for marker in viewer.xpath("*[starts-with(@slot, 'hotspot')]"):
        words, position = " ".join(marker.text_content().split()), marker.get("data-position", "")
        place = {"part": marker.get("data-part", ""), "position": re.findall(r"[^\sm,]+", position)}
        hotspots.append({"label": words or marker.get("aria-label", ""), **place})
        marker.set("hidden", "")  # until the script has placed it
    orbit = None
    if given := viewer.get("camera-orbit"):
        if not (angles := re.match(r"\s*(-?\d+(?:\.\d+)?)(?:deg)?\s+(\d+(?:\.\d+)?)deg", given)):
            raise MediaError('`camera-orbit` is two angles, round and down from above, as in "30deg 75deg".')
        orbit = float(angles[1]), max(90 - float(angles[2]), -90)
    return embed_model(viewer.get("src", "").strip(), hotspots, viewer.get("colour") or viewer.get("color", ""), orbit)


def _part_in(element: HtmlElement) -> Part:
    source = (element.get("name") or element.text or "").strip()
    return Part(element.tag, source, element.get("display") not in (None, "inline", "false"))


def _logos(body: HtmlElement, brand: Brand) -> list[HtmlElement]:
    """With no logo, its places are taken out. With no place, the logo is given one above the page."""
    places = [one for one in body.iter("img") if one.get("src", "").strip() == LOGO]
    if not brand.logo:
        for place in places:
            place.drop_tree()
        return []
    if not places:
        body.insert(0, masthead := Element("div", {"class": "x-masthead"}))
        masthead.append(Element("img", src=LOGO))
        masthead.tail, body.text, places = body.text, None, list(masthead)
    return places


@dataclass
class _Writer:
    theme: Theme
    brand: Brand
    embed: Embed
    logos: list[HtmlElement]
    models: Mapping[HtmlElement, Exhibit]
    is_draft: bool = False  # charts, diagrams and logos are left empty, to find their room and what is behind them
    wide: Mapping[str, Place] = field(default_factory=dict)
    narrow: Mapping[str, Place] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    embedded: int = 0  # characters

    def inner(self, element: HtmlElement) -> str:
        return escape(element.text or "", False) + "".join(
            self._element(child) + escape(child.tail or "", False) for child in element
        )

    def _element(self, element: HtmlElement) -> str:
        tag, attributes = str(element.tag), dict(element.attrib)
        if tag in PARTS:
            return self._part(element, attributes)
        if element in self.models:
            return model_markup(self.models[element], _sized(attributes), self.inner(element))
        if element in self.logos:
            attributes = self._logo(attributes)
        elif tag in ("img", "video", "audio"):
            attributes = self._with_input(tag, attributes)
        return tag_of(tag, attributes, "\n" * (tag == "pre") + self.inner(element).removeprefix("\n" * (tag == "pre")))

    def _part(self, element: HtmlElement, attributes: dict[str, str]) -> str:
        if self.is_draft and element.tag in _FIGURES:
            return tag_of(element.tag, attributes)
        part, attributes = _part_in(element), {name: value for name, value in attributes.items() if name != "display"}
        attributes = _sized(attributes)
        wide, narrow = (places.get(attributes.get("id", "")) for places in (self.wide, self.narrow))
        room = Room(_size(wide) or Room.wide, _size(narrow) or Room.narrow, wide.ground if wide else "")
        self.faults += faults_in_room(part, self.theme, room)
        return part_markup(part, self.theme, room, attributes)

    def _logo(self, attributes: dict[str, str]) -> dict[str, str]:
        place = self.wide.get(attributes["id"]) or self.narrow.get(attributes["id"])
        logo = self.brand.logo_on(place.ground if place else self.theme.background)
        assert logo
        source = _BLANK.format(*logo.size) if self.is_draft else embed_logo(logo).source
        given = {name: attributes.pop(name, "") for name in ("width", "height")}
        name, length = next(((n, v) for n, v in reversed(given.items()) if v.isdigit()), ("height", str(LOGO_HEIGHT)))
        style = f"--x-logo-{name}:{length}px;{attributes.get('style', '')}"
        return {"alt": "Logo", **attributes, "src": source, "style": style, "data-x-logo": name}

    def _with_input(self, tag: str, attributes: dict[str, str]) -> dict[str, str]:
        shown = self.embed(tag, attributes.get("src", "").strip())
        self.embedded += len(shown.source)
        if self.embedded > MOST_BYTES * 4 / 3:
            raise MediaError(f"The page would hold over {MOST_BYTES >> 20} MB. Show each recording once, or trim it.")
        if isinstance(shown, Picture):
            if (height := attributes.get("height", "")).isdigit() and "width" not in attributes:
                attributes["width"] = str(round(int(height) * shown.ratio))
            return {"alt": shown.alt, **attributes, "src": shown.source}
        ours = {"preload": "metadata", "aria-label": shown.label} | (
            {} if "autoplay" in attributes else {"controls": ""}
        )
        if tag == "video":
            ours |= {"playsinline": "", "poster": shown.still}
        if poster := attributes.pop("data-x-poster", ""):
            ours["poster"] = self.embed("img", poster.strip()).source
        return ours | attributes | {"src": "" if self.is_draft else shown.source}


def _sized(attributes: dict[str, str]) -> dict[str, str]:
    """An element of ours takes `width` and `height` only through CSS."""
    sizes = [f"{name}:{attributes[name]}px;" for name in ("width", "height") if attributes.get(name, "").isdigit()]
    return attributes | ({"style": "".join(sizes) + attributes.get("style", "")} if sizes else {})


def _size(place: Place | None) -> tuple[float, float] | None:
    return (place.box.width, place.box.height * (place.box.height >= LEAST_HEIGHT)) if place else None
