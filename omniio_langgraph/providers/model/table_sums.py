"""A table's sums, worked out by DuckDB, since a model that adds a long column gets it wrong."""

from collections import Counter
from collections.abc import Iterator

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.aggregates import aggregated

FEWEST_ROWS = 3  # fewer can be added by eye
MOST_MEASURES = 12
MOST_GROUPS = 24  # a column with more values than this names rows, and does not group them
MOST_GROUPINGS = 3


def table_sums(table: FoundTable) -> Iterator[str]:
    plain = queries.without_totals(table)
    if len(plain.rows) < FEWEST_ROWS:
        return
    figures, label = queries.figures_in(plain), queries.label_column(plain)
    measures = [column for column in figures if not queries.is_serial(plain, column)][:MOST_MEASURES]
    summed = [column for column in measures if queries.is_summed(plain, column)]
    yield f"{len(plain.rows)} rows, not counting the header or any row of totals"
    for column in measures:
        values = figures[column].values
        total, mean, most, least = aggregated(["sum", "average", "maximum", "minimum"], values)
        parts = [f"sum {queries.figure_text(total)}"] if column in summed else []
        parts.append(f"mean {queries.figure_text(mean)}")
        for name, at in (("largest", values.index(most)), ("smallest", values.index(least))):
            row = "" if label is None else f" ({queries.cell(plain.rows[at], label)})"
            parts.append(f"{name} {queries.cell(plain.rows[at], column)}{row}")
        yield f"{plain.header[column]}: {'; '.join(parts)}. {figures[column].message}".strip()
    counts = {
        c: Counter(queries.cell(row, c) for row in plain.rows) for c in range(len(plain.header)) if c not in measures
    }
    groupings = [c for c, seen in counts.items() if 1 < len(seen) <= MOST_GROUPS and len(seen) < len(plain.rows)]
    for column in groupings[:MOST_GROUPINGS]:
        yield f"Rows by {plain.header[column]}: " + "; ".join(f"{name} {n}" for name, n in counts[column].items())
        chart = queries.chart_of(plain, column, summed, "sum")[0]
        for series in chart.series if summed else ():
            sums = zip(chart.labels, series.values, strict=True)
            listing = "; ".join(f"{name} {queries.figure_text(total)}" for name, total in sums if total is not None)
            yield f"Sum of {series.name} by {plain.header[column]}: {listing}"
