"""Whether a date, a time or a street number is one that the writer was given."""

import re
from functools import cached_property

from omniio_langgraph.providers.model.figures import KnownFigures
from omniio_langgraph.text.spellings import MONTHS, english_names, foreign_names, spells

_RELATIVE = {"ton", "tom"}  # tonight and tomorrow, which are known only in English


class KnownDates:
    """Those of a text in lower case."""

    def __init__(self, text: str, figures: KnownFigures, *, is_english: bool) -> None:
        self._text, self._figures, self._is_english = text, figures, is_english
        self._names = english_names(text)
        for parts in set(re.findall(r"(\d\d?)[-/.](\d\d?)(?=[-/.]\d|\.)|(\d\d?)月|\b\d{4}-(\d\d)\b", text)):
            self._names |= {MONTHS[int(part) - 1] for part in parts if part and 1 <= int(part) <= len(MONTHS)}

    def holds(self, kind: str, span: str, basis: str = "") -> bool:
        """`basis` is a quotation that may spell it."""
        if kind == "date" and not self._has_names(english_names(span)):
            return False
        numbers = [int(digits[:15]) for digits in re.findall(r"\d+", span)]
        if kind != "time":
            return all(self._has(number, basis) for number in numbers)
        if basis and numbers[1:] in ([15], [30], [45]):  # "halb acht" is half past seven
            hours = {numbers[0] % 12, numbers[0] % 12 + 1}
            if len(basis.split()) > 1 and any(spells(basis, hour, is_quoted=True) for hour in hours):
                return True
        return all(not n or self._has(n, basis) or (n < 24 and self._has((n + 12) % 24, basis)) for n in numbers)

    def _has(self, number: int, basis: str) -> bool:
        return number in self._figures.stated or self._figures.spells(number, basis)

    def _has_names(self, names: set[str]) -> bool:
        """In a language whose names we do not know, only the digits can be compared."""
        names = names - self._names - (set() if self._is_english else _RELATIVE)
        return not names or names <= self._foreign or not (self._is_english or self._names or self._foreign)

    @cached_property
    def _foreign(self) -> set[str]:
        return foreign_names(self._text)
