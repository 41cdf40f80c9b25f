"""Arabic and Hebrew, from the order in which they are printed to the order in which they are read."""

import re
import unicodedata
from collections.abc import Sequence

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ALEF_LAM = re.compile("([\u0622\u0623\u0625\u0627])(\u0644)")
_MIRRORED = str.maketrans("()[]{}", ")(][}{")
# Over one letter for each glyph: R and L for the two directions, D a digit, S a separator, U a unit, N the rest.
_LEFTWARD = re.compile(r"U?D+(?:SD+)*U?(?![^R]*L)|L(?:[^R]*[LD])?U?|U?D+(?:SD+)*U?")
_RIGHTWARD = re.compile(r"R(?:[^L]*R)?")


def reads_leftward(text: str) -> bool:
    """Whether most of its letters are written from right to left."""
    return not text.isascii() and 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def ligature(letters: str) -> str:
    """The letters of one glyph, which pdfium reverses along with the rest of the word."""
    if RIGHT_TO_LEFT.match(letters):
        return _ALEF_LAM.sub(r"\2\1", letters[::-1])
    return letters[::-1] if "\udc00" <= letters[0] <= "\udfff" else letters  # the halves of a rare character


def as_read(glyphs: Sequence[str]) -> str:
    """The glyphs are given from left to right. Numbers and Latin words keep their own direction."""
    order, kinds = list(glyphs), "".join(map(_kind, glyphs))
    leftward = 2 * kinds.count("R") >= kinds.count("L") and "R" in kinds
    for run in (_LEFTWARD if leftward else _RIGHTWARD).finditer(kinds):
        part = order[run.start() : run.end()]
        order[run.start() : run.end()] = part[::-1] if leftward else [as_read(part), *[""] * (len(part) - 1)]
    text = "".join(order[::-1] if leftward else order)
    # Some writers name a bracket by its shape and others by its part, so only their order tells.
    brackets = re.findall(r"[()\[\]{}]", text)
    backwards = "R" in kinds and brackets and brackets[0] in ")]}" and brackets[-1] in "([{"
    return text.translate(_MIRRORED) if backwards else text


def _kind(glyph: str) -> str:
    kinds = {"R": "R", "AL": "R", "L": "L", "EN": "D", "AN": "D", "CS": "S", "ES": "S", "ET": "U"}
    return kinds.get(unicodedata.bidirectional(glyph[0]), "N")
