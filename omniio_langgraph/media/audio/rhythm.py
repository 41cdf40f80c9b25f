"""Tempo, from how the onsets of notes repeat."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from omniio_langgraph.media.audio.io import Samples

FRAMES_A_SECOND = 200
LONGEST_LAG = 4 * FRAMES_A_SECOND  # a bar at the slowest tempo
SLOWEST, USUAL, FASTEST = 55, 112, 200
FAINT = 0.02  # the variance of onsets that are only the ripple of a held tone
STEADY = 0.12  # onsets that repeat less than this have no beat; noise and speech stay well under it


def spectrogram(mono: Samples, size: int, hop: int) -> Samples:
    frames = sliding_window_view(np.pad(mono, (0, max(size - len(mono), 0))), size)[::hop]
    return np.asarray(np.abs(np.fft.rfft(frames * (np.hanning(size) * 4 / size).astype(np.float32))), np.float32)


def recurrence(mono: Samples, rate: int) -> NDArray[np.float64]:
    """How alike the onsets are to themselves at each lag, from -1 to 1. Those of several stretches can be averaged."""
    spectra = spectrogram(mono, 512, rate // FRAMES_A_SECOND)
    levels = np.log1p(spectra * (30 / (mono.std() + 1e-9)))
    # Low notes count for more, as they do for a listener who taps along.
    onsets = np.maximum(levels[3:] - levels[:-3], 0) @ (1 / np.sqrt(np.arange(levels.shape[1]) + 2))
    if len(onsets) < LONGEST_LAG * 0.75:
        return np.zeros(LONGEST_LAG)
    onsets -= sliding_window_view(np.pad(onsets, 50, "reflect"), 101).mean(axis=1)
    alike = np.fft.irfft(np.abs(np.fft.rfft(onsets, 2 * (len(onsets) + LONGEST_LAG))) ** 2)[:LONGEST_LAG]
    overlap = np.maximum(1 - np.arange(LONGEST_LAG) / len(onsets), 0.5)
    return np.asarray(alike / overlap / (alike[0] + FAINT * len(onsets)))


def tempo_of(alike: NDArray[np.float64]) -> float | None:
    """Beats a minute. Where half or double fits as well, the one nearer a usual tempo is given."""
    tempos = np.arange(SLOWEST, FASTEST, 0.25)
    lags = 60 * FRAMES_A_SECOND / tempos

    def at(beats: float) -> NDArray[np.float64]:
        return np.interp(lags * beats, np.arange(len(alike)), alike, right=0)

    strength = (at(1) + at(2) + np.maximum(at(3), at(4)) + 0.5 * at(0.5)) / 3.5
    best = int(np.argmax(strength * np.exp(-0.5 * np.log2(tempos / USUAL) ** 2)))
    return float(tempos[best]) if strength[best] > STEADY else None
