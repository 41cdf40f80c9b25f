"""An Excel file, edited as XML, so that whatever a library would not understand is kept."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing import operations as ops
from omniio_langgraph.media.editing.editor import Change, Editor, Options
from omniio_langgraph.media.editing.matching import not_found, occurrences, quoted, replaced, times, within_numbers
from omniio_langgraph.media.editing.package import kind_of
from omniio_langgraph.media.editing.pen import Pen
from omniio_langgraph.media.editing.runs import ordinary_text, text_of
from omniio_langgraph.media.editing.sheets import banding, cells, charts, results, tabs
from omniio_langgraph.media.editing.sheets.book import FORMULA, INLINE, RESULT, Book, Sheet, store
from omniio_langgraph.media.editing.sheets.fitting import fit
from omniio_langgraph.media.editing.sheets.formatting import format_cells
from omniio_langgraph.media.editing.sheets.inheritance import Inheritance
from omniio_langgraph.media.editing.sheets.layout import lay_out
from omniio_langgraph.media.editing.sheets.listed_tables import formulas_in, match_headings
from omniio_langgraph.media.editing.sheets.names import define_name
from omniio_langgraph.media.editing.sheets.outline import outline
from omniio_langgraph.media.editing.sheets.references import LAST_COLUMN, LAST_ROW, Area, Shift, cell_name
from omniio_langgraph.media.editing.sheets.reporting import reported
from omniio_langgraph.media.editing.sheets.shifting import shift_cells
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.sheets.validation import add_validation
from omniio_langgraph.media.editing.xml import Element, every, new

MOST_INSERTED = 10_000  # rows or columns at once
_MARGIN_CODE = re.compile(r'(&(?:"[^"]*"|K[\w+-]{6}|\d+|[^&]))')  # such as &C, which centres what follows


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

    def outline(self) -> Iterator[tuple[str, str]]:
        return outline(self.book, self.styles)

    def apply(self, edit: ops.Edit) -> Change | None:
        book = self.book
        match edit:
            case ops.Replace():
                return self._replace(edit)
            case ops.SetCells():
                if edit.source:
                    if not self.options.with_source:
                        raise MediaError(f"The source {edit.source!r} is not among the inputs. Give `rows`.")
                    edit = self.options.with_source(edit)
                sheet, area, written = cells.set_cells(book, self.styles, edit)
                self._remark_on_text(sheet, written)
                if edit.op == "table" and sheet.is_new and not every(sheet.root, "x:sheetViews/*/@showGridLines"):
                    lay_out(book, ops.Layout(op="layout", at=sheet.name, gridlines=False))
                for cell in written:
                    self._origins.pop(cell, None)
                shown = quoted(edit.value) if isinstance(edit.value, str) else json.dumps(edit.value)
                what = "cleared" if edit.value in (None, "") else f"set to {shown}"
                what = f"set to {quoted(edit.formula)}" if edit.formula else "filled in" if edit.rows else what
                return Change(sheet.name, f"{area} {what}")
            case ops.Delete() if sheet_to_go := book.sheet(edit.at):
                tabs.delete_sheet(book, sheet_to_go)
                return Change(sheet_to_go.name, "removed the sheet")
            case ops.InsertCells() | ops.Delete():
                return self._shift(edit.at, 1 if edit.op == "insert" else -1)
            case ops.Format():
                format_cells(book, self.styles, edit)
                return Change(book.ranges_at(edit.at)[0].name, f"formatted {edit.at.rpartition('!')[2]}")
            case ops.NameCells():
                define_name(book, edit.name, *book.cells_at(edit.at))
                return Change(book.locate(edit.at)[0].name, f"named {edit.at.rpartition('!')[2]} {edit.name}")
            case ops.Validate():
                add_validation(book, edit)
                return Change(book.ranges_at(edit.at)[0].name, f"limited what {edit.at.rpartition('!')[2]} takes")
            case ops.Layout():
                lay_out(book, edit)
                return Change(book.locate(edit.at)[0].name, "changed how it is shown or printed")
            case ops.NameSheet(op="add_sheet"):
                tabs.add_sheet(book, edit.name)
                return Change(edit.name, "added the sheet")
            case ops.NameSheet():
                old = (sheet := book.locate(edit.at)[0]).name
                tabs.rename_sheet(book, sheet, edit.name)
                return Change(edit.name, f"renamed from {quoted(old)}")
            case ops.AddChart():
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
            fit(book, self.styles, sheet)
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
        shift_cells(self.book, sheet, shift)
        if bands:
            banding.shade(self.styles, sheet, bands)
        which = ":".join(dict.fromkeys(address.rpartition("!")[2].upper().split(":")))
        return Change(
            sheet.name,
            f"{'inserted' if sign > 0 else 'removed'} {'row' if of_rows else 'column'}{'s' * (count > 1)} {which}",
        )

    def _replace(self, edit: ops.Replace) -> Change:
        book, pen, count = self.book, Pen(), 0
        scope, area = book.locate(edit.at) if edit.at else (None, None)
        texts = [one for sheet in ([scope] if scope else book.sheets) for one in self._texts(sheet, area)]
        self.remarks += within_numbers(
            edit.find, (ordinary_text(text) for *_, text in texts if occurrences(edit.find, text_of(text)))
        )
        counts: dict[Element, int] = {}  # cells share their strings
        for *_, cell, text in texts:
            if scope and cell is not None and cell.get("t") == "s" and occurrences(edit.find, text_of(text)):
                store(cell, "")
                cell.find(INLINE)[:] = map(deepcopy, text)
                text = cell.find(INLINE)
            if text not in counts:
                counts[text] = pen.replace(text, edit.find, edit.replacement)
            count += counts[text]
        for sheet in [scope] if scope else book.sheets:
            count += self._replace_numbers(sheet, area, edit)
            count += 0 if area else self._replace_in_formulas(sheet, edit) + _replace_in_margins(sheet, edit)
            if count and sheet.tables:
                match_headings(book, sheet)
        if not count:
            raise not_found(edit.find, ((address, text_of(text)) for address, _, text in texts), edit.at)
        return Change(
            scope.name if scope else "", f"{quoted(edit.find)} is now {quoted(edit.replacement)} ({times(count)})"
        )

    def _texts(self, sheet: Sheet, area: Area | None) -> Iterator[tuple[str, Element, Element]]:
        """The address, the cell and the text of each text cell. A whole sheet also has notes, text boxes and titles."""
        package, prefix = self.book.package, sheet.address("")
        for row, column, cell in sheet.cells():
            if (not area or area.holds(row, column)) and (text := self.book.text(cell)) is not None:
                yield prefix + cell_name(row, column), cell, text
        parts = package.related(sheet.part, "drawing", "comments") if not area else []
        for part in [*parts, *(chart for one in parts for chart in package.related(one, "chart"))]:
            yield from (
                (sheet.name, None, text) for text in every(package.xml(part), "//a:p[a:r] | //x:comment/x:text")
            )

    def _replace_numbers(self, sheet: Sheet, area: Area | None, edit: ops.Replace) -> int:
        """Those that are all of `find`, such as a year over a column."""
        count, is_number = 0, cells.PLAIN_NUMBER.fullmatch
        for row, column, cell in sheet.cells() if is_number(edit.find) else ():
            is_typed = cell.get("t", "n") == "n" and cell.find(FORMULA) is None
            is_meant = is_typed and (not area or area.holds(row, column)) and self.book.value(cell) == float(edit.find)
            if is_meant and not self.styles.is_date(cell.get("s", "0")):
                store(cell, float(edit.replacement) if is_number(edit.replacement) else edit.replacement or None)
                count += 1
        return count

    def _replace_in_formulas(self, sheet: Sheet, edit: ops.Replace) -> int:
        """In their quoted texts, so that SUMIF(A:A,"North",B:B) and a list of choices still match their cells."""
        wanted, replacement, count = edit.find.replace('"', '""'), edit.replacement.replace('"', '""'), 0
        for formula in formulas_in(sheet):
            parts = re.split(r'"((?:[^"]|"")*)"', formula.text)
            if found := sum(len(occurrences(wanted, part)) for part in parts[1::2]):
                parts[1::2] = (f'"{replaced(part, wanted, replacement)}"' for part in parts[1::2])
                formula.text, count = "".join(parts), count + found
        return count


def _replace_in_margins(sheet: Sheet, edit: ops.Replace) -> int:
    """In the headers and footers that are printed."""
    wanted, replacement, count = edit.find.replace("&", "\0"), edit.replacement.replace("&", "\0"), 0
    for margin in every(sheet.root, "x:headerFooter/*[text()]"):
        parts = _MARGIN_CODE.split(margin.text.replace("&&", "\0"))
        count += sum(len(occurrences(wanted, part)) for part in parts[::2])
        parts[::2] = (replaced(part, wanted, replacement) for part in parts[::2])
        margin.text = "".join(parts).replace("\0", "&&")
    return count
