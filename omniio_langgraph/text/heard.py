"""Finding a quotation among heard words, forgiving case, punctuation, spacing and a misheard word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.text.alignment import folded, words_in

FORGIVEN, FORGIVEN_IF_SHORT, FORGIVEN_FOR_A_WORD = 0.25, 0.19, 0.36  # shares of a quotation's letters
AS_GOOD = 2  # wrong letters by which an inexact match may lead and still not be the only one
_NEVER = 10**6


class Match(NamedTuple):
    first: int
    last: int  # the word after it
    errors: int  # letters


class Heard:
    """Words as one run of letters, so that "every one" meets "everyone"."""

    def __init__(self, words: Sequence[str]) -> None:
        letters = list(map(folded, words))
        self._codes = _codes("".join(letters))
        self._edges = np.cumsum([0, *map(len, letters)])

    def find(self, quotation: str, *, every: bool = False) -> list[Match]:
        """The best match and those that rival it, or `every` one that is near enough, in their order."""
        allowed, found = _allowed(quotation), list[Match]()
        for match in self.nearest(quotation):
            if match.errors > allowed:
                break
            found.append(match)
            allowed = allowed if every else min(allowed, match.errors and match.errors + AS_GOOD)
        return sorted(found)

    def nearest(self, quotation: str) -> Iterator[Match]:
        """Passages of whole words that do not overlap, the likest first."""
        wanted, edges = _codes("".join(map(folded, words_in(quotation)))), self._edges
        starts = np.full(len(self._codes) + 1, _NEVER)
        starts[edges] = 0
        errors, taken = _distances(wanted, self._codes, starts)[edges], np.zeros(len(edges), bool)
        too_soon = set[int]()  # a passage that ends at one of these letters would begin inside another
        for last in (int(end) for end in np.argsort(errors[1:], kind="stable") + 1 if len(wanted)):
            if taken[last - 1] or edges[last] in too_soon:
                continue
            # The same sum, backwards from that end, says where the passage starts.
            firsts = np.arange(np.searchsorted(edges, edges[last] - 2 * len(wanted)).clip(max=last - 1), last)
            before = self._codes[edges[firsts[0]] : edges[last]][::-1]
            back = _distances(wanted[::-1], before, np.arange(len(before) + 1))[edges[last] - edges[firsts]]
            first = int(firsts[back.argmin()])
            if not taken[first:last].any():
                taken[first:last] = True
                too_soon.update(range(edges[last] + 1, edges[last] + len(wanted) // 2))
                yield Match(first, last, int(back.min()))


def _allowed(quotation: str) -> int:
    lengths = [length for word in words_in(quotation) if (length := len(folded(word)))]
    if len(lengths) < 3:
        return int(FORGIVEN_IF_SHORT * sum(lengths))
    return int(max(FORGIVEN * sum(lengths), min(max(lengths), FORGIVEN_FOR_A_WORD * sum(lengths))))


def _distances(wanted: NDArray[np.uint32], letters: NDArray[np.uint32], starts: NDArray[np.int64]) -> NDArray[np.int64]:
    """The edit distance to the best passage that ends at each letter, given what it costs to start at each."""
    places = np.arange(len(letters) + 1)
    row = np.minimum.accumulate(starts - places) + places
    for letter in wanted:
        row = np.concatenate([row[:1] + 1, np.minimum(row[1:] + 1, row[:-1] + (letters != letter))])
        row = np.minimum.accumulate(row - places) + places
    return row


def _codes(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)
