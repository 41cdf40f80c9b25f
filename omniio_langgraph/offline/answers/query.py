"""A question as the rows, columns and sums that it asks of one table, and the words that are left over."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.numbers import decimal_mark
from omniio_langgraph.offline.answers.question import count_of, has, wanted_in, without
from omniio_langgraph.offline.answers.rows import ROW_WORDS, Selection, select_rows
from omniio_langgraph.text.numbers import NUMBER
from omniio_langgraph.text.sentences import terms

EXTREMES = ("maximum", "minimum")
_OPERATIONS = {
    "maximum": r"highest|largest|biggest|greatest|max(?:imum)?|most|top|best|oldest|longest",
    "minimum": r"lowest|smallest|least|min(?:imum)?|fewest|cheapest|worst|bottom|youngest|shortest",
    "average": r"average|mean|avg",
    "median": r"median",
    "sum": r"totals?|sum|altogether|add(?:s|ed)? up|combined|overall",
    "count": r"how many|count|number of|common|(?:most|fewest) rows",
}
# A measure that a question implies without naming it, and the names that such a column goes by.
_IMPLIED = {
    r"expensive|cheap\w*|costs?|priced?|spen[dt]\w*|pa(?:y|id)|owed?|how much": "price cost amount total spend fee",
    r"old(?:est|er)?|young\w*": "age",
    r"earn\w*|paid|wages?": "salary pay wage income revenue",
    r"s(?:old|ell\w*|ales)": "sales units quantity qty revenue",
    r"revenue|income|turnover": "sales amount",
    r"people|staff|employees": "population headcount staff employees people",
}
_TALLY = "count quantity qty units total stock"  # a column so named counts whatever its rows name
_NEVER_ADDED = "price age rate score rating"
_NOT_COUNTS = f"{_NEVER_ADDED} cost amount spend fee salary pay wage income revenue"
_COUNTED = re.compile(r"(?i)\b(?:how many|number of|count(?: of)?(?: the)?) (?:different |distinct |unique )?(\w+)")
_TOP = re.compile(rf"(?i)(?:(?<=\btop )|(?<=\bbottom )){NUMBER}\b|\b{NUMBER}(?= (?:\w+est|most|least)\b)")
_IDLE = r"work (?:\w+ )?out|calculate|compute|different|distinct|unique|columns?|values?"


@dataclass
class Query:
    whole: FoundTable  # with its rows of totals
    rows: Selection
    operations: list[str]
    label: int | None  # the column that names the rows
    measures: list[int]  # the columns of numbers that it names or implies
    labels: list[int]  # the other columns that it names, apart from those that chose the rows
    unknown: set[str]  # its terms that none of this accounts for
    top: int = 0
    group: int | None = None
    is_for_each: bool = False  # a figure is wanted for every group, not for the one that leads
    counts_rows: bool = False
    is_ambiguous: bool = False  # "how many" could be of rows or of a column

    @property
    def aggregates(self) -> list[str]:
        return [name for name in self.operations if name != "count"] or ["sum"]


def read_query(question: str, whole: FoundTable, file_name: str) -> Query:
    mark = whole.decimal_mark or decimal_mark(cell for row in whole.rows for cell in row)
    marked = whole if whole.decimal_mark else whole.model_copy(update={"decimal_mark": mark})
    table = queries.without_totals(marked)  # a few rows may not show the mark
    named, measures = queries.columns_named(table, question), queries.measures_in(table)
    implied = {cue: _called(names, table, measures) for cue, names in _IMPLIED.items() if has(cue, question)}
    asked = [column for column in named if column in measures] or list(chain(*implied.values()))[:1]
    rows = select_rows(table, question, next(iter(asked or measures), None))
    headers = "|".join(re.escape(table.header[column]) for column in named) or "(?!)"
    # The "total" of "the highest total" is a column's name, and asks for no sum.
    operations = _operations(without(headers, rows.rest)) or _operations(rows.rest)
    met = [cue for cue, columns in implied.items() if set(columns) & set(asked)] + (["sold|sell"] if asked else [])
    rest = without("|".join([*met, *_OPERATIONS.values(), _IDLE]), _TOP.sub(" ", rows.rest))
    unknown = wanted_in(rest) - set(terms(f"{headers} {rows.where} {table.title} {table.place}")) - ROW_WORDS
    if (rows.conditions[1:] and has("or", rows.rest)) or (not asked and has("oldest|youngest|cheapest", question)):
        unknown.add(question)  # conditions are only ever joined by "and", and these imply a column that is not there
    if has("he|she|him|his|her", rows.rest) and not rows.columns:
        unknown.add(question)  # somebody who was named before it
    labels = [column for column in named if column not in measures and column not in rows.columns]
    unfit = _called(_NOT_COUNTS, table, asked) if has("how many", question) else []
    free = [column for column in asked if column not in (rows.compared, *rows.columns, *unfit)]
    query = Query(whole, rows, operations, queries.label_column(table), free, labels, unknown)
    query.top = count_of(top[0]) if (top := _TOP.search(rows.rest)) else 0
    if not free and operations and "count" not in operations:
        query.measures = asked or measures
    _group(query, table)
    if not free and "count" in operations:
        _count(query, table, f"{file_name} {table.title} {table.place}")
    return query


def _called(names: str, table: FoundTable, among: Sequence[int]) -> list[int]:
    return list(dict.fromkeys(at for stem in terms(names) for at in among if stem in terms(table.header[at])))


def _operations(words: str) -> list[str]:
    return [name for name, cue in _OPERATIONS.items() if has(cue, words)]


def _repeats(table: FoundTable, column: int) -> bool:
    return len({queries.cell(row, column) for row in table.rows}) < len(table.rows)


def _group(query: Query, table: FoundTable) -> None:
    """Both "by region" and "which region sold most" add up each region's rows. Prices and ages are never added."""
    each = re.search(r"(?i)\b(?:by|per|each|every) (.+)", query.rows.rest)
    listed = [column for column in queries.columns_named(table, each[1]) if column in query.labels] if each else []
    is_added = "average" in query.operations or not _called(_NEVER_ADDED, table, query.measures)
    if len(listed) == 1 and (query.operations or (query.measures and is_added)):
        query.group, query.is_for_each = listed[0], not query.top
        query.unknown -= {"per", "every"}
    elif set(EXTREMES) & set(query.operations):
        query.group = next((column for column in query.labels if is_added and _repeats(table, column)), None)
    elif query.operations:  # any other column that it names is part of a condition that was not read
        plurals = " ".join(noun for noun in _COUNTED.findall(query.rows.rest) if noun.endswith("s"))
        query.unknown |= {f"column {column}" for column in query.labels if not _called(plurals, table, [column])}


def _count(query: Query, table: FoundTable, table_name: str) -> None:
    """Settle whether "how many", with no column of numbers named, is of rows or of such a column."""
    noun, rows, measures = " ".join(_COUNTED.findall(query.rows.rest)), query.rows, queries.measures_in(table)
    counts = [column for column in measures if column not in (rows.compared, *_called(_NOT_COUNTS, table, measures))]
    stems, tallies = wanted_in(noun), _called(_TALLY, table, counts)
    is_known = not stems & query.unknown  # there is no noun, or it chose the rows
    is_people = has("people|staff|employees", noun) and _called("name", table, range(len(table.header)))
    is_listed = stems and stems <= set(terms(table_name)) and not (counts and rows.columns)
    # Where each row has a name of its own, nobody asks how many rows have that name.
    is_one_row = any(not _repeats(table, column) for column in rows.columns)
    if stems & ROW_WORDS or _called(noun, table, query.labels) or has("common|rows", rows.rest):
        query.counts_rows = True
    elif (len(tallies) == 1 and (is_one_row or (stems and is_known))) or (is_one_row and is_known and counts):
        query.measures = tallies or counts
    elif not is_one_row and (is_people or is_listed or (is_known and not counts)):
        query.counts_rows = True
    else:
        query.measures, query.counts_rows, query.is_ambiguous = tallies or counts, not is_one_row, True
    query.unknown -= stems
