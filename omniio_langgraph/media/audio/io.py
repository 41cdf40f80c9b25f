"""Sound in and out of files, as float32 arrays of (samples, channels)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import av
import numpy as np

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.audio.decoding import Samples as Samples
from omniio_langgraph.media.audio.decoding import decoded, opened
from omniio_langgraph.media.audio.decoding import samples_of as samples_of
from omniio_langgraph.media.audio.tracks import heard_tracks
from omniio_langgraph.media.stopping import stop_if_asked

RATE = 48000
BLOCK_SECONDS = 10  # long enough for numpy to be efficient, short enough that an hour takes no more memory
KNEE = 0.8  # where tracks add up to more than this, and than any one of them, the sum is eased under full scale
# Extension: container, codec, and bits a second for each channel.
FORMATS = {
    "wav": ("wav", "pcm_s16le", 0),
    "mp3": ("mp3", "libmp3lame", 96_000),
    "flac": ("flac", "flac", 0),
    "m4a": ("ipod", "aac", 96_000),
    "ogg": ("ogg", "libopus", 80_000),
    "opus": ("opus", "libopus", 80_000),
    "aiff": ("aiff", "pcm_s16be", 0),
}


@dataclass(frozen=True)
class Track:
    rate: int
    channels: int
    seconds: float | None  # a browser's recording does not state its length


@dataclass(frozen=True)
class Encoding:
    bitrate: int | None = None  # kilobits a second, of a lossy format
    depth: int | None = None  # bits to a sample, of any other
    tags: Mapping[str, str] = field(default_factory=dict)


def track_of(path: Path) -> Track | None:
    """What the header says of the sound that is heard, or None for a video without any."""
    with opened(path) as media:
        if not (streams := [media.streams.audio[track] for track in heard_tracks(path)]):
            return None
        seconds = media.duration / av.time_base if media.duration else None
        return Track(max(one.rate for one in streams), max(one.channels for one in streams), seconds)


def read_audio(path: Path, rate: int = RATE, channels: int = 2, start: float = 0, end: float | None = None) -> Samples:
    """The sound of an audio or video file between two times, in mono or stereo. Empty past the file's end."""
    return np.concatenate([np.zeros((0, channels), np.float32), *stream_audio(path, rate, channels, start, end)])


def stream_audio(
    path: Path, rate: int = RATE, channels: int = 2, start: float = 0, end: float | None = None
) -> Iterator[Samples]:
    """As `read_audio`, in blocks of exactly BLOCK_SECONDS but for the last. All `heard_tracks` sound together."""
    if not (tracks := heard_tracks(path)):
        raise MediaError(f"{path.name} has no sound track. Attach a file that has one.")
    each = [in_blocks(decoded(path, track, rate, channels, start, end), BLOCK_SECONDS * rate) for track in tracks]
    for blocks in zip_longest(*each):
        yield _together([block for block in blocks if block is not None])


def in_blocks(pieces: Iterable[Samples], size: int) -> Iterator[Samples]:
    """The same sound, cut into blocks of `size` samples and a shorter last one."""
    held: list[Samples] = []
    count = 0
    for piece in pieces:
        held.append(piece)
        count += len(piece)
        if count >= size:
            joined = np.concatenate(held) if len(held) > 1 else piece
            whole, count = count - count % size, count % size
            yield from (joined[at : at + size] for at in range(0, whole, size))
            held = [joined[whole:]]
    if count:
        yield np.concatenate(held)


def write_audio(
    path: Path, samples: Samples | Iterable[Samples], rate: int = RATE, encoding: Encoding | None = None
) -> Path:
    """Encode an array, or a stream of them, in the format that the extension names."""
    extension = path.suffix.lower().lstrip(".")
    if extension not in FORMATS:
        raise MediaError(f"Sound cannot be written as {extension!r}. {suggestion(extension, FORMATS)}")
    blocks = in_blocks([samples] if isinstance(samples, np.ndarray) else samples, rate)
    if (first := next(blocks, None)) is None:
        raise MediaError(f"{path.name} would hold no sound. Ask for a longer stretch.")
    container, codec, bit_rate = FORMATS[extension]
    channels, encoding = first.size // len(first), encoding or Encoding()
    codec = codec.replace("s16", f"s{encoding.depth or 16}")
    allowed = av.Codec(codec, "w").audio_rates or [rate]
    with av.open(str(path), "w", format=container, options={"fflags": "+bitexact"}) as media:
        stream: Any = media.add_stream(codec, rate=min((r for r in allowed if r >= rate), default=max(allowed)))
        stream.layout = "mono" if channels == 1 else "stereo"
        stream.bit_rate = 1000 * (encoding.bitrate or 0) or bit_rate * channels
        if codec == "flac" and encoding.depth:
            stream.format = "s16" if encoding.depth == 16 else "s32"
        (stream if codec == "libopus" else media).metadata.update(encoding.tags)
        for index, block in enumerate(chain([first], blocks)):
            stop_if_asked()
            frame = frame_of(np.clip(block, -1, 1), rate)
            frame.pts = index * rate
            media.mux(stream.encode(frame))
        media.mux(stream.encode(None))
    return path


def frame_of(samples: Samples, rate: int) -> av.AudioFrame:
    layout = "mono" if samples.size == len(samples) else "stereo"
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples, np.float32).reshape(1, -1), "flt", layout)
    frame.sample_rate = rate
    return frame


def resample(samples: Samples, rate: int, new_rate: int = RATE) -> Samples:
    frame = frame_of(samples, rate)
    resampler = av.AudioResampler("flt", frame.layout, new_rate)
    return np.concatenate([samples_of(out) for out in (*resampler.resample(frame), *resampler.resample(None))])


def _together(blocks: list[Samples]) -> Samples:
    if len(blocks) == 1:
        return blocks[0]
    longest = max(map(len, blocks))
    stacked = np.stack([np.pad(block, ((0, longest - len(block)), (0, 0))) for block in blocks])
    total, knee = stacked.sum(axis=0), np.clip(np.abs(stacked).max(axis=0), KNEE, 0.999)
    eased = np.sign(total) * (knee + (1 - knee) * np.tanh((np.abs(total) - knee) / (1 - knee)))
    return np.asarray(np.where(np.abs(total) > knee, eased, total), np.float32)
