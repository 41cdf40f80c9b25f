"""Finding phrases and patterns in a page's text, however it is cased, spaced or broken into lines."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.matching import quoted

UNMISTAKABLE = 8  # letters; OCR drops spaces, so a phrase this long is taken even where it runs into another word
_KINDS = Path(__file__).parent.parent / "templates/private_details.yaml"
_IGNORED = frozenset("-‐‑‒–—\xad\u200b\u200c\u200d\ufeff()")
_AS_TYPED = str.maketrans("‘’“”", "''\"\"")
_ALIKE_TO_OCR = str.maketrans("01i|5,", "ollls.")
_START, _END = "\x01", "\x02"


class Hit(NamedTuple):
    term: str  # what found it, as the user is told
    start: int
    end: int


class Search:
    def __init__(
        self, phrases: Sequence[str], patterns: Sequence[str] = (), kinds: Sequence[str] = (), keep: Sequence[str] = ()
    ) -> None:
        if empty := [phrase for phrase in [*phrases, *keep] if not _folded(phrase)[0]]:
            raise MediaError(f"{empty[0]!r} has nothing to search for. Give words or figures.")
        self.phrases, self._keep = {quoted(phrase): phrase for phrase in phrases}, keep
        if len(self.phrases) < len(set(phrases)):  # long ones that begin alike
            self.phrases = {f"“{phrase}”": phrase for phrase in phrases}
        self.patterns = {f"the pattern {quoted(one)}": one for one in patterns} | {one: _kinds()[one] for one in kinds}
        self.terms = [*self.phrases, *self.patterns]
        self._engine: Any = None
        self.hits("?")  # a wrong pattern fails before any page is read

    def hits(self, text: str, *, by_ocr: bool = False) -> list[Hit]:
        folded = _folded(text, by_ocr)
        found = [Hit(term, *span) for term, one in self.phrases.items() for span in _spans(one, text, folded, by_ocr)]
        found += [Hit(term, *span) for term, one in self.patterns.items() for span in self._matches(one, text)]
        kept = [span for one in self._keep for span in _spans(one, text, folded, by_ocr)]
        letters = {at for start, end in kept for at in range(start, end)}
        return [
            one for one in found if any(at not in letters for at in range(*one[1:]) if text[at].isalnum()) or not kept
        ]

    def without(self, text: str, stand_in: str) -> str:
        gone = {at for hit in self.hits(text) for at in range(hit.start, hit.end)}
        return "".join(one if at not in gone else stand_in * (at - 1 not in gone) for at, one in enumerate(text))

    def remnants(self, text: str) -> Iterator[str]:
        """Words that hold a capitalised part of a phrase: a surname by itself, or within an address."""
        parts = {
            _folded(word)[0]
            for one in self.phrases.values()
            for word in re.findall(r"\b[^\W\d]{3,}", one)
            if word[0].isupper()
        }
        kept = {_folded(word)[0] for one in self._keep for word in one.split()}
        for word in dict.fromkeys(re.findall(r"\w[\w@.]*\w", text) if parts else ()):
            folded = _folded(word)[0]
            if folded not in kept and any(folded == part or (len(part) > 4 and part in folded) for part in parts):
                yield word

    def _matches(self, pattern: str, text: str) -> Iterator[tuple[int, int]]:
        """By DuckDB's RE2, whose time is linear whatever the pattern. It gives no places, so each match is marked."""
        import duckdb

        self._engine = self._engine or duckdb.connect(config={"enable_external_access": False, "threads": 1})
        plain = re.sub("[\x00-\x02\xa0\u202f\u2009\ud800-\udfff]", " ", text)
        try:
            query = self._engine.execute("SELECT regexp_replace(?, ?, ?, 'g')", [plain, pattern, rf"{_START}\0{_END}"])
        except duckdb.Error as error:
            cause = str(error).partition(": ")[2][:100]
            raise MediaError(f"{quoted(pattern)} is no RE2 pattern ({cause}). RE2 has no lookaround.") from None
        for number, found in enumerate(re.finditer(f"{_START}([^{_END}]*){_END}", query.fetchone()[0])):
            if found[1].strip():
                yield found.start() - 2 * number, found.start() - 2 * number + len(found[1])


def _spans(phrase: str, text: str, folded: tuple[str, list[int]], by_ocr: bool) -> Iterator[tuple[int, int]]:
    """Whole words only, so that Ann is not found in Annual."""
    wanted, (letters, places) = _folded(phrase, by_ocr)[0], folded
    at = letters.find(wanted)
    while at >= 0:
        start, end = places[at], places[at + len(wanted) - 1] + 1
        is_inside = _joined(text[start - 1 : start], text[start]) or _joined(text[end - 1], text[end : end + 1])
        if is_found := not is_inside or (by_ocr and len(wanted) >= UNMISTAKABLE):
            yield start - (text[start - 1 : start] == "(" == phrase[0]), end
        at = letters.find(wanted, at + (len(wanted) if is_found else 1))


def _joined(one: str, other: str) -> bool:
    """A footnote's number is no part of a name, and some scripts have no spaces between words."""
    is_spaced = max(one, other) < "\u0e00" or "\u1e00" <= max(one, other) < "\u2000"
    return is_spaced and ((one.isalpha() and other.isalpha()) or (one.isdecimal() and other.isdecimal()))


def _folded(text: str, by_ocr: bool = False) -> tuple[str, list[int]]:
    """What is compared, and where each of its letters came from."""
    parts = list(map(_fold, text))
    letters = "".join(parts)
    return letters.translate(_ALIKE_TO_OCR) if by_ocr else letters, [at for at, one in enumerate(parts) for _ in one]


@cache
def _fold(letter: str) -> str:
    plain = unicodedata.normalize("NFKD", letter.translate(_AS_TYPED)).casefold()
    return "".join(one for one in plain if not (one.isspace() or one in _IGNORED or "\u0300" <= one <= "\u036f"))


@cache
def _kinds() -> dict[str, str]:
    return dict(yaml.safe_load(_KINDS.read_text("utf-8")))
