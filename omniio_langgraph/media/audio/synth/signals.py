"""The raw material of synthesis. A signal is a one-dimensional float32 array at RATE."""

# mypy: disable-error-code="no-any-return"

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from omniio_langgraph.media.audio.io import RATE, Samples

Signal: TypeAlias = NDArray[Any]
TAU = 2 * np.pi
HIGHEST = 16000  # hertz; partials above this add only harshness


def hertz(pitch: float) -> float:
    """The frequency of a MIDI note."""
    return float(440 * 2 ** ((pitch - 69) / 12))


def times(seconds: float) -> Signal:
    return np.arange(max(round(seconds * RATE), 1), dtype=np.float32) / RATE


def gate(t: Signal, attack: float, release: float) -> Signal:
    """Rises from zero at the start and falls to zero at the end, so that nothing clicks."""
    return np.clip(t / attack, 0, 1) * np.clip((t[-1] - t) / release, 0, 1) ** 2


def phase(frequency: Signal) -> Signal:
    """The angle of a tone whose frequency is given for each sample."""
    return (np.cumsum(frequency, dtype=np.float64) / RATE % 1 * TAU).astype(np.float32)


def harmonics(angle: Signal, levels: Iterable[float]) -> Signal:
    """A tone with these harmonics, read from a table of one cycle."""
    size = 16384
    spectrum = np.zeros(size // 2 + 1, complex)
    for number, level in enumerate(levels, 1):
        spectrum[number] = -0.5j * size * level
    return np.fft.irfft(spectrum).astype(np.float32)[(angle * (size / TAU)).astype(np.intp) % size]


def ring(t: Signal, partials: Iterable[tuple[float, float, float]]) -> Signal:
    """A struck thing, from the frequency, level and decay time of each partial."""
    sound = np.zeros_like(t)
    for frequency, level, decay in partials:
        if frequency < HIGHEST:
            early = t[: round(decay * 9 * RATE)]  # by then it is inaudible
            sound[: len(early)] += np.sin(early * float(TAU * frequency)) * np.exp(early / -float(decay)) * float(level)
    return sound


def band(f: Signal, centre: Signal | float, octaves: Signal | float) -> Signal:
    """A bell-shaped response to frequencies `f`."""
    return np.exp(-0.5 * (np.log2(np.maximum(f, 1) / centre) / octaves) ** 2)


def hiss(rng: Generator, size: int, centre: float, octaves: float) -> Signal:
    """Steady noise in one band, at unit level."""
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(size + 64)) * band(_bins(size + 64), centre, octaves))
    return (noise / (noise.std() + 1e-12))[:size].astype(np.float32)


def air(rng: Generator, seconds: float, colour: Callable[[Signal, Signal], Signal]) -> Samples:
    """Stereo pink noise whose level at share `x` of the way and frequency `f` is `colour(x, f)`. It loops."""
    hop, size = 512, max(round(seconds * RATE), 1)
    window = np.sin(np.pi * (np.arange(4 * hop, dtype=np.float32) + 0.5) / (4 * hop)) ** 2
    f, count = _bins(4 * hop), max(round(size / hop), 1)
    pink = np.where(f > 20, 60 / np.sqrt(np.maximum(f, 20) / 200), 0)
    sound = np.zeros((size, 2), np.float32)
    for first in range(0, count, 256):
        x = np.arange(first, min(first + 256, count))[:, None] / count
        middle, side = rng.standard_normal((2, len(x), 2 * len(f)), np.float32).view(np.complex64)
        level = (colour(x, f) * pink).astype(np.float32)
        middle, side = (np.fft.irfft(noise * level) * window for noise in (middle, side / 2))
        for share, frame in zip(x[:, 0], np.stack([middle + side, middle - side], axis=-1), strict=True):
            add(sound, frame, round(share * size) - 2 * hop, wrap=True)
    return sound


def drift(rng: Generator, changes: float) -> Callable[[Signal], Signal]:
    """A smooth random curve from 0 to 1 that turns about so many times, and ends where it began."""
    points = rng.permutation(np.linspace(0, 1, max(round(changes), 2)))

    def curve(x: Signal) -> Signal:
        index, part = np.divmod(x * len(points), 1)
        before, after = (points[(index.astype(int) + step) % len(points)] for step in (0, 1))
        return before + (after - before) * np.sin(part * np.pi / 2) ** 2

    return curve


def pan(signal: Signal, place: Signal | float = 0) -> Samples:
    """From -1, the left, to 1."""
    angle = (np.asarray(place, np.float32) + 1) * np.float32(np.pi / 4)
    return np.stack([signal * np.cos(angle), signal * np.sin(angle)], axis=1).astype(np.float32, copy=False)


def add(track: Samples, sound: Signal, at: int, wrap: bool = False) -> None:
    """Add a sound in place. In a loop, what runs past the end comes in at the start."""
    at = at % len(track) if wrap else max(at, 0)
    while len(sound) and at < len(track):
        part = sound[: len(track) - at]
        track[at : at + len(part)] += part
        sound, at = sound[len(part) :], 0 if wrap else len(track)


def reverb(dry: Samples, seconds: float, amount: float, wrap: bool = False) -> Samples:
    """In a room whose sound dies in `seconds`, the high notes first."""
    rng, t = np.random.default_rng(0), times(seconds)
    bands = ((400, 1.0, 1.0), (1500, 0.8, 0.85), (5000, 0.5, 0.45))
    room = np.stack(
        [sum(hiss(rng, len(t), f, 0.9) * level * np.exp(-6.9 * t / (seconds * life)) for f, level, life in bands)
         for _ in range(2)]
    ) * np.clip((t - 0.012) / 0.02, 0, 1)  # fmt: skip
    size = 1 << (2 * len(t)).bit_length()
    response = np.fft.rfft(room, size)
    response *= amount / np.sqrt(np.mean(np.abs(response[:, size // 240 : size // 24]) ** 2))
    wet, step = dry.copy(), size - len(t)
    for at in range(0, len(dry), step):
        middle = dry[at : at + step, 0] + dry[at : at + step, 1]
        add(wet, np.fft.irfft(np.fft.rfft(middle / 2, size) * response).T[: len(middle) + len(t)], at, wrap)
    return wet


def _bins(size: int) -> Signal:
    return np.fft.rfftfreq(size, 1 / RATE).astype(np.float32)
