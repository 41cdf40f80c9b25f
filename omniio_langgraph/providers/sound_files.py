"""What the providers that make sound share."""

import zlib
from pathlib import Path

import numpy as np

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.io import RATE, Samples, write_audio
from omniio_langgraph.media.names import file_name

AAC_FRAME = 1024


def seed_of(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def loop_seconds(job: Job, seconds: float) -> float:
    """AAC pads its last frame with silence, so a loop in an M4A is a whole number of frames, 11 ms off at most."""
    if job.params["format"] != "m4a":
        return seconds
    return max(round(seconds * RATE / AAC_FRAME), 1) * AAC_FRAME / RATE


def save_sound(job: Job, samples: Samples, title: str, kind: str, description: str, loop: bool = False) -> Path:
    if loop:
        # A codec hears silence beyond each end, and smears any step there. So start at a nearby zero crossing.
        near = np.abs(samples[-RATE // 40 :]).sum(axis=1)
        samples = np.roll(samples, len(near) - 1 - int((near[1:] + near[:-1]).argmin()), axis=0)
    path = write_audio(job.out / file_name(title, kind, job.params["format"]), samples)
    return job.add_output(path, description)
