"""Figures that name a thing and count nothing, and the abbreviations that stand before figures and names."""

import re

from omniio_langgraph.text.aloud.words import (
    END,
    ENGLISH,
    START,
    any_of,
    before,
    cardinal,
    counts_things,
    digits,
    listed,
    pair,
)

_GROUPS = re.compile(rf"{START}(?:\+|\((?=\d+\) ?\d))?\d+(?:(?:\) ?| \(|[ .-])\d+){{0,6}}{END}")
_SHAPED = re.compile(r"(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|\d{3}-(?:0\d{3}|\d{3}[1-9])")
_SPACED_THOUSANDS = re.compile(
    rf"{START}(?<![\d+])(?<!\d )[1-9]\d{{0,2}}(?:(?:[\u00a0\u202f]\d{{3}})+|(?: \d{{3}})* 000){END}"
)
_STREET = rf"(?= (?:[A-Z]\w+ ){{1,2}}(?i:{any_of(listed('streets'))})\b)"


def abbreviations(text: str) -> str:
    """A voice takes their full stops for the sentence's."""
    titles, signs = ENGLISH["abbreviations"], ENGLISH["before_figures"]
    text = re.sub(rf"\b({any_of(titles)})\.(?= [A-Z])", lambda m: titles[m[1]], text)
    text = re.sub(r"\bvs\b\.?", "versus", text)
    text = re.sub(r"( [A-Z]\w+ )St\b(?:\.(?= ))?", r"\1Street", text)
    text = re.sub(r"\bSt\.(?= [A-Z])", "Saint", text)
    return re.sub(rf"(?<![\w.])({any_of(signs)}) ?(?=[$£€]?\d)", lambda m: f"{signs[m[1]]} ", text)


def phone_numbers(text: str) -> str:
    text = _SPACED_THOUSANDS.sub(lambda m: re.sub(r"\s", ",", m[0]), text)
    return _GROUPS.sub(_phone_number, text)


def _phone_number(match: re.Match[str]) -> str:
    """Digit by digit, with a breath between the groups."""
    written, groups = match[0], re.findall(r"\d+", match[0])
    length = sum(map(len, groups))
    is_decimal = len(groups) == 2 and "." in written
    cue = before(match, 2) if before(match) in (":", "is", "on", "at", "number") else before(match)
    is_dialled = cue in listed("dialled") and length >= 3 and not counts_things(match)
    is_long = length >= 7 and (written[0] in "+(0" or (len(groups) == 1 and length >= 10 and written[-3:] != "000"))
    if is_decimal or not (is_dialled or is_long or _SHAPED.fullmatch(written)):
        return written
    return "plus " * written.startswith("+") + ", ".join(map(digits, groups))


def names_in_figures(text: str) -> str:
    """Versions, rooms, flights and houses."""
    text = re.sub(rf"{START}v(?=\d+\.\d)", "version ", text)
    text = re.sub(rf"{START}\d+(?:\.\d+){{2,}}{END}", lambda m: " point ".join(map(cardinal, m[0].split("."))), text)
    text = re.sub(rf"{START}([1-9]\d?)(\d\d){_STREET}", _in_pairs, text)
    text = re.sub(rf"{START}(4|7|10|14|21)(80|20|40|60)p\b", lambda m: f"{_in_pairs(m)} P", text)
    return re.sub(
        rf"{START}([1-9]\d?)(\d\d){END}",
        lambda m: _in_pairs(m) if before(m) in listed("read_in_pairs") and not counts_things(m) else m[0],
        text,
    )


def _in_pairs(match: re.Match[str]) -> str:
    return cardinal(match[0]) if match[0].endswith("000") else f"{cardinal(match[1])} {pair(match[2])}"
