"""Reading HTML, and Markdown by way of it. The whole page is kept, menus and all: the user chose this file."""

import re
from typing import Any

from lxml import html

from omniio_langgraph.media.content.notes import PassageKind
from omniio_langgraph.media.reading.equations import mathml
from omniio_langgraph.media.reading.grids import rows_of, table_of
from omniio_langgraph.media.reading.marks import OMITTED, Mark, Run, mark_of_style, marked, settled
from omniio_langgraph.media.reading.reading import Reading, under, within
from omniio_langgraph.media.reading.word_styles import numeral

WIDEST_SPAN = 1000  # as in browsers
# Not the whole head: where a page leaves out <body>, the parser puts its opening sections there.
_UNSEEN = {"title", "script", "style", "template", "svg"}
_MARKS: dict[str, Mark] = {"sup": "raised", "sub": "lowered", "s": "struck", "strike": "struck", "del": "struck"}
_MATH = ("math", "mml:math", "m:math")
_CLASS_RULE = re.compile(r"(?:\A|[},/])\s*+[a-z]*+\.([\w-]++)\s*+\{([^{}]*+)")  # only one with no further condition
_CONDITIONAL = re.compile(r"@media[^{}@]*+\{(?:[^{}@]*+\{[^{}]*+\})*+\s*+\}")
_CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # which lxml reads, but will not be given
_NUMERALS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "pre", "blockquote", "table", "tr", "td", "th"}
_BLOCKS |= {"section", "article", "main", "aside", "nav", "header", "footer", "figure", "figcaption", "address"}
_BLOCKS |= {"form", "fieldset", "legend", "details", "summary", "button", "option", "caption", "hr", "body"}


def read_markdown(text: str, reading: Reading, place: str = "") -> None:
    """With a `place`, everything is cited by that and not by its section."""
    from omniio_langgraph.media.reading.markdown_rules import as_html

    if front := re.match(r"---\n(\w+:.*?)\n---\n", text, re.DOTALL):
        reading.add(front[1], "text", "front matter")
        text = text[front.end() :]
    # List<String> in a sentence is not a tag, so HTML is allowed only where some is closed.
    options = {"html": bool(re.search(r"</\w+>|<br\s*/?>|<img |<!--", text)), "breaks": bool(place)}
    read_html(as_html(text, options), reading, place)


def read_html(text: str, reading: Reading, place: str = "", css: str = "") -> None:
    """`css` is that of the style sheets that it links to."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = html.document_fromstring(text.encode() + b"<p></p>", parser)
    reading.notes.title = reading.notes.title or " ".join((root.findtext("head/title") or "").split())
    for description in root.xpath("head/meta[@name='description']/@content"):
        reading.add(description, "text", "page description")
    _mark(root, css)
    _Walk(reading, place).block(root)


def _mark(root: Any, css: str) -> None:
    """Writes out equations, and signs the text that is raised, lowered, struck out or hidden."""
    for equation in list(root.iter(*_MATH)):
        equation.text, equation[:] = mathml(equation), []
    for copy in root.xpath("//*[@class='katex-html']"):  # the same equation again, laid out for the eye
        copy.drop_tree()
    rules = _CLASS_RULE.findall(_CONDITIONAL.sub("", css + "".join(root.xpath("//style/text()"))))
    classes = {name: mark for name, rule in rules if (mark := mark_of_style(rule))}
    found = []
    for element in root.xpath(f"//*[{' or '.join(f'self::{tag}' for tag in _MARKS)} or @style or @class]"):
        own = [_MARKS.get(element.tag), mark_of_style(element.get("style", ""))]
        marks = [*own, *map(classes.get, element.get("class", "").split())]
        found += [(mark, element) for mark in marks if mark and (mark != "hidden" or _is_within_a_line(element))][:1]
    found += (("equation", equation) for equation in root.iter(*_MATH))
    for mark, element in sorted(found, key=lambda pair: pair[0] not in OMITTED):
        for inner in element.iter():
            inner.text = marked(_CONTROL.sub(" ", inner.text or ""), mark)
            if inner is not element:
                inner.tail = marked(_CONTROL.sub(" ", inner.tail or ""), mark)


def _is_within_a_line(element: Any) -> bool:
    """A hidden block is a tab or a fold that a click opens, and a hidden equation has a picture in its place."""
    return not any(inner.tag in _BLOCKS or inner.tag in _MATH for inner in element.iter())


class _Walk:
    def __init__(self, reading: Reading, place: str) -> None:
        self.reading, self.fixed_place = reading, place
        self.heading, self.marker, self.words, self.tables = "", "", list[str](), 0
        self.omitted: list[Run] = []
        self.counts: dict[Any, int] = {}  # by list

    @property
    def place(self) -> str:
        return self.fixed_place or under(self.heading)

    def flush(self, kind: PassageKind = "text") -> None:
        text, self.words = _tidy(self.words, self.omitted), []
        if text and kind == "heading":
            self.heading, self.reading.notes.title = text, self.reading.notes.title or text
        if text:
            self.reading.add(self.marker + text, kind, self.place)
            self.marker = ""
        self.reading.add_omitted(self.omitted, self.place)

    def block(self, element: Any) -> None:
        tag = element.tag
        if tag in _UNSEEN:
            return
        if tag in _BLOCKS:
            self.flush()
        if tag == "pre":
            self.reading.add(settled(element.text_content(), self.omitted), "code", self.place)
            return
        if tag == "table" and self.table(element):
            return
        if tag == "li":
            self.marker = f"{self.number(element)}. " if element.getparent().tag == "ol" else "• "
        elif tag == "img":
            self.reading.add(element.get("alt"), "caption", self.place)
        self.words.append("\0" if tag == "br" else element.text or "")
        for child in element:
            self.block(child)
            self.words.append(child.tail or "")
        if tag == "a" and (address := element.get("href", "")).startswith("http") and address != element.text:
            self.words.append(f" ({address})")
        if tag in _BLOCKS:
            self.flush("heading" if tag in _HEADINGS else "text")

    def number(self, item: Any) -> str:
        """By which people cite a clause."""
        parent = item.getparent()
        stated = item.get("value") or ("" if parent in self.counts else parent.get("start", ""))
        self.counts[parent] = int(stated) if re.fullmatch("[0-9]{1,6}", stated) else self.counts.get(parent, 0) + 1
        return numeral(self.counts[parent], _NUMERALS.get(parent.get("type"), ""))

    def table(self, table: Any) -> bool:
        """False for a table that only lays out the page."""
        rows = [row.xpath("td|th") for row in table.xpath("tr|*/tr")]
        if (
            len(rows) < 2
            or max(map(len, rows)) < 2
            or table.xpath(".//table|.//h1|.//h2|self::*[@role='presentation']")
        ):
            return False
        cells: list[dict[int, str]] = [{} for _ in rows]
        spanned: dict[int, set[int]] = {}
        for top, row in enumerate(rows):
            left = 0
            for cell in row:
                while left in cells[top]:
                    left += 1
                across, down = (_span(cell.get(name, "")) for name in ("colspan", "rowspan"))
                text = _cell_text(cell, self.omitted)
                for at in range(top, min(top + down, len(rows))):
                    cells[at] |= dict.fromkeys(range(left, left + across), text)
                    spanned.setdefault(at, set()).update(range(left + 1, left + across))
        grid = [[row.get(at, "") for at in range(max(row, default=-1) + 1)] for row in cells]
        if found := rows_of(grid, spanned):
            self.tables += 1
            title = _tidy(table.xpath("caption//text()"), self.omitted) or self.heading
            self.reading.notes.tables.append(table_of(found, within(self.place, f"table {self.tables}"), title))
        return True


def _span(text: str) -> int:
    return min(max(int(text), 1), WIDEST_SPAN) if text.isdecimal() else 1


def _cell_text(cell: Any, omitted: list[Run]) -> str:
    for item in cell.iter("br", "p", "div", "li"):
        item.tail = " " + (item.tail or "")
    return _tidy(cell.xpath(".//text()[not(parent::script or parent::style)]|.//img/@alt"), omitted)


def _tidy(words: list[str], omitted: list[Run]) -> str:
    """NUL, which HTML cannot hold, stands for a line break."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in settled("".join(words), omitted).split("\0"))))
