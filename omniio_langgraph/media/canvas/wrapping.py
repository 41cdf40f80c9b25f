"""Measuring text in the bundled fonts and breaking it into lines. Widths are in ems: multiply by the type size."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise, starmap

from omniio_langgraph.media.canvas.fonts import fallback_families, font_file

_IDEOGRAPH = "\u2e80-\u2fff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_OPENS, _CLOSES = "（「『《【“", "、。，．！？：；）」』》】”…ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
# Chinese and Japanese break between any two characters, but punctuation clings to its neighbour.
_PIECE = re.compile(
    rf"(?:[{_OPENS}]*(?:[{_IDEOGRAPH}]|[^ {_IDEOGRAPH}{_OPENS}{_CLOSES}]+)[{_CLOSES}]*|[^ ]) *(?:[&–—:!?»-] +)?"
)


@dataclass(frozen=True)
class Face:
    family: str
    bold: bool = False

    def width(self, text: str) -> float:
        """Without kerning or joining, which only ever make a line a little shorter."""
        return sum(_advance(self.family, self.bold, character) for character in text)

    def wrap(self, text: str, width: float) -> list[str]:
        """As few lines as will do. A word longer than a line is cut."""
        lines, used = [""], 0.0
        for whole in pieces_of(text):
            for piece in whole if self.width(whole.rstrip()) > width else [whole]:
                if lines[-1] and used + self.width(piece.rstrip()) > width:
                    lines.append("")
                    used = 0
                lines[-1] += piece
                used += self.width(piece)
        return [line.strip() for line in lines if line.strip()]

    def shorten(self, text: str, width: float, lines: int = 1) -> list[str]:
        """At most this many lines, ending in an ellipsis if some of the text is left off."""
        wrapped = self.wrap(text, width)
        if len(wrapped) <= lines:
            return wrapped
        last = " ".join(wrapped[lines - 1 : lines + 1])
        while len(last) > 1 and self.width(last + "…") > width:
            last = last[:-1]
        return [*wrapped[: lines - 1], last.rstrip() + "…"]

    def balance(self, text: str, count: int) -> list[str]:
        """Up to this many lines of about equal length, broken after punctuation where that costs little."""
        pieces = pieces_of(text)
        edges = [0.0, *accumulate(map(self.width, pieces))]
        count = min(count, len(pieces))
        ideal = edges[-1] / max(count, 1)
        breaks = [*starmap(_break_cost, pairwise(pieces)), 0.0]
        best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
        for _ in range(count):
            ends: dict[int, tuple[float, list[str]]] = {}
            for start, (cost, lines) in best.items():
                for end in range(start + 1, len(pieces) + 1):
                    total = cost + ((edges[end] - edges[start]) / ideal - 1) ** 2 + breaks[end - 1]
                    if end not in ends or total < ends[end][0]:
                        ends[end] = (total, [*lines, "".join(pieces[start:end]).strip()])
            best = ends
        return best[len(pieces)][1]


def pieces_of(text: str) -> list[str]:
    """The runs between which a line may break, each with the space after it."""
    return _PIECE.findall(re.sub(r"[^\S\u00a0]+", " ", text.strip()))


def _break_cost(before: str, after: str) -> float:
    if unicodedata.category(before.rstrip()[-1]) in ("Po", "Pd"):
        return -0.15
    # Japanese endings and particles are in hiragana, and belong to the word before; katakana runs are single words.
    return 0.5 if re.fullmatch("[^ ][ぁ-ゖ]|[ァ-ー]{2}", before[-1] + after[0]) else 0.0


@cache
def _advance(family: str, bold: bool, character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if (own := _advances(family, bold).get(ord(character))) is not None:
        return own
    return _advances(fallback_families(character)[-1], bold).get(ord(character), 0.0)


@cache
def _advances(family: str, bold: bool) -> dict[int, float]:
    from fontTools.ttLib import TTFont

    with TTFont(font_file(family, bold), lazy=True) as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"].metrics
        return {code: metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
