"""An Excel file, edited as XML, so that whatever a library would not understand is kept."""

import json
import re
from collections.abc import Iterator

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing import operations as ops
from omniio_langgraph.media.editing import sheet_operations as sheet_ops
from omniio_langgraph.media.editing.editor import Change, Editor, Image, Options
from omniio_langgraph.media.editing.matching import quoted
from omniio_langgraph.media.editing.package import kind_of
from omniio_langgraph.media.editing.sheets import banding, cells, charts, results, tabs
from omniio_langgraph.media.editing.sheets.book import RESULT, Book, Sheet
from omniio_langgraph.media.editing.sheets.fitting import fit
from omniio_langgraph.media.editing.sheets.formatting import format_cells
from omniio_langgraph.media.editing.sheets.forms import even_decimals
from omniio_langgraph.media.editing.sheets.inheritance import Inheritance
from omniio_langgraph.media.editing.sheets.layout import lay_out
from omniio_langgraph.media.editing.sheets.names import define_name
from omniio_langgraph.media.editing.sheets.notes import add_note
from omniio_langgraph.media.editing.sheets.outline import outline
from omniio_langgraph.media.editing.sheets.pictures import add_logo, add_picture
from omniio_langgraph.media.editing.sheets.references import LAST_COLUMN, LAST_ROW, Shift
from omniio_langgraph.media.editing.sheets.replacing import replace_text
from omniio_langgraph.media.editing.sheets.reporting import reported
from omniio_langgraph.media.editing.sheets.shifting import shift_cells
from omniio_langgraph.media.editing.sheets.sorting import sort_rows
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.sheets.validation import add_validation
from omniio_langgraph.media.editing.xml import Element, every, new

MOST_INSERTED = 10_000  # rows or columns at once


class WorkbookEditor(Editor):
    def __init__(self, data: bytes, options: Options, *, is_computed: bool = True) -> None:
        """Unless it `is_computed`, its formulas are taken as newly written."""
        super().__init__(options)
        self._original, self.book = data, Book(data)
        self.styles = Styles(self.book)
        formulas = list(results.formula_cells(self.book))
        self._origins = {cell: position for _, position, cell in formulas if is_computed}
        self._places = {cell: (sheet, *position[1:]) for sheet, position, cell in formulas}
        self._strings = self._strings_in_use()
        self.logo: Image | None = None  # for the first sheet, once its columns have their widths

    def outline(self) -> Iterator[tuple[str, str]]:
        return outline(self.book, self.styles)

    def apply(self, edit: ops.Edit) -> Change | None:
        book = self.book
        match edit:
            case ops.Replace():
                return replace_text(book, self.styles, edit, self.remarks)
            case sheet_ops.SetCells():
                if edit.source:
                    if not self.options.with_source:
                        raise MediaError(f"The source {edit.source!r} is not among the inputs. Give `rows`.")
                    edit = self.options.with_source(edit)
                sheet, area, written = cells.set_cells(book, self.styles, edit)
                self._remark_on_text(sheet, written)
                if edit.op == "table" and sheet.is_new and not every(sheet.root, "x:sheetViews/*/@showGridLines"):
                    lay_out(book, sheet_ops.Layout(op="layout", at=sheet.name, gridlines=False))
                for cell in written:
                    self._origins.pop(cell, None)
                shown = quoted(edit.value) if isinstance(edit.value, str) else json.dumps(edit.value)
                what = "cleared" if edit.value in (None, "") else f"set to {shown}"
                what = f"set to {quoted(edit.formula)}" if edit.formula else "filled in" if edit.rows else what
                return Change(sheet.name, f"{area} {what}")
            case ops.Delete() if sheet_to_go := book.sheet(edit.at):
                tabs.delete_sheet(book, sheet_to_go)
                return Change(sheet_to_go.name, "removed the sheet")
            case sheet_ops.InsertCells() | ops.Delete():
                return self._shift(edit.at, 1 if edit.op == "insert" else -1)
            case sheet_ops.Format():
                format_cells(book, self.styles, edit)
                return Change(book.ranges_at(edit.at)[0].name, f"formatted {edit.at.rpartition('!')[2]}")
            case sheet_ops.NameCells():
                define_name(book, edit.name, *book.cells_at(edit.at))
                return Change(book.locate(edit.at)[0].name, f"named {edit.at.rpartition('!')[2]} {edit.name}")
            case sheet_ops.Validate():
                add_validation(book, edit)
                return Change(book.ranges_at(edit.at)[0].name, f"limited what {edit.at.rpartition('!')[2]} takes")
            case sheet_ops.Layout():
                lay_out(book, edit)
                return Change(book.locate(edit.at)[0].name, "changed how it is shown or printed")
            case sheet_ops.NameSheet(op="add_sheet"):
                tabs.add_sheet(book, edit.name)
                return Change(edit.name, "added the sheet")
            case sheet_ops.NameSheet(op="copy_sheet"):
                tabs.copy_sheet(book, sheet := book.locate(edit.at)[0], edit.name)
                return Change(edit.name, f"copied from {quoted(sheet.name)}")
            case sheet_ops.Sort():
                sort_rows(book, self.styles, edit)
                return Change(book.locate(edit.at)[0].name, f"sorted {edit.at.rpartition('!')[2]}")
            case ops.Comment():
                add_note(book, edit, self.options.author)
                return Change(book.locate(edit.at)[0].name, f"added a note to {edit.at.rpartition('!')[2]}")
            case ops.Picture():
                if edit.box:
                    raise MediaError("A sheet takes no `box`. Give the range to fit the picture in as `at`.")
                add_picture(book, *book.cells_at(edit.at), self.options.image(edit.file), edit.description)
                return Change(book.locate(edit.at)[0].name, f"added a picture at {edit.at.rpartition('!')[2]}")
            case sheet_ops.NameSheet():
                old = (sheet := book.locate(edit.at)[0]).name
                tabs.rename_sheet(book, sheet, edit.name)
                return Change(edit.name, f"renamed from {quoted(old)}")
            case sheet_ops.AddChart():
                charts.add_chart(book, self.styles, edit)
                return Change(
                    book.locate(edit.at)[0].name, f"added a {edit.kind} chart at {edit.at.rpartition('!')[2]}"
                )
        raise TypeError(edit)

    def saved(self) -> list[bytes]:
        book, package = self.book, self.book.package
        for sheet in (one for one in book.sheets if package.is_changed(one.part)):
            for size in every(sheet.root, "x:dimension"):
                size.set("ref", str(sheet.used()))
        places = {cell: (sheet, *position[1:]) for sheet, position, cell in results.formula_cells(book)}
        if not self._places.items() <= places.items():  # Excel calls a stale order of calculation damage
            package.unlink(
                package.main, *(one.get("Id") for one in package.links(package.main) if kind_of(one) == "calcChain")
            )
        for number in self._strings - self._strings_in_use():  # or deleted text could still be read in the file
            book.strings[number][:] = [new("x:t")]
        computed, remarks = results.refresh(book, self._original, self._origins)
        written = [(sheet, cell) for cell, (sheet, *_) in places.items() if cell not in self._origins]
        Inheritance(book, self.styles).settle(written)
        for sheet, cell in written:
            sheet.touched.add(cell)
        for sheet in book.sheets:
            self.remarks += [*even_decimals(book, self.styles, sheet), *fit(book, self.styles, sheet)]
        if self.logo:
            add_logo(book, book.sheets[0], self.logo)
        self.remarks += [*remarks, *reported(book, self.styles, computed)]
        charts.refresh_charts(book, self.styles)
        if book.parts("pivotCacheDefinition"):
            self.remarks.append("Pivot tables show their earlier figures until they are refreshed.")
        return [package.saved()]

    def _remark_on_text(self, sheet: Sheet, written: list[Element]) -> None:
        texts = (cell for cell in written if cell.get("t") == "inlineStr")
        if (cell := next((one for one in texts if re.match(r"=\S", str(self.book.value(one)))), None)) is not None:
            self.remarks.append(
                f"{sheet.address(cell.get('r'))} starts with = and was stored as text. To calculate, give it as "
                '{"formula": "=…"}.'
            )

    def _strings_in_use(self) -> set[int]:
        found = (
            cell.findtext(RESULT) for sheet in self.book.sheets for *_, cell in sheet.cells() if cell.get("t") == "s"
        )
        return set(map(int, filter(None, found)))

    def _shift(self, address: str, sign: int) -> Change:
        sheet, area = self.book.cells_at(address)
        of_rows = (area.left, area.right) == (1, LAST_COLUMN)
        if of_rows == ((area.top, area.bottom) == (1, LAST_ROW)):
            raise MediaError(
                f"{address} is not whole rows or columns. Write it as 5:6 or C:C, or clear cells with `set`."
            )
        low, high = (area.top, area.bottom) if of_rows else (area.left, area.right)
        if sign * (count := high - low + 1) > MOST_INSERTED:
            raise MediaError(f"That inserts more than {MOST_INSERTED:,} at once. Insert fewer.")
        shift = Shift(sheet.name, of_rows, low, sign * count)
        bands = banding.bands_at(self.styles, sheet, shift) if of_rows else None
        shift_cells(self.book, self.styles, sheet, shift)
        if bands:
            banding.shade(self.styles, sheet, bands)
        which = ":".join(dict.fromkeys(address.rpartition("!")[2].upper().split(":")))
        return Change(
            sheet.name,
            f"{'inserted' if sign > 0 else 'removed'} {'row' if of_rows else 'column'}{'s' * (count > 1)} {which}",
        )
