"""Bringing a sound to a length: cut, filled with silence, or repeated with no seam."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio import mixing, streams
from omniio_langgraph.media.audio.io import Samples
from omniio_langgraph.media.audio.streams import Blocks
from omniio_langgraph.providers.shared.sound_files import loop_seconds

LONGEST_LOOP_SECONDS = 1200  # a sound that repeats is held in memory
SPLICE_SECONDS = 0.02  # long enough to hide a click, too short to hear as an echo

Source = Callable[[], Blocks]  # can be played more than once: to measure it, then to write it


@dataclass(frozen=True)
class AudioFormat:
    rate: int
    channels: int
    format: str


def fitted(job: Job, source: Source, form: AudioFormat) -> Source:
    seconds = job.params["duration_seconds"]
    if job.params["loop"]:
        return _looped(source, seconds, form)
    if not seconds:
        return source
    size, have = round(seconds * form.rate), sum(map(len, source()))
    if have < size - form.rate // 10:
        job.notice(f"The sound lasts {have / form.rate:.1f} s, so silence fills the rest. Ask for a loop to repeat it.")
    return lambda: streams.exactly(source(), size, form.channels)


def _looped(source: Source, seconds: float | None, form: AudioFormat) -> Source:
    """Repeated or cut to the length, and ending where it begins."""
    if seconds and (spare := sum(map(len, source())) / form.rate - seconds) > 0:
        overlap = min(0.5, spare, seconds / 2)
        head = _whole(lambda: streams.exactly(source(), round((seconds + overlap) * form.rate), form.channels), form)
        cycle = mixing.seamless(head, form.rate, overlap)
    else:
        cycle = cycle_of(source, form)
    cycle = mixing.from_zero_crossing(cycle, form.rate)
    size = round(loop_seconds(seconds or len(cycle) / form.rate, form.format, form.rate) * form.rate)

    def play() -> Blocks:
        if size % len(cycle) == 0:
            return streams.exactly(repeat(cycle), size, form.channels)
        # The last round is cut short, so it glides into the cycle's own end.
        end = cycle[-round(2 * SPLICE_SECONDS * form.rate) :]
        body = streams.exactly(repeat(cycle), size - (len(end) + 1) // 2, form.channels)
        return streams.exactly(streams.joined([body, [end]], form.rate, len(end) // 2 / form.rate), size, form.channels)

    return play


def cycle_of(source: Source, form: AudioFormat) -> Samples:
    sound = _whole(source, form)
    if len(sound) < form.rate // 20:
        raise ProviderError("The sound is too short to loop. Keep at least a twentieth of a second.")
    if mixing.is_seamless(sound, form.rate):
        return sound
    return mixing.seamless(sound, form.rate, min(0.5, len(sound) / form.rate / 8))


def _whole(source: Source, form: AudioFormat) -> Samples:
    blocks, size = [np.zeros((0, form.channels), np.float32)], 0
    for block in source():
        if (size := size + len(block)) > LONGEST_LOOP_SECONDS * form.rate:
            raise ProviderError(f"A loop can last {LONGEST_LOOP_SECONDS // 60} minutes at most. Trim the sound first.")
        blocks.append(block)
    return np.concatenate(blocks)
