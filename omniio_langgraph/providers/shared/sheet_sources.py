"""The `source` of an edit to a workbook, as the rows that it stands for."""

from datetime import datetime
from itertools import zip_longest
from typing import Any

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.workbook import Sheet
from omniio_langgraph.media.editing.sheet_operations import Cell, SetCells
from omniio_langgraph.media.editing.sheets.entries import entered
from omniio_langgraph.media.office.columns import typed
from omniio_langgraph.media.office.wording import printable
from omniio_langgraph.providers.shared.table_sources import with_sources


def with_source(job: Job, edit: SetCells) -> SetCells:
    """A `table` takes the headings and formats too. A `set` takes only the records, into cells that have their own."""
    sheet = with_sources(Sheet(source=edit.source), job)
    columns = [typed(column, [row[at] for row in sheet.rows]) for at, column in enumerate(sheet.columns)]
    rows = [list(map(_entry, row)) for row in zip(*(column.values for column in columns), strict=True)]
    if edit.op == "set":
        return edit.model_copy(update={"rows": [*rows, *edit.rows]})
    found = ["" if edit.number_format or column.format == "@" else column.format for column in columns]
    formats = [own or usual for own, usual in zip_longest(edit.formats, found, fillvalue="")]
    header = [_entry(column.name) for column in sheet.columns]
    return edit.model_copy(update={"rows": [header, *rows, *edit.rows], "formats": formats})


def _entry(value: Any) -> Any:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, str):  # which stays text, whatever it looks like
        return Cell(value=value, number_format="@") if entered(value) else printable(value)
    return value
