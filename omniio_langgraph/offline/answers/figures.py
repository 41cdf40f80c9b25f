"""Questions that a table answers: a cell, a row, a count, a total or the largest."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.content.prose import bullets
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.numbers import Numbers, decimal_mark, numbers_in
from omniio_langgraph.offline.answers.changes import greatest_change
from omniio_langgraph.offline.answers.citing import cited, plain
from omniio_langgraph.offline.answers.layout import layout_answer
from omniio_langgraph.offline.answers.question import bare, number_of, wanted_in
from omniio_langgraph.offline.answers.rows import Selection, place_of, row_text, select_rows
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import listed, terms

MOST_ROWS = 15  # in a reply; the number of the rest is stated
MOST_MEASURES = 4
_OPERATIONS = {
    "maximum": (
        r"highest|largest|biggest|greatest|max(?:imum)?|most(?! common| frequent)|top|best|oldest"
        r"|longest|peak|priciest"
    ),
    "minimum": r"lowest|smallest|least|min(?:imum)?|fewest|cheapest|worst|bottom|youngest|shortest",
    "average": r"average|mean|avg",
    "median": r"median",
    "sum": r"totals?|sum|altogether|add(?:s|ed)? up|combined|overall",
    "count": r"how many|count|number of|most (?:common|frequent)",
}
# A measure that a question implies without naming it, and the names that such a column goes by.
_IMPLIED = {
    r"expensive|cheap\w*|costs?|priciest|priced?|spen[dt]\w*|pa(?:y|id)|how much": "price cost amount total spend fee",
    r"old(?:est|er)?|young\w*": "age 年齢 年龄",
    r"earn\w*|paid|makes?|wages?": "salary pay wage income revenue",
    r"s(?:old|ell\w*|ales)": "sales units quantity qty revenue",
    r"revenue|income|turnover": "sales amount",
    r"populous|people|inhabitants": "population",
}


@dataclass(frozen=True)
class _Query:
    rows: Selection
    operations: list[str]
    measures: list[int]  # the columns of numbers that it names or implies
    labels: list[int]  # the other columns that it names, apart from those that chose the rows
    cite: Callable[[str, str], str]
    job: Job

    def numbers(self, column: int) -> Numbers:
        found = numbers_in(self.rows.table, column) or Numbers([None] * len(self.rows.table.rows))
        if found.message:
            self.job.notice(f"{self.rows.table.header[column]}: {found.message}")
        return found

    @property
    def among(self) -> str:
        return f" where {' and '.join(self.rows.conditions)}" if self.rows.conditions else ""


def table_answer(scope: Scope, job: Job) -> str:
    """From the tables that share most with the question. Sheets that tie are each answered."""
    found = [(source, table) for source in scope.sources if source.kind != "video" for table in source.notes.tables]
    named = queries.tables_named([table for _, table in found], scope.question)
    found = [(source, table) for source, table in found if any(table is one for one in named)]
    question = queries.without_sheet(bare(scope.question), named)
    if text := layout_answer(question, found, scope.sources):
        return text
    fits = [
        len(queries.columns_named(table, question)) + len(queries.values_named(table, question)) for _, table in found
    ]
    best = [pair for pair, fit in zip(found, fits, strict=True) if fit == max(fits)][:MOST_MEASURES]
    return "\n\n".join(filter(None, (_answer(question, table, source, scope, job) for source, table in best)))


def _answer(question: str, whole: FoundTable, source: Source, scope: Scope, job: Job) -> str:
    mark = whole.decimal_mark or decimal_mark(cell for row in whole.rows for cell in row)
    whole = whole.model_copy(update={"decimal_mark": mark})  # a few rows alone may not show it
    table = queries.without_totals(whole)
    if change := greatest_change(question, table):
        return cited(plain(change[0]), place_of(table, change[1]), source, scope.sources)
    named, measures = queries.columns_named(table, question), queries.measures_in(table)
    asked = [column for column in named if column in measures] or _implied(table, question, measures)
    rows = select_rows(table, question, next(iter(asked or measures), None))
    operations = [name for name, words in _OPERATIONS.items() if re.search(rf"(?i)\b(?:{words})\b", rows.rest)]
    labels = [column for column in named if column not in measures and column not in rows.columns]
    rest = re.sub(rf"(?i)\b(?:{'|'.join([*_OPERATIONS.values(), *_IMPLIED])})\b", " ", rows.rest)
    unknown = set(wanted_in(rest)) - set(
        terms(" ".join([*table.header, *rows.conditions, table.title, "column row value"]))
    )
    is_data = sum(len(one.text) for one in source.notes.passages) < 400
    if not is_data and len(unknown) > len(named) + len(rows.conditions) - 1:
        return ""  # the text round the table is likelier to hold the answer
    query = _Query(rows, operations, asked, labels, lambda text, at: cited(plain(text), at, source, scope.sources), job)
    if stated := _stated_total(whole, query):
        return stated
    if not (named or asked or rows.conditions or (operations and len(unknown) <= 1)):
        return ""
    # An unknown name is a condition that no row meets, and to pass over it would give a confident wrong answer.
    names = re.findall(r"(?<=\w )[A-Z][\w'-]+|(?<=\bin )\d{4}\b|(?<=\bfor )(?!each|every|all|the)\w+", rest)
    if missing := [name for name in names if unknown.intersection(terms(name))]:
        return query.cite(f"No row or column mentions {listed(missing)}.", table.place) if is_data else ""
    if not rows.table.rows:
        return query.cite(f"There is no row{query.among}.", table.place)
    if set(operations) - {"count"} and not asked and len(unknown) <= 1 and not (labels and "most" in question):
        query.measures.extend(measures[:MOST_MEASURES])
    lines = list(_worked_out(query) if operations else _looked_up(query, question, is_certain=not unknown))
    more = [f"… and {len(lines) - MOST_ROWS} more."] if len(lines) > MOST_ROWS else []
    return bullets([*lines[:MOST_ROWS], *more]) if len(lines) > 1 else "".join(lines)


def _implied(table: FoundTable, question: str, measures: list[int]) -> list[int]:
    names = " ".join(names for cue, names in _IMPLIED.items() if re.search(rf"(?i)\b(?:{cue})\b", question))
    return [column for stem in terms(names) for column in measures if stem in terms(table.header[column])][:1]


def _stated_total(table: FoundTable, query: _Query) -> str:
    """A bill's own total includes its tax, which no sum of its items would."""
    asked = set(terms(query.rows.rest))
    if query.rows.conditions or query.labels or set(query.operations) - {"sum"}:
        return ""
    for at in reversed([at for at, row in enumerate(table.rows) if queries.is_total(row)]):
        label, *cells = dict.fromkeys(filter(None, table.rows[at]))
        if set(terms(label)) - {"grand"} <= asked:
            column = next((one for one in query.measures if queries.cell(table.rows[at], one)), None)
            value = ", ".join(cells) if column is None else queries.cell(table.rows[at], column)
            if value and (column is not None or (len(cells) == 1 and not query.measures)):
                name = "" if column is None else f", {table.header[column]}"
                return query.cite(f"{label.rstrip(':')}{name}: {value}", place_of(table, at, column))
    return ""


def _looked_up(query: _Query, question: str, *, is_certain: bool) -> Iterator[str]:
    table, label = query.rows.table, queries.label_column(query.rows.table)
    wanted = [column for column in [*query.measures, *query.labels] if column not in query.rows.columns]
    if query.rows.conditions:
        for at, row in enumerate(table.rows):
            names = dict.fromkeys([*([] if label is None else [label]), *query.rows.columns])
            values = "; ".join(
                f"{table.header[c]}: {queries.cell(row, c) or 'empty'}" for c in wanted if c not in names
            )
            text = (
                f"{', '.join(queries.cell(row, c) for c in names)} – {values}"
                if values and names
                else row_text(table, at)
            )
            yield query.cite(text, place_of(table, at, wanted[0] if len(wanted) == 1 and values else None))
    elif query.measures and re.search(r"(?i)\b(?:by|per|each)\b", question) and query.labels:
        yield from _grouped(query, query.labels[0], query.measures[0], "sum")
    elif is_certain:
        for column in wanted:
            cells = list(dict.fromkeys(filter(None, (queries.cell(row, column) for row in table.rows))))
            more = f", and {len(cells) - 2 * MOST_ROWS} more" if len(cells) > 2 * MOST_ROWS else ""
            yield query.cite(f"{table.header[column]}: {', '.join(cells[: 2 * MOST_ROWS])}{more}", table.place)


def _worked_out(query: _Query) -> Iterator[str]:
    table, rest = query.rows.table, query.rows.rest
    extremes = [one for one in query.operations if one in ("maximum", "minimum")]
    aggregates = [one for one in query.operations if one in ("average", "median", "sum")]
    repeating = [c for c in query.labels if len({queries.cell(row, c) for row in table.rows}) < len(table.rows)]
    measures = [column for column in query.measures if column != query.rows.compared or extremes or aggregates]
    measures = [column for column in measures if column != query.rows.compared] or measures
    is_grouped = repeating and (extremes or re.search(r"(?i)\b(?:by|per|each|every|common|frequent)\b", rest))
    if is_grouped:
        yield from _grouped(query, repeating[0], next(iter(measures), None), next(iter(aggregates), "sum"))
    elif not measures and "count" in query.operations:
        if repeating and (not query.rows.conditions or re.search(r"(?i)different|distinct|unique", rest)):
            values = list(dict.fromkeys(filter(None, (queries.cell(row, repeating[0]) for row in table.rows))))
            shown = f": {', '.join(values)}" if len(values) <= MOST_ROWS else "."
            yield query.cite(f"{table.header[repeating[0]]} has {len(values)} different values{shown}", table.place)
        else:
            yield query.cite(f"{len(table.rows)} row{'s' * (len(table.rows) != 1)}{query.among}.", table.place)
    elif len(table.rows) == 1 and query.rows.conditions:
        yield from _looked_up(query, rest, is_certain=True)
    for column in measures if not is_grouped and (len(table.rows) > 1 or not query.rows.conditions) else ():
        numbers = query.numbers(column)
        known = {at: value for at, value in enumerate(numbers.values) if value is not None}
        is_named_total = bool(extremes) and "total" in table.header[column].lower()
        for name in ([] if is_named_total else aggregates) or ([] if extremes else ["sum"]) if known else ():
            figure = queries.figure_text(queries.AGGREGATES[name](list(known.values())), numbers.unit)
            what = f"{name.replace('sum', 'total').capitalize()} of {table.header[column]}{query.among}"
            rest_of = f" of {len(table.rows)} rows; the rest hold no number" * (len(known) < len(table.rows))
            yield query.cite(f"{what}: {figure}, from {len(known)}{rest_of or ' rows'}.", table.place)
        for name in extremes:
            for at in _leading(known, name, rest):
                others = row_text(table.model_copy(update={"header": table.header[:6]}), at)
                what = f"{'Highest' if name == 'maximum' else 'Lowest'} {table.header[column]}{query.among}"
                text = others if _top(rest) else f"{what}: {queries.cell(table.rows[at], column)}, in the row {others}"
                yield query.cite(text, place_of(table, at, column))


def _grouped(query: _Query, label: int, measure: int | None, aggregate: str) -> Iterator[str]:
    table = query.rows.table
    if measure is None:
        what, unit = "Rows", ""
        values = {name: float(n) for name, n in Counter(queries.cell(row, label) for row in table.rows).items()}
    else:
        what, unit = (
            f"{aggregate.replace('sum', 'total').capitalize()} {table.header[measure]}",
            query.numbers(measure).unit,
        )
        chart = queries.chart_of(table, label, [measure], aggregate)[0]
        values = {name: v for name, v in zip(chart.labels, chart.series[0].values, strict=True) if v is not None}
    names, extremes = list(values), [one for one in query.operations if one in ("maximum", "minimum")]
    extremes = extremes or (["maximum"] if re.search(r"(?i)common|frequent", query.rows.rest) else [])
    leading = [at for name in extremes for at in _leading(dict(enumerate(values.values())), name, query.rows.rest)]
    for name in [names[at] for at in leading] or names:
        figure = queries.figure_text(values[name], unit)
        yield query.cite(f"{name or '(empty)'} – {what}{query.among}: {figure}", table.place)


def _top(question: str) -> int:
    count = r"(\d{1,2}|two|three|four|five|ten)"
    match = re.search(rf"(?i)\b(?:top|bottom) {count}\b|\b{count} (?:\w+ )?(?:\w+est|most|least)\b", question)
    return number_of(match[1] or match[2]) if match else 0


def _leading(values: dict[int, float], extreme: str, question: str) -> list[int]:
    """As many as were asked for, or else all that tie for first."""
    order = sorted(values, key=values.__getitem__, reverse=extreme == "maximum")
    return order[: _top(question)] or [at for at in order if values[at] == values[order[0]]]
