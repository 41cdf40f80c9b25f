"""Spans as Word's runs. Word works out neither a run's direction nor its script, so each is told its own."""

import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Pt

from omniio_langgraph.media.canvas.fonts import own_name
from omniio_langgraph.media.canvas.parts.drawing import alt_text
from omniio_langgraph.media.canvas.parts.maths import math_omml
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.office.page_parts import picture_of
from omniio_langgraph.media.office.rich_text import Span, Spans
from omniio_langgraph.media.office.word_fonts import family_of
from omniio_langgraph.text.language import guess_language, is_right_to_left

ICON_PIXELS = 8  # to a point
COMPLEX = re.compile("[\u0590-\u08ff\u0900-\u0eff\u1000-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")
LOCALES = {
    "ar": "ar-SA", "bn": "bn-IN", "fa": "fa-IR", "gu": "gu-IN", "he": "he-IL", "hi": "hi-IN", "km": "km-KH",
    "kn": "kn-IN", "lo": "lo-LA", "ml": "ml-IN", "my": "my-MM", "or": "or-IN", "pa": "pa-IN", "si": "si-LK",
    "ta": "ta-IN", "te": "te-IN", "th": "th-TH", "ur": "ur-PK",
}  # fmt: skip
_SWITCHES = {
    "bold": ("bold", "cs_bold"), "italic": ("italic", "cs_italic"), "underline": ("underline",),
    "strike": ("strike",), "sup": ("superscript",), "sub": ("subscript",),
}  # fmt: skip


@dataclass(frozen=True)
class Pen:
    """`families` are the text's font and its fallbacks. On a template there are none, since its own fonts hold."""

    ids: Mapping[str, str]  # of the styles, by our names for them
    theme: Theme
    language: str
    families: Sequence[str] = ()

    def write(self, paragraph: Any, spans: Spans, *, rtl: bool, size: float = 10, style: str = "") -> None:
        directions = iter(_directions("".join(span.text for span in spans), rtl))
        for link, group in groupby(spans, key=lambda span: span.link):
            written = len(paragraph._p)
            for span in group:
                if span.part and span.part.tag == "x-math":
                    paragraph._p.append(_equation(span.part.source, span.part.display))
                elif span.part:
                    icon = picture_of(span.part, self.theme).draw((size, size), "png", ICON_PIXELS)
                    run = add_picture(paragraph, icon, (size, size), alt_text(span.part))
                    run._r.get_or_add_rPr().append(OxmlElement("w:position", {qn("w:val"): str(-round(size / 4))}))
                for text, leftward, family in self._stretches(span.text, directions):
                    self._dress(paragraph.add_run(text), span, leftward, family, style)
            if link:
                address = paragraph.part.relate_to(link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
                anchor = OxmlElement("w:hyperlink", {qn("r:id"): address})
                anchor.extend(paragraph._p[written:])
                paragraph._p.append(anchor)

    def _stretches(self, text: str, directions: Iterator[bool]) -> Iterator[tuple[str, bool, str]]:
        """Each has one direction, and one font if it needs another than its style's."""
        keyed, family = [], ""
        for character, leftward in zip(text, directions, strict=False):
            if character.isascii():
                family = family if leftward else ""
            elif unicodedata.category(character) not in ("Cf", "Mn", "Me"):  # marks and joiners stay with their letter
                family = self._family_for(character)
            keyed.append((character, leftward, family))
        for (leftward, family), group in groupby(keyed, key=lambda one: one[1:]):
            yield "".join(one[0] for one in group), leftward, family

    def _family_for(self, character: str) -> str:
        family = family_of(character, self.families) if self.families else ""
        is_default = family in self.families[:1] or family.endswith((" SC", " JP", " KR"))
        return "" if is_default and not COMPLEX.match(character) else family

    def _dress(self, run: Any, span: Span, leftward: bool, family: str, style: str) -> None:
        if style := "Hyperlink" if span.link else "Code" if "code" in span.marks else style:
            run._r.style = self.ids[style]
        if style == "Aside":
            run.font.bold = run.font.cs_bold = False
        for switch in (switch for mark in sorted(span.marks) for switch in _SWITCHES.get(mark, ())):
            setattr(run.font, switch, True)
        if family:
            fonts = run._r.get_or_add_rPr().get_or_add_rFonts()
            fonts.attrib.update({qn(f"w:{slot}"): own_name(family) for slot in ("ascii", "hAnsi", "eastAsia", "cs")})
        letters = "".join(COMPLEX.findall(run.text))
        if leftward or letters:
            setattr(run.font, "rtl" if leftward else "complex_script", True)
            language = guess_language(letters) if letters else self.language
            # A few words are too few to tell Arabic from Persian or Urdu.
            is_alike = (
                language != "he" != self.language and is_right_to_left(language) and is_right_to_left(self.language)
            )
            if locale := LOCALES.get(self.language if is_alike else language):
                run._r.rPr.append(OxmlElement("w:lang", {qn("w:bidi"): locale}))


def add_picture(paragraph: Any, data: bytes, size: tuple[float, float], alt: str) -> Any:
    run = paragraph.add_run()
    inline = run.add_picture(io.BytesIO(data), Pt(size[0]), Pt(size[1]))._inline
    inline.docPr.set("descr", alt)
    inline.attrib.update({"distL": "0", "distR": "0"})  # or LibreOffice pushes a full-width picture into the margin
    return run


def _equation(latex: str, display: bool) -> Any:
    equation = parse_xml(math_omml(latex))
    if not display:
        return equation
    line = OxmlElement("m:oMathPara")
    line.append(equation)
    return line


def _directions(text: str, rtl: bool) -> list[bool]:
    """Whether each character runs leftward. A space or a sign between the two ways goes the paragraph's."""
    if text.isascii() and not rtl:
        return [False] * len(text)
    strong: list[bool | None] = []
    last = rtl
    for kind in map(unicodedata.bidirectional, text):
        last = kind != "L" if kind in ("L", "R", "AL") else last
        strong.append(last if kind in ("L", "R", "AL", "EN", "AN", "NSM") else None)
    directions: list[bool] = []
    bounded = [rtl, *strong, rtl]
    for way, group in groupby(strong):
        count = len(list(group))
        before, after = bounded[len(directions)], bounded[len(directions) + count + 1]
        directions += [way if way is not None else bool(before) if before == after else rtl] * count
    return directions
