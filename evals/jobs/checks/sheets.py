"""Checks on workbooks."""

import tempfile
from pathlib import Path
from typing import Any

import openpyxl

from evals.jobs.checks.context import Context, require, require_none
from evals.jobs.checks.opening import calculated, formula_cells, text_of
from evals.jobs.checks.phrases import holds


def formulas(file: Path, wanted: int, context: Context) -> None:
    """At least so many, and none gives an error."""
    cells, values = formula_cells(file), calculated(file)
    require(len(cells) >= wanted, f"{len(cells)} formulas")
    errors = [f"{sheet}!{cell.coordinate}" for sheet, cell in cells if values[sheet][cell.coordinate].data_type == "e"]
    require_none(errors, "errors")


def keeps_cells(file: Path, wanted: dict[str, Any], context: Context) -> None:
    """The `sheets` of `from` hold the same values and formulas in the same cells, `but` for some."""
    now, before = openpyxl.load_workbook(file), openpyxl.load_workbook(context.inputs / wanted["from"])
    require_none([name for name in wanted["sheets"] if name not in now], "sheets lost")
    filled = [
        (name, cell) for name in wanted["sheets"] for row in before[name] for cell in row if cell.value is not None
    ]
    changed = [f"{name}!{cell.coordinate}" for name, cell in filled if now[name][cell.coordinate].value != cell.value]
    require_none([place for place in changed if place not in wanted.get("but", ())], "changed")


def recomputes(file: Path, wanted: dict[str, Any], context: Context) -> None:
    """Typing `to` over the one cell that holds `change` makes the workbook give the figures in `gives`."""
    book = openpyxl.load_workbook(file)
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value == wanted["change"]]
    require(cells, f"no cell holds {wanted['change']}")
    with tempfile.TemporaryDirectory() as scratch:
        for cell in cells[:3]:
            cell.value = wanted["to"]
            book.save(changed := Path(scratch, "changed.xlsx"))
            if all(holds(text_of(changed), figure) for figure in wanted["gives"]):
                return
            cell.value = wanted["change"]
    require(False, f"changing {wanted['change']} to {wanted['to']} does not give {wanted['gives']}")
