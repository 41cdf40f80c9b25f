"""A user's DOCX as stationery: its page, styles, headers and footers, with its sample text taken out."""

import copy
import re
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.parts.numbering import NumberingPart
from docx.shared import Pt
from lxml import etree

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.office.package import opened_template, xml
from omniio_langgraph.media.office.paging import PAPERS
from omniio_langgraph.media.office.word_runs import Pen
from omniio_langgraph.media.office.word_stationery import Stationery
from omniio_langgraph.media.office.word_template_styles import TemplateStyles, found

SMALLEST_FRAME = 100  # points
_LISTS = ("List Bullet", "List Number", "Question")
# In the order in which they are settled, each with the one that it is made from if the template lacks it.
_PARAGRAPHS = {
    "Normal": "", "Heading 1": "Normal", "Heading 2": "Heading 1", "Title": "Normal", "Subtitle": "Normal",
    "List Bullet": "Normal", "List Number": "Normal", "List Continue": "Normal", "Quote": "Normal", "Caption": "Normal",
    "Figure": "Normal", "Table Title": "Normal", "Table Text": "Normal", "Table Heading": "Table Text",
    "Table End": "Normal", "Question": "Normal", "Option": "Normal", "Answer Line": "Normal", "Answer Key": "Normal",
    "Answer": "Normal",
}  # fmt: skip
_OTHERS = ("Hyperlink", "Code", "Aside", "Data", "Opener")
# What only the sample text used, and Word 2010's copy of the styles, as the ends of relationships' types.
_OF_THE_BODY = re.compile(
    r"(?i)/(image|hyperlink|chart\w*|diagram\w+|oleObject|package|control|aFChunk|comments\w*|people|header|footer|hdphoto|stylesWithEffects)$"
)
_HEADER_COLOUR = "w:tblStylePr[@w:type='firstRow']/w:rPr/w:color/@w:val"  # which a paragraph's style would override
_TITLES = ".//w:sdt[contains(w:sdtPr/w:dataBinding/@w:xpath, ':title')]"
_SETTINGS_LEFT = (
    "w:attachedTemplate | w:mailMerge | w:trackRevisions | w:documentProtection | w:writeProtection | w:saveThroughXslt"
)


class WordTemplate:
    """`frame` is the room in one column, and `colours` are those for a chart, best first."""

    def __init__(self, path: Path) -> None:
        try:
            self._file: Any = docx.Document(opened_template(path))
            self._read()
        except (KeyError, ValueError, TypeError, AttributeError, etree.LxmlError) as error:
            raise MediaError(
                "The template cannot be built on: it is damaged, has macros, or is in Strict Open XML. "
                "Save it again as an ordinary DOCX or DOTX."
            ) from error
        if min(self.frame) < SMALLEST_FRAME:
            raise MediaError("The template's margins leave no room for text. Use one with a larger page.")

    def unfilled(self) -> list[str]:
        """The words in square brackets that its headers and footers still hold."""
        lines = ("".join(found(one, ".//w:t/text()")) for margin in self._margins() for one in found(margin, ".//w:p"))
        return list(dict.fromkeys(re.findall(r"\[[^\]]{2,40}]", "\n".join(lines))))

    def stationery(self, theme: Theme, language: str, title: str) -> Stationery:
        """A header or footer that shows the document's title is given the new one."""
        for control in (control for margin in self._margins() for control in found(margin, _TITLES)):
            for at, text in enumerate(found(control, "w:sdtContent//w:t")):
                text.text = "" if at else title
            for prompting in found(control, "w:sdtPr/w:showingPlcHdr | .//w:rStyle[@w:val='PlaceholderText']"):
                prompting.getparent().remove(prompting)
        return Stationery(self._file, Pen(self._ids, theme, language), self.styles, self._lists)

    def _read(self) -> None:
        body, numbering = self._file.element.body, self._numbering()
        known = TemplateStyles(self._file.styles.element, numbering, body)
        self.had_pictures = bool(found(body, ".//w:drawing | .//w:pict"))
        self._empty(body)
        self._measure_page()
        self._ids, self._lists = dict[str, str](), dict[str, int]()
        for role in _LISTS:
            if role != "Question" and (own := known.list_for(role)):
                self._ids[role], self._lists[role] = own
            else:
                self._lists[role] = _added_list(numbering, role)
        for role in (role for role in (*_OTHERS, *_PARAGRAPHS) if role not in self._ids):
            self._ids[role] = known.id_for(role) or self._added_style(known, role)
        theme = "".join(part.blob.decode(errors="replace") for part in self._parts("/theme"))
        fonts = dict(re.findall(r'<a:(major|minor)Font>\s*<a:latin typeface="([^"]*)"', theme))
        indents = dict.fromkeys((*_LISTS, "Option"), 22)
        self.styles = {role: known.measured(self._ids[role], fonts, indents.get(role, 0)) for role in _PARAGRAPHS}
        own_colours = [known.value(self._ids[role], "w:rPr/w:color/@w:val") for role in ("Heading 1", "Title")]
        accents = re.findall(r'<a:accent\d>\s*<a:srgbClr val="(\w{6})"', theme)
        hexes = (one.lower() for one in [*own_colours, *accents] if re.fullmatch("(?!000000)[0-9A-Fa-f]{6}", one))
        self.colours = tuple(f"#{one}" for one in dict.fromkeys(hexes))

    def _parts(self, ending: str) -> list[Any]:
        links = self._file.part.rels.values()
        return [link.target_part for link in links if link.reltype.endswith(ending) and not link.is_external]

    def _margins(self) -> list[Any]:
        return [part.element for part in (*self._parts("/header"), *self._parts("/footer"))]

    def _numbering(self) -> Any:
        if not self._parts("/numbering"):
            name, empty = PackURI("/word/numbering.xml"), parse_xml(f"<w:numbering {nsdecls('w')}/>")
            part = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, empty, self._file.part.package)
            self._file.part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
        return self._file.part.numbering_part.element

    def _empty(self, body: Any) -> None:
        """Leaves one section, and no trace of the sample's pictures, links, notes or comments."""
        body[:] = [_main_section(body)]
        kept, links = set(found(self._file.element, "//@*")), self._file.part.rels
        for key in [key for key, link in links.items() if _OF_THE_BODY.search(link.reltype) and key not in kept]:
            del links[key]
        for part in (*self._parts("/footnotes"), *self._parts("/endnotes")):
            notes = parse_xml(part.blob)
            notes[:] = found(notes, "*[@w:type and @w:type != 'normal']")
            part._blob = etree.tostring(notes, xml_declaration=True, encoding="UTF-8", standalone=True)
            part.rels.clear()
        for part in self._parts("/settings"):
            for element in found(part.element, _SETTINGS_LEFT):
                part.element.remove(element)
            part.rels.clear()

    def _measure_page(self) -> None:
        section = self._file.sections[0]
        if not (section.page_width and section.page_height):
            section.page_width, section.page_height = map(Pt, PAPERS["letter"])  # as Word assumes
        sides = (section.left_margin, section.right_margin, section.top_margin, section.bottom_margin)
        left, right, top, bottom = (72 if side is None else abs(side.pt) for side in sides)
        self.columns = max(int("".join(found(section._sectPr, "w:cols/@w:num")) or 1), 1)
        between = float("".join(found(section._sectPr, "w:cols/@w:space")) or 720) / 20 * (self.columns - 1)
        width = section.page_width.pt - left - right - (section.gutter.pt if section.gutter else 0) - between
        self.frame = width / self.columns, section.page_height.pt - top - bottom

    def _added_style(self, known: TemplateStyles, role: str) -> str:
        base = self._ids.get(_PARAGRAPHS.get(role, ""), "")
        if role == "Heading 2" and known.value(base, "w:pPr/w:numPr/w:numId/@w:val"):
            base = self._ids["Normal"]  # or it would be numbered as a chapter
        data = {
            "id": known.free_id(role),
            "is_taken": known.has_name(role),
            "size": known.measured(self._ids.get("Normal") or known.id_for("Normal") or "", {}, 0).size,
            "is_bold": role in ("Title", "Heading 1", "Heading 2") and base == self._ids["Normal"],
            "colour": role == "Table Heading" and known.value(self._ids["Data"], _HEADER_COLOUR),
            "centred": role == "Figure" and known.value(self._ids["Caption"], "w:pPr/w:jc/@w:val") == "center",
        }
        known.add(parse_xml(xml("word_plain_style.xml", role=role, base=base, width=self.frame[0], **data)))
        return str(data["id"])


def _main_section(body: Any) -> Any:
    """The one with most of the sample text, and not a cover or an appendix, with the headers that it inherits."""
    sections, lengths = [], [0]
    for element in body:
        lengths[-1] += sum(map(len, found(element, ".//w:t/text()")))
        for section in found(element, "descendant-or-self::w:sectPr[not(ancestor::w:sectPrChange)]"):
            sections.append(section)
            lengths.append(0)
    if not sections:
        return body.get_or_add_sectPr()
    at = max(reversed(range(len(sections))), key=lambda at: lengths[at])
    main = copy.deepcopy(sections[at])
    for link in (
        link for earlier in sections[:at][::-1] for link in found(earlier, "w:headerReference | w:footerReference")
    ):
        if all(one.get(qn("w:type")) != link.get(qn("w:type")) for one in main.iterchildren(link.tag)):
            main.insert(0, copy.deepcopy(link))
    return main


def _added_list(numbering: Any, role: str) -> int:
    abstracts = found(numbering, "w:abstractNum")
    free = max((int(one.get(qn("w:abstractNumId"))) for one in abstracts), default=0) + 1
    numbering.insert(
        len(found(numbering, "w:numPicBullet | w:abstractNum")),
        parse_xml(xml("word_plain_list.xml", role=role, id=free)),
    )
    return int(numbering.add_num(free).numId)
