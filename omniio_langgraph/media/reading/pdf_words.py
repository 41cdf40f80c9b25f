"""A PDF page's text layer as words with their places.

Asking pdfium for a character's place costs more than reading a line's text, so only the ends of each line are asked
for, the ends of each word where a line may hold a gap, and each letter only where a word changes its setting.
"""

import ctypes
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

from omniio_langgraph.media.reading.marks import Mark
from omniio_langgraph.media.reading.right_to_left import RIGHT_TO_LEFT, ligature
from omniio_langgraph.media.reading.rules import Box, Drawing, Rule

SLANTED = -1  # the turn of text that runs along neither side of the page, as a watermark does
SPARSE = 0.56  # the mean width of a letter, in font sizes, past which a line may hold a gap
STACKED = 0.35  # the mean width of a digit below which some stand over others, as in a fraction

_LINE = re.compile(r"[^\s\0][^\r\n\x02\ufffe]*[\x02\ufffe]?")  # pdfium marks a hyphen at a line's end so
_WORD = re.compile(r"[.…_]{4,}|(?:(?![.…_]{4})\S)+")
_LEADER = re.compile(r"[.…](?:[.…]{3}| \. \. \.)")
_LAST_DIGIT = re.compile(r"[0-9](?<=\S.)(?![0-9])")
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-medi$|cmbx")


@dataclass(slots=True)
class Word:
    """Also a whole line with no gap, or one letter. It is measured along its own turn, with heights growing down."""

    text: str
    turn: int
    left: float
    right: float
    base: float
    size: float
    bold: bool = False
    spaced: bool = False  # whether a space comes before it
    mark: Mark = ""


class Layer:
    def __init__(self, raw: Any, drawing: Drawing) -> None:
        self.raw, self.drawing, self.text = raw, drawing, _characters(raw)
        self.mixed = RIGHT_TO_LEFT.search(self.text) is not None  # pdfium then reorders Latin lines too
        self._box, self._matrix, self._name = pdfium.FS_RECTF(), pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
        self._doubles = [ctypes.c_double() for _ in range(4)]
        self._turned = {SLANTED: Drawing()}

    def words(self) -> Iterator[Word]:
        for line in _LINE.finditer(self.text):
            start, end = line.start(), line.start() + len(line[0].rstrip())
            if self.mixed:
                yield from self._letters(start, end, [])
                continue
            whole = self._word(start, end)
            strokes, parted = self._rules_through(whole)
            dense = 0 < whole.right - whole.left < SPARSE * whole.size * (end - start) and not _LEADER.search(line[0])
            if dense and not strokes and not parted and self._is_even(start, end, whole):
                yield whole
                continue
            for found in _WORD.finditer(self.text, start, end):
                word = self._word(*found.span())
                through = [rule for rule in strokes if rule.start < word.right and rule.end > word.left]
                if through or not self._is_even(*found.span(), word):
                    yield from self._letters(*found.span(), through)
                else:
                    yield word

    def _word(self, start: int, end: int) -> Word:
        x, y, matrix = *self._doubles[:2], self._matrix
        pdfium.FPDFText_GetMatrix(self.raw, start, matrix)
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        turn = round(quarters) % 4
        size = abs(pdfium.FPDFText_GetFontSize(self.raw, start)) * math.hypot(matrix.c, matrix.d) or 1
        pdfium.FPDFText_GetCharOrigin(self.raw, start, x, y)
        first = self._extent(start, turn)
        last = first if end - start == 1 else self._extent(end - 1, turn)
        if end - start < 80:
            pdfium.FPDFText_GetFontInfo(self.raw, start, self._name, len(self._name), None)
        return Word(
            self.text[start:end],
            SLANTED if abs(quarters - round(quarters)) > 0.15 else turn,
            min(first[0], last[0]),
            max(first[1], last[1]),
            (-y.value, x.value, y.value, -x.value)[turn],
            size,
            end - start < 80 and _BOLD.search(self._name.value) is not None,
            self.text[start - 1 : start] in (" ", "\xa0", "\t"),
        )

    def _extent(self, at: int, turn: int) -> tuple[float, float]:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self.raw, at, box)
        low, high = (box.bottom, box.top) if turn % 2 else (box.left, box.right)
        return (low, high) if turn < 2 else (-high, -low)

    def _is_even(self, start: int, end: int, word: Word) -> bool:
        """Whether it was set in one go, with no digit out of line."""
        if word.text.isdecimal() and word.right - word.left < STACKED * word.size * len(word.text):
            return False
        if end - start > 1 and pdfium.FPDFText_CountRects(self.raw, start, end - start) > 1:
            return False
        return not any(self._script(digit.start(), word) for digit in _LAST_DIGIT.finditer(self.text, start, end))

    def _script(self, at: int, word: Word) -> Mark:
        """A font's own superior and inferior figures have the size and baseline of the rest, so their ink tells."""
        if word.turn == SLANTED or not pdfium.FPDFText_GetCharBox(self.raw, at, *self._doubles):
            return ""
        left, right, bottom, top = (value.value for value in self._doubles)
        ink = Box(left, -top, right, -bottom).turned(word.turn)
        if not 0.2 * word.size < ink.height < 0.55 * word.size:
            return ""
        rise = (word.base - ink.bottom) / word.size
        return "raised" if 0.2 < rise < 0.6 else "lowered" if -0.4 < rise < -0.07 else ""

    def _letters(self, start: int, end: int, strokes: list[Rule]) -> Iterator[Word]:
        letters: list[Word] = []
        for at in range(start, end):
            if self.text[at].isspace():
                continue
            letter = self._word(at, at + 1)
            if letters and math.dist(*((one.left, one.right, one.base) for one in (letter, letters[-1]))) < 0.01:
                letters[-1].text += letter.text
            else:
                struck = any(rule.covers((letter.left + letter.right) / 2) for rule in strokes)
                letter.mark = "struck" if struck else self._script(at, letter) if letter.text in "0123456789" else ""
                letters.append(letter)
        for letter in letters:
            letter.text = ligature(letter.text)
            yield letter

    def _rules_through(self, line: Word) -> tuple[list[Rule], bool]:
        """Those that strike it out, and whether an upright one parts it. A chart's grid line runs on past the text."""
        if line.turn not in self._turned:
            self._turned[line.turn] = self.drawing.turned(line.turn)
        drawing = self._turned[line.turn]
        low, high, slack = line.base - 0.42 * line.size, line.base - 0.18 * line.size, 0.4 * line.size
        strokes = [
            rule
            for rule in drawing.strokes_across
            if low < rule.at < high and line.left - slack < rule.start < rule.end - slack < line.right
        ]
        return strokes, any(line.left < post.at < line.right and post.covers(high) for post in drawing.down)


def _characters(layer: Any) -> str:
    """One character for each of pdfium's indices."""
    count = max(0, pdfium.FPDFText_CountChars(layer))
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = pdfium.FPDFText_GetText(layer, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(0, written)].decode("utf-16-le", "replace")
    if len(text) == count:
        return text
    return "".join(chr(min(pdfium.FPDFText_GetUnicode(layer, at), 0x10FFFF)) for at in range(count))
