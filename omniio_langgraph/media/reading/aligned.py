"""Tables that have no rules, found from how their cells line up."""

from collections.abc import Iterator

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.grids import table_of
from omniio_langgraph.media.reading.headers import Row
from omniio_langgraph.media.reading.layout import Column, Line, Span, whole
from omniio_langgraph.media.tables.numbers import is_number

ROW_GAP = 2.2  # text heights of white between two rows, at most
TITLE_LENGTH = 100


def aligned_tables(columns: list[Column], place: str) -> list[FoundTable]:
    tables = []
    for column in columns:
        for start, end in _runs(column):
            rows = _rows(column[start:end])
            figures = sum(any(map(is_number, row.cells[1:])) for row in rows)
            # Two columns of words are as often a form, a list or a letterhead.
            several = len(rows) > 2 and (len(rows[0].cells) > 2 or figures >= len(rows) - 1)
            # A bill of one item, or the last row of a long table under its repeated header.
            single = len(rows) == 2 and figures == 1 and sum(map(is_number, rows[1].cells[1:])) > 1
            if several or single:
                table = table_of(rows, place, title_above(column, column[start][0].top))
                tables.append(table.model_copy(update={"row_numbers": []}))
    return tables


def title_above(lines: list[Line], top: float) -> str:
    """The line just above this height, if it looks like a caption."""
    above = max((whole(line) for line in lines if line[0].bottom <= top), key=lambda line: line.bottom, default=None)
    if above is None or top - above.bottom > 3 * above.height or len(above.text) > TITLE_LENGTH:
        return ""
    is_caption = above.text.lower().startswith("table") or not above.text.endswith(".")
    return above.text if is_caption and any(map(str.isalpha, above.text)) else ""


def _runs(column: Column) -> Iterator[tuple[int, int]]:
    start = last = None  # `last` is the latest line of several cells
    for at, line in enumerate([*column, []]):
        if start is not None and last is not None:
            near = bool(line) and line[0].top - column[at - 1][0].bottom < ROW_GAP * line[0].height
            widest = max(column[max(start, at - 20) : at], key=len)
            crosses = any(sum(_overlap((a.left, a.right), (b.left, b.right)) for b in widest) > 1 for a in line)
            if not near or (crosses and (len(line) == 1 or last > start + 1)) or at - last > 3:
                yield start, last + 1
                start = None
        if len(line) > 1 and len(line[0].text.strip("•◦▪-–*·")) > 0:
            start, last = at if start is None else start, at


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _rows(lines: list[Line]) -> list[Row]:
    most = max(map(len, lines))
    spans: list[Span] = []
    for left, right in sorted((piece.left, piece.right) for line in lines if len(line) == most for piece in line):
        if spans and left < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(right, spans[-1][1]))
        else:
            spans.append((left, right))
    if len(spans) < 2:
        return []
    if len(spans) > most:  # a heading set left, over figures set right, makes two spans of one column
        fullest = [line for line in lines if len(line) == most]
        spans = [(min(p.left for p in cells), max(p.right for p in cells)) for cells in zip(*fullest, strict=True)]
    rows: list[Row] = []
    for number, line in enumerate(lines):
        cells, spanned = [""] * len(spans), set[int]()
        for piece in line:
            nearest = min(range(len(spans)), key=lambda at: abs(sum(spans[at]) - piece.left - piece.right))
            covered = [at for at, span in enumerate(spans) if _overlap(span, (piece.left, piece.right))] or [nearest]
            spanned.update(covered[1:])
            for at in covered:
                cells[at] = f"{cells[at]} {piece.text}".strip()
        if rows and len(line) == 1 and (not cells[0] or cells[0][0].islower()) and not is_number(line[0].text):
            rows[-1].cells[:] = [f"{a} {b}".strip() for a, b in zip(rows[-1].cells, cells, strict=True)]  # wrapped
        else:
            rows.append(Row(number, cells, frozenset(spanned)))
    return rows
