"""The look of cells. A style is only ever added, since other cells may use the old one."""

from copy import deepcopy

from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE, is_date_format

from omniio_langgraph.media.editing.operations import Format
from omniio_langgraph.media.editing.package import Package
from omniio_langgraph.media.editing.sheets.book import Sheet
from omniio_langgraph.media.editing.xml import Element, child, every, first, fragment, new, remove

USUAL_WIDTH = "8.7109375"


class Styles:
    def __init__(self, package: Package) -> None:
        if not (parts := package.related(package.main, "styles")):
            parts = [package.add("xl/styles.xml", fragment("styles"), "spreadsheetml.styles")]
            package.link(package.main, parts[0], "styles")
        self._root = package.xml(parts[0])
        self._made: dict[tuple[str, str], str] = {}

    def number_format(self, style: str) -> str:
        key = first(self._style(style), "@numFmtId") or "0"
        return str(
            first(self._root, "x:numFmts/*[@numFmtId=$key]/@formatCode", key=key) or BUILTIN_FORMATS.get(int(key), "")
        )

    def is_date(self, style: str) -> bool:
        return bool(is_date_format(self.number_format(style)))

    def changed(self, style: str, edit: Format) -> str:
        """The number of a style that is like this one, but for the edit."""
        if (key := (style, repr(edit))) not in self._made:
            self._made[key] = self._added("x:cellXfs", self._with(deepcopy(self._style(style)), edit))
        return self._made[key]

    def _with(self, style: Element, edit: Format) -> Element:
        if edit.number_format:
            style.attrib.update({"numFmtId": self._format_id(edit.number_format), "applyNumberFormat": "1"})
        if edit.colour or (edit.bold, edit.italic) != (None, None):
            font = deepcopy(every(self._root, "x:fonts/x:font")[int(style.get("fontId", 0))])
            for name, wanted in (("x:b", edit.bold), ("x:i", edit.italic)):
                remove(*every(font, name) if wanted is not None else ())
                if wanted:
                    child(font, name, after="b")
            if edit.colour:
                remove(*every(font, "x:color"))
                child(font, "x:color", after="b i strike condense extend outline shadow u vertAlign sz").set(
                    "rgb", _argb(edit.colour)
                )
            style.attrib.update({"fontId": self._added("x:fonts", font), "applyFont": "1"})
        if edit.fill:
            pattern = new("x:patternFill", {"patternType": "solid"}, fill := new("x:fill"))
            new("x:fgColor", {"rgb": _argb(edit.fill)}, pattern)
            style.attrib.update({"fillId": self._added("x:fills", fill), "applyFill": "1"})
        if edit.align:
            child(style, "x:alignment").set("horizontal", edit.align)
            style.set("applyAlignment", "1")
        return style

    def _style(self, style: str) -> Element:
        styles = first(self._root, "x:cellXfs")
        return styles[int(style)] if int(style) < len(styles) else styles[0]

    def _format_id(self, code: str) -> str:
        formats = child(self._root, "x:numFmts")
        if not (key := first(formats, "*[@formatCode=$code]/@numFmtId", code=code)):
            key = 1 + max([BUILTIN_FORMATS_MAX_SIZE - 1, *map(int, every(self._root, "//x:numFmt/@numFmtId"))])
            self._added("x:numFmts", new("x:numFmt", {"numFmtId": key, "formatCode": code}))
        return str(key)

    def _added(self, name: str, item: Element) -> str:
        (listing := first(self._root, name)).append(item)
        listing.set("count", str(len(listing)))
        return str(len(listing) - 1)


def column_entry(sheet: Sheet, column: int) -> Element:
    """The `col` element of this column alone, split from any that it shared."""
    listing = child(sheet.root, "x:cols", after="sheetPr dimension sheetViews sheetFormatPr")
    if (entry := first(listing, "*[@min<=$at and @max>=$at]", at=column)) is None:
        width = first(sheet.root, "x:sheetFormatPr/@defaultColWidth") or USUAL_WIDTH
        entry = new("x:col", {"min": column, "max": column, "width": width}, listing)
    for low, high in ((int(entry.get("min")), column - 1), (column + 1, int(entry.get("max")))):
        if low <= high:
            listing.append(rest := deepcopy(entry))
            rest.attrib.update({"min": str(low), "max": str(high)})
    entry.attrib.update({"min": str(column), "max": str(column)})
    listing[:] = sorted(listing, key=lambda one: int(one.get("min")))
    return entry


def _argb(colour: str) -> str:
    return f"FF{colour.removeprefix('#').upper()}"
