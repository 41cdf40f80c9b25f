"""Reading a Word document. python-docx opens the package; its object model would skip much of the text."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docx.package import Package

from omniio_langgraph.media.reading.equations import office_equation
from omniio_langgraph.media.reading.grids import rows_of, table_of
from omniio_langgraph.media.reading.marks import Mark, Run, marked, settled
from omniio_langgraph.media.reading.office import attribute, chart_table, drawn_text, tag_of, xml_of
from omniio_langgraph.media.reading.reading import Picture, Reading, under, within
from omniio_langgraph.media.reading.strict import open_package
from omniio_langgraph.media.reading.symbols import symbol
from omniio_langgraph.media.reading.word_styles import Styles

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Fallback repeats a drawing for old versions of Word; rt is the reading printed over a Japanese word.
_NOT_RUNNING_TEXT = {"pPr", "rPr", "del", "moveFrom", "txbxContent", "Fallback", "rt"}
_CHANGES = {"ins": "Inserted", "del": "Deleted"}


def read_word(path: Path, reading: Reading) -> None:
    with open_package(path) as file:
        package = Package.open(file)
    main = package.main_document_part
    walk = _Walk(main, reading)
    walk.blocks(xml_of(main.blob).find("{*}body"))
    seen = set()
    for kind in ("footnotes", "endnotes", "comments", "header", "footer"):
        for root in walk.parts(kind):
            for item in root if kind.endswith("s") else [root]:
                text, name = walk.all_text(item), f"{tag_of(item)} {attribute(item, 'id')}"
                if kind == "comments":
                    author, (place, quoted) = attribute(item, "author"), walk.anchors.get(name, ("", ""))
                    on = f" on “{quoted[:80].strip()}”" if quoted.strip() else ""
                    reading.add(text, "comment", within(place, f"comment{f' by {author}' if author else ''}{on}"))
                elif kind.endswith("s"):
                    reading.add(text, "text", walk.note_names.get(name, name))
                elif text not in seen:
                    seen.add(text)
                    reading.add(text, "text", f"page {kind}")
                reading.add_omitted(walk.omitted, walk.note_names.get(name, ""))
    about = package.core_properties
    stated = about.title if about.title != "Word Document" else ""  # python-docx makes that one up
    reading.notes.title = walk.title or stated or walk.first_heading
    reading.notes.facts |= {"author": about.author} if about.author not in ("", "python-docx") else {}


class _Walk:
    """The place reached in the document."""

    def __init__(self, part: Any, reading: Reading) -> None:
        self.part, self.reading = part, reading
        self.styles = Styles(next(self.parts("styles"), None), next(self.parts("numbering"), None))
        self.place = self.title = self.first_heading = self.caption = ""
        self.anchors: dict[str, tuple[str, str]] = {}
        self.note_names: dict[str, str] = {}
        self.counts = Counter[str]()
        self.omitted: list[Run] = []

    def parts(self, kind: str) -> Iterator[Any]:
        links = [link for link in self.part.rels.values() if link.reltype.endswith(f"/{kind}") and not link.is_external]
        return (xml_of(link.target_part.blob) for link in links)

    def blocks(self, parent: Any) -> None:
        for block in _children(parent, "p", "tbl", "altChunk"):
            if tag_of(block) == "p":
                self.paragraph(block)
            elif tag_of(block) == "tbl":
                self.table(block)
            else:
                self.reading.caveat("It embeds another document, which was not read. Save it again in Word.")

    def paragraph(self, paragraph: Any) -> None:
        text, role = self.text(paragraph).strip(), self.styles.role(paragraph)
        text = f"{self.styles.marker(paragraph)} {text}".strip() if text else ""
        if text and role in ("title", "heading"):
            self.title = self.title or (text if role == "title" else "")
            self.first_heading, self.place = self.first_heading or text, under(text)
        self.reading.add(text, "heading" if role in ("title", "heading") else "text", self.place)
        if text:
            self.caption = text if role or (len(text) < 100 and not text.endswith(".")) else ""
        self.attached(paragraph)

    def table(self, table: Any) -> None:
        rows = [row for row in _children(table, "tr") if row.find("{*}trPr/{*}del") is None]
        cells = [list(_children(row, "tc")) for row in rows]
        nests = table.find(".//{*}tbl") is not None
        if nests or len(rows) < 2 or max(map(len, cells)) < 2:  # it only lays out the page
            for row in cells:
                if nests or any(len(cell.findall("{*}p")) > 1 for cell in row):
                    for cell in row:
                        self.blocks(cell)
                else:
                    self.reading.add(" | ".join(filter(None, map(self.all_text, row))), "text", self.place)
                    for cell in row:
                        self.attached(cell)
            return
        grid: list[list[str]] = []
        spanned: dict[int, set[int]] = {}
        for at, row in enumerate(rows):
            texts = [""] * int(attribute(row.find("{*}trPr/{*}gridBefore"), "val") or 0)
            for cell in cells[at]:
                span = int(attribute(cell.find("{*}tcPr/{*}gridSpan"), "val") or 1)
                merge = cell.find("{*}tcPr/{*}vMerge")
                above = "".join(grid[-1][len(texts) : len(texts) + 1]) if grid else ""
                continued = merge is not None and attribute(merge, "val") != "restart"
                spanned.setdefault(at, set()).update(range(len(texts) + 1, len(texts) + span))
                texts += [above if continued else self.all_text(cell, boxes=False)] * span
            grid.append(texts)
        if found := rows_of(grid, spanned):
            self.counts["table"] += 1
            place = within(self.place, f"table {self.counts['table']}")
            self.reading.notes.tables.append(table_of(found, place, self.caption))
        self.caption = ""
        self.attached(table)

    def text(self, paragraph: Any) -> str:
        """As it reads with every tracked change accepted."""
        return settled(self.inline(paragraph, self.styles.omission(paragraph)), self.omitted)

    def inline(self, element: Any, mark: Mark) -> str:
        parts = []
        for child in element:
            tag = tag_of(child)
            if tag == "t":
                parts.append(marked(child.text or "", mark))
            elif tag == "sym":
                parts.append(marked(symbol(attribute(child, "font"), int(attribute(child, "char") or "20", 16)), mark))
            elif tag == "r":
                parts.append(self.inline(child, self.styles.mark(child, mark)))
            elif tag in ("oMath", "oMathPara"):
                parts.append(marked(office_equation(child), mark or "equation"))
            elif tag in ("footnoteReference", "endnoteReference"):
                kind = tag.removesuffix("Reference")
                self.counts[kind] += 1
                name = self.note_names.setdefault(f"{kind} {attribute(child, 'id')}", f"{kind} {self.counts[kind]}")
                parts.append(f" [{name}]")
            elif tag not in _NOT_RUNNING_TEXT:
                parts.append(_CHARACTERS.get(tag) or self.inline(child, mark))
                link = self.part.rels.get(attribute(child, "id")) if tag == "hyperlink" else None
                if link is not None and link.is_external and parts[-1] not in link.target_ref:
                    parts.append(f" ({link.target_ref})")
        return "".join(parts)

    def all_text(self, element: Any, boxes: bool = True) -> str:
        paragraphs = (item for item in _descendants(element, boxes) if tag_of(item) == "p")
        return "\n".join(filter(None, (self.text(paragraph).strip() for paragraph in paragraphs)))

    def attached(self, block: Any) -> None:
        """Text boxes, pictures, charts, tracked changes and the anchors of comments."""
        self.reading.add_omitted(self.omitted, self.place)
        for item in _descendants(block, boxes=False):
            tag = tag_of(item)
            if tag == "txbxContent":
                place, self.place = self.place, within(self.place, "text box")
                self.blocks(item)
                self.place = place
            elif tag in _CHANGES and (text := "".join(run.text or "" for run in item.iter("{*}t", "{*}delText"))):
                change = f"tracked change by {attribute(item, 'author') or 'an unnamed author'}"
                self.reading.add(f"{_CHANGES[tag]}: {text}", "comment", within(self.place, change))
                self.reading.caveat("It has tracked changes. The text is given with them accepted, and each is listed.")
            elif tag in ("commentRangeStart", "commentReference"):
                run = item.getnext() if tag == "commentRangeStart" else None
                quoted = "" if run is None else "".join(part.text or "" for part in run.iter("{*}t"))
                self.anchors.setdefault(f"comment {attribute(item, 'id')}", (self.place, quoted))
            elif tag == "docPr":
                self.reading.add(item.get("descr"), "caption", within(self.place, "picture"))
            elif tag in ("blip", "imagedata", "chart", "relIds"):
                self.linked(tag, attribute(item, "embed") or attribute(item, "dm") or attribute(item, "id"))

    def linked(self, tag: str, link_id: str) -> None:
        link = self.part.rels.get(link_id)
        if link is None or link.is_external:
            return
        data = link.target_part.blob
        if tag == "relIds":
            self.reading.add(drawn_text(xml_of(data)), "text", within(self.place, "diagram"))
        elif tag != "chart":
            self.reading.pictures.append(Picture(data, self.place))
        elif table := chart_table(data, within(self.place, "chart")):
            self.reading.notes.tables.append(table)


def _children(parent: Any, *tags: str) -> Iterator[Any]:
    """Looks through wrappers, such as content controls."""
    for child in parent:
        if tag_of(child) in tags:
            yield child
        elif tag_of(child) not in _NOT_RUNNING_TEXT:
            yield from _children(child, *tags)


def _descendants(parent: Any, boxes: bool) -> Iterator[Any]:
    for child in parent:
        if (tag := tag_of(child)) not in ("Fallback", "pPr", "rPr"):
            yield child
            if boxes or tag != "txbxContent":
                yield from _descendants(child, boxes)
