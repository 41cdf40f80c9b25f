"""Numbers, months and weekdays as other languages spell them, from the Unicode CLDR. Texts are in lower case."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import yaml
from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

COMMON = ("de", "es", "fr", "it", "nl", "pt", "ru", "zh", "ja")
MORE = (
    "ar",
    "cs",
    "da",
    "el",
    "fa",
    "fi",
    "he",
    "hi",
    "hu",
    "id",
    "ko",
    "no",
    "pl",
    "ro",
    "sv",
    "th",
    "tr",
    "uk",
    "vi",
)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SHORTEST_WORD = 4  # letters. Shorter number words are other words elsewhere
_ALSO_ENGLISH = {"once", "cent", "seize", "doze", "to", "on", "en", "a", "in", "her", "fire", "due", "net", "mil", "be"}
_ENGLISH_NAMES = re.compile(
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?|tonight|tomorrow)"
    r"(?![a-z])"
)
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")
_HAN_NUMERAL = "[〇零一二两三四五六七八九十百千万亿億\\d]"


def spells(text: str, value: float, *, is_quoted: bool = False) -> bool:
    """Whether the text has this whole number in words. A short quotation is searched in more languages."""
    if value != int(value) or not 0 <= value < 1e12:
        return False
    words = _spellings(int(value), COMMON + MORE if is_quoted else COMMON)
    return any(_has(text, word) for word in words if is_quoted or len(word) >= SHORTEST_WORD or _UNSPACED.match(word))


def english_names(text: str) -> set[str]:
    """Its months and days, each by its first three letters."""
    return {name[:3] for name in _ENGLISH_NAMES.findall(text)}


def foreign_names(text: str) -> set[str]:
    """The same, for those that it names in another language."""
    return {english for name, english in _calendar() if _has(text, name)}


def _has(text: str, word: str) -> bool:
    edge = _HAN_NUMERAL if _UNSPACED.search(word) else r"[^\W\d]"
    return word in text and bool(re.search(rf"(?<!{edge}){re.escape(word)}(?!{edge})", text))


@lru_cache(1024)
def _spellings(value: int, languages: tuple[str, ...]) -> frozenset[str]:
    found: set[str] = set()
    for language in languages:
        with suppress(RbnfError, ValueError):  # some languages have no rule for some numbers
            found |= {word.casefold() for word in _engine(language).format_number(value).text_by_ruleset.values()}
    return frozenset(found - _ALSO_ENGLISH)


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)


@cache
def _calendar() -> list[tuple[str, str]]:
    table = yaml.safe_load(Path(__file__).with_name("calendar.yaml").read_text("utf-8"))
    return [(name.casefold(), english) for english, names in table.items() for name in names.split(", ")]
