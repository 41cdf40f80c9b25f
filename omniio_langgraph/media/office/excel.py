"""A workbook as an Excel file. Each cell is written as its own type, so no text is ever taken for a formula."""

import io
import re
from collections.abc import Callable
from datetime import datetime
from itertools import count
from typing import Any

import xlsxwriter

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Workbook
from omniio_langgraph.media.content.workbook import Column, Formula, Sheet, SheetChart
from omniio_langgraph.media.office.columns import Typed, typed
from omniio_langgraph.media.office.formula_syntax import as_stored, objection_to
from omniio_langgraph.media.office.formulas import Results
from omniio_langgraph.media.office.grids import letters_wide
from omniio_langgraph.media.office.package import STAMP

NAME_LETTERS, CELL_LETTERS, MOST_ROWS, MOST_COLUMNS = 31, 32_767, 1_048_575, 16_384  # Excel's limits
NARROWEST, WIDEST = 10, 60  # letters; longer text wraps
UNFILLED = 22  # letters across a column that is yet to be filled in
SHORT_SHEET = 10  # rows; the chart goes under so few, where it is on the first screen however wide they are
LINE_POINTS, TALLEST_ROW = 15, 409
_SUMMARY = re.compile(r"(SUM|AVERAGE|SUBTOTAL)\(\$?([A-Z]+)\$?\d+:\$?\2\$?\d+\)", re.IGNORECASE)


def excel_workbook(
    workbook: Workbook, theme: Theme, take: int, progress: Callable[[str], None]
) -> tuple[bytes, list[str]]:
    """The file, and remarks on whatever was not stored as given."""
    remarks: list[str] = []
    sheets = dict(zip(_names(workbook), map(_squared, workbook.sheets), strict=True))
    columns = {name: _columns(sheet, list(sheets), remarks) for name, sheet in sheets.items()}
    cells = {name: [[None], *zip(*(column.values for column in found), strict=True)] for name, found in columns.items()}
    results, packed = Results(cells), io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        book.set_properties({"title": workbook.title[:255], "created": STAMP})
        for number, (name, sheet) in enumerate(sheets.items()):
            page = book.add_worksheet(name)
            page.set_tab_color(theme.series[number % len(theme.series)])
            rows = len(sheet.rows) - _ends_in_total(sheet)
            _write(book, page, sheet, columns[name], results, _looks(theme, take), progress)
            _furnish(page, sheet, rows)
            if sheet.chart and rows:
                corner = (len(sheet.rows) + 2, 0) if rows <= SHORT_SHEET else (1, len(sheet.columns) + 1)
                page.insert_chart(*corner, _chart(book, name, sheet, sheet.chart, rows, theme))
    return packed.getvalue(), list(dict.fromkeys(remarks))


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


def _columns(sheet: Sheet, names: list[str], remarks: list[str]) -> list[Typed]:
    columns = []
    for at, column in enumerate(sheet.columns):
        found = typed(column, [row[at] for row in sheet.rows])
        for down, cell in enumerate(found.values):
            if isinstance(cell, Formula) and (objection := objection_to(cell.formula, names)):
                remarks.append(f"The formula {cell.formula[:60]!r} was stored as text, because {objection}.")
                found.values[down] = cell.formula
            elif isinstance(cell, str) and len(cell) > CELL_LETTERS:
                remarks.append(f"A cell under {column.name!r} was cut at Excel's limit of {CELL_LETTERS:,} characters.")
        if found.remark:
            remarks.append(f"Under {column.name!r}: {found.remark}")
        columns.append(found)
    return columns


def _ends_in_total(sheet: Sheet) -> bool:
    """Such a row is set in bold, and kept out of the filter and the chart."""
    return len(sheet.rows) > 1 and any(isinstance(c, Formula) and _SUMMARY.search(c.formula) for c in sheet.rows[-1])


def _looks(theme: Theme, take: int) -> dict[str, dict[str, Any]]:
    ground, ink = [(theme.accent, theme.on_accent), (theme.ink, "#ffffff"), (theme.surface, theme.accent)][
        (take - 1) % 3
    ]
    cell = {"valign": "vcenter", "bottom": 1, "bottom_color": mix("#ffffff", theme.ink, 0.14), "indent": 1}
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
    results: Results,
    looks: dict[str, dict[str, Any]],
    progress: Callable[[str], None],
) -> None:
    lines, total = [1] * (len(sheet.rows) + 1), _ends_in_total(sheet)
    for across, (column, found) in enumerate(zip(sheet.columns, columns, strict=True)):
        progress(f"Writing {page.name}")
        shown = [results.of(page.name, v.formula) if isinstance(v, Formula) else v for v in found.values]
        width = min(
            max(
                NARROWEST if sheet.rows else UNFILLED,
                letters_wide(column.name) + 6,
                *(_width(v, found.format) + 4 for v in shown),
            ),
            WIDEST,
        )
        figures = sum(not isinstance(v, str | bool) for v in found.values if v is not None) * 2 > len(found.values)
        own = {"num_format": found.format, "align": "right" if figures else "left", "text_wrap": not figures}
        formats = {name: book.add_format({**own, **look}) for name, look in looks.items()}
        formats["header"].set_indent(2 if figures else 1)  # clear of the filter's button
        page.set_column(across, across, width, book.add_format({"num_format": found.format}))  # for rows added later
        for down, (value, result) in enumerate(zip([column.name, *found.values], [None, *shown], strict=True)):
            look = "header" if not down else "total" if total and down == len(sheet.rows) else ("even", "odd")[down % 2]
            if isinstance(value, Formula):
                page.write_formula(
                    down, across, as_stored(value.formula), formats[look], "" if result is None else result
                )
            elif isinstance(value, str):
                _write_text(page, down, across, value[:CELL_LETTERS], formats[look])
                wrapped = sum(letters_wide(line) // (width - 3) + 1 for line in value.split("\n"))
                lines[down] = max(lines[down], wrapped)
            else:
                page.write(down, across, value, formats[look])
    for down, many in enumerate(lines):
        page.set_row(down, min(many * LINE_POINTS + (6 if down else 12), TALLEST_ROW))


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
    page.freeze_panes(1, 0)
    page.hide_gridlines(2 if sheet.rows else 1)
    if rows > 1:
        page.autofilter(0, 0, rows, len(sheet.columns) - 1)
    page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    page.repeat_rows(0)
    page.fit_to_pages(1, 0)
    page.set_footer("&L&A&R&P / &N")
    if (sheet.chart and rows > SHORT_SHEET) or len(sheet.columns) > 6:
        page.set_landscape()


def _chart(book: Any, name: str, sheet: Sheet, wanted: SheetChart, rows: int, theme: Theme) -> Any:
    names = [column.name.strip().casefold() for column in sheet.columns]

    def area(column: str, first: int = 1, last: int = rows) -> list[Any]:
        if (key := column.strip().casefold()) not in names:
            known = suggestion(column, [one.name for one in sheet.columns])
            raise MediaError(f"The chart on {name!r} plots {column!r}, which is not one of its columns. {known}")
        return [name, first, names.index(key), last, names.index(key)]

    if not wanted.values:
        raise MediaError(f"The chart on {name!r} has nothing to plot. Name a column in its `values`.")
    chart = book.add_chart({"type": "column" if wanted.kind == "bar" else wanted.kind})
    for number, column in enumerate(wanted.values):
        paint = {"color": theme.series[number % len(theme.series)]}
        marker = {"marker": {"type": "circle", "size": 7, "fill": paint, "border": paint}}
        slices = [{"fill": {"color": theme.series[at % len(theme.series)]}} for at in range(min(rows, 50))]
        looks: dict[str, dict[str, Any]] = {
            "bar": {"fill": paint, "gap": 60},
            "line": {"line": {**paint, "width": 2.25}, **(marker if rows <= 24 else {})},
            "scatter": marker,
            "pie": {"points": slices, "data_labels": {"percentage": True, "position": "outside_end"}},
        }
        series = {"name": area(column, 0, 0), "categories": area(wanted.labels), "values": area(column)}
        chart.add_series(series | looks[wanted.kind])
    title = re.sub(r"!(?=\$?[A-Z]+\$?\d)", "!\u2060", wanted.title)  # or XlsxWriter takes Sale!Q1 for a reference
    chart.set_title({"name": title, "name_font": {"size": 13}} if title else {"name": area(wanted.values[0], 0, 0)})
    chart.set_legend({"position": "bottom"} if len(wanted.values) > 1 or wanted.kind == "pie" else {"none": True})
    faint = {"color": mix("#ffffff", theme.ink, 0.14)}
    chart.set_y_axis({"major_gridlines": {"visible": True, "line": faint}, "line": {"none": True}})
    chart.set_chartarea({"border": faint})
    chart.set_size({"width": 620, "height": 360})
    return chart
