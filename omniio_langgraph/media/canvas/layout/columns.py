"""CSS columns, which the engine lacks. Whole blocks are dealt out so that the tallest column is as short as can be."""

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.layout.values import terms_of

MOST_COLUMNS = 12
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "dt")


def open_columns(body: Node) -> list[Node]:
    """Gives the boxes that have columns. All their blocks are in the first, where they can be measured."""
    holders = []
    for node in list(body.walk()):
        stated = f"{node.css.pop('columns', '')} {node.css.pop('column-count', '')}".replace("auto", "").strip()
        rule, blocks = node.css.pop("column-rule", ""), [one for one in node.children if isinstance(one, Node)]
        if stated in ("", "1") or node["display"] != "block":
            continue
        count = next((int(term) for term in terms_of(stated) if term.isdecimal()), 0)
        if not 0 < count <= MOST_COLUMNS:
            raise MediaError(f"CSS `columns` needs a count of up to {MOST_COLUMNS}, as in `columns: 2`.")
        if len(blocks) == 1:
            raise MediaError("CSS `columns` divides whole blocks, and has only one. Put the text in several <p>.")
        gap = next(iter(terms_of(node["column-gap"] or node["gap"])[-1:]), "1em").replace("normal", "1em")
        node.css.pop("gap", None)
        node.css |= {"display": "flex", "column-gap": f"calc({gap} / 2)"}
        node.children = []
        for number in range(count):
            if number:
                line = {"display": "block", "border-left": rule or "none"}
                node.children.append(Node("div", node.text_style, line, parent=node))
            css = {"display": "block", "flex": "1 1 0", "min-width": "0"}
            node.children.append(column := Node("div", node.text_style, css, parent=node))
            _fill(column, [] if number else blocks)
        holders.append(node)
    return holders


def deal(holder: Node) -> None:
    """Once it has been laid out. A heading stays with what follows it."""
    columns = [one for one in holder.children[::2] if isinstance(one, Node)]
    groups: list[list[Node]] = []
    for block in (one for one in columns[0].children if isinstance(one, Node)):
        groups += [[]] * (not groups or groups[-1][-1].tag not in _HEADINGS)
        groups[-1].append(block)

    def dealt(height: float) -> list[list[Node]]:
        piles: list[list[Node]] = []
        for group in groups:
            piles += [[]] * (not piles or group[-1].box.bottom - piles[-1][0].box.y > height)
            piles[-1] += group
        return piles

    least, most = 0.0, 1 + sum(abs(group[-1].box.bottom - groups[0][0].box.y) for group in groups)
    while most - least > max(0.5, most / 1e4):
        middle = (least + most) / 2
        least, most = (middle, most) if len(dealt(middle)) > len(columns) else (least, middle)
    for number, (column, pile) in enumerate(zip(columns, dealt(most), strict=False)):
        _fill(column, pile)
        if number:
            pile[0].css["margin-top"] = "0"


def _fill(column: Node, blocks: list[Node]) -> None:
    column.children = [*blocks]
    for block in blocks:
        block.parent = column
