"""Reading an Excel workbook."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import range_boundaries

from omniio_langgraph.media.reading.cell_formats import shown
from omniio_langgraph.media.reading.exact_cells import exact, long_grid
from omniio_langgraph.media.reading.long_grids import tables_of
from omniio_langgraph.media.reading.office import chart_table, drawn_text, xml_of
from omniio_langgraph.media.reading.reading import Picture, Reading, ranges
from omniio_langgraph.media.reading.serial_dates import mend_serial_dates
from omniio_langgraph.media.reading.sheet_grids import Merge, repeat_merged
from omniio_langgraph.media.reading.workbook_marks import with_marks_written
from omniio_langgraph.media.tables.numbers import Mark, decimal_mark

PROGRESS_ROWS = 5000
_MERGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z0-9:]+)"')
_HIDDEN_ROW = re.compile(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"')
_UNCALCULATED = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>/]*>([^<]+)</f>(?:<v\s*/>|<v></v>)?</c>')

warnings.filterwarnings("ignore", module="openpyxl")  # of features that it would lose on saving, which is never done


def read_workbook(path: Path, reading: Reading) -> None:
    # Streaming takes a fraction of the memory, but leaves merges, formulas and comments to be found in the XML.
    with (
        with_marks_written(path, reading) as path,
        path.open("rb") as file,
        zipfile.ZipFile(path) as archive,
        closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book,
    ):
        reading.notes.title = book.properties.title or ""
        reading.notes.facts["sheet names"] = book.sheetnames
        for sheet in book.worksheets:
            place = f"sheet {sheet.title}" + ("" if sheet.sheet_state == "visible" else " (hidden)")
            xml = archive.read(sheet._worksheet_path)
            if reading.unrounded and (grid := long_grid(path, sheet.title, xml)):
                mark: Mark = "."
            else:
                grid, mark = _grid_of(sheet, place, reading)
            _read_cells(grid, mark, xml, place, reading)
            _read_attached(archive, sheet._worksheet_path, place, reading)


def _grid_of(sheet: Any, place: str, reading: Reading) -> tuple[list[list[str]], Mark]:
    """The cells, and the decimal mark of the numbers among them that were typed as text."""
    text_of = exact if reading.unrounded else shown
    sheet.reset_dimensions()  # some programs declare one cell, and others a million
    grid: list[list[str]] = []
    typed_as_text: list[str] = []
    fractions: list[tuple[int, int]] = []
    for cells in sheet.iter_rows():
        if len(grid) % PROGRESS_ROWS == 0:
            reading.progress(f"Reading {place}", None)
        row = ["" if cell.value is None else text_of(cell.value, cell.number_format) for cell in cells]
        typed_as_text += [cell.value for cell in cells if isinstance(cell.value, str) and len(grid) < PROGRESS_ROWS]
        fractions += [(len(grid), at) for at, cell in enumerate(cells) if type(cell.value) is float]
        while row and not row[-1]:
            row.pop()
        grid.append(row)
    mark = decimal_mark(typed_as_text) or "."
    for number, at in (
        fractions if mark == "," and reading.unrounded else ()
    ):  # or a true 1.234 would be read as the texts are
        grid[number][at] = grid[number][at].replace(",", "").replace(".", ",")
    return grid, mark


def _read_cells(grid: list[list[str]], mark: Mark, xml: bytes, place: str, reading: Reading) -> None:
    if formulas := b"</f>" in xml and _UNCALCULATED.findall(xml):
        for cell, formula in formulas:
            column, row_number, *_ = range_boundaries(cell.decode())
            _put(grid, row_number - 1, column - 1, "=" + xml_of(b"<f>%b</f>" % formula).text)
        reading.doubt(
            f"In {place}, formulas have no saved result ({len(formulas)}, from {formulas[0][0].decode()}), so they "
            "are given as written. Open the workbook in Excel or LibreOffice and save it to calculate them."
        )
    if hidden := b' hidden="' in xml and _HIDDEN_ROW.findall(xml):
        reading.doubt(f"In {place}, hidden or filtered rows are included: {ranges([int(row) for row in hidden])}.")
    spanned = repeat_merged(grid, _merges(xml))
    tables, lines = tables_of(grid, place, spanned)
    for table in tables:
        table.decimal_mark = mark
        mend_serial_dates(table, reading)
    reading.notes.tables += tables
    reading.notes.passages += lines


def _put(grid: list[list[str]], row: int, column: int, text: str) -> None:
    grid.extend([] for _ in range(row + 1 - len(grid)))
    grid[row].extend([""] * (column + 1 - len(grid[row])))
    grid[row][column] = text


def _merges(xml: bytes) -> Iterator[Merge]:
    for merge in _MERGE.findall(xml, max(0, xml.rfind(b"sheetData"))):
        left, top, right, bottom = (edge or 1 for edge in range_boundaries(merge.decode()))
        yield Merge(range(top - 1, bottom), range(left - 1, right))


def _read_attached(archive: zipfile.ZipFile, part: str, place: str, reading: Reading) -> None:
    """Comments, text boxes, charts and pictures."""
    names = set(archive.namelist())
    for link in get_dependents(archive, get_rels_path(part)) if get_rels_path(part) in names else ():
        kind = link.Type.rpartition("/")[2]
        if link.target not in names:
            continue
        if kind == "comments":
            for comment in xml_of(archive.read(link.target)).iter("{*}comment"):
                text = "".join(run.text or "" for run in comment.iter("{*}t"))
                text = text.partition("Comment:")[2] if text.startswith("[Threaded comment]") else text
                reading.add(text, "comment", f"{place}, cell {comment.get('ref')}")
        elif kind == "drawing":
            reading.add(drawn_text(xml_of(archive.read(link.target))), "text", f"{place}, text box")
            _read_attached(archive, link.target, place, reading)
        elif kind == "image":
            reading.pictures.append(Picture(archive.read(link.target), place))
        elif kind == "chart":  # its numbers are the sheet's own
            chart = chart_table(archive.read(link.target), place)
            reading.add(
                f"A chart: {chart.title or ', '.join(chart.header[1:])}" if chart else "A chart.", "caption", place
            )
