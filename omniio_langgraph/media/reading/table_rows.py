"""Which of a printed table's lines make one row, and how many of the rows are its header."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from omniio_langgraph.media.reading.layout import Line, Piece, whole
from omniio_langgraph.media.reading.rules import Rule
from omniio_langgraph.media.reading.table_columns import columns_under, is_amount

HEADER_LINES = 9
WRAPPED_LENGTH = 25  # characters; a shorter label alone on its line names a group of rows
_PERIOD = re.compile(r"(?:19|20)\d\d(?:\W.*)?|\(\d{1,2}\)|\(?[$£€]? ?['’]?000s?\)?")
_UNFINISHED = re.compile(r"(?:[,&/\xad-]|\b(?:and|or|of|the|for|in|to|with|by|on|from|per))$")

Placed = dict[int, Piece]  # a line's pieces, by their first column


def rows_in(lines: list[Line], cuts: list[float], rules: Sequence[Rule]) -> tuple[list[list[Line]], int | None]:
    """The rows, and the depth of the header. That is None where rules divide every row, and merged cells tell."""
    heights = sorted(rule.at for rule in rules)
    bands = [list(band) for _, band in groupby(lines, key=lambda line: bisect(heights, _middle(line)))]
    records = [sum(_is_record(_placed(line, cuts)) for line in band) for band in bands]
    if len(bands) > 2 and max(records) < 2 and not any(_is_stack(band, cuts) for band in bands[1:]):
        return bands, None
    head = _header_lines(lines, cuts, bands)
    header, rows, seen = list[list[Line]](), list[list[Line]](), 0
    for band, count in zip(bands, records, strict=True):
        above, below = band[: max(0, head - seen)], band[max(0, head - seen) :]
        header += _levels(above, cuts)
        whole_row = len(bands) > 4 and count == 1 and 2 * records.count(1) > len(bands)
        rows += [below] if whole_row and below else _body(below, cuts)
        seen += len(band)
    return header + rows, len(header) or None


def _middle(line: Line) -> float:
    return median(piece.middle for piece in line)


def _placed(line: Line, cuts: list[float]) -> Placed:
    return {at: whole(list(own)) for at, own in groupby(line, key=lambda piece: columns_under(piece, cuts)[0])}


def _figures(placed: Placed) -> set[int]:
    return {at for at, piece in placed.items() if at and is_amount(piece.text)}


def _is_record(placed: Placed) -> bool:
    """A label, and figures that are not years or the numbers of columns."""
    values = [at for at in _figures(placed) if not _PERIOD.fullmatch(placed[at].text)]
    return bool(values) and (0 in placed or (1 in placed and 1 not in values))


def _is_stack(band: list[Line], cuts: list[float]) -> bool:
    """Whether the lines between two rules are several rows of words, rather than one whose cells wrap."""
    full = [line for line in band if len(line) > len(cuts) and not any(p.text[0].islower() for p in line)]
    return len(full) > 2 and len(full) > 0.7 * len(band)


def _header_lines(lines: list[Line], cuts: list[float], bands: list[list[Line]]) -> int:
    placed = [_placed(line, cuts) for line in lines[: HEADER_LINES + 2]]
    first = next((at for at, cells in enumerate(placed) if _is_record(cells)), None)
    ends = [sum(map(len, bands[: at + 1])) for at in range(min(len(bands) - 1, HEADER_LINES))]
    ruled = [end for end in ends if end <= (HEADER_LINES if first is None else first)]
    ruled = [end for end in ruled if sum(map(len, lines[:end])) > 1]
    if first is None:
        return ruled[0] if ruled else 0
    head = first
    while head and set(placed[head - 1]) == {0} and not _ends_header(lines, head - 1):
        head -= 1  # the name of the first group of rows, or the start of a label that wraps
    if last := [end for end in ruled if end >= head or all(len(cells) == 1 for cells in placed[end:head])]:
        return last[0]
    # Rows of words may stand between the header and the first figures.
    worded = [at for at in range(1, head) if 0 in placed[at] and len(placed[at]) > len(cuts) >= 1]
    return (ruled[-1] if ruled else worded[0]) if len(worded) > 1 and head > 3 else head


def _ends_header(lines: list[Line], at: int) -> bool:
    return at > 0 and lines[at][0].text[0].islower()


def _levels(lines: list[Line], cuts: list[float]) -> list[list[Line]]:
    """A header's lines are one row until a label that spans columns has narrower ones under it."""
    rows: list[list[Line]] = []
    for line in lines:
        spans = [columns_under(piece, cuts) for piece in line]
        above = [columns_under(piece, cuts) for other in rows[-1] for piece in other] if rows else []
        narrower = any(a != b and set(a) & set(b) for a in above for b in spans)
        if rows and not narrower and not _are_groups(rows[-1][-1], line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _are_groups(upper: Line, lower: Line) -> bool:
    """Whether a few labels stand over many, and in line with none of them."""
    offsets = (
        min(abs(a.left - b.left), abs(a.right - b.right), abs(a.centre - b.centre)) for a in upper for b in lower
    )
    return 2 * len(upper) <= len(lower) and min(offsets) > 0.5 * lower[0].height


def _body(lines: list[Line], cuts: list[float]) -> list[list[Line]]:
    placed = [_placed(line, cuts) for line in lines]
    steps = [_middle(b) - _middle(a) for a, b in pairwise(lines)]
    full = [step for step, cells in zip(steps, placed[1:], strict=True) if 0 in cells and len(cells) > 1]
    pitch = median(full) if full else 0
    numeric = {at for cells in placed for at in _figures(cells)}
    margin = max((cells[0].right for cells in placed if 0 in cells and cells[0].right < cuts[0]), default=0)
    rows: list[list[Line]] = []
    held: Placed = {}
    for at, (line, cells) in enumerate(zip(lines, placed, strict=True)):
        tight = at > 0 and (steps[at - 1] < 0.8 * pitch or _is_wrapped(held, cells, margin))
        if (
            rows
            and not _is_group(held, cells, margin)
            and _continues(held, cells, numeric, steps[at - 1] / line[0].height, tight, rows[-1][0][0].text)
        ):
            rows[-1].append(line)
            held = held | cells
        else:
            rows.append([line])
            held = cells
    return rows


def _is_group(row: Placed, line: Placed, margin: float) -> bool:
    """Whether a lone label is too short to have wrapped, and so names the rows below."""
    if set(row) != {0} or 0 not in line or _UNFINISHED.search(row[0].text):
        return False
    return len(row[0].text) < WRAPPED_LENGTH and row[0].right - row[0].left < 0.4 * (margin - row[0].left)


def _is_wrapped(row: Placed, line: Placed, margin: float) -> bool:
    """Whether a lone label fills its column, so that the next line's first word would not have fitted."""
    if set(row) != {0} or 0 not in line or len(row[0].text) < WRAPPED_LENGTH:
        return False
    word = (line[0].right - line[0].left) * (len(line[0].text.partition(" ")[0]) + 1) / len(line[0].text)
    return margin - word < row[0].right <= margin


def _continues(row: Placed, line: Placed, numeric: set[int], step: float, tight: bool, opening: str) -> bool:
    """`step` is in text heights, `tight` if it is less than between rows, and `opening` is the row's first text."""
    if _figures(line) & row.keys():
        return False
    if step < 0.8:  # cells centred beside a label of two lines
        return True
    if step > 1.7:
        return False
    if 0 not in line:
        return not _figures(line) or (set(row) == {0} and tight) or not line.keys() & row.keys()
    label, before = line[0].text, row[0].text if 0 in row else ""
    runs_on = label[0].islower() or (label[0] == "(" and len(label) > 4) or bool(_UNFINISHED.search(before))
    if set(row) == {0}:
        return not before.endswith(":") and (runs_on or (tight and row[0].bold == line[0].bold))
    partial = line.keys() <= row.keys() and not line.keys() & numeric
    return partial and not label.endswith(":") and (tight or (runs_on and not opening[0].islower()))
