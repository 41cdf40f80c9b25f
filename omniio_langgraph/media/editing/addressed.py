"""The edits that Word files and decks share. An address names an element, and goes on naming it as others move."""

import json
import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import zip_longest

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.editor import Change, Editor, Image, Options
from omniio_langgraph.media.editing.matching import (
    QUOTED_LETTERS,
    not_found,
    occurrences,
    quoted,
    times,
    within_numbers,
)
from omniio_langgraph.media.editing.operations import Insert, Replace, SetText
from omniio_langgraph.media.editing.package import Package
from omniio_langgraph.media.editing.pen import Pen, paragraph_like
from omniio_langgraph.media.editing.runs import ordinary_text, stretches_of, text_of
from omniio_langgraph.media.editing.tables import (
    add_column,
    cells_of,
    count_spans,
    join_merges,
    leave_merges,
    remove_column,
    row_like,
    rows_of,
    table_of,
)
from omniio_langgraph.media.editing.xml import Element, every, first, local, remove, tag

_HOLDERS = ("tc", "sp", "hdr", "ftr", "txbxContent")  # of paragraphs


class AddressedEditor(Editor):
    def __init__(self, data: bytes, options: Options) -> None:
        super().__init__(options)
        self.package, self.pen = Package(data), Pen()
        self.places: dict[str, Element] = {}
        self._last_after: dict[Element, Element] = {}  # so that several insertions at one address keep their order

    @abstractmethod
    def paragraphs(self, within: Element = None) -> list[Element]:
        """Those that are now in a place, or in the whole file."""

    @abstractmethod
    def place_name(self, address: str) -> str:
        """As a reader would say it."""

    def find(self, address: str) -> Element:
        if (node := self.places.get(address.strip().lower())) is None:
            near = get_close_matches(address, self.places, n=3, cutoff=0.4) or list(self.places)[:3]
            raise MediaError(f"Nothing has the address {address[:60]!r}. The nearest are: {', '.join(near)}.")
        if not _is_present(node):
            raise MediaError(f"{address} was removed by an earlier edit. Put this one before that.")
        return node

    def column(self, address: str) -> Element:
        """For an address such as t1.c2, that cell of the table's fullest row. Otherwise None."""
        if not (found := re.fullmatch(r"(t\d+|s\d+\.shape\d+)\.c(\d+)", address.strip().lower())):
            return None
        self.find(found[1])
        named = (re.fullmatch(rf"({found[1]}\.r\d+)\.c\d+", name) for name in self.places)
        rows = Counter(cell[1] for cell in named if cell and _is_present(self.places[cell[1]]))
        return self.find(f"{max(rows, key=rows.__getitem__, default=f'{found[1]}.r1')}.c{found[2]}")

    def replace(self, edit: Replace, elsewhere: int = 0) -> Change:
        """`elsewhere` counts the occurrences that were not in paragraphs."""
        paragraphs = self.paragraphs(self.find(edit.at) if edit.at else None)
        self.remarks += within_numbers(
            edit.find, (ordinary_text(one) for one in paragraphs if occurrences(edit.find, text_of(one)))
        )
        if not (count := elsewhere + sum(self.pen.replace(one, edit.find, edit.replacement) for one in paragraphs)):
            raise not_found(edit.find, self.addressed_texts(paragraphs), edit.at)
        what = (
            f"{quoted(edit.find)} is now {quoted(edit.replacement)}"
            if edit.replacement
            else f"removed {quoted(edit.find)}"
        )
        return Change(self.place_name(edit.at) if edit.at else "", f"{what} ({times(count)})")

    def addressed_texts(self, paragraphs: Iterable[Element]) -> Iterator[tuple[str, str]]:
        addresses = {node: address for address, node in self.places.items()}
        return ((addresses.get(one, ""), text_of(one)) for one in paragraphs)

    def set_text(self, edit: SetText) -> Change | None:
        node = self.find(edit.at)
        paragraphs = [node] if local(node) == "p" else self.paragraphs(node)
        if not paragraphs or len({one.getparent() for one in paragraphs}) > 1 or local(node) in ("tr", "tbl", "sld"):
            raise MediaError(f"{edit.at} is not one piece of text. Name a paragraph, a cell or a shape.")
        old, new = "\n".join(map(text_of, paragraphs)), "".join(edit.value)
        if old == new:
            return None
        if local(node) == "p" or (len(paragraphs) == 1 and (isinstance(edit.value, list) or "\n" in old)):
            self.pen.rewrite(paragraphs[0], edit.value)
        elif isinstance(edit.value, list):
            raise MediaError(f"{edit.at} has several paragraphs. Name one, or give one string with a line for each.")
        else:
            self.set_lines(paragraphs, new.split("\n"))
        what = f"{quoted(old)} is now {quoted(new)}" if old.strip() else f"added {quoted(new)}"
        shared = next(at for at, (one, other) in enumerate(zip_longest(old, new)) if one != other)
        if shared > QUOTED_LETTERS // 2:
            start = old.rfind(" ", 0, shared - 15) + 1  # or the quotations would end before they differ
            what = f"{quoted('…' + old[start:])} is now {quoted('…' + new[start:])}"
        return Change(self.place_name(edit.at), what)

    def set_lines(self, paragraphs: list[Element], lines: list[str]) -> None:
        for paragraph, line in zip(paragraphs, lines, strict=False):
            self.pen.rewrite(paragraph, line)
        for line in lines[len(paragraphs) :]:
            self.put_beside(paragraphs[-1], paragraph_like(paragraphs[-1], line))
        for paragraph in paragraphs[len(lines) :]:
            self.pen.drop(paragraph)

    def insert(self, edit: Insert) -> Change:
        before, cells = edit.where == "before", [edit.value] if isinstance(edit.value, str) else edit.value
        if (heading := self.column(edit.at)) is not None:
            last: Element = heading if before else self._last_after.get(heading, heading)
            add_column(last, cells, self.pen, before=before)
            self._last_after |= {} if before else {heading: last.getnext()}
            return Change(self.place_name(edit.at), f"added a column {edit.where} it, {quoted(' | '.join(cells))}")
        node = self.find(edit.at)
        model = self.find(edit.like) if edit.like else node
        if local(node) == "tr" == local(model):
            self.put_beside(node, row := row_like(model, cells), before=before)
            join_merges(row)
            count_spans(table_of(row))
            return Change(self.place_name(edit.at), f"added a row {edit.where} it, {quoted(' | '.join(cells))}")
        if local(node) in _HOLDERS and (held := self.paragraphs(node)):
            node = held[0 if before else -1]
        if not edit.like:
            model = first(node, "self::*[local-name()='p'] | self::w:tbl/preceding-sibling::w:p[1]")
        elif local(model) in _HOLDERS:
            model = next(iter(self.paragraphs(model)), None)
        if local(node) not in ("p", "tbl") or model is None or local(model) != "p":
            raise MediaError(
                f"Nothing can be inserted at {edit.at}. Name a paragraph or a row, and its like in `like`."
            )
        lines = edit.value.split("\n") if isinstance(edit.value, str) else edit.value
        for line in lines:
            self.put_beside(node, paragraph_like(model, line), before=before)
        return Change(self.place_name(edit.at), f"added {quoted(' '.join(lines))} {edit.where} it")

    def put_beside(self, node: Element, block: Element, *, before: bool = False) -> None:
        if before:
            node.addprevious(block)
        else:
            last: Element = self._last_after.get(node, node)
            last.addnext(block)
            self._last_after[node] = block
        self.pen.added(block)

    def delete(self, address: str) -> Change:
        if (heading := self.column(address)) is not None:
            remove_column(heading, self.pen)
            return Change(self.place_name(address), "removed")
        node = self.find(address)
        words = " ".join(map(text_of, self.paragraphs(node))).strip()
        table = table_of(node) if local(node) == "tr" else None
        if table is not None and len(rows_of(table)) == 1:
            node = first(node, "ancestor::*[self::w:tbl or self::p:graphicFrame][1]")
        elif table is not None:
            leave_merges(node, self.pen)
        ends = every(node, ".//w:fldChar/@w:fldCharType")
        if ends.count("begin") != ends.count("end"):
            raise MediaError(f"{address} holds one end of a field, such as a table of contents. Remove that in Word.")
        part, links = self.package.part_of(node), every(node, ".//@r:*")
        if local(node) in ("tc", "hdr", "ftr", "txbxContent"):
            self.set_lines(self.paragraphs(node), [""])
        else:
            self.pen.drop(node)
        if table is not None:
            count_spans(table)
        self.package.unlink(part, *links)
        return Change(self.place_name(address), f"removed {quoted(words)}" if words else "removed")

    def add_image(self, part: str, image: Image) -> str:
        """The id by which the part can show it."""
        pattern = f"{self.package.main.partition('/')[0]}/media/image{{}}.{image.format}"
        return self.package.link(part, self.package.add(pattern, image.data, f"image/{image.format}"), "image")

    def swap_image(self, picture: Element, image: Image) -> None:
        part, blip = self.package.part_of(picture), first(picture, ".//a:blip")
        links = every(blip, ".//@r:*")
        remove(*every(blip, "a:extLst | ../a:srcRect"))  # the old picture's SVG, and its crop
        blip.attrib.pop(tag("r:link"), None)
        blip.set(tag("r:embed"), self.add_image(part, image))
        self.package.unlink(part, *links)

    def name_paragraphs(self, address: str, holder: Element, paragraphs: list[Element]) -> None:
        self.places[address] = holder
        self.places |= {f"{address}.p{number}": one for number, one in enumerate(paragraphs, 1)}

    def name_table(self, address: str, table: Element) -> None:
        for down, row in enumerate(rows_of(table), 1):
            self.places[f"{address}.r{down}"] = row
            for across, cell in enumerate(cells_of(row), 1):
                own = every(cell, "w:p | w:sdt/w:sdtContent/w:p | a:txBody/a:p")
                self.name_paragraphs(f"{address}.r{down}.c{across}", cell, own)

    def text_lines(self, addresses: Iterable[str]) -> Iterator[tuple[str, str]]:
        """The outline's line for each paragraph among these. The only one of a cell or shape goes by its holder."""
        for address in addresses:
            if local(node := self.places[address]) != "p":
                continue
            holder, text = address.removesuffix(".p1"), text_of(node)
            is_only = holder != address and holder in self.places and f"{holder}.p2" not in self.places
            parts = [text[start:end] for start, end in stretches_of(node)]
            if text.strip() or is_only:
                yield holder if is_only else address, json.dumps(parts if parts[1:] else text, ensure_ascii=False)


def _is_present(node: Element) -> bool:
    return [node, *node.iterancestors()][-1] is node.getroottree().getroot()
