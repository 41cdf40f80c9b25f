"""Notes on cells. Excel shows one only if its sheet also has a box for it, in VML."""

import re

from lxml import etree

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.operations import Comment
from omniio_langgraph.media.editing.sheets.book import Book, Sheet
from omniio_langgraph.media.editing.xml import every, first, fragment, new, tag

BLOCK = 1024  # shape numbers that belong to one sheet
LINE_LETTERS, MOST_LINES = 36, 30
_VML = "application/vnd.openxmlformats-officedocument.vmlDrawing"


def add_note(book: Book, edit: Comment, author: str) -> None:
    """On a cell that has one, it is added to that."""
    package, (sheet, area) = book.package, book.cells_at(edit.at)
    if area.size > 1 or edit.find:
        raise MediaError(f"A note belongs to one whole cell. Give `at` as {sheet.address('B2')}, and no `find`.")
    if any(
        every(package.xml(one), "*[@ref=$at]", at=str(area)) for one in package.related(sheet.part, "threadedComment")
    ):
        raise MediaError(f"{edit.at} has a thread of comments, which would hide a note. Choose another cell.")
    if not (parts := package.related(sheet.part, "comments")):
        parts = [package.add("xl/comments{}.xml", fragment("cell_notes"), "spreadsheetml.comments")]
        package.link(sheet.part, parts[0], "comments")
    root, words = package.xml(parts[0]), edit.value
    if (text := first(root, "x:commentList/*[@ref=$at]/x:text", at=str(area))) is not None:
        words = f"\n{words}"
    else:
        if author not in [one.text for one in every(root, "x:authors/*")]:
            new("x:author", parent=first(root, "x:authors")).text = author
        number = [one.text for one in every(root, "x:authors/*")].index(author)
        text = new("x:text", parent=new("x:comment", {"ref": area, "authorId": number}, first(root, "x:commentList")))
        _add_box(book, sheet, area.top - 1, area.left - 1, min(len(words) // LINE_LETTERS + 3, MOST_LINES))
    if (plain := text.find(tag("x:t"))) is not None:
        plain.text = (plain.text or "") + words
    else:
        new("x:t", {"xml:space": "preserve"}, new("x:r", parent=text)).text = words


def _add_box(book: Book, sheet: Sheet, row: int, column: int, lines: int) -> None:
    """As text, since Excel's VML is not always well-formed XML."""
    package, holder = book.package, sheet.section("legacyDrawing")
    if not (part := package.target(sheet.part, holder.get(tag("r:id"), ""))):
        maps = b" ".join(data for name, data in package.parts.items() if name.endswith(".vml"))
        block = 1 + max(map(int, re.findall(rb'idmap[^>]*data="(?:\d+,)*(\d+)', maps)), default=0)
        part = package.add(
            "xl/drawings/vmlDrawing{}.vml", etree.tostring(fragment("cell_note_boxes", block=block)), _VML
        )
        holder.set(tag("r:id"), package.link(sheet.part, part, "vmlDrawing"))
    boxes = package.parts[part]
    taken = [BLOCK * int(one) for one in re.findall(rb'idmap[^>]*data="(\d+)', boxes)]
    number = 1 + max([*taken, *map(int, re.findall(rb"_x0000_s(\d+)", boxes))], default=BLOCK)
    box = etree.tostring(fragment("cell_note_box", number=number, row=row, column=column, lines=lines))
    start, end, rest = boxes.rpartition(b"</xml>")
    package.parts[part] = start + box + end + rest
