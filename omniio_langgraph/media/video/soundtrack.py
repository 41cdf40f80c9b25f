"""Music, voice, effects and the clips' own sound, mixed a few seconds at a time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import numpy as np

from omniio_langgraph.media.audio.io import RATE, Samples, in_blocks, stream_audio
from omniio_langgraph.media.audio.mixing import SILENCE_LUFS, STEP_SECONDS, gated_loudness, limit, step_powers
from omniio_langgraph.media.audio.streams import exactly, retimed

BLOCK = 2 * RATE
DUCKED = 10 ** (-12 / 20)
DUCK_SECONDS = 0.35  # for the music to fall or recover
BREATH = 1.2  # seconds; in a shorter pause the music stays down, or it would pump
PAUSE = 0.35  # seconds of quiet that end a phrase
MOST_GAIN = 15.0  # decibels; a quieter recording is room tone, and is not dragged up
_MEASURED_BLOCKS = 6  # a minute tells the level of a track
_LIMITER_REACH = RATE // 10


@dataclass(frozen=True)
class Sound:
    """A stretch of a file, placed in the video. `start` is in the file; `at` and `seconds` are in the video."""

    path: Path
    at: float
    seconds: float
    start: float = 0.0
    speed: float = 1.0
    gain: float = 1.0
    fade_in: float = 0.005
    fade_out: float = 0.005
    ducks: bool = False  # it gives way to speech


def gain_to(lufs: float, path: Path, start: float = 0, end: float | None = None) -> float:
    """The factor that brings a file's sound to this loudness; 0 for silence."""
    powers = [step_powers(block) for block in islice(stream_audio(path, start=start, end=end), _MEASURED_BLOCKS)]
    level = gated_loudness(np.concatenate([np.zeros(0), *powers]))
    return 0.0 if level <= SILENCE_LUFS else float(10 ** (min(lufs - level, MOST_GAIN) / 20))


def phrases_of(path: Path) -> list[tuple[float, float]]:
    """The stretches between a recording's pauses, for a voice of which there is no transcript."""
    powers = np.concatenate([np.zeros(1), *map(step_powers, stream_audio(path))])[1:]
    loud = np.flatnonzero(powers > max(powers.max(initial=0) / 1000, 1e-7))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > PAUSE / STEP_SECONDS) + 1)
    return [(float(run[0] * STEP_SECONDS), float((run[-1] + 1) * STEP_SECONDS)) for run in runs if len(run)]


def bed(path: Path, length: float, seconds: float, gain: float, *, repeats: bool = True) -> list[Sound]:
    """Music under a whole video: repeated through a crossfade if it is too short, and faded out at the end."""
    overlap = min(1.5, length / 4)
    plays = 1 if length >= seconds - 0.1 or not repeats else math.ceil((seconds - overlap) / (length - overlap))
    ending = min(1.5, seconds / 6) if plays > 1 or length > seconds + 0.1 else 0.05  # one that is not cut has its own
    starts = [play * (length - overlap) for play in range(plays)]
    return [
        Sound(
            path,
            at,
            min(length, seconds - at),
            gain=gain,
            fade_in=overlap if at else 0.02,
            fade_out=ending if at == starts[-1] else overlap,
            ducks=True,
        )
        for at in starts
    ]


def mixed(
    sounds: Sequence[Sound], speech: Sequence[tuple[float, float]], seconds: float, over: Iterable[Samples] = ()
) -> Iterator[Samples]:
    """`speech` holds the times during which the music is turned down. `over` is sound that plays from the start."""
    blocks = chain(
        _summed(sounds, speech, seconds, in_blocks(over, BLOCK)), [np.zeros((_LIMITER_REACH, 2), np.float32)]
    )
    before, block = np.zeros((_LIMITER_REACH, 2), np.float32), next(blocks)
    for after in blocks:  # the limiter sees past both ends of a block, so that its gain never jumps between two
        yield limit(np.concatenate([before, block, after[:_LIMITER_REACH]]))[_LIMITER_REACH:-_LIMITER_REACH]
        before, block = block[-_LIMITER_REACH:], after


def played(sound: Sound) -> Iterator[Samples]:
    """Exactly the sound's length, at its speed and level."""
    end, length = sound.start + sound.seconds * sound.speed, round(sound.seconds * RATE)
    position = 0
    for block in exactly(retimed(stream_audio(sound.path, start=sound.start, end=end), sound.speed), length, 2):
        times = (position + np.arange(len(block))) / RATE
        edges = np.minimum(times / sound.fade_in, (sound.seconds - times) / sound.fade_out).clip(0, 1)
        yield block * (sound.gain * np.sin(edges * (np.pi / 2))).astype(np.float32)[:, None]
        position += len(block)


def _summed(
    sounds: Sequence[Sound], speech: Sequence[tuple[float, float]], seconds: float, over: Iterator[Samples]
) -> Iterator[Samples]:
    waiting = sorted(sounds, key=lambda sound: sound.at)
    playing: list[tuple[Sound, Iterator[Samples]]] = []
    times, levels = _ducking(speech)
    for start in range(0, max(1, round(seconds * RATE)), BLOCK):
        while waiting and round(waiting[0].at * RATE) < start + BLOCK:
            sound = waiting.pop(0)
            lead = np.zeros((max(0, round(sound.at * RATE) - start), 2), np.float32)
            playing.append((sound, in_blocks(chain([lead], played(sound)), BLOCK)))
        total = np.zeros((BLOCK, 2), np.float32)
        if (made := next(over, None)) is not None:
            total[: len(made)] = made
        room = np.interp((start + np.arange(BLOCK)) / RATE, times, levels).astype(np.float32)[:, None]
        for entry in list(playing):
            if (block := next(entry[1], None)) is None:
                playing.remove(entry)
            else:
                total[: len(block)] += block * room[: len(block)] if entry[0].ducks else block
        yield total


def _ducking(speech: Sequence[tuple[float, float]]) -> tuple[list[float], list[float]]:
    spans: list[list[float]] = []
    for start, end in sorted(speech):
        if spans and start - spans[-1][1] < BREATH:
            spans[-1][1] = max(end, spans[-1][1])
        else:
            spans.append([start, end])
    times = [time for start, end in spans for time in (start - DUCK_SECONDS, start, end, end + 2 * DUCK_SECONDS)]
    return times or [0], [1, DUCKED, DUCKED, 1] * len(spans) or [1]
