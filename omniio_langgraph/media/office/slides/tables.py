"""A table on the canvas as a native table."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from omniio_langgraph.media.canvas.layout.engine import Size
from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.layout.paint import Border, paint_of
from omniio_langgraph.media.office.slides import shapes
from omniio_langgraph.media.office.slides.drawing import PLAIN_TABLE
from omniio_langgraph.media.office.slides.text import Pen, add, bottom_of, top_of
from omniio_langgraph.media.office.slides.text_boxes import box_of


def cells_of(table: Node) -> list[Node]:
    """None if PowerPoint has no such table: one with gaps between its cells, or another inside it."""
    inner = list(table.walk())[1:]
    is_plain = table["border-spacing"] in ("0", "0px") and not any(node.tag == "table" for node in inner)
    return [node for node in inner if node.tag in ("td", "th") and min(node.box[2:]) > 0] if is_plain else []


def add_table(slide: Any, cells: Sequence[Node], paragraphs: Sequence[Paragraph], pen: Pen, page: Size) -> Any:
    xs = _edges([edge for cell in cells for edge in (cell.box.x, cell.box.right)])
    ys = _edges([edge for cell in cells for edge in (cell.box.y, cell.box.bottom)])
    frame = slide.shapes.add_table(len(ys) - 1, len(xs) - 1, pen.emu(xs[0]), pen.emu(ys[0]), 1, 1)
    table = frame.table
    table._tbl.tblPr[0].text, table.first_row, table.horz_banding = PLAIN_TABLE, cells[0].tag == "th", False
    for column, (left, right) in zip(table.columns, pairwise(xs), strict=True):
        column.width = pen.emu(right - left)
    for row, (top, bottom) in zip(table.rows, pairwise(ys), strict=True):
        row.height = pen.emu(bottom - top)
    for one in table.iter_cells():  # or an empty one would be as high as the default type
        add(one._tc.txBody[-1], "a:endParaRPr", sz=600)
    places = {cell: (_at(ys, cell.box.y), _at(xs, cell.box.x)) for cell in cells}
    borders = {place: paint_of(cell, page).borders for cell, place in places.items()}
    for cell, (down, across) in places.items():
        last = _at(ys, cell.box.bottom) - 1, _at(xs, cell.box.right) - 1
        if last != (down, across):
            table.cell(down, across).merge(table.cell(*last))
        # Neighbours share a line, and whichever is written last has the say.
        around = ((down - 1, across), (down, last[1] + 1), (last[0] + 1, across), (down, across - 1))
        theirs = [borders[place][(side + 2) % 4] if place in borders else None for side, place in enumerate(around)]
        lines = [own or other or None for own, other in zip(borders[down, across], theirs, strict=True)]
        block = [one for one in paragraphs if cell in one.node.lineage()]
        _fill(table.cell(down, across)._tc, cell, block, lines, pen, page)
    return frame.element


def _fill(
    own: Any, cell: Node, block: Sequence[Paragraph], lines: Sequence[Border | None], pen: Pen, page: Size
) -> None:
    box, properties = cell.box, own.get_or_add_tcPr()
    margins = dict.fromkeys(("marL", "marR", "marT", "marB"), 0.0)
    if block:
        words = box_of(block)
        own.txBody.remove(own.txBody[-1])
        pen.paragraphs(own.txBody, block, (words.x, words.right), None)
        # The side away from the words is left narrow, for a reader whose fonts are wider.
        align = block[0].node.text_style.align
        is_right = align in ("right", "start" if block[0].node.text_style.rtl else "end")
        margins["marL"] = (words.x - box.x) * (0.3 if is_right or align == "center" else 1)
        margins["marR"] = (box.right - words.right) * (1 if is_right else 0.3)
        margins["marT"] = min(top_of(block[0]) - box.y, box.height - (bottom_of(block[-1]) - top_of(block[0])))
    properties.attrib.update({name: str(pen.emu(max(length, 0))) for name, length in margins.items()})
    for letter, side in zip("LRTB", (3, 1, 0, 2), strict=True):
        shapes.line(properties, f"a:ln{letter}", lines[side], pen)
    shapes.fill(properties, paint_of(cell, page), pen, cell.opacity)


def _edges(every: list[float]) -> list[float]:
    edges = sorted(every)
    return [edge for before, edge in pairwise([edges[0] - 9, *edges]) if edge - before > 1.5]


def _at(edges: list[float], edge: float) -> int:
    return min(range(len(edges)), key=lambda at: abs(edges[at] - edge))
