"""Tables in Word files and on slides. Word leaves out the cells that a wide one covers, and a slide keeps them."""

from copy import deepcopy

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.pen import Pen, paragraph_like
from omniio_langgraph.media.editing.xml import Element, child, every, first, local, remove, shell, tag

_CONTINUES = "self::a:tc[@vMerge='1' or @vMerge='true'] | w:tcPr/w:vMerge[not(@w:val='restart')]"  # the cell above
_COVERED = "self::a:tc[@hMerge='1' or @hMerge='true']"


def rows_of(table: Element) -> list[Element]:
    return every(table, "a:tr | w:tr | w:sdt/w:sdtContent/w:tr | w:sdt/w:sdtContent/w:sdt/w:sdtContent/w:tr")


def cells_of(row: Element) -> list[Element]:
    return every(row, "a:tc | w:tc | w:sdt/w:sdtContent/w:tc")


def table_of(node: Element) -> Element:
    return first(node, "ancestor::*[local-name()='tbl'][1]")


def row_like(model: Element, texts: list[str]) -> Element:
    cells = cells_of(model)
    if len(texts) > len(cells):
        raise MediaError(f"The row has {len(cells)} cells, and {len(texts)} were given. Give no more than that.")
    row = shell(model, "tblPrEx", "trPr")
    if model.get("h"):
        row.set("h", model.get("h"))
    for cell, text in zip(cells, [*texts, *[""] * len(cells)], strict=False):
        row.append(copy := _cell_like(cell, text))
        copy.attrib.update({name: value for name, value in cell.items() if name in ("gridSpan", "hMerge")})
    remove(*every(row, "w:trPr/*[self::w:ins or self::w:del or self::w:tblHeader]"))
    return row


def join_merges(row: Element) -> None:
    """A new row's cells become part of those that are merged down across it."""
    above, below = _neighbours(row)
    own = _by_column(row)
    for column, cell in _by_column(below).items() if above is not None else ():
        if every(cell, _CONTINUES):
            if column not in own or every(own[column], ".//w:t | .//a:t"):
                raise MediaError(f"A merged cell covers column {column + 1} there. Give an empty text for that cell.")
            if cell.tag == tag("w:tc"):
                child(child(own[column], "w:tcPr"), "w:vMerge", after="cnfStyle tcW gridSpan hMerge")
            else:
                own[column].set("vMerge", "1")


def leave_merges(row: Element, pen: Pen) -> None:
    """Before a row goes. A merged cell that starts in it starts in the next, with its text."""
    own = _by_column(row)
    for column, cell in _by_column(_neighbours(row)[1]).items():
        if every(cell, _CONTINUES) and column in own and not every(own[column], _CONTINUES):
            if not pen.writes_in_place:
                raise MediaError(
                    "A merged cell starts in that row, and its move cannot be tracked. Delete it untracked."
                )
            cell[:] = map(deepcopy, own[column])
            cell.attrib.pop("vMerge", None)


def count_spans(table: Element) -> None:
    """A slide's merged cell states how many rows and columns it covers."""
    grid = [every(row, "a:tc") for row in every(table, "a:tr")]
    for down, cells in enumerate(grid):
        for across, cell in enumerate(cells):
            under = [row[across] for row in grid[down + 1 :] if across < len(row)]
            for name, path, rest in (("rowSpan", _CONTINUES, under), ("gridSpan", _COVERED, cells[across + 1 :])):
                span = next((at for at, one in enumerate(rest, 1) if not every(one, path)), len(rest) + 1)
                if span > 1 and not every(cell, path):
                    cell.set(name, str(span))
                elif int(cell.get(name, 1)) > 1:
                    del cell.attrib[name]


def add_column(beside: Element, texts: list[str], pen: Pen, *, before: bool) -> None:
    """Like the column of that cell, with a text for each row. A merged cell that it runs through grows."""
    table, rows = table_of(beside), rows_of(table_of(beside))
    if len(texts) > len(rows):
        raise MediaError(f"The table has {len(rows)} rows, and {len(texts)} cells were given. Give no more than that.")
    left, right = _extent(beside)
    edge, like = (left, left) if before else (right, right - 1)
    for number, (row, text) in enumerate(zip(rows, [*texts, *[""] * len(rows)], strict=False), 1):
        model = _covering(row, like)
        start, end = _extent(model)
        if (is_inside := start < edge < end) and text:
            raise MediaError(f"A merged cell covers that column in row {number}. Give an empty text for that row.")
        if is_inside and model.tag == tag("w:tc"):
            _set_span(model, end - start + 1)
            continue
        cell = _cell_like(model, text)
        remove(*every(cell, "w:tcPr/w:gridSpan"))
        if model.tag == tag("w:tc"):
            (model.addprevious if before else model.addnext)(cell)
        else:
            row.insert(edge, cell)
            if is_inside:
                cell.attrib.update({"hMerge": "1", "vMerge": model.get("vMerge", "0")})
        pen.added(cell)
    columns = every(table, "*/*[local-name()='gridCol']")
    total = sum(map(_width, columns))
    for column in columns[like : like + 1]:
        (column.addprevious if before else column.addnext)(column.makeelement(column.tag, column.attrib))
    _fit(table, total)


def remove_column(through: Element, pen: Pen) -> None:
    """The first column of that cell. A merged cell that it runs through shrinks, and keeps its text."""
    table, at = table_of(through), _extent(through)[0]
    if any(len(cells_of(row)) == 1 and _extent(cells_of(row)[0]) == (at, at + 1) for row in rows_of(table)):
        raise MediaError("That is a row's only cell. Delete the row or the table.")
    for row in rows_of(table):
        start, end = _extent(cell := _covering(row, at))
        if not start <= at < end:
            continue
        if end - start == 1:
            pen.drop(cell)
        elif cell.tag == tag("a:tc"):
            remove(cell.getnext())
        elif pen.writes_in_place:
            _set_span(cell, end - start - 1)
    if pen.writes_in_place:
        columns = every(table, "*/*[local-name()='gridCol']")
        total = sum(map(_width, columns))
        remove(*columns[at : at + 1])
        _fit(table, total)


def _cell_like(model: Element, text: str) -> Element:
    cell = shell(model, "txBody", "tcPr")
    body = next((one for one in cell if local(one) == "txBody"), cell)
    remove(*every(body, "a:p"), *every(cell, "w:tcPr/*[self::w:vMerge or self::w:cellIns or self::w:cellDel]"))
    if (paragraph := first(model, ".//w:p | .//a:p")) is not None:
        body.extend(paragraph_like(paragraph, line) for line in text.split("\n"))
    return cell


def _neighbours(row: Element) -> tuple[Element, Element]:
    rows = [None, *rows_of(table_of(row)), None]
    return rows[rows.index(row) - 1], rows[rows.index(row) + 1]


def _by_column(row: Element) -> dict[int, Element]:
    """Its cells by the column of the grid, from 0, in which each starts."""
    found, at = {}, 0 if row is None else int(first(row, "w:trPr/w:gridBefore/@w:val") or 0)
    for cell in () if row is None else cells_of(row):
        found[at] = cell
        at += int(first(cell, "w:tcPr/w:gridSpan/@w:val") or 1)
    return found


def _covering(row: Element, column: int) -> Element:
    """The cell that shows in that column, or the nearest in a row that is short of it."""
    shown = {at: cell for at, cell in _by_column(row).items() if not every(cell, _COVERED)}
    return shown[max((at for at in shown if at <= column), default=min(shown))]


def _extent(cell: Element) -> tuple[int, int]:
    """The column in which it starts, and the one after its last."""
    cells = _by_column(first(cell, "ancestor::*[local-name()='tr'][1]"))
    start = next(at for at, one in cells.items() if one is cell)
    end = start + int(first(cell, "w:tcPr/w:gridSpan/@w:val") or 1)
    while end in cells and every(cells[end], _COVERED):
        end += 1
    return start, end


def _set_span(cell: Element, span: int) -> None:
    first(cell, "w:tcPr/w:gridSpan").set(tag("w:val"), str(span))


def _width(column: Element) -> float:
    return float(stated) if (stated := column.get("w") or column.get(tag("w:w"), "")).isdecimal() else 0


def _fit(table: Element, total: float) -> None:
    """The table stays as wide as it was."""
    count_spans(table)
    columns = every(table, "*/*[local-name()='gridCol']")
    if not all(widths := list(map(_width, columns))):
        return
    widths = [round(width * total / sum(widths)) for width in widths]
    for column, width in zip(columns, widths, strict=True):
        column.set("w" if column.get("w") else tag("w:w"), str(width))
    for cell in (cell for row in rows_of(table) for cell in cells_of(row)):
        for stated in every(cell, "w:tcPr/w:tcW[not(@w:type='auto')]"):
            stated.attrib.update({tag("w:type"): "dxa", tag("w:w"): str(sum(widths[slice(*_extent(cell))]))})
