"""A chart of the columns that the request names, or of the numbers typed in it."""

import re

from omniio_langgraph.errors import ProviderError, suggestion
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.numbers import dates_of
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.offline.writer.typed_tables import typed_table
from omniio_langgraph.text.sentences import listed

KINDS = ("bar", "line", "scatter", "pie")
MOST_SERIES = 4  # when none is named; more cannot be told apart
MOST_BARS = 24  # a longer run of dates reads better as a line
_KIND_WORDS = {"pie": r"pie|donut|doughnut", "scatter": r"scatter\w*", "line": r"line|trend|over time", "bar": r"bars?"}
_OUR_WORDS = re.compile(
    r"(?i)\b(?:bar|line|pie|scatter|column) (?:chart|graph|plot)\b|\b(?:chart|graph|plot|draw|make)\b"
)


def write_chart(material: Material) -> Chart:
    job, brief = material.job, material.brief
    request = _OUR_WORDS.sub(" ", job.prompt.replace(brief.title, " ") if brief.title_is_given else job.prompt)
    worded = (kind for kind, words in _KIND_WORDS.items() if re.search(rf"(?i)\b(?:{words})\b", job.prompt))
    kind = material.spec.kind if material.spec.kind in KINDS else next(worded, None)
    if not material.tables and (typed := typed_table(job.prompt)) and queries.figures_in(typed):
        chart = table_chart(material, typed, "", kind, labels=0)
        chart.title = material.title or chart.title
        return chart
    if not material.tables:
        raise ProviderError("There are no numbers to chart. Attach a table, or type them: “Jan 120, Feb 150, Mar 90”.")
    candidates = queries.tables_named(material.tables, request) or material.tables
    table = max(candidates, key=lambda one: (len(queries.columns_named(one, request)), bool(queries.figures_in(one))))
    _refuse_unknown_column(table, request)
    chart = table_chart(material, queries.without_totals(table), request, kind)
    if len(same := [one for one in candidates if one.header == table.header]) > 1 and same[0].place != same[1].place:
        job.notice(f"The chart is of {table.place}; {same[1].place} has the same columns. Name it to chart that one.")
    chart.title = brief.title if brief.title_is_given else chart.title
    return chart


def table_chart(
    material: Material, table: FoundTable, request: str, kind: str | None, labels: int | None = None
) -> Chart:
    named, measures = queries.columns_named(table, request), queries.measures_in(table)
    by = re.search(r"(?i)\b(?:by|per|against|versus|vs\.?|over|across|for each) (.+)", request)
    across = queries.columns_named(table, by[1])[:1] if by else []
    if kind == "scatter" and labels is None and not across:
        across = [column for column in [*named, *measures] if column in measures][:1]
    labels = next(iter([*across, *(column for column in named if column not in measures)]), labels)
    values = [column for column in named if column in measures and column != labels]
    counting = labels is not None and not values and bool(re.search(r"(?i)\b(?:count|number of|how many)\b", request))
    if not (values or counting):
        values = _unnamed_values(material, table, [column for column in measures if column != labels], kind)
    if labels is None and (labels := queries.label_column(table, values)) is None and not values:
        raise ProviderError(f"The table has no numbers to chart. Its columns are {listed(table.header)}.")
    filters = queries.values_named(table, request)
    filters = {
        column: texts
        for column, texts in filters.items()
        if column not in measures and (column != labels or len(texts) > 1)
    }
    if filters and (narrowed := queries.rows_with(table, filters)).rows:
        material.job.notice(f"Only the rows for {listed(sorted(set().union(*filters.values())))} are charted.")
        table = narrowed
    aggregate = None
    if (
        labels is not None
        and kind != "scatter"
        and len({queries.cell(row, labels) for row in table.rows}) < len(table.rows)
    ):
        aggregate = "average" if re.search(r"(?i)\b(?:average|mean)\b", request) else "sum"
        if values:
            material.job.notice(f"Rows with the same {table.header[labels] or 'label'} are shown as their {aggregate}.")
    chart, doubts = queries.chart_of(table, labels, values, aggregate)
    for doubt in doubts:
        material.job.notice(doubt)
    if top := re.search(r"(?i)\btop (\d+)", request):
        chart = queries.largest(chart, int(top[1]) or 1)
    usual = "line" if len(chart.labels) > MOST_BARS and (labels is None or dates_of(chart.labels)) else "bar"
    return chart.model_copy(update={"kind": kind or usual})


def _unnamed_values(material: Material, table: FoundTable, measures: list[int], kind: str | None) -> list[int]:
    """Columns share a chart only if they share a unit and a scale."""
    figures = queries.figures_in(table)
    peaks = {column: max(abs(value or 0) for value in figures[column].values) or 1 for column in measures}
    alike = [
        c for c in measures if figures[c].unit == figures[measures[0]].unit and 0.1 < peaks[c] / peaks[measures[0]] < 10
    ]
    chosen = alike[: 1 if kind in ("pie", "scatter") else MOST_SERIES]
    if others := [table.header[column] for column in measures if column not in chosen]:
        material.job.notice(f"The chart leaves out {listed(others)}. Name the columns that you want.")
    return chosen


def _refuse_unknown_column(table: FoundTable, request: str) -> None:
    for name in re.findall(r"(?i)\bthe [\"“']?([\w ]{1,40}?)[\"”']? column\b", request):
        name = name.rpartition(" the ")[2]
        if not queries.columns_named(table, f" {name}") and name.lower() not in ("first", "last", "number", "only"):
            raise ProviderError(f"The table has no column {name!r}. {suggestion(name, table.header)}")
