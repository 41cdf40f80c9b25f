"""A workbook's sheets and cells, as they are stored."""

import re
from bisect import bisect
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.editing.operations import Value
from omniio_langgraph.media.editing.package import Package
from omniio_langgraph.media.editing.runs import text_of
from omniio_langgraph.media.editing.sheets.references import Area, area_of, cell_name, filled, quoted_sheet, unquoted
from omniio_langgraph.media.editing.xml import Element, every, first, local, new, remove, tag

CELL, FORMULA, RESULT, INLINE = map(tag, ("x:c", "x:f", "x:v", "x:is"))
_SECTIONS = """sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection protectedRanges
scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting
dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks customProperties
cellWatches ignoredErrors smartTags drawing legacyDrawing"""  # in the order that Excel insists on


class Sheet:
    def __init__(self, package: Package, entry: Element) -> None:
        self._package, self.entry = package, entry
        self.part = package.target(package.main, entry.get(tag("r:id")))
        self._rows: dict[int, Element] = {}
        self._numbers: list[int] = []  # of those rows, in order
        self.is_new = False  # with no layout of the user's to keep
        self.touched: set[Element] = set()  # cells that may need more room
        self.sized: set[Element] = set()  # rows and columns whose size was asked for
        self.table_columns: list[list[Element]] = []  # of new tables, each under its heading

    @property
    def name(self) -> str:
        return str(self.entry.get("name"))

    @property
    def root(self) -> Element:
        return self._package.xml(self.part)

    @property
    def tables(self) -> list[Element]:
        return [self._package.xml(part) for part in self._package.related(self.part, "table")]

    def address(self, area: Area | str) -> str:
        return f"{quoted_sheet(self.name)}!{area}"

    def section(self, name: str, *, another: bool = False) -> Element:
        """That child of the sheet, made if it is missing."""
        if another or (found := self.root.find(tag(f"x:{name}"))) is None:
            earlier = _SECTIONS.split()[: _SECTIONS.split().index(name) + 1]
            at = max((at for at, one in enumerate(self.root) if local(one) in earlier), default=-1)
            self.root.insert(at + 1, found := new(f"x:{name}"))
        return found

    def rows(self) -> Iterator[tuple[int, Element]]:
        number = 0
        for row in self.root.iterfind(f"{tag('x:sheetData')}/{tag('x:row')}"):
            yield (number := int(row.get("r", number + 1))), row

    def cells(self) -> Iterator[tuple[int, int, Element]]:
        return ((number, column, cell) for number, row in self.rows() for column, cell in cells_in(row))

    def used(self, below: int = 0) -> Area:
        found = [(number, *ends) for number, row in self.rows() if number > below and (ends := _ends(row))] or [
            (1, 1, 1)
        ]
        return Area(min(one[1] for one in found), found[0][0], max(one[2] for one in found), found[-1][0])

    def formulas(self, *kinds: str) -> list[Element]:
        """Those whose `t` is one of these."""
        return [one for one in self.root.iter(FORMULA) if one.get("t") in kinds]

    def index(self) -> dict[int, Element]:
        """Its rows by number, afresh. Rows and cells that left their place implied are made to state it."""
        self._rows = dict(self.rows())
        self._numbers = sorted(self._rows)
        for number, row in self._rows.items():
            row.set("r", str(number))
            for column, cell in cells_in(row):
                cell.set("r", cell_name(number, column))
        return self._rows

    def row(self, number: int) -> Element:
        """Made if it is missing."""
        if number not in (self._rows or self.index()):
            row, at = new("x:row", {"r": number}), bisect(self._numbers, number)
            if at:
                self._rows[self._numbers[at - 1]].addnext(row)
            else:
                first(self.root, "x:sheetData").insert(0, row)
            self._rows[number] = row
            self._numbers.insert(at, number)
        return self._rows[number]

    def find(self, row: int, column: int) -> Element:
        found = (self._rows or self.index()).get(row)
        return None if found is None else next((cell for at, cell in cells_in(found) if at == column), None)

    def cell(self, row: int, column: int) -> Element:
        """Made if it is missing, with the look of its row or column."""
        if (cell := self.find(row, column)) is None:
            parent, cell = self.row(row), new("x:c", {"r": cell_name(row, column)})
            parent.insert(sum(at < column for at, _ in cells_in(parent)), cell)
            parent.attrib.pop("spans", None)
            if style := parent.get("s") or first(self.root, "x:cols/*[@min<=$at and @max>=$at]/@style", at=column):
                cell.set("s", style)
        return cell

    def unshare(self) -> None:
        """Give each cell of a shared formula its own copy, so that it can change alone."""
        masters: dict[str, tuple[str, int, int]] = {}
        for row, column, cell in self.cells() if self.formulas("shared") else ():
            if (formula := cell.find(FORMULA)) is not None and formula.get("t") == "shared":
                text, top, left = masters.setdefault(formula.get("si"), (formula.text or "", row, column))
                formula.text = filled(text, row - top, column - left)
                for name in ("t", "si", "ref"):
                    formula.attrib.pop(name, None)


class Book:
    def __init__(self, data: bytes) -> None:
        self.package = Package(data)
        self.root = self.package.xml(self.package.main)
        self.sheets = [Sheet(self.package, entry) for entry in every(self.root, "x:sheets/x:sheet")]
        self.coming_names: list[str] = []  # which later edits define
        is_mac = first(self.root, "x:workbookPr/@date1904") in ("1", "true")
        self.epoch: datetime = MAC_EPOCH if is_mac else WINDOWS_EPOCH

    @cached_property
    def strings(self) -> list[Element]:
        parts = self.package.related(self.package.main, "sharedStrings")
        return [one for part in parts for one in every(self.package.xml(part), "x:si")]

    @property
    def names(self) -> list[str]:
        """Those that a formula may use."""
        tables = [table.get("displayName") for sheet in self.sheets for table in sheet.tables]
        return [*every(self.root, "x:definedNames/*/@name"), *tables, *self.coming_names]

    def parts(self, folder: str) -> list[Element]:
        """Those whose names start like this, such as `charts/chart`."""
        return [self.package.xml(part) for part in list(self.package.parts) if re.search(rf"/{folder}\w*\.xml$", part)]

    def sheet(self, name: str) -> Sheet | None:
        return next((one for one in self.sheets if one.name.casefold() == unquoted(name).casefold()), None)

    def locate(self, address: str) -> tuple[Sheet, Area | None]:
        """A sheet's name alone has no area. In a workbook of one sheet, its name can be left out."""
        if sheet := self.sheet(address):
            return sheet, None
        name, _, text = address.strip().rpartition("!")
        area = area_of(text)
        if not name and area and len(self.sheets) > 1:
            raise MediaError(f"{address} does not say which sheet. Write it as {self.sheets[0].address(address)}.")
        if not (sheet := self.sheet(name) if name or not area else self.sheets[0]):
            wanted = unquoted(name or text)[:60]
            raise MediaError(f"There is no sheet {wanted!r}. {suggestion(wanted, [one.name for one in self.sheets])}")
        if not area:
            raise MediaError(f"{text[:60]!r} is no range. Write it as B2, B2:C9, 5:6 or C:C.")
        return sheet, area

    def cells_at(self, address: str) -> tuple[Sheet, Area]:
        sheet, area = self.locate(address)
        if not area or not every(sheet.root, "x:sheetData"):
            raise MediaError(f"{address} names no cells. Write it as {sheet.address('B2')}, on a sheet that has cells.")
        return sheet, area

    def ranges_at(self, address: str) -> tuple[Sheet, list[Area]]:
        """Of `Sales!B2,D2:D9`."""
        head, *rest = re.split(r",\s*(?=(?:(?:'[^']+'|\w+)!)?[$A-Za-z\d:]+(?:,|$))", address)
        sheet, area = self.cells_at(head)
        others = [self.cells_at(one if "!" in one else sheet.address(one)) for one in rest]
        if any(other is not sheet for other, _ in others):
            raise MediaError(f"{address} is on several sheets. Give each an edit of its own.")
        return sheet, [area, *(one for _, one in others)]

    def text(self, cell: Element) -> Element:
        """The element that holds a cell's text, if it is text and no formula."""
        if cell.get("t") == "s" and (number := cell.findtext(RESULT)):
            return self.strings[int(number)]
        return cell.find(INLINE)

    def value(self, cell: Element) -> Value:
        """A date is its serial number, and a formula its stored result."""
        if cell is not None and (text := self.text(cell)) is not None:
            return text_of(text)
        if cell is None or not (stored := cell.findtext(RESULT)):
            return None
        if cell.get("t", "n") != "n":
            return stored == "1" if cell.get("t") == "b" else str(stored)
        return int(number) if (number := float(stored)).is_integer() else number


def cells_in(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row.iterchildren(CELL):
        name = cell.get("r")
        yield (column := column_index_from_string(name.rstrip("0123456789")) if name else column + 1), cell


def _ends(row: Element) -> list[int]:
    """The columns of its first and last cell."""
    if len(row) and all(names := [row[0].get("r"), row[-1].get("r")]):
        return [column_index_from_string(name.rstrip("0123456789")) for name in names]
    columns = [column for column, _ in cells_in(row)]
    return columns[:1] + columns[-1:]


def store(cell: Element, value: Value, kind: str = "") -> None:
    """A cell's value, or its formula's result. Text is kept in the cell, and is never read as a formula."""
    remove(*cell.findall(RESULT), *cell.findall(INLINE))
    cell.attrib.pop("t", None)
    if value is None:
        return
    has_formula = cell.find(FORMULA) is not None
    if isinstance(value, str) and not has_formula:
        cell.insert(0, inline := new("x:is"))
        new("x:t", {"xml:space": "preserve"}, inline).text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
        cell.set("t", "inlineStr")
        return
    cell.insert(int(has_formula), result := new("x:v"))
    result.text = value if isinstance(value, str) else str(value + 0).removesuffix(".0")
    if isinstance(value, bool | str):
        cell.set("t", kind or ("b" if isinstance(value, bool) else "str"))
