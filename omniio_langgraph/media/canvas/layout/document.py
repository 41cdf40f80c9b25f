"""The tree as the HTML that the engine is given: every style inline, and nothing in it but what we wrote."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from html import escape

import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.media.canvas.layout.animations import fills_of
from omniio_langgraph.media.canvas.layout.engine import Changes, Size, frames_of
from omniio_langgraph.media.canvas.layout.nodes import PARAGRAPH, Node
from omniio_langgraph.media.canvas.layout.pictures import rim_of
from omniio_langgraph.media.canvas.layout.runs import families_of, is_traceable, needs_a_joint, runs_of
from omniio_langgraph.media.canvas.layout.shapes import shapes_at
from omniio_langgraph.media.canvas.layout.values import hex_in, length_of, terms_of

_TABLE = ("table", "thead", "tbody", "tfoot", "tr", "td", "th")
_UNPAINTED = {"background": "none", "border-color": "transparent", "box-shadow": "none", "outline": "none"}
_FILLING = {"background-position": "0 0", "background-repeat": "no-repeat", "background-origin": "content-box"}
_EDGES = re.compile("( ?)(.*?)( ?)", re.DOTALL)  # the engine drops a space at either end of a span
_KEPT_SPACE = "\u2060\xa0\u2060"  # and a space that must not break, unless it has a neighbour
_HAIRLINE = re.compile(r"(?<![\d.])1px")
_LINES = re.compile(r"border(?!.*(?:radius|spacing|image|color)).*")
_WHOLE = {"display": "block", "width": "100%", "height": "100%"}
_MARK = '<i id="{}" style="display:inline-block;width:0;height:0"></i>'


def _always(node: Node) -> bool:
    return True


@dataclass
class Document:
    """One way of drawing a page."""

    body: Node
    size: Size
    natural: Mapping[Node, tuple[float, float]]  # the size of each picture, where the page gives it none
    pictures: Mapping[Node, str] = field(default_factory=dict)  # as data addresses. To measure, none is needed
    paints: Callable[[Node], bool] = _always  # whether this node's own ground, border and picture are drawn
    letters: Callable[[Node], bool] = _always  # whether this paragraph's words are
    marked: bool = False  # with an empty box after each word, which tells where its line put it
    keyframes: str | None = None  # with them, the page moves. Without, it is as its animations leave it
    scale: float = 1  # at which it will be drawn
    families: dict[str, None] = field(default_factory=dict)  # filled in by `html`

    @cached_property
    def html(self) -> str:
        shrunk = f";transform:scale({self.scale});transform-origin:0 0" * (self.scale < 1)
        page = f'<html style="font-size:16px"><style>{self.keyframes or ""}</style><body style="margin:0{shrunk}">'
        return page + self._element(self.body)

    def frames(self, times: Sequence[float] = (0,), changes: Changes = ()) -> list[NDArray[np.uint8]]:
        """The engine rounds boxes to the pixels that it draws, and coarser ones would break lines elsewhere.

        So under a scale of 1 the page is drawn at 1, and shrinks itself into the top left corner.
        """
        return frames_of(self.html, self.size, self.families, max(self.scale, 1), times, changes, min(self.scale, 1))

    def _element(self, node: Node, inner: str | None = None) -> str:
        css, attributes = self._css(node), {"id": node.id}
        tag = node.tag if node.tag in _TABLE else "span" if node.is_inline else "div"
        attributes |= {name: node.attributes[name][:3] for name in ("colspan", "rowspan") if name in node.attributes}
        if node.tag == "svg" and node.animations and self.keyframes is not None:
            # The engine forgets where a drawing's own animation left it, so a box round it moves instead.
            size = {"width": f"{node.box.width}px", "height": f"{node.box.height}px"}
            return _tag(tag, attributes, css | size, self._drawing(node, {}, _WHOLE))
        if node.tag == "svg":
            return self._drawing(node, attributes, css | ({} if self.paints(node) else {"opacity": "0"}))
        if node.is_picture:
            tag, inner, attributes["src"] = "img", "", _blank(*self.natural[node])
            if self.paints(node) and node in self.pictures:
                css |= {"background-image": f"url({self.pictures[node]})", **_FILLING}
                css["background-size"] = (
                    f"calc(100% + {2 * rim_of(node) / self.scale:.4f}px) " * 2
                )  # its rim lies outside the box
        elif node.tag == PARAGRAPH:
            inner = self._paragraph(node)
        elif inner is None:
            inner = "".join(self._element(child) for child in node.children if isinstance(child, Node))
        return _tag(tag, attributes, css, inner)

    def _css(self, node: Node) -> dict[str, str]:
        style, css = node.text_style, dict(node.css)
        if self.keyframes is None:
            css = {name: value for name, value in css.items() if not name.startswith("animation")}
            css = {name: value for name, value in css.items() if name not in node.ending} | node.ending
        elif node.animations:
            css["animation-fill-mode"] = ",".join(fills_of(node.animations))
        start, end = ("right", "left") if style.rtl else ("left", "right")
        css |= {
            "font": f"{'italic ' * style.italic}{700 if style.bold else 400} {node.font_size}px/{style.line_height} a",
            "letter-spacing": f"{style.spacing}em",
            "text-align": {"start": start, "end": end}.get(style.align, style.align),
        }
        if self.keyframes is None:
            css["color"] = f"#{bytes(style.colour).hex()}"
        if node.tag == PARAGRAPH or node.is_inline:
            if not self.letters(next((one for one in node.lineage() if one.tag == PARAGRAPH), node)):
                css |= {"color": "transparent", "text-decoration": "none"}
            families = families_of(node, node.words)
            self.families |= dict.fromkeys(families)
            css["font-family"] = ",".join(f"'{family}'" for family in families)
        css.pop("filter", None)  # its picture has been through it
        css |= {name: _snapped(css[name], node.font_size, self.size) for name in css if _LINES.fullmatch(name)}
        if self.scale > 1 and self.scale % 1:  # the engine rounds a hairline twice, and may lose it
            hairline = f"{(int(self.scale) + 1.01) / self.scale:.3f}px"
            css |= {name: _HAIRLINE.sub(hairline, css[name]) for name in css if name.startswith("border")}
        if node is self.body:
            css |= {"width": f"{self.size[0]}px", "height": f"{self.size[1]}px", "margin": "0", "overflow": "hidden"}
            css |= {"direction": "rtl" if style.rtl else "ltr"}
        if not self.paints(node):
            css = {name: value for name, value in css.items() if name not in _UNPAINTED} | _UNPAINTED
            css["text-decoration"] = "none"
        return css

    def _paragraph(self, paragraph: Node) -> str:
        parts, is_marked = ["\u200f" * paragraph.text_style.rtl], self.marked and is_traceable(paragraph)
        for number, run in enumerate(runs := runs_of(paragraph)):
            if not run.text:
                parts.append("<br>" if run.node.tag == "br" else self._element(run.node))
                continue
            words, last, pieces = "", " ", run.pieces
            marked = is_marked * (len(pieces) - any(map(run.clings_to, runs[number + 1 : number + 2])))
            for place, piece in enumerate(pieces):
                words += "\u200b" * (needs_a_joint(piece) and bool(piece.strip() and last.strip()))
                words += "<br>" if piece == "\n" else escape(last := piece).replace("\xa0", _KEPT_SPACE)
                words += _MARK.format(f"{paragraph.id}-{number}-{place}") * (place < marked and bool(piece.strip()))
            before, words, after = _EDGES.fullmatch(words).groups()  # type: ignore[union-attr]
            for holder in run.node.lineage():
                if holder is paragraph:
                    break
                words = self._element(holder, words)
            parts.append(before + words + after)
        return "".join(parts)

    def _drawing(self, node: Node, attributes: Mapping[str, str], css: Mapping[str, str]) -> str:
        """The engine draws an SVG apart from its page, so it is told the page's colour."""
        shapes, colour = shapes_at(node, None), hex_in(node.text_style.colour)

        def written(one: Node, over: Mapping[str, str], style: Mapping[str, str]) -> str:
            own = {name: value for name, value in one.attributes.items() if not name.startswith(("data-", "aria-"))}
            own = {name: colour if value.lower() == "currentcolor" else value for name, value in own.items()}
            inner = "".join(written(child, shapes[child], {}) for child in one.children if isinstance(child, Node))
            return _tag(one.tag, {**own, **over}, style, inner)

        return written(node, attributes, {**css, "color": colour})


@lru_cache(1024)
def _snapped(border: str, em: float, page: Size) -> str:
    """To whole pixels, as in a browser. The engine would lose some lines of half a pixel."""
    widths = ((term, length_of(term, em, 0, page)) for term in terms_of(border))
    return " ".join(
        f"{max(int(min(width, 1e6) + 0.01), 1)}px" if width and width > 0 else term for term, width in widths
    )


def _tag(tag: str, attributes: Mapping[str, str], css: Mapping[str, str], inner: str) -> str:
    style = ";".join(f"{name}:{value}" for name, value in css.items())
    written = " ".join(f'{name}="{escape(value)}"' for name, value in {"style": style, **attributes}.items())
    return f"<img {written}>" if tag == "img" else f"<{tag} {written}>{inner}</{tag}>"


def _blank(width: float, height: float) -> str:
    """Gives an <img> its natural size, at no cost. The picture itself is its background, once its size is known."""
    return f"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'/%3E"
