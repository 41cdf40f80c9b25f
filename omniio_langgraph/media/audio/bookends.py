"""Music before and after a voice, which gives way under its first words and returns under its last."""

from collections.abc import Iterator

import numpy as np

from omniio_langgraph.media.audio import mixing, streams
from omniio_langgraph.media.audio.io import Samples, in_blocks
from omniio_langgraph.media.audio.streams import Blocks

OPENING, CLOSING = 4.0, 5.0  # seconds of music alone
OVERLAP = 4.0  # seconds of it under the voice, at each end
SWELL = 0.7  # seconds between the two levels
ALONE_DECIBELS, UNDER_DECIBELS = -2, -15  # against the voice. Music at a voice's own level seems louder


def bookends(
    opening: Blocks, closing: Blocks, rate: int, spoken: int, lufs: float, alone: tuple[float, float]
) -> tuple[Samples, Samples, int]:
    """The start of one piece and the end of another, for a voice of this many samples and this loudness.

    `alone` is the seconds that each plays alone, or 0 to leave it out. The number is how many samples of each lie
    under the voice.
    """
    sizes, most = [round(seconds * rate) for seconds in alone], round(OVERLAP * rate)
    ends = [_first(opening, sizes[0] + most), _last(closing, sizes[1] + most)[::-1]]
    spare = (
        max(len(end) - size, len(end) // 2 * (len(end) < size + rate))
        for end, size in zip(ends, sizes, strict=True)
        if size
    )
    overlap = min(most, spoken // 3, *spare)
    head, tail = (
        _giving_way(end[: size + overlap], overlap, rate, lufs)
        if size
        else np.zeros_like(end, shape=(overlap, end.shape[1]))
        for end, size in zip(ends, sizes, strict=True)
    )
    return head, tail[::-1], overlap


def between(voice: Blocks, spoken: int, head: Samples, tail: Samples, overlap: int, rate: int) -> Iterator[Samples]:
    channels, lead = head.shape[1], len(head) - overlap

    def after(samples: int, sound: Blocks) -> Iterator[Samples]:
        yield from streams.exactly([], samples, channels)
        yield from sound

    return streams.summed([[head], after(lead, voice), after(lead + spoken - overlap, [tail])], rate)


def _giving_way(music: Samples, overlap: int, rate: int, lufs: float) -> Samples:
    """Alone, then down in time for the first word, then away."""
    alone, under = len(music) - overlap, 10 ** ((UNDER_DECIBELS - ALONE_DECIBELS) / 20)
    level = mixing.loudness(music[:alone], rate)
    turns = [0, min(rate // 50, alone / 4), max(alone - SWELL * rate, alone / 2), alone, len(music) - 1]
    shape = np.interp(np.arange(len(music)), turns, [0, 1, 1, under, 0]).astype(np.float32)
    return mixing.gain(music, min(lufs + ALONE_DECIBELS - level, 30)) * shape[:, None]


def _first(music: Blocks, size: int) -> Samples:
    return next(iter(in_blocks(music, size)))


def _last(music: Blocks, size: int) -> Samples:
    kept: list[Samples] = []
    for block in in_blocks(music, size):
        kept = [*kept[-1:], block]
    return np.concatenate(kept)[-size:]
