"""A grid of cells to labelled tables: titles, headers of several rows, merged cells, several tables on a sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.media.reading.headers import (
    SAMPLE_ROWS,
    Row,
    header_depth,
    header_start,
    is_figure,
    is_header,
    label_of,
    units_in,
)


def rows_of(grid: Sequence[Sequence[str]], spanned: Mapping[int, set[int]] | None = None) -> list[Row]:
    """The rows that hold something, numbered from 1 and padded to one width."""
    rows = []
    for at, cells in enumerate(grid):
        if any(stripped := [cell.strip() for cell in cells]):
            rows.append(Row(at + 1, stripped, frozenset(spanned.get(at, ())) if spanned else frozenset()))
    width = max((len(row.cells) for row in rows), default=0)
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    return rows


def table_of(rows: list[Row], place: str, title: str = "", depth: int | None = None) -> FoundTable:
    """One table, whose edges are known, as the `depth` of its header may be. There must be a row."""
    while len(rows) > 2 and len(rows[0].own) == 1 and len(rows[0].spanned) == len(rows[0].cells) - 1 > 0:
        title, rows, depth = f"{title} {rows[0].text}".strip(), rows[1:], depth and depth - 1
    used = [at for at in range(len(rows[0].cells)) if any(row.cells[at] and at not in row.spanned for row in rows)]
    used = used or [0]
    columns = range(used[0], used[-1] + 1)
    depth = depth or header_depth(rows)
    header = [label_of(rows[:depth], at) if depth else f"Column {at - used[0] + 1}" for at in columns]
    if depth and len(rows) > depth + 1 and (units := units_in(rows[depth:])):
        header = [f"{name} ({units[at]})" if units[at] else name for name, at in zip(header, columns, strict=True)]
        rows = rows[:depth] + rows[depth + 1 :]
    # A figure merged across columns is still one figure, and must not be added up twice.
    body = [
        ["" if at in row.spanned and is_figure(row.cells[at]) else row.cells[at] for at in columns]
        for row in rows[depth:]
        if not depth or row.cells != rows[depth - 1].cells  # a header repeated for each printed page
    ]
    numbers = [row.number for row in rows[depth:] if not depth or row.cells != rows[depth - 1].cells]
    return FoundTable(header=header, rows=body, title=title, place=place, row_numbers=numbers, first_column=used[0] + 1)


def sheet_of(rows: list[Row], place: str, beside: bool = True) -> tuple[list[FoundTable], list[Passage]]:
    """The tables of a sheet, and the lines that stand outside them. `beside` allows tables next to each other."""
    tables: list[FoundTable] = []
    loose: list[Row] = []
    for part in _side_by_side(rows) if beside else [rows]:
        groups: list[tuple[str, list[Row]]] = []
        above: list[Row] = []
        for block in _blocks(part):
            if groups and not above and _continues(groups[-1][1], block):
                groups[-1][1].extend(block)
                continue
            start = header_start(block)
            if start is None or (len(block) < 4 and _is_preamble(block, part)):
                above += block
                continue
            above += block[:start]
            if groups and not is_header(block[start:]) and _continues(groups[-1][1], block[start:]):
                groups[-1][1].extend(above + block[start:])  # what stood above was a label inside the table
            else:
                titles = [row for row in above if len(row.own) == 1 and row.number > block[start].number - 6]
                groups.append((titles[0].text if titles else "", block[start:]))
                loose += above
            above = []
        if not groups and _is_list(above, 4 if beside else 2):
            first = next(
                at for at, row in enumerate(above) if at == len(above) - 1 or above[at + 1].number == row.number + 1
            )
            first = first if first < len(above) - 1 else 0
            groups, above = [(above[0].text if first else "", above[first:])], above[:first]  # a single column
        for title, group in groups:
            while len(group) > 2 and len(group[0].own) > 1 and _is_note(group[-1]):
                loose.append(group.pop())
            tables.append(table_of(group, place, title))
        loose += above
    lines = [Passage(text=row.text, place=f"{place}, row {row.number}".lstrip(", ")) for row in sorted(loose)]
    return tables, lines


def _is_list(rows: list[Row], fewest: int) -> bool:
    """Whether rows outside any table are one after all. A few lines of words are a workbook's cover sheet."""
    if len(rows) < 2 or len(rows[0].own) > 1:
        return len(rows) > 1
    return all(len(row.text) < 60 for row in rows) and (len(rows) >= fewest or is_figure(rows[-1].text))


def _is_note(row: Row) -> bool:
    return row.own == [0] and bool(re.match(r"(?i)[#*]|(source|notes?|generated|exported)\b.*[: ]", row.cells[0]))


def _blocks(rows: list[Row]) -> Iterator[list[Row]]:
    for _, run in groupby(enumerate(rows), key=lambda pair: pair[1].number - pair[0]):
        yield [row for _, row in run]


def _is_preamble(block: list[Row], rows: list[Row]) -> bool:
    """A few names and values, such as an account's number, ahead of a wider table."""
    narrow = max(len(row.own) for row in block) <= 2 < max(len(row.own) for row in rows[:SAMPLE_ROWS])
    return narrow and (
        len(block) == 1
        or not is_header(block)
        or not any(map(is_figure, block[-1].cells))
        or block[0].cells[block[0].own[0]].endswith(":")
    )


def _continues(table: list[Row], block: list[Row]) -> bool:
    """Whether rows after a blank one belong to the table above."""
    first = block[0]
    columns = {at for row in table[:SAMPLE_ROWS] for at in row.own}
    if len(first.own) < 2 or not columns.issuperset(first.own):
        return False
    if len(table) == 1 or first.cells == table[0].cells or not is_header(block) or len(block) == 1:
        return True
    # Among rows of words alone, only a change of shape or a wide gap shows a new table.
    figures = any(is_figure(cell) for row in table[1:SAMPLE_ROWS] + block[1:SAMPLE_ROWS] for cell in row.cells)
    return not figures and first.own == table[0].own and first.number - table[-1].number == 2


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    """Splits at an empty column that lies between two tables, rather than inside one."""
    width = len(rows[0].cells) if rows else 0
    used = [any(row.cells[at] and at not in row.spanned for row in rows) for at in range(width)]
    for gap in range(1, width - 1):
        if used[gap] or not used[gap + 1] or sum(used[:gap]) < 2 or sum(used[gap:]) < 2:
            continue
        left = [row._replace(cells=row.cells[:gap] + [""] * (width - gap)) for row in rows if any(row.cells[:gap])]
        right = [row._replace(cells=[""] * gap + row.cells[gap:]) for row in rows if any(row.cells[gap:])]
        left, right = (
            [row._replace(spanned=frozenset(at for at in row.spanned if row.cells[at])) for row in side if row.own]
            for side in (left, right)
        )
        ends = [[row.number for row in side if len(row.own) > 1] for side in (left, right)]
        labelled = not is_figure(right[-1].cells[gap + 1]) and all(
            any(map(is_figure, side[-1].cells)) for side in (left, right)
        )
        if (
            ends[0] != ends[1] and (ends[0][:1] != ends[1][:1] or labelled or abs(len(ends[0]) - len(ends[1])) > 1)
        ) or labelled:
            return [left, *_side_by_side(right)]
    return [rows] if rows else []
