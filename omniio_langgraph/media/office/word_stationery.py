"""An empty Word file with its page, styles and lists ready: our own, where the user gives no template."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Pt

from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.canvas.fonts import fallback_families, own_name
from omniio_langgraph.media.office.metrics import east_asian
from omniio_langgraph.media.office.package import xml
from omniio_langgraph.media.office.paging import Setting
from omniio_langgraph.media.office.rich_text import Span
from omniio_langgraph.media.office.word_flow import Style
from omniio_langgraph.media.office.word_fonts import embed_fonts, family_of
from omniio_langgraph.media.office.word_length import CELL_ENDS, CELL_SIDES
from omniio_langgraph.media.office.word_runs import COMPLEX, LOCALES, Pen, add_picture
from omniio_langgraph.text.language import is_right_to_left

FOOTER_LETTERS = 60
_OTHER_STYLES = ("Aside", "Hyperlink", "Code", "Opener", "Data")


@dataclass(frozen=True)
class Stationery:
    file: Any
    pen: Pen
    styles: Mapping[str, Style]
    lists: Mapping[str, int]  # the id of the numbering of List Bullet, List Number and Question


def own_stationery(
    setting: Setting, styles: Mapping[str, Style], language: str, words: str, *, italics: bool
) -> Stationery:
    file: Any = docx.Document()
    theme, section = setting.theme, file.sections[0]
    families = [theme.body_font, *fallback_families(words)]
    used = sorted({family_of(character, families) for character in set(words)})
    han = next((family for family in used if family.endswith((" SC", " JP", " KR"))), theme.body_font)
    data = {
        "theme": theme,
        "setting": setting,
        "styles": styles,
        "rule": mix(theme.background, theme.ink, 0.2),
        "language": language,
        "complex_language": LOCALES.get(language),
        "rtl": is_right_to_left(language),
        "east_asian": (own_name(han), east_asian(words)[1]),
        "complex": own_name(family_of([*COMPLEX.findall(words), " "][0], families)),
        "padding": (CELL_SIDES, CELL_ENDS),
        "fonts": (own_name(theme.heading_font), own_name(theme.body_font)),
        "deep": theme.muted,
        "own_name": own_name,
    }
    file.styles.element[:] = parse_xml(xml("word_styles.xml", **data))
    file.part.numbering_part.element[:] = parse_xml(xml("word_numbering.xml", **data))
    file.settings.element[:] = parse_xml(xml("word_settings.xml"))
    embed_fonts(file, [theme.body_font, theme.heading_font, *used], words, italics=italics)
    for key, link in list(file.part.rels.items()):
        if link.reltype.endswith("/theme"):
            link.target_part._blob = xml("theme.xml", **data)
        elif link.reltype.endswith(("stylesWithEffects", "customXml")):
            del file.part.rels[key]
    section.page_width, section.page_height = map(Pt, setting.page)
    section.orientation = WD_ORIENT.LANDSCAPE if setting.landscape else WD_ORIENT.PORTRAIT
    section.left_margin = section.right_margin = section.bottom_margin = Pt(setting.margin)
    section.top_margin, section.header_distance = Pt(setting.top), Pt(setting.header_top)
    section.footer_distance = Pt(setting.margin / 2 - 6)
    section.different_first_page_header_footer = setting.cover
    if data["rtl"]:
        section._sectPr.find(qn("w:docGrid")).addprevious(OxmlElement("w:bidi"))
    for header in (section.header, section.first_page_header)[: 1 + setting.cover] if setting.logo else ():
        assert setting.logo
        add_picture(header.paragraphs[0], setting.logo.packed()[0], setting.logo_size, setting.logo.alt)
    ids = {name: name.replace(" ", "") for name in [*styles, *_OTHER_STYLES]}
    return Stationery(
        file, Pen(ids, theme, language, families), styles, {"List Bullet": 1, "List Number": 2, "Question": 3}
    )


def add_line(stationery: Stationery, margin: Any, text: str, *, is_ours: bool) -> None:
    """In a header or a footer: on ours before any logo, and on a template's under whatever it holds."""
    last, pen = margin.paragraphs[-1] if margin.paragraphs else margin.add_paragraph(), stationery.pen
    line = last if is_ours or not last._p.xpath(".//w:r") else margin.add_paragraph(style=last.style)
    logo = line._p.xpath("w:r")
    pen.write(line, (Span(text + "\t" * bool(logo)),), rtl=is_right_to_left(pen.language))
    line._p.extend(logo)
    if is_ours:
        line.alignment = WD_ALIGN_PARAGRAPH.LEFT


def add_footer(stationery: Stationery, title: str, own: str) -> None:
    """The writer's own line or else the title, and the page's number."""
    footer, pen = stationery.file.sections[0].footer, stationery.pen
    footer._element[:] = parse_xml(xml("word_footer.xml"))
    number = footer.paragraphs[0]._p[1:]
    name = (
        title
        if len(title) <= FOOTER_LETTERS
        else f"{title[:FOOTER_LETTERS].rpartition(' ')[0] or title[:FOOTER_LETTERS]}…"
    )
    pen.write(footer.paragraphs[0], (Span(own or name),), rtl=is_right_to_left(pen.language))
    footer.paragraphs[0]._p.extend(number)
