"""Where a recording is quiet: the gaps between its words, in which a cut is not heard, and its long pauses."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.media.audio.io import read_audio
from omniio_langgraph.media.audio.speech import Span
from omniio_langgraph.media.content.notes import Word

RATE, STEP = 16000, 0.005  # seconds to a level
CHUNK = 12000  # levels that are read at once: a minute
SILENCE = -90.0  # decibels
DOUBT = 0.06  # seconds by which a word's times may be wrong
LONG_PAUSE, SHORT_PAUSE = 0.55, 0.36  # seconds: a pause that drags, and what is left of it


class Levels:
    """The loudness of recordings laid end to end, read as it is needed. One with no sound has no path."""

    def __init__(self, recordings: Sequence[tuple[Path | None, float]]) -> None:
        self._recordings, self._chunks = recordings, dict[int, NDArray[np.float64]]()
        self.seconds = sum(seconds for _, seconds in recordings)

    def between(self, start: float, end: float) -> NDArray[np.float64]:
        """In decibels, one for each STEP."""
        first = max(round(start / STEP), 0)
        last = max(round(end / STEP), first + 1)
        chunks = np.concatenate([self._chunk(number) for number in range(first // CHUNK, (last - 1) // CHUNK + 1)])
        return chunks[first % CHUNK :][: last - first]

    def _chunk(self, number: int) -> NDArray[np.float64]:
        if number not in self._chunks:
            sound, start = np.zeros(round(CHUNK * STEP * RATE), np.float32), number * CHUNK * STEP
            for path, seconds in self._recordings:
                if path and -CHUNK * STEP < start < seconds:
                    at = max(round(-start * RATE), 0)
                    read = read_audio(path, RATE, 1, max(start, 0), min(start + CHUNK * STEP, seconds))[
                        : len(sound) - at
                    ]
                    sound[at : at + len(read)] = read[:, 0]
                start -= seconds
            # The difference lifts the hiss of an "s", which is faint but is still part of its word.
            powers = (np.square(sound) + 4 * np.square(np.diff(sound, prepend=sound[0]))).reshape(CHUNK, -1).mean(1)
            smooth = np.convolve(np.pad(powers, 2, "edge"), np.full(5, 0.2), "valid")
            self._chunks[number] = np.maximum(10 * np.log10(smooth + 1e-12), SILENCE)
        return self._chunks[number]


def gap_before(words: Sequence[Word], index: int, levels: Levels, near: float | None = None) -> float:
    """A quiet moment between a word and the one before it, as `near` a time as can be, or else midway."""
    start = words[index - 1].end if index else 0.0
    end = words[index].start if index < len(words) else levels.seconds
    start, end = min(start, end), max(start, end)
    margin = min(DOUBT, (end - start) / 2)
    wanted = (start + end) / 2 if near is None else min(max(near, start + margin), end - margin)
    earliest = max(start - DOUBT, (words[index - 1].start + start) / 2 if index else 0, wanted - 0.3)
    latest = min(end + DOUBT, (words[index].end + end) / 2 if index < len(words) else end, wanted + 0.3)
    loudness = levels.between(earliest, latest)
    times = earliest + (np.arange(len(loudness)) + 0.5) * STEP
    return float(times[np.argmin(loudness + 40 * np.abs(times - wanted))])


def long_pauses(
    span: Span, words: Sequence[Word], fillers: Sequence[Span], levels: Levels, longest: float = LONG_PAUSE
) -> Iterator[Span]:
    """The middles of its long pauses. What is loud stays, though it be no word: a laugh, or a word that was missed."""
    loudness = levels.between(*span)
    floor, voice = np.quantile(loudness, 0.03), np.quantile(loudness, 0.97)
    if voice - floor < 4:
        return
    sounds = loudness > max(floor + min(0.45 * (voice - floor), 15), voice - 35)
    sounds = np.convolve(sounds, np.ones(9), "same") > 6 if len(sounds) > 9 else sounds  # a tick is no sound
    for word in (word for word in words if word.end > span.start and word.start < span.end):
        first, last = (max(round((time - span.start) / STEP), 0) for time in word[1:])
        # A word that is timed over a pause is held only where it sounds.
        sounds[first:last] |= not sounds[first:last].any() or word.end - word.start < LONG_PAUSE
    dropped = np.zeros_like(sounds)
    for filler in fillers:
        dropped[slice(*(max(round((time - span.start) / STEP), 0) for time in filler))] = True
    sounds &= ~dropped
    edges = np.flatnonzero(np.diff(np.concatenate([[True], sounds, [True]]))).reshape(-1, 2)
    for first, last in edges.tolist():
        # The pauses on the two sides of a cut are heard as one, so each may have only its share.
        allowed = max(longest * (0.3 if first == 0 else 0.7 if last == len(sounds) else 1), min(longest, LONG_PAUSE))
        if (last - first - dropped[first:last].sum()) * STEP > allowed:
            start, end, left = span.start + first * STEP, span.start + last * STEP, longest * SHORT_PAUSE / LONG_PAUSE
            after = 0 if first == 0 else left * (1 if last == len(sounds) else 0.6)
            yield Span(start + after, span.end if last == len(sounds) else end - left * 0.4)
