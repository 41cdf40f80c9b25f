"""The look of cells. A style is only ever added, since other cells may use the old one."""

from copy import deepcopy
from functools import cached_property
from itertools import islice
from typing import Any

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE

from omniio_langgraph.media.editing.sheets.book import CELL, Book, Sheet
from omniio_langgraph.media.editing.sheets.entries import DATE, kind_of_format
from omniio_langgraph.media.editing.sheets.looks import Palette, palette_of
from omniio_langgraph.media.editing.xml import NAMESPACES, Element, child, every, first, fragment, new, remove
from omniio_langgraph.text.language import guess_language

_DATES = dict.fromkeys(("pt", "es", "fr", "it", "el"), "dd/mm/yyyy") | {"de": "dd.mm.yyyy", "nl": "dd-mm-yyyy"}
SAMPLED = 500  # cells, to tell the language by
USUAL_WIDTH = "8.7109375"


SIDES = ("left", "right", "top", "bottom")
_BEFORE_SIZE = "b i strike condense extend outline shadow u vertAlign"


class Styles:
    def __init__(self, book: Book) -> None:
        self._book, package = book, book.package
        if not (parts := package.related(package.main, "styles")):
            parts = [package.add("xl/styles.xml", fragment("styles"), "spreadsheetml.styles")]
            package.link(package.main, parts[0], "styles")
        self._root = package.xml(parts[0])
        self._made: dict[object, str] = {}
        self._facts: dict[tuple[str, str], str] = {}
        self._looks: dict[str, dict[str, Any]] = {}

    @cached_property
    def palette(self) -> Palette:
        return palette_of(self._book)

    @cached_property
    def usual_date(self) -> str:
        """The format in which the workbook shows whole dates already, or else that of its language."""
        codes = map(self.number_format, map(str, range(len(first(self._root, "x:cellXfs")))))
        days = (code for code in codes if kind_of_format(code) == "date" and {*"dmyh"} & {*code.lower()} == {*"dmy"})
        cells = (cell for sheet in self._book.sheets if not sheet.is_new for cell in sheet.root.iter(CELL))
        words = " ".join(value for cell in islice(cells, SAMPLED) if isinstance(value := self._book.value(cell), str))
        return next(days, _DATES.get(guess_language(words), DATE))

    def look(self, style: str) -> dict[str, Any]:
        if style not in self._looks:
            self._looks[style] = self.palette.look(style)
        return self._looks[style]

    def number_format(self, style: str) -> str:
        if (style, "format") not in self._facts:
            key = first(self._style(style), "@numFmtId") or "0"
            own = first(self._root, "x:numFmts/*[@numFmtId=$key]/@formatCode", key=key)
            self._facts[style, "format"] = str(own or BUILTIN_FORMATS.get(int(key), ""))
        return self._facts[style, "format"]

    def format_of(self, cell: Element) -> str:
        return self.number_format(cell.get("s", "0"))

    def is_date(self, style: str) -> bool:
        return kind_of_format(self.number_format(style)) in ("date", "time")

    def fill_of(self, cell: Element) -> str:
        return self._fact(cell, "@fillId") or "0"

    def wraps(self, cell: Element) -> bool:
        return self._fact(cell, "x:alignment/@wrapText") in ("1", "true")

    def is_aligned(self, cell: Element) -> bool:
        return self._fact(cell, "x:alignment/@horizontal") not in ("", "general")

    def is_bold(self, cell: Element) -> bool:
        return self._of_font(cell, "x:b[not(@val='0' or @val='false')]", "boolean") == "True"

    def letter_width(self, cell: Element) -> float:
        """As a share of the letter in which columns are measured."""
        return float(self._of_font(cell, "x:sz/@val") or 11) / 11 * (1.1 if self.is_bold(cell) else 1)

    def restyle(self, cell: Element, **look: Any) -> None:
        """Give it a style that is like its own, but for the look."""
        if look and (key := (cell.get("s", "0"), *look.items())) not in self._made:
            self._made[key] = self._added("x:cellXfs", self._with(deepcopy(self._style(cell.get("s", "0"))), look))
        if look:
            cell.set("s", self._made[key])

    def conditional(self, look: dict[str, Any]) -> str:
        """The number of a look that is laid over a cell's own."""
        style = new("x:dxf")
        if look.keys() & {"bold", "italic", "colour"}:
            _set_font(new("x:font", parent=style), look)
        if code := look.get("number_format"):
            new("x:numFmt", {"numFmtId": self._format_id(code), "formatCode": code}, style)
        if "fill" in look:
            new("x:bgColor", {"rgb": argb(look["fill"])}, new("x:patternFill", parent=new("x:fill", parent=style)))
        child(self._root, "x:dxfs", after="cellXfs cellStyles")
        return self._added("x:dxfs", style)

    def _fact(self, cell: Element, path: str, kind: str = "string") -> str:
        if (key := (cell.get("s", "0"), path)) not in self._facts:
            self._facts[key] = str(self._style(key[0]).xpath(f"{kind}({path})", namespaces=NAMESPACES))
        return self._facts[key]

    def _of_font(self, cell: Element, path: str, kind: str = "string") -> str:
        return self._fact(cell, f"../../x:fonts/x:font[{int(self._fact(cell, '@fontId') or 0) + 1}]/{path}", kind)

    def _with(self, style: Element, look: dict[str, Any]) -> Element:
        if code := look.get("number_format"):
            style.attrib.update({"numFmtId": self._format_id(code), "applyNumberFormat": "1"})
        if look.keys() & {"bold", "italic", "colour", "size"}:
            _set_font(font := deepcopy(every(self._root, "x:fonts/x:font")[int(style.get("fontId", 0))]), look)
            style.attrib.update({"fontId": self._added("x:fonts", font), "applyFont": "1"})
        if look.get("fill") == "none":
            style.attrib.update({"fillId": "0", "applyFill": "1"})
        elif "fill" in look:
            pattern = new("x:patternFill", {"patternType": "solid"}, fill := new("x:fill"))
            new("x:fgColor", {"rgb": argb(look["fill"])}, pattern)
            style.attrib.update({"fillId": self._added("x:fills", fill), "applyFill": "1"})
        if "fill_id" in look:
            style.attrib.update({"fillId": look["fill_id"], "applyFill": "1"})
        if sides := [side for side in SIDES if side in look]:
            border = deepcopy(every(self._root, "x:borders/x:border")[int(style.get("borderId", 0))])
            for side in sides:
                (line := child(border, f"x:{side}", after=" ".join(SIDES[: SIDES.index(side)]))).clear()
                if look[side] != "none":
                    line.set("style", "thin")
                    new("x:color", {"rgb": argb(look[side])}, line)
            style.attrib.update({"borderId": self._added("x:borders", border), "applyBorder": "1"})
        placing = {"align": "horizontal", "vertical": "vertical", "wrap": "wrapText", "indent": "indent"}
        if given := {name: str(look[key]).replace("True", "1") for key, name in placing.items() if key in look}:
            alignment = child(style, "x:alignment")
            if given.get("horizontal") in ("right", "center"):
                alignment.attrib.pop("indent", None)
            elif "indent" in given and not alignment.get("horizontal"):
                alignment.set("horizontal", "left")
            alignment.attrib.update(given)
            style.set("applyAlignment", "1")
        if "locked" in look:
            child(style, "x:protection", after="alignment").set("locked", str(int(look["locked"])))
            style.set("applyProtection", "1")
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
        if (key := (name, etree.tostring(item))) not in self._made:
            (listing := first(self._root, name)).append(item)
            listing.set("count", str(len(listing)))
            self._made[key] = str(len(listing) - 1)
        return self._made[key]


def _set_font(font: Element, look: dict[str, Any]) -> None:
    for name, wanted in (("x:b", look.get("bold")), ("x:i", look.get("italic"))):
        remove(*every(font, name) if wanted is not None else ())
        if wanted:
            child(font, name, after="b")
    if "size" in look:
        child(font, "x:sz", after=_BEFORE_SIZE).set("val", f"{look['size']:g}")
    if "colour" in look:
        remove(*every(font, "x:color"))
        child(font, "x:color", after=f"{_BEFORE_SIZE} sz").set("rgb", argb(look["colour"]))


def column_width(sheet: Sheet, column: int) -> float:
    own = first(sheet.root, "x:cols/*[@min<=$at and @max>=$at]/@width", at=column)
    return float(own or first(sheet.root, "x:sheetFormatPr/@defaultColWidth") or USUAL_WIDTH)


def column_entry(sheet: Sheet, column: int) -> Element:
    """The `col` element of this column alone, split from any that it shared."""
    listing = sheet.section("cols")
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


def argb(colour: str) -> str:
    return f"FF{colour.removeprefix('#').upper()}"
