"""A document as a Word file, made of named styles, real lists and real tables."""

import io
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Pt

from omniio_langgraph.media.canvas.charts.drawing import draw_chart
from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.office import word_flow as flow
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import Grid
from omniio_langgraph.media.office.metrics import east_asian
from omniio_langgraph.media.office.package import saved, xml
from omniio_langgraph.media.office.paging import PAPERS, Setting, fitted, laid_out
from omniio_langgraph.media.office.pdf import CHART_PIXELS, CHART_ZOOM
from omniio_langgraph.media.office.word_fonts import embed_fonts, scripts_of, with_embeddable_fonts
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.text.language import guess_language, is_right_to_left, label

DOUBT = 0.08  # of a page: how far the estimated length may be out
NUMBERINGS = {"List Number": 2, "Question": 3}  # in numbering.xml


def word_document(
    document: Document,
    figures: Sequence[Figure],
    setting: Setting,
    pages: int | None,
    progress: Callable[[str], None],
) -> tuple[bytes, int]:
    """The file, and how many pages it should take."""
    words = words_of(document)
    language = guess_language(words)
    words += label("answers", language)
    setting = replace(setting, theme=with_embeddable_fonts(setting.theme, words))
    spare = laid_out(document, figures, setting)[1]
    badge = None if spare is None else figures[spare]

    def length(trial: Setting) -> float:
        pieces = flow.pieces_of(document, figures, trial, language)
        likely = flow.length_of(document, pieces, trial, badge)
        if pages is None or likely > pages:
            return likely
        # A picture that only just fits may be sent overleaf, which costs far more than a few lines.
        unlucky = flow.length_of(document, pieces, trial, badge, lost=min(DOUBT / 3, DOUBT * 2 / pages))
        return unlucky if unlucky > pages else likely

    setting = fitted(setting, length, pages, DOUBT)
    count = math.ceil(length(setting))
    file = _blank(setting, document.title, language, words, numbered=count > 1)
    if document.title or document.subtitle or badge:
        _opener(file, document, badge, setting)
    numbering = None
    for at, piece in enumerate(flow.pieces_of(document, figures, setting, language)):
        progress("Setting the pages")
        if isinstance(piece, Grid):
            _table(file, piece, setting)
            continue
        paragraph = _paragraph(file, piece.style if isinstance(piece, flow.Text) else "Figure")
        paragraph.paragraph_format.keep_with_next = piece.keep or None
        if isinstance(piece, flow.Drawing):
            _drawing(paragraph, piece, setting)
            continue
        paragraph.add_run(piece.text)
        if piece.aside:
            paragraph.add_run(f"\t{piece.aside}", "Aside").bold = False
        if piece.restart:
            numbering = file.part.numbering_part.element.add_num(NUMBERINGS[piece.style])
            numbering.add_lvlOverride(0).add_startOverride(1)
        if numbering is not None and piece.style in {*NUMBERINGS, "Option"}:
            place = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            place.get_or_add_ilvl().val, place.get_or_add_numId().val = int(piece.style == "Option"), numbering.numId
        if not at and piece.style.startswith("Heading") and not setting.cover:
            paragraph.paragraph_format.space_before = 0
    return saved(file, document.title, language), count


def _blank(setting: Setting, title: str, language: str, words: str, *, numbered: bool) -> Any:
    file: Any = docx.Document()
    theme, section, scripts = setting.theme, file.sections[0], scripts_of(words, setting.theme)
    data = {
        "theme": theme,
        "setting": setting,
        "styles": flow.styles_of(setting, title),
        "rule": mix(theme.background, theme.ink, 0.2),
        "language": language,
        "rtl": is_right_to_left(language),
        "east_asian": (scripts.east_asian, east_asian(words)[1]),
        "complex": scripts.complex,
        "padding": (flow.CELL_SIDES, flow.CELL_ENDS),
        "fonts": (theme.heading_font, theme.body_font),
        "deep": theme.muted,
    }
    file.styles.element[:] = parse_xml(xml("word_styles.xml", **data))
    file.part.numbering_part.element[:] = parse_xml(xml("word_numbering.xml", **data))
    file.settings.element[:] = parse_xml(xml("word_settings.xml"))
    embed_fonts(file, theme, words)
    for key, link in list(file.part.rels.items()):
        if link.reltype.endswith("/theme"):
            link.target_part._blob = xml("theme.xml", **data)
        elif link.reltype.endswith(("stylesWithEffects", "customXml")):
            del file.part.rels[key]
    section.page_width, section.page_height = map(Pt, PAPERS[setting.paper])
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Pt(setting.margin)
    section.footer_distance = section.header_distance = Pt(setting.margin / 2 - 6)
    if numbered or setting.kind == "report":  # a report tends to grow
        section.different_first_page_header_footer = setting.cover
        section.footer._element[:] = parse_xml(xml("word_footer.xml", title=title))
    return file


def _paragraph(parent: Any, style: str, paragraph: Any = None) -> Any:
    paragraph = paragraph or parent.add_paragraph()
    paragraph._p.style = style.replace(" ", "")  # by id: looking a name up searches every style
    return paragraph


def _opener(file: Any, document: Document, badge: Figure | None, setting: Setting) -> None:
    """The title, in a one-row table that carries its band or rule, and holds the picture beside it."""
    table = file.add_table(1, 2 if badge else 1)
    width, padding = setting.frame[0], flow.opener_padding(setting)
    beside = flow.BADGE[0] + 10 + padding if badge else 0
    _size(table, "Opener", [width - beside, beside], padding=padding, setting=setting)
    cell = table.cell(0, 0)
    for style, text in (("Title", document.title), ("Subtitle", document.subtitle)):
        if text:
            _paragraph(cell, style, None if cell.text else cell.paragraphs[0]).add_run(text)
    if badge:
        paragraph = _paragraph(cell, "Table Text", table.cell(0, 1).paragraphs[0])
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        _drawing(paragraph, flow.Drawing(badge, badge.within(*flow.BADGE)), setting)
    for cell in table.rows[0].cells:
        cell._tc.get_or_add_tcPr().append(
            OxmlElement("w:vAlign", {qn("w:val"): "bottom" if setting.cover else "center"})
        )
    gap = _paragraph(file, "Table End")
    gap.paragraph_format.line_spacing = Pt(flow.opener_gap(setting))
    if setting.cover:
        table.rows[0].height = Pt(setting.frame[1] * 0.7)
        gap.paragraph_format.page_break_before = True


def _size(table: Any, look: str, widths: Sequence[float], **data: Any) -> None:
    table._tbl.tblPr[:] = parse_xml(xml("word_table.xml", look=look, width=sum(widths), **data))
    for column, width in zip(table.columns, widths, strict=False):
        column.width = Pt(width)
    for row in table._tbl.tr_lst:
        for cell, width in zip(row.tc_lst, widths, strict=False):
            cell.width = Pt(width)


def _table(file: Any, grid: Grid, setting: Setting) -> None:
    rows = [grid.header, *grid.rows] if grid.header else grid.rows
    table = file.add_table(len(rows), len(grid.shares))
    _size(table, "Data", [share * setting.frame[0] for share in grid.shares], headed=bool(grid.header))
    for at, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
        heads = bool(grid.header) and not at
        if max(map(len, texts)) < 1000:  # a row taller than the page must be allowed to break
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        if heads:
            row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        for cell, text, numeric in zip(row.cells, texts, grid.numeric, strict=True):
            paragraph = _paragraph(cell, "Table Heading" if heads else "Table Text", cell.paragraphs[0])
            paragraph.add_run(text)
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if numeric else None
            paragraph.paragraph_format.keep_with_next = flow.keeps_row(at, len(rows)) or None


def _drawing(paragraph: Any, drawing: flow.Drawing, setting: Setting) -> None:
    width, height = drawing.size
    if isinstance(drawing.source, Figure):
        data, alt = drawing.source.packed()[0], drawing.source.alt
    else:
        pixels = round(width * CHART_PIXELS), round(height * CHART_PIXELS)
        data, alt = draw_chart(drawing.source, setting.theme, pixels, margin=0.3, zoom=CHART_ZOOM), drawing.source.title
    inline = paragraph.add_run().add_picture(io.BytesIO(data), Pt(width), Pt(height))._inline
    inline.docPr.set("descr", alt)
    inline.attrib.update({"distL": "0", "distR": "0"})  # or LibreOffice pushes a full-width picture into the margin
