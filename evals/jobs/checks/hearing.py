"""Finding the lines of an input recording in an edit of it, by their waveforms, so that no recogniser can mishear.

Cuts, gain, filters, denoising, encoding and quiet music leave a line findable. A change of speed does not.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import av
import numpy as np
from scipy import fft, signal

from evals.jobs.checks.context import Context
from evals.jobs.media.script import Line, script_of

RATE = 4000
PIECE = 0.5  # seconds
_PIECES_A_LINE = 5
_SAME_SOUND = 0.72  # correlation


@dataclass(frozen=True)
class Heard:
    line: Line
    times: tuple[float | None, ...]  # where each piece of the line starts in the edit, from its first to its last

    @property
    def found(self) -> list[float]:
        return [time for time in self.times if time is not None]

    @property
    def is_there(self) -> bool:
        return len(self.found) * 2 > len(self.times)

    @property
    def start(self) -> float:
        return self.found[0]

    @property
    def middle(self) -> float:
        return self.found[len(self.found) // 2] + PIECE / 2

    @property
    def end(self) -> float:
        return self.found[-1] + PIECE


def samples_of(path: Path, rate: int | None, layout: str | None = "mono") -> Any:
    """One row for each channel. None keeps the file's own rate or layout."""
    with av.open(str(path)) as container:
        resampler = av.AudioResampler("fltp", layout, rate)
        frames = [part for frame in [*container.decode(audio=0), None] for part in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray() for frame in frames], axis=1)


def heard_in(file: Path, context: Context) -> list[Heard]:
    """Every line of the job's recordings, found or not."""
    recordings = [(name, recipe) for name, recipe in context.recipes.items() if "speech" in recipe]
    content = hash(file.read_bytes())
    return [one for name, r in recordings for one in _heard(file, content, context.inputs / name, tuple(script_of(r)))]


def kept_in(file: Path, context: Context) -> list[Heard]:
    """The lines that are there, in the edit's order."""
    return sorted((one for one in heard_in(file, context) if one.is_there), key=lambda one: one.middle)


def likenesses(pieces: list[Any], sound: Any) -> list[tuple[float, float]]:
    """For each piece, its best correlation with the sound, whatever the phase, and the time of that."""
    sound = np.pad(sound, rim := max(map(len, pieces)))  # an edit may start or end within a piece
    size, found = fft.next_fast_len(len(sound)), []
    spectrum, energy = fft.fft(sound, size), np.concatenate([[0], np.cumsum(sound.astype(float) ** 2)])
    spectrum[size // 2 :] = 0
    for piece in pieces:
        product = 2 * np.abs(fft.ifft(spectrum * np.conj(fft.fft(piece, size))))[: len(sound) - len(piece) + 1]
        local = energy[len(piece) :] - energy[: -len(piece)]
        likeness = product / np.sqrt(np.maximum(local, local.max() * 1e-4 + 1e-12)) / np.linalg.norm(piece)
        found.append((float(likeness.max()), max(int(likeness.argmax()) - rim, 0) / RATE))
    return found


def voice_band(path: Path) -> Any:
    """Tilted upwards, so that a voice's lowest harmonics, which are alike from word to word, do not rule."""
    band = signal.butter(4, (300, 1750), "bandpass", fs=RATE, output="sos")
    return np.diff(signal.sosfilt(band, samples_of(path, RATE)[0])).astype(np.float32)


@lru_cache(maxsize=8)
def _heard(file: Path, content: int, source: Path, lines: tuple[Line, ...]) -> list[Heard]:
    original, edit, heard = voice_band(source), voice_band(file), []
    for line in lines:
        count = int(np.clip(round((line.end - line.start) / PIECE), 1, _PIECES_A_LINE))
        starts = (np.arange(line.start, max(line.end - PIECE, line.start) + 0.01, 0.05) * RATE).astype(int)
        pieces = [original[start : start + int(PIECE * RATE)] for start in starts]
        usual = np.median([piece.var() for piece in pieces])
        voiced = [piece for piece in pieces if piece.var() >= usual / 10]  # denoising leaves little of the others
        found = likenesses([voiced[round(place)] for place in np.linspace(0, len(voiced) - 1, count)], edit)
        heard.append(Heard(line, tuple(time if likeness >= _SAME_SOUND else None for likeness, time in found)))
    return heard
