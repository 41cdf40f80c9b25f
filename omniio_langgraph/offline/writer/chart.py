"""A chart of the columns that the request names, or of the numbers typed in it."""

import re

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.numbers import dates_of
from omniio_langgraph.media.tables.summaries import MOST_BARS, alike_measures
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.offline.writer.typed_tables import typed_table
from omniio_langgraph.text.sentences import as_title, listed, terms

KINDS = ("bar", "line", "area", "scatter", "pie", "doughnut")
MOST_SERIES = 4  # when none is named; more cannot be told apart
ASKS_FOR_CHART = re.compile(r"(?i)(?:^|\b(?:with|and|plus|add|includ\w+) )(?:\w+ ){0,2}(?:chart|graph|plot)s?\b")
_CHART = re.compile(r"(?i)\b(?:(bar|line|pie|scatter|column) )?(?:chart|graph|plot)s?\b")
_BY = r"\b(?:by|per|against|versus|vs\.?|over|across|for each) "
_COUNTING = r"(?i)\b(?:counts?(?: of)?|number of|how many)\b"
_NAMED = re.compile(
    rf"(?i)(?:\b(?:of|showing) |{_BY}|^(?=[\w ]+{_BY}))"
    rf"((?:(?!{_BY}|(?:of|showing|for|from|in|with|as|to|so|and an?)\b)[\w'’-]+(?:\.\w+)? ?)+)"
)
_ANY_TABLE = "data table sheet spreadsheet file csv column row numbers figures results values totals time attached"
_NOUNS = {"sold": "sales", "spent": "spending", "earned": "earnings"}  # which share no stem with their verbs


def write_chart(material: Material) -> Chart:
    if material.tables:
        chart = _described(material, material.tables)[1]
    elif (typed := typed_table(material.request)) and queries.figures_in(typed):
        chart = _drawn(material, typed, "", labels=0)
        names = (material.title, as_title(material.brief.subject), chart.title)
        chart.title = next((name for name in names if name and not re.search(r"\d$", name)), "")
    else:
        raise ProviderError("There are no numbers to chart. Attach a table, or type them: “Jan 120, Feb 150, Mar 90”.")
    chart.title = material.title if material.brief.title_is_given else chart.title
    return chart


def asked_chart(material: Material, tables: list[FoundTable]) -> tuple[FoundTable, Chart] | None:
    """The one that a deck, document or workbook is to hold, and its table. The rest is made even if it cannot be."""
    if not ASKS_FOR_CHART.search(material.order):
        return None
    try:
        return _described(material, tables)
    except ProviderError as error:
        material.job.shortfall(f"The {material.spec.form} has no chart. {error}")
        return None


def _described(material: Material, tables: list[FoundTable]) -> tuple[FoundTable, Chart]:
    if not any(map(queries.figures_in, tables)) and not (tables and re.search(_COUNTING, material.order)):
        raise ProviderError("There are no numbers to chart. Attach a table of them, or name a model (--model).")
    order = re.sub(rf"(?:called|titled?) \W?{re.escape(material.brief.title)}", "", material.order)
    words = _CHART.sub(" ", f"{order}. {' '.join(material.brief.statements)}")
    tables = queries.tables_named(tables, words) or tables
    table = max(tables, key=lambda one: (len(queries.columns_named(one, words)), bool(queries.figures_in(one))))
    _refuse_unknown_names(material, table, _CHART.split(order, maxsplit=1)[-1].strip())
    if others := [one.place for one in tables if one.header == table.header and one.place != table.place]:
        material.job.notice(f"The chart is of {table.place}; {others[0]} has the same columns. Name it to chart that.")
    return table, _drawn(material, queries.without_totals(table), words)


def _refuse_unknown_names(material: Material, table: FoundTable, words: str) -> None:
    """Each X and Y in "of X by Y" must name a column, a value, or the table itself."""
    files = (f"{source.notes.source} {source.notes.title}" for source in material.spec.sources)
    whole = set(terms(" ".join([table.title, table.place, *files])))
    for phrase in _NAMED.findall(re.sub(rf"{_COUNTING} \w+(?= )", "", words)):
        for name in phrase.strip().split(" and "):
            stems = set(terms(" ".join(_NOUNS.get(word, word) for word in name.split()))) - set(terms(_ANY_TABLE))
            is_named = queries.columns_named(table, f" {name}") or queries.values_named(table, name)
            if stems and not (is_named or stems & whole):
                raise ProviderError(
                    f"“{name}” is no column or value of the table, whose columns are {listed(table.header)}. Name "
                    "those, or a model (--model)."
                )


def _drawn(material: Material, table: FoundTable, words: str, labels: int | None = None) -> Chart:
    worded = (match[1].lower() for match in _CHART.finditer(material.order) if match[1])
    kind = next((kind for kind in [material.spec.kind, *worded] if kind in KINDS), None)
    labels, values = _columns(material, table, words, kind, labels)
    measures = queries.measures_in(table)
    named = queries.values_named(table, words).items()
    filters = {at: texts for at, texts in named if at not in measures and (at != labels or len(texts) > 1)}
    if 0 < len((narrowed := queries.rows_with(table, filters)).rows) < len(table.rows):
        material.job.notice(f"Only the rows for {listed(sorted(set().union(*filters.values())))} are charted.")
        table = narrowed
    is_grouped = labels is not None and len({queries.cell(row, labels) for row in table.rows}) < len(table.rows)
    aggregate = "average" if re.search(r"(?i)\b(?:average|mean)\b", words) else "sum"
    chart, doubts = queries.chart_of(table, labels, values, aggregate if is_grouped and kind != "scatter" else None)
    if values and len(chart.labels) < len(table.rows):
        doubts.append(f"Rows with the same {chart.x_label or 'label'} are shown as their {aggregate}.")
    material.notices(doubts)
    if top := re.search(r"(?i)\btop (\d+)", words):
        chart = queries.largest(chart, int(top[1]) or 1)
    usual = "line" if len(chart.labels) > MOST_BARS and (labels is None or dates_of(chart.labels)) else "bar"
    return chart.model_copy(update={"kind": kind or usual})


def _columns(
    material: Material, table: FoundTable, words: str, kind: str | None, labels: int | None
) -> tuple[int | None, list[int]]:
    """The column that labels the chart, and those that it shows. With none to show, it counts the rows."""
    named, measures = queries.columns_named(table, words), queries.measures_in(table)
    across = queries.columns_named(table, by[1]) if (by := re.search(rf"(?i){_BY}(.+)", words)) else []
    naming = [column for column in [*across, *named] if column not in measures]
    choices = [*across, *named, *measures] if kind == "scatter" else [*naming, *across]
    labels = next(iter(choices), None) if labels is None else labels
    values = [column for column in named if column in measures and column != labels]
    if not values and (labels is None or not re.search(_COUNTING, words)):
        measures = [column for column in measures if column != labels]
        values = alike_measures(table, measures)[: 1 if kind in ("pie", "doughnut", "scatter") else MOST_SERIES]
        if others := [table.header[column] for column in measures if column not in values]:
            material.job.notice(f"The chart leaves out {listed(others)}. Name the columns that you want.")
    return queries.label_column(table, values) if labels is None else labels, values
