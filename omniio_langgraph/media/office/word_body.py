"""Writing a document's pieces on stationery, ours or the user's."""

from collections.abc import Sequence
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.canvas.parts.drawing import Part, alt_text
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.office.blocks import FAR_HALF
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import Grid
from omniio_langgraph.media.office.package import xml
from omniio_langgraph.media.office.page_parts import PIXELS, on_paper, picture_of
from omniio_langgraph.media.office.paging import RULED_LINE, Setting
from omniio_langgraph.media.office.rich_text import Span
from omniio_langgraph.media.office.word_charts import add_word_chart
from omniio_langgraph.media.office.word_flow import Drawing, KeyFigures, Piece, Ruled, Text
from omniio_langgraph.media.office.word_length import (
    BADGE,
    FIGURE_PADDING,
    FIGURE_SCALE,
    FIGURES_ACROSS,
    WHOLE_LINES,
    keeps_row,
    opener_gap,
    opener_padding,
)
from omniio_langgraph.media.office.word_runs import add_picture
from omniio_langgraph.media.office.word_stationery import Stationery
from omniio_langgraph.text.language import is_right_to_left, runs_right_to_left

LONG_ROW = 1000  # letters; a row that may be taller than the page must be allowed to break
_AFTER_BIDI = ("w:spacing", "w:ind", "w:jc")  # of what is set here, in the schema's order
# By whether the paragraph runs leftward, where Word's left and right change places.
_ALIGNMENTS = {
    False: {"center": WD_ALIGN_PARAGRAPH.CENTER, "right": WD_ALIGN_PARAGRAPH.RIGHT},
    True: {"center": WD_ALIGN_PARAGRAPH.CENTER, "left": WD_ALIGN_PARAGRAPH.RIGHT},
}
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
        elif isinstance(piece, Ruled):
            self._ruled(piece)
        elif isinstance(piece, KeyFigures):
            self._key_figures(piece)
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
        if piece.align == "far-half":
            layout.left_indent = Pt(self._setting.frame[0] * FAR_HALF)
        elif piece.align != "start":
            layout.alignment = WD_ALIGN_PARAGRAPH.CENTER if piece.align == "center" else WD_ALIGN_PARAGRAPH.RIGHT
        if piece.height:
            layout.line_spacing = Pt(piece.height)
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
            restarted.add_lvlOverride(0).add_startOverride(piece.restart)
            self._lists[name] = restarted.numId
        place = paragraph._p.pPr.get_or_add_numPr()
        place.get_or_add_ilvl().val, place.get_or_add_numId().val = int(piece.style == "Option"), self._lists[name]

    def _table(self, rows: int, style: str, widths: Sequence[float], rtl: bool, **data: Any) -> Any:
        table = self._file._body.add_table(rows, len(widths), Pt(sum(widths)))
        look = style and self._pen.ids[style]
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
        widths, theme = [share * self._setting.frame[0] for share in grid.shares], self._setting.theme
        table = self._table(len(rows), "Data", widths, rtl, headed=bool(grid.header))
        for at, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
            heads = bool(grid.header) and not at
            if max(map(len, texts)) < LONG_ROW:
                row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
            if heads:
                row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
            is_total, is_marked = grid.total and at == len(rows) - 1, at - bool(grid.header) == grid.highlight
            marks = frozenset({"bold"} if is_total or is_marked else ())
            for cell, text, numeric, side in zip(row.cells, texts, grid.numeric, grid.align, strict=True):
                # A figure runs left to right in any script, or its sign would change ends.
                style, leftward = "Table Heading" if heads else "Table Text", rtl and (heads or not numeric)
                piece = Text(style, (Span(text, marks),), keep=keeps_row(at, len(rows)), rtl=leftward)
                paragraph = self._text(cell.paragraphs[0], piece)
                paragraph.alignment = _ALIGNMENTS[leftward].get(side)
                if is_total:
                    _dress(cell, top=theme.accent)
                if is_marked:
                    _dress(cell, fill=mix(theme.background, self._setting.trim, 0.22))

    def _ruled(self, ruled: Ruled) -> None:
        width, count = self._setting.frame[0], ruled.lines + bool(ruled.answer_line)
        taken = max(ruled.beside.size[0] + 14, width * 0.4) if ruled.beside else 0
        table = self._table(count, "", [taken, width - taken] if taken else [width], self._rtl, headed=False)
        is_whole = bool(ruled.beside) or ruled.lines <= WHOLE_LINES
        for at, row in enumerate(table.rows):
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
            row.height, blank = Pt(RULED_LINE), Text("Table Text", (), keep=is_whole and at < count - 1, rtl=self._rtl)
            *left, line = row.cells
            for cell in left:
                paragraph = self._text(cell.paragraphs[0], blank)
                cell._tc.vMerge = "continue" if at else "restart"
                if ruled.beside and not at:
                    self._drawing(paragraph, ruled.beside)
            if at < ruled.lines:
                self._text(line.paragraphs[0], blank)
                _dress(line, bottom=mix("#ffffff", self._setting.theme.ink, 0.4))
            else:
                answer = self._text(line.paragraphs[0], self._plain("Table Text", ruled.answer_line))
                answer.alignment, answer.paragraph_format.space_before = WD_ALIGN_PARAGRAPH.RIGHT, Pt(RULED_LINE / 2)

    def _key_figures(self, piece: KeyFigures) -> None:
        across, theme = min(len(piece.figures), FIGURES_ACROSS), self._setting.theme
        widths = [self._setting.frame[0] / across] * across
        table = self._table(-(-len(piece.figures) // across), "", widths, self._rtl, headed=False)
        for row in table.rows:
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        for at, (figure, meaning) in enumerate(piece.figures):
            _dress(cell := table.cell(*divmod(at, across)), fill=theme.surface)
            large = self._text(cell.paragraphs[0], self._plain("Table Text", figure))
            small = self._text(cell.add_paragraph(), self._plain("Table Text", meaning))
            large.alignment = small.alignment = WD_ALIGN_PARAGRAPH.CENTER
            large.paragraph_format.space_before = small.paragraph_format.space_after = Pt(FIGURE_PADDING)
            size = round(self._styles["Table Text"].size * FIGURE_SCALE * (1 if len(figure) <= 9 else 0.7))
            for run in large.runs:
                run.font.size, run.font.bold = Pt(size), True
                run.font.color.rgb = RGBColor.from_string(theme.accent[1:].upper())

    def _drawing(self, paragraph: Any, drawing: Drawing) -> None:
        source, theme = drawing.source, self._setting.theme
        if isinstance(source, Figure):
            data, alt = source.packed()[0], source.alt
        elif isinstance(source, Part):
            data, alt = on_paper(picture_of(source, theme).draw(drawing.size, "png", PIXELS)), alt_text(source)
        else:
            add_word_chart(
                paragraph, source, drawing.size, self._styles["Normal"].size, None if self._is_ours else theme
            )
            return
        add_picture(paragraph, data, drawing.size, alt)


def _dress(cell: Any, fill: str = "", **borders: str) -> None:
    cell._tc.get_or_add_tcPr().extend(parse_xml(xml("word_cell.xml", fill=fill, borders=borders)))
