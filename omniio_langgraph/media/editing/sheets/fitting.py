"""Once the results are known: aligning new tables, and making room for what was written."""

from collections.abc import Collection, Iterable
from math import ceil

from openpyxl.utils import column_index_from_string

from omniio_langgraph.media.editing.sheet_operations import Layout
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet, cells_in
from omniio_langgraph.media.editing.sheets.entries import GENERAL, displayed
from omniio_langgraph.media.editing.sheets.formatting import merge
from omniio_langgraph.media.editing.sheets.layout import lay_out
from omniio_langgraph.media.editing.sheets.listed_tables import table_area
from omniio_langgraph.media.editing.sheets.references import Area
from omniio_langgraph.media.editing.sheets.styles import Styles, column_entry, column_width
from omniio_langgraph.media.editing.xml import Element, every
from omniio_langgraph.media.office.grids import letters_wide

NARROWEST, WIDEST, HEADING_LINE = 11, 52, 16  # letters. Longer text wraps, and a heading does so sooner
UPRIGHT_PAGE = 95  # letters across
SURE_PAGE = 80  # and with the widest of the usual margins
_OWN_PRINTING = "x:pageSetup[@scale != 100 or @orientation='landscape'] | x:sheetPr/*[@fitToPage] | x:colBreaks"
LINE_POINTS, TALLEST_ROW = 15, 409
_AS_TEXT = {"align": "left", "indent": 1}


def fit(book: Book, styles: Styles, sheet: Sheet) -> list[str]:
    """Columns and rows only grow. In the user's own layout, a column does so only where it would cut a cell off.

    Gives what the user must be told.
    """
    for column in sheet.table_columns:
        _align(book, styles, column)
    if not sheet.touched:
        return []
    laid = {cell for column in sheet.table_columns for cell in column}
    headings = {column[0] for column in sheet.table_columns if column}
    merged = {(one.top, one.left): one for one in map(table_area, every(sheet.root, "x:mergeCells/*"))}
    needs, texts = dict[int, float](), list[tuple[int, int, Element, str]]()
    for number, row in sheet.rows():
        cells = dict(cells_in(row))
        for at, cell in cells.items():
            if cell not in sheet.touched or (value := book.value(cell)) is None:
                continue
            code, is_ours = styles.format_of(cell), sheet.is_new or cell in laid
            text = displayed(value, code, book.epoch)
            letters = max(map(letters_wide, text.split("\n"))) * styles.letter_width(cell)
            if not isinstance(value, str):
                need = max(letters + 3, NARROWEST) if is_ours else 0 if code in GENERAL else letters + 0.5
            else:
                is_hemmed = is_ours and (styles.wraps(cell) or not _overflows(cell, laid))
                if cell in headings and letters > HEADING_LINE and len(cells.get(at + 1, ())):
                    letters = max(letters * 0.6, HEADING_LINE, *map(len, text.split()))
                need = min(max(letters + 3, NARROWEST), WIDEST) if is_hemmed else 0
                is_written = cell.get("t") == "inlineStr" and not styles.wraps(cell)
                if is_written and not is_ours and not _overflows(cell, laid):
                    need = min(letters * 0.9 + 1, WIDEST)  # most letters are narrower than a digit
                texts += [(number, at, cell, text)] if is_ours or styles.wraps(cell) else []
            needs[at] = max(needs.get(at, 0), 0 if (number, at) in merged else need)
    before = sum(column_width(sheet, at) for at in range(1, sheet.used().right + 1))
    for at, need in needs.items():
        if need > column_width(sheet, at) and (entry := column_entry(sheet, at)) not in sheet.sized:
            entry.attrib.update({"width": str(min(ceil(need), 255)), "customWidth": "1"})
    widths = {at: column_width(sheet, at) for at in range(1, sheet.used().right + 1)}
    for number, at, cell, text in texts:
        span = merged.get((number, at))
        if not span and cell not in laid and not styles.wraps(cell):
            span = _spread(sheet, number, at, widths, letters_wide(text) * styles.letter_width(cell), merged.values())
            if not span:
                continue
        elif not span and not styles.wraps(cell) and _overflows(cell, laid):
            continue
        room = sum(widths.get(one, 0) for one in range(at, (span.right if span else at) + 1))
        _wrap(styles, sheet, cell, text, room, is_merged=bool(span and span.top == span.bottom))
    if sheet.is_new and sum(widths.values()) > UPRIGHT_PAGE and not every(sheet.root, "x:pageSetup/@orientation"):
        sheet.section("pageSetup").set("orientation", "landscape")
    is_pushed_over = before <= UPRIGHT_PAGE and sum(widths.values()) > max(before, SURE_PAGE)
    if is_pushed_over and not sheet.is_new and not every(sheet.root, _OWN_PRINTING):
        lay_out(book, Layout(op="layout", at=sheet.name, fit="width"))
        return [f"{sheet.name} has grown wider, so it is set to print one page wide."]
    return []


def _align(book: Book, styles: Styles, column: list[Element]) -> None:
    """A heading stands over its figures. They have no indent, which LibreOffice draws unevenly."""
    values = [value for cell in column[1:] if (value := book.value(cell)) is not None]
    are_figures = sum(type(value) in (int, float) for value in values) * 2 >= len(values) > 0
    for at, cell in enumerate(column):
        is_label = (
            at and isinstance(book.value(cell), str) and cell.find(FORMULA) is None and cell.getprevious() is None
        )
        if not styles.is_aligned(cell):
            styles.restyle(cell, **({"align": "right"} if are_figures and not is_label else _AS_TEXT))


def _overflows(cell: Element, laid: Collection[Element]) -> bool:
    """Whether its text may run on into the next cell, which it may not at the edge of a table."""
    after = cell.getnext()
    is_beside = after is not None and _column(after) == _column(cell) + 1
    return not (is_beside and len(after)) and (cell not in laid or (is_beside and after in laid))


def _column(cell: Element) -> int:
    return int(column_index_from_string(cell.get("r").rstrip("0123456789")))


def _spread(
    sheet: Sheet, row: int, column: int, widths: dict[int, float], letters: float, merged: Iterable[Area]
) -> Area | None:
    """The cells over which a line of text wraps, merged here, if it would run off the page or into another cell."""
    taken = [at for at, cell in cells_in(sheet.row(row)) if at > column and len(cell)]
    span = Area(column, row, taken[0] - 1 if taken else max(widths), row)
    room = sum(widths[at] for at in range(column, span.right + 1))
    if letters <= room or (not taken and letters <= UPRIGHT_PAGE) or any(map(span.meets, merged)):
        return None
    while not taken and room < WIDEST:
        span = span._replace(right=span.right + 1)
        room += widths.setdefault(span.right, column_width(sheet, span.right))
    if span.size > 1:
        merge(sheet, span)
    return span


def _wrap(styles: Styles, sheet: Sheet, cell: Element, text: str, room: float, *, is_merged: bool) -> None:
    scale = styles.letter_width(cell)
    lines = sum(ceil(letters_wide(line) * scale / max(room - 2, 1)) or 1 for line in text.split("\n"))
    if lines > 1:
        styles.restyle(cell, wrap=True)
        row, points = cell.getparent(), min(lines * LINE_POINTS + 6, TALLEST_ROW)
        is_fixed = row.get("customHeight") in ("1", "true") or is_merged  # any other row, Excel fits by itself
        if is_fixed and row not in sheet.sized and points > float(row.get("ht", 0)):
            row.attrib.update({"ht": str(points), "customHeight": "1"})
