"""A transcriber's word times, moved to where the sound starts and stops.

Whisper starts a word where the pause before it starts, and ends it early. A cut at such times leaves half a word.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from omniio_langgraph.media.audio.io import Samples, stream_audio
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.voice_activity import RATE, downmix
from omniio_langgraph.media.content.notes import Word

STEPS = 100  # in a second; every other length here is in steps
BANDS = (150, 1000, 3500, 7600)  # hertz. An "s" under noise shows only in a band of its own
PAUSE = 12  # a shorter silence may be the closure of a "p", "t" or "k"
EARLY = 45  # how much later than the sound a transcriber may start a word
LATE = 50  # and how much earlier it may end one. Past that, the sound is something else
SEARCH = 25  # two words meet within this of their stated time
# What a meeting place costs is counted in decibels of the sound there.
SPREAD = 3  # this far from where it is expected costs one, and twice as far four
LENGTH_WEIGHT = 25  # for a word that is e times as long, or as short, as its letters suggest
HISS_WEIGHT = 20
DEEPEST = 35  # one silence is as good as another
_ENDS_IN_A_HISS = re.compile(r"(?i)(?:[sz]e?|[sc]h|ce|x)\W*$")
_BEGINS_WITH_A_HISS = re.compile(r"(?i)\W*(?:[sz]|c[hei])")

Span = tuple[int, int]


@dataclass(frozen=True)
class Envelope:
    """The level of a sound through time."""

    start: float
    decibels: Samples  # a row for each step, and a column for each band

    def step(self, seconds: float) -> int:
        return min(max(round((seconds - self.start) * STEPS), 0), len(self.decibels))

    @cached_property
    def loudest(self) -> float:
        """Of more than a bang."""
        return float(np.percentile(self.decibels.max(axis=1), 99.5))


def envelope_of(path: Path, start: float = 0, end: float | None = None) -> Envelope:
    hop, rows = RATE // STEPS, [np.zeros((0, len(BANDS) - 1))]
    for mono in map(downmix, stream_audio(path, RATE, 2, start, end)):
        padded = np.pad(mono, (hop // 2, hop // 2 + -len(mono) % hop), "reflect")
        frames = np.lib.stride_tricks.sliding_window_view(padded, 2 * hop)[::hop]
        power = np.abs(np.fft.rfft(frames * np.hanning(2 * hop))) ** 2
        rows.append(np.add.reduceat(power, [hertz * 2 * hop // RATE for hertz in BANDS], axis=1)[:, :-1])
    return Envelope(start, (10 * np.log10(np.concatenate(rows) + 1e-9)).astype(np.float32))


def aligned(segments: Sequence[Speech], envelope: Envelope, early: float = 0) -> list[Speech]:
    """The same segments. Their words are in order, none overlaps another, and none holds a pause."""
    words = [word for segment in segments for word in segment.words]
    stated = [(envelope.step(word.start + early), envelope.step(word.end + early)) for word in words]
    spans: list[Span] = []
    for home, group in groupby(_homes(stated, _sounds(envelope))):
        part = slice(len(spans), len(spans) + len(list(group)))
        spans += stated[part] if home is None else _fitted(words[part], stated[part], home, envelope)
    moved = _in_order(words, spans, envelope.start)
    return [_holding(segment, tuple(next(moved) for _ in segment.words)) for segment in segments]


def _sounds(envelope: Envelope) -> NDArray[np.int64]:
    """The first step and the end of each stretch between pauses."""
    if not len(envelope.decibels):
        return np.zeros((0, 2), np.int64)
    smooth = ndimage.uniform_filter1d(envelope.decibels, 5, axis=0)
    background = ndimage.grey_opening(smooth, size=(5 * STEPS + 1, 1))
    loudest = ndimage.maximum_filter1d(envelope.decibels.max(axis=1), 2 * STEPS)[:, None]
    heard = (envelope.decibels > np.maximum(background + 9, loudest - 36)).any(axis=1)
    heard = ndimage.binary_opening(heard, np.ones(3))  # a click is no word
    edges = np.flatnonzero(np.diff(heard, prepend=False, append=False)).reshape(-1, 2)
    apart = edges[1:, 0] - edges[:-1, 1] >= PAUSE
    return np.stack([edges[np.r_[True, apart], 0], edges[np.r_[apart, True], 1]], axis=1) if len(edges) else edges


def _homes(words: list[Span], sounds: NDArray[np.int64]) -> Iterator[Span | None]:
    """The stretch that holds each word. A word's later part tells, since its start may be anywhere in a pause."""
    at = 0
    for start, end in words:
        low, high = max(start, end - 30), max(end, start + 1)
        first = max(at, int(np.searchsorted(sounds[:, 1], low - 20)))
        near = sounds[first : first + 8]
        overlaps = np.minimum(near[:, 1], high) - np.maximum(near[:, 0], low)
        if not len(near) or overlaps.max() < -20:
            yield None
        else:
            at = first + int(overlaps.argmax())
            yield int(sounds[at, 0]), int(sounds[at, 1])


def _fitted(words: list[Word], stated: list[Span], sound: Span, envelope: Envelope) -> Iterator[Span]:
    """The words of one stretch fill it. They meet where it dips, near their stated times, each at a likely length."""
    first = sound[0] if sound[0] >= stated[0][0] - EARLY else stated[0][0]
    last = max(sound[1] if sound[1] <= stated[-1][1] + LATE else stated[-1][1] + PAUSE, first + 1)
    letters = np.array([sum(4 if one.isdigit() else one.isalpha() for one in word.text) + 1 for word in words])
    likely = letters * (last - first) / letters.sum()
    choices = [np.array([first])]
    costs, paths = np.zeros(1), list[NDArray[np.int64]]()
    for number, length in enumerate(likely):
        steps, own = np.array([last]), np.zeros(1)
        if number + 1 < len(words):
            expected = (stated[number][1] + stated[number + 1][0]) // 2
            steps = np.unique(np.clip(np.arange(expected - SEARCH, expected + SEARCH), first, last - 1))
            own = _unlike_a_gap(envelope, steps, words[number].text, words[number + 1].text)
            own += (((steps - expected) / SPREAD) ** 2).astype(np.float32)
        lengths = steps[:, None] - choices[-1]
        totals = costs + LENGTH_WEIGHT * np.log(np.maximum(lengths, 0.01) / length) ** 2
        paths.append(totals.argmin(axis=1))
        costs = totals.min(axis=1) + own
        choices.append(steps)
    at, edges = 0, [last]
    for path, steps in zip(paths[::-1], choices[-2::-1], strict=True):
        at = path[at]
        edges.append(int(steps[at]))
    return pairwise(edges[::-1])


def _unlike_a_gap(envelope: Envelope, steps: NDArray[np.int64], before: str, after: str) -> NDArray[np.float64]:
    """In decibels. The hiss of an "s" is often parted from its word by a dip, so the spelling says whose it is."""
    around = envelope.decibels[np.clip(steps[:, None] + np.arange(-5, 6), 0, len(envelope.decibels) - 1)]
    level = around[:, 5].max(axis=1)
    hiss = (around[..., -1] > around[..., :-1].max(axis=2) - 3) & (around[..., -1] > around.max() - 30)
    ends, begins = bool(_ENDS_IN_A_HISS.search(before)), bool(_BEGINS_WITH_A_HISS.match(after))
    fits = ends * hiss[:, :5].mean(axis=1) + (1 if begins else -ends) * hiss[:, 6:].mean(axis=1)
    fits -= (begins and not ends) * hiss[:, :5].mean(axis=1)
    return np.asarray(np.maximum(level, level.max() - DEEPEST) - HISS_WEIGHT * fits, np.float64)


def _in_order(words: list[Word], spans: list[Span], origin: float) -> Iterator[Word]:
    reached = 0
    for word, (start, end) in zip(words, spans, strict=True):
        start = max(start, reached)
        reached = max(end, start + 1)
        yield Word(word.text, round(origin + start / STEPS, 2), round(origin + reached / STEPS, 2))


def _holding(segment: Speech, words: tuple[Word, ...]) -> Speech:
    return replace(segment, start=words[0].start, end=words[-1].end, words=words) if words else segment
