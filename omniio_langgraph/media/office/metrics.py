"""Measuring text as an Office program will set it.

A deck names its fonts and does not hold them, so it uses two that Windows and macOS both have.
"""

import re
import unicodedata
from functools import lru_cache

from pdfminer.fontmetrics import FONT_METRICS

from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.canvas.wrapping import Face

SANS, SERIF = "Arial", "Georgia"
SERIF_MOODS = {"elegant", "editorial"}
SUBSTITUTE_WIDTH = 1.16  # of DejaVu, which a bare Linux shows in place of either, against Arial
EAST_ASIAN = {"zh": ("Microsoft YaHei", "zh-CN"), "ja": ("Yu Gothic", "ja-JP"), "ko": ("Malgun Gothic", "ko-KR")}
_PIECES = re.compile(r"[\u2e80-\u9fff\uf900-\uffef]|[^\s\u2e80-\u9fff\uf900-\uffef]+\s*|\s+")


def heading_font(theme: Theme) -> str:
    """The nearest to the theme's own. The serif is set regular, and the sans bold."""
    return SERIF if theme.mood in SERIF_MOODS else SANS


def east_asian(text: str) -> tuple[str, str]:
    """The font and language tag for any Han, kana or hangul in this text."""
    return EAST_ASIAN["ja" if re.search("[\u3040-\u30ff]", text) else "ko" if re.search("[가-힣]", text) else "zh"]


@lru_cache(maxsize=8192)
def ems(text: str, bold: bool = False, font: str = SANS) -> float:
    if font not in {SANS, SERIF}:
        return Face(font, bold).width(text)
    widths = FONT_METRICS["Helvetica-Bold" if bold else "Helvetica"][1]  # Arial was drawn to the same widths

    def width(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter == "\t":
            return 1000
        own = widths.get(letter, 740 if letter.isupper() else 600)
        return 0 if unicodedata.combining(letter) else own * SUBSTITUTE_WIDTH

    return sum(map(width, text)) / 1000


def line_count(text: str, width: float, size: float, bold: bool = False, font: str = SANS) -> int:
    """How many lines the text wraps to. `width` and `size` are in points."""
    lines, room = 0, max(width / size, 1)
    for paragraph in text.split("\n"):
        lines, used = lines + 1, 0.0
        for piece in _PIECES.findall(paragraph):
            needed = ems(piece.rstrip(), bold, font)
            if used and used + needed > room:
                lines, used = lines + 1, 0
            broken = int(needed // room)  # a word wider than the line is cut
            lines, used = lines + broken, used + ems(piece, bold, font) - broken * room
    return lines


def widest_word(text: str, bold: bool = False, font: str = SANS) -> float:
    return max((ems(piece.strip(), bold, font) for piece in _PIECES.findall(text)), default=0)
