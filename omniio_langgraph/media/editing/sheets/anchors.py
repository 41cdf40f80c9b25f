"""What is attached to cells, and moves with them."""

import re

from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.sheets.references import Shift
from omniio_langgraph.media.editing.xml import every, remove


def move_attachments(book: Book, sheet: Sheet, shift: Shift) -> None:
    """Pictures, charts, comments and pivot tables move with their cells. Pictures and charts keep their size."""
    package, axis = book.package, "row" if shift.of_rows else "col"
    for part in package.related(sheet.part, "drawing"):
        for anchor in every(package.xml(part), "//*[xdr:from][not(@editAs='absolute')]"):
            ends = every(anchor, f"*/xdr:{axis}")
            start = int(ends[0].text) + 1
            for end in ends:
                end.text = str(int(end.text) + (shift.position(start) or shift.at) - start)
    for part in package.related(sheet.part, "comments", "threadedComment", "pivotTable"):
        for node in every(package.xml(part), "x:commentList/* | x:location | *[local-name()='threadedComment']"):
            if moved := shift.area(node.get("ref")):
                node.set("ref", moved)
            else:
                remove(node)
    for part in package.related(sheet.part, "vmlDrawing"):
        package.parts[part] = re.sub(
            rb"(?s)<(\w+):shape\b.*?</\1:shape>", lambda one: _note_box(one[0], shift), package.parts[part]
        )


def _note_box(shape: bytes, shift: Shift) -> bytes:
    """As text, since Excel's VML is not always well-formed XML."""
    if not (found := re.search(rb"(<\w+:%b>)\s*(\d+)" % (b"Row" if shift.of_rows else b"Column"), shape)):
        return shape
    if not (moved := shift.position(int(found[2]) + 1)):
        return b""

    def anchor(box: re.Match[bytes]) -> bytes:
        numbers = [int(one) for one in box[2].split(b",")]
        for at in (2, 6) if shift.of_rows else (0, 4):
            numbers[at] = max(numbers[at] + moved - 1 - int(found[2]), 0)
        return box[1] + ", ".join(map(str, numbers)).encode()

    shape = shape[: found.start(2)] + b"%d" % (moved - 1) + shape[found.end(2) :]
    return re.sub(rb"(<\w+:Anchor>)\s*(\d+(?:\s*,\s*\d+){7})", anchor, shape)
