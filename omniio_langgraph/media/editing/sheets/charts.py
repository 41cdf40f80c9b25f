"""Native charts on a sheet. XlsxWriter draws a new one, which is then moved into the user's workbook."""

import re
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.sheet_operations import AddChart
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.entries import GENERAL, displayed
from omniio_langgraph.media.editing.sheets.pictures import drawing_of, next_number
from omniio_langgraph.media.editing.sheets.plots import MOST_POINTS, drawn_chart
from omniio_langgraph.media.editing.sheets.references import Area
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.xml import Element, child, every, first, local, new, remove, tag

WIDTH, HEIGHT = 5_900_000, 3_240_000  # in EMU: about ten plain columns and seventeen rows


def add_chart(book: Book, styles: Styles, edit: AddChart) -> None:
    package, (sheet, place) = book.package, book.cells_at(edit.at)
    drawn = drawn_chart(book, sheet, edit, styles.palette.series)
    holder = drawing_of(book, sheet)
    chart, anchor, drawing = (
        drawn.xml("xl/charts/chart1.xml"),
        drawn.xml("xl/drawings/drawing1.xml")[0],
        package.xml(holder),
    )
    for text in every(chart, "//c:title//a:t"):  # set here, since XlsxWriter takes some titles for references
        text.text = getattr(edit, text.text)
    _place(anchor, place)
    there = "*[.//c:chart][xdr:from[xdr:col=$column and xdr:row=$row]]"
    for old in every(drawing, there, column=place.left - 1, row=place.top - 1):
        remove(old)
        package.unlink(holder, *every(old, ".//c:chart/@r:id"))
    for reference in every(chart, "//c:numRef | //c:strRef"):
        is_text = local(reference.getparent()) in ("tx", "cat")
        reference.tag = tag("c:strRef" if is_text else "c:numRef")
        reference[1:] = [new("c:strCache" if is_text else "c:numCache")]
    part = package.add("xl/charts/chart{}.xml", chart, "drawingml.chart")
    first(anchor, ".//c:chart").set(tag("r:id"), package.link(holder, part, "chart"))
    number = next_number(drawing)
    first(anchor, ".//xdr:cNvPr").attrib.update({"id": str(number), "name": f"Chart {number}"})
    drawing.append(anchor)


def _place(anchor: Element, place: Area) -> None:
    """Over a range, or from one cell at a size that does not depend on its columns."""
    corners = {"from": (place.left - 1, 0, place.top - 1, 0), "to": (place.right, 0, place.bottom, 0)}
    for name, numbers in corners.items():
        for node, number in zip(first(anchor, f"xdr:{name}"), numbers, strict=True):
            node.text = str(number)
    if place.size == 1:
        anchor.tag = tag("xdr:oneCellAnchor")
        anchor.attrib.clear()
        anchor.replace(first(anchor, "xdr:to"), new("xdr:ext", {"cx": WIDTH, "cy": HEIGHT}))


def refresh_charts(book: Book, styles: Styles) -> None:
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
            values[sheet] = {(row, column): cell for row, column, cell in sheet.cells()}
        cells = [values[sheet].get(position) for position in area.positions()]
        found = list(map(book.value, cells))
        codes = ["" if cell is None else styles.format_of(cell) for cell in cells]
        is_new, figures = not len(cache), [one for one in found if one is not None]
        if is_new and every(cache, "../parent::c:cat") and {int, float} >= set(map(type, figures)) > set():
            _number_labels(cache, next((one for one in codes if one not in GENERAL), "General"))
        if is_text := local(cache) == "strCache":
            found = [v if v is None else displayed(v, code, book.epoch) for v, code in zip(found, codes, strict=True)]
        elif not len(cache) and (code := next((one for one in codes if one not in GENERAL), "")):
            _format_figures(cache, code, max((abs(one) for one in found if isinstance(one, int | float)), default=0))
        points = {
            str(at): str(one)
            for at, one in enumerate(found)
            if one is not None and (is_text or not isinstance(one, str))
        }
        if is_new or points != {one.get("idx"): one.findtext(tag("c:v")) for one in every(cache, "c:pt")}:
            remove(*every(cache, "c:pt | c:ptCount | c:extLst"))
            new("c:ptCount", {"val": area.size}, cache)
            for at, text in points.items():
                new("c:v", parent=new("c:pt", {"idx": at}, cache)).text = text


def _number_labels(cache: Element, code: str) -> None:
    """Dates and years stay numbers, which the axis writes as their cells do, one to a point."""
    cache.tag, cache.getparent().tag = tag("c:numCache"), tag("c:numRef")
    new("c:formatCode", parent=cache).text = code
    for axis in every(cache, "ancestor::c:plotArea/c:catAx"):
        format = child(axis, "c:numFmt", after="axId scaling delete axPos majorGridlines minorGridlines title")
        format.attrib.update({"formatCode": code, "sourceLinked": "0"})
        for automatic in every(axis, "c:auto"):
            automatic.set("val", "0")


def _format_figures(cache: Element, code: str, largest: float) -> None:
    """A new series' labels are written as its cells are, and so is the axis of the first."""
    new("c:formatCode", parent=cache).text = code
    series, is_across = first(cache, "ancestor::c:ser"), bool(every(cache, "ancestor::c:xVal"))
    short = re.sub(r"(?<=0)\.0+", "", code) if largest >= 100 else code
    axis = every(series, "../c:axId/@val")[0 if is_across else 1 :][:1]
    formats = [] if is_across else every(series, "c:dLbls[c:showVal/@val=1]/c:numFmt")
    formats += every(series, "../../c:valAx[c:axId/@val=$axis]/c:numFmt[@sourceLinked=1]", axis="".join(axis))
    for node in formats:
        node.attrib.update({"formatCode": short, "sourceLinked": "0"})
