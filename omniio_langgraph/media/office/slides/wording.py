"""The text of a PowerPoint shape as HTML, with what it inherits from its layout and its master."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.office.slides.scheme import Scheme, all_found, found, stand_in, tag_of

EMU_A_POINT = 12_700
SINGLE_SPACING = 1.2  # ems: the pitch of lines in PowerPoint, whatever the font
TITLES = ("title", "ctrTitle")
FOOTERS = ("dt", "ftr", "sldNum")
_INSETS = {"lIns": 91_440, "tIns": 45_720, "rIns": 91_440, "bIns": 45_720}
_ALIGNS = {"l": "left", "ctr": "center", "r": "right", "just": "justify"}


def baseline_of(line_height: float) -> float:
    """In ems, from the top of a line. Spacing is added above the letters, where CSS shares it out."""
    return line_height - 0.2 if line_height >= SINGLE_SPACING else line_height * 0.8


def kind_of(shape: Any) -> str:
    """The type of a placeholder. Empty for any other shape."""
    holder = found(shape, "*/p:nvPr/p:ph")
    return "" if holder is None else str(holder.get("type", "obj"))


def ancestry(shape: Any, pages: Sequence[Any]) -> list[Any]:
    """The shape, then its placeholders on the layout and the master. `pages` run from the master down."""
    chain, kind, index = [shape], kind_of(shape), found(shape, "*/p:nvPr/p:ph/@idx") or "0"
    if kind and len(pages) == 3:
        same = f"[*/p:nvPr/p:ph[@idx='{int(index)}'{' or not(@idx)' * (index == '0')}]]"
        chain += all_found(pages[1].element, f".//p:sp{same}")[:1]
    basic = "title" if kind in TITLES else kind if kind in FOOTERS else "body"
    return chain + (all_found(pages[0].element, f".//p:sp[*/p:nvPr/p:ph/@type='{basic}']")[:1] if kind else [])


def first_of(elements: Sequence[Any], path: str, default: Any = None) -> Any:
    return next((match for one in elements if (match := found(one, path)) is not None), default)


@dataclass(frozen=True)
class Wording:
    """Lengths are in CSS pixels, of `unit` EMU each."""

    chain: Sequence[Any]  # from `ancestry`
    master: Any
    scheme: Scheme
    unit: float
    number: int = 0  # of the slide

    def setting(self, name: str, default: Any = None) -> Any:
        return first_of(self.chain, f"p:txBody/a:bodyPr/{name}", default)

    def inside(self, box: Box) -> Box:
        left, top, right, bottom = (int(self.setting(f"@{name}", size)) / self.unit for name, size in _INSETS.items())
        return Box(box.x + left, box.y + top, max(box.width - left - right, 1), max(box.height - top - bottom, 1))

    @property
    def anchor(self) -> str:
        return {"ctr": "center", "b": "flex-end"}.get(self.setting("@anchor"), "flex-start")

    def levels(self, paragraph: Any = None) -> list[Any]:
        """A paragraph's own properties, then each that it inherits."""
        kind, name = kind_of(self.chain[0]), f"a:lvl{int(found(paragraph, 'a:pPr/@lvl') or 0) + 1}pPr"
        style = "title" if kind in TITLES else "body" if kind and kind not in FOOTERS else "other"
        lists = (found(shape, f"p:txBody/a:lstStyle/{name}") for shape in self.chain)
        every = [found(paragraph, "a:pPr"), *lists, found(self.master.element, f"p:txStyles/p:{style}Style/{name}")]
        return [one for one in every if one is not None]

    def letters(self, levels: Sequence[Any], run: Any = None) -> dict[str, str]:
        """CSS for a run, or with none for what a run inherits."""
        faces = [found(run, "a:rPr|self::a:endParaRPr"), *(found(level, "a:defRPr") for level in levels)]
        size = int(first_of(faces, "@sz", 1800)) / 100 * EMU_A_POINT / self.unit
        size *= int(self.setting("a:normAutofit/@fontScale", 100_000)) / 100_000
        own = found(self.chain[0], "p:style/a:fontRef[*]")
        ink = first_of(faces[:1], "a:solidFill", own if own is not None else first_of(faces, "a:solidFill"))
        font = stand_in(self.scheme.font(first_of(faces, "a:latin/@typeface", "+mn")))
        is_struck = first_of(faces, "@strike", "noStrike") != "noStrike"
        is_underlined = first_of(faces, "@u", "none") != "none" or found(faces[0], "a:hlinkClick") is not None
        return {
            "font-family": font,
            "font-size": f"{size:.2f}px",
            "font-weight": "700" if first_of(faces, "@b") in ("1", "true") else "400",
            "font-style": "italic" if first_of(faces, "@i") in ("1", "true") else "normal",
            "color": self.scheme.slots["tx1"] if ink is None else self.scheme.colour(ink),
            "letter-spacing": f"{int(first_of(faces, '@spc', 0)) / 100 * EMU_A_POINT / self.unit / size:.4f}em",
            "text-transform": "uppercase" if first_of(faces, "@cap") == "all" else "none",
            "text-decoration": "line-through" if is_struck else "underline" if is_underlined else "none",
        }

    def lines(self, levels: Sequence[Any], size: float) -> dict[str, str]:
        pitch = self._ems(levels, "lnSpc", size) or SINGLE_SPACING
        return {"line-height": f"{pitch:.3f}", "text-align": _ALIGNS.get(first_of(levels, "@algn"), "left")}

    def html(self, body: Any) -> str:
        """Of a <p:txBody> or an <a:txBody>."""
        counts: dict[int, int] = {}
        return "".join(self._paragraph(one, counts, at == 0) for at, one in enumerate(all_found(body, "a:p")))

    def _ems(self, levels: Sequence[Any], name: str, size: float) -> float:
        if (stated := first_of(levels, f"a:{name}/*")) is None:
            return 0
        amount = int(stated.get("val"))
        is_share = tag_of(stated) == "spcPct"
        return amount / 100_000 * SINGLE_SPACING if is_share else amount / 100 * EMU_A_POINT / self.unit / size

    def _paragraph(self, paragraph: Any, counts: dict[int, int], is_first: bool) -> str:
        levels, runs = self.levels(paragraph), all_found(paragraph, "a:r|a:fld|a:br")
        letters = self.letters(levels, runs[0] if runs else found(paragraph, "a:endParaRPr"))
        size, words = float(letters["font-size"][:-2]), "".join(self._run(levels, run) for run in runs)
        css = letters | self.lines(levels, size) | {"text-decoration": "none", "position": "relative"}
        pitch, side = float(css["line-height"]), "right" if first_of(levels, "@rtl") == "1" else "left"
        css["top"] = f"{baseline_of(pitch) - pitch / 2 - 0.347:.3f}em"
        before, after = self._ems(levels, "spcBef", size) * (not is_first), self._ems(levels, "spcAft", size)
        css |= {"margin": f"{before:.3f}em 0 0", "padding-bottom": f"{after:.3f}em"}
        css[f"padding-{side}"] = f"{int(first_of(levels, '@marL', 0)) / self.unit:.1f}px"
        css["direction"] = "rtl" if side == "right" else "ltr"
        bullet, depth = first_of(levels, "a:buNone|a:buChar|a:buAutoNum"), int(first_of(levels[:1], "@lvl", 0))
        sign = "" if bullet is None or not runs else bullet.get("char", "")
        if bullet is not None and runs and tag_of(bullet) == "buAutoNum":
            counts[depth] = counts.get(depth, int(bullet.get("startAt", 1)) - 1) + 1
            sign = f"{chr(96 + counts[depth] % 27) if 'alpha' in bullet.get('type') else counts[depth]}."
        for deeper in [one for one in counts if one > depth or (one == depth and not sign.endswith("."))]:
            del counts[deeper]
        if sign:
            is_symbol = "dings" in first_of(levels, "a:buFont/@typeface", "") or "\ue000" <= sign <= "\uf8ff"
            ink, at = first_of(levels, "a:buClr"), sum(int(first_of(levels, f"@{n}", 0)) for n in ("marL", "indent"))
            place = f"position:absolute;top:0;{side}:{at / self.unit:.1f}px"
            place += "" if ink is None else f";color:{self.scheme.colour(ink)}"
            words = f'<span aria-hidden="true" style="{place}">{"•" if is_symbol else escape(sign)}</span>{words}'
        return f'<p style="{declared(css)}">{words or "&nbsp;"}</p>'

    def _run(self, levels: Sequence[Any], run: Any) -> str:
        if tag_of(run) == "br":
            return "<br>"
        css, text = self.letters(levels, run), found(run, "a:t/text()") or ""
        text = str(self.number) if run.get("type") == "slidenum" and self.number else text
        if (highlight := found(run, "a:rPr/a:highlight")) is not None:
            css["background"] = self.scheme.colour(highlight)
        if rise := int(found(run, "a:rPr/@baseline") or 0):
            css.pop("font-size")
        tag = "sup" if rise > 0 else "sub" if rise else "span"
        return f'<{tag} style="{declared(css)}">{escape(text)}</{tag}>'


def declared(css: dict[str, str]) -> str:
    return escape(";".join(f"{name}:{value}" for name, value in css.items()))
