"""A new Excel file: its tables are written first, and the editor of workbooks then adds the rest and computes it."""

from collections.abc import Callable, Iterator, Sequence

from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Workbook
from omniio_langgraph.media.editing.editor import Image, Options
from omniio_langgraph.media.editing.operations import Edit
from omniio_langgraph.media.editing.sheet_operations import Cell, NameCells, SetCells
from omniio_langgraph.media.editing.sheets.book import FORMULA, Sheet
from omniio_langgraph.media.editing.sheets.looks import Palette, set_accents
from omniio_langgraph.media.editing.sheets.references import Area
from omniio_langgraph.media.editing.sheets.workbook import WorkbookEditor
from omniio_langgraph.media.office.excel import excel_tables, heading_colours

REMARKS_SHOWN = 5


def new_workbook(
    workbook: Workbook,
    edits: Sequence[Edit],
    options: Options,
    theme: Theme,
    logo: Image | None,
    take: int,
    progress: Callable[[str], None],
) -> tuple[bytes, list[str]]:
    """The file, and remarks: its results, and whatever was not stored as given."""
    names = list(_names_in(edits))
    draft = excel_tables(workbook, theme, take, names, progress)
    remarks = draft.remarks[:REMARKS_SHOWN]
    if more := draft.remarks[REMARKS_SHOWN:]:
        remarks.append(f"{len(more)} more cells or columns were not stored as given.")
    if not (edits or logo or draft.edits or draft.has_formulas):
        return draft.data, remarks
    editor = WorkbookEditor(draft.data, options, is_computed=False)
    editor.book.coming_names, editor.styles.palette = names, Palette(heading_colours(theme, take)[0], theme.series)
    editor.logo = logo
    set_accents(editor.book, theme.series)
    for sheet in editor.book.sheets:
        sheet.is_new = sheet.name not in draft.tables
        sheet.table_columns += () if sheet.is_new else _computed_columns(sheet, draft.tables[sheet.name])
        for setup in sheet.root.iterfind("{*}pageSetup[@orientation='portrait']"):
            del setup.attrib["orientation"]  # which its width then decides
    for edit in draft.edits:
        editor.apply(edit)
    for number, edit in enumerate(edits, 1):
        progress(f"Making edit {number} of {len(edits)}")
        editor.apply_numbered(number, edit)
    for sheet in editor.book.sheets:
        sheet.is_new = True  # so that every column makes room
    return editor.saved()[0], [*remarks, *dict.fromkeys(editor.remarks)]


def _names_in(edits: Sequence[Edit]) -> Iterator[str]:
    for edit in edits:
        cells = [one for row in edit.rows for one in row] if isinstance(edit, SetCells) else []
        yield from (one.name for one in [edit, *cells] if isinstance(one, Cell | NameCells) and one.name)


def _computed_columns(sheet: Sheet, table: Area) -> list[list[object]]:
    columns: dict[int, list[object]] = {}
    computed = set()
    for row, column, cell in sheet.cells():
        if table.holds(row, column):
            columns.setdefault(column, []).append(cell)
            computed |= {column} if cell.find(FORMULA) is not None else set()
    return [columns[column] for column in sorted(computed)]
