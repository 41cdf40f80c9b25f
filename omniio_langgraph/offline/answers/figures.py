"""Questions that a table answers: a cell, a row, a count, a total or the largest."""

from collections.abc import Iterator
from itertools import zip_longest

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.prose import bullets
from omniio_langgraph.media.formats.measure import counted
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.aggregates import aggregated
from omniio_langgraph.media.tables.groups import group_doubt
from omniio_langgraph.media.tables.numbers import Numbers
from omniio_langgraph.offline.answers.changes import greatest_change
from omniio_langgraph.offline.answers.citing import Answer, cited, plain
from omniio_langgraph.offline.answers.query import EXTREMES, Query, read_query
from omniio_langgraph.offline.answers.question import bare, has
from omniio_langgraph.offline.answers.rows import Finding, layout_of, place_of, row_text
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.text.sentences import terms

MOST_LINES = 30  # in a reply; the number of the rest is stated
STATED_ROWS = 1000  # from the end, within which a table states its own total
CALLED = {"sum": "Total", "average": "Average", "median": "Median", "maximum": "Highest", "minimum": "Lowest"}


def table_answer(scope: Scope, job: Job) -> Answer | None:
    """From each table that accounts for every word of the question."""
    found = [(source, table) for source in scope.sources if source.kind != "video" for table in source.notes.tables]
    named = queries.tables_named([table for _, table in found], scope.question)
    question, sure, unsure = bare(queries.without_sheet(scope.question, named)), list[str](), list[str]()
    for source, table in (pair for pair in found if any(pair[1] is one for one in named)):
        query = read_query(question, table, source.notes.source)
        findings = layout_of(table, question) or greatest_change(query) or list(_findings(query, job))
        lines = unsure if query.is_ambiguous else sure
        lines += (cited(plain(text), place, source, scope.sources) for text, place in findings)
    text = listing(sure or unsure)
    if unsure and not sure:
        doubt = "It could count rows or add up a column. Ask for “how many rows”, or name the column."
        return Answer(f"No column is named for what is to be counted. The table has:\n\n{text}", doubt)
    return Answer(text) if text else None


def listing(lines: list[str]) -> str:
    more = [f"… and {len(lines) - MOST_LINES} more."] if lines[MOST_LINES:] else []
    return bullets(lines[:MOST_LINES] + more) if len(lines) > 1 else "".join(lines)


def figure_line(what: str, figure: str, known: int, rows: int) -> str:
    among = counted(rows, "rows")
    return f"{what}: {figure}, from {among if known == rows else f'{known:,} of {among}; the rest hold no number'}."


def group_line(label: str | None, what: str, figure: str) -> str:
    return f"{label or '(empty)'} – {what}: {figure}"


def _findings(query: Query, job: Job) -> Iterator[Finding]:
    table = query.rows.table
    if stated := stated_total(query):
        yield stated
    elif query.unknown:
        return
    elif not table.rows:
        yield f"There is no row{query.rows.where}.", table.place
    elif query.group is not None:
        if query.group == 0 and (doubt := group_doubt(table)):
            job.notice(f"{table.header[0]}: {doubt}")
        yield from _grouped(query, query.group)
    elif query.counts_rows or (query.operations and len(table.rows) > 1):
        yield from _counted(query) if query.counts_rows else ()
        for column in query.measures:
            yield from _worked_out(query, column, job)
    elif (columns := [*query.measures, *query.labels]) or query.rows.conditions:
        yield from (_cells(query, at, columns) for at in range(len(table.rows)))


def stated_total(query: Query) -> Finding | None:
    """A bill's own total includes its tax, which no sum of its items would."""
    table, words = query.whole, query.rows.rest
    if query.rows.conditions or query.labels or query.operations not in ([], ["sum"]):
        return None
    last = range(len(table.rows))[-STATED_ROWS:]
    for at in reversed([at for at in last if queries.is_total(table.rows[at])]):
        stems = set(terms(next(filter(None, table.rows[at])))) - {"grand"}
        is_filled = all(queries.cell(table.rows[at], column) for column in queries.columns_named(table, words))
        if is_filled and query.unknown <= stems <= set(terms(words)):
            return row_text(table, at), place_of(table, at)
    return None


def _cells(query: Query, at: int, columns: list[int]) -> Finding:
    """The row's name and these cells of it. Who, when or where could be in any column, so they get the whole row."""
    table, is_whole = query.rows.table, not columns or has("who|when|where", query.rows.rest)
    shown = [] if is_whole else [query.label, *query.rows.columns, *columns]
    return row_text(table, at, shown), place_of(table, at, columns[0] if len(columns) == 1 else None)


def _counted(query: Query) -> Iterator[Finding]:
    table, where = query.rows.table, query.rows.where
    for column in query.labels:
        values = list(dict.fromkeys(filter(None, (queries.cell(row, column) for row in table.rows))))
        shown = f": {', '.join(values)}" if len(values) <= MOST_LINES else "."
        yield f"{table.header[column]} has {counted(len(values), 'different values')}{where}{shown}", table.place
    if not query.labels:
        yield f"{counted(len(table.rows), 'rows')}{where}.", table.place


def _worked_out(query: Query, column: int, job: Job) -> Iterator[Finding]:
    table = query.rows.table
    numbers = queries.figures_in(table).get(column, Numbers([]))
    known = {at: value for at, value in enumerate(numbers.values) if value is not None}
    if numbers.message:
        job.notice(f"{table.header[column]}: {numbers.message}")
    for name in query.aggregates if known else ():
        what = f"{CALLED[name]} {table.header[column]}{query.rows.where}"
        for at in _leading(known, name, query.top) if name in EXTREMES else ():
            yield f"{what}: {table.rows[at][column]}, in the row {row_text(table, at)}", place_of(table, at, column)
        if name not in EXTREMES:
            figure = queries.figure_text(aggregated([name], numbers.values)[0], numbers.unit)
            yield figure_line(what, figure, len(known), len(table.rows)), table.place


def _grouped(query: Query, label: int) -> Iterator[Finding]:
    """A figure for each value of the column, or for those values that lead."""
    table = query.rows.table
    extremes = [one for one in query.operations if one in EXTREMES and not query.is_for_each]
    for name in [one for one in query.aggregates if one not in extremes] or ["sum"]:
        chart = queries.chart_of(table, label, query.measures, name)[0]
        for series, column in zip_longest(chart.series, query.measures):
            known = {at: value for at, value in enumerate(series.values) if value is not None}
            what = "Rows" if column is None else f"{CALLED[name]} {series.name}"
            unit = "" if column is None else queries.figures_in(table).get(column, Numbers([])).unit
            for at in [at for extreme in extremes for at in _leading(known, extreme, query.top)] or known:
                figure = queries.figure_text(known[at], unit)
                yield group_line(chart.labels[at], what + query.rows.where, figure), table.place


def _leading(values: dict[int, float], extreme: str, count: int) -> list[int]:
    """As many as were asked for, or else all that tie for first."""
    order = sorted(values, key=values.__getitem__, reverse=extreme == "maximum")
    return order[:count] or [at for at in order if values[at] == values[order[0]]]
