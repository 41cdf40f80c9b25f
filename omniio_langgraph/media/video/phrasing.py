"""What a recording's loudness tells: where it pauses, where its sentences lie, and where it falls in a clip."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from omniio_langgraph.media.audio.io import Samples, stream_audio
from omniio_langgraph.media.audio.speech import Span
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.media.video.pacing import Sentence

STEP = 0.01  # seconds to a level
SHORTEST_PAUSE = 0.05
PHRASE_PAUSE = 0.14  # a shorter one is a consonant
REACH, GUESSED_REACH = 0.2, 0.5  # seconds by which a transcriber's times may be out, and those guessed from letters
MOST_PHRASES = 60  # in one part of a script
MISFIT = 1.8  # times by which a part may be longer or shorter than its letters suggest
ALIKE = 0.85  # the correlation of two recordings of one sound, even if one has been cleaned
_RATE = 16000


def levels_of(path: Path) -> Samples:
    size = round(STEP * _RATE)
    blocks = (block[: len(block) // size * size].reshape(-1, size) for block in stream_audio(path, _RATE, 1))
    return np.concatenate([np.zeros(0, np.float32), *(np.sqrt((block**2).mean(axis=1)) for block in blocks)])


def pauses_in(levels: Samples, shortest: float = SHORTEST_PAUSE) -> list[Span]:
    """The first starts before the recording does, and the last ends after it."""
    floor, loud = np.percentile(levels, [8, 98]) if len(levels) else (0, 0)
    edge = np.ones(round(shortest / STEP) + 1, bool)
    quiet = np.concatenate([[False], edge, levels <= max(min(2.5 * floor, loud / 6), loud / 50, 1e-4), edge, [False]])
    runs = (np.flatnonzero(np.diff(quiet)).reshape(-1, 2) - len(edge)) * STEP
    return [Span(start, end) for start, end in runs.tolist() if end - start >= shortest]


def phrases_in(levels: Samples, pause: float = PHRASE_PAUSE) -> list[Span]:
    return [Span(before.end, after.start) for before, after in pairwise(pauses_in(levels, pause))]


def is_steady(levels: Samples) -> bool:
    """As rain or a crowd is, and a call or a knock is not."""
    return bool(len(levels) and np.percentile(levels, 25) > np.percentile(levels, 95) / 10)


def snapped(sentences: Sequence[Sentence], levels: Samples) -> list[Sentence]:
    """Sentences of one recording, with their edges moved into its pauses, so that a cut takes no part of a word."""
    pauses, moved = pauses_in(levels), list(sentences)
    for number in range(len(moved) + 1):
        before, after = moved[number - 1] if number else None, moved[number] if number < len(moved) else None
        reach = REACH if all(one.words for one in (before, after) if one) else GUESSED_REACH
        low = max(before.end - reach, (before.start + before.end) / 2) if before else -1.0
        high = min(after.start + reach, (after.start + after.end) / 2) if after else len(levels) * STEP + 1
        near = pauses[
            bisect_left(pauses, low, key=lambda one: one.end) : bisect_left(pauses, high, key=lambda one: one.start)
        ]
        if near:
            pause = max(near, key=lambda one: min(one.end, high) - max(one.start, low))
        elif before and after and after.start - before.end < SHORTEST_PAUSE:
            pause = Span(*[_quietest(levels, before.end)] * 2)
        else:
            continue
        if before and before.start < pause.start < before.end + 1:
            moved[number - 1] = _within(before, before.start, pause.start)
        if after and after.start - 1 < pause.end < after.end:
            moved[number] = _within(after, pause.end, after.end)
    return moved


def parts_by_pauses(lengths: Sequence[float], gaps: Sequence[float], letters: Sequence[int]) -> list[int] | None:
    """For phrases of these lengths, with these gaps after them, the part of a script that each says.

    Parts end at long pauses, and last about as long as their letters suggest. None if no division fits.
    """
    if not len(letters) <= len(lengths) <= MOST_PHRASES * len(letters):
        return None
    ends, count = np.cumsum([0, *lengths]), len(lengths)
    expected = np.add(letters, 6) * ends[-1] / np.add(letters, 6).sum()
    starts = np.arange(count + 1)[:, None] - np.arange(1, MOST_PHRASES + 1)
    spoken = np.log(np.maximum(ends[:, None] - ends[starts.clip(0)], STEP))
    rests = np.log(np.clip([1, *gaps[: count - 1], 1], PHRASE_PAUSE, 1))
    costs, choices = np.where(np.arange(count + 1), np.inf, 0), []
    for seconds in expected:
        options = np.where(starts < 0, np.inf, costs[starts.clip(0)]) + 8 * (spoken - np.log(seconds)) ** 2
        choices.append(options.argmin(axis=1).astype(np.uint8))
        costs = options.min(axis=1) - rests
    parts, end = [0] * count, count
    for part in reversed(range(len(letters))):
        start = end - 1 - int(choices[part][end])
        shorter, longer = sorted([ends[end] - ends[start], expected[part]])
        if count > len(letters) and longer > MISFIT * shorter + 0.4:
            return None
        parts[start:end], end = [part] * (end - start), start
    return parts


def start_within(part: Samples, whole: Samples) -> float | None:
    """The second of one recording at which another is heard in it, if it is."""
    whole = np.pad(whole.astype(float), (0, round(0.2 / STEP)))  # a codec may have lengthened the part
    if not 1 < len(part) <= len(whole) or not part.std():
        return None
    centred = part - part.mean()
    matches = np.fft.irfft(np.fft.rfft(whole) * np.fft.rfft(centred, len(whole)).conj(), len(whole))
    sums, squares = (np.cumsum([0, *one]) for one in (whole, whole**2))
    spread = squares[len(part) :] - squares[: -len(part)] - (sums[len(part) :] - sums[: -len(part)]) ** 2 / len(part)
    likeness = matches[: len(spread)] / (np.sqrt(spread.clip(1e-6)) * np.linalg.norm(centred))
    return float(likeness.argmax() * STEP) if likeness.max() >= ALIKE else None


def _quietest(levels: Samples, near: float) -> float:
    first = max(0, round((near - REACH / 2) / STEP))
    around = levels[first : first + round(REACH / STEP)]
    return (first + int(around.argmin())) * STEP if len(around) else near


def _within(sentence: Sentence, start: float, end: float) -> Sentence:
    words = [Word(word.text, *(min(max(time, start), end) for time in word[1:])) for word in sentence.words]
    if words:
        words[0] = words[0]._replace(start=start)
    return replace(sentence, start=start, end=end, words=tuple(words))
