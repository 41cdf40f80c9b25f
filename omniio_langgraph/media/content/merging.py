"""Mail merge: cards with `{{column}}` fields, filled from each row of a table. A value is only ever text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from lxml import html

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.content.base import strings_in, with_strings
from omniio_langgraph.media.content.cards import Card, Cards
from omniio_langgraph.media.content.markup import parse_fragment, without_controls

NUMBER = "#"  # the field that counts the rows, from 1
SHORT = 32  # characters. A column that is usually no longer, such as one of names, is meant for one line
_FIELD = re.compile(r"\{\{ *([^{}\n]{1,200}?) *\}\}")
_IN_A_STYLE = re.compile(r"[\w#.,% -]*")
_UNMARKED = ("x-chart", "x-diagram", "x-math", "x-qr", "x-icon", "svg")


class Merge:
    """Raises MediaError for a field that is no column."""

    def __init__(self, cards: Cards, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self._cards, keys = cards, [_key(name) for name in header]
        if long := next((number for number, row in enumerate(rows, 1) if any(row[len(keys) :])), None):
            raise MediaError(f"Row {long} has more cells than the {len(keys)} columns. The first of `rows` names them.")
        padded = ([*row, *[""] * len(keys)] for row in rows if any(cell.strip() for cell in row))
        self.rows = [
            {NUMBER: str(number)} | {key: without_controls(cell).strip() for key, cell in zip(keys, row, strict=False)}
            for number, row in enumerate(padded, 1)
        ]
        named = [name for text in strings_in(cards.model_dump(include={"cards"})) for name in _FIELD.findall(text)]
        self.fields = {_key(name): name for name in named if _key(name) in (NUMBER, *keys)}
        if unknown := [name for name in named if _key(name) not in self.fields and "\\" not in name]:
            raise MediaError(f"The field {{{{{unknown[0]}}}}} is no column. {suggestion('', header)}")
        if not self.rows or not self.fields or _FIELD.search(cards.css):
            raise MediaError(
                f"A merge needs rows, and fields such as {{{{{next(iter(header), 'Name')}}}}} in a card and not in "
                f"`css`. There are {len(self.rows)} row(s), and the cards have {len(self.fields)} field(s)."
            )
        # Whether a row may change what lies behind its words.
        self.restyles = any(re.search(r"=\s*[\"']?[^\"'<>]*\{\{", card.html) for card in cards.cards)
        self._short = {key for key in self.fields if median(len(row[key]) for row in self.rows) <= SHORT}

    def gaps(self) -> Iterator[str]:
        for key, name in self.fields.items():
            if empty := [str(number) for number, row in enumerate(self.rows, 1) if not row[key]]:
                listed = ", ".join(empty[:10]) + ", and others" * (len(empty) > 10)
                yield f"{name} is empty in {len(empty)} of the {len(self.rows)} rows: {listed}."

    def name_of(self, row: Mapping[str, str]) -> str:
        """The first of its columns that the cards show."""
        return next((value for key, value in row.items() if key in self.fields and key != NUMBER and value), "")

    def filled(self, row: Mapping[str, str]) -> Cards:
        cards = [
            Card.model_validate(
                with_strings(card.model_dump(exclude={"html"}), lambda text: _text(text, row))
                | {"html": self._written(card.html, row)}
            )
            for card in self._cards.cards
        ]
        return self._cards.model_copy(update={"cards": cards})

    def _written(self, markup: str, row: Mapping[str, str]) -> str:
        if not _FIELD.search(markup):
            return markup
        body = parse_fragment(markup)
        for element in list(body.iter()):
            if element.tag == "style" and _FIELD.search(element.text or ""):
                raise MediaError("A field cannot stand in <style>. Put it in a `style` or a `class` attribute.")
            own = " ".join([element.text or "", *(child.tail or "" for child in element)])
            if (keys := set(map(_key, _FIELD.findall(own)))) and element.tag not in _UNMARKED:
                is_line = keys <= self._short and len(_FIELD.sub("", own).strip()) <= SHORT
                element.set("data-field", "line" if is_line else "block")
            element.text = element.text and _text(element.text, row)
            for child in element:
                child.tail = child.tail and _text(child.tail, row)
            for name, value in element.items():
                if name.replace("-", "").isalnum() and _FIELD.search(value):
                    element.set(name, _text(value, row, is_style=name == "style"))
        for empty in body.xpath('.//img[@src=""] | .//x-qr[not(normalize-space())]'):
            empty.drop_tree()
        return str(html.tostring(body, encoding="unicode"))


def _key(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def _text(text: str, row: Mapping[str, str], *, is_style: bool = False) -> str:
    def value(field: re.Match[str]) -> str:
        found = row.get(_key(field[1]), field[0])
        if is_style and not _IN_A_STYLE.fullmatch(found):
            raise MediaError(
                f"{found[:40]!r} cannot stand in a style. Give {field[1]} a colour's name or code, or a length."
            )
        return found

    return _FIELD.sub(value, text)
