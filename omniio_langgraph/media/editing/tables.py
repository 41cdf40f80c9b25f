"""Tables in Word files and on slides."""

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.pen import paragraph_like
from omniio_langgraph.media.editing.xml import Element, every, first, local, remove, shell


def rows_of(table: Element) -> list[Element]:
    return every(table, "a:tr | w:tr | w:sdt/w:sdtContent/w:tr | w:sdt/w:sdtContent/w:sdt/w:sdtContent/w:tr")


def cells_of(row: Element) -> list[Element]:
    return every(row, "a:tc | w:tc | w:sdt/w:sdtContent/w:tc")


def check_unmerged(rows: list[Element]) -> None:
    """Refuses rows with a cell that is merged with the one above."""
    if any(
        every(row, "a:tc[@vMerge='1' or @vMerge='true'] | w:tc/w:tcPr/w:vMerge[not(@w:val='restart')]") for row in rows
    ):
        raise MediaError("A merged cell spans that place in the table. Choose a row outside it.")


def row_like(model: Element, texts: list[str]) -> Element:
    cells = cells_of(model)
    if len(texts) > len(cells):
        raise MediaError(f"The row has {len(cells)} cells, and {len(texts)} were given. Give no more than that.")
    row = shell(model, "tblPrEx", "trPr")
    if model.get("h"):
        row.set("h", model.get("h"))
    for cell, text in zip(cells, [*texts, *[""] * len(cells)], strict=False):
        row.append(copy := shell(cell, "txBody", "tcPr"))
        copy.attrib.update({name: value for name, value in cell.items() if name in ("gridSpan", "hMerge")})
        body = next((one for one in copy if local(one) == "txBody"), copy)
        remove(*every(body, "a:p"))
        if (paragraph := first(cell, ".//w:p | .//a:p")) is not None:
            body.extend(paragraph_like(paragraph, line) for line in text.split("\n"))
    remove(*every(row, "w:trPr/*[self::w:ins or self::w:del or self::w:tblHeader] | w:tc/w:tcPr/w:vMerge"))
    return row
