"""Tables that are drawn with rules. pdfplumber takes far longer over a page than pdfium, so few pages come here."""

import logging
from collections.abc import Iterator
from typing import Any

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.aligned import aligned_tables, title_above
from omniio_langgraph.media.reading.grids import rows_of, table_of
from omniio_langgraph.media.reading.layout import Column, Piece
from omniio_langgraph.media.reading.paragraphs import rejoined

logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # else Python prints its remarks on fonts


def tables_on(page: Any, columns: list[Column], place: str) -> list[FoundTable]:
    """The ruled tables of a pdfplumber page, then the borderless ones in what is left of it."""
    tables = []
    lines = [line for column in columns for line in column]
    for found in page.find_tables():
        spanned: dict[int, set[int]] = {}
        rows = rows_of(list(_grid(found, spanned)), spanned)
        inside = [line for line in lines if _inside(line[0], found.bbox) and len(line) > 1]
        # Boxes round the columns alone, or round the header and the body, do not divide the rows.
        if len(rows) < 2 or max(len(row.own) for row in rows) < 2 or (len(inside) > 3 * len(rows) and len(rows) < 4):
            continue
        table = table_of(rows, place, title_above(lines, found.bbox[1]))
        tables.append(table.model_copy(update={"row_numbers": []}))
        columns = [[line for line in column if not _inside(line[0], found.bbox)] for column in columns]
    page.close()
    return tables + aligned_tables(columns, place)


def _inside(piece: Piece, box: tuple[float, float, float, float]) -> bool:
    return box[1] < (piece.top + piece.bottom) / 2 < box[3] and piece.left < box[2] and piece.right > box[0]


def _grid(table: Any, spanned: dict[int, set[int]]) -> Iterator[list[str]]:
    """pdfplumber gives a merged cell once, at its top left."""
    lefts, tops = (sorted({cell[axis] for cell in table.cells}) for axis in (0, 1))
    grid = [[""] * len(lefts) for _ in tops]
    for row, texts in zip(table.rows, table.extract(), strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            if cell is None:
                continue
            across = [at for at, left in enumerate(lefts) if cell[0] <= left < cell[2]]
            for down in (at for at, top in enumerate(tops) if cell[1] <= top < cell[3]):
                spanned.setdefault(down, set()).update(across[1:])
                for at in across:
                    grid[down][at] = rejoined([line for line in (text or "").splitlines() if line])
    yield from grid
