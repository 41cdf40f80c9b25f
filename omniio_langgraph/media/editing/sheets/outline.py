"""A workbook as a model is shown it."""

import json
from collections.abc import Iterator
from contextlib import suppress

from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import from_excel

from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet, cells_in
from omniio_langgraph.media.editing.sheets.entries import GENERAL
from omniio_langgraph.media.editing.sheets.references import Area, quoted_sheet
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.xml import Element, every

WHOLE_ROWS = 300  # a longer sheet is data, of which the top and the end say enough
FIRST_ROWS, LAST_ROWS = 30, 5
MOST_RANGES = 12  # of one number format


def outline(book: Book, styles: Styles) -> Iterator[tuple[str, str]]:
    for name in every(book.root, "x:definedNames/*[not(starts-with(@name, '_xlnm'))]"):
        yield name.get("name"), f"a name for {name.text}"
    for sheet in book.sheets:
        package, rows = book.package, [one for one in sheet.rows() if any(map(len, one[1]))]
        about = [f"sheet, {sheet.entry.get('state', 'visible')}, using {sheet.used()}"]
        about += (f"table {one.get('displayName')} at {one.get('ref')}" for one in sheet.tables)
        about += (f"merged {one}" for one in every(sheet.root, "x:mergeCells/*/@ref")[:FIRST_ROWS])
        for corner in (
            one for part in package.related(sheet.part, "drawing") for one in every(package.xml(part), "*/xdr:from")
        ):
            about.append(f"a chart or picture at {get_column_letter(int(corner[0].text) + 1)}{int(corner[2].text) + 1}")
        about += (
            f"{one.get('sqref')} allows {one.get('type')} {' to '.join(every(one, '*/text()'))}"
            for one in every(sheet.root, "x:dataValidations/*[@type]")[:FIRST_ROWS]
        )
        about += [f"number formats {formats}"] if (formats := _formats(sheet, styles)) else []
        if len(rows) > WHOLE_ROWS:
            about.append(f"only the first {FIRST_ROWS} and last {LAST_ROWS} rows are shown")
            rows = rows[:FIRST_ROWS] + rows[-LAST_ROWS:]
        yield quoted_sheet(sheet.name), "; ".join(about)
        for number, row in rows:
            shown = (f"{get_column_letter(at)}={_shown(book, styles, cell)}" for at, cell in cells_in(row) if len(cell))
            yield sheet.address(f"{number}:{number}"), " | ".join(shown)


def _formats(sheet: Sheet, styles: Styles) -> str:
    """Each with its ranges, empty cells too, since those are what a form is filled into."""
    runs: dict[tuple[str, int], list[Area]] = {}
    for row, column, cell in sheet.cells():
        if (code := styles.format_of(cell)) not in GENERAL:
            found = runs.setdefault((code, column), [])
            top = found.pop().top if found and found[-1].bottom == row - 1 else row
            found.append(Area(column, top, column, row))
    blocks: dict[str, dict[tuple[int, int, int], int]] = {}  # the left column, by the right one and the rows
    for (code, column), found in sorted(runs.items()):
        own = blocks.setdefault(code, {})
        for run in found:
            own[column, run.top, run.bottom] = own.pop((column - 1, run.top, run.bottom), column)
    ranges = {
        code: [str(Area(left, top, right, bottom)) for (right, top, bottom), left in own.items()]
        for code, own in blocks.items()
    }
    return " | ".join(
        f"{code} in {','.join(r[:MOST_RANGES])}{'…' * bool(r[MOST_RANGES:])}" for code, r in ranges.items()
    )


def _shown(book: Book, styles: Styles, cell: Element) -> str:
    value, formula = book.value(cell), cell.find(FORMULA)
    text = json.dumps(value, ensure_ascii=False)
    if isinstance(value, int | float) and styles.is_date(cell.get("s", "0")):
        with suppress(ValueError, OverflowError):
            text = str(from_excel(value, book.epoch)).removesuffix(" 00:00:00")
    return text if formula is None else f"{text} (={formula.text or 'filled from an earlier cell'})"
