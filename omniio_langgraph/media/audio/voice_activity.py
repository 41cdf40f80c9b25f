"""Where someone is speaking, by the small voice detector that comes inside faster-whisper."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from omniio_langgraph.media.audio.io import Samples, in_blocks, stream_audio

RATE = 16000  # what the detector and Whisper were trained on
LONGEST_SECONDS = 28  # with its margins, an utterance fits Whisper's 30-second window
BLOCK_SECONDS = 60
MARGIN_SECONDS = 0.25  # the detector is late for a soft first sound, and early for a last
MOST_GAIN = 100  # 40 dB lifts a distant voice; more would lift only hiss
AUDIBLE = 1e-4


@dataclass(frozen=True)
class Utterance:
    start: float
    samples: Samples  # one channel at RATE, brought up to an ordinary level

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE


def utterances(
    path: Path, start: float = 0, end: float | None = None, reached: Callable[[float], None] = lambda seconds: None
) -> Iterator[Utterance]:
    """Stretches of speech, cut at pauses. Only a minute or so of sound is held at a time."""
    held, at = np.zeros(0, np.float32), start
    for block in chain(in_blocks(map(downmix, stream_audio(path, RATE, 2, start, end)), BLOCK_SECONDS * RATE), [None]):
        sound = held if block is None else np.concatenate([held, block])
        spans, done = _spans(sound), len(sound)
        if block is not None:  # speech at the edge may go on, so it waits for the next block
            done = spans.pop()["start"] if spans and spans[-1]["end"] > done - RATE else max(done - RATE, 0)
        for span in spans:
            piece = sound[span["start"] : span["end"]]
            yield Utterance(at + span["start"] / RATE, piece * np.float32(_lift(np.abs(piece).max())))
        held, at = sound[done:], at + done / RATE
        reached(at)


def has_speech(mono: Samples) -> bool:
    return bool(_spans(mono))


def downmix(samples: Samples) -> Samples:
    left, right = samples[:, 0], samples[:, -1]
    # A microphone wired the wrong way round makes the channels cancel.
    return (left + (right if np.einsum("i,i", left, right) >= 0 else -right)) / np.float32(2)


def _spans(sound: Samples) -> list[dict[str, int]]:
    if not len(sound) or np.abs(sound).max() <= AUDIBLE:
        return []
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    options = VadOptions(
        min_speech_duration_ms=120,
        max_speech_duration_s=LONGEST_SECONDS,
        min_silence_duration_ms=400,
        speech_pad_ms=round(MARGIN_SECONDS * 1000),
    )
    return list(get_speech_timestamps(_levelled(sound), options))


def _lift(peak: float) -> float:
    return min(0.7 / max(peak, AUDIBLE), MOST_GAIN)


def _levelled(sound: Samples) -> Samples:
    """Each second is lifted by what its neighbours allow, so that one bang does not hide a quiet voice."""
    starts = np.arange(0, len(sound), RATE)
    peaks = np.pad(np.maximum.reduceat(np.abs(sound), starts), 2, "edge")
    lifts = [_lift(peaks[index : index + 5].max()) for index in range(len(starts))]
    return sound * np.interp(np.arange(len(sound)), starts + RATE / 2, lifts).astype(np.float32)
