"""What may be typed into cells."""

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.sheet_operations import Validate
from omniio_langgraph.media.editing.sheets.book import Book
from omniio_langgraph.media.editing.sheets.entries import entered, kind_of_format
from omniio_langgraph.media.editing.sheets.names import checked_formula
from omniio_langgraph.media.editing.sheets.references import area_of
from omniio_langgraph.media.editing.xml import every, new, remove

LIST_LETTERS = 255  # Excel's limit


def add_validation(book: Book, edit: Validate) -> None:
    sheet, areas = book.ranges_at(edit.at)
    bounds = [one for one in (edit.min, edit.max) if one != ""]
    if [bool(edit.choices), bool(edit.formula), bool(bounds)].count(True) != 1:
        raise MediaError("Give one of `choices`, `formula`, and `min` or `max`.")
    if bounds:
        typed = [entered(one, book.epoch) for one in bounds]
        kind = kind_of_format(typed[0][1]) if typed[0] else ""
        formulas = [f"{n[0]:.15g}" if n else checked_formula(book, one) for n, one in zip(typed, bounds, strict=True)]
        operator = "between" if bounds[1:] else "greaterThanOrEqual" if edit.min else "lessThanOrEqual"
        rule = {
            "type": kind if kind in ("date", "time") else "whole" if edit.whole else "decimal",
            "operator": operator,
        }
    elif edit.formula:
        rule, formulas = {"type": "custom"}, [checked_formula(book, edit.formula)]
    else:
        rule, formulas = {"type": "list"}, [_choices(book, edit.choices)]
    rule |= {"allowBlank": "1", "showErrorMessage": "1", "sqref": " ".join(map(str, areas))}
    listing = sheet.section("dataValidations")
    for old in every(listing, "*"):  # a cell can have only one
        blocks = filter(None, map(area_of, old.get("sqref", "").split()))
        kept = [b for b in blocks if not any(a.holds(b.top, b.left) and a.holds(b.bottom, b.right) for a in areas)]
        if clash := next((block for block in kept if any(map(block.meets, areas))), None):
            raise MediaError(f"{sheet.address(clash)} has a rule already. Name all of it to replace that, or none.")
        old.set("sqref", " ".join(map(str, kept)))
        remove(*[old] * (not kept))
    node = new("x:dataValidation", rule | ({"error": edit.message} if edit.message else {}), listing)
    for number, formula in enumerate(formulas, 1):
        new(f"x:formula{number}", parent=node).text = formula
    listing.set("count", str(len(listing)))


def _choices(book: Book, choices: list[str] | str) -> str:
    if isinstance(choices, str):
        if choices.removeprefix("=") in book.names:
            return choices.removeprefix("=")
        sheet, area = book.cells_at(choices.removeprefix("="))
        return sheet.address(area.pinned)
    if len(text := ",".join(choices)) > LIST_LETTERS or text.count(",") >= len(choices):
        raise MediaError(
            "The choices hold a comma, or are too long for a list. Put them in cells, and give that range."
        )
    return '"' + text.replace('"', '""') + '"'
