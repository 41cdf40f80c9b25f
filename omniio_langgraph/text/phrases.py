"""The phrases of a words.yaml, as regular expressions.

Commas separate phrases. In one, `(a|b)` is a choice, `[a|b]` is optional after the first word, `...` is up to four
other words, and these each catch a value: `<number>`, `<word>`, `<quote>`, `<file>` (an attachment's name), `<length>`
(90 seconds), `<clock>` (1:30), `<time>` (either, or a bare number of seconds) and `<percent>` (80%, as 0.8). A space
also matches a hyphen.
"""

import re
from functools import cache

QUOTE, ADDRESS, FILE = "\ue000", "\ue001", "\ue002"  # what stands in a request for words that are not ours to read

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
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_SPAN = (
    rf"(?:{NUMBER}[ -]?|half[ -]an?[ -]|an? )(?:seconds?|secs?|minutes?|mins?|hours?|hrs?)|\d{{1,4}}(?:\.\d{{1,3}})? ?s"
)
LENGTH = rf"(?:(?:{_SPAN})(?: and a half|(?: and)? (?:{_SPAN}))?)"
_CLOCK = r"\d{1,2}(?::\d\d){1,2}(?:\.\d{1,3})?"
TIME = rf"{LENGTH}|{_CLOCK}|\d{{1,5}}(?:\.\d{{1,3}})?"
_CATCHES = {
    "number": NUMBER,
    "length": LENGTH,
    "clock": _CLOCK,
    "time": TIME,
    "percent": r"\d{1,4}(?:%| per ?cent)",
    "quote": f"{QUOTE}+",
    "file": f"{FILE}+",
    "word": r"[^\W_][\w-]{0,40}",
}
_PIECE = re.compile(r"<(\w*)>|\.\.\.|[^\s()|\[\]<]+|\s+|.")
_SIGNS = {"(": "(?:", ")": ")", "[": "(?:(?:", "]": "))?", "|": "|"}
_GAP = "[ -]"


@cache
def pattern_of(phrases: str, ending: str = "") -> re.Pattern[str]:
    """Raises ValueError for a phrase that does not parse."""
    ordered = sorted(filter(None, (phrase.strip().lower() for phrase in phrases.split(","))), key=len, reverse=True)
    catches: list[str] = []
    try:
        choices = "|".join(_translated(phrase, catches) for phrase in ordered)
        return re.compile(rf"(?<![\w$£€.:])(?:{choices or '(?!)'}){ending}(?!\w|[.:]\d)")
    except re.error as error:
        raise ValueError(f"{phrases!r} does not parse ({error.msg}).") from None


def _translated(phrase: str, catches: list[str]) -> str:
    words, depth = [""], 0
    for piece in _PIECE.finditer(phrase):
        text = piece[0]
        gap = _GAP if not words[-1] and len(words) > 1 else ""
        depth += (text in "([") - (text in ")]")
        if piece[1] is not None:
            if piece[1] not in _CATCHES:
                raise ValueError(f"{text} is not one of {', '.join(f'<{name}>' for name in _CATCHES)}.")
            catches.append(piece[1])
            words[-1] += gap + f"(?P<{piece[1]}_{len(catches)}>{_CATCHES[piece[1]]})"
        elif text.isspace() and not depth:
            words.append("")
        elif text in ("[", "...") and gap:
            # An optional word takes the gap before it along.
            words[-1] = f"(?:{_GAP}(?:" if text == "[" else r"(?: [^\s,;]{1,40}){0,4}?"
        else:
            words[-1] += gap + (_GAP if text.isspace() else _SIGNS.get(text) or re.escape(text))
    return "".join(words)


def caught(match: re.Match[str], original: str) -> list[str]:
    """The values that a phrase caught, in order: numbers and times as digits, words as typed."""
    values = []
    for name, text in match.groupdict().items():
        if text is not None:
            kind, typed = name.partition("_")[0], original[match.start(name) : match.end(name)]
            read = {"number": number_of, "percent": _share_of}.get(kind, seconds_of)
            values.append(typed if kind in ("word", "quote", "file") else f"{read(text):.10g}")
    return values


def number_of(text: str) -> float:
    if text[0].isdigit():
        return float(re.sub(r",(?=\d{3}\b)", "", text).replace(",", "."))
    return sum(_NUMBERS.get(word, 0) for word in re.split(_GAP, text)) or 1


def _share_of(text: str) -> float:
    return int(re.sub(r"\D", "", text)) / 100


def seconds_of(text: str) -> float:
    if re.fullmatch(r"[\d:.]+", text):
        return sum(float(part) * 60**place for place, part in enumerate(reversed(text.split(":"))))
    spans = re.findall(rf"({NUMBER}|an?)(?:[ -]an?)?[ -]?([hms])[a-z]*( and a half)?", text)
    return sum((number_of(amount) + 0.5 * bool(half)) * _SECONDS[unit] for amount, unit, half in spans)
