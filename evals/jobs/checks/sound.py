"""Checks on sound. Lines of the input recordings are named by their tags."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from scipy import signal

from evals.jobs.checks.context import Context, require, require_none, require_within
from evals.jobs.checks.hearing import RATE, heard_in, kept_in, likenesses, samples_of, voice_band
from evals.jobs.checks.opening import seconds_of
from evals.jobs.checks.phrases import holds
from evals.wording import words_of

_FULL_RATE = 48_000
_K_WEIGHTING = [  # ITU-R BS.1770, at 48 kHz
    [1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585],
    [1, -2, 1, 1, -1.99004745483398, 0.99007225036621],
]
_SAME_MUSIC = 0.8  # correlation, which it reaches wherever nobody speaks


def seconds(file: Path, wanted: list[float], context: Context) -> None:
    require_within(seconds_of(file), wanted, "seconds")


def loudness(file: Path, wanted: list[float], context: Context) -> None:
    """Integrated, in LUFS."""
    power = (signal.sosfilt(_K_WEIGHTING, samples_of(file, _FULL_RATE, None)) ** 2).sum(0)
    blocks = np.convolve(_means(power, _FULL_RATE // 10), np.ones(4) / 4, "valid")
    blocks = blocks[blocks > 10 ** (-69.309 / 10)]
    require(len(blocks), "silent")
    require_within(_decibels(blocks[blocks > blocks.mean() / 10].mean()) - 0.691, wanted, "LUFS")


def peak(file: Path, wanted: float, context: Context) -> None:
    require_within(_decibels(np.abs(samples_of(file, None, None)).max() ** 2), [-60, wanted], "dB at the peak")


def pauses(file: Path, wanted: float, context: Context) -> None:
    """The longest gap between two lines, in seconds."""
    kept = kept_in(file, context)
    require(len(kept) > 1, "the speech is not there")
    require_within(max(after.start - one.end for one, after in pairwise(kept)), [-1, wanted], "seconds of pause")


def noise(file: Path, wanted: float, context: Context) -> None:
    """The quiet moments between the first and last word lie at least so many decibels below the speech."""
    kept = kept_in(file, context)
    require(kept, "the speech is not there")
    sound = samples_of(file, 16_000)[0, int(kept[0].start * 16_000) : int(kept[-1].end * 16_000)]
    quiet, loud = np.percentile(_means(sound**2, 800), [5, 85])
    require_within(_decibels(loud) - _decibels(quiet), [wanted, 999], "dB from noise to speech")


def balance(file: Path, wanted: float, context: Context) -> None:
    """The most that two voices may differ, in decibels."""
    sound, voices = samples_of(file, 16_000)[0], dict[str, list[float]]()
    for one in kept_in(file, context):
        if len(said := sound[int(one.start * 16_000) : int(one.end * 16_000)]):
            voices.setdefault(one.line.voice, []).append(_decibels((said**2).mean()))
    require(len(voices) > 1, "a voice is missing")
    require_within(np.ptp([np.median(levels) for levels in voices.values()]), [0, wanted], "dB between the voices")


def keeps_lines(file: Path, wanted: list[str] | dict[str, list[str]], context: Context) -> None:
    """The lines with these tags; or all `but` those, and then in their order."""
    heard = heard_in(file, context)
    if isinstance(wanted, dict):
        needed = [one for one in heard if one.line.tag not in wanted["but"]]
    else:
        needed = [one for one in heard if one.line.tag in wanted]
    require_none([one.line.say for one in needed if not one.is_there], "lost")
    if isinstance(wanted, dict):
        require_none([after.line.say for one, after in pairwise(needed) if after.middle < one.middle], "out of order")


def drops_lines(file: Path, wanted: list[str], context: Context) -> None:
    require(kept_in(file, context), "the speech is not there")
    named = [one for one in heard_in(file, context) if one.line.tag in wanted]
    require_none([one.line.say for one in named if len(one.found) * 4 > len(one.times)], "still there")


def whole_lines(file: Path, wanted: bool, context: Context) -> None:
    """No cut takes the start or the end off a sentence."""
    require(kept_in(file, context), "the speech is not there")
    begun = [one for one in heard_in(file, context) if len(one.found) > 1]
    require_none([one.line.say for one in begun if None in (one.times[0], one.times[-1])], "cut short")


def music(file: Path, wanted: str, context: Context) -> None:
    """Some of this input's first twenty seconds can be heard."""
    tune, length = voice_band(context.inputs / wanted), int(0.4 * RATE)
    pieces = [tune[start : start + length] for start in range(0, min(len(tune) - length, 20 * RATE), length)]
    require(max(likenesses(pieces, voice_band(file)))[0] >= _SAME_MUSIC, f"{wanted} cannot be heard")


def speaks(file: Path, wanted: list[str], context: Context) -> None:
    """New speech has no waveform to look for, so it is transcribed as the tasks' responses are."""
    from evals.metrics.reading import read_file
    from omniio_langgraph.media.formats.sniff import identify

    said = read_file(f"{identify(file).type}1", file).speech
    forms = f"{said}\n{' '.join(words_of(said))}"  # the second has digits for numbers
    require_none([phrase for phrase in wanted if not holds(forms, phrase)], "not heard")


def _means(values: Any, size: int) -> Any:
    return values[: len(values) // size * size].reshape(-1, size).mean(1)


def _decibels(power: float) -> float:
    return float(10 * np.log10(power + 1e-12))
