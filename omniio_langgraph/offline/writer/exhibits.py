"""What a deck or a report shows of a table besides its rows: charts, and the figures that sum it up."""

import re

from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.offline.writer.chart import table_chart
from omniio_langgraph.offline.writer.material import Material

CHART_ROWS = 24
MOST_MEASURES = 3
_NOT_SUMMED = re.compile(r"(?i)\b(?:price|rate|age|score|temp\w*|average|mean|ratio|percent\w*|per|rating)\b|%")
ASKS_FOR_CHART = re.compile(r"(?i)\b(?:charts?|graphs?|plots?)\b")


def charts_of(material: Material, table: FoundTable) -> list[Chart]:
    """The one that the request describes, or else one for each of the first measures."""
    plain = queries.without_totals(table)
    labels, measures = queries.label_column(plain), queries.measures_in(plain)
    asked = ASKS_FOR_CHART.split(material.request, maxsplit=1)[1:]
    if measures and asked and queries.columns_named(plain, asked[0]):
        kind = re.search(r"(?i)\b(bar|line|pie|scatter) (?:chart|graph|plot)", material.request)
        return [table_chart(material, plain, asked[0], kind[1].lower() if kind else None)]
    charts = []
    for column in [column for column in measures if column != labels][:MOST_MEASURES] if labels is not None else []:
        chart, doubts = queries.chart_of(plain, labels, [column], "sum" if _is_summed(plain, column) else "average")
        if len(chart.labels) == len(plain.rows):
            chart.title = chart.title.removeprefix("Average ")
        if 1 < len(chart.labels) <= CHART_ROWS:
            charts.append(chart)
            for doubt in doubts:
                material.job.notice(doubt)
    return charts


def key_figures(table: FoundTable) -> list[str]:
    plain = queries.without_totals(table)
    labels, figures, lines = queries.label_column(plain), queries.figures_in(plain), []
    for column in [column for column in queries.measures_in(plain) if column != labels][:MOST_MEASURES]:
        unit = figures[column].unit
        known = [
            (value, row) for value, row in zip(figures[column].values, plain.rows, strict=True) if value is not None
        ]
        if len(known) < 2 or "mixes units" in figures[column].message:
            continue
        total, (most, row) = sum(value for value, _ in known), max(known)
        said = [f"{queries.figure_text(total, unit)} in all"] if _is_summed(plain, column) else []
        where = f" ({queries.cell(row, labels)})" if labels is not None else ""
        said += [
            f"{queries.figure_text(total / len(known), unit)} on average",
            f"highest {queries.figure_text(most, unit)}",
        ]
        lines.append(f"{plain.header[column]}: {'; '.join(said)}{where}")
    return lines


def _is_summed(table: FoundTable, column: int) -> bool:
    return not _NOT_SUMMED.search(f"{table.header[column]} {queries.figures_in(table)[column].unit}")
