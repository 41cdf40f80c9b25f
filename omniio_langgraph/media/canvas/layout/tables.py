"""Making a table look as it would in a browser. The engine has no rows, no shared borders and no vertical alignment."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from omniio_langgraph.media.canvas.layout.nodes import Node, share_in
from omniio_langgraph.media.canvas.layout.paint import SIDES, paint_of

MOST_SPANNED = 100
_PAINT = re.compile(r"background.*|border(?!-collapse|-spacing).*")
_STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # down and across, to the neighbour on each side
_PLACES = {"middle": "center", "bottom": "flex-end"}
_NO_PAGE = (0, 0)  # a border is not measured in shares of the page

Place = tuple[int, int]


def mend_table(table: Node) -> None:
    rows = list(_rows(table))
    _rule_if_bare(table, rows)
    _hand_down(table)
    grid = _grid(rows)
    shares = [share_in(cell["width"], 0) for (down, _), cell in grid.items() if not down and "%" in cell["width"]]
    if shares and all(0.03 <= share <= 0.9 for share in shares) and table["width"] != "auto":
        table.css["table-layout"] = "fixed"  # the engine heeds a column's share only then
    if table["border-collapse"] == "collapse":
        _share_borders(table, grid)
    is_spaced = table["border-collapse"] != "collapse" and table["border-spacing"]
    table.css |= {"border-collapse": "separate", "border-spacing": is_spaced or "0"}  # its own are thick and black
    for cell in dict.fromkeys(grid.values()):
        if (place := _PLACES.get(cell["vertical-align"] or "middle")) and cell["display"] == "table-cell":
            placed = [one for one in _elements(cell) if one.is_placed]
            flow = [one for one in cell.children if one not in placed]
            content = Node("div", cell.text_style, {"display": "block"}, children=flow)
            css = {"display": "flex", "flex-direction": "column", "justify-content": place, "height": "100%"}
            cell.children = [Node("div", cell.text_style, css, children=[content]), *placed]


def _elements(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Node)]


def _rows(node: Node) -> Iterator[Node]:
    for child in _elements(node):
        yield from [child] if child["display"] == "table-row" else _rows(child) if "row" in child["display"] else ()


def _rule_if_bare(table: Node, rows: list[Node]) -> None:
    """One with a heading row, and no lines or grounds of its own, is ruled in the colour of its text."""
    heads = _elements(rows[0]) if rows else []
    is_bare = not any(_PAINT.fullmatch(name) for node in table.walk() for name in node.css)
    if is_bare and heads and all(cell.tag == "th" for cell in heads):
        for row in rows:
            ink = bytes(row.text_style.colour[:3]).hex()
            row.css["border-bottom"] = f"2px solid #{ink}" if row is rows[0] else f"1px solid #{ink}40"


def _hand_down(holder: Node) -> None:
    """A row has no box, so its cells carry its ground, its lines and its motion."""
    for node in (node for node in _elements(holder) if node["display"].startswith("table-row")):
        cells = _elements(node)
        passed = re.compile(r"background.*|vertical-align" + r"|height|border-(?:top|bottom).*" * (node.tag == "tr"))
        theirs = {name: node.css.pop(name) for name in list(node.css) if passed.fullmatch(name)}
        for cell in cells:
            cell.css = theirs | cell.css
        if node.animations:
            moving = {name: node.css.pop(name) for name in list(node.css) if name.startswith(("animation", "opacity"))}
            for cell in (cell for cell in cells if not cell.animations):
                cell.css, cell.animations, cell.ending = moving | cell.css, node.animations, node.ending
            node.animations, node.ending = [], {}
        _hand_down(node)


def _grid(rows: list[Node]) -> dict[Place, Node]:
    grid: dict[Place, Node] = {}
    for down, row in enumerate(rows):
        across = 0
        for cell in _elements(row):
            while (down, across) in grid:
                across += 1
            spans = (cell.attributes.get(name, "")[:3] for name in ("rowspan", "colspan"))
            high, wide = (min(max(int(span), 1), MOST_SPANNED) if span.isdecimal() else 1 for span in spans)
            places = product(range(down, min(down + high, len(rows))), range(across, across + wide))
            grid |= dict.fromkeys(places, cell)
    return grid


def _share_borders(table: Node, grid: Mapping[Place, Node]) -> None:
    """Of two that meet, the wider is kept, or else the upper or the left one."""
    widths = {
        node: [border.width if border else 0 for border in paint_of(node, _NO_PAGE).borders]
        for node in {table, *grid.values()}
    }
    turn = -1 if table.text_style.rtl else 1
    for ((down, across), cell), (side, step) in product(grid.items(), enumerate(_STEPS)):
        other = grid.get((down + step[0], across + step[1] * turn), table)
        own, theirs = widths[cell][side], widths[other][side if other is table else (side + 2) % 4]
        if own and other is not cell and (theirs > own or (theirs == own and (other is table or side in (0, 3)))):
            cell.css.pop(name := f"border-{SIDES[side]}", None)
            cell.css[name] = "0 none"
