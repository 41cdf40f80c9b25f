"""Timed words and phrases, joined into sentences that each have one speaker."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import timed_word
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.text.alignment import UNSPACED, as_text

LONG_PAUSE = 2.0  # seconds that part two sentences, whatever the punctuation
LONG_SENTENCE = 15.0  # past this many seconds a sentence ends at the next comma or breath
LONGEST_SENTENCE = 30.0
STRAY_WORDS, STRAY_PAUSE = 4, 0.45  # the most words, after the least pause in seconds, that may open the next sentence
_FULL_STOPS = tuple(".?!。？！…؟।")
_WRITTEN_WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_TITLES = ("Mr.", "Mrs.", "Ms.", "Dr.", "St.", "Prof.")


def sentences(parts: Iterable[Speech]) -> tuple[Speech, ...]:
    groups: list[list[Speech]] = []
    for part in parts:
        if not groups or _begins_another(groups[-1], part):
            groups.append([])
        groups[-1].append(part)
    parted = (part for group, after in zip_longest(groups, groups[1:]) for part in _without_a_stray_end(group, after))
    return tuple(map(_joined, parted))


def _without_a_stray_end(group: list[Speech], after: list[Speech] | None) -> list[list[Speech]]:
    """A transcriber may hang a sentence's opening on the one before, so a few words between pauses stand alone."""
    if after and after[0].speaker == group[-1].speaker and all(len(part.words) == 1 for part in group):
        following = after[0].start - group[-1].end
        for at in range(max(len(group) - STRAY_WORDS, STRAY_WORDS), len(group) - 1):
            pause = group[at].start - group[at - 1].end
            if group[at - 1].text[-1:].isalnum() and pause >= max(STRAY_PAUSE, 0.8 * following):
                return [group[:at], group[at:]]
    return [group]


def as_words(phrases: Sequence[Speech], words: Sequence[Word]) -> Iterator[Speech]:
    """Where a service times bare words beside punctuated phrases. A phrase that they do not spell stays whole."""
    spelt = [_letters(word.text) for word in words]
    owners = [word for word, letters in zip(words, spelt, strict=True) for _ in letters]
    spoken, at = "".join(spelt), 0
    for phrase in phrases:
        found = spoken.find(letters := _letters(phrase.text), at)
        if not letters or found < 0 or (phrase.end and owners[found].start > phrase.end):
            yield phrase
            continue
        at, timed = found, list[Word]()
        for text in _WRITTEN_WORD.findall(phrase.text):
            size = len(_letters(text))
            if timed and (not size or owners[at] is owners[at - 1]):  # a dash, or more of the same spoken word
                end = owners[at + size - 1].end
                timed[-1] = Word(as_text([timed[-1].text, text]), timed[-1].start, end)
            else:
                timed.append(Word(text, owners[at].start, owners[at + max(size - 1, 0)].end))
            at += size
        yield from (timed_word(*word) for word in timed)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)」』").endswith(_FULL_STOPS) and text.rpartition(" ")[2] not in _TITLES


def _begins_another(group: list[Speech], part: Speech) -> bool:
    before = group[-1]
    pause, seconds = part.start - before.end, part.end - group[0].start
    at_a_break = not part.words or before.text.endswith((",", "，", "、")) or pause > 0.2
    tired = seconds > (LONG_SENTENCE if at_a_break else LONGEST_SENTENCE)
    return part.speaker != before.speaker or pause > LONG_PAUSE or tired or ends_sentence(before.text)


def _joined(parts: list[Speech]) -> Speech:
    words = [Word(text, round(start, 2), round(end, 2)) for part in parts for text, start, end in part.words]
    return Speech(
        " ".join(as_text(part.text for part in parts).split()),
        round(parts[0].start, 2),
        round(parts[-1].end, 2),
        tuple(words) if all(part.words for part in parts) else (),
        parts[0].speaker,
    )
