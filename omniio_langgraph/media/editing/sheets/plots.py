"""A chart of cells, drawn by XlsxWriter in a workbook of its own."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

import xlsxwriter

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.package import Package
from omniio_langgraph.media.editing.sheet_operations import AddChart
from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet
from omniio_langgraph.media.editing.sheets.looks import HAIRLINE, MUTED
from omniio_langgraph.media.editing.sheets.references import Area

MOST_POINTS, MOST_SERIES = 32_000, 255
MARKED_POINTS = 24  # a line of more has no markers
NAME_WITHIN = 4  # cells before a series

Cells = tuple[Sheet, Area]


def drawn_chart(book: Book, home: Sheet, edit: AddChart, colours: Sequence[str]) -> Package:
    """Each title in it is the name of the edit's field that holds the words."""
    is_round = edit.kind in ("pie", "doughnut")
    if (edit.lines or edit.horizontal) and (edit.kind != "bar" or (edit.lines and edit.horizontal)):
        raise MediaError("`lines` and `horizontal` are for a bar chart, and not for the same one. Leave one out.")
    if edit.stacked and edit.kind not in ("bar", "area"):
        raise MediaError("Only bars and areas can be stacked. Leave `stacked` out.")
    labels, packed = _cells(book, home, edit.labels), io.BytesIO()
    if (labels[1].left != labels[1].right and labels[1].top != labels[1].bottom) or labels[1].size > MOST_POINTS:
        raise MediaError(f"{edit.labels} is not one column or row of at most {MOST_POINTS:,} cells. Write it as B2:B9.")
    main, lines = (
        [one for text in texts for one in _series(book, home, text, labels)] for texts in (edit.values, edit.lines)
    )
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as scratch:
        pages = [scratch.add_worksheet(sheet.name[:31]) for sheet in book.sheets]
        kind = "column" if edit.kind == "bar" and not edit.horizontal else edit.kind
        chart = scratch.add_chart({"type": kind} | ({"subtype": "stacked"} if edit.stacked else {}))
        over = scratch.add_chart({"type": "line"}) if lines else None
        for number, (series, count) in enumerate([*main, *lines]):
            is_over = number >= len(main)
            look = _look("line" if is_over else edit.kind, colours, number, count)
            if edit.show_values:
                look["data_labels"] = {"value": True, "num_format": "General", "font": {"size": 9}}
            (over if is_over and over else chart).add_series(series | look | {"y2_axis": is_over and edit.second_axis})
        if over:
            over.set_y2_axis(_axis("", is_ruled=False) | {"line": {"none": True}})
            chart.combine(over)
        chart.set_title({"name": "title", "name_font": {"size": 13}} if edit.title else {})
        chart.set_legend({"position": "bottom"} if len(main + lines) > 1 or is_round else {"none": True})
        across = _axis(edit.x_title and "x_title", is_ruled=edit.horizontal)
        up = _axis(edit.y_title and "y_title", is_ruled=not edit.horizontal)
        (up if edit.horizontal else across).update({"label_position": "low", "reverse": edit.horizontal})
        chart.set_x_axis(across)
        chart.set_y_axis(up | ({"crossing": "max"} if edit.horizontal else {}))
        chart.set_chartarea({"border": {"color": HAIRLINE}})
        pages[0].insert_chart(0, 0, chart)
    return Package(packed.getvalue())


def _cells(book: Book, home: Sheet, address: str) -> Cells:
    return book.cells_at(address if "!" in address else home.address(address))


def _series(book: Book, home: Sheet, address: str, labels: Cells) -> Iterator[tuple[dict[str, Any], int]]:
    """One for each column of a block, or for each row, with its number of points. A heading in it is its name."""
    sheet, block = _cells(book, home, address)
    is_down = block.left == block.right or (block.top != block.bottom and labels[1].left == labels[1].right)
    lanes = range(block.left, block.right + 1) if is_down else range(block.top, block.bottom + 1)
    if len(lanes) > MOST_SERIES:
        raise MediaError(f"{address} is more than {MOST_SERIES} series. Chart fewer.")
    for at in lanes:
        area, names = block._replace(left=at, right=at) if is_down else block._replace(top=at, bottom=at), labels[1]
        start = sheet.find(area.top, area.left)
        if area.size > 1 and isinstance(book.value(start), str) and start.find(FORMULA) is None:
            area, names = _without_first(area), _without_first(names) if names.size == area.size else names
        if area.size != names.size:
            raise MediaError(
                f"{address} has {area.size:,} values for {names.size:,} labels. Give ranges of one length, without "
                "their headings."
            )
        series = {"categories": _reference(labels[0], names), "values": _reference(sheet, area)}
        steps = range(1, NAME_WITHIN + 1)
        before = [(area.top - n, area.left) if is_down else (area.top, area.left - n) for n in steps]
        before = [one for one in before if min(one) > 0]
        texts = [one for one in before if isinstance(book.value(sheet.find(*one)), str)]
        for row, column in [*texts, *before][:1]:
            series["name"] = [sheet.name, row - 1, column - 1]
        yield series, area.size


def _without_first(area: Area) -> Area:
    return area._replace(top=area.top + 1) if area.left == area.right else area._replace(left=area.left + 1)


def _reference(sheet: Sheet, area: Area) -> list[Any]:
    return [sheet.name, area.top - 1, area.left - 1, area.bottom - 1, area.right - 1]


def _look(kind: str, colours: Sequence[str], number: int, points: int) -> dict[str, Any]:
    paint = {"color": colours[number % len(colours)]}
    marker = {"marker": {"type": "circle", "size": 6, "fill": paint, "border": paint}}
    slices = [{"fill": {"color": colours[at % len(colours)]}} for at in range(min(points, 50))]
    looks: dict[str, dict[str, Any]] = {
        "bar": {"fill": paint, "gap": 60},
        "area": {"fill": paint},
        "line": {"line": {**paint, "width": 2.25}, **(marker if points <= MARKED_POINTS else {})},
        "scatter": marker,
        "pie": {"points": slices, "data_labels": {"percentage": True, "position": "outside_end"}},
        "doughnut": {"points": slices, "data_labels": {"percentage": True, "font": {"color": "#ffffff", "bold": True}}},
    }
    return looks[kind]


def _axis(title: str, *, is_ruled: bool) -> dict[str, Any]:
    return {
        "major_gridlines": {"visible": is_ruled, "line": {"color": HAIRLINE}},
        "line": {"none": True} if is_ruled else {"color": MUTED},
        "major_tick_mark": "none",
        "num_font": {"size": 9, "color": MUTED},
    } | ({"name": title, "name_font": {"size": 10, "bold": False, "color": MUTED}} if title else {})
