"""A request as words and sentences. A stretch of it is a `range` of word numbers."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import pairwise

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.text.masking import MASKED, Masks
from omniio_langgraph.text.phrases import gaps, pattern_of
from omniio_langgraph.text.sentences import sentence_spans

WRAPPED_LINE = 50  # characters in a line that an editor or a mail program may have broken

_WORD = re.compile(
    rf"{MASKED}|(?:(?!{MASKED})[^\s,;:：()!?.…—–*•>\"]|(?<=\w)\.(?=\w)|(?<=\d)[:,–](?=\d)|(?<=\b[Tt][Ll]);)+"
    r"|\.{2,}|[,;:：()…—–]"
)
_ITEM = re.compile(r"\s*(?:[-*•–]|\(?\d\d?[.)]|step \d\d?[.:)])\s", re.IGNORECASE)
_SPELLINGS = {"：": ":", "...": "…", "..": "…", "w/": "with", "w/o": "without", "n": "and", "→": "to", "jpeg": "jpg"}
_SPELLINGS |= {"w": "with", "vid": "video", "poss": "possible"}
_SPELLINGS |= {word.replace("'", ""): word for word in grammar.CONTRACTIONS}


@dataclass(frozen=True)
class Sentence:
    span: range  # without a list's marker
    is_item: bool
    has_question_mark: bool
    opens_line: bool


class Tokens:
    """`given` are the types of the files at hand, which some of the skills' words depend on."""

    def __init__(self, typed: str, catalogue: Catalogue, given: Collection[str], file_names: Iterable[str]) -> None:
        self.catalogue, self.given, self.masks = catalogue, given, Masks(typed, file_names)
        found = list(_WORD.finditer(self.masks.text.replace("->", " →")))
        self._offsets = [match.start() for match in found]
        self._edges = [0, *self._offsets[1:], len(self.masks.text)]
        self._ends = [match.end() for match in found]
        self.words = [_SPELLINGS.get(word := match[0].lower().replace("’", "'"), word) for match in found]
        self.words = [self._plain_form(at) for at in range(len(found))]
        self._line = " ".join(self.words)
        self._starts = [match.start() for match in re.finditer(r"\S+", self._line)] + [len(self._line) + 1]

    def __getitem__(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def of(self, span: Iterable[int]) -> list[str]:
        return [self.words[at] for at in span]

    def has(self, span: Iterable[int], words: Set[str]) -> bool:
        return any(self.words[at] in words for at in span)

    def find(self, pattern: re.Pattern[str], span: range) -> Iterator[tuple[list[int], re.Match[str]]]:
        """Each match, with the words that it accounts for: a phrase's `...` accounts for none."""
        position, end = self._starts[span.start], self._starts[span.stop] - 1
        while position < end and (match := pattern.search(self._line, position, end)):
            # Matches may overlap, and a later choice in a phrase may reach further than the one that matched first.
            position, last = match.start() + 1, bisect_left(self._starts, match.end())
            further = (self._starts[at] - 1 for at in range(min(last + 2, span.stop), last, -1))
            match = next(filter(None, (pattern.fullmatch(self._line, match.start(), stop) for stop in further)), match)
            passed = {at for gap in gaps(match) for at in self._within(*gap)}
            yield [at for at in self._within(*match.span()) if at not in passed], match

    def covered(self, pattern: re.Pattern[str], span: range) -> list[int]:
        return [at for words, _ in self.find(pattern, span) for at in words]

    def past(self, pattern: re.Pattern[str], span: range) -> range:
        """The stretch without the phrases that it opens with."""
        start, end = span.start, self._starts[span.stop] - 1
        while start < span.stop and (match := pattern.match(self._line, self._starts[start], end)):
            start = bisect_left(self._starts, match.end())
        return range(start, span.stop)

    def opens(self, pattern: re.Pattern[str], span: range) -> bool:
        return self.past(pattern, span).start > span.start

    def masked(self, span: range) -> str:
        """With its own capitals and line breaks, and the stop that follows it."""
        return self.masks.text[self._edges[span.start] : self._edges[span.stop]] if span else ""

    def typed(self, span: range) -> str:
        return self.masks.restore(self.masked(span), marks=True)

    def shown(self, span: range) -> str:
        """As typed, on one line, without a stop."""
        text = self.masks.text[self._offsets[span[0]] : self._ends[span[-1]]] if span else ""
        return " ".join(self.masks.restore(text, marks=True).split()).strip(" ,;:")

    def is_name(self, at: int) -> bool:
        """It has a capital in mid-sentence, as in "Black Friday"."""
        before = self.masks.text[self._ends[at - 1] - 1 : self._offsets[at]] if at else "."
        return self.masks.text[self._offsets[at] : self._ends[at]].istitle() and not re.search(r"[.!?:\n]", before)

    def sentences(self) -> Iterator[Sentence]:
        start = 0
        for line in _unwrapped(self.masks.text).split("\n"):
            for first, last in sentence_spans(line):
                marker = _ITEM.match(line, first)
                edges = (start + (marker.end() if marker else first), start + last)
                if span := range(*(bisect_left(self._offsets, edge) for edge in edges)):
                    yield Sentence(span, bool(marker or _ITEM.match(line)), "?" in line[first:last][-4:], not first)
            start += len(line) + 1

    def _within(self, start: int, end: int) -> range:
        return range(bisect_left(self._starts, start), bisect_left(self._starts, end))

    def _plain_form(self, at: int) -> str:
        """The verb in "would you mind trimming it" and "I need this cropped"."""
        word, before = self.words[at], self.words[max(at - 5, 0) : at]
        is_gerund = word.endswith("ing") and self[at - 1] in ("mind", "help", "needs")
        is_wished = word.endswith("ed") and not {"need", "needs", "want", "like", "get", "be"}.isdisjoint(before)
        if not (is_gerund or (is_wished and grammar.INDEFINITE.isdisjoint(before))):
            return word
        stem = word.removesuffix("ing" if is_gerund else "ed")
        verbs = [ask.say for skill in self.catalogue.values() for ask in skill.words.asks if ask.role == "verb"]
        forms = (form for form in (stem, f"{stem}e", stem[:-1]))
        return next(
            (f for f in forms if f in grammar.CONVERTING or any(pattern_of(v).fullmatch(f) for v in verbs)), word
        )


def _unwrapped(text: str) -> str:
    """A line break ends a sentence, unless the sentence plainly runs on."""
    parts = []
    for line, following in pairwise([*text.split("\n"), ""]):
        last, first = "".join(line.split()[-1:]), "".join(following.split()[:1])
        is_open = last and last[-1] not in ".!?:" and first[:1].islower() and first not in grammar.INSTRUCTING
        is_broken = len(line) >= WRAPPED_LINE or last[-1:] == "," or {last, first} & grammar.PREPOSITIONS
        parts += [line, " " if is_open and (is_broken or last in grammar.INDEFINITE | {"and", "the"}) else "\n"]
    return "".join(parts[:-1])
