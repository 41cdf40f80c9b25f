"""Where a PDF page's tables are: inside frames of rules, between rules of one width, or only lined up."""

import re

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.aligned import box_of, fits, is_plotted, is_prose, is_table, placed_tables
from omniio_langgraph.media.reading.layout import Column, Line, Piece, lines_of
from omniio_langgraph.media.reading.printed_table import CAPTION, NOTE, Printed, printed_table, title_above
from omniio_langgraph.media.reading.rules import NEAR, Box, Drawing, Rule, around, frames_of
from omniio_langgraph.media.reading.table_columns import ends_in_figures, is_amount

SAME_WIDTH = 6  # points by which the ends of one table's rules may differ
_TYPED_RULE = re.compile(r"[-_=─—]{6,}")  # as a typewriter or a line printer draws one
CROSSED = 0.15  # of the pieces; a chart's grid runs through its labels, and a table's rules do not


def tables_on(columns: list[Column], drawing: Drawing, place: str, upright: list[Piece]) -> list[FoundTable]:
    """`upright` is the text that runs across the rest, which counts only inside a frame, as narrow labels do."""
    pieces = [piece for column in columns for line in column for piece in line]
    if typed := [Rule(piece.middle, piece.left, piece.right) for piece in pieces if _TYPED_RULE.fullmatch(piece.text)]:
        drawing = drawing._replace(across=[*drawing.across, *typed])
        pieces = [piece for piece in pieces if not _TYPED_RULE.fullmatch(piece.text)]
    found: list[tuple[float, FoundTable]] = []
    for box in sorted(_stacked(frames_of(drawing), pieces), key=lambda box: box.width * box.height):
        if len(lines := lines_of(_within(pieces, box))) < 2:
            continue
        drawn = drawing.inside(box)
        if is_plotted(box, drawn) or _is_crossed(lines, drawn):
            pieces = _outside(pieces, box) if drawn.down else pieces
            continue
        if not any(box.left + SAME_WIDTH < post.at < box.right - SAME_WIDTH for post in drawn.down) and drawn.down:
            lines = lines if len(drawn.across) > 2 else []  # a mere box may hold anything
        beside = lines_of([piece for piece in pieces if box.left - NEAR < piece.centre < box.right + NEAR])
        closed = any(post.at < box.left + NEAR and post.covers(box.bottom - 2 * NEAR) for post in drawn.down)
        full = max(map(len, lines), default=0)  # under a closed frame, only a whole row can be the table's
        outside = beside[: next((at for at, line in enumerate(beside) if closed and _is_after(line, box, full)), None)]
        if lines := _extended(lines, outside, box) if lines else []:
            box = around([box, box_of(lines)._replace(left=box.left, right=box.right)])
            lines = lines_of([*_within(pieces, box), *_within(upright, box)])
            printed = printed_table(lines, drawing.inside(box), place, title_above(beside, box.top))
            if printed and _is_framed_table(printed, lines):
                found.append((box.top, printed.table))
                pieces = _outside(pieces, box)
    kept = set(pieces)
    rest = [[own for line in column if (own := [piece for piece in line if piece in kept])] for column in columns]
    return [table for _, table in sorted([*found, *placed_tables(rest, place, drawing)], key=lambda pair: pair[0])]


def _is_after(line: Line, box: Box, full: int) -> bool:
    return line[0].middle > box.bottom and (len(line) != full or not any(is_amount(piece.text) for piece in line))


def _within(pieces: list[Piece], box: Box) -> list[Piece]:
    return [piece for piece in pieces if box.top < piece.middle < box.bottom and box.left < piece.centre < box.right]


def _outside(pieces: list[Piece], box: Box) -> list[Piece]:
    inside = set(_within(pieces, box))
    return [piece for piece in pieces if piece not in inside]


def _stacked(frames: list[Box], pieces: list[Piece]) -> list[Box]:
    """Joins frames and lone rules of one width, one above another, unless prose or a caption parts them."""
    stacks: list[Box] = []
    for frame in sorted((frame for frame in frames if frame.width > 40), key=lambda frame: frame.top):
        for at in reversed(range(len(stacks))):
            stack = stacks[at]
            if max(abs(stack.left - frame.left), abs(stack.right - frame.right)) < SAME_WIDTH:
                between = lines_of(_within(pieces, stack._replace(top=stack.bottom, bottom=frame.top)))
                if _are_rows(between, stack, frame):
                    stacks[at] = around([stack, frame])
                else:
                    stacks.append(frame)
                break
        else:
            stacks.append(frame)
    return [stack for stack in stacks if stack.height > 2 * NEAR]


def _are_rows(lines: list[Line], above: Box, below: Box) -> bool:
    if not lines:
        return below.top - above.bottom < 6 or (not below.height and below.top - above.bottom < 20)
    heights = [above.bottom, *(line[0].middle for line in lines), below.top]
    if any(heights[at + 1] - heights[at] > 4 * lines[0][0].height for at in range(len(lines) + 1)):
        return False
    if any(CAPTION.match(line[0].text) or NOTE.match(line[0].text) for line in lines):
        return False
    several = sum(len(line) > 1 for line in lines)
    lone = [line[0] for line in lines if len(line) == 1 and line[0].left < above.left + 0.12 * above.width]
    prose = sum(piece.right - piece.left > 0.7 * above.width and not ends_in_figures(piece) for piece in lone)
    if below.height > 30 and (len(lines[-1]) < 2 or 2 * several <= len(lines)):
        return False  # the next table, under its title
    if not several:
        return (
            len(lines) < 3 and not prose and below.height < 30 and heights[1] - above.bottom < 1.5 * lines[0][0].height
        )
    return prose <= several / 8 and 3 * several >= len(lone)


def _is_crossed(lines: list[Line], drawing: Drawing) -> bool:
    pieces = [piece for line in lines for piece in line]
    crossed = sum(
        any(p.left + NEAR < post.at < p.right - NEAR and post.covers(p.middle) for post in drawing.down)
        or any(abs(rule.at - p.middle) < 0.2 * p.height and rule.covers(p.centre) for rule in drawing.across)
        for p in pieces
    )
    return crossed > max(1, CROSSED * len(pieces))


def _extended(lines: list[Line], beside: list[Line], box: Box) -> list[Line]:
    """With the rows that stand just outside the rules, as a header does over the first of them."""
    above = [line for line in beside if line[0].middle <= box.top][::-1]
    below = [line for line in beside if line[0].middle >= box.bottom]
    widest, lines = max(lines, key=len), list(lines)
    for outside, end in ((above, 0), (below, -1)):
        for line in outside:
            near = abs(line[0].middle - lines[end][0].middle) < 2.6 * line[0].height
            remark = CAPTION.match(line[0].text) or NOTE.match(line[0].text)
            if not near or remark or len(line) < max(2, 0.6 * len(widest)) or not fits(line, [widest]):
                break
            lines.insert(len(lines) if end else 0, line)
    return lines


def _is_framed_table(printed: Printed, lines: list[Line]) -> bool:
    table = printed.table
    if printed.drawn:
        paired = 3 * sum(len(set(filter(None, row))) > 1 for row in table.rows) >= max(1, len(table.rows))
        labelled = all(table.header[1:]) and table.header[0] != "Column 1"
        return ((printed.filled > 0.5 and paired) or labelled) and len(table.header) > 1 and sum(map(len, lines)) > 3
    worded = printed.filled > 0.9 and len(table.rows) > 1 and 2 * sum(len(line) > 1 for line in lines) > len(table.rows)
    return (is_table(printed) or worded) and not is_prose(lines)
