"""Tables that have no frame, found from how their cells line up."""

import re
from collections.abc import Iterator

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.layout import Column, Line
from omniio_langgraph.media.reading.printed_table import CAPTION, NOTE, Printed, printed_table, title_above
from omniio_langgraph.media.reading.rules import Box, Drawing, around
from omniio_langgraph.media.reading.table_columns import ends_in_figures, is_amount, with_signs_joined

ROW_GAP = 2.4  # text heights of white between two rows, at most
LONE_LINES = 4  # in a row: the name of a group, and a label that wraps
PLOTTED = 0.15  # of a table's area; curves over more of it make it a chart
_MARKER = re.compile(r"[-–*·o]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\[\d+\]|\(\W{1,3}\)|\d+(?:\.\d+)+\.")


def aligned_tables(columns: list[Column], place: str) -> list[FoundTable]:
    return [table for _, table in placed_tables(columns, place, Drawing())]


def placed_tables(columns: list[Column], place: str, drawing: Drawing) -> Iterator[tuple[float, FoundTable]]:
    """Each with the height of its top."""
    for column in columns:
        for start, end in _runs(column):
            box = box_of(column[start:end])
            drawn = drawing.inside(box)._replace(down=())
            found = printed_table(column[start:end], drawn, place, title_above(column, box.top))
            if found and is_table(found) and not is_prose(column[start:end]) and not is_plotted(box, drawn):
                yield box.top, found.table


def box_of(lines: list[Line]) -> Box:
    return around([Box(piece.left, piece.top, piece.right, piece.bottom) for line in lines for piece in line])


def is_plotted(box: Box, drawing: Drawing) -> bool:
    area = box.width * box.height
    return sum(plot.shared(box) for plot in drawing.plots if plot.width * plot.height < 4 * area) > PLOTTED * area


def is_table(found: Printed) -> bool:
    """Two columns of words are as often a form, a list or a letterhead, and a list of contents is no table."""
    table = found.table
    headless = table.header[0] == "Column 1"
    rows = [row for row in table.rows if len(set(filter(None, row))) > 1]
    amounts = [sum(map(is_amount, row[1:])) for row in rows]
    pages = [int(row[-1]) for row in rows if row[-1].isdecimal() and len(row[-1]) < 4]
    contents = len(pages) == len(rows) > 3 and pages == sorted(pages) and max(amounts) == 1 and headless
    if contents or found.filled < 0.45 or not rows:
        return False
    if len(rows) + headless * -1 < 2:  # a bill of one item, or the last row of a long table under its repeated header
        return not headless and len(table.rows) == 1 and amounts[0] > 1
    figures = sum(map(bool, amounts))
    if len(table.header) == 2:
        return figures >= 0.8 * len(rows)
    return figures >= 0.5 * len(rows) or found.filled > 0.8


def is_prose(lines: list[Line]) -> bool:
    """Whether it is columns of running text, such as lie between the rules at a page's head and foot."""
    pieces = [piece for line in lines for piece in line]
    running = [piece for piece in pieces if piece.text.count(" ") > 3]
    starts = sum(line[0] in running for line in lines if len(line) > 1)
    lower = sum(piece.text[0].islower() for piece in running)
    return len(lines) > 5 and 2 * starts > len(lines) and len(running) > 0.65 * len(pieces) and 2 * lower > len(running)


def fits(line: Line, lines: list[Line]) -> bool:
    """Whether a line keeps to the columns of these."""
    widest = max(lines, key=len)
    crossing = sum(sum(a.left < b.right and b.left < a.right for b in widest) > 1 for a in line)
    return crossing == 0 or (len(line) > 2 and 3 * crossing <= len(line))


def _is_row(line: Line) -> bool:
    if len(line) < 2 or CAPTION.match(line[0].text) or NOTE.match(line[0].text):
        return False
    line = with_signs_joined(line)
    return len(line) > 2 or (len(line) == 2 and not _MARKER.fullmatch(line[0].text))


def _runs(column: Column) -> Iterator[tuple[int, int]]:
    at = taken = 0
    while at < len(column):
        if not _is_row(column[at]):
            at += 1
            continue
        start = last = at
        for at in range(start + 1, len(column) + 1):
            if at == len(column) or at - last > LONE_LINES + 1 or _ends(column[at], column[max(start, at - 20) : at]):
                break
            last = at if _is_row(column[at]) else last
        if last > start:
            rows = column[start : last + 1]
            while start > taken and _heads(column[start - 1], column[start], rows):
                start -= 1
            while (
                last + 1 < at and column[last + 1][0].text[0].islower() and _gap(column[last], column[last + 1]) < 0.5
            ):
                last += 1
            yield start, last + 1
            taken = last + 1
        at = last + 1


def _gap(upper: Line, lower: Line) -> float:
    return (lower[0].top - upper[0].bottom) / lower[0].height


def _ends(line: Line, above: list[Line]) -> bool:
    if _gap(above[-1], line) > ROW_GAP or CAPTION.match(line[0].text) or NOTE.match(line[0].text):
        return True
    if fits(line, above) or ends_in_figures(line[-1]):
        return False
    if len(line) == 1:  # prose starts at the margin, and the name of a group of rows is short or centred
        box = box_of(above)
        return line[0].right - line[0].left > 0.6 * box.width or max(map(len, above)) < 3
    # Until the first figures, the lines above may be a header whose labels span columns.
    return sum(any(is_amount(piece.text) for piece in other[1:]) for other in above) > 2


def _heads(line: Line, below: Line, rows: list[Line]) -> bool:
    """Whether a lone piece above the rows is the top of their header, rather than their title."""
    widest, box = max(rows, key=len), box_of(rows)
    if len(line) > 1 or _gap(line, below) > 0.9 or CAPTION.match(line[0].text):
        return False
    centred = abs(line[0].centre - (box.left + box.right) / 2) < line[0].height
    return line[0].left > widest[0].right and line[0].right < box.right + 2 * line[0].height and not centred
