"""Reading the binary workbooks of Excel 2003 and before."""

import io
import struct
from itertools import pairwise
from pathlib import Path
from typing import Any

import xlrd

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.kinds import refusal
from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.reading.cell_formats import shown
from omniio_langgraph.media.reading.exact_cells import exact
from omniio_langgraph.media.reading.marks import Mark, Run, written
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.reading.sheet_grids import Merge, add_sheet, check_cells

_ESCAPEMENTS: dict[int, Mark] = {1: "raised", 2: "lowered"}


def read_old_workbook(path: Path, reading: Reading) -> None:
    try:
        _check_sectors(path.read_bytes())
        with xlrd.open_workbook(path, io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True) as book:
            reading.notes.facts["sheet names"] = book.sheet_names()
            for index in range(book.nsheets):
                _read_sheet(book, book.sheet_by_index(index), reading)
                book.unload_sheet(index)
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError, ArithmeticError) as error:
        failure: MediaError = refusal("encrypted") if "encrypted" in str(error) else damaged("xls")
        raise failure from error


def _check_sectors(data: bytes) -> None:
    """xlrd follows a small workbook's chain of sectors until memory runs out, if damage has made it a ring."""
    container = xlrd.compdoc.CompDoc(data, io.StringIO())
    for entry in container.dirlist:
        if entry.name.lower() in ("workbook", "book") and entry.tot_size < container.min_size_std_stream:
            sector, seen = entry.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise damaged("xls")
                seen.add(sector)
                sector = container.SSAT[sector]


def _read_sheet(book: Any, sheet: Any, reading: Reading) -> None:
    place = f"sheet {sheet.name}" + " (hidden)" * bool(sheet.visibility)
    reading.progress(f"Reading {place}", None)
    check_cells(sum(map(sheet.row_len, range(sheet.nrows))), reading)
    grid, omitted = [], list[Run]()
    for row in range(sheet.nrows):
        grid.append([_text(book, sheet, row, column, omitted, reading) for column in range(sheet.row_len(row))])
        reading.add_omitted(omitted, f"{place}, row {row + 1}")
    merges = [Merge(range(top, bottom), range(left, right)) for top, bottom, left, right in sheet.merged_cells]
    hidden = sorted(row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden)
    add_sheet(grid, merges, hidden, ".", place, reading)
    for (row, column), note in sorted(sheet.cell_note_map.items()):
        reading.add(note.text, "comment", f"{place}, cell {xlrd.cellname(row, column)}")


def _text(book: Any, sheet: Any, row: int, column: int, omitted: list[Run], reading: Reading) -> str:
    cell = sheet.cell(row, column)
    look, value = book.xf_list[cell.xf_index], cell.value
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_DATE and 0 <= value < 2_958_466:  # Excel's calendar ends with the year 9999
        moment = xlrd.xldate_as_datetime(value, book.datemode)
        value = moment.time() if value < 1 else moment
    pattern = getattr(book.format_map.get(look.format_key), "format_str", None)
    text = exact(value, pattern) if reading.unrounded else shown(value, pattern)
    starts = [(0, look.font_index), *sheet.rich_text_runlist_map.get((row, column), ()), (len(text), 0)]
    return written((Run(text[a:b], _mark(book.font_list[font])) for (a, font), (b, _) in pairwise(starts)), omitted)


def _mark(font: Any) -> Mark:
    return "struck" if font.struck_out else _ESCAPEMENTS.get(font.escapement, "")
