"""Setting cells, and laying them out as a table."""

import re
from collections.abc import Iterator

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.operations import Value
from omniio_langgraph.media.editing.sheet_operations import Cell, SetCells
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet, store
from omniio_langgraph.media.editing.sheets.entries import DATE, entered, kind_of_format
from omniio_langgraph.media.editing.sheets.formatting import MOST_CELLS, apply_style, checked_format
from omniio_langgraph.media.editing.sheets.listed_tables import match_headings, table_area, take_in, with_table_names
from omniio_langgraph.media.editing.sheets.names import checked_formula, define_name
from omniio_langgraph.media.editing.sheets.references import LAST_COLUMN, LAST_ROW, Area, filled
from omniio_langgraph.media.editing.sheets.styles import Styles, column_entry
from omniio_langgraph.media.editing.xml import Element, every, first, new, remove
from omniio_langgraph.media.office.formula_syntax import works_on_arrays

CELL_LETTERS = 32_767  # Excel's limit
PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,11})(?:\.[0-9]{1,6})?")
_WIDTH = "x:cols/*[@min<=$at and @max>=$at]/@width"
_PLAIN = Cell()

Run = tuple[Area, Cell]  # a value that is repeated over these cells, or a formula that is filled over them


def set_cells(book: Book, styles: Styles, edit: SetCells) -> tuple[Sheet, Area, list[Element]]:
    """Also the cells that were written."""
    sheet, area = book.cells_at(edit.at)
    given = [bool(edit.formula), bool(edit.rows), edit.value not in (None, "")]
    if sum(given) > 1 or not edit.model_fields_set & {"value", "formula", "rows"}:
        raise MediaError("Give one of `value`, `formula` and `rows`.")
    if edit.op == "table" and not edit.rows:
        raise MediaError("A table needs `rows`, of which the first holds its headings, or a `source`.")
    rows = list(_without_padding(edit.rows)) if edit.op == "table" else edit.rows
    runs = list(_runs(rows, area)) if rows else [(area, Cell(value=edit.value, formula=edit.formula))]
    area = _extent(edit, area, runs)
    _check_free(sheet, area, is_cleared=not any(given))
    sheet.unshare()
    for place, entry in (run for run in runs if run[1].name):
        define_name(book, entry.name, sheet, place)
    continues, edge = not sheet.is_new and edit.op != "table", None
    if edit.op == "table":
        _dress(styles, sheet, area, edit.rows)
    headings, written = [one._replace(bottom=one.top) for one in map(table_area, sheet.tables)], []
    for place, entry in runs:
        formula = entry.formula and checked_formula(book, with_table_names(entry.formula, sheet, area))
        is_heading = edit.op == "table" and place.top == area.top
        shared = "".join(edit.formats[place.left - area.left :][:1]) or edit.number_format
        for row, column in place.positions():
            if (cell := sheet.find(row, column)) is None:
                if continues and not edge:
                    edge = _edge(sheet)
                cell = _new_cell(sheet, row, column, edge) if edge else sheet.cell(row, column)
            written.append(cell)
            remove(*cell.findall(FORMULA))
            for name in ("cm", "vm"):
                cell.attrib.pop(name, None)
            if code := entry.number_format or ("" if is_heading else shared):
                styles.restyle(cell, number_format=checked_format(code))
            if formula:
                store(cell, None)
                node = new("x:f", {"t": "array", "ref": cell.get("r")} if works_on_arrays(formula) else {})
                node.text = filled(formula, row - place.top, column - place.left)
                cell.insert(0, node)
            elif any(one.holds(row, column) for one in headings):
                store(cell, entry.value)
            else:
                _enter(book, styles, cell, entry.value, is_formatted=bool(entry.number_format))
            if style := entry.style or edit.style:
                apply_style(styles, cell, style)
    sheet.touched.update(written)
    if any(given) and edit.op == "set":
        take_in(sheet, area)
    match_headings(book, sheet)
    return sheet, area, written


def _without_padding(rows: list[list[Value | Cell]]) -> Iterator[list[Value | Cell]]:
    """In a row that would overrun the headings, nulls after an entry that is filled across stand for its own cells."""
    headings = sum(map(_columns, rows[0]))
    for line in rows:
        kept, covered, overruns = list[Value | Cell](), 0, sum(map(_columns, line)) > headings
        for given in line:
            if given is None and covered and overruns:
                covered -= 1
            else:
                kept.append(given)
                covered = _columns(given) - 1
        yield kept


def _columns(given: Value | Cell) -> int:
    return given.across if isinstance(given, Cell) else 1


def _runs(rows: list[list[Value | Cell]], corner: Area) -> Iterator[Run]:
    """An entry follows the one before it. A null under one that is filled down leaves that cell to it."""
    filled_to: dict[int, int] = {}
    for row, line in enumerate(rows, corner.top):
        column = corner.left
        for given in line:
            entry = given if isinstance(given, Cell) else _PLAIN.model_copy(update={"value": given})
            place = Area(column, row, column + entry.across - 1, row + entry.down - 1)
            if given is not None or filled_to.get(column, 0) < row:
                yield place, entry
            if entry.down > 1:
                filled_to |= dict.fromkeys(range(place.left, place.right + 1), place.bottom)
            column += entry.across


def _extent(edit: SetCells, named: Area, runs: list[Run]) -> Area:
    right = max((place.right for place, _ in runs), default=named.left)
    area = named._replace(right=right, bottom=max((place.bottom for place, _ in runs), default=named.top))
    if edit.rows and ((named.size > 1 and not named.holds(area.bottom, right)) or right > LAST_COLUMN):
        raise MediaError(f"The rows do not fit in {edit.at}. Name only their first cell.")
    if area.bottom >= LAST_ROW or right == LAST_COLUMN or max(area.size, sum(p.size for p, _ in runs)) > MOST_CELLS:
        raise MediaError(f"{edit.at} is too many cells to set. Name the rows that are meant, as in D2:D9.")
    return area


def _dress(styles: Styles, sheet: Sheet, area: Area, rows: list[list[Value | Cell]]) -> None:
    """Headings, then rows with hairlines. A row of one text heads a section, and an empty one is a gap."""
    columns: list[list[Element]] = [[] for _ in range(area.left, area.right + 1)]
    for at, row in enumerate(range(area.top, area.bottom + 1)):
        if not (line := rows[at] if at < len(rows) else [None]):
            continue
        is_section = len(line) == 1 < len(columns) and isinstance(line[0], str)
        own = line[0].style if isinstance(line[0], Cell) and line[0].style in ("section", "total", "header") else ""
        style = own or ("header" if not at else "section" if is_section else "body")
        for column, cells in enumerate(columns, area.left):
            apply_style(styles, cell := sheet.cell(row, column), style)
            cells.append(cell)
    sheet.table_columns += columns


def _check_free(sheet: Sheet, area: Area, *, is_cleared: bool) -> None:
    for node in (one for one in sheet.formulas("array") if one.get("ref")):
        block = table_area(node)
        if block.meets(area) and not (area.holds(block.top, block.left) and area.holds(block.bottom, block.right)):
            raise MediaError(f"{sheet.address(block)} is one array formula. Set all of it, or none.")
    for block in map(table_area, every(sheet.root, "x:mergeCells/*") if not is_cleared else ()):
        if block.meets(area) and not area.holds(block.top, block.left):
            raise MediaError(f"{sheet.address(block)} is merged, and shows only its first cell. Set that one.")


def _edge(sheet: Sheet) -> Area:
    """The used cells. A column that has only its heading so far does not count."""
    used = sheet.used()
    return used._replace(right=sheet.used(below=used.top).right if used.bottom > used.top else used.right)


def _new_cell(sheet: Sheet, row: int, column: int, edge: Area) -> Element:
    """One that continues the used cells, to the right or downwards, looks like the one that it follows."""
    is_beside, is_under = column > edge.right, row > max(edge.bottom, edge.top + 1)
    model = sheet.find(row, column - 1) if is_beside else sheet.find(row - 1, column) if is_under else None
    cell = sheet.cell(row, column)
    if model is not None and model.get("s") and (is_under or not cell.get("s")):
        cell.set("s", model.get("s"))
        own, width = (first(sheet.root, _WIDTH, at=at) for at in (column, column - 1))
        if is_beside and width and not own:
            column_entry(sheet, column).attrib.update({"width": width, "customWidth": "1"})
    return cell


def _enter(book: Book, styles: Styles, cell: Element, value: Value, *, is_formatted: bool) -> None:
    """A date, a time, a percentage or a sum keeps its cell's format, if that is one for its kind."""
    if isinstance(value, str) and len(value) > CELL_LETTERS:
        raise MediaError(f"A cell holds at most {CELL_LETTERS:,} characters. Divide the text.")
    if isinstance(value, int) and abs(value) >= 10**15:
        raise MediaError("Excel keeps only 15 digits of a number. Give it as text, or with an exponent.")
    if isinstance(value, str) and (own := kind_of_format(styles.format_of(cell))) != "text":
        if PLAIN_NUMBER.fullmatch(value) and type(book.value(cell)) in (int, float):
            value = float(value)  # as text, it would drop out of every sum
        elif typed := entered(value, book.epoch):
            value, code = typed
            kind = kind_of_format(code)
            if not is_formatted and own != kind and (own, kind) != ("number", "money"):
                styles.restyle(cell, number_format=styles.usual_date if code == DATE else code)
    store(cell, None if value == "" else value)
