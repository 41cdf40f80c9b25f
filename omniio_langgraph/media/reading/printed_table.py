"""One table from the lines that are printed in it. Its cells hold the page's own words, each of them once."""

import re
from itertools import pairwise
from typing import NamedTuple

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.grids import table_of
from omniio_langgraph.media.reading.headers import Row
from omniio_langgraph.media.reading.layout import Line, lines_of, whole
from omniio_langgraph.media.reading.right_to_left import reads_leftward
from omniio_langgraph.media.reading.rules import Drawing, Rule
from omniio_langgraph.media.reading.table_cells import Cell, Grid
from omniio_langgraph.media.reading.table_columns import cuts_of, is_amount, parted, with_signs_joined
from omniio_langgraph.media.reading.table_rows import rows_in

TITLE_LENGTH = 100
CAPTION = re.compile(r"(?i)(?:table|tabelle|tableau|tabla|exhibit|figure|fig\.|chart) ?[A-Z]{0,3}[-.]?[\dIVX]+\b")
NOTE = re.compile(r"(?i)(?:sources?|notes?|nb)\b ?[:.—]")


class Printed(NamedTuple):
    table: FoundTable
    filled: float  # the share of its cells that hold something
    drawn: bool  # whether rules part its columns


def printed_table(lines: list[Line], drawing: Drawing, place: str, title: str) -> Printed | None:
    """None if the lines make fewer than two rows or columns, or are the labels of a chart."""
    lines = [with_signs_joined(line) for line in lines]
    while lines and CAPTION.match(lines[0][0].text) and len(lines[0]) < 3:
        title, lines = whole(lines[0]).text, lines[1:]
    lines = lines[: next((at for at, line in enumerate(lines) if at > 1 and _is_note(line)), None)]
    if len(lines) < 2:
        return None
    if reads_leftward(" ".join(piece.text for line in lines for piece in line)):
        lines, drawing = _mirrored(lines, drawing)
    cuts, drawn = cuts_of(lines, drawing.down)
    if not cuts:
        return None
    lines = [[part for piece in line for part in parted(piece, cuts)] for line in lines]
    grouped, depth = rows_in(lines, cuts, drawing.across)
    grid = Grid(grouped, cuts, drawn, drawing)
    grid.fill(depth)
    rows = [
        Row(number, [cell.text for cell in cells], frozenset(at for at, c in enumerate(cells) if at > c.columns.start))
        for number, cells in enumerate(grid.cells)
    ]
    if len(rows) < 2 or max(len(row.own) for row in rows) < 2 or _has_axis(rows):
        return None
    table = table_of(rows, place, title, depth)
    body = grid.cells[len(rows) - len(table.rows) :]
    full = [row for row in rows if len(row.own) > 1]
    filled = sum(bool(cell) for row in full for cell in row.cells) / (len(full) * len(rows[0].cells))
    table.row_numbers, table.doubt = [], _doubt(body, filled, bool(drawn))
    return Printed(table, filled, bool(drawn))


def title_above(lines: list[Line], top: float) -> str:
    """The caption just above this height, which may take up to three lines, or else a line that looks like one."""
    above = sorted((whole(line) for line in lines if line[0].middle < top), key=lambda line: -line.bottom)[:3]
    if not above or top - above[0].bottom > 3 * above[0].height:
        return ""
    for at, line in enumerate(above):
        if at and above[at - 1].top - line.bottom > line.height:
            break
        if CAPTION.match(line.text):
            return " ".join(part.text for part in above[at::-1])
    text = above[0].text
    return text if len(text) <= TITLE_LENGTH and not text.endswith(".") and any(map(str.isalpha, text)) else ""


def _is_note(line: Line) -> bool:
    return len(line) < 3 and NOTE.match(line[0].text) is not None


def _mirrored(lines: list[Line], drawing: Drawing) -> tuple[list[Line], Drawing]:
    """A table in Arabic or Hebrew has its first column on the right."""
    lines = [[p._replace(left=-p.right, right=-p.left) for p in reversed(line)] for line in lines]
    across = [Rule(rule.at, -rule.end, -rule.start) for rule in drawing.across]
    return lines, Drawing(across, [rule._replace(at=-rule.at) for rule in drawing.down])


def _has_axis(rows: list[Row]) -> bool:
    """Whether a column counts down in even steps beside mostly empty cells, as a chart's scale does."""
    for column in range(len(rows[0].cells)):
        ticks = [
            row for row in rows if re.fullmatch(r"-?\d+(?:\.\d+)?", row.cells[column].strip("%$ ").replace(",", ""))
        ]
        values = [float(row.cells[column].strip("%$ ").replace(",", "")) for row in ticks]
        steps = [round(a - b, 6) for a, b in pairwise(values)]
        even = len(steps) > 2 and steps[0] > 0 and steps.count(steps[0]) >= 0.8 * len(steps)
        if even and (0 in values or 2 * sum(len(row.own) for row in ticks) < len(ticks) * len(rows[0].cells)):
            return True
    return False


def _doubt(body: list[list[Cell]], filled: float, drawn: bool) -> str:
    for row in body:
        for cell in row:
            if any(
                sum(is_amount(p.text) and p.text[0] not in "([" for p in line) > 1 for line in lines_of(cell.pieces)
            ):
                return "a cell holds several figures, so columns may have run together"
            if not drawn and len(cell.columns) > 1 and is_amount(cell.text):
                return "a figure stands between two columns"
    return (
        "it has no rules and many blanks, so values may be under the wrong labels"
        if not drawn and filled < 0.65
        else ""
    )
