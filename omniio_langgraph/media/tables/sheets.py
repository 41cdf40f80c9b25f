"""A found table as a spreadsheet's sheet: typed columns, a row of totals, a chart."""

import re

from omniio_langgraph.media.content.chart import Chart
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.content.workbook import Column, Formula, Sheet, SheetChart
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.numbers import dates_of, numbers_in

EXACT_DIGITS = 15  # a spreadsheet rounds a longer number, so a card or order number stays text
Cell = bool | float | str | Formula | None


def with_columns(table: FoundTable, names: list[str]) -> FoundTable | None:
    """Only these columns, if it has them all."""
    columns = queries.columns_named(table, ", ".join(names))
    header, *rows = ([queries.cell(row, at) for at in columns] for row in [table.header, *table.rows])
    return table.model_copy(update={"header": header, "rows": rows}) if len(columns) == len(names) else None


def sheet_of(table: FoundTable) -> tuple[Sheet, list[str]]:
    """The table with typed cells, and what was assumed in typing them. No text ever becomes a formula."""
    width = max(map(len, [table.header, *table.rows]))
    names = [*table.header, *[""] * (width - len(table.header))]
    typed = [_typed(table, at, name) for at, name in enumerate(names)]
    sheet_name = table.place.removeprefix("sheet ").strip("'\"“”") if table.place.startswith("sheet ") else table.title
    rows = [list(row) for row in zip(*(cells for _, cells, _ in typed), strict=True)]
    return Sheet(name=sheet_name, columns=[column for column, _, _ in typed], rows=rows), [d for _, _, d in typed if d]


def _typed(table: FoundTable, at: int, name: str) -> tuple[Column, list[Cell], str]:
    texts = [queries.cell(row, at) for row in table.rows]
    as_text: list[Cell] = [text or None for text in texts]
    is_code = any(re.fullmatch(rf"0\d+|\+\d[\d ]{{6,}}|\d{{{EXACT_DIGITS + 1},}}", text) for text in texts)
    if is_code:
        return Column(name=name, kind="text"), as_text, ""
    dates = dates_of(texts)
    if dates and all(len(re.findall(r"\d+|[^\W\d]+", text)) == 3 for text in texts if text):
        days: list[Cell] = [
            day.date().isoformat() if day else text for day, text in zip(dates.values, as_text, strict=True)
        ]
        return Column(name=name, kind="date"), days, dates.message if "could be" in dates.message else ""
    numbers = numbers_in(table, at)
    is_money = bool(numbers and re.search(r"[$£€¥₹₩]|^[A-Z]{3}$", numbers.unit))
    if not numbers or "mixes units" in numbers.message or (numbers.unit not in ("", "%") and not is_money):
        return Column(name=name, kind="text" if any(texts) else "auto"), as_text, ""
    scale = 100 if numbers.unit == "%" else 1
    cells = [text if value is None else value / scale for value, text in zip(numbers.values, as_text, strict=True)]
    kind = "percent" if scale == 100 else "currency" if is_money else "auto"
    column = Column.model_validate({"name": name, "kind": kind, "symbol": numbers.unit if is_money else ""})
    return column, cells, numbers.message if re.search("was read as|were taken as", numbers.message) else ""


def totals_row(table: FoundTable) -> list[Cell]:
    from openpyxl.utils import get_column_letter

    letters, measures = [get_column_letter(at + 1) for at in range(len(table.header))], queries.measures_in(table)
    sums = [Formula(formula=f"=SUM({letter}2:{letter}{len(table.rows) + 1})") for letter in letters]
    return [total if at in measures else None if at else "Total" for at, total in enumerate(sums)]


def with_chart(sheet: Sheet, chart: Chart) -> list[Sheet]:
    """A chart that sums, counts or picks rows gets a second sheet, which holds the figures that it shows."""
    columns, names = {column.name: column for column in sheet.columns}, [one.name for one in chart.series]
    kind = "line" if chart.kind == "area" else "pie" if chart.kind == "doughnut" else chart.kind
    drawn = SheetChart(kind=kind, labels=chart.x_label, values=names)
    if columns.keys() >= {chart.x_label, *names} and len(chart.labels) == len(sheet.rows):
        return [sheet.model_copy(update={"chart": drawn})]
    money = {name: column for name, column in columns.items() if column.kind == "currency"}
    header = [Column(name=chart.x_label, kind="text"), *(money.get(name, Column(name=name)) for name in names)]
    rows: list[list[Cell]] = [
        [label, *(one.values[at] for one in chart.series)] for at, label in enumerate(chart.labels)
    ]
    return [sheet, Sheet(name=f"By {chart.x_label}", columns=header, rows=rows, chart=drawn)]
