"""What the providers that make or read sound share."""

import re
import zlib
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.io import RATE, Samples, stream_audio, write_audio
from omniio_langgraph.media.audio.mixing import from_zero_crossing
from omniio_langgraph.media.formats.names import file_name

SOUND_KIND = "kind"  # the fact in notes that says: speech, music, speech and music, other sound or silence

AAC_FRAME = 1024


def seed_of(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def seconds_of(recording: Input) -> float:
    stated = recording.asset["measured"].get("seconds")
    return float(stated or sum(map(len, stream_audio(recording.path, 8000, 1))) / 8000)


def range_of(job: Job, seconds: float, name: str) -> tuple[float, float | None]:
    """The job's `start`, `end` and `part` within a sound of this length. An end at or past the sound's own is None."""
    start, end = job.params["start"] or 0, job.params["end"]
    start = max(seconds + start, 0) if start < 0 else start
    end = seconds + end if end is not None and end < 0 else end
    if start >= seconds:
        raise ProviderError(f"{name} lasts {seconds:.1f} s, so it has nothing from {start:g} s. Give an earlier start.")
    if end is not None and end <= start:
        raise ProviderError(f"The end ({end:g} s) is not after the start ({start:g} s). Give a later end.")
    if part := job.params.get("part"):
        start, end = _part_of(part, start, min(end or seconds, seconds))
    return start, None if end is None or end >= seconds else end


def _part_of(part: str, start: float, end: float) -> tuple[float, float]:
    match = re.fullmatch(r"(\d{1,4}) ?/ ?(\d{1,4})", part.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ProviderError(f'{part!r} is not one of several parts. Write "2/3" for the second of three.')
    length = (end - start) / int(match[2])
    return start + length * (int(match[1]) - 1), end - length * (int(match[2]) - int(match[1]))


def loop_seconds(seconds: float, format: str, rate: int = RATE) -> float:
    """AAC pads its last frame with silence, so a loop in an M4A is a whole number of frames, 11 ms off at most."""
    return max(round(seconds * rate / AAC_FRAME), 1) * AAC_FRAME / rate if format == "m4a" else seconds


def save_sound(job: Job, samples: Samples, title: str, kind: str, description: str, loop: bool = False) -> Path:
    samples = from_zero_crossing(samples) if loop else samples
    path = write_audio(job.out / file_name(title, kind, job.params["format"]), samples)
    return job.add_output(path, description)
