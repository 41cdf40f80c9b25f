"""A workbook as an Excel file. Each cell is written as its own type, so no text is ever taken for a formula."""

import io
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from typing import Any

import xlsxwriter
from openpyxl.utils import get_column_letter

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Workbook
from omniio_langgraph.media.content.workbook import Column, Formula, Sheet, SheetChart
from omniio_langgraph.media.editing.operations import Edit
from omniio_langgraph.media.editing.sheet_operations import AddChart, SetCells
from omniio_langgraph.media.editing.sheets.entries import entered
from omniio_langgraph.media.editing.sheets.formatting import checked_format
from omniio_langgraph.media.editing.sheets.references import Area, cell_name, filled, quoted_sheet
from omniio_langgraph.media.office.columns import Typed, typed
from omniio_langgraph.media.office.formula_syntax import SPILLS, as_stored, objection_to, works_on_arrays
from omniio_langgraph.media.office.grids import letters_wide
from omniio_langgraph.media.office.package import STAMP

NAME_LETTERS, CELL_LETTERS, MOST_ROWS, MOST_COLUMNS = 31, 32_767, 1_048_575, 16_384  # Excel's limits
NARROWEST, WIDEST = 10, 60  # letters; longer text wraps
HEADING_LINE = 16  # letters; a longer heading takes two lines
UNFILLED = 22  # letters across a column that is yet to be filled in
SHORT_SHEET = 10  # rows; the chart goes under so few, where it is on the first screen however wide they are
LINE_POINTS, TALLEST_ROW = 15, 409
_SUMMARY = re.compile(r"(SUM|AVERAGE|SUBTOTAL)\(\$?([A-Z]+)\$?\d+:\$?\2\$?\d+\)", re.IGNORECASE)


_THIS_ROW = re.compile(r'"[^"]*"|\[@\[?([^][]+)\]?\]')


@dataclass
class Draft:
    """The tables as a file, whose formulas have no results yet, and the edits that add their titles and charts."""

    data: bytes = b""
    edits: list[Edit] = field(default_factory=list)
    tables: dict[str, Area] = field(default_factory=dict)  # by sheet, with the header
    has_formulas: bool = False
    remarks: list[str] = field(default_factory=list)  # on whatever was not stored as given


def excel_tables(
    workbook: Workbook, theme: Theme, take: int, defined: Collection[str], progress: Callable[[str], None]
) -> Draft:
    """`defined` are the names that will be given to cells."""
    draft, packed = Draft(), io.BytesIO()
    sheets = dict(zip(_names(workbook), workbook.sheets, strict=True))
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        book.set_properties({"title": workbook.title[:255], "created": STAMP})
        for number, (name, sheet) in enumerate(sheets.items()):
            page = book.add_worksheet(name)
            page.set_tab_color(theme.series[number % len(theme.series)])
            for at, style in enumerate(("title", "note"), 1):
                if text := getattr(sheet, style):
                    line = {"op": "set", "at": f"{quoted_sheet(name)}!A{at}", "value": text, "style": style}
                    draft.edits.append(SetCells.model_validate(line | {"number_format": "@"}))
            if sheet.columns or sheet.rows:
                sheet = _completed(_squared(sheet))
                columns = _columns(sheet, list(sheets), defined, draft.remarks)
                draft.has_formulas |= any(isinstance(cell, Formula) for one in columns for cell in one.values)
                _write(book, page, sheet, columns, _looks(theme, take), progress)
                draft.tables[name] = Area(1, sheet.header_row, len(columns), sheet.header_row + len(sheet.rows))
            _furnish(page, sheet, rows := len(sheet.rows) - _ends_in_total(sheet))
            if sheet.chart and rows:
                draft.edits.append(_chart(name, sheet, sheet.chart, rows))
    return replace(draft, data=packed.getvalue(), remarks=list(dict.fromkeys(draft.remarks)))


def heading_colours(theme: Theme, take: int) -> tuple[str, str]:
    """The ground and the ink."""
    return [(theme.accent, theme.on_accent), (theme.ink, "#ffffff"), (theme.surface, theme.accent)][(take - 1) % 3]


def _names(workbook: Workbook) -> list[str]:
    names: dict[str, str] = {"history": ""}  # which Excel reserves
    for number, sheet in enumerate(workbook.sheets, 1):
        base = " ".join(re.sub(r"[\[\]:*?/\\]", " ", sheet.name).split())[:NAME_LETTERS].strip("' ") or f"Sheet{number}"
        options = (f"{base[: NAME_LETTERS - 4]} {n}" if n > 1 else base for n in count(1))
        name = next(option for option in options if option.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())[1:]


def _squared(sheet: Sheet) -> Sheet:
    width = max([1, len(sheet.columns), *map(len, sheet.rows)])
    if width > MOST_COLUMNS or len(sheet.rows) > MOST_ROWS:
        raise MediaError(f"The sheet {sheet.name!r} has more rows or columns than Excel allows. Divide it.")
    columns = [*sheet.columns, *[Column(name="")] * (width - len(sheet.columns))]
    return sheet.model_copy(update={"columns": columns, "rows": [[*r, *[None] * (width - len(r))] for r in sheet.rows]})


def _completed(sheet: Sheet) -> Sheet:
    """With its columns' formulas filled down, and their totals."""
    top, rows, records = sheet.header_row + 1, sheet.rows, len(sheet.rows) - _ends_in_total(sheet)
    for at, column in enumerate(sheet.columns):
        formula = _THIS_ROW.sub(
            lambda found: cell_name(top, _column_at(sheet, found[1])) if found[1] else found[0], column.formula
        )
        for down, row in enumerate(rows[:records] if formula else ()):
            row[at] = Formula(formula=filled(formula, down, 0)) if row[at] is None else row[at]
    if records and any(column.total for column in sheet.columns):
        if records == len(rows):
            rows.append([sheet.total_label, *[None] * (len(sheet.columns) - 1)])
        for at in (at for at, column in enumerate(sheet.columns) if column.total):
            rows[-1][at] = Formula(formula=f"=SUM({cell_name(top, at + 1)}:{cell_name(top + records - 1, at + 1)})")
    return sheet


def _column_at(sheet: Sheet, name: str) -> int:
    """From 1."""
    names = [column.name.strip().casefold() for column in sheet.columns]
    if name.strip().casefold() not in names:
        known = suggestion(name, [one.name for one in sheet.columns])
        raise MediaError(f"The sheet {sheet.name!r} uses {name!r}, which is not one of its columns. {known}")
    return names.index(name.strip().casefold()) + 1


def _columns(sheet: Sheet, names: list[str], defined: Collection[str], remarks: list[str]) -> list[Typed]:
    columns = []
    for at, column in enumerate(sheet.columns):
        found = typed(column, [row[at] for row in sheet.rows])
        found = replace(found, format=checked_format(column.number_format) or found.format)
        for down, cell in enumerate(found.values):
            if isinstance(cell, Formula) and (objection := objection_to(cell.formula, names, defined)):
                remarks.append(f"The formula {cell.formula[:60]!r} was stored as text, because {objection}.")
                found.values[down] = cell.formula
            elif isinstance(cell, Formula):
                found.values[down] = Formula(formula=as_stored(cell.formula, names, defined))
            elif isinstance(cell, str) and len(cell) > CELL_LETTERS:
                remarks.append(f"A cell under {column.name!r} was cut at Excel's limit of {CELL_LETTERS:,} characters.")
        if found.remark:
            remarks.append(f"Under {column.name!r}: {found.remark}")
        columns.append(found)
    return columns


def _ends_in_total(sheet: Sheet) -> bool:
    """Such a row is set in bold, and kept out of the filter and the chart."""
    return len(sheet.rows) > 1 and any(
        isinstance(cell, Formula) and _SUMMARY.search(cell.formula) and (column.total or not column.formula)
        for column, cell in zip(sheet.columns, sheet.rows[-1], strict=True)
    )


def _looks(theme: Theme, take: int) -> dict[str, dict[str, Any]]:
    ground, ink = heading_colours(theme, take)
    cell = {"valign": "vcenter", "bottom": 1, "bottom_color": mix("#ffffff", theme.ink, 0.14)}
    return {
        "header": {**cell, "bold": True, "bg_color": ground, "font_color": ink, "text_wrap": True},
        "odd": cell,
        "even": {**cell, "bg_color": mix("#ffffff", theme.surface, 0.6)},
        "total": {**cell, "bold": True, "top": 2, "top_color": theme.accent, "bg_color": theme.surface},
    }


def _write(
    book: Any,
    page: Any,
    sheet: Sheet,
    columns: list[Typed],
    looks: dict[str, dict[str, Any]],
    progress: Callable[[str], None],
) -> None:
    top, lines, total = sheet.header_row - 1, [1] * (len(sheet.rows) + 1), _ends_in_total(sheet)
    for across, (column, found) in enumerate(zip(sheet.columns, columns, strict=True)):
        progress(f"Writing {page.name}")
        heading = letters_wide(column.name)
        heading = min(heading, max([HEADING_LINE, heading * 2 // 3, *map(len, column.name.split())]))
        widths = (_width(value, found.format) + 4 for value in found.values)
        width = min(max(NARROWEST if sheet.rows else UNFILLED, heading + 4, *widths), WIDEST)
        figures = sum(not isinstance(v, str | bool) for v in found.values if v is not None) * 2 > len(found.values)
        # Figures have no indent, which LibreOffice draws unevenly. Formulas are aligned once their results are known.
        own: dict[str, Any] = {"align": "right"} if figures else {"align": "left", "indent": 1, "text_wrap": True}
        own = {} if any(isinstance(value, Formula) for value in found.values) else own
        formats: dict[tuple[str, str], Any] = {}
        page.set_column(across, across, width, book.add_format({"num_format": found.format}))  # for rows added later
        for down, value in enumerate([column.name, *found.values]):
            look = "header" if not down else "total" if total and down == len(sheet.rows) else ("even", "odd")[down % 2]
            code = "General" if isinstance(value, Formula) and found.format == "@" else found.format
            if down and isinstance(value, str) and code != "@" and (number := entered(value)):  # among other units
                value, code = number
            if (look, code) not in formats:
                formats[look, code] = book.add_format({"num_format": code, **own, **looks[look]})
            at, style = (top + down, across), formats[look, code]
            if isinstance(value, Formula) and works_on_arrays(value.formula) and not SPILLS.search(value.formula):
                page.write_array_formula(*at, *at, value.formula, style, "")
            elif isinstance(value, Formula):
                page.write_formula(*at, value.formula, style, "")
            elif isinstance(value, str):
                _write_text(page, *at, value[:CELL_LETTERS], style)
                wrapped = sum(letters_wide(line) // (width - 3) + 1 for line in value.split("\n"))
                lines[down] = max(lines[down], wrapped)
            else:
                page.write(*at, value, style)
    for down, many in enumerate(lines):  # the header's words stay above the filter's buttons
        page.set_row(top + down, min(many * LINE_POINTS + (6 if down else 18), TALLEST_ROW))


def _write_text(page: Any, down: int, across: int, text: str, look: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as markup
        page.write_rich_string(down, across, text[:1], text[1:2], text[2:], look)
    else:
        page.write_string(down, across, text, look)


def _width(value: Any, format: str) -> int:
    if isinstance(value, datetime):
        return len(format)
    if isinstance(value, int | float):
        return len(f"{value:,.0f}") + (len(format.replace('"', "").replace("#,##", "")) if format != "General" else 6)
    return max(map(letters_wide, value.split("\n"))) if isinstance(value, str) else 0


def _furnish(page: Any, sheet: Sheet, rows: int) -> None:
    page.hide_gridlines(1 if sheet.columns and not sheet.rows else 2)
    page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    page.fit_to_pages(1, 0)
    page.set_margins(0.5, 0.5, 0.6, 0.75)
    page.set_footer("&L&A&R&P / &N")
    if not sheet.columns:
        return
    page.freeze_panes(sheet.header_row, int(len(sheet.columns) > 8))
    page.repeat_rows(sheet.header_row - 1)
    if rows > 1:
        page.autofilter(sheet.header_row - 1, 0, sheet.header_row - 1 + rows, len(sheet.columns) - 1)
    if (sheet.chart and rows > SHORT_SHEET) or len(sheet.columns) > 6:
        page.set_landscape()


def _chart(name: str, sheet: Sheet, wanted: SheetChart, rows: int) -> AddChart:
    top = sheet.header_row

    def records(column: str) -> str:
        letter = get_column_letter(_column_at(sheet, column))
        return f"{letter}{top + 1}:{letter}{top + rows}"

    if not wanted.values:
        raise MediaError(f"The chart on {name!r} has nothing to plot. Name a column in its `values`.")
    corner = (top + len(sheet.rows) + 2, 1) if rows <= SHORT_SHEET else (top + 1, len(sheet.columns) + 2)
    return AddChart(
        op="add_chart",
        at=f"{quoted_sheet(name)}!{cell_name(*corner)}",
        labels=records(wanted.labels),
        values=list(map(records, wanted.values)),
        kind=wanted.kind,
        title=wanted.title or ", ".join(wanted.values),
    )
