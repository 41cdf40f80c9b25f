"""Where a printed table's columns part: at its upright rules, and at the white that runs down between its cells."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from omniio_langgraph.media.reading.layout import Line, Piece, whole
from omniio_langgraph.media.reading.rules import NEAR, Rule

_PREFIX = re.compile(r"[$£€¥₹•◦▪●■‣·\uf000-\uf8ff]")
_SUFFIX = re.compile(r"[%)]|\*{1,3}")
_AMOUNT = re.compile(
    r"[^\w\[]{0,4}\d[\d.,'’ ]*(?:[eE][-+]?\d+)?[^\w\[]{0,4}[a-zA-Z]?(?: ?\[.{1,8}\]|\^\S+| ?\([^a-z]+\))?"
)


def is_amount(text: str) -> bool:
    """Looser than a number that can be computed with: it may carry signs, stars or a note's mark."""
    return _AMOUNT.fullmatch(text) is not None


def ends_in_figures(piece: Piece) -> bool:
    words = piece.text.split()
    return len(words) > 1 and is_amount(words[-1]) and is_amount(words[-2])


def parted(piece: Piece, cuts: Sequence[float]) -> list[Piece]:
    """Figures that fill their columns stand only a space apart. Where each is, is reckoned by its letters."""
    if len(columns_under(piece, cuts)) < 2 or not ends_in_figures(piece):
        return [piece]
    width, parts = (piece.right - piece.left) / len(piece.text), list[Piece]()
    for word in re.finditer(r"\S+", piece.text):
        one = piece._replace(
            text=word[0], left=piece.left + word.start() * width, right=piece.left + word.end() * width
        )
        if parts and (bisect(cuts, one.centre) == bisect(cuts, parts[-1].centre) or not is_amount(one.text)):
            parts[-1] = parts[-1]._replace(text=f"{parts[-1].text} {one.text}", right=one.right)
        else:
            parts.append(one)
    return parts


def with_signs_joined(line: Line) -> Line:
    """Accounts set the currency sign at the far side of the cell, as a list does its bullet."""
    pieces: Line = []
    for piece in line:
        last = pieces[-1] if pieces else None
        if last and _PREFIX.fullmatch(last.text) and (is_amount(piece.text) or last.text not in "$£€¥₹"):
            if last.text in "$£€¥₹" or (len(piece.text) > 1 and piece.left - last.right < 3 * piece.height):
                pieces[-1] = piece._replace(
                    text=last.text + " " * (last.text not in "$£€¥₹") + piece.text, left=last.left
                )
                continue
        elif last and _SUFFIX.fullmatch(piece.text) and is_amount(last.text) and piece.left - last.right < last.height:
            pieces[-1] = whole([last, piece])._replace(text=last.text + piece.text)
            continue
        pieces.append(piece)
    return pieces


def cuts_of(lines: Sequence[Line], posts: Sequence[Rule] = ()) -> tuple[list[float], list[float]]:
    """All the places where columns part, and those of them that are drawn."""
    centres = sorted(piece.centre for line in lines for piece in line)
    drawn: list[float] = []
    for post in sorted(posts):
        # Of several rules with no text between them, the first serves.
        if (bisect(centres, drawn[-1]) if drawn else 0) < bisect(centres, post.at) < len(centres):
            drawn.append(post.at)
    cuts = list(drawn)
    for low, high in pairwise([-np.inf, *drawn, np.inf]):
        strip = [own for line in lines if (own := [piece for piece in line if low < piece.centre <= high])]
        gutters = _gutters(strip)
        cuts += [cut for cut in gutters if _parts_figures(strip, cut)] if drawn else gutters
    return sorted(cuts), drawn


def columns_under(piece: Piece, cuts: Sequence[float]) -> range:
    slack = min(NEAR, (piece.right - piece.left) / 2)
    return range(bisect(cuts, piece.left + slack), bisect(cuts, piece.right - slack) + 1)


def _gutters(lines: list[Line]) -> list[float]:
    """Takes in turn the place that lies in the most gaps not yet accounted for, and that the fewest cells cross."""
    gaps = np.array([(a.right, b.left) for line in lines for a, b in pairwise(line) if a.right < b.left])
    if not len(gaps):
        return []
    # A line of one piece is as often a heading across the table as a cell.
    lefts, rights, weights = np.array([(p.left, p.right, 1 if len(ln) > 1 else 0.3) for ln in lines for p in ln]).T
    edges = np.unique(np.concatenate([lefts, rights]).round(1))
    places, widths = (edges[1:] + edges[:-1]) / 2, np.diff(edges)

    def over(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return np.asarray(np.searchsorted(np.sort(starts), places) - np.searchsorted(np.sort(ends), places))

    crossing = sum(weight * over(lefts[weights == weight], rights[weights == weight]) for weight in (1, 0.3))
    support, centres, cuts = over(*gaps.T), (lefts + rights) / 2, list[float]()
    allowed = np.asarray(crossing <= 0.67 * support)
    while len(gaps) and allowed.any():
        fresh = over(*gaps.T)
        best = int(np.argmax(np.where(allowed & (fresh > 0), fresh - 1.5 * crossing + widths / 1e4, -np.inf)))
        if not allowed[best] or fresh[best] <= np.asarray(crossing)[best] - 0.5 or not fresh[best]:
            break
        cut, at = float(places[best]), bisect(cuts, places[best])
        low, high = [-np.inf, *cuts][at], [*cuts, np.inf][at]
        fewest = min(((low < centres) & (centres < cut)).sum(), ((cut < centres) & (centres < high)).sum())
        if fewest > 1 or len(lines) < 3 or cut - gaps[gaps[:, 0] < cut, 0].max() > lines[0][0].height:
            cuts.insert(at, cut)
        gaps = gaps[(gaps[:, 0] > cut) | (gaps[:, 1] < cut)]
    return cuts


def _parts_figures(lines: list[Line], cut: float) -> bool:
    """Between two rules a gap may be only a justified line's, so it must have figures beside it in many rows."""
    pairs = [(a, b) for line in lines for a, b in pairwise(line) if a.right <= cut <= b.left]
    figures = sum(is_amount(a.text) or is_amount(b.text) for a, b in pairs)
    return (figures >= 2 and len(pairs) >= 0.4 * len(lines)) or len(pairs) >= max(4, 0.8 * len(lines))
