"""A label that is written once for a group of rows, as a pivot table or a report writes it."""

from itertools import groupby

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.totals import marked_rows


def with_group_labels(table: FoundTable) -> FoundTable:
    """Blanks in the first column take the label above them, where "North Total" or "Subtotal" closes the group."""
    labels = _labels(table)
    if len(table.header) < 3 or all(labels) or not (totals := marked_rows([labels])):
        return table
    rows = list(table.rows)
    for is_blank, run in groupby(range(len(labels)), key=lambda at: not labels[at]):
        blanks = list(run)
        label, closing = labels[blanks[0] - 1] if blanks[0] else "", totals.get(blanks[-1] + 1)
        if is_blank and label and closing and (label in closing or closing.lower().startswith("sub")):
            for at in blanks:
                rows[at] = [label, *rows[at][1:]]
    return table.model_copy(update={"rows": rows})


def group_doubt(table: FoundTable) -> str:
    """With no subtotals to show it, such blanks may as well be missing values."""
    filled = list(filter(None, labels := _labels(table)))
    is_outline = len(table.header) > 2 and 1 < len(set(filled)) == len(filled) <= len(labels) * 2 / 3 and labels[0]
    return "Its blank cells may stand for the label above them, and were left blank." if is_outline else ""


def _labels(table: FoundTable) -> list[str]:
    return [row[0].strip() if row else "" for row in table.rows]
