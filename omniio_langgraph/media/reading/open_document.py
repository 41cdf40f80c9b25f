"""Reading OpenDocument text, spreadsheets and presentations."""

from pathlib import Path
from typing import Any
from zipfile import ZipFile

from omniio_langgraph.media.formats.limits import check_limit
from omniio_langgraph.media.reading.equations import mathml
from omniio_langgraph.media.reading.grids import rows_of, table_of
from omniio_langgraph.media.reading.office import attribute, tag_of
from omniio_langgraph.media.reading.open_document_cells import cells_of
from omniio_langgraph.media.reading.open_document_text import Package
from omniio_langgraph.media.reading.reading import Picture, Reading, under, within
from omniio_langgraph.media.reading.sheet_grids import add_sheet, repeat_merged
from omniio_langgraph.media.reading.word_styles import numeral

_NUMERALS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def read_open_document(path: Path, format: str, reading: Reading) -> None:
    with ZipFile(path) as archive:
        _read_package(Package(archive), format, reading)


def _read_package(package: Package, format: str, reading: Reading) -> None:
    walk, body = _Walk(package, reading, sections=format == "odt"), package.content.find("{*}body/*")
    if format == "ods":
        walk.sheets(body.findall("{*}table"))
    elif format == "odp":
        walk.slides(body.findall("{*}page"))
    else:
        walk.blocks(body)
        for kind in ("header", "footer"):
            margins = [] if package.shared is None else package.shared.iterfind(f".//{{*}}master-page/{{*}}{kind}")
            for text in dict.fromkeys(map(package.all_text, margins)):
                reading.add(text, "text", f"page {kind}")
    for name, note in list(package.notes):
        reading.add(package.all_text(note), "text", name)
        reading.add_omitted(package.omitted, name)
    if (about := package.xml("meta.xml")) is not None:
        reading.notes.title = about.findtext(".//{*}title") or reading.notes.title
        if author := about.findtext(".//{*}initial-creator"):
            reading.notes.facts["author"] = author


class _Walk:
    """The place reached in the document."""

    def __init__(self, package: Package, reading: Reading, sections: bool) -> None:
        self.package, self.reading, self.sections = package, reading, sections
        self.place = self.heading = self.marker = ""
        self.tables = 0
        self.counts: dict[str, list[int]] = {}
        roots = [root for root in (package.shared, package.content) if root is not None]
        self.lists = {attribute(style, "name"): style for root in roots for style in root.iter("{*}list-style")}

    def sheets(self, sheets: list[Any]) -> None:
        self.reading.notes.facts["sheet names"] = [attribute(sheet, "name") for sheet in sheets]
        for sheet in sheets:
            hidden = self.package.setting(attribute(sheet, "style-name"), "display") == "false"
            self.place = f"sheet {attribute(sheet, 'name')}" + " (hidden)" * hidden
            self.reading.progress(f"Reading {self.place}", None)
            add_sheet(
                *cells_of(sheet, self.package, self.reading),
                "." if self.reading.unrounded else "",
                self.place,
                self.reading,
            )
            self.attached(sheet)

    def slides(self, slides: list[Any]) -> None:
        check_limit(self.reading.limits, "pages", len(slides))
        self.reading.notes.facts["slides"] = len(slides)
        for number, slide in enumerate(slides, 1):
            hidden = self.package.setting(attribute(slide, "style-name"), "visibility") == "hidden"
            self.place, self.heading = f"slide {number}" + " (hidden)" * hidden, ""
            self.blocks(sorted(slide, key=lambda shape: attribute(shape, "class") != "title"))

    def blocks(self, parent: Any) -> None:
        for block in parent:
            match tag_of(block):
                case "p" | "h":
                    self.paragraph(block)
                case "list":
                    self.items(block, attribute(block, "style-name"), 1)
                case "table":
                    self.table(block)
                case "frame":
                    self.frame(block, inline=False)
                case "annotation":
                    self.comment(block)
                case "notes":
                    for box in block.iter("{*}text-box"):
                        self.reading.add(self.package.all_text(box), "notes", self.place)
                case "changed-region":
                    self.change(block)
                case tag if not tag.endswith("-source"):  # the template of an index
                    self.blocks(block)

    def paragraph(self, paragraph: Any) -> None:
        styles = [attribute(style, "name") for style in self.package.lineage(attribute(paragraph, "style-name"))]
        if text := self.package.text(paragraph):
            text, self.marker = self.marker + text, ""
            self.add(text, tag_of(paragraph) == "h" or "Title" in styles)
        self.attached(paragraph)

    def add(self, text: str, heading: bool) -> None:
        if heading and text:
            self.heading, self.reading.notes.title = text, self.reading.notes.title or text
            self.place = under(text) if self.sections else self.place
        self.reading.add(text, "heading" if heading else "text", self.place)

    def items(self, items: Any, style: str, level: int) -> None:
        """People cite a clause by its number, which the file leaves to be counted."""
        rule = next((one for one in self.lists.get(style, ()) if attribute(one, "level") == str(level)), None)
        continued = level > 1 or attribute(items, "continue-numbering") == "true" or attribute(items, "continue-list")
        counts = self.counts[style] = self.counts.get(style, []) if continued else []
        for item in items:
            if tag_of(item) == "list-item" and len(item) and tag_of(item[0]) != "list":
                counts[:] = [*counts, *[0] * level][:level]
                first = int(attribute(rule, "start-value") or 1)
                counts[-1] = int(attribute(item, "start-value") or (counts[-1] + 1 if counts[-1] else first))
                self.marker = "• " if self.sections else ""
                if form := attribute(rule, "num-format"):
                    outer = counts[-int(attribute(rule, "display-levels") or 1) : -1]
                    number = ".".join([*map(str, outer), numeral(counts[-1], _NUMERALS.get(form, ""))])
                    self.marker = f"{attribute(rule, 'num-prefix')}{number}{attribute(rule, 'num-suffix')} "
            for block in item:
                if tag_of(block) == "list":
                    self.items(block, attribute(block, "style-name") or style, level + 1)
                else:
                    self.blocks([block])
        self.marker = ""

    def table(self, table: Any, chart: bool = False) -> None:
        lines = table.findall(".//{*}table-row")
        if table.find(".//{*}table") is not None or len(lines) < 2 or max(map(len, lines)) < 2:
            self.blocks(table)  # it only lays out the page
            return
        grid, merges, _ = cells_of(table, self.package, self.reading)
        if rows := rows_of(grid, repeat_merged(grid, merges)):
            self.tables += not chart
            place = within(self.place, "chart" if chart else f"table {self.tables}" if self.sections else "")
            self.reading.notes.tables.append(table_of(rows, place, self.heading).model_copy(update={"row_numbers": []}))
        self.attached(table)

    def attached(self, parent: Any) -> None:
        """The frames, shapes and comments that are anchored in it."""
        self.reading.add_omitted(self.package.omitted, self.place)
        for child in parent:
            if tag_of(child) == "frame":
                self.frame(child, inline=True)
            elif tag_of(child) in ("annotation", "custom-shape"):
                self.blocks([child])
            elif len(child):
                self.attached(child)

    def frame(self, frame: Any, inline: bool) -> None:
        if attribute(frame, "class") == "title":
            self.add(" ".join(self.package.all_text(frame).split()), heading=True)
        elif (inner := self.package.embedded(frame)) is not None:
            if tag_of(inner) == "math":
                self.reading.add("" if inline else mathml(inner), "text", self.place)
            elif not self.place.startswith("sheet ") and (numbers := inner.find(".//{*}table")) is not None:
                self.table(numbers, chart=True)
        elif (image := frame.find("{*}image")) is not None and frame.find("{*}table") is None:
            if data := self.package.part(attribute(image, "href")):
                self.reading.pictures.append(Picture(data, self.place))
            self.reading.add(frame.findtext("{*}desc") or frame.findtext("{*}title"), "caption", self.place)
        else:
            self.blocks(frame)

    def comment(self, comment: Any) -> None:
        author = comment.findtext("{*}creator")
        place = within(self.place, f"comment by {author}" if author else "comment")
        self.reading.add(self.package.all_text(comment), "comment", place)

    def change(self, region: Any) -> None:
        if (deleted := region.find("{*}deletion")) is not None:
            author = deleted.findtext(".//{*}creator") or "an unnamed author"
            self.reading.add(f"Deleted: {self.package.all_text(deleted)}", "comment", f"tracked change by {author}")
        self.reading.caveat("It has tracked changes. The text is given with them accepted, and deletions are listed.")
