"""Formulas' stored results, which are all that previews and Protected View show."""

import json
import math
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.operations import Value
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet, store
from omniio_langgraph.media.editing.sheets.references import area_of, cell_name
from omniio_langgraph.media.editing.xml import Element, child
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.media.stopping import run_program

NAMED = 5  # cells, in a remark
MOST_SECONDS = 60  # after which the results are left to Excel
_CALCULATOR = Path(__file__).with_name("calculator.py")
_BEYOND_IT = (None, "#NAME?", "#ERROR!", "#N/IMPL!", "#SPILL!", "#CIRC!")
_VOLATILE = re.compile(r"\b(?:NOW|RAND\w*)\(", re.IGNORECASE)
_BEFORE_CALCULATION = "sheets functionGroups externalReferences definedNames"

Position = tuple[str, int, int]  # the sheet's name, and the row and column from 1
Result = tuple[Value, str]  # with "e" for an error. The value is None if it could not be computed


def formula_cells(book: Book) -> Iterator[tuple[Sheet, Position, Element]]:
    for sheet in book.sheets:
        if next(sheet.root.iter(FORMULA), None) is not None:
            for row, column, cell in sheet.cells():
                if cell.find(FORMULA) is not None:
                    yield sheet, (sheet.name, row, column), cell


def refresh(book: Book, original: bytes, origins: Mapping[Element, Position]) -> tuple[set[Element], list[str]]:
    """Store the results that the edits changed. Gives those cells, and remarks on the rest.

    `origins` has the formulas that were kept.
    """
    edited = {sheet for sheet in book.sheets if book.package.is_changed(sheet.part)}
    if not (cells := list(formula_cells(book))):
        return set(), []
    before = _computed(original, origins.values())
    after = _computed(book.package.saved(), (one for _, position, cell in cells for one in _covered(position, cell)))
    lacking, errors, changed = list[str](), list[str](), set[Element]()
    for sheet, position, cell in cells:
        stored, address = book.value(cell), sheet.address(cell_name(*position[1:]))
        old, (value, kind) = before[origins[cell]][0] if cell in origins else None, after[position]
        if value == "#CIRC!" != old:
            raise MediaError(f"The formula in {address} would depend on its own result. Leave that cell out of it.")
        if cell in origins and _VOLATILE.search(cell.findtext(FORMULA)):
            continue
        is_same = cell in origins and old == value
        # Where it does not reproduce what Excel stored, its new result is not to be trusted either.
        if value in _BEYOND_IT or not (stored in (None, 0) or _agree(old, stored) or is_same):
            lacking.append(address)
            if not is_same:
                store(cell, None)
        elif not is_same or (stored in (None, 0) and stored != value and sheet in edited):
            errors += [f"{address} ({value})"] if kind and not is_same else []
            changed.add(cell)
            for one in _covered(position, cell):
                store(cell if one == position else sheet.cell(*one[1:]), *after[one])
    if lacking:
        child(book.root, "x:calcPr", after=_BEFORE_CALCULATION).set("fullCalcOnLoad", "1")
    return changed, _remarks(lacking, errors)


def _covered(position: Position, cell: Element) -> list[Position]:
    """The cells that a formula fills."""
    formula = cell.find(FORMULA)
    area = area_of(formula.get("ref", "")) if formula.get("t") == "array" else None
    return list(dict.fromkeys([position, *((position[0], *one) for one in (area.positions() if area else ()))]))


def _computed(data: bytes, positions: Iterable[Position]) -> dict[Position, Result]:
    if not (wanted := list(positions)):
        return {}
    with scratch_folder() as folder:
        folder.joinpath("book.xlsx").write_bytes(data)
        (folder / "wanted.json").write_text(json.dumps(wanted), "utf-8")
        command = [sys.executable, "-P", str(_CALCULATOR), str(folder)]
        try:
            run_program(command, MOST_SECONDS).check_returncode()
        except (subprocess.SubprocessError, OSError):
            return dict.fromkeys(wanted, (None, ""))
        results = json.loads((folder / "results.json").read_bytes())
    return {position: (value, kind) for position, (value, kind) in zip(wanted, results, strict=True)}


def _agree(one: Value, other: Value) -> bool:
    if isinstance(one, int | float) and isinstance(other, int | float):
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return one == other


def _remarks(lacking: list[str], errors: list[str]) -> list[str]:
    sentences = {
        "These formulas could not be computed here, and are right only once Excel has opened the file": lacking,
        "These formulas now give an error": errors,
    }
    return [
        f"{words}: {', '.join(cells[:NAMED])}{f' and {len(cells) - NAMED:,} more' if cells[NAMED:] else ''}."
        for words, cells in sentences.items()
        if cells
    ]
