"""Reading a DOCX template's styles: which of them serves each purpose, and how much room its text takes."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from docx.oxml.ns import qn
from lxml import etree

from omniio_langgraph.media.office.word_flow import Style

_W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
_KINDS = {"Hyperlink": "character", "Code": "character", "Aside": "character", "Data": "table", "Opener": "table"}
LINE_PITCH = 1.18  # ems, of the usual office fonts


def found(element: Any, path: str) -> list[Any]:
    return [] if element is None else list(_compiled(path)(element))


@lru_cache(maxsize=128)
def _compiled(path: str) -> etree.XPath:
    return etree.XPath(path, namespaces=_W)


@cache
def _known() -> dict[str, Any]:
    return dict(yaml.safe_load((Path(__file__).with_name("templates") / "word_names.yaml").read_text("utf-8")))


class TemplateStyles:
    """`body` is the template's own, whose sample text shows which styles its designer meant to be used."""

    def __init__(self, styles: Any, numbering: Any, body: Any) -> None:
        self._root, self._numbering = styles, numbering
        self._by_id = {one.get(qn("w:styleId")): one for one in found(styles, "w:style")}
        self._default = "".join(
            found(styles, "w:style[@w:type='paragraph'][@w:default='1' or @w:default='true']/@w:styleId")[:1]
        )
        self._samples = [(self._style_of(one), one) for one in found(body, ".//w:p[not(ancestor::w:tbl)][.//w:t]")]
        self._in_use = [style for style, _ in Counter(style for style, _ in self._samples).most_common()]
        self._tables = [str(one) for one in found(body, ".//w:tbl[count(w:tr) > 1]/w:tblPr/w:tblStyle/@w:val")]

    def id_for(self, role: str) -> str | None:
        """By what the sample text does, then by name in any of several languages, then by what a style is."""
        kind, names = _KINDS.get(role, "paragraph"), _known()["styles"].get(role, role.lower()).split(", ")
        ids = [str(one) for one in found(self._root, f"w:style[@w:type='{kind}']/@w:styleId")]
        named = [one for name in names for one in ids if name in self._names(one)]
        shown, like = list[str](), list[str]()
        if role == "Normal":
            shown = [one for one in self._in_use if one in named or re.search("body|text$", self._names(one)[0])]
            shown, named = [one for one in shown if not self._numbering_of(one)], [self._default, *named]
        elif role.startswith("Heading"):
            like = [one for one in ids if self.value(one, "w:pPr/w:outlineLvl/@w:val") == str(int(role[-1]) - 1)]
            shown = [one for one in self._in_use if one in like and not re.search("toc|tit", self._names(one)[0])]
        elif role == "Data":
            shown = self._tables
            like = [str(one) for one in found(self._root, "w:style[@w:customStyle='1'][w:tblStylePr]/@w:styleId")]
        else:  # such as "Acme Title", but not "Table Title"
            own = re.compile(rf"(?!table|figure|toc|chart|appendix).+ {role.lower()}")
            shown = [one for one in self._in_use if own.fullmatch(self._names(one)[0])]
        usable = (one for one in (*shown, *named, *like) if one in ids)
        return next((one for one in usable if role.startswith("Table") or not self._is_for_a_panel(one)), None)

    def list_for(self, role: str) -> tuple[str, int] | None:
        """The style and the numbering of a list. Most people's lists have their numbering on the paragraphs."""
        wanted, named = "bullet" if role == "List Bullet" else "decimal", self.id_for(role)
        shown = [
            (style, "".join(found(one, "w:pPr/w:numPr[not(w:ilvl/@w:val > 0)]/w:numId/@w:val")))
            for style, one in self._samples
        ]
        for style, own in [*shown, *([(named, "")] if named else [])]:
            number = own or self._numbering_of(style)
            if (
                number.isdecimal()
                and self._format_of(number) == wanted
                and not self.value(style, "w:pPr/w:outlineLvl[@w:val < 9]/@w:val")
            ):
                return style, int(number)
        return None

    def add(self, style: Any) -> None:
        self._root.append(style)
        self._by_id[style.get(qn("w:styleId"))] = style

    def has_name(self, role: str) -> bool:
        return any(role.lower() in self._names(one) for one in self._by_id)

    def free_id(self, role: str) -> str:
        plain = role.replace(" ", "")
        return next(one for one in (f"{plain}{n or ''}" for n in count()) if one not in self._by_id)

    def value(self, style: str, path: str) -> str:
        """From the style, those that it is based on, or the document's defaults."""
        defaults = found(self._root, "w:docDefaults/*")
        return next((str(one) for source in (*self._lineage(style), *defaults) for one in found(source, path)), "")

    def measured(self, style: str, theme_fonts: dict[str, str], indent: float) -> Style:
        """In the bundled font whose letters are nearest in width to its own."""

        def number(path: str, default: float = 0) -> float:
            return float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text := self.value(style, path)) else default

        size, line = max(number("w:rPr/w:sz/@w:val", 20) / 2, 1), number("w:pPr/w:spacing/@w:line", 240)
        rule, natural = self.value(style, "w:pPr/w:spacing/@w:lineRule"), size * LINE_PITCH
        line = {"exact": line / 20, "atLeast": max(line / 20, natural)}.get(rule, natural * line / 240)
        name = self.value(style, "w:rPr/w:rFonts/@w:asciiTheme | w:rPr/w:rFonts[not(@w:asciiTheme)]/@w:ascii")
        name, widths = theme_fonts.get(name[:5], name), _known()["widths"]
        font = next((family for family, pattern in widths.items() if re.search(pattern, name)), "Roboto")
        is_close = bool(self.value(style, "w:pPr/w:contextualSpacing[not(@w:val='0')]"))
        before, after = (
            number(f"w:pPr/w:spacing/@w:{side}") / 20 * (not is_close or not indent) for side in ("before", "after")
        )
        bold, keep = (bool(self.value(style, f"{path}[not(@w:val='0')]")) for path in ("w:rPr/w:b", "w:pPr/w:keepNext"))
        return Style(
            font, size, line, before, after, number("w:pPr/w:ind/@w:left") / 20 or indent, bold=bold, keep=keep
        )

    def _is_for_a_panel(self, style: str) -> bool:
        """White lettering with no shading of its own stood on a cover's picture, and would vanish on the page."""
        is_white = re.fullmatch("(?i)([ef].){3}", self.value(style, "w:rPr/w:color/@w:val"))
        return bool(is_white) and not self.value(style, "w:pPr/w:shd/@w:fill")

    def _style_of(self, paragraph: Any) -> str:
        return "".join(found(paragraph, "w:pPr/w:pStyle/@w:val")) or self._default

    def _lineage(self, style: str) -> Iterator[Any]:
        by_id, seen = self._by_id, set()
        while style in by_id and style not in seen:
            seen.add(style)
            yield by_id[style]
            style = "".join(found(by_id[style], "w:basedOn/@w:val"))

    def _names(self, style: str) -> list[str]:
        names = found(next(self._lineage(style), None), "w:name/@w:val | w:aliases/@w:val")
        return ",".join(names).lower().split(",")

    def _numbering_of(self, style: str) -> str:
        return self.value(style, "w:pPr/w:numPr/w:numId/@w:val").removeprefix("0")

    def _format_of(self, number: str) -> str:
        abstract = f"../w:num[@w:numId={int(number)}]/w:abstractNumId/@w:val"
        levels = f"w:abstractNum[@w:abstractNumId={abstract}]/w:lvl[@w:ilvl=0]/w:numFmt/@w:val"
        return "".join(found(self._numbering, levels)[:1])
