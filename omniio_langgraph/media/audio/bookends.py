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


def bookends(opening: Blocks, closing: Blocks, rate: int, spoken: int, lufs: float) -> tuple[Samples, Samples, int]:
    """The start of one piece and the end of another, for a voice of this many samples and this loudness.

    The number is how many samples of each lie under the voice.
    """
    head, tail = _first(opening, round((OPENING + OVERLAP) * rate)), _last(closing, round((CLOSING + OVERLAP) * rate))
    overlap = min(round(OVERLAP * rate), spoken // 3, len(head) // 2, len(tail) // 2)
    head, tail = head[: round(OPENING * rate) + overlap], tail[-round(CLOSING * rate) - overlap :]
    return _giving_way(head, overlap, rate, lufs), _giving_way(tail[::-1], overlap, rate, lufs)[::-1], overlap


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
