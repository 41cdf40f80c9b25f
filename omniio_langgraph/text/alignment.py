"""Matching written words to those that a transcriber heard."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise

from unicode_rbnf import RbnfEngine

# The scripts with no spaces between words: Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uff00-\uff9f"
_CHARACTERS = "\u3040-\u30ff\u3400-\u9fff"
_PIECE = rf"[^\s{_CHARACTERS}]+"
_TIE = r"(?:(?<=[\d«])[\xa0\u202f]|[\xa0\u202f](?=[!?:;»]))"  # the no-break spaces in "3 700 €" and "Oui !"
_WORD = re.compile(rf"[「（“]*[{_CHARACTERS}][、。，！？：；」）”]*|{_PIECE}(?:{_TIE}{_PIECE})*")
_CLOSES_UP = re.compile(rf"[{UNSPACED}]")


def words_in(text: str) -> list[str]:
    """With their punctuation. In Chinese and Japanese each character is one.

    A word keeps the space after it where the script alone would not put that back.
    """
    found = list(_WORD.finditer(text))
    spaced = (one.end() < after.start() and not gap_between(one[0], after[0]) for one, after in pairwise(found))
    return [one[0] + " " * keeps for one, keeps in zip(found, [*spaced, False], strict=False)]


def gap_between(before: str, after: str) -> str:
    return "" if before.endswith(" ") or _CLOSES_UP.match(before[-1:]) or _CLOSES_UP.match(after) else " "


def as_text(words: Iterable[str]) -> str:
    text = ""
    for word in words:
        text += gap_between(text, word) + word if text else word
    return text.rstrip()


def folded(word: str) -> str:
    """Its letters alone, in lower case and without accents. Numbers are spelt, so that "20%" meets "twenty percent"."""
    plain = unicodedata.normalize("NFKD", word).casefold().replace("%", "percent").replace("&", "and")
    spelt = re.sub(r"[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12}", lambda number: _spelt(number[0]), plain)
    return "".join(letter for letter in spelt if letter.isalnum())


def align(written: Sequence[str], heard: Sequence[str]) -> list[int | None]:
    """For each written word, the heard word that it is, or that stands alone in its place."""
    places: list[int | None] = [None] * len(written)
    matcher = SequenceMatcher(None, list(map(folded, written)), list(map(folded, heard)), autojunk=len(heard) > 3000)
    for kind, first, last, start, end in matcher.get_opcodes():
        if kind == "equal" or (last - first == end - start <= 3 and last - first < len(written)):
            places[first:last] = range(start, end)
    return places


def _spelt(digits: str) -> str:
    return _english().format_number(int(digits.replace(",", ""))).text


@cache
def _english() -> RbnfEngine:
    return RbnfEngine.for_language("en")
