"""Numbers and lengths of time as people write them, in lower case: 1,200, twenty-five, half a minute, 1:30."""

import re
from collections.abc import Iterator

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = (
    {word: value for value, word in enumerate([*_UNITS.split(), "eighteen", "nineteen"], 1)}
    | {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
    | {"single": 1, "couple": 2, "pair": 2, "few": 3, "several": 3, "dozen": 12, "hundred": 100, "half": 0.5}
)
NUMBER = (
    rf"(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}(?:[.,]\d{{1,3}})?"
    rf"|(?:{_TENS.replace(' ', '|')})[ -](?:{'|'.join(_UNITS.split()[:9])})"
    rf"|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})"
)
SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9}
_WORD = rf"(?:{'|'.join([*_NUMBERS.keys() - {'few', 'several'}, *SCALES, 'zero'])})\b"
_SPELT = re.compile(rf"\b{_WORD}(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and ){_WORD})*")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_SPAN = (
    rf"(?:{NUMBER}[ -]?|half[ -]an?[ -]|an? )(?:seconds?|secs?|minutes?|mins?|hours?|hrs?)|\d{{1,4}}(?:\.\d{{1,3}})? ?s"
)
LENGTH = rf"(?:(?:{_SPAN})(?: and a half|(?: and)? (?:{_SPAN}))?)"
CLOCK = r"\d{1,2}(?::\d\d){1,2}(?:\.\d{1,3})?"
TIME = rf"{LENGTH}|{CLOCK}|\d{{1,5}}(?:\.\d{{1,3}})?"


def number_of(text: str) -> float:
    if text[0].isdigit():
        return float(re.sub(r",(?=\d{3}\b)", "", text).replace(",", "."))
    return sum(_NUMBERS.get(word, 0) for word in re.split("[ -]", text)) or 1


def seconds_of(text: str) -> float:
    if re.fullmatch(r"[\d:.]+", text):
        return sum(float(part) * 60**place for place, part in enumerate(reversed(text.split(":"))))
    spans = re.findall(rf"({NUMBER}|an?)(?:[ -]an?)?[ -]?([hms])[a-z]*( and a half)?", text)
    return sum((number_of(amount) + 0.5 * bool(half)) * _SECONDS[unit] for amount, unit, half in spans)


def spelt_numbers(text: str) -> Iterator[float]:
    """The value of each run of number words, such as "two hundred and fifty thousand"."""
    for run in _SPELT.findall(text):
        total = group = 0.0
        for word in re.findall(r"(?!and\b)\b[a-z]+", run):
            if word in ("hundred", "dozen"):
                group = (group or 1) * _NUMBERS[word]
            elif word in SCALES:
                total, group = total + (group or 1) * SCALES[word], 0
            else:
                group += _NUMBERS.get(word, 0)
                yield _NUMBERS.get(word, 0)  # "two three-hour classes" is no five
        yield total + group
