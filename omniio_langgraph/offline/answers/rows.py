"""The rows of a table that a question picks out: by a cell's value or address, a date, or a comparison."""

import calendar
import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.media.tables.numbers import dates_of, numbers_of
from omniio_langgraph.offline.answers.question import wanted_in
from omniio_langgraph.text.sentences import listed, terms

Finding = tuple[str, str]  # some plain text, and its place
ROW_WORDS = set(terms("row record entry line"))
_COLUMN_WORDS = set(terms("column header heading field"))
_ADDRESS = re.compile(r"(?i)\b(?:cell ([A-Z])|row )(\d+)\b")
_TESTS = {
    r"at least|no less than|>=": ("at least", operator.ge),
    r"at most|no more than|up to|<=": ("at most", operator.le),
    r"over|above|exceed\w*|(?:more|greater|higher|larger|bigger|older|longer) than|>": ("over", operator.gt),
    r"under|below|(?:less|fewer|lower|smaller|cheaper|younger|shorter) than|<": ("under", operator.lt),
}
_COMPARING = re.compile(rf"(?i)(?<!\w)({'|'.join(_TESTS)}) ?([$£€¥]?-?\d(?:[\d,.]*\d)?[kM%]?)")
_MONTH = re.compile(rf"(?i)\b(?:in|for|during|of) (?:({'|'.join(calendar.month_name[1:])})(?: (\d{{4}}))?|(\d{{4}}))\b")


@dataclass
class Selection:
    table: FoundTable
    rest: str  # the question without its comparison and date
    conditions: list[str] = field(default_factory=list)  # in words
    columns: list[int] = field(default_factory=list)  # those that chose the rows by value
    compared: int | None = None

    @property
    def where(self) -> str:
        return f" where {' and '.join(self.conditions)}" if self.conditions else ""


def select_rows(table: FoundTable, question: str, measure: int | None) -> Selection:
    """`measure` is the column that a comparison tests when it names none."""
    chosen = Selection(table, question)
    kept = set(range(len(table.rows)))
    if (match := _COMPARING.search(question)) and (limit := numbers_of([match[2]])) and limit.values[0] is not None:
        figures = queries.figures_in(table)
        before = [column for column in queries.columns_named(table, question[: match.start()]) if column in figures]
        after = [c for c in queries.columns_named(table, " ".join(question[match.end() :].split()[:2])) if c in figures]
        if (column := next(iter([*after, *before[::-1]]), measure)) is not None:
            words, test = next(found for cue, found in _TESTS.items() if re.fullmatch(cue, match[1], re.IGNORECASE))
            values = figures[column].values
            kept = {at for at in kept if (value := values[at]) is not None and test(value, limit.values[0])}
            chosen.rest, chosen.compared = question.replace(match[0], " "), column
            chosen.conditions.append(f"{table.header[column]} is {words} {match[2]}")
    if match := _MONTH.search(chosen.rest):
        kept &= _dated(chosen, match)
    for column, texts in queries.values_named(table, chosen.rest).items():
        kept &= {at for at, row in enumerate(table.rows) if queries.cell(row, column) in texts}
        chosen.columns.append(column)
        chosen.conditions.append(f"{table.header[column] or 'the label'} is {' or '.join(sorted(texts))}")
    chosen.table = queries.with_rows(table, sorted(kept))
    return chosen


def _dated(chosen: Selection, match: re.Match[str]) -> set[int]:
    table, year = chosen.table, int(match[2] or match[3] or 0)
    month = list(calendar.month_name).index(match[1].capitalize()) if match[1] else 0
    for column, name in enumerate(table.header):
        if dates := dates_of([queries.cell(row, column) for row in table.rows]):
            chosen.rest = chosen.rest.replace(match[0], " ")
            chosen.conditions.append(f"{name} is in {match[0].partition(' ')[2]}")
            days = enumerate(dates.values)
            return {at for at, day in days if day and year in (0, day.year) and month in (0, day.month)}
    return set(range(len(table.rows)))


def layout_of(table: FoundTable, question: str) -> list[Finding]:
    """Its size and columns, or a row or cell by its address, when nothing else is asked."""
    asked = wanted_in(_ADDRESS.sub(" ", question)) - set(terms("name count number table sheet contain value"))
    if (address := _ADDRESS.search(question)) and not asked and int(address[2]) in table.row_numbers:
        at = table.row_numbers.index(int(address[2]))
        column = ord(address[1].upper()) - ord("A") + 1 - table.first_column if address[1] else None
        is_inside = 0 <= (column or 0) < len(table.header)
        return [(row_text(table, at, [column]), place_of(table, at, column))] if is_inside else []
    if address or not asked or not asked <= _COLUMN_WORDS | ROW_WORDS:
        return []
    names = listed(name or "(unnamed)" for name in table.header)
    return [(f"{len(table.rows)} rows under the header, and {len(table.header)} columns: {names}.", table.place)]


def place_of(table: FoundTable, at: int, column: int | None = None) -> str:
    """A workbook's cell by its address, and any other table's row by its number."""
    if len(table.row_numbers) != len(table.rows):
        return table.place
    where = f"row {table.row_numbers[at]}"
    if column is not None and table.place.startswith("sheet"):
        from openpyxl.utils import get_column_letter

        where = f"cell {get_column_letter(table.first_column + column)}{table.row_numbers[at]}"
    return ", ".join(filter(None, [table.place, where]))


def row_text(table: FoundTable, at: int, columns: Sequence[int | None] = ()) -> str:
    """These cells under their labels, or else all that hold something."""
    row, given = table.rows[at], [column for column in columns if column is not None]
    shown = given or [column for column in range(len(table.header)) if queries.cell(row, column)]
    cells = dict.fromkeys((table.header[column], queries.cell(row, column) or "empty") for column in shown)
    return "; ".join(f"{name}: {text}" if name else text for name, text in cells)
