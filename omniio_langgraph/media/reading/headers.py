"""Which rows of a grid label the others."""

import re
from typing import NamedTuple

from omniio_langgraph.media.tables.numbers import is_date, is_number

SAMPLE_ROWS = 30  # enough to tell which columns hold figures
HEADER_ROWS = 4  # the deepest header
_UNIT = re.compile(
    r"[(\[].{1,16}[)\]]|[-–$€£¥₹%‰#]|USD|EUR|GBP|JPY|CHF|°[CF]?|pcs|units|days|years|hours"
    r"|[kmcµMG]?(?:[gmlLstVAWNJ]|Wh|Pa|Hz|h|min|lbs?|oz|ft|in|mi|mol)[²³23]?(?:/[a-zA-Z]{1,3}[²³23]?)?"
)


class Row(NamedTuple):
    """A merged cell's text is repeated in each cell that it covers."""

    number: int
    cells: list[str]
    spanned: frozenset[int] = frozenset()  # the columns that only continue the cell to their left

    @property
    def own(self) -> list[int]:
        return [at for at, cell in enumerate(self.cells) if cell and at not in self.spanned]

    @property
    def text(self) -> str:
        return " ".join(self.cells[at] for at in self.own)


def is_figure(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and (is_number(cell) or is_date(cell))


def header_start(block: list[Row]) -> int | None:
    """Passes the title and the "Exported: ..." lines. None if the block is all such lines."""
    widest = max(len(row.own) for row in block[:SAMPLE_ROWS])
    if widest < 2:
        return None
    for at, row in enumerate(block):
        labelled = len(row.own) == 2 < widest and _is_name_and_value(block[at : at + SAMPLE_ROWS])
        grouping = row.spanned and (len(row.own) > 1 or row.own[:1] > block[-1].own[:1])
        remark = row.cells[0].startswith("# ") and len(row.own) < widest
        # A section's label may stand between the header and the first figures, as in a profit and loss account.
        full = [one for one in block[at + 1 : at + SAMPLE_ROWS] if len(one.own) > 1]
        cornered = widest == 2 and row.own == [block[-1].own[-1]] and bool(full) and not is_header(full)
        if grouping or cornered or (len(row.own) > 1 and not labelled and not remark):
            return at
    return 0


def _is_name_and_value(rows: list[Row]) -> bool:
    """Whether a first row of two cells stands ahead of a wider table, rather than heading one with a stray cell."""
    first = rows[0]
    name, value = (first.cells[at] for at in first.own)
    if name.endswith(":") or (is_date(value) and not is_date(name)):
        return True
    wider = next((rows[at:] for at, row in enumerate(rows) if len(row.own) > 2), None)
    if wider is None or first.own[1] > first.own[0] + 1:  # labels set apart are those of groups of columns
        return False
    figures = is_figure(value) or any(is_figure(cell) for row in wider[1:] for cell in row.cells)
    return figures and is_header(wider) and 2 * sum(row.own == first.own for row in wider) < len(wider) - 1


def is_header(rows: list[Row]) -> bool:
    """Whether the first row labels the others. Years and months can be labels too."""
    first = rows[0]
    figures = [at for at in first.own if is_figure(first.cells[at])]
    if not figures:
        return True
    below = [row.cells[at] for row in rows[1:SAMPLE_ROWS] for at in figures if row.cells[at]]

    def is_period(cell: str) -> bool:
        return bool(re.fullmatch(r"(19|20)\d\d", cell)) or is_date(cell)

    periods = all(is_period(first.cells[at]) for at in figures) and 2 * sum(map(is_period, below)) <= len(below)
    counting = len(figures) > 2 and [first.cells[at] for at in figures] == [str(n + 1) for n in range(len(figures))]
    return periods or (counting and 0 not in figures) or not any(map(is_figure, below))


def header_depth(rows: list[Row]) -> int:
    if len(rows) == 1:
        return 1
    if not is_header(rows):
        return 0
    depth = 1
    while depth < min(HEADER_ROWS, len(rows) - 1) and len(rows[depth].own) > 1 and is_header(rows[depth:]):
        upper, lower = rows[depth - 1], rows[depth]
        merged = any(upper.cells[at] and lower.cells[at] != upper.cells[at] for at in upper.spanned - lower.spanned)
        # Without merges, as in a CSV, a group's label is followed by blanks, over words that stand above figures.
        worded = [at for at in lower.own if is_figure(rows[depth + 1].cells[at])]
        gapped = any(not upper.cells[at] and any(upper.cells[:at]) for at in worded)
        if (not merged and not gapped) or _is_data(rows, depth):
            break
        depth += 1
    return depth


def _is_data(rows: list[Row], at: int) -> bool:
    """Whether a row of words under a merged label is the first record, rather than a further row of labels."""
    row, below = rows[at], rows[at + 1 : at + SAMPLE_ROWS]
    values = [column for column in row.own[1:] if row.cells[column] != rows[at - 1].cells[column]]
    recurring = sum(any(other.cells[column] == row.cells[column] for other in below) for column in values)
    repeated = any(other.cells == row.cells for other in below)  # a header printed again
    if 2 * recurring > len(values) and not repeated:
        return True
    worded = not any(is_figure(cell) for other in below for cell in other.cells)
    return at > 1 and worded and not row.spanned and bool(row.cells[0]) and row.cells[0] != rows[at - 1].cells[0]


def label_of(header: list[Row], at: int) -> str:
    parts = [
        next(filter(None, row.cells[at::-1]), "") if header[-1].cells[at] and not row.spanned else row.cells[at]
        for row in header[:-1]
    ]
    return " / ".join(" ".join(part.split()) for part in dict.fromkeys([*parts, header[-1].cells[at]]) if part)


def units_in(rows: list[Row]) -> list[str] | None:
    """The first row's cells, if all that it does is give the units of the figures below."""
    cells = rows[0].cells
    named = [at for at in rows[0].own if cells[at] not in ("-", "–")]
    over_figures = all(any(is_figure(row.cells[at]) for row in rows[1:SAMPLE_ROWS]) for at in named)
    if (
        not named
        or not over_figures
        or not all(_UNIT.fullmatch(cells[at]) and not is_number(cells[at]) for at in named)
    ):
        return None
    return [cell.strip("()[]") if at in named else "" for at, cell in enumerate(cells)]
