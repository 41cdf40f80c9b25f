"""Native charts on a sheet. XlsxWriter draws a new one, which is then moved into the user's workbook."""

import io
from typing import Any

import xlsxwriter

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.operations import AddChart
from omniio_langgraph.media.editing.package import Package
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.references import Area
from omniio_langgraph.media.editing.xml import child, every, first, fragment, local, new, remove, tag

MOST_POINTS = 32_000  # in a series
_BEFORE_DRAWING = """sheetData sheetCalcPr sheetProtection protectedRanges scenarios autoFilter sortState
dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting dataValidations hyperlinks printOptions
pageMargins pageSetup headerFooter rowBreaks colBreaks customProperties cellWatches ignoredErrors smartTags"""


def add_chart(book: Book, edit: AddChart) -> None:
    package, (sheet, corner) = book.package, book.cells_at(edit.at)
    drawn = _drawn(book, edit, corner)
    if not (drawings := package.related(sheet.part, "drawing")):
        drawings = [package.add("xl/drawings/drawing{}.xml", fragment("sheet_drawing"), "drawing")]
        link = package.link(sheet.part, drawings[0], "drawing")
        child(sheet.root, "x:drawing", after=_BEFORE_DRAWING).set(tag("r:id"), link)
    chart, anchor, drawing = (
        drawn.xml("xl/charts/chart1.xml"),
        drawn.xml("xl/drawings/drawing1.xml")[0],
        package.xml(drawings[0]),
    )
    if edit.title:  # set here, since XlsxWriter takes some titles for references
        first(chart, "c:chart/c:title//a:t").text = edit.title
    for reference in every(chart, "//c:numRef | //c:strRef"):
        is_text = local(reference.getparent()) in ("tx", "cat")
        reference.tag = tag("c:strRef" if is_text else "c:numRef")
        reference[1:] = [new("c:strCache" if is_text else "c:numCache")]
    part = package.add("xl/charts/chart{}.xml", chart, "drawingml.chart")
    first(anchor, ".//c:chart").set(tag("r:id"), package.link(drawings[0], part, "chart"))
    number = 1 + max(map(int, every(drawing, "//xdr:cNvPr/@id")), default=1)
    first(anchor, ".//xdr:cNvPr").attrib.update({"id": str(number), "name": f"Chart {number}"})
    drawing.append(anchor)


def refresh_charts(book: Book) -> None:
    """A chart stores a copy of its cells, which is what a preview shows."""
    values: dict[Sheet, dict[tuple[int, int], Any]] = {}
    edited = {sheet for sheet in book.sheets if book.package.is_changed(sheet.part)}
    for cache in (one for chart in book.parts("charts/chart") for one in every(chart, "//c:numCache | //c:strCache")):
        try:
            sheet, area = book.cells_at(first(cache, "../c:f/text()") or "")
        except MediaError:
            continue  # a defined name, several ranges or another workbook
        if (len(cache) and sheet not in edited) or area.size > MOST_POINTS:
            continue
        if sheet not in values:
            values[sheet] = {(row, column): book.value(cell) for row, column, cell in sheet.cells()}
        found = (values[sheet].get(position) for position in area.positions())
        is_text = local(cache) == "strCache"
        points = {
            str(at): str(one)
            for at, one in enumerate(found)
            if one is not None and (is_text or not isinstance(one, str))
        }
        if not len(cache) or points != {one.get("idx"): one.findtext(tag("c:v")) for one in every(cache, "c:pt")}:
            remove(*every(cache, "c:pt | c:ptCount | c:extLst"))
            new("c:ptCount", {"val": area.size}, cache)
            for at, text in points.items():
                new("c:v", parent=new("c:pt", {"idx": at}, cache)).text = text


def _drawn(book: Book, edit: AddChart, corner: Area) -> Package:
    def cells(address: str) -> list[Any]:
        sheet, area = book.cells_at(address if "!" in address else book.cells_at(edit.at)[0].address(address))
        if (area.left != area.right and area.top != area.bottom) or area.size > MOST_POINTS:
            raise MediaError(f"{address} is not one column or row of at most {MOST_POINTS:,} cells. Write it as B2:B9.")
        return [sheet.name, area.top - 1, area.left - 1, area.bottom - 1, area.right - 1]

    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as scratch:
        pages = [scratch.add_worksheet(sheet.name[:31]) for sheet in book.sheets]
        chart = scratch.add_chart({"type": "column" if edit.kind == "bar" else edit.kind})
        for name, top, left, bottom, right in map(cells, edit.values):
            series = {"categories": cells(edit.labels), "values": [name, top, left, bottom, right]}
            heading = [top - 1, left] if left == right else [top, left - 1]
            chart.add_series(series | ({"name": [name, *heading]} if min(heading) >= 0 else {}))
        chart.set_title({"name": "Title", "name_font": {"size": 13}} if edit.title else {})
        chart.set_legend({"position": "bottom"} if edit.values[1:] or edit.kind == "pie" else {"none": True})
        chart.set_y_axis({"major_gridlines": {"visible": True, "line": {"color": "#D9D9D9"}}})
        pages[0].insert_chart(corner.top - 1, corner.left - 1, chart)
    return Package(packed.getvalue())
