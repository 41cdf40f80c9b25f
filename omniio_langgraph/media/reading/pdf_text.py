"""A PDF page's text layer as positioned pieces.

Asking pdfium for a character's place costs more than reading a line's text, so only the ends of each line are asked
for, and the ends of each word where a line may hold a gap.
"""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from omniio_langgraph.media.reading.layout import Piece

CELL_GAP = 0.85  # of the font size: wider than any space between words
SPARSE = 0.56  # the mean width of a letter, past which a line may hold such a gap

_LINE = re.compile(r"[^\s\0][^\r\n\x02\ufffe]*[\x02\ufffe]?")  # pdfium marks a hyphen at a line's end so
_WORD = re.compile(r"\S+")
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-medi$|cmbx")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_CLEAN = str.maketrans(
    {"\x02": "\xad", "\ufffe": "\xad", "\0": "", "\xa0": " ", "\uf0b7": "•", "\uf0a7": "▪"}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)


def pieces_of(page: Any) -> tuple[list[Piece], list[str]]:
    """The text that runs the page's main way, and any that runs across it. Call it while the PDF is open."""
    layer = page.get_textpage()
    try:
        by_turn: dict[int, list[Piece]] = {}
        for turn, piece in _pieces(layer.raw, _characters(layer.raw), page.get_cropbox()[3]):
            by_turn.setdefault(turn, []).append(piece)
    finally:
        layer.close()
    letters = Counter({turn: sum(len(piece.text) for piece in pieces) for turn, pieces in by_turn.items()})
    main = by_turn.pop(letters.most_common(1)[0][0]) if letters else []
    return main, [piece.text for pieces in by_turn.values() for piece in pieces]


def _characters(layer: Any) -> str:
    """One character for each of pdfium's indices."""
    count = max(0, pdfium.FPDFText_CountChars(layer))
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = pdfium.FPDFText_GetText(layer, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(0, written)].decode("utf-16-le", "replace")
    if len(text) == count:
        return text
    return "".join(chr(min(pdfium.FPDFText_GetUnicode(layer, at), 0x10FFFF)) for at in range(count))


def _pieces(layer: Any, text: str, page_top: float) -> Iterator[tuple[int, Piece]]:
    box, matrix, name = pdfium.FS_RECTF(), pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()

    def extent(at: int, turn: int) -> tuple[float, float]:
        pdfium.FPDFText_GetLooseCharBox(layer, at, box)
        low, high = (box.bottom, box.top) if turn % 2 else (box.left, box.right)
        return (low, high) if turn < 2 else (-high, -low)

    def is_bold(at: int) -> bool:
        pdfium.FPDFText_GetFontInfo(layer, at, name, len(name), None)
        return _BOLD.search(name.value) is not None

    for line in _LINE.finditer(text):
        start, end = line.start(), line.start() + len(line[0].rstrip())
        pdfium.FPDFText_GetMatrix(layer, start, matrix)
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        turn, scale = round(quarters) % 4, math.hypot(matrix.c, matrix.d)
        size = abs(pdfium.FPDFText_GetFontSize(layer, start)) * scale or 1
        first, last = extent(start, turn), extent(end - 1, turn)
        runs = [[start, end, min(first[0], last[0]), max(first[1], last[1])]]
        may_hold_gap = not 0 < last[1] - first[0] < SPARSE * size * (end - start)
        if (may_hold_gap or pdfium.FPDFText_CountRects(layer, start, end - start) > 1) and not _RIGHT_TO_LEFT.search(
            line[0]
        ):
            runs = []
            for word in _WORD.finditer(text, start, end):
                left, right = extent(word.start(), turn)[0], extent(word.end() - 1, turn)[1]
                if runs and -2 * size < left - runs[-1][3] < CELL_GAP * size:
                    runs[-1][1], runs[-1][3] = word.end(), right
                else:
                    runs.append([word.start(), word.end(), left, right])
        for begin, stop, left, right in runs:
            begin, stop = int(begin), int(stop)
            middle = text.rfind(" ", begin, (begin + stop) // 2) + 1 or begin  # past any bullet or footnote mark
            pdfium.FPDFText_GetMatrix(layer, middle, matrix)
            height = abs(pdfium.FPDFText_GetFontSize(layer, middle)) * math.hypot(matrix.c, matrix.d)
            if text[middle].isspace() or not height:
                middle, height = begin, size
            pdfium.FPDFText_GetCharOrigin(layer, middle, x, y)
            base = (page_top - y.value, x.value, y.value, -x.value)[turn]
            words = text[begin:stop].translate(_CLEAN).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            bold = stop - begin < 80 and is_bold(begin) and is_bold(stop - 1)
            if words := words.strip():
                slanted = abs(quarters - round(quarters)) > 0.15  # a watermark
                yield -1 if slanted else turn, Piece(words, left, base - 0.8 * height, right, base + 0.2 * height, bold)
