"""Setting and formatting cells."""

import re
from contextlib import suppress
from datetime import datetime

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, to_excel

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.operations import Format, SetCells, Value
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet, store
from omniio_langgraph.media.editing.sheets.listed_tables import match_headings, table_area, take_in, with_table_names
from omniio_langgraph.media.editing.sheets.references import LAST_COLUMN, LAST_ROW, Area, filled
from omniio_langgraph.media.editing.sheets.styles import Styles, column_entry
from omniio_langgraph.media.editing.xml import Element, every, first, new, remove
from omniio_langgraph.media.office.formula_syntax import as_stored

MOST_CELLS, CELL_LETTERS = 1_100_000, 32_767  # a whole column in one edit; Excel's limit for a cell
_WIDTH = "x:cols/*[@min<=$at and @max>=$at]/@width"
PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,11})(?:\.[0-9]{1,6})?")
_SPILLS = re.compile(r"(?:_xl\w+\.)+(FILTER|SORT|SORTBY|UNIQUE|SEQUENCE|[HV]STACK|TEXTSPLIT|TOCOL|TOROW|RANDARRAY)\(")
# Stored plainly, these would take only the cell in their own row from each range.
_ON_ARRAYS = re.compile(
    rf"{_SPILLS.pattern}|:\$?[A-Za-z]*\$?\d*\)?[-+*/^&=<>](?<!\)[-+*/^&=<>])|[-+*/^&=<>]\$?[A-Za-z]+\$?\d*:"
)


def epoch_of(book: Book) -> datetime:
    epoch: datetime = MAC_EPOCH if first(book.root, "x:workbookPr/@date1904") in ("1", "true") else WINDOWS_EPOCH
    return epoch


def set_cells(book: Book, styles: Styles, edit: SetCells) -> tuple[Sheet, Area, list[Element]]:
    """Also the cells that were written."""
    sheet, area = book.cells_at(edit.at)
    given = [bool(edit.formula), bool(edit.rows), edit.value not in (None, "")]
    if sum(given) > 1 or not edit.model_fields_set & {"value", "formula", "rows"}:
        raise MediaError("Give one of `value`, `formula` and `rows`.")
    if edit.rows:
        whole = area._replace(right=area.left + max(1, *map(len, edit.rows)) - 1, bottom=area.top + len(edit.rows) - 1)
        if (
            (area.size > 1 and not area.holds(whole.bottom, whole.right))
            or whole.right > LAST_COLUMN
            or whole.bottom > LAST_ROW
        ):
            raise MediaError(f"The rows do not fit in {edit.at}. Name only their first cell.")
        area = whole
    elif area.bottom == LAST_ROW or area.right == LAST_COLUMN or area.size > MOST_CELLS:
        raise MediaError(f"{edit.at} is too many cells to set. Name the rows that are meant, as in D2:D9.")
    formula = _checked(book, with_table_names(edit.formula, sheet, area)) if edit.formula else ""
    _check_free(sheet, area, is_cleared=not any(given))
    sheet.unshare()
    written, edge = [], None
    for row, column in area.positions():
        line = edit.rows[row - area.top] if edit.rows else []
        if edit.rows and column - area.left >= len(line):
            continue
        if (cell := sheet.find(row, column)) is None:
            cell = _new_cell(sheet, row, column, edge := edge or _edge(sheet))
        written.append(cell)
        remove(*cell.findall(FORMULA))
        for name in ("cm", "vm"):
            cell.attrib.pop(name, None)
        value = line[column - area.left] if edit.rows else edit.value
        if isinstance(value, str) and type(book.value(cell)) in (int, float) and PLAIN_NUMBER.fullmatch(value):
            value = float(value)  # as text, it would drop out of every sum
        store(cell, None if formula else _typed(value, book, styles, cell.get("s", "0")))
        if formula:
            cell.insert(
                0, node := new("x:f", {"t": "array", "ref": cell.get("r")} if _ON_ARRAYS.search(formula) else {})
            )
            node.text = filled(formula, row - area.top, column - area.left)
    if any(given):
        take_in(sheet, area)
    match_headings(book, sheet)
    return sheet, area, written


def format_cells(book: Book, styles: Styles, edit: Format) -> None:
    sheet, area = book.cells_at(edit.at)
    has_look = any([edit.number_format, edit.colour, edit.fill, edit.align, (edit.bold, edit.italic) != (None, None)])
    if not (has_look or edit.width):
        raise MediaError("It sets no format. Give number_format, bold, italic, colour, fill, align or width.")
    if re.sub(r'"[^"]*"|\\.|\[[^]]*\]', "", edit.number_format).count(";") > 3 or edit.number_format.count('"') % 2:
        raise MediaError(f"{edit.number_format!r} is no number format. Write it as 0.0% or #,##0.00.")
    used = sheet.used()
    area = area._replace(
        right=max(used.right, area.left) if area.right == LAST_COLUMN else area.right,
        bottom=max(used.bottom, area.top) if area.bottom == LAST_ROW else area.bottom,
    )
    if area.size > MOST_CELLS:
        raise MediaError(f"{edit.at} is more than {MOST_CELLS:,} cells. Format fewer at once.")
    for position in area.positions() if has_look else ():
        cell = sheet.cell(*position)
        cell.set("s", styles.changed(cell.get("s", "0"), edit))
    for column in range(area.left, area.right + 1) if edit.width else ():
        column_entry(sheet, column).attrib.update({"width": f"{edit.width:g}", "customWidth": "1"})


def _checked(book: Book, formula: str) -> str:
    try:
        stored = as_stored(formula, [sheet.name for sheet in book.sheets], book.names)
    except ValueError as error:
        raise MediaError(f"The formula {formula[:80]!r} cannot be written, because {error}.") from None
    if found := _SPILLS.match(stored):
        raise MediaError(f"{found[1]} would spill into other cells. Put it inside INDEX, or fill a formula down.")
    return stored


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


def _typed(value: Value, book: Book, styles: Styles, style: str) -> Value:
    if isinstance(value, str) and len(value) > CELL_LETTERS:
        raise MediaError(f"A cell holds at most {CELL_LETTERS:,} characters. Divide the text.")
    if isinstance(value, int) and abs(value) >= 10**15:
        raise MediaError("Excel keeps only 15 digits of a number. Give it as text, or with an exponent.")
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d([T ][\d:]+)?", value) and styles.is_date(style):
        with suppress(ValueError):
            return float(to_excel(datetime.fromisoformat(value), epoch_of(book)))
    return None if value == "" else value
