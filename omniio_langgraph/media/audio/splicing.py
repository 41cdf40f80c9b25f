"""Stretches of recordings, played one after another with no click and no drift."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise, repeat
from pathlib import Path

import numpy as np

from omniio_langgraph.media.audio.io import Samples, stream_audio

BLEND = 0.006  # seconds on each side of a cut, in which one stretch gives way to the next
READ_THROUGH = 10.0  # a shorter jump is quicker to decode through than to seek over


@dataclass(frozen=True)
class Piece:
    path: Path
    start: float
    end: float
    sound: bool = True

    @property
    def seconds(self) -> float:
        return self.end - self.start


def within(pieces: Sequence[Piece], start: float, end: float) -> list[Piece]:
    """What lies between two times of the joined pieces."""
    offsets = accumulate((piece.seconds for piece in pieces), initial=0.0)
    kept = (
        Piece(p.path, p.start + max(0, start - offset), min(p.end, p.start + end - offset), p.sound)
        for p, offset in zip(pieces, offsets, strict=False)
    )
    return [piece for piece in kept if piece.seconds > 1e-3]


def spliced(pieces: Sequence[Piece], rate: int, channels: int) -> Iterator[Samples]:
    """Each piece starts on the sample that its place in the whole gives it, so that rounding never adds up."""
    edges = [round(seconds * rate) for seconds in accumulate((piece.seconds for piece in pieces), initial=0.0)]
    sizes = np.diff(edges).tolist()
    reaches = [0, *(min(round(BLEND * rate), a // 2, b // 2) for a, b in pairwise(sizes)), 0]
    tape, tail = _Tape(rate, channels), np.zeros((0, channels), np.float32)
    for piece, size, before, after in zip(pieces, sizes, reaches, reaches[1:], strict=False):
        tape.wind(piece.path if piece.sound else None, round(piece.start * rate) - before)
        rising = np.sin(np.linspace(0, np.pi / 2, 2 * before, dtype=np.float32))[:, None] ** 2
        if before:
            yield tail * (1 - rising) + tape.read(2 * before) * rising
        for left in range(size - before - after, 0, -rate):
            yield tape.read(min(left, rate))
        tail = tape.read(2 * after)


class _Tape:
    """A recording that is read forwards, with silence before and after it."""

    def __init__(self, rate: int, channels: int) -> None:
        self._rate, self._silence = rate, np.zeros((rate, channels), np.float32)
        self._path: Path | None = None
        self._blocks: Iterator[Samples] = repeat(self._silence)
        self._held, self._at = self._silence[:0], 0

    def wind(self, path: Path | None, sample: int) -> None:
        if path == self._path and 0 <= sample - self._at < READ_THROUGH * self._rate:
            self.read(sample - self._at)
            return
        sound = stream_audio(path, self._rate, self._silence.shape[1], max(sample, 0) / self._rate) if path else ()
        self._path, self._blocks = path, chain(sound, repeat(self._silence))
        self._held, self._at = self._silence[: max(-sample, 0)], sample

    def read(self, count: int) -> Samples:
        while len(self._held) < count:
            self._held = np.concatenate([self._held, next(self._blocks)])
        taken, self._held, self._at = self._held[:count], self._held[count:], self._at + count
        return taken
