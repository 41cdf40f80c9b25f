"""Pictures on a sheet, and the drawing that holds them and its charts."""

from omniio_langgraph.media.editing.editor import Image
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.references import LAST_COLUMN, Area
from omniio_langgraph.media.editing.sheets.styles import column_width
from omniio_langgraph.media.editing.xml import Element, every, first, fragment, tag

PIXEL, POINT = 9525, 12_700  # in EMU
USUAL_SIZE, LOGO_SIZE = (320 * PIXEL, 240 * PIXEL), (180 * PIXEL, 48 * PIXEL)
LOGO_ROW_POINTS, TITLE_LETTER = 42, 12 * PIXEL
MOST_ROWS = 500  # that a picture covers


def drawing_of(book: Book, sheet: Sheet) -> str:
    """The part, made if it is missing."""
    if not (drawings := book.package.related(sheet.part, "drawing")):
        drawings = [book.package.add("xl/drawings/drawing{}.xml", fragment("sheet_drawing"), "drawing")]
        sheet.section("drawing").set(tag("r:id"), book.package.link(sheet.part, drawings[0], "drawing"))
    return drawings[0]


def next_number(drawing: Element) -> int:
    return 1 + max(map(int, every(drawing, "//xdr:cNvPr/@id")), default=1)


def add_picture(book: Book, sheet: Sheet, area: Area, image: Image, description: str) -> None:
    """Within a range, or from one cell."""
    rows = range(area.top, min(area.bottom + 1, area.top + MOST_ROWS))
    height = POINT * sum(float(first(sheet.root, "x:sheetData/*[@r=$at]/@ht", at=at) or 15) for at in rows)
    room = USUAL_SIZE if area.size == 1 else (_across(sheet, area.left, area.right), height)
    _add(book, sheet, image, description, (area.left - 1, 0, area.top - 1), image.within(*room))


def add_logo(book: Book, sheet: Sheet, image: Image) -> None:
    """At the right of the title's row, or beside a table that starts at the top."""
    (width, height), edge = image.within(*LOGO_SIZE), _across(sheet, 1, sheet.used().right)
    words = [str(value) for cell in sheet.row(1) if (value := book.value(cell)) is not None]
    left = edge + 16 * PIXEL if words[1:] else max(edge - width, len("".join(words)) * TITLE_LETTER)
    if not words[1:]:
        sheet.row(1).attrib.update({"ht": str(LOGO_ROW_POINTS), "customHeight": "1"})
    column = 1
    while column < LAST_COLUMN and left >= (own := _across(sheet, column, column)):
        left, column = left - own, column + 1
    _add(book, sheet, image, "Logo", (column - 1, left, 0), (width, height))


def _across(sheet: Sheet, left: int, right: int) -> int:
    return sum(round(column_width(sheet, at) * 7) for at in range(left, right + 1)) * PIXEL


def _add(book: Book, sheet: Sheet, image: Image, about: str, at: tuple[int, int, int], size: tuple[int, int]) -> None:
    package, part = book.package, drawing_of(book, sheet)
    link = package.link(
        part, package.add(f"xl/media/image{{}}.{image.format}", image.data, f"image/{image.format}"), "image"
    )
    place = dict(zip(("column", "offset", "row", "width", "height"), (*at, *size), strict=True))
    number = next_number(drawing := package.xml(part))
    drawing.append(fragment("sheet_picture", number=number, description=about, link=link, **place))
