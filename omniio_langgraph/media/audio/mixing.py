"""Levels, fades, loops and mixes of (samples, channels) arrays. No function changes its argument."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from omniio_langgraph.media.audio.io import RATE, Samples

TARGET_LUFS = -16.0  # what podcast and video platforms play at
CEILING = 0.84  # -1.5 dB, which leaves room for a lossy codec's overshoot
SILENCE_LUFS = -70.0  # the absolute gate of ITU-R BS.1770
STEP_SECONDS = 0.1
# BS.1770's K-weighting at 48 kHz, as numerator and denominator of a shelf and a high-pass.
_K_WEIGHTING = (
    ((1.53512486, -2.69169619, 1.19839281), (1, -1.69065929, 0.73248077)),
    ((1, -2, 1), (1, -1.99004745, 0.99007225)),
)


def loudness(samples: Samples, rate: int = RATE) -> float:
    """Integrated loudness in LUFS; SILENCE_LUFS for silence."""
    return gated_loudness(step_powers(samples, rate))


def step_powers(samples: Samples, rate: int = RATE) -> NDArray[np.float64]:
    """The K-weighted power of each tenth of a second. Those of consecutive blocks can be joined."""
    size = min(round(rate * STEP_SECONDS), len(samples))
    if size < 2:
        return np.zeros(0)
    z = np.exp(2j * np.pi * np.minimum(np.fft.rfftfreq(size, 1 / rate), 24000) / 48000)
    weight = np.prod([np.abs(np.polyval(b, z) / np.polyval(a, z)) ** 2 for b, a in _K_WEIGHTING], axis=0)
    steps = samples[: len(samples) // size * size].reshape(len(samples) // size, size, -1)
    spectra = (np.abs(np.fft.rfft(steps[at : at + 100], axis=1)) ** 2 for at in range(0, len(steps), 100))
    return np.concatenate([spectrum.sum(axis=2) @ weight * 2 / size**2 for spectrum in spectra])


def gated_loudness(powers: NDArray[np.float64]) -> float:
    """Pauses do not count: BS.1770 leaves out silence, then whatever is 10 dB under the rest."""
    if not len(powers):
        return SILENCE_LUFS
    blocks = sliding_window_view(powers, min(4, len(powers))).mean(axis=1)
    if not len(blocks := blocks[blocks > 10 ** ((SILENCE_LUFS + 0.691) / 10)]):
        return SILENCE_LUFS
    return float(10 * np.log10(blocks[blocks > blocks.mean() / 10].mean()) - 0.691)


def gain(samples: Samples, decibels: float) -> Samples:
    return samples * np.float32(10 ** (decibels / 20))


def normalise(samples: Samples, rate: int = RATE, lufs: float = TARGET_LUFS) -> Samples:
    """At the given loudness, with no peak over the ceiling. Silence stays silent."""
    for _ in range(3):  # limiting takes some loudness away, which the next pass gives back
        level = loudness(samples, rate)
        if level <= SILENCE_LUFS or abs(lufs - level) < 0.3:
            break
        samples = limit(gain(samples, lufs - level), rate)
    return limit(samples, rate)


def limit(samples: Samples, rate: int = RATE) -> Samples:
    """Turn the level down smoothly round each peak that would pass the ceiling."""
    if not len(samples) or max(samples.max(), -samples.min()) <= CEILING:
        return samples
    size, reach = max(rate // 500, 1), 8
    allowed = CEILING / np.maximum(_peaks(samples, size), CEILING)
    # The ends wrap round, so that a loop keeps one gain across its seam.
    held = sliding_window_view(np.pad(allowed, 2 * reach + 1, "wrap"), 2 * reach + 3).min(axis=1)
    limited = _ride(samples, sliding_window_view(held, 2 * reach + 1).mean(axis=1), size)
    return np.clip(limited, -CEILING, CEILING, out=limited)


def fade(samples: Samples, rate: int = RATE, fade_in: float = 0, fade_out: float = 0) -> Samples:
    """Lengths are in seconds."""
    faded = samples.copy()
    for view, seconds in ((faded, fade_in), (faded[::-1], fade_out)):
        size = min(round(seconds * rate), len(view))
        view[:size] *= _rise(size) ** 2
    return faded


def fit(samples: Samples, size: int) -> Samples:
    """Exactly `size` samples: cut, or followed by silence."""
    return np.pad(samples[:size], ((0, max(size - len(samples), 0)), (0, 0)))


def join(parts: Sequence[Samples], rate: int = RATE, crossfade: float = 0) -> Samples:
    """One after another, each overlapping the next by `crossfade` seconds."""
    size = min(round(crossfade * rate), *(len(part) // 2 for part in parts))
    pieces = [parts[0]]
    for part in parts[1:]:
        before = pieces.pop()
        cut = len(before) - size
        pieces += [before[:cut], _blend(before[cut:], part[:size]), part[size:]]
    return np.concatenate(pieces)


def seamless(samples: Samples, rate: int = RATE, crossfade: float = 0.5) -> Samples:
    """Shorter by the crossfade, with its end blended into its beginning so that it repeats with no seam."""
    size = min(round(crossfade * rate), len(samples) // 2)
    cut = len(samples) - size
    return np.concatenate([_blend(samples[cut:], samples[:size]), samples[size:cut]])


def loop(samples: Samples, rate: int, seconds: float, crossfade: float = 0.5) -> Samples:
    """Repeated or cut to exactly this length. A sound that is already a loop repeats as it is, keeping its beat."""
    size = round(seconds * rate)
    if len(samples) >= size or len(samples) < 4:
        return fit(samples, size)
    cycle = samples if is_seamless(samples, rate) else seamless(samples, rate, min(crossfade, len(samples) / rate / 8))
    return np.concatenate([samples[: len(cycle)], np.tile(cycle, (size // len(cycle), 1))])[:size]


def from_zero_crossing(cycle: Samples, rate: int = RATE) -> Samples:
    """A loop, begun a moment earlier. A codec hears silence beyond each end, and smears any step there."""
    near = np.abs(cycle[-rate // 40 :]).sum(axis=1)
    return np.roll(cycle, len(near) - 1 - int((near[1:] + near[:-1]).argmin()), axis=0)


def is_seamless(samples: Samples, rate: int = RATE) -> bool:
    """Whether the end runs into the beginning with no click and no gap."""
    edge = max(rate // 20, 2)
    head, tail = samples[:edge], samples[-edge:]
    largest_step = max(np.abs(np.diff(part, axis=0)).max() for part in (head, tail))
    return bool(np.abs(head[0] - tail[-1]).max() <= largest_step and min(head.std(), tail.std()) > samples.std() / 8)


def mix(tracks: Sequence[Samples], rate: int = RATE) -> Samples:
    """All at once, as long as the longest, without clipping."""
    mixed = np.zeros((max(map(len, tracks)), max(track.shape[1] for track in tracks)), np.float32)
    for track in tracks:
        mixed[: len(track)] += track
    return limit(mixed, rate)


def duck(music: Samples, voice: Samples, rate: int = RATE, decibels: float = -12) -> Samples:
    """The music, turned down from just before the voice speaks until it has paused for a while."""
    if not len(music) or not len(voice):
        return music
    size = rate // 50
    peaks = _peaks(fit(voice, len(music)), size)
    speaking = peaks > max(float(peaks.max()) * 0.03, 1e-4)
    held = sliding_window_view(np.pad(speaking, (30, 12)), 43).max(axis=1)  # 0.6 s after, 0.24 s before
    eased = sliding_window_view(np.pad(held, 10, "edge"), 21).mean(axis=1)
    return _ride(music, 10 ** (eased * decibels / 20), size)


def _peaks(samples: Samples, size: int) -> Samples:
    starts, flat = np.arange(0, len(samples), size) * samples.shape[1], samples.reshape(-1)
    peaks: Samples = np.maximum(np.maximum.reduceat(flat, starts), -np.minimum.reduceat(flat, starts))
    return peaks


def _ride(samples: Samples, gains: NDArray[np.floating], size: int) -> Samples:
    """Apply one gain for each `size` samples, gliding from each to the next."""
    levels = gains.astype(np.float32)
    glide = levels[:, None] + np.diff(levels, append=levels[-1])[:, None] * np.arange(size, dtype=np.float32) / size
    return np.asarray(samples * glide.reshape(-1, 1)[: len(samples)], np.float32)


def _rise(size: int) -> Samples:
    return np.sin(np.linspace(0, np.pi / 2, size, dtype=np.float32))[:, None]


def _blend(leaving: Samples, entering: Samples) -> Samples:
    rise = _rise(len(entering))
    return leaving * rise[::-1] + entering * rise
