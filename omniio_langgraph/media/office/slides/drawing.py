"""A slide or a layout, drawn on the canvas: for its preview, and as the ground that our words will lie on."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape
from itertools import accumulate
from typing import Any

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet, page_size
from omniio_langgraph.media.canvas.theme import Theme, make_theme, on_ground
from omniio_langgraph.media.office.slides.charts import chart_in
from omniio_langgraph.media.office.slides.geometry import path_of, radius_of
from omniio_langgraph.media.office.slides.scheme import Scheme, all_found, found, stand_in, tag_of
from omniio_langgraph.media.office.slides.wording import Wording, ancestry, declared, first_of, kind_of

LARGEST_PICTURE = 1920  # pixels on a side, as it is read
PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"
_XFRM = "p:spPr/a:xfrm|p:xfrm|p:grpSpPr/a:xfrm"
_SIDES = {"L": "left", "T": "top", "R": "right", "B": "bottom"}

Placing = Callable[[Box], Box]


def theme_in(scheme: Scheme) -> Theme:
    """A deck's own colours and fonts. Its accent is deepened for text if it could not be read."""
    accents = tuple(scheme.slots[f"accent{number}"] for number in range(1, 7))
    return _theme(scheme.slots["bg1"], scheme.slots["tx1"], accents, stand_in(scheme.heading), stand_in(scheme.body))


@lru_cache(32)
def _theme(ground: str, ink: str, accents: tuple[str, ...], heading: str, body: str) -> Theme:
    theme = on_ground(replace(make_theme(), accent=accents[0], heading_font=heading, body_font=body), ground)
    return replace(theme, series=(*accents, *theme.series[-2:]), ink=ink)


class Drawing:
    """`pages` are a master and a layout, and then a slide if it is one."""

    def __init__(self, file: Any, *pages: Any, number: int = 0) -> None:
        self.size = page_size(file.slide_width / file.slide_height)
        self.unit, self.scheme = float(file.slide_height / self.size[1]), Scheme(*pages)
        self.is_whole = True  # until it meets what it cannot draw
        self.has_chart = False  # which is drawn in the canvas's own manner
        self.furniture: list[tuple[str, Box]] = []  # the pictures and the texts on it
        self._pages, self._number, self._pictures = pages, number, dict[str, Image.Image]()
        self._html = self._ground()
        for at, page in enumerate(pages):
            if all(later.element.get("showMasterSp") not in ("0", "false") for later in pages[at + 1 :]):
                shapes = all_found(page.element, "p:cSld/p:spTree/*")
                self._html += "".join(
                    self._shape(one, page, Box._make) for one in shapes if at == 2 or not kind_of(one)
                )

    def picture(self, scale: float = 1) -> Image.Image:
        design = Design(self._html, "", self.size, theme_in(self.scheme), self._pictures)
        return Sheet(design, fitted=False).picture(scale).convert("RGB")

    def wording(self, shape: Any) -> Wording:
        return Wording(ancestry(shape, self._pages), self._pages[0], self.scheme, self.unit, self._number)

    def box_of(self, shape: Any) -> Box:
        return self._box(first_of(ancestry(shape, self._pages), _XFRM), "off", "ext")

    def _box(self, transform: Any, corner: str, size: str) -> Box:
        paths = (f"a:{corner}/@x", f"a:{corner}/@y", f"a:{size}/@cx", f"a:{size}/@cy")
        return Box(*(int(found(transform, path) or 0) / self.unit for path in paths))

    def _ground(self) -> str:
        for page in reversed(self._pages):
            if (ground := found(page.element, "p:cSld/p:bg")) is not None:
                fill, own = self.scheme.fill_of(found(ground, "p:bgPr"), found(ground, "p:bgRef"))
                css = _placed(Box(0, 0, *self.size)) | {"background": self.scheme.background(fill, own)}
                return self._image(fill, page, css) or _div(css)
        return ""

    def _shape(self, shape: Any, page: Any, placing: Placing) -> str:
        kind, chain = tag_of(shape), ancestry(shape, self._pages)
        transform = first_of(chain, _XFRM)
        if transform is None or found(shape, "*/p:cNvPr/@hidden") in ("1", "true"):
            self.is_whole &= kind != "AlternateContent"
            return ""
        box = placing(self._box(transform, "off", "ext"))
        if kind == "grpSp":
            inner = _into(self._box(transform, "chOff", "chExt"), box)
            return "".join(self._shape(child, page, inner) for child in shape)
        if kind == "graphicFrame":
            return self._frame(shape, page, box)
        turn = f"rotate({int(transform.get('rot', 0)) / 60_000}deg)"
        flips = ",".join("-1" if transform.get(name) in ("1", "true") else "1" for name in ("flipH", "flipV"))
        html = self._outline(chain, page, box, {"transform": f"{turn} scale({flips})"})
        if kind == "pic":
            self.furniture.append(("picture", box))
        if (body := found(shape, "p:txBody[.//a:t]")) is not None:
            wording = self.wording(shape)
            self.furniture.append(("text", inside := wording.inside(box)))
            css = _placed(inside) | _column(wording.anchor) | {"transform": turn}
            css["white-space"] = "nowrap" if wording.setting("@wrap") == "none" else "normal"
            html += _div(css, wording.html(body))
        return html

    def _outline(self, chain: Sequence[Any], page: Any, box: Box, turned: dict[str, str]) -> str:
        shape, geometry = chain[0], first_of(chain, "p:spPr/a:prstGeom|p:spPr/a:custGeom")
        filled = first_of(chain, "p:spPr[a:noFill or a:solidFill or a:gradFill or a:blipFill]")
        fill, own = self.scheme.fill_of(filled, found(shape, "p:style/a:fillRef"))
        background, line = self.scheme.background(fill, own), first_of(chain, "p:spPr/a:ln")
        width, style, ink = self._line(line, found(shape, "p:style/a:lnRef[@idx!='0']"))
        radius = radius_of(geometry, box)
        path = path_of(geometry, box) if radius is None else ""
        self.is_whole &= path is not None
        css = _placed(box) | turned | {"border-radius": radius or "0"}
        if image := self._image(first_of([shape], "p:blipFill", fill), page, css):
            return image
        if path:
            solid = background[background.find("#") :][:9] if "#" in background else "none"
            drawn = f'<path d="{path}" fill="{solid}" stroke="{ink}" stroke-width="{width}"/>'
            room = Box(-width - 1, -width - 1, box.width + 2 * width + 2, box.height + 2 * width + 2)
            css = _placed(Box(box.x + room.x, box.y + room.y, *room[2:])) | turned
            return f'<svg viewBox="{" ".join(map(str, room))}" style="{declared(css)}">{drawn}</svg>'
        if (shadow := found(shape, "p:spPr/a:effectLst/a:outerShdw")) is not None:
            drop, blur = (int(shadow.get(name, 0)) / self.unit for name in ("dist", "blurRad"))
            css["box-shadow"] = f"0 {drop:.1f}px {blur:.1f}px {self.scheme.colour(shadow)}"
        css |= _placed(Box(box.x - width / 2, box.y - width / 2, box.width + width, box.height + width))
        is_seen = width or background != "none"
        return _div(css | {"background": background, "border": f"{width}px {style} {ink}"}) if is_seen else ""

    def _line(self, line: Any, reference: Any = None) -> tuple[float, str, str]:
        ink = first_of([line], "a:solidFill|a:noFill", reference)
        if ink is None or tag_of(ink) == "noFill":
            return 0, "none", "transparent"
        dash = found(line, "a:prstDash/@val") or "solid"
        style = "solid" if dash == "solid" else "dotted" if "dot" in dash.lower() else "dashed"
        return max(round(int(found(line, "@w") or 12_700) / self.unit, 1), 1), style, self.scheme.colour(ink)

    def _image(self, fill: Any, page: Any, css: dict[str, str]) -> str:
        if (blip := found(fill, "a:blip")) is None:
            return ""
        try:  # one that is linked, and not embedded, is never fetched
            picture: Image.Image = Image.open(io.BytesIO(page.part.related_part(found(blip, "@r:embed")).blob))
            picture.thumbnail((LARGEST_PICTURE, LARGEST_PICTURE))
            picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
            left, top, right, bottom = (int(found(fill, f"a:srcRect/@{side}") or 0) / 100_000 for side in "ltrb")
            shares = zip((left, top, 1 - right, 1 - bottom), picture.size * 2, strict=True)
            shown = picture.crop(tuple(round(min(max(share, -1), 2) * side) for share, side in shares))  # type: ignore[arg-type]
        except (KeyError, OSError, ValueError, Image.DecompressionBombError):
            self.is_whole = False
            return ""
        self._pictures[name := f"picture-{len(self._pictures)}"] = shown
        opacity = int(found(blip, "a:alphaModFix/@amt") or 100_000) / 100_000
        css = css | {"object-fit": "fill", "max-width": "none", "opacity": str(opacity)}
        return f'<img src="{name}" style="{declared(css)}">'

    def _frame(self, frame: Any, page: Any, box: Box) -> str:
        if (table := found(frame, ".//a:tbl")) is not None:
            self.is_whole &= found(table, "a:tblPr/a:tableStyleId/text()") in (None, PLAIN_TABLE)
            return self._table(table, frame, box)
        try:
            drawn = page.part.related_part(found(frame, ".//c:chart/@r:id")).chart
            chart, is_ours = chart_in(drawn, frame)
        except (KeyError, ValueError, MediaError):  # SmartArt, an object, or a chart of another kind
            self.is_whole = False
            return _div(_placed(box) | {"border": "1px dashed #888"})
        self.is_whole &= is_ours
        self.has_chart = True
        ink = found(drawn.element, "c:txPr//a:defRPr/a:solidFill")
        css = _placed(box) | {"color": "inherit" if ink is None else self.scheme.colour(ink)}
        return f'<x-chart style="{declared(css)}">{escape(chart.model_dump_json())}</x-chart>'

    def _table(self, table: Any, frame: Any, box: Box) -> str:
        xs = list(accumulate((int(w) / self.unit for w in all_found(table, "a:tblGrid/*/@w")), initial=box.x))
        ys = list(accumulate((int(h) / self.unit for h in all_found(table, "a:tr/@h")), initial=box.y))
        wording, cells = Wording([table], self._pages[0], self.scheme, self.unit), []
        for down, row in enumerate(all_found(table, "a:tr")):
            for across, cell in enumerate(all_found(row, "a:tc")[: len(xs) - 1]):
                if cell.get("hMerge") or cell.get("vMerge"):
                    continue
                right = xs[min(across + int(cell.get("gridSpan", 1)), len(xs) - 1)]
                bottom, own = ys[min(down + int(cell.get("rowSpan", 1)), len(ys) - 1)], found(cell, "a:tcPr")
                css = _placed(Box(xs[across], ys[down], right - xs[across], bottom - ys[down]))
                css |= _column({"ctr": "center", "b": "flex-end"}.get(found(own, "@anchor"), "flex-start"))
                css["background"] = self.scheme.background(self.scheme.fill_of(own)[0])
                for letter, side in _SIDES.items():
                    margin = int(found(own, f"@mar{letter}") or (91_440 if letter in "LR" else 45_720))
                    css[f"padding-{side}"] = f"{margin / self.unit:.1f}px"
                    is_shared = (letter == "T" and down) or (letter == "L" and across)
                    edge = None if is_shared else found(own, f"a:ln{letter}")
                    css[f"border-{side}"] = "{}px {} {}".format(*self._line(edge))
                cells.append(_div(css, wording.html(found(cell, "a:txBody"))))
        return "".join(cells)


def _into(own: Box, place: Box) -> Placing:
    """From a group's own coordinates to the page's."""
    across, down = place.width / (own.width or 1), place.height / (own.height or 1)
    return lambda box: Box(
        place.x + (box.x - own.x) * across, place.y + (box.y - own.y) * down, box.width * across, box.height * down
    )


def _placed(box: Box) -> dict[str, str]:
    sides = zip(("left", "top", "width", "height"), box, strict=True)
    return {"position": "absolute"} | {name: f"{length:.1f}px" for name, length in sides}


def _column(anchor: str) -> dict[str, str]:
    return {"display": "flex", "flex-direction": "column", "justify-content": anchor}


def _div(css: dict[str, str], inner: str = "") -> str:
    return f'<div style="{declared(css)}">{inner}</div>'
