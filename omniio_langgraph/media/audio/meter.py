"""What a delivery specification asks of a file: its loudness, true peak and noise floor."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log10
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from omniio_langgraph.media.audio.io import Samples, stream_audio, track_of
from omniio_langgraph.media.audio.mixing import STEP_SECONDS, gated_loudness, step_powers

QUIET_STEPS = 3  # the shortest pause in which noise is measured
DIGITAL_SILENCE = 1e-10  # as a power: -100 dB
_TAPS = np.arange(-8, 8)
# Windowed sinc filters, which give the wave at three points between each sample and the next.
_BETWEEN = [(np.sinc(at) * np.cos(np.pi * at / 17) ** 2).astype(np.float32) for at in _TAPS + np.c_[[0.25, 0.5, 0.75]]]


@dataclass(frozen=True)
class Reading:
    seconds: float
    lufs: float
    true_peak: float  # dBTP
    rms: float  # dBFS
    noise: float | None  # dBFS

    def __str__(self) -> str:
        noise = f", noise floor {self.noise:.0f} dBFS" if self.noise else ""
        levels = f"{self.lufs:.1f} LUFS, true peak {self.true_peak:.1f} dBTP, RMS {self.rms:.1f} dBFS"
        return f"{self.seconds:.2f} s, {levels}{noise}"


def reading_of(path: Path) -> Reading:
    """Of the file as it decodes, so that what its codec did is counted."""
    track = track_of(path)
    assert track
    weighted, plain, size, peak = [np.zeros(0)], [np.zeros(0)], 0, 0.0
    for block in stream_audio(path, track.rate, min(track.channels, 2)):
        weighted.append(step_powers(block, track.rate))
        plain.append(plain_powers(block, track.rate))
        size, peak = size + len(block), max(peak, _true_peak(block))
    powers = np.concatenate(plain)
    rms = 10 * log10(max(powers.sum() / max(len(powers), 1), DIGITAL_SILENCE))
    loudness = gated_loudness(np.concatenate(weighted))
    return Reading(size / track.rate, loudness, 20 * log10(max(peak, 1e-5)), rms, noise_floor(powers))


def plain_powers(samples: Samples, rate: int) -> NDArray[np.float64]:
    """The unweighted power of each tenth of a second."""
    size = round(rate * STEP_SECONDS)
    steps = samples[: len(samples) // size * size].reshape(-1, size * samples.shape[1])
    return np.asarray(np.square(steps).mean(axis=1), float)


def noise_floor(powers: NDArray[np.float64]) -> float | None:
    """The level of its pauses, in dBFS. None if it has no pause, or only digital silence in them."""
    if len(powers) < 2 * QUIET_STEPS:
        return None
    windows = sliding_window_view(powers, QUIET_STEPS)
    means = windows.mean(axis=1)[windows.min(axis=1) > DIGITAL_SILENCE]
    pauses = means[means < powers.mean() / 10]
    steady = pauses[pauses < 10 * np.percentile(pauses, 10)] if len(pauses) else pauses
    return 10 * log10(np.median(steady)) if len(steady) else None


def loudness_during(powers: NDArray[np.float64], spans: Sequence[tuple[float, float]]) -> float:
    """From the weighted power of each tenth of a second."""
    steps = (powers[max(round(start / STEP_SECONDS), 0) : round(end / STEP_SECONDS)] for start, end in spans)
    return gated_loudness(np.concatenate([np.zeros(0), *steps]))


def _true_peak(samples: Samples) -> float:
    waves = (np.convolve(channel, taps, "valid") for channel in samples.T for taps in _BETWEEN)
    return float(max(np.abs(wave).max() for wave in (samples, *waves)))
