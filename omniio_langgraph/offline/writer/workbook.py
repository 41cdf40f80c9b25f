"""A spreadsheet of the notes' tables, or of what is typed in the request."""

import re

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.content import Workbook
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.content.workbook import Column, Formula, Sheet, SheetChart
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.numbers import dates_of, is_number, numbers_in
from omniio_langgraph.offline.writer.material import Material, lines_of
from omniio_langgraph.offline.writer.typed_tables import typed_table
from omniio_langgraph.text.quotations import quotations

EXACT_DIGITS = 15  # a spreadsheet rounds a longer number, so a card or order number stays text
_LABELLED = re.compile(r"([^\W\d][\w ()/-]{0,40}?)(?:: +| ?= ?)(\S.*)")
Cell = bool | float | str | Formula | None


def write_workbook(material: Material) -> Workbook:
    request = material.job.prompt
    typed = typed_table(request)
    found = [typed] if typed and (typed.rows or not material.tables) else _from_notes(material, typed)
    if not found:
        raise ProviderError(
            "There is no table to put in a spreadsheet. Attach one, type its columns and rows (“columns Item and Cost, "
            "rows: Rent, 900; Food, 300”), or name a model with --model to have one written."
        )
    sheets, summaries = [], []
    for table in found:
        sheet, doubts = sheet_of(table, exact=set(quotations(request)))
        for doubt in doubts:
            material.job.notice(doubt)
        measures, labels = queries.measures_in(table), queries.label_column(table)
        chart = re.search(r"(?i)\b(?:(bar|line|pie|scatter) )?(?:chart|graph)\b", request)
        if chart and measures and labels is not None:
            named = [column for column in queries.columns_named(table, request) if column in measures] or measures
            by = re.search(r"(?i)\b(?:by|per|for each) (.+)", request)
            labels = next(iter(queries.columns_named(table, by[1]) if by else []), labels)
            names = [sheet.columns[column].name for column in named if column != labels]
            kind = (chart[1] or "bar").lower()
            charted = sheet
            if len({queries.cell(row, labels) for row in table.rows}) < len(table.rows) and kind != "scatter" and names:
                charted = _sums(table, sheet, labels, [column for column in named if column != labels])
                summaries.append(charted)
            charted.chart = SheetChart.model_validate(
                {"kind": kind, "labels": sheet.columns[labels].name, "values": names}
            )
        wants_total = re.search(
            r"(?i)\b(?:with|and|add|plus|include) (?:an? |the )?(?:totals|total row|sums?\b(?!\())|\b(?:with"
            r"|add) (?:a|the) total\b",
            request,
        )
        if wants_total and table.rows and len(queries.without_totals(table).rows) == len(table.rows):
            sheet.rows.append(_totals(sheet, measures))
        sheets.append(sheet)
    return Workbook(title=material.title or material.file_title, sheets=[*sheets, *summaries])


def _sums(table: FoundTable, sheet: Sheet, labels: int, values: list[int]) -> Sheet:
    """A row for each label, since a chart would otherwise repeat them."""
    summed, _ = queries.chart_of(queries.without_totals(table), labels, values, "sum")
    columns = [sheet.columns[labels].model_copy(update={"kind": "text"}), *(sheet.columns[at] for at in values)]
    rows: list[list[Cell]] = [
        [name, *(one.values[at] for one in summed.series)] for at, name in enumerate(summed.labels)
    ]
    return Sheet(name=f"Totals by {sheet.columns[labels].name}", columns=columns, rows=rows)


def _from_notes(material: Material, wanted: FoundTable | None) -> list[FoundTable]:
    found = queries.tables_named(material.tables, material.job.prompt)
    if wanted:  # only the columns that the request lists, from the tables that have them
        picks = [(table, queries.columns_named(table, ", ".join(wanted.header))) for table in found]
        narrowed = [_narrowed(table, columns) for table, columns in picks if len(columns) == len(wanted.header)]
        if narrowed:
            return narrowed
    if found:
        return found
    brief = material.brief
    if listing := brief.steps or brief.items:
        return [FoundTable(header=["Item"], rows=[[item] for item in listing])]
    sources = enumerate(material.spec.sources)
    written = [line for at, source in sources for line in lines_of(source.notes, at, ("text", "lettering"))]
    code = [one.text for source in material.spec.sources for one in source.notes.passages if one.kind == "code"]
    rows = [*(line.text for line in written), *(row for text in code for row in text.splitlines() if row.strip())]
    labelled = [list(match.groups()) for row in rows if (match := _LABELLED.fullmatch(row.strip()))]
    if len(labelled) > max(1, len(rows) / 2):
        if len(labelled) < len(rows):
            material.job.notice("No table was found, so the sheet holds the lines that give a name and its value.")
        return [FoundTable(header=["", ""], rows=labelled)]
    if lines := material.found_lines or written:
        material.job.notice("No table was found, so the sheet lists the text line by line.")
        return [FoundTable(header=["Where", "Text"], rows=[[line.place, line.text] for line in lines])]
    return []


def _narrowed(table: FoundTable, columns: list[int]) -> FoundTable:
    rows = [[queries.cell(row, column) for column in columns] for row in table.rows]
    return table.model_copy(update={"header": [table.header[column] for column in columns], "rows": rows})


def sheet_of(table: FoundTable, exact: frozenset[str] | set[str] = frozenset()) -> tuple[Sheet, list[str]]:
    """The table with typed cells, and what was assumed in typing them. No text ever becomes a formula."""
    width = max(map(len, [table.header, *table.rows]))
    names = [*table.header, *[""] * (width - len(table.header))]
    if names == ["", ""]:
        names = ["Item", "Value"]
    typed = [_typed(table, at, name, exact) for at, name in enumerate(names)]
    sheet_name = table.place.removeprefix("sheet ").strip("'\"“”") if table.place.startswith("sheet ") else table.title
    rows = [list(row) for row in zip(*(cells for _, cells, _ in typed), strict=True)]
    return Sheet(name=sheet_name, columns=[column for column, _, _ in typed], rows=rows), [d for _, _, d in typed if d]


def _typed(table: FoundTable, at: int, name: str, exact: frozenset[str] | set[str]) -> tuple[Column, list[Cell], str]:
    texts = [queries.cell(row, at) for row in table.rows]
    as_text: list[Cell] = [text or None for text in texts]
    is_code = any(re.fullmatch(rf"0\d+|\+\d[\d ]{{6,}}|\d{{{EXACT_DIGITS + 1},}}", text) for text in texts)
    if is_code or (texts and all(text in exact and not is_number(text) for text in texts)):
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
    return column, cells, numbers.message if "was read as" in numbers.message else ""


def _totals(sheet: Sheet, measures: list[int]) -> list[Cell]:
    from openpyxl.utils import get_column_letter

    letters = [get_column_letter(at + 1) for at in range(len(sheet.columns))]
    sums = [Formula(formula=f"=SUM({letter}2:{letter}{len(sheet.rows) + 1})") for letter in letters]
    return [total if at in measures else None if at else "Total" for at, total in enumerate(sums)]
