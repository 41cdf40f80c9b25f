"""The cells of an OpenDocument table or sheet."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from omniio_langgraph.media.reading.office import attribute, tag_of
from omniio_langgraph.media.reading.open_document_text import Package
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.reading.sheet_grids import Merge, check_cells


class Cells(NamedTuple):
    grid: list[list[str]]
    merges: list[Merge]
    hidden: list[int]


def cells_of(table: Any, package: Package, reading: Reading) -> Cells:
    """A sheet ends in a million repeated empty rows, so blanks are written out only when something follows them."""
    found, top, count = Cells([], [], []), 0, 0
    for row in _rows(table):
        texts, left = list[str](), 0
        for cell in row:
            repeats = _number(cell, "number-columns-repeated")
            if tag_of(cell) == "table-cell" and (text := _text(cell, package, reading.unrounded)):
                check_cells(count + left + repeats, reading)
                texts += [""] * (left - len(texts)) + [text] * repeats
                down, across = _number(cell, "number-rows-spanned"), _number(cell, "number-columns-spanned")
                if down > 1 or across > 1:
                    found.merges.append(Merge(range(top, top + down), range(left, left + across)))
            left += repeats
        repeats = _number(row, "number-rows-repeated")
        if texts:
            count = max(count, len(texts) * (top + repeats))  # every row is padded to the widest
            check_cells(count, reading)
            found.grid.extend([] for _ in range(top - len(found.grid)))
            found.grid.extend(list(texts) for _ in range(repeats))
            if attribute(row, "visibility") in ("collapse", "filter"):
                found.hidden.extend(range(top + 1, top + repeats + 1))
        top += repeats
    check_cells(len(found.grid) * max(map(len, found.grid), default=0), reading)
    return found


def _rows(parent: Any) -> Iterator[Any]:
    for child in parent:
        if tag_of(child) == "table-row":
            yield child
        elif tag_of(child) in ("table-header-rows", "table-rows", "table-row-group"):
            yield from _rows(child)


def _number(element: Any, name: str) -> int:
    return max(1, int(attribute(element, name) or 1))


def _text(cell: Any, package: Package, unrounded: bool) -> str:
    """Dates come as year-month-day, since their shown order depends on the writer's country."""
    mark = package.mark(attribute(cell, "style-name"))
    if (date := attribute(cell, "date-value")) and mark != "struck":
        return date.removesuffix("T00:00:00").replace("T", " ")
    if unrounded and mark != "struck" and (value := attribute(cell, "value")):
        return value
    text = package.all_text(cell, mark)
    if mark == "struck" or text.strip("#"):
        return text
    return attribute(cell, "value") or text or attribute(cell, "formula").removeprefix("of:")
