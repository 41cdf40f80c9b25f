"""Roman numerals in English, told from the words and initials that are spelt like them."""

import re
from itertools import pairwise

from omniio_langgraph.text.aloud.words import DASH, after, before, cardinal, listed, ordinal, year
from omniio_langgraph.text.sentences import STOP_WORDS

SMALL = r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})(?<=[IVX])"
_ANY = r"(?=[IVXLCDM])M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLCDM])"
_NUMERAL = re.compile(rf"\b({_ANY})(?:({DASH}| and | to | or )({SMALL})(?<! I))?(?![\w&]|['’](?!s\b)\w|\.\w)")
_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def value_of(numeral: str) -> int:
    values = [_VALUES[letter] for letter in numeral.upper()]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))


def roman_numerals(text: str) -> str:
    text = re.sub(r"\bWW ?(II|I|1|2)\b", r"World War \1", text)
    text = re.sub(rf"\b({SMALL})(?:th|st|nd|rd|(?<=\w\w)(?= [Cc]entury))\b", lambda m: ordinal(value_of(m[1])), text)
    text = re.sub(rf"\b(?={SMALL.lower()}\b)[ivx]{{2,}}\b(?<!xx)", lambda m: cardinal(value_of(m[0])), text)
    return _NUMERAL.sub(_numeral, text)


def _numeral(match: re.Match[str]) -> str:
    numeral, link, last = match.groups()
    value, link = value_of(numeral), link if link and link.strip().isalpha() else " to "
    if value < 40 and _is_a_rulers(match):
        return f"the {ordinal(value)}" + (f"{link}the {ordinal(value_of(last))}" if last else "")
    if _is_numbering(match) or (value < 40 and len(numeral) > 1 and _stands_alone(match)):
        return cardinal(value) + (f"{link}{cardinal(value_of(last))}" if last else "")
    if not last and len(numeral) > 3 and 1500 <= value < 2100:
        return year(value)
    return "I V" if match[0] == "IV" else match[0]  # a drip


def _is_numbering(match: re.Match[str]) -> bool:
    """As in "Part II". But "Part C" is a letter, and "the part I like" a person."""
    numeral, word = match[1], before(match).removesuffix("s") if match[3] else before(match)
    if not {word, before(match)} & listed("numbered") or numeral == "L" or re.search("[CDM]", numeral):
        return False
    if numeral != "I" or match[3] or (before(match, 2), word) == ("world", "war"):
        return True
    is_named = _word_before(match).istitle() and before(match, 2) not in listed("determiners") and word != "mark"
    return is_named or (not after(match) and match.string[match.end() :][:1] in ("", ".", ":", ")"))


def _is_a_rulers(match: re.Match[str]) -> bool:
    """As in "Henry VIII". But not "I told Henry I was late", nor "John V. Smith"."""
    is_titled, rest = before(match, 2) in listed("rulers"), match.string[match.end() :][:30]
    is_named = before(match) in listed("reigned") or (
        len(match[1]) > 1 and before(match, 2) in listed("reigned") and before(match) not in listed("numbered")
    )
    if not _word_before(match).istitle() or not (is_titled or is_named):
        return False
    if len(match[1]) > 1:
        return True
    if surname := re.match(r"\. ([A-Z]\w+)", rest):
        return is_titled or surname[1].lower() in STOP_WORDS
    is_subject = not before(match, 2).isalpha() or before(match, 2) in ("of", "under")
    return match[1] != "I" or is_titled or is_subject or after(match)[:1] in ([], ["of"])


def _stands_alone(match: re.Match[str]) -> bool:
    """II and VIII spell nothing else. IV, VI, XI and XXX do, so they need a name before them."""
    if match[1] not in ("IV", "VI", "XI", "XX", "XXX"):
        return True
    return _word_before(match).istitle() and before(match) not in STOP_WORDS and match[1] != "XXX"


def _word_before(match: re.Match[str]) -> str:
    found = re.search(r"(\w+) $", match.string[max(match.start() - 30, 0) : match.start()])
    return found[1] if found else ""
