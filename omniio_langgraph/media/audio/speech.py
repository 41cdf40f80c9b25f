"""Something that is said, with the time of each word, and how it fares when a recording is cut."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np

from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.text.alignment import align, as_text, words_in

USUAL_LETTER = 0.065  # seconds


class Span(NamedTuple):
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class Speech:
    """A word, a phrase, a sentence, or a cue of a subtitle file."""

    text: str
    start: float
    end: float
    words: tuple[Word, ...] = ()  # where their times are known
    speaker: str = ""
    lingers: bool = True  # on screen after its end. A subtitle file has allowed for that already

    @property
    def timed(self) -> tuple[Word, ...]:
        """Its words, which share its time by their lengths if their own is not known."""
        return self.words or tuple(_spread(words_in(self.text), self.start, self.end))

    def later(self, seconds: float) -> "Speech":
        words = tuple(Word(text, round(start + seconds, 3), round(end + seconds, 3)) for text, start, end in self.words)
        return replace(self, start=round(self.start + seconds, 3), end=round(self.end + seconds, 3), words=words)


def speech_of(words: Sequence[Word], speaker: str = "") -> Speech:
    return Speech(as_text(word.text for word in words), words[0].start, words[-1].end, tuple(words), speaker)


def timed_as_heard(written: Sequence[str], heard: Sequence[Word]) -> list[Word] | None:
    """Written words at the times of the heard ones. None if fewer than half of them were heard."""
    places = align(written, [word.text for word in heard])
    if not written or sum(place is not None for place in places) < len(written) / 2:
        return None
    timed: list[Word] = []
    for is_lost, run in groupby(range(len(written)), lambda index: places[index] is None):
        indices = list(run)
        if not is_lost:
            timed += (heard[places[index] or 0]._replace(text=written[index]) for index in indices)
            continue
        lost = [written[index] for index in indices]
        before = places[indices[0] - 1] if indices[0] else None
        after = places[indices[-1] + 1] if indices[-1] + 1 < len(written) else None
        between = heard[0 if before is None else before + 1 : after]  # what was heard in their place
        between = between[-len(lost) :] if before is None else between[: len(lost)] if after is None else between
        usual = USUAL_LETTER * sum(map(len, lost))
        if between:
            timed += _spread(lost, between[0].start, between[-1].end)
        elif before is None:
            timed += _spread(lost, max(heard[after or 0].start - usual, 0), heard[after or 0].start)
        else:
            timed += _spread(
                lost, heard[before].end, heard[before].end + usual if after is None else heard[after].start
            )
    return timed


def after_cuts(speech: Sequence[Speech], kept: Sequence[Span], speed: float = 1) -> list[Speech]:
    """What is left when these spans play one after another, at its times there.

    Where the times of its words are not known, a cue stays whole if most of it is left, and otherwise goes.
    """
    offsets = list(accumulate((span.seconds for span in kept), initial=0.0))
    latest = list(accumulate((said.end for said in speech), max))
    visits: list[tuple[int, list[Word]]] = []  # each time that a sentence plays, however many cuts it has
    for number, span in enumerate(kept):

        def placed(time: float, span: Span = span, offset: float = offsets[number]) -> float:
            return round((offset + min(max(time - span.start, 0), span.seconds)) / speed, 3)

        for index in range(bisect_right(latest, span.start), len(speech)):
            if speech[index].start >= span.end:
                break
            inside = (word for word in speech[index].timed if span.start <= (word.start + word.end) / 2 < span.end)
            if words := [Word(word.text, placed(word.start), placed(word.end)) for word in inside]:
                if visits and visits[-1][0] == index and span.start >= kept[number - 1].end:
                    visits[-1][1].extend(words)
                else:
                    visits.append((index, words))
    return [left for index, words in visits for left in _left_of(speech[index], words)]


def _left_of(said: Speech, words: list[Word]) -> Iterator[Speech]:
    if said.words:
        if said.text[:1].isupper() and words[0].text.islower():  # its opening was cut
            words[0] = words[0]._replace(text=words[0].text[0].upper() + words[0].text[1:])
        text = said.text if len(words) == len(said.words) else as_text(word.text for word in words)
        yield replace(speech_of(words, said.speaker), text=text)
    elif len(words) >= len(said.timed) / 2:
        yield replace(said, start=words[0].start, end=words[-1].end)


def _spread(words: Sequence[str], start: float, end: float) -> Iterator[Word]:
    marks = np.cumsum([0, *(len(word) + 1 + 3 * (not word[-1].isalnum()) for word in words)])  # a comma is a pause
    times = (start + max(end - start, 0) * marks / max(marks[-1], 1)).tolist()
    return (Word(word, *span) for word, span in zip(words, pairwise(times), strict=True))
