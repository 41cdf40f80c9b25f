"""Quotations and fillers, as the spans of a recording that hold them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.audio.pauses import DOUBT, Levels, gap_before
from omniio_langgraph.media.audio.speech import Span
from omniio_langgraph.media.audio.transcript import tenths
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.text.alignment import align, as_text, folded, words_in
from omniio_langgraph.text.heard import Heard, Match
from omniio_langgraph.text.numbers import CLOCK, seconds_of

LEAD, TAIL = 0.15, 0.35  # seconds of the pauses that stay round a passage which is kept
SHOWN, AROUND = 3, 3  # passages in an error, and the words on either side of each
LONGEST_QUOTATION = 5000  # characters
# "Um" is a word in German and Portuguese, and "er" in German, Dutch and the Nordic languages.
_FILLER = re.compile(r"u+h+m*|e+h+m+|h+m+|mm+|a+h+m+|e+u+h+|e+r+m+|[嗯呃]|えーと|えっと")
_ENGLISH_FILLER = re.compile(r"u+m+|e+r|a+h+")
_WHICH = re.compile(rf"\s*@\s*(all|{CLOCK}|\d+(?:\.\d+)?)\s*$")
_ELLIPSIS = re.compile(r"\[?(?:…|\.\.\.)\]?")


class Script:
    """The words of a recording, in order."""

    def __init__(self, words: Sequence[Word], levels: Levels) -> None:
        self.words, self._levels, self._heard = words, levels, Heard([word.text for word in words])

    def find(self, quotation: str, spans: Sequence[Span], usually: str = "") -> list[Match]:
        """Where it is said, once. If it is said several times, one that lies in these spans is meant.

        "First words … last words" is all that lies between, "@1:23" chooses the nearest, and "@all" takes each.
        `usually` stands for such an ending where it has none.
        """
        which = found[1] if (found := _WHICH.search(quotation)) else usually
        text = _WHICH.sub("", quotation)
        if not folded(text) or len(text) > LONGEST_QUOTATION:
            raise MediaError(f"“{text[:40]}” is no quotation. Give a few words, or “first words … last words”.")
        matches = self._matches(text, every=which not in ("", "all"))
        matches = [one for one in matches if any(self._lies_in(one, span) for span in spans)] or matches
        if which and which != "all":
            return [min(matches, key=lambda one: abs(self.words[one.first].start - seconds_of(which)))]
        if len(matches) > 1 and not which:
            example = f"{text[:40]} @{tenths(self.words[matches[0].first].start)}"
            raise MediaError(
                f"“{text[:80]}” is said {len(matches)} times: {self._listed(matches)}. Quote more of it, choose one "
                f"by its time, as in “{example}”, or end it with “@all”."
            )
        return matches

    def text_of(self, match: Match) -> str:
        return as_text(word.text for word in self.words[match.first : match.last])

    def removed(self, match: Match) -> Span:
        """With half of the pause on each side, so that a pause of the usual length is left."""
        words, (first, last, _) = self.words, match
        return self._around(match, None if first else LEAD, None if last < len(words) else TAIL)

    def kept(self, match: Match) -> Span:
        return self._around(match, LEAD, TAIL)

    def filler(self, match: Match) -> Span:
        """The sound alone. The pauses round it are shortened with the others."""
        return self._around(match, DOUBT, DOUBT)

    def holds_a_word(self, span: Span) -> bool:
        after = bisect_left(self.words, span.start, key=lambda word: (word.start + word.end) / 2)
        return after < len(self.words) and self.words[after].start + self.words[after].end < 2 * span.end

    def fillers(self, *, english: bool) -> Iterator[Match]:
        def is_filler(index: int) -> bool:
            text = self.words[index].text
            is_name = sum(map(str.isupper, text)) > 1  # "ER"
            is_unit = folded(text) == "mm" and index and self.words[index - 1].text[-1].isdigit()
            found = _FILLER.fullmatch(folded(text)) or (english and _ENGLISH_FILLER.fullmatch(folded(text)))
            return bool(found) and not is_name and not is_unit

        runs = (list(run) for found, run in groupby(range(len(self.words)), is_filler) if found)
        return (Match(run[0], run[-1] + 1, 0) for run in runs)

    def _around(self, match: Match, lead: float | None, tail: float | None) -> Span:
        """With about so much of the pause on each side, or else half. Where speakers overlap, there is none."""
        words, (first, last, _) = self.words, match
        start, end = words[first].start, max(word.end for word in words[first:last])
        if not first or words[first - 1].end < start + DOUBT:
            start = gap_before(words, first, self._levels, lead and start - lead)
        if last == len(words) or words[last].start > end - DOUBT:
            end = gap_before(words, last, self._levels, tail and end + tail)
        return Span(start, end)

    def _matches(self, text: str, *, every: bool) -> list[Match]:
        ends = [part for part in _ELLIPSIS.split(text) if folded(part)]
        whole = self._heard.find(text, every=every)
        if len(ends) < 2 or any(not one.errors for one in whole):
            return [self._widened(one, text) for one in whole] or self._refuse(text)
        closings = self._matches(ends[-1], every=False)
        found = [
            Match(opening.first, closing.last, opening.errors + closing.errors)
            for opening in self._matches(ends[0], every=every)
            for closing in islice((one for one in closings if one.first >= opening.last), 1)
        ]
        if not found:
            raise MediaError(f"“{ends[-1].strip()}” is said only before “{ends[0].strip()}”: {self._listed(closings)}.")
        return found

    def _widened(self, match: Match, text: str) -> Match:
        """A first or last word that was heard as quite another is still one of the quotation's."""
        (first, last, errors), written, words = match, words_in(text), self.words
        if not errors or last - first >= len(written):
            return match
        places = align(written, [word.text for word in words[first:last]])

        def runs_on(index: int) -> bool:
            inside = 0 < index < len(words)
            return inside and words[index - 1].text[-1].isalnum() and words[index].start - words[index - 1].end < 0.3

        lacks_first, lacks_last = places[:2] == [None, 0], places[-2:] == [last - first - 1, None]
        return Match(first - (lacks_first and runs_on(first)), last + (lacks_last and runs_on(last)), errors)

    def _refuse(self, text: str) -> list[Match]:
        nearest = self._listed(islice(self._heard.nearest(text), SHOWN))
        raise MediaError(f"“{text.strip()[:80]}” was not heard. The nearest passages are {nearest}. Quote one.")

    def _lies_in(self, match: Match, span: Span) -> bool:
        return span.start < self.words[match.first].end and self.words[match.last - 1].start < span.end

    def _listed(self, matches: Iterable[Match]) -> str:
        shown = []
        for first, last, _ in islice(matches, 2 * SHOWN):
            around = self.text_of(Match(max(first - AROUND, 0), min(last, first + 20) + AROUND, 0))
            shown.append(f"{tenths(self.words[first].start)} “{around}”")
        return "; ".join(shown)


def without(spans: Sequence[Span], removed: Iterable[Span]) -> list[Span]:
    cuts, left = sorted(removed), []
    for start, end in spans:
        for cut in (cut for cut in cuts if cut.start < end):
            if cut.end > start:
                left.append(Span(start, cut.start))
                start = cut.end
        left.append(Span(start, end))
    return [span for span in left if span.seconds > 1e-3]
