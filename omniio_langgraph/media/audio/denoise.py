"""Taking steady noise (hiss, hum, a fan, a road) from behind speech, by a Wiener filter on the short-time spectrum."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, ndimage

from omniio_langgraph.media.audio.io import Samples, in_blocks

HOP_SECONDS = 0.012
OVERLAP = 4  # a frame of 48 ms parts the harmonics of a low voice
BLOCK_HOPS = 2400  # about half a minute is filtered at a time
CONTEXT_HOPS = 400  # with this much on each side, so that blocks agree where they meet
STEP_HOPS = 8  # the noise is estimated about ten times a second
STEADY_STEPS = 37  # what lasts 3.5 s without a dip is noise: a speaker would have drawn breath
NEAR = 4  # noise alone seldom has more than this many times its lowest power
FLOOR = 10 ** (-18 / 20)  # the noise that is left keeps its own colour, which hides what would warble
MEMORY = 0.93  # how much of a frame's estimate of the speech comes from the frame before
RUMBLE_HERTZ = 45  # no voice goes lower, and wind and handling are too unsteady to be estimated
TINY = 1e-14


def denoised(blocks: Iterable[Samples], rate: int) -> Iterator[Samples]:
    """The same samples, in the same places, with less noise. Channels share one filter, so that nothing moves."""
    hop = fft.next_fast_len(max(round(HOP_SECONDS * rate), 1), real=True)
    context, before, current = CONTEXT_HOPS * hop, None, None
    for following in chain(in_blocks(blocks, BLOCK_HOPS * hop), [None]):
        if current is not None:
            lead = current[:0] if before is None else before[-context:]
            sound = np.concatenate([lead, current, current[:0] if following is None else following[:context]])
            cleaned = _filtered(sound.reshape(len(sound), -1).astype(np.float32, copy=False), hop)
            yield cleaned[len(lead) : len(lead) + len(current)].reshape(current.shape)
        before, current = current, following


def _filtered(sound: Samples, hop: int) -> Samples:
    size, edge = OVERLAP * hop, (OVERLAP - 1) * hop
    window = np.sin(np.pi * (np.arange(size, dtype=np.float32) + 0.5) / size)
    padded = np.pad(sound.T, ((0, 0), (edge, edge + -len(sound) % hop)), "reflect")
    spectra = [fft.rfft(sliding_window_view(channel, size)[::hop] * window) for channel in padded]
    power = np.mean([np.abs(spectrum) ** 2 for spectrum in spectra], axis=0) + np.float32(TINY)
    gains, out = _gains(power / _noise(power)), np.zeros_like(padded)
    gains[:, : round(RUMBLE_HERTZ * OVERLAP * HOP_SECONDS)] = FLOOR
    for channel, spectrum in zip(out, spectra, strict=True):
        frames = fft.irfft(spectrum * gains, size) * (window * np.float32(2 / OVERLAP))
        for part in range(OVERLAP):
            channel[part * hop :][: len(frames) * hop] += frames[:, part * hop :][:, :hop].ravel()
    return np.ascontiguousarray(out[:, edge : edge + len(sound)].T)


def _noise(power: Samples) -> Samples:
    """The noise's power in each frame and band: the mean of the moments that stay near the band's lowest level."""
    steps = np.pad(power, ((0, -len(power) % STEP_HOPS), (0, 0)), "reflect")
    steps = steps.reshape(-1, STEP_HOPS, power.shape[1]).mean(axis=1)
    level = ndimage.uniform_filter1d(steps, 3, axis=1)
    lowest = ndimage.grey_opening(level, size=(STEADY_STEPS, 1))
    quiet = (level <= NEAR * lowest).astype(np.float32)
    total, count = (ndimage.uniform_filter1d(one, STEADY_STEPS, axis=0) for one in (steps * quiet, quiet))
    noise = np.clip(total / np.maximum(count, 1e-3), TINY, NEAR * np.maximum(lowest, TINY))
    return np.asarray(np.repeat(noise, STEP_HOPS, axis=0)[: len(power)], np.float32)


def _gains(ratio: Samples) -> Samples:
    """From each cell's power over the noise's. Tracked in both directions, so that no word's start is dulled."""
    speech = (_tracked(ratio) + _tracked(ratio[::-1])[::-1]) / 2
    # A cell that stands out alone is a chance peak of the noise, and would be heard as a chirp.
    around = ndimage.uniform_filter(np.minimum(ratio, 100), (9, 11))
    present = np.clip(around - 1.5, 0, 1)
    gains = speech / (1 + speech)
    speech = (speech + gains**2 * ratio) / 2
    return np.asarray(FLOOR + present * np.maximum(speech / (1 + speech) - FLOOR, 0), np.float32)


def _tracked(ratio: Samples) -> Samples:
    """The speech's power over the noise's, by Ephraim and Malah's decision-directed rule."""
    speech = np.maximum(ratio - 1, 0) * np.float32(1 - MEMORY)
    last = np.zeros_like(ratio[0])
    for now, measured in zip(speech, ratio, strict=True):
        now += MEMORY * last
        last = (now / (1 + now)) ** 2 * measured
    return speech
