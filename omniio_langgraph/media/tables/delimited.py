"""A table among lines of plain text: cells parted by bars, tabs, semicolons or commas, or names and their values."""

import re

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.numbers import is_number

_LABELLED = re.compile(r"(?m)^\s*([^\W\d][\w ()/-]{0,40}?)(?:: +| ?= ?)(\S.*)$")


def delimited_table(text: str) -> FoundTable | None:
    """The lines that have the commonest number of cells. A table of names and figures may have no header."""
    lines = [line.strip(" |") for line in text.splitlines() if not re.fullmatch(r"[|:\s-]*|.*:\s*", line)]
    for mark in "|\t;,":
        rows = [[cell.strip() for cell in line.split(mark)] for line in lines]
        widths = [len(row) for row in rows]
        width = max(reversed(widths), key=widths.count, default=0)
        rows = [row for row in rows if len(row) == width]
        if width > 1 and len(rows) > 1:
            rows[0][0] = rows[0][0].rpartition(": ")[2]
            if width == 2 and is_number(rows[0][1]):
                return FoundTable(header=["", ""], rows=rows)
            return FoundTable(header=rows[0], rows=rows[1:])
    return None


def labelled_table(text: str) -> tuple[FoundTable, int] | None:
    """If most lines give a name and its value: those, and the number of the others."""
    rows, lines = [list(pair) for pair in _LABELLED.findall(text)], len(re.findall(r"\S.*", text))
    is_table = len(rows) > max(1, lines / 2)
    return (FoundTable(header=["Item", "Value"], rows=rows), lines - len(rows)) if is_table else None
