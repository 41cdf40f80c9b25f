"""The look of ranges: fixed, or under a condition."""

import re
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import mix
from omniio_langgraph.media.editing.sheet_operations import Format
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.listed_tables import table_area
from omniio_langgraph.media.editing.sheets.looks import MUTED, ROW_POINTS, WHITE
from omniio_langgraph.media.editing.sheets.names import checked_formula
from omniio_langgraph.media.editing.sheets.references import LAST_COLUMN, LAST_ROW, Area
from omniio_langgraph.media.editing.sheets.styles import SIDES, Styles, argb, column_entry
from omniio_langgraph.media.editing.xml import Element, every, new

MOST_CELLS = 1_100_000  # a whole column in one edit
_OF_A_CELL = {"number_format", "bold", "italic", "colour", "fill", "align", "size", "wrap", "indent"}
_OF_A_RULE = {"op", "at", "when", "number_format", "bold", "italic", "colour", "fill"}
_SIDES = {"top": ["top"], "bottom": ["bottom"], "all": SIDES, "none": SIDES}


def format_cells(book: Book, styles: Styles, edit: Format) -> None:
    given = edit.model_dump(exclude_defaults=True)
    if not given.keys() - {"op", "at", "when"}:
        raise MediaError(f"It sets no format. Give one of {', '.join(list(Format.model_fields)[2:])}.")
    if edit.when and (fixed := given.keys() - _OF_A_RULE):
        raise MediaError(f"`when` cannot switch {', '.join(sorted(fixed))}. Use colour, fill, bold or italic.")
    if edit.when and edit.fill == "none":
        raise MediaError("`when` cannot clear a fill. Give white instead.")
    checked_format(edit.number_format)
    look = {key: value for key, value in given.items() if key in _OF_A_CELL}
    look |= dict.fromkeys(_SIDES.get(edit.border, ()), "none" if edit.border == "none" else MUTED)
    sheet, areas = book.ranges_at(edit.at)
    if edit.when or edit.scale != "same":
        _add_rule(book, styles, sheet, areas, edit, look)
    for area in () if edit.when else areas:
        _format_area(book, styles, sheet, area, edit, look)


def checked_format(code: str) -> str:
    if re.sub(r'"[^"]*"|\\.|\[[^]]*\]', "", code).count(";") > 3 or code.count('"') % 2:
        raise MediaError(f"{code!r} is no number format. Write it as 0.0% or #,##0.00.")
    return code


def apply_style(styles: Styles, cell: Element, style: str) -> None:
    styles.restyle(cell, **styles.look(style))
    if ROW_POINTS.get(style, 0) > float((row := cell.getparent()).get("ht", 0)):
        row.attrib.update({"ht": str(ROW_POINTS[style]), "customHeight": "1"})


def _format_area(book: Book, styles: Styles, sheet: Sheet, named: Area, edit: Format, look: dict[str, Any]) -> None:
    used, is_rows, is_columns = sheet.used(), named.right == LAST_COLUMN, named.bottom == LAST_ROW
    area = named._replace(
        right=max(used.right, named.left) if is_rows else named.right,
        bottom=max(used.bottom, named.top) if is_columns else named.bottom,
    )
    if area.size > MOST_CELLS:
        raise MediaError(f"{edit.at} is more than {MOST_CELLS:,} cells. Format fewer at once.")
    if edit.hidden is not None and is_rows == is_columns:
        raise MediaError("Only whole rows or columns can be hidden. Write them as 5:6 or C:C.")
    for position in area.positions() if look or edit.style else ():
        sheet.touched.add(cell := sheet.cell(*position))
        if edit.style:
            apply_style(styles, cell, edit.style)
        styles.restyle(cell, **look)
    for column in range(area.left, area.right + 1):
        if edit.width:
            column_entry(sheet, column).attrib.update({"width": f"{edit.width:g}", "customWidth": "1"})
            sheet.sized.add(column_entry(sheet, column))
        if edit.hidden is not None and is_columns:
            column_entry(sheet, column).set("hidden", str(int(edit.hidden)))
    for row in range(area.top, area.bottom + 1):
        if edit.height:
            sheet.row(row).attrib.update({"ht": f"{edit.height:g}", "customHeight": "1"})
            sheet.sized.add(sheet.row(row))
        if edit.hidden is not None and is_rows:
            sheet.row(row).set("hidden", str(int(edit.hidden)))
    if edit.merge and area.size > 1:
        merge(sheet, area)


def merge(sheet: Sheet, area: Area) -> None:
    taken = [*every(sheet.root, "x:mergeCells/*"), *sheet.tables]
    if clash := next((block for block in map(table_area, taken) if block.meets(area)), None):
        raise MediaError(f"{sheet.address(clash)} is merged already, or is a table. Merge other cells.")
    if any(len(cell) for at in list(area.positions())[1:] if (cell := sheet.find(*at)) is not None):
        raise MediaError(f"Merging {sheet.address(area)} would hide all but its first cell. Clear the others first.")
    new("x:mergeCell", {"ref": area}, listing := sheet.section("mergeCells"))
    listing.set("count", str(len(listing)))


def _add_rule(book: Book, styles: Styles, sheet: Sheet, areas: list[Area], edit: Format, look: dict[str, Any]) -> None:
    priority = 1 + max(map(int, every(sheet.root, "x:conditionalFormatting/*/@priority")), default=0)
    (block := sheet.section("conditionalFormatting", another=True)).set("sqref", " ".join(map(str, areas)))
    kind = "expression" if edit.when else "dataBar" if edit.scale == "bars" else "colorScale"
    rule = new("x:cfRule", {"type": kind, "priority": priority}, block)
    if edit.when:
        rule.set("dxfId", styles.conditional(look))
        new("x:formula", parent=rule).text = checked_formula(book, edit.when)
        return
    scale, colour = new(f"x:{kind}", parent=rule), mix(WHITE, styles.palette.series[0], 0.5)
    for end in ("min", "max"):
        new("x:cfvo", {"type": end}, scale)
    for one in [colour] if edit.scale == "bars" else [WHITE, colour]:
        new("x:color", {"rgb": argb(one)}, scale)
