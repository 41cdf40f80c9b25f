"""Adding, renaming and deleting sheets."""

import re

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.operations import Layout
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.layout import lay_out
from omniio_langgraph.media.editing.sheets.listed_tables import formulas_in
from omniio_langgraph.media.editing.sheets.references import renamed
from omniio_langgraph.media.editing.sheets.shifting import chart_formulas, pivot_sources
from omniio_langgraph.media.editing.xml import every, first, fragment, new, remove


def add_sheet(book: Book, name: str) -> None:
    _check_name(book, name, None)
    package = book.package
    part = package.add("xl/worksheets/sheet{}.xml", fragment("worksheet"), "spreadsheetml.worksheet")
    number = 1 + max(map(int, every(book.root, "x:sheets/*/@sheetId")), default=0)
    entry = {"name": name, "sheetId": number, "r:id": package.link(package.main, part, "worksheet")}
    book.sheets.append(Sheet(package, new("x:sheet", entry, first(book.root, "x:sheets"))))
    book.sheets[-1].is_new = True
    lay_out(book, Layout(op="layout", at=name, fit="width"))


def rename_sheet(book: Book, sheet: Sheet, name: str) -> None:
    _check_name(book, name, sheet)
    _rename_references(book, sheet.name, name)
    for source in pivot_sources(book, sheet):
        source.set("sheet", name)
    sheet.entry.set("name", name)


def delete_sheet(book: Book, sheet: Sheet) -> None:
    at, rest = book.sheets.index(sheet), [one for one in book.sheets if one is not sheet]
    if not (visible := [n for n, one in enumerate(rest) if one.entry.get("state", "visible") == "visible"]):
        raise MediaError(f"{sheet.name} is the only visible sheet, and a workbook needs one. Add another first.")
    for name in every(book.root, "x:definedNames/*[@localSheetId]"):
        if (owner := int(name.get("localSheetId"))) == at:
            remove(name)
        elif owner > at:
            name.set("localSheetId", str(owner - 1))
    remove(sheet.entry, *every(book.root, "x:definedNames[not(*)]"))
    for view in every(book.root, "x:bookViews/*"):
        active = int(view.get("activeTab", 0))
        view.set("activeTab", str(visible[0] if active == at else active - (active > at)))
        view.attrib.pop("firstSheet", None)
    book.sheets = rest
    _rename_references(book, sheet.name, None)
    main = book.package.main
    book.package.unlink(
        main, *(one.get("Id") for one in book.package.links(main) if book.package.target(main, one) == sheet.part)
    )


def _rename_references(book: Book, old: str, name: str | None) -> None:
    formulas = [one for sheet in book.sheets for one in formulas_in(sheet)]
    for one in [*formulas, *every(book.root, "x:definedNames/*[text()]"), *chart_formulas(book)]:
        one.text = renamed(one.text, old, name)
    for link in (one for sheet in book.sheets for one in every(sheet.root, "x:hyperlinks/*[@location][not(@r:id)]")):
        link.set("location", renamed(link.get("location"), old, name))


def _check_name(book: Book, name: str, own: Sheet | None) -> None:
    if (
        not re.fullmatch(r"(?!')[^\[\]:*?/\\\n\t]{1,31}(?<!')", name)
        or name.casefold() == "history"
        or not name.strip()
    ):
        raise MediaError(f"{name[:60]!r} cannot name a sheet. Use up to 31 characters, with none of [ ] : * ? / \\.")
    if book.sheet(name) not in (None, own):
        raise MediaError(f"There is a sheet {name!r} already. Choose another name.")
