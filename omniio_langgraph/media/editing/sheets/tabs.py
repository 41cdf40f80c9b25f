"""Adding, copying, renaming and deleting sheets."""

import re

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.package import Package, kind_of, relative
from omniio_langgraph.media.editing.sheet_operations import Layout
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.layout import lay_out
from omniio_langgraph.media.editing.sheets.listed_tables import formulas_in
from omniio_langgraph.media.editing.sheets.names import store_name
from omniio_langgraph.media.editing.sheets.references import renamed
from omniio_langgraph.media.editing.sheets.shifting import chart_formulas, pivot_sources
from omniio_langgraph.media.editing.xml import every, first, fragment, new, remove


def add_sheet(book: Book, name: str) -> None:
    _check_name(book, name, None)
    _enlist(book, name, book.package.add("xl/worksheets/sheet{}.xml", fragment("worksheet"), "spreadsheetml.worksheet"))
    book.sheets[-1].is_new = True
    lay_out(book, Layout(op="layout", at=name, fit="width"))


def copy_sheet(book: Book, sheet: Sheet, name: str) -> None:
    """With its charts, pictures and notes. Its formulas and charts then refer to the copy."""
    _check_name(book, name, None)
    package = book.package
    if package.related(sheet.part, "table", "pivotTable", "threadedComment") or not every(sheet.root, "x:sheetData"):
        raise MediaError(
            f"{sheet.name} has a table, a pivot table or threads, so it cannot be copied. Use `add_sheet`."
        )
    made = dict[str, str]()
    _enlist(book, name, _copied(package, sheet.part, made))
    copy = book.sheets[-1]
    for node in every(copy.root, "x:sheetViews/*[@tabSelected] | x:sheetPr[@codeName]"):
        node.attrib.pop("tabSelected" if node.get("tabSelected") else "codeName")
    charts = [package.xml(part) for part in made.values() if re.search(r"/chart\w*\.xml$", part)]
    for one in [*formulas_in(copy), *(one for chart in charts for one in every(chart, "//c:f[text()]"))]:
        one.text = renamed(one.text, sheet.name, name)
    for one in every(book.root, "x:definedNames/*[text()]"):  # as in Excel, the copy gets its own of each name on it
        meaning, scope = renamed(one.text, sheet.name, name), one.get("localSheetId")
        if scope == str(book.sheets.index(sheet)) or (scope is None and meaning != one.text):
            store_name(book, one.get("name"), meaning, copy)


def _copied(package: Package, part: str, made: dict[str, str]) -> str:
    """Pictures' files are shared, and every other part that it leads to is copied too."""
    if part not in made:
        made[part] = package.duplicate(part)
        for link in package.links(part):
            target = package.target(part, link)
            own = _copied(package, target, made) if target and kind_of(link) != "image" else ""
            package.add_link(made[part], dict(link.attrib) | ({"Target": relative(made[part], own)} if own else {}))
    return made[part]


def _enlist(book: Book, name: str, part: str) -> None:
    number = 1 + max(map(int, every(book.root, "x:sheets/*/@sheetId")), default=0)
    entry = {"name": name, "sheetId": number, "r:id": book.package.link(book.package.main, part, "worksheet")}
    book.sheets.append(Sheet(book.package, new("x:sheet", entry, first(book.root, "x:sheets"))))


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
