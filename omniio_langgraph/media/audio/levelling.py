"""Bringing loud and quiet voices to one level, a phrase at a time, with no pumping inside a phrase."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from omniio_langgraph.media.audio.io import BLOCK_SECONDS, Samples, in_blocks
from omniio_langgraph.media.audio.mixing import STEP_SECONDS, step_powers
from omniio_langgraph.media.audio.streams import Blocks

MOST = 24.0  # decibels by which a phrase is raised or lowered
OVER_NOISE, UNDER_VOICE = 8, 42  # decibels: a voice is this far over the noise, and no further under the loudest
GATE, GATED_UNDER = 12.0, 30  # decibels by which a pause is lowered, if it is this far under the loudest
# In steps of a tenth of a second: a pause between phrases, the shortest phrase, and the reach within a long one.
PAUSE, SHORTEST, REACH = 3, 3, 20


def levelled(
    play: Callable[[], Blocks], rate: int, *, evens: bool = True, gates: bool = False
) -> Callable[[], Iterator[Samples]]:
    """Plays the sound once, to measure it. `evens` brings its phrases to one level, and `gates` lowers its pauses."""
    powers = np.concatenate([[], *(step_powers(block, rate) for block in in_blocks(play(), BLOCK_SECONDS * rate))])
    changes = [change(powers) for change, wanted in ((_decibels, evens), (_gate, gates)) if wanted and len(powers)]
    gains = 10 ** (np.sum(changes, axis=0) / 20) if changes else np.ones(1)
    middles = (np.arange(len(gains)) + 0.5) * STEP_SECONDS * rate

    def even() -> Iterator[Samples]:
        at = 0
        for block in play():
            yield block * np.interp(np.arange(at, at := at + len(block)), middles, gains).astype(np.float32)[:, None]

    return even


def _decibels(powers: NDArray[np.float64]) -> NDArray[np.float64]:
    """The gain of each step. A pause takes the lower of its neighbours', so that its noise is not raised."""
    noise, loud = np.percentile(powers, [5, 98])
    voiced = np.flatnonzero(powers > max(noise * 10 ** (OVER_NOISE / 10), loud * 10 ** (-UNDER_VOICE / 10), 1e-9))
    phrases = [run for run in np.split(voiced, np.flatnonzero(np.diff(voiced) > PAUSE) + 1) if len(run) >= SHORTEST]
    if not phrases:
        return np.zeros(len(powers))
    levels = np.full(len(powers), np.nan)
    for run in phrases:
        heard = [_level(powers[run[max(at - REACH, 0) : at + REACH]]) for at in range(len(run))]
        steps = np.arange(max(run[0] - 1, 0), min(run[-1] + 2, len(powers)))
        levels[steps] = np.interp(steps, run, heard)
    known, steps = np.flatnonzero(~np.isnan(levels)), np.arange(len(powers))
    before, after = np.searchsorted(known, steps, "right") - 1, np.searchsorted(known, steps)
    levels = np.maximum(*(levels[known[side.clip(0, len(known) - 1)]] for side in (before, after)))
    return np.asarray(np.clip(_level(powers[voiced]) - levels, -MOST, MOST), float)


def _gate(powers: NDArray[np.float64]) -> NDArray[np.float64]:
    """The gain of each step. One is spared on each side of a sound, for a word's soft start and end."""
    noise, loud = np.percentile(powers, [5, 98])
    heard = powers > min(noise * 10 ** (OVER_NOISE / 10), loud * 10 ** (-GATED_UNDER / 10))
    return np.where(ndimage.binary_dilation(heard), 0, -GATE)


def _level(powers: NDArray[np.float64]) -> float:
    return float(10 * np.log10(powers[powers > powers.mean() / 10].mean()))
