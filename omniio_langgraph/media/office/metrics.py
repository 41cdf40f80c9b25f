"""Measuring text as an Office program will set it."""

import re
from functools import lru_cache

from omniio_langgraph.media.canvas.wrapping import Face

EAST_ASIAN = {"zh": ("Microsoft YaHei", "zh-CN"), "ja": ("Yu Gothic", "ja-JP"), "ko": ("Malgun Gothic", "ko-KR")}
_PIECES = re.compile(r"[\u2e80-\u9fff\uf900-\uffef]|[^\s\u2e80-\u9fff\uf900-\uffef]+\s*|\s+")


def east_asian(text: str) -> tuple[str, str]:
    """The font and language tag for any Han, kana or hangul in this text."""
    return EAST_ASIAN["ja" if re.search("[\u3040-\u30ff]", text) else "ko" if re.search("[가-힣]", text) else "zh"]


def line_count(text: str, width: float, size: float, bold: bool, font: str) -> int:
    """How many lines the text wraps to. `width` and `size` are in points."""
    lines, room = 0, max(width / size, 1)
    for paragraph in text.split("\n"):
        lines, used = lines + 1, 0.0
        for piece in _PIECES.findall(paragraph):
            needed = _ems(piece.rstrip(), bold, font)
            if used and used + needed > room:
                lines, used = lines + 1, 0
            broken = int(needed // room)  # a word wider than the line is cut
            lines, used = lines + broken, used + _ems(piece, bold, font) - broken * room
    return lines


@lru_cache(maxsize=8192)
def _ems(text: str, bold: bool, font: str) -> float:
    return Face(font, bold).width(text)
