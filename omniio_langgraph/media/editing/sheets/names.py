"""Defined names, and the check of a formula against a workbook's sheets and names."""

import re

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.references import Area, area_of
from omniio_langgraph.media.editing.xml import child, every, new, remove
from omniio_langgraph.media.office.formula_syntax import SPILLS, as_stored


def checked_formula(book: Book, formula: str) -> str:
    try:
        stored = as_stored(formula, [sheet.name for sheet in book.sheets], book.names)
    except ValueError as error:
        raise MediaError(f"The formula {formula[:80]!r} cannot be written, because {error}.") from None
    if found := SPILLS.match(stored):
        raise MediaError(f"{found[1]} would spill into other cells. Put it inside INDEX, or fill a formula down.")
    return stored


def define_name(book: Book, name: str, sheet: Sheet, area: Area) -> None:
    """A name that the workbook has already is moved to these cells."""
    if not re.fullmatch(r"[^\W\d][\w.]{0,254}", name) or area_of(name) or re.fullmatch(r"(?i)(r\d*)?(c\d*)?", name):
        raise MediaError(f"{name[:60]!r} cannot name cells. Use letters and _, and nothing like an address: Tax_1.")
    if any(table.get("displayName").casefold() == name.casefold() for one in book.sheets for table in one.tables):
        raise MediaError(f"{name} is the name of a table. Choose another.")
    store_name(book, name, sheet.address(area.pinned))


def store_name(book: Book, name: str, meaning: str, owner: Sheet | None = None) -> None:
    scope = str(book.sheets.index(owner)) if owner else None
    listing = child(book.root, "x:definedNames", after="sheets functionGroups externalReferences")
    alike = (one for one in every(listing, "*") if one.get("name").casefold() == name.casefold())
    remove(*(one for one in alike if one.get("localSheetId") == scope))
    new("x:definedName", {"name": name} | ({"localSheetId": scope} if scope else {}), listing).text = meaning
