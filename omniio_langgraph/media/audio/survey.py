"""What can be measured of a sound without understanding it: level, tempo, and whether it is speech or music."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from omniio_langgraph.media.audio import voice_activity
from omniio_langgraph.media.audio.io import BLOCK_SECONDS, RATE, Samples, stream_audio, track_of
from omniio_langgraph.media.audio.meter import noise_floor, plain_powers
from omniio_langgraph.media.audio.mixing import SILENCE_LUFS, gated_loudness, step_powers
from omniio_langgraph.media.audio.rhythm import recurrence, spectrogram, tempo_of
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.local_models.loading import installed

STUDIED_BLOCKS = 12  # levels come from the whole file; its character shows in two minutes spread through it
STUDY_RATE = voice_activity.RATE
HELD = 0.3  # how much of a spectrum's fine shape outlasts a syllable: more in music than in speech or noise
MOVING = 0.12  # how much of its departure from the average does: none in an engine or a clock
VARIED = 1.25  # how many unlike spectra make up the sound: a bell, a beep or a hum is tonal too, but has one


@dataclass(frozen=True)
class Survey:
    seconds: float
    lufs: float
    peak: float
    speech: bool
    music: bool
    tempo: float | None
    noise: float | None  # dBFS, in its pauses
    powers: NDArray[np.float64] = field(repr=False, compare=False)  # weighted, of each tenth of a second

    @property
    def silent(self) -> bool:
        return self.lufs <= SILENCE_LUFS


def survey(
    path: Path,
    start: float = 0,
    end: float | None = None,
    progress: Callable[[str, float | None], None] = lambda message, fraction: None,
) -> Survey:
    track = track_of(path)
    stride = max(int(((end or (track and track.seconds) or 0) - start) / BLOCK_SECONDS / STUDIED_BLOCKS), 1)
    powers, plain, studied = [np.zeros(0)], [np.zeros(0)], list[Samples]()
    size, peak, waited = 0, 0.0, stride
    for block in stream_audio(path, RATE, min(track.channels, 2) if track else 2, start, end):
        if size and size % (RATE * 60) == 0:
            progress(f"Measured to {clock(start + size / RATE)}", None)
        size, peak, waited = size + len(block), max(peak, float(np.abs(block).max())), waited + 1
        powers.append(step_powers(block))
        plain.append(plain_powers(block, RATE))
        if waited >= stride and gated_loudness(powers[-1]) > SILENCE_LUFS and (len(block) > 3 * RATE or not studied):
            studied.append(_for_study(block))
            waited = 0
            if len(studied) > 2 * STUDIED_BLOCKS:  # the header did not give the length
                studied, stride = studied[::2], stride * 2
    tempo = tempo_of(np.mean([recurrence(mono, STUDY_RATE) for mono in studied], axis=0)) if studied else None
    music = bool(studied) and np.mean([_is_music(mono, tempo is not None) for mono in studied]) >= 0.34
    has_speech = voice_activity.has_speech if installed("faster_whisper") else _is_like_speech
    speech = any(map(has_speech, studied))
    weighted, noise = np.concatenate(powers), noise_floor(np.concatenate(plain))
    return Survey(size / RATE, gated_loudness(weighted), peak, speech, bool(music), tempo, noise, weighted)


def _for_study(block: Samples) -> Samples:
    mono, step = voice_activity.downmix(block), RATE // STUDY_RATE
    return np.convolve(mono, np.hanning(2 * step + 3) / (step + 1))[::step].astype(np.float32)


def _fine_shape(mono: Samples) -> Samples:
    """For each audible moment, 32 ms apart, how far each frequency under 2 kHz stands above its neighbours."""
    spectra = spectrogram(mono, 2048, 512)[:, 10:266]
    loud = spectra.max(axis=1)
    levels = np.log(spectra[loud >= loud.max() / 20] + loud.max() / 300 + 1e-9)
    around = sliding_window_view(np.pad(levels, ((0, 0), (10, 10)), "reflect"), 21, axis=1).mean(axis=2)
    return np.asarray(levels - around, np.float32)


def _held(shape: Samples) -> float:
    early, late = shape[:-5], shape[5:]
    return float((early * late).sum() / (np.sqrt((early**2).sum() * (late**2).sum()) + 1e-9))


def _is_music(mono: Samples, has_beat: bool) -> bool:
    """Pitches that are held, and that change."""
    shape = _fine_shape(mono)
    if len(shape) < 60 or _held(shape) < (HELD * 0.6 if has_beat else HELD):
        return False
    if _held(shape - shape.mean(axis=0)) < MOVING:
        return False
    moments = shape[: len(shape) // 6 * 6].reshape(-1, 6, shape.shape[1]).mean(axis=1)
    lasting = np.linalg.svd(moments, compute_uv=False) ** 2
    return bool(lasting.sum() ** 2 / (lasting**2).sum() >= VARIED)


def _is_like_speech(mono: Samples) -> bool:
    """Without the voice detector: syllables and pauses, on a pitch that is clear but never held."""
    spectra = spectrogram(mono, 512, 160)
    levels = np.sqrt((spectra[:, 3:100] ** 2).sum(axis=1))
    shape = _fine_shape(mono)
    gaps = np.mean(levels < np.percentile(levels, 90) / 4)
    voiced = np.mean(shape[:, :120].std(axis=1) > 0.72)
    return bool(len(shape) > 15 and gaps > 0.2 and voiced > 0.25 and _held(shape) < HELD)
