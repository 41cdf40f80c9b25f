"""Questions about a table's shape: its columns, its size, and a row or cell by its address."""

import re
from collections.abc import Sequence

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.content.prose import bullets
from omniio_langgraph.media.tables import queries
from omniio_langgraph.offline.answers.citing import cited, plain
from omniio_langgraph.offline.answers.question import number_of, wanted_in
from omniio_langgraph.offline.answers.rows import place_of, row_text
from omniio_langgraph.offline.answers.whole import table_of
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import listed, terms

MOST_TABLES = 12
_COLUMNS = set(terms("column header heading field variable"))
_ROWS = set(terms("row record entry line"))
_IDLE = set(terms("name count number total data table sheet contain include label"))


def layout_answer(question: str, found: Sequence[tuple[Source, FoundTable]], among: Sequence[Source]) -> str:
    if not found:
        return ""
    asked, lines = set(wanted_in(question)) - _IDLE, []
    if asked and asked <= _COLUMNS | _ROWS:
        for source, table in found[:MOST_TABLES]:
            names = listed(name or "(unnamed)" for name in table.header)
            parts = [f"{len(table.rows)} rows under the header"] if asked & _ROWS else []
            parts += [f"{len(table.header)} columns: {names}"] if asked & _COLUMNS else []
            lines.append(cited(plain(f"{', and '.join(parts)}."), table.place, source, among))
        lines += [f"… and {len(found) - MOST_TABLES} more tables."] if len(found) > MOST_TABLES else []
        return bullets(lines) if len(lines) > 1 else lines[0]
    source, table = found[0]
    if run := re.search(r"(?i)\b(first|last) (?:(\w+) )?(?:rows?|records?|entr(?:y|ies))\b", question):
        count, numbers = 5 if run[2] == "few" else number_of(run[2] or "1"), range(len(table.rows))
        return table_of(
            queries.with_rows(table, numbers[:count] if run[1].lower() == "first" else numbers[-count:]), source
        )
    address = re.search(r"(?i)\b(?:cell ([A-Z]{1,2})|row )(\d+)\b", question)
    if not (address and table.row_numbers):
        return ""
    from openpyxl.utils import column_index_from_string

    column = column_index_from_string(address[1]) - table.first_column if address[1] else None
    column = next(iter(queries.columns_named(table, question)), None) if column is None else column
    if int(address[2]) not in table.row_numbers or not 0 <= (column or 0) < len(table.header):
        extent = f"Its data is in rows {table.row_numbers[0]} to {table.row_numbers[-1]}, under {listed(table.header)}."
        return cited(plain(f"The table has no data in {address[0]}. {extent}"), table.place, source, among)
    at = table.row_numbers.index(int(address[2]))
    text = (
        row_text(table, at)
        if column is None
        else f"{table.header[column]}: {queries.cell(table.rows[at], column) or 'empty'}"
    )
    return cited(plain(text), place_of(table, at, column), source, among)
