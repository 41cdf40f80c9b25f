"""Our own master and layouts. A deck's look lives in these and in its theme, so that it edits like any other."""

import io
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import pptx
import yaml
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.parts.slide import SlideLayoutPart
from pptx.util import Pt

from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.fonts import ARIMO, own_name
from omniio_langgraph.media.canvas.theme import Theme, reversed_theme
from omniio_langgraph.media.office.metrics import east_asian
from omniio_langgraph.media.office.package import xml
from omniio_langgraph.media.office.slides.master import Master
from omniio_langgraph.media.office.slides.scheme import OFFICE_FONTS, Scheme, found
from omniio_langgraph.text.language import guess_language, is_right_to_left

LOOKS = ("deep", "accent", "tinted")  # the ground of the title slide and of panels, by take
SERIF_MOODS = ("elegant", "editorial")
SLIDE_AREA = 960 * 540  # square points, whatever the ratio, so that type sizes mean the same
LOGO_ROOM, COVER_LOGO_ROOM = (92, 24), (170, 42)  # points
_PLAIN = dict.fromkeys(("type", "ground", "ornament", "panel", "bare", "logo"))


def own_master(theme: Theme, brand: Brand, *, ratio: float, take: int, title: str, words: str) -> Master:
    """Unless the brand has fonts, it names two that Windows and macOS both have."""
    if not brand.fonts:
        theme = replace(theme, heading_font="XCharter" if theme.mood in SERIF_MOODS else ARIMO, body_font=ARIMO)
    size = round((SLIDE_AREA * ratio) ** 0.5), round((SLIDE_AREA / ratio) ** 0.5)
    layouts = {role: _sized(one, size) for role, one in _layouts().items() if ratio > 1 or "wide" not in one}
    data = {
        "theme": theme,
        "deep": theme.muted if theme.dark else reversed_theme(theme).background,
        "fonts": [OFFICE_FONTS.get(font, own_name(font)) for font in (theme.heading_font, theme.body_font)],
        "east_asian": east_asian(words),
        "rtl": is_right_to_left(guess_language(words)),
        "size": size,
        "look": LOOKS[(take - 1) % len(LOOKS)],
        "footer": title if len(title) < size[0] / 16 else "",
        "logo_room": LOGO_ROOM[0] * bool(brand.logo),
    }
    file = _blank(layouts, data)
    made = dict(zip(layouts, file.slide_layouts, strict=True))
    if brand.logo:
        _add_logo(file.slide_master, file.slide_master, brand, size)
        for role, one in layouts.items():
            if one["ground"] or one["panel"]:
                _add_logo(made[role], file.slide_master, brand, size, one["logo"])
    return Master(file, made, theme)


def _sized(layout: dict[str, Any], size: tuple[int, int]) -> dict[str, Any]:
    def box(shares: list[float]) -> list[float]:
        return [share * side for share, side in zip(shares, size * 2, strict=True)]

    holders = layout.get("tall", layout["holders"]) if size[0] <= size[1] else layout["holders"]
    sized = {"holders": [(kind, box(shares), points) for kind, *shares, points in holders]}
    return _PLAIN | layout | sized | ({"panel": box(layout["panel"])} if "panel" in layout else {})


def _blank(layouts: dict[str, dict[str, Any]], data: dict[str, Any]) -> Any:
    file: Any = pptx.Presentation()
    file.slide_width, file.slide_height = map(Pt, data["size"])
    file.element.sldSz.attrib.pop("type", None)  # it says 4:3
    master = file.slide_master
    for layout in list(file.slide_layouts):
        file.slide_layouts.remove(layout)
    links = []
    for number, layout in enumerate(layouts.values(), 1):
        name, element = f"/ppt/slideLayouts/slideLayout{number}.xml", xml("deck_layout.xml", layout=layout, **data)
        part = SlideLayoutPart(PackURI(name), CONTENT_TYPE.PML_SLIDE_LAYOUT, file.part.package, parse_xml(element))
        part.relate_to(master.part, RELATIONSHIP_TYPE.SLIDE_MASTER)
        links.append(master.part.relate_to(part, RELATIONSHIP_TYPE.SLIDE_LAYOUT))
    master.element[:] = parse_xml(xml("deck_master.xml", holders=layouts["content"]["holders"], links=links, **data))
    del master.__dict__["slide_layouts"]  # python-pptx remembers the list that was just replaced
    master.part.part_related_by(RELATIONSHIP_TYPE.THEME)._blob = xml("theme.xml", **data)
    return file


def _add_logo(page: Any, master: Any, brand: Brand, size: tuple[int, int], at: list[float] | None = None) -> None:
    """Beside the slide's number, or at these shares of a cover."""
    slot = found(page.element, "p:cSld/p:bg//a:schemeClr/@val")
    logo, room = brand.logo_on(Scheme(master).slots[slot or "bg1"]), COVER_LOGO_ROOM if at else LOGO_ROOM
    assert logo
    zoom = min(room[0] / logo.width, room[1] / logo.height) * (1 if logo is brand.logo else 1.2)
    width, height = logo.width * zoom, logo.height * zoom
    corner = (at[0] * size[0], at[1] * size[1]) if at else (size[0] * 0.94 - 32 - width, size[1] * 0.945 - height / 2)
    logo.save(data := io.BytesIO(), "PNG")
    link = page.part.get_or_add_image_part(data)[1]
    page.shapes._spTree.add_pic(80, "Logo", "Logo", link, *map(Pt, (*corner, width, height)))


@cache
def _layouts() -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load((Path(__file__).parents[1] / "templates" / "deck_layouts.yaml").read_text("utf-8")))
