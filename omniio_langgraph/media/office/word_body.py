"""Writing a document's pieces on stationery, ours or the user's."""

from collections.abc import Sequence
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Pt

from omniio_langgraph.media.canvas.charts.drawing import draw_chart, summary_of
from omniio_langgraph.media.canvas.parts.drawing import Part, alt_text
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import Grid
from omniio_langgraph.media.office.package import xml
from omniio_langgraph.media.office.page_parts import CHART_ZOOM, PIXELS, on_paper, picture_of
from omniio_langgraph.media.office.paging import Setting
from omniio_langgraph.media.office.rich_text import Span
from omniio_langgraph.media.office.word_flow import Drawing, Piece, Text
from omniio_langgraph.media.office.word_length import BADGE, keeps_row, opener_gap, opener_padding
from omniio_langgraph.media.office.word_runs import add_picture
from omniio_langgraph.media.office.word_stationery import Stationery
from omniio_langgraph.text.language import is_right_to_left, runs_right_to_left

LONG_ROW = 1000  # letters; a row that may be taller than the page must be allowed to break
_AFTER_BIDI = ("w:spacing", "w:ind", "w:jc")  # of what is set here, in the schema's order
_AT_THE_FOOT = {"wrap": "notBeside", "vAnchor": "margin", "hAnchor": "margin", "yAlign": "bottom"}


class Body:
    def __init__(self, stationery: Stationery, setting: Setting) -> None:
        self._file, self._pen, self._styles = stationery.file, stationery.pen, stationery.styles
        self._lists, self._setting = dict(stationery.lists), setting
        self._is_ours, self._is_first = not setting.given_frame, not setting.cover
        self._rtl = is_right_to_left(self._pen.language)

    def add_opener(self, document: Document, badge: Figure | None) -> None:
        """The title. A one-row table carries our band or rule, and holds a picture beside it."""
        setting, named = self._setting, (("Title", document.title), ("Subtitle", document.subtitle))
        titles = [self._plain(style, text) for style, text in named if text]
        if not badge and not (titles and self._is_ours):
            for title in titles:
                self._text(self._file.add_paragraph(), title)
            return
        width, padding = setting.frame[0], opener_padding(setting)
        beside = BADGE[0] + 10 + padding if badge else 0
        widths = [width - beside, beside] if badge else [width]
        table = self._table(1, "Opener", widths, self._rtl, padding=padding, setting=setting)
        cell = table.cell(0, 0)
        for at, title in enumerate(titles):
            self._text(cell.add_paragraph() if at else cell.paragraphs[0], title)
        if badge:
            paragraph = self._text(table.cell(0, 1).paragraphs[0], Text("Table Text", (), rtl=self._rtl))
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            self._drawing(paragraph, Drawing(badge, badge.within(*BADGE)))
        for cell in table.rows[0].cells:
            cell._tc.get_or_add_tcPr().append(
                OxmlElement("w:vAlign", {qn("w:val"): "bottom" if setting.cover else "center"})
            )
        gap = self._text(self._file.add_paragraph(), Text("Table End", (), rtl=self._rtl, new_page=setting.cover))
        gap.paragraph_format.line_spacing = Pt(opener_gap(setting))
        if setting.cover:
            table.rows[0].height = Pt(setting.frame[1] * 0.7)

    def add(self, piece: Piece) -> None:
        is_first, self._is_first = self._is_first, False
        if isinstance(piece, Grid):
            self._grid(piece)
        elif isinstance(piece, Drawing):
            holder = Text("Figure", (), keep=piece.keep, rtl=self._rtl)
            self._drawing(self._text(self._file.add_paragraph(), holder), piece)
        else:
            paragraph = self._text(self._file.add_paragraph(), piece)
            self._number(paragraph, piece)
            if piece.style == "Answer Key":
                frame = {**_AT_THE_FOOT, "w": str(Pt(self._setting.frame[0]).twips)}
                paragraph._p.pPr.insert(1, OxmlElement("w:framePr", {qn(f"w:{key}"): frame[key] for key in frame}))
            if is_first and self._is_ours and piece.style.startswith("Heading"):
                paragraph.paragraph_format.space_before = 0

    def number_pictures(self) -> None:
        """Word wants each id once in the whole file, and python-docx counts in each header anew."""
        parts = (part for part in self._file.part.package.iter_parts() if hasattr(part, "element"))
        for number, picture in enumerate((one for part in parts for one in part.element.iter(qn("wp:docPr"))), 1):
            picture.set("id", str(number))

    def _plain(self, style: str, text: str) -> Text:
        return Text(style, (Span(text),), rtl=runs_right_to_left(text, self._pen.language))

    def _text(self, paragraph: Any, piece: Text) -> Any:
        paragraph._p.style = self._pen.ids[piece.style]  # by id: looking a name up searches every style
        layout = paragraph.paragraph_format
        layout.keep_with_next, layout.page_break_before = piece.keep or None, piece.new_page or None
        self._pen.write(paragraph, piece.spans, rtl=piece.rtl, size=self._styles[piece.style].size)
        if piece.aside:
            self._pen.write(paragraph, (Span(f"\t{piece.aside}"),), rtl=piece.rtl, style="Aside")
            if not self._is_ours:
                layout.tab_stops.add_tab_stop(Pt(self._setting.frame[0]), WD_TAB_ALIGNMENT.RIGHT)
        if piece.rtl != self._rtl or (piece.rtl and not self._is_ours):
            bidi = OxmlElement("w:bidi", {qn("w:val"): str(int(piece.rtl))})
            paragraph._p.pPr.insert_element_before(bidi, *_AFTER_BIDI)
        return paragraph

    def _number(self, paragraph: Any, piece: Text) -> None:
        if (name := "Question" if piece.style == "Option" else piece.style) not in self._lists:
            return
        if piece.restart:
            numbering = self._file.part.numbering_part.element
            restarted = numbering.add_num(numbering.num_having_numId(self._lists[name]).abstractNumId.val)
            restarted.add_lvlOverride(0).add_startOverride(1)
            self._lists[name] = restarted.numId
        place = paragraph._p.pPr.get_or_add_numPr()
        place.get_or_add_ilvl().val, place.get_or_add_numId().val = int(piece.style == "Option"), self._lists[name]

    def _table(self, rows: int, style: str, widths: Sequence[float], rtl: bool, **data: Any) -> Any:
        table = self._file._body.add_table(rows, len(widths), Pt(sum(widths)))
        look = self._pen.ids[style]
        table._tbl.tblPr[:] = parse_xml(xml("word_table.xml", look=look, width=sum(widths), rtl=rtl, **data))
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(width)
        for row in table._tbl.tr_lst:
            for cell, width in zip(row.tc_lst, widths, strict=True):
                cell.width = Pt(width)
        return table

    def _grid(self, grid: Grid) -> None:
        rows = [grid.header, *grid.rows] if grid.header else grid.rows
        rtl = runs_right_to_left(" ".join(cell for row in rows for cell in row), self._pen.language)
        widths = [share * self._setting.frame[0] for share in grid.shares]
        table = self._table(len(rows), "Data", widths, rtl, headed=bool(grid.header))
        for at, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
            heads = bool(grid.header) and not at
            if max(map(len, texts)) < LONG_ROW:
                row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
            if heads:
                row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
            for cell, text, numeric in zip(row.cells, texts, grid.numeric, strict=True):
                # A figure runs left to right in any script, or its sign would change ends.
                style, leftward = "Table Heading" if heads else "Table Text", rtl and (heads or not numeric)
                piece = Text(style, (Span(text),), keep=keeps_row(at, len(rows)), rtl=leftward)
                paragraph = self._text(cell.paragraphs[0], piece)
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if numeric and not leftward else None

    def _drawing(self, paragraph: Any, drawing: Drawing) -> None:
        source, theme = drawing.source, self._setting.theme
        if isinstance(source, Figure):
            data, alt = source.packed()[0], source.alt
        elif isinstance(source, Part):
            data, alt = on_paper(picture_of(source, theme).draw(drawing.size, "png", PIXELS)), alt_text(source)
        else:
            pixels = round(drawing.size[0] * PIXELS), round(drawing.size[1] * PIXELS)
            data, alt = (
                draw_chart(source, theme, pixels, margin=0.3, zoom=CHART_ZOOM),
                source.title or summary_of(source),
            )
        add_picture(paragraph, data, drawing.size, alt)
