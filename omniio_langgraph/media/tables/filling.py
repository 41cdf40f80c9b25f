"""Filling a chart, a table or a sheet from the table that it names as its `source`."""

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.chart import Chart, Series
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.content.workbook import Formula, Sheet
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.sheets import sheet_of
from omniio_langgraph.text.sentences import listed

MOST_POINTS = 5000  # more cannot be told apart on a chart
MOST_ROWS = 2000  # of a table in a deck or a document


def fill(part: Chart | Table | Sheet, table: FoundTable) -> list[str]:
    """Changes the part, which then has no source, and gives what was assumed. Raises MediaError."""
    most = MOST_POINTS if isinstance(part, Chart) else MOST_ROWS if isinstance(part, Table) else len(table.rows)
    if len(table.rows) > most:
        raise MediaError(
            f"The source {part.source!r} has {len(table.rows):,} rows, and a {type(part).__name__.lower()} shows at "
            f"most {most:,}. Sum them up or pick some with query-table."
        )
    if isinstance(part, Table):
        part.header, part.rows, doubts = list(table.header), [list(row) for row in table.rows], []
    else:
        doubts = _fill_chart(part, table) if isinstance(part, Chart) else _fill_sheet(part, table)
    part.source = ""
    return doubts


def _fill_chart(chart: Chart, table: FoundTable) -> list[str]:
    figures = {at: numbers for at, numbers in queries.figures_in(table).items() if at}
    if not figures:
        raise MediaError(
            f"The source {chart.source!r} has no numbers to chart after its first column, which gives the labels. It "
            f"has {len(table.rows):,} row(s), and the columns {listed(table.header)}."
        )
    # With a column of words as well, as in month, region and revenue, the first alone would not tell the rows apart.
    words = [at for at in range(1, len(table.header)) if at not in figures and any(row[at] for row in table.rows)]
    naming = [0, *words] if len({row[0] for row in table.rows}) < len(table.rows) else [0]
    chart.labels = [", ".join(filter(None, (row[at] for at in naming))) for row in table.rows]
    chart.series = [Series(name=table.header[at], values=numbers.values) for at, numbers in figures.items()]
    return [f"{table.header[at]}: {numbers.message}" for at, numbers in figures.items() if numbers.message]


def _fill_sheet(sheet: Sheet, table: FoundTable) -> list[str]:
    """Its own columns choose the table's by name, or rename them all.

    Its own columns and rows that hold a formula are added.
    """
    found, doubts = sheet_of(table)
    names = [column.name.casefold() for column in found.columns]
    copied = [one for one in sheet.columns if not one.formula]
    chosen = [names.index(one.name.casefold()) for one in copied if one.name.casefold() in names]
    if not copied or len(chosen) < len(copied):
        if len(copied) not in (0, len(names)):
            raise MediaError(
                f"The source {sheet.source!r} has the columns {listed(table.header)}. Give the sheet some of those, "
                "or one name for each, or none."
            )
        chosen = list(range(len(names)))
    columns, waiting = sheet.columns if copied else [*found.columns, *sheet.columns], iter(chosen)
    places = [None if one.formula else next(waiting) for one in columns]
    sheet.columns = [
        own
        if at is None or own.kind != "auto"
        else own.model_copy(update={"kind": found.columns[at].kind, "symbol": own.symbol or found.columns[at].symbol})
        for own, at in zip(columns, places, strict=True)
    ]
    formulas = [row for row in sheet.rows if any(isinstance(cell, Formula) for cell in row)]
    sheet.rows = [*([None if at is None else row[at] for at in places] for row in found.rows), *formulas]
    return doubts
