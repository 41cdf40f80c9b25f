"""How a sheet is shown and printed."""

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.sheet_operations import Layout
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.listed_tables import table_area
from omniio_langgraph.media.editing.sheets.names import store_name
from omniio_langgraph.media.editing.sheets.references import Area, cell_name
from omniio_langgraph.media.editing.xml import Element, child, every, new, remove

_PAPER = {"letter": "1", "a3": "8", "a4": "9"}


def lay_out(book: Book, edit: Layout) -> None:
    sheet = book.locate(edit.at)[0]

    def area(text: str) -> Area:
        return book.cells_at(sheet.address(text.rpartition("!")[2]))[1]

    if edit.freeze:
        _freeze(sheet, area(edit.freeze))
    if edit.gridlines is not None:
        _view(sheet).set("showGridLines", str(int(edit.gridlines)))
    if edit.filter:
        if any(table_area(table).meets(area(edit.filter)) for table in sheet.tables):
            raise MediaError(f"{edit.filter} is in a table, which has a filter of its own. Leave `filter` out.")
        remove(*every(sheet.root, "x:autoFilter"))
        sheet.section("autoFilter").set("ref", str(area(edit.filter)))
        store_name(book, "_xlnm._FilterDatabase", sheet.address(area(edit.filter).pinned), sheet)
        every(book.root, "x:definedNames/*")[-1].set("hidden", "1")
    if edit.orientation != "same":
        sheet.section("pageSetup").set("orientation", edit.orientation)
    if edit.paper != "same":
        sheet.section("pageSetup").set("paperSize", _PAPER[edit.paper])
    if edit.fit != "same":
        child(sheet.section("sheetPr"), "x:pageSetUpPr", after="tabColor outlinePr").set("fitToPage", "1")
        sheet.section("pageSetup").attrib.update({"fitToWidth": "1", "fitToHeight": str(int(edit.fit == "page"))})
    if edit.print_area:
        store_name(book, "_xlnm.Print_Area", sheet.address(area(edit.print_area).pinned), sheet)
    if edit.repeat:
        rows = area(edit.repeat)
        store_name(book, "_xlnm.Print_Titles", sheet.address(f"${rows.top}:${rows.bottom}"), sheet)
    if edit.protect:
        sheet.section("sheetProtection").attrib.update({"sheet": "1", "objects": "1", "scenarios": "1"})
    if edit.to:
        _move(book, sheet, edit.to)


def _view(sheet: Sheet) -> Element:
    (view := child(sheet.section("sheetViews"), "x:sheetView")).set("workbookViewId", view.get("workbookViewId", "0"))
    return view


def _freeze(sheet: Sheet, corner: Area) -> None:
    remove(*every(view := _view(sheet), "x:pane | x:selection"))
    splits = {key: count for key, count in (("xSplit", corner.left - 1), ("ySplit", corner.top - 1)) if count}
    if splits:
        active = ("bottom" if corner.top > 1 else "top") + ("Right" if corner.left > 1 else "Left")
        pane = {"topLeftCell": cell_name(corner.top, corner.left), "activePane": active, "state": "frozen"}
        view.insert(0, new("x:pane", splits | pane))


def _move(book: Book, sheet: Sheet, position: int) -> None:
    before = list(book.sheets)
    book.sheets.remove(sheet)
    book.sheets.insert(position - 1, sheet)
    sheet.entry.getparent()[:] = [one.entry for one in book.sheets]
    for key in ("localSheetId", "activeTab"):
        for node in every(book.root, "x:bookViews/*" if key == "activeTab" else "x:definedNames/*[@localSheetId]"):
            if (number := int(node.get(key, 0))) < len(before):
                node.set(key, str(book.sheets.index(before[number])))
