"""A size and a measure at which a few words make even lines. It costs no layout."""

import re
from functools import lru_cache
from typing import NamedTuple

from omniio_langgraph.media.canvas.fonts import family_for
from omniio_langgraph.media.canvas.layout.runs import pieces_in
from omniio_langgraph.media.canvas.wrapping import Face

_SMALLEST = 14
_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_NARROWINGS, _MOST_BALANCED = 24, 40


class Lettering(NamedTuple):
    text: str  # with line breaks where the engine would not find good ones
    size: float
    measure: float  # the width of the longest line, in ems
    pitch: float  # from line to line, in ems
    height: float


@lru_cache(512)
def lettering(family: str, is_heading: bool, text: str, width: float, height: float, size: float) -> Lettering:
    """At most this size, in this room. One line fewer is worth slightly smaller type."""
    face, parts = Face(family_for(text, family), is_heading), [part for part in text.splitlines() if part.strip()]
    is_plain = all(ord(letter) < 0x180 or not letter.isalpha() for letter in text)
    pitch = (1.06 if is_plain else 1.25) if is_heading else 1.35  # ideographs and stacked accents need more
    if not parts:
        return Lettering("", size, width / size, pitch, 0)
    pieces = [face.width(one) for part in parts for one in pieces_in(part)]
    least = max(0.5, *pieces) + 0.01
    most = max(least, min(max(map(face.width, parts)) + 0.01, width / _SMALLEST))
    ways = []
    for step in range(_NARROWINGS + 1):
        limit = most * (least / most) ** (step / _NARROWINGS)
        lines = [face.width(line) for part in parts for line in face.wrap(part, limit)]
        measure = max(0.5, *lines) * 1.015 + 0.05
        fitted = min(size, width / measure, height / (len(lines) * pitch))
        # A line of one ideograph or one short word is worse than slightly smaller type.
        stub = len(lines) > len(parts) and min(lines) < max(1.2, measure * 0.25)
        merit = fitted * (0.93 if is_heading else 0.97) ** len(lines) * (0.85 if stub else 1)
        ways.append((round(merit, 2), -measure, max(fitted, _SMALLEST), len(lines)))
    _, narrowness, fitted, count = max(ways)
    measure = -narrowness
    if is_heading and len(parts) == 1 < count and _IDEOGRAPH.search(text) and len(pieces) <= _MOST_BALANCED:
        broken = face.balance(text, count)  # which keeps a word's ending with the word
        text, measure = "\n".join(broken), max(map(face.width, broken)) * 1.015 + 0.05
        fitted = max(min(fitted, width / measure), _SMALLEST)
    return Lettering(text, round(fitted, 1), round(measure, 2), pitch, fitted * count * pitch)
