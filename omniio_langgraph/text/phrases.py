"""The phrases of a words.yaml, as regular expressions.

Commas separate phrases. In one, `(a|b)` is a choice, `[a|b]` is optional after the first word, `...` is up to four
other words, and these each catch a value: `<number>`, `<word>`, `<quote>`, `<file>` (an attachment's name), `<length>`
(90 seconds), `<clock>` (1:30), `<time>` (either, or a bare number of seconds) and `<percent>` (80%, as 0.8). A space
also matches a hyphen.
"""

import re
from functools import cache

from omniio_langgraph.text.masking import FILE, QUOTE
from omniio_langgraph.text.numbers import CLOCK, LENGTH, NUMBER, TIME, number_of, seconds_of

_CATCHES = {
    "number": NUMBER,
    "length": LENGTH,
    "clock": CLOCK,
    "time": TIME,
    "percent": r"\d{1,4}(?:%| per ?cent)",
    "quote": QUOTE,
    "file": FILE,
    "word": r"[^\W_][\w-]{0,40}",
}
_PIECE = re.compile(r"<(\w*)>|\.\.\.|[^\s()|\[\]<]+|\s+|.")
_SIGNS = {"(": "(?:", ")": ")", "[": "(?:(?:", "]": "))?", "|": "|"}
_GAP = "[ -]"
_PASSED_OVER = r"(?: (?!and |then )[^\s,;]{1,40}){0,4}?"


@cache
def pattern_of(phrases: str, ending: str = "") -> re.Pattern[str]:
    """It matches whole words, in lower case and parted by single spaces. Raises ValueError if it does not parse."""
    ordered = sorted(filter(None, (phrase.strip().lower() for phrase in phrases.split(","))), key=len, reverse=True)
    catches: list[str] = []
    try:
        choices = "|".join(_translated(phrase, catches) for phrase in ordered)
        return re.compile(rf"(?<!\S)(?:{choices or '(?!)'}){ending}(?!\S)")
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
            catches.append("gap")
            words[-1] = f"(?:{_GAP}(?:" if text == "[" else f"(?P<gap_{len(catches)}>{_PASSED_OVER})"
        else:
            words[-1] += gap + (_GAP if text.isspace() else _SIGNS.get(text) or re.escape(text))
    return "".join(words)


def caught(match: re.Match[str]) -> list[str]:
    """The values that a phrase caught, in order. Numbers and times are given as digits."""
    values = []
    for name, text in match.groupdict().items():
        kind = name.partition("_")[0]
        if text is not None and kind != "gap":
            read = {"number": number_of, "percent": _share_of}.get(kind, seconds_of)
            values.append(text if kind in ("word", "quote", "file") else f"{read(text):.10g}")
    return values


def gaps(match: re.Match[str]) -> list[tuple[int, int]]:
    """Where the words that a `...` passed over stand."""
    return [match.span(name) for name, text in match.groupdict().items() if text and name.startswith("gap_")]


def _share_of(text: str) -> float:
    return int(re.sub(r"\D", "", text)) / 100
