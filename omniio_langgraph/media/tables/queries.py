"""Finding the columns and rows of a table that some words name, and working figures out from them."""

import re
import weakref
from collections.abc import Sequence
from itertools import pairwise

from omniio_langgraph.media.content.chart import Chart, Series
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.aggregates import aggregated_by
from omniio_langgraph.media.tables.columns import IDENTIFIER
from omniio_langgraph.media.tables.groups import with_group_labels
from omniio_langgraph.media.tables.numbers import PLAIN, Numbers, is_number, numbers_in
from omniio_langgraph.media.tables.totals import marked_rows, totals_among
from omniio_langgraph.text.sentences import listed, terms

_FIGURES: dict[int, dict[int, Numbers]] = {}  # by the id of a table, for as long as that lives
_TOTAL_ROW = re.compile(
    r"(?:grand |sub-? ?)?totals?\W*$|(?:sum|summe|gesamt|average|合計|合计|总计)\W*$", re.IGNORECASE
)
_NOT_SUMMED = re.compile(
    r"(?i)\b(?:prices?|unit cost|each|rates?|age|score|temp\w*|average|avg|mean|median|m(?:in|ax)(?:imum)?|ratio|"
    r"percent\w*|pct|per|rating|balance|cumulative|running|l(?:at|ong)itude)\b|[%°]"
)
_NEGATION = re.compile(r"\b(?:not?|never)\b|n['’]t\b", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def cell(row: Sequence[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def cells_of(table: FoundTable, column: int) -> list[str]:
    return [row[column].strip() if column < len(row) else "" for row in table.rows]


def is_total(row: Sequence[str]) -> bool:
    return any(_TOTAL_ROW.match(text.strip()) for text in row[:3])


def without_totals(table: FoundTable) -> FoundTable:
    """A table's own total rows would be counted twice in any sum, and dwarf the bars of a chart."""
    table = with_group_labels(table)
    figures = {at: one for at, one in figures_in(table).items() if at or not one.message}
    labels = [cells_of(table, at) for at in range(len(table.header)) if at not in figures]
    totals = set(totals_among(marked_rows(labels), labels, [one.values for one in figures.values()]).rows)
    return with_rows(table, [at for at in range(len(table.rows)) if at not in totals])


def with_rows(table: FoundTable, kept: Sequence[int]) -> FoundTable:
    """`kept` is in the table's order."""
    if len(kept) == len(table.rows):
        return table
    numbers = [table.row_numbers[at] for at in kept] if len(table.row_numbers) == len(table.rows) else []
    return table.model_copy(update={"rows": [table.rows[at] for at in kept], "row_numbers": numbers})


def figures_in(table: FoundTable) -> dict[int, Numbers]:
    """Its columns of numbers. They are read once, so do not change the table afterwards."""
    if id(table) not in _FIGURES:
        _FIGURES[id(table)] = {at: found for at in range(len(table.header)) if (found := numbers_in(table, at))}
        weakref.finalize(table, _FIGURES.pop, id(table), None)
    return _FIGURES[id(table)]


def measures_in(table: FoundTable) -> list[int]:
    """The columns of numbers that measure something, unlike a year or a part number."""
    figures = list(figures_in(table))
    return [column for column in figures if not IDENTIFIER.search(table.header[column])] or figures[-1:]


def is_summed(table: FoundTable, column: int) -> bool:
    """Whether its sum means something, as that of prices, ages or scene numbers does not."""
    figures, label = figures_in(table)[column], re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", table.header[column])
    is_unlike = "mixes units" in figures.message or _NOT_SUMMED.search(f"{label} {figures.unit}")
    return not (is_unlike or is_serial(table, column))


def is_serial(table: FoundTable, column: int) -> bool:
    """Whether it numbers or names the rows, so that not even its mean says anything."""
    label = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", table.header[column])
    return bool(IDENTIFIER.search(label)) or _numbers_rows(figures_in(table)[column].values)


def _numbers_rows(values: Sequence[float | None]) -> bool:
    return len(values) > 2 and all(a is not None and b == a + 1 for a, b in pairwise(values))


def label_column(table: FoundTable, taken: Sequence[int] = ()) -> int | None:
    """The column that names the rows."""
    figures = figures_in(table)
    free = [column for column in range(len(table.header)) if column not in taken]
    naming = [column for column in free if column not in figures or IDENTIFIER.search(table.header[column])]
    naming = [column for column in naming if any(cell(row, column) for row in table.rows)]
    worded = [column for column in naming if not re.search(r"(?i)\b(?:id|no|nr|sku|code)\b|^#$", table.header[column])]
    return next(iter(worded or naming), None)


def columns_named(table: FoundTable, words: str) -> list[int]:
    """In the order of their mention. "Unit price" is not also a mention of the column "Price"."""
    asked, found = terms(words), {}
    for column, name in enumerate(table.header):
        stems = terms(re.sub(r"\(.*?\)|\[.*?]", "", name)) or terms(name)
        if stems and set(stems) <= set(asked):
            found[column] = stems
    for column, name in enumerate(table.header):  # "revenue" names "Net revenue 2024" if it names nothing better
        shared = [stem for stem in terms(name) if stem in asked and not stem.isdigit() and len(stem) > 2]
        whole = {stem for other, stems in found.items() if stems == terms(table.header[other]) for stem in stems}
        if column not in found and shared and not set(shared) & whole:
            found[column] = shared
    kept = [column for column in found if not any(set(found[column]) < set(other) for other in found.values())]
    lettered = [
        ord(letter) - ord("A") + 1 - table.first_column for letter in re.findall(r"\b[Cc]olumn ([A-Z])\b", words)
    ]
    exact = [
        column
        for column, name in enumerate(table.header)
        if len(name) == 1 and re.search(rf"\s{re.escape(name)}\b", words)
    ]
    kept.sort(key=lambda column: asked.index(found[column][0]))
    return list(dict.fromkeys([*kept, *(exact or (column for column in lettered if 0 <= column < len(table.header)))]))


def values_named(table: FoundTable, words: str) -> dict[int, set[str]]:
    """The cells that the words quote, by column: "in the North" names every row whose region is North."""
    asked, named, measures = set(terms(words)), dict[int, set[str]](), measures_in(table)
    has_digits = any(map(str.isdigit, "".join(asked)))

    def may_be_named(text: str) -> bool:
        return has_digits or not PLAIN.fullmatch(text)

    for column in range(len(table.header)):
        if column in measures and column not in columns_named(table, words):
            continue
        stems = {text: set(terms(text)) for text in set(cells_of(table, column)) if may_be_named(text)}
        found = {text for text in stems if stems[text] and stems[text] <= asked}
        found = {text for text in found if not any(stems[text] < stems[other] for other in found)}
        if len({bool(_NEGATION.search(text)) for text in found}) > 1:  # "Paid" and "Not paid" have the same stems
            found = {text for text in found if bool(_NEGATION.search(text)) == bool(_NEGATION.search(words))}
        if column in measures:
            found = set(filter(is_number, found))
        elif not found and column == label_column(table):  # a first name, or a product's without its model number
            rest = asked - set(terms(" ".join(table.header)))
            found = {text for text in stems if any(len(stem) > 2 and not stem.isdigit() for stem in stems[text] & rest)}
        if found:
            named[column] = found
    return named


def rows_with(table: FoundTable, values: dict[int, set[str]]) -> FoundTable:
    fits = [at for at, row in enumerate(table.rows) if all(cell(row, c) in texts for c, texts in values.items())]
    return with_rows(table, fits)


def tables_named(tables: Sequence[FoundTable], words: str) -> list[FoundTable]:
    """Those of the sheet that the words name, by title or by position, or else all of them."""
    places = list(dict.fromkeys(table.place for table in tables))
    if match := re.search(rf"(?i)\b({'|'.join(_ORDINALS)}|last) (sheet|tab|worksheet|table)\b", words):
        at = -1 if match[1].lower() == "last" else _ORDINALS.index(match[1].lower())
        if match[2].lower() == "table":
            return [tables[at]] if tables and at < len(tables) else []
        return [table for table in tables if at < len(places) and table.place == places[at]]
    names = {place: re.sub(r"(?i)^sheet (?=\D)", "", place).strip("'\"“”") for place in places if place}
    named = [place for place, name in names.items() if re.search(rf"(?i)\b{re.escape(name)}\b", words)]
    return [table for table in tables if table.place in named] or list(tables)


def without_sheet(words: str, named: Sequence[FoundTable]) -> str:
    """The words, less those that chose the sheet."""
    names = [re.escape(table.place.removeprefix("sheet ")) for table in named if table.place.startswith("sheet ")]
    chosen = "|".join([*_ORDINALS, "last", *names])
    return re.sub(
        rf"(?i)\b(?:(?:{chosen}) (?:sheet|tab|worksheet|table)|(?:sheet|tab) (?:{chosen})|sheet ?\d+)\b", " ", words
    )


def chart_of(
    table: FoundTable, labels: int | None, values: Sequence[int], aggregate: str | None
) -> tuple[Chart, list[str]]:
    """A chart of these columns, and what was assumed in reading them. With no `values`, it counts the rows."""
    names = [str(at) if labels is None else cell(row, labels) for at, row in enumerate(table.rows, 1)]
    columns = {table.header[column]: figures_in(table).get(column) or Numbers([None] * len(names)) for column in values}
    columns = columns or {"Count": Numbers([1.0] * len(names))}
    series = [Series(name=name, values=numbers.values) for name, numbers in columns.items()]
    if aggregate:
        for one in series:
            one.values = aggregated_by(aggregate, one.values, names)
        names = list(dict.fromkeys(names))
    units = {numbers.unit for numbers in columns.values()}
    measure, unit = listed(filter(None, columns)), units.pop() if len(units) == 1 else ""
    across = "Row" if labels is None else table.header[labels]
    title = f"Average {measure}" if aggregate == "average" else measure
    y_label = measure if len(series) == 1 else ""
    chart = Chart(
        title=f"{title} by {across}" if title and across and labels is not None else title,
        labels=names,
        series=series,
        x_label=across,
        y_label=y_label if not unit or unit in y_label else f"{y_label} ({unit})" if y_label else unit,
    )
    return chart, [numbers.message for numbers in columns.values() if numbers.message]


def largest(chart: Chart, count: int) -> Chart:
    """The labels with the largest values in the first series, largest first."""
    first = chart.series[0].values
    order = sorted(range(len(first)), key=lambda at: (first[at] is None, -(first[at] or 0)))[:count]
    series = [Series(name=one.name, values=[one.values[at] for at in order]) for one in chart.series]
    return chart.model_copy(update={"labels": [chart.labels[at] for at in order], "series": series})


def figure_text(value: float, unit: str = "") -> str:
    places = 2 if abs(value) >= 1 else 6
    is_money = bool(re.search(r"[$£€¥₹]", unit))
    digits = f"{abs(value):,.{places}f}".rstrip("0").rstrip(".")
    digits = f"{abs(value):,.2f}" if is_money and "." in digits else digits
    sign = "-" if value < 0 else ""
    return f"{sign}{unit}{digits}" if is_money else f"{sign}{digits}{unit if unit == '%' else f' {unit}'}".strip()
