"""Reading a PowerPoint deck."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pptx.package import Package
from pptx.shapes.group import GroupShape

from omniio_langgraph.media.reading.drawn_text import drawn_paragraphs
from omniio_langgraph.media.reading.grids import rows_of, table_of
from omniio_langgraph.media.reading.layout import Piece, columns_of
from omniio_langgraph.media.reading.marks import Run
from omniio_langgraph.media.reading.office import attribute, chart_table, drawn_text, xml_of
from omniio_langgraph.media.reading.reading import Picture, Reading
from omniio_langgraph.media.reading.strict import open_package

ROW_HEIGHT = 250_000  # EMU, a line of text: shapes whose tops are this close stand side by side


def read_deck(path: Path, reading: Reading) -> None:
    # Opened as a package, since `Presentation()` refuses slide shows and templates.
    with open_package(path) as file:
        deck = Package.open(file).presentation_part.presentation
    for number, slide in enumerate(deck.slides, 1):
        reading.progress("Reading the slides", number / len(deck.slides))
        place = f"slide {number}" + (" (hidden)" if slide.element.get("show") in ("0", "false") else "")
        title = slide.shapes.title
        heading = " ".join(_text(title.element, place, reading).split()) if title is not None else ""
        reading.notes.title = reading.notes.title or heading
        reading.add(heading, "heading", place)
        for shape in _in_order(slide.shapes):
            if shape != title or not shape.has_text_frame:
                _read_shape(shape, slide.part, place, heading, reading)
        for unknown in slide.element.iterfind(".//{*}AlternateContent/{*}Choice"):  # equations, and newer shapes
            reading.add(_text(unknown, place, reading), "text", place)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
            reading.add(_text(notes.element, place, reading), "notes", place)
        for link in slide.part.rels.values():
            if link.reltype.endswith("/comments"):
                for comment in xml_of(link.target_part.blob).iter("{*}cm"):
                    reading.add(comment.findtext("{*}text") or drawn_text(comment), "comment", place)


def _text(element: Any, place: str, reading: Reading) -> str:
    omitted: list[Run] = []
    text = "\n".join(drawn_paragraphs(element, omitted))
    reading.add_omitted(omitted, place)
    return text


def _in_order(shapes: Any) -> Iterator[Any]:
    """Top to bottom and left to right, with the members of a group together."""
    boxes = [(shape.left or 0, shape.top or 0, shape.width or 0) for shape in shapes]
    pieces = [Piece(str(at), x, y, x + width, y + ROW_HEIGHT) for at, (x, y, width) in enumerate(boxes)]
    listed = list(shapes)
    for piece in (piece for column in columns_of(pieces) for line in column for piece in line):
        shape = listed[int(piece.text)]
        yield from _in_order(shape.shapes) if isinstance(shape, GroupShape) else [shape]


def _read_shape(shape: Any, part: Any, place: str, heading: str, reading: Reading) -> None:
    element = shape.element
    if element.find(".//{*}ph[@type='sldNum']") is not None:
        return
    if shape.has_text_frame:
        for paragraph in element.iter("{*}p"):
            reading.add(_text(paragraph, place, reading), "text", place)
    elif getattr(shape, "has_table", False):
        _read_table(shape.table, place, heading, reading)
    reading.add(attribute(element.find(".//{*}cNvPr"), "descr"), "caption", place)
    for item in element.iter("{*}blip", "{*}chart", "{*}relIds"):
        link = part.rels.get(attribute(item, "embed") or attribute(item, "dm") or attribute(item, "id"))
        if link is None or link.is_external:
            continue
        data = link.target_part.blob
        if item.tag.endswith("blip"):
            reading.pictures.append(Picture(data, place))
        elif item.tag.endswith("relIds"):
            reading.add(drawn_text(xml_of(data)), "text", f"{place}, diagram")
        elif table := chart_table(data, f"{place}, chart"):
            reading.notes.tables.append(table.model_copy(update={"title": table.title or heading}))
        else:
            reading.caveat(f"The chart on {place} keeps no numbers that could be read.")


def _read_table(table: Any, place: str, heading: str, reading: Reading) -> None:
    grid = [[_text(cell._tc, place, reading) for cell in row.cells] for row in table.rows]
    spanned: dict[int, set[int]] = {}
    for top, row in enumerate(table.rows):
        for left, cell in enumerate(row.cells):
            for down in range(top, min(len(grid), top + cell.span_height)) if cell.is_merge_origin else ():
                grid[down][left : left + cell.span_width] = [grid[top][left]] * cell.span_width
                spanned.setdefault(down, set()).update(range(left + 1, left + cell.span_width))
    if rows := rows_of(grid, spanned):
        reading.notes.tables.append(table_of(rows, place, heading))
