"""What can be shown of a table besides its grid: charts, the figures that sum it up, and its rows in words."""

import re
from itertools import zip_longest

from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.chart import Chart
from omniio_langgraph.media.content.notes import FoundTable, Notes
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.aggregates import aggregated
from omniio_langgraph.media.tables.numbers import dates_of

MOST_BARS = 24
MOST_MEASURES = 3


def passage_before(notes: Notes, table: FoundTable) -> int:
    """A table follows the text of its page or section, or else the whole text."""
    return max((at for at, one in enumerate(notes.passages) if table.is_in(one.place)), default=len(notes.passages))


def name_of(table: FoundTable) -> str:
    """Its title, or its sheet's."""
    return table.title.rstrip(":") or (table.place.removeprefix("sheet ") if table.place.startswith("sheet ") else "")


def excerpt(table: FoundTable, most_rows: int | None = None, most_columns: int | None = None, title: str = "") -> Table:
    """Its caption says what was left out."""
    header, rows = table.header[:most_columns], [row[:most_columns] for row in table.rows[:most_rows]]
    cuts = [(len(rows), len(table.rows), "rows"), (len(header), len(table.header), "columns")]
    caption = "; ".join(f"First {shown} of {total} {what}" for shown, total, what in cuts if shown < total)
    return Table(header=header, rows=rows, caption=". ".join(filter(None, [title, caption])))


def row_text(table: FoundTable, row: list[str]) -> str:
    pairs = zip_longest(table.header, row, fillvalue="")
    return "; ".join(f"{name}: {text}" if name else text for name, text in pairs if text.strip())


def dated_rows(table: FoundTable) -> list[tuple[str, str]]:
    """Each row's date or year, and its other cells. Empty if no column holds dates."""
    for column in range(len(table.header)):
        cells = [queries.cell(row, column) for row in table.rows]
        if dates_of(cells) or all(re.fullmatch(r"(?:1\d|20)\d\ds?|\d{1,4} ?(?:BCE?|AD)", text) for text in cells):
            rest = [", ".join(filter(None, row[:column] + row[column + 1 :])) for row in table.rows]
            return list(zip(cells, rest, strict=True))
    return []


def alike_measures(table: FoundTable, measures: list[int]) -> list[int]:
    """Those that can share a chart with the first, having its unit and its scale."""
    figures = queries.figures_in(table)
    peaks = {column: max(abs(value or 0) for value in figures[column].values) or 1 for column in measures}
    return [
        c for c in measures if figures[c].unit == figures[measures[0]].unit and 0.1 < peaks[c] / peaks[measures[0]] < 10
    ]


def usual_charts(table: FoundTable) -> list[tuple[Chart, list[str]]]:
    """One for each of the first measures, with what was assumed in reading it."""
    plain = queries.without_totals(table)
    labels, charts = queries.label_column(plain), []
    measures = [column for column in queries.measures_in(plain) if column != labels and labels is not None]
    for column in measures[:MOST_MEASURES]:
        aggregate = "sum" if queries.is_summed(plain, column) else "average"
        chart, doubts = queries.chart_of(plain, labels, [column], aggregate)
        if len(chart.labels) == len(plain.rows):
            chart.title = chart.title.removeprefix("Average ")
        if 1 < len(chart.labels) <= MOST_BARS:
            charts.append((chart, doubts))
    return charts


def key_figures(table: FoundTable) -> list[str]:
    plain = queries.without_totals(table)
    labels, figures, lines = queries.label_column(plain), queries.figures_in(plain), []
    measures = [at for at in queries.measures_in(plain) if at != labels and not queries.is_serial(plain, at)]
    for column in measures[:MOST_MEASURES]:
        values, unit = figures[column].values, figures[column].unit
        count, total, mean, most = aggregated(["count", "sum", "average", "maximum"], values)
        if count < 2 or "mixes units" in figures[column].message:
            continue
        said = [f"{queries.figure_text(total, unit)} in all"] if queries.is_summed(plain, column) else []
        said += [f"{queries.figure_text(mean, unit)} on average", f"highest {queries.figure_text(most, unit)}"]
        where = f" ({queries.cell(plain.rows[values.index(most)], labels)})" if labels is not None else ""
        lines.append(f"{plain.header[column]}: {'; '.join(said)}{where}")
    return lines
