"""Sound in and out of files, as float32 arrays of (samples, channels)."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.stopping import stop_if_asked

Samples: TypeAlias = NDArray[np.float32]

RATE = 48000
BLOCK_SECONDS = 10  # long enough for numpy to be efficient, short enough that an hour takes no more memory
SEEK_MARGIN = 0.5  # a decoder needs some sound before the place at which it is to be right
GAP_SECONDS = 0.2  # a longer jump in the timestamps is a hole in the recording, not rounding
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


def track_of(path: Path) -> Track | None:
    """What the header says of a file's sound, or None for a video without any."""
    with _opened(path) as media:
        if not media.streams.audio:
            return None
        stream = media.streams.audio[0]
        return Track(stream.rate, stream.channels, media.duration / av.time_base if media.duration else None)


def read_audio(path: Path, rate: int = RATE, channels: int = 2, start: float = 0, end: float | None = None) -> Samples:
    """The sound of an audio or video file between two times, in mono or stereo. Empty past the file's end."""
    return np.concatenate([np.zeros((0, channels), np.float32), *stream_audio(path, rate, channels, start, end)])


def stream_audio(
    path: Path, rate: int = RATE, channels: int = 2, start: float = 0, end: float | None = None
) -> Iterator[Samples]:
    """As `read_audio`, in blocks of exactly BLOCK_SECONDS but for the last."""
    return in_blocks(_between(path, rate, channels, start, end), BLOCK_SECONDS * rate)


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


def write_audio(path: Path, samples: Samples | Iterable[Samples], rate: int = RATE) -> Path:
    """Encode an array, or a stream of them, in the format that the extension names."""
    extension = path.suffix.lower().lstrip(".")
    if extension not in FORMATS:
        raise MediaError(f"Sound cannot be written as {extension!r}. {suggestion(extension, FORMATS)}")
    blocks = in_blocks([samples] if isinstance(samples, np.ndarray) else samples, rate)
    if (first := next(blocks, None)) is None:
        raise MediaError(f"{path.name} would hold no sound. Ask for a longer stretch.")
    container, codec, bit_rate = FORMATS[extension]
    channels = first.size // len(first)
    allowed = av.Codec(codec, "w").audio_rates or [rate]
    with av.open(str(path), "w", format=container, options={"fflags": "+bitexact"}) as media:
        stream: Any = media.add_stream(codec, rate=min((r for r in allowed if r >= rate), default=max(allowed)))
        stream.layout = "mono" if channels == 1 else "stereo"
        stream.bit_rate = bit_rate * channels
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


def samples_of(frame: av.AudioFrame) -> Samples:
    """A frame of packed floats as an array."""
    return np.asarray(frame.to_ndarray(), np.float32).reshape(frame.samples, -1)


def resample(samples: Samples, rate: int, new_rate: int = RATE) -> Samples:
    frame = frame_of(samples, rate)
    resampler = av.AudioResampler("flt", frame.layout, new_rate)
    return np.concatenate([samples_of(out) for out in (*resampler.resample(frame), *resampler.resample(None))])


@contextmanager
def _opened(path: Path) -> Iterator[InputContainer]:
    try:
        # Through a file object and with no protocols, so that a playlist in disguise opens nothing else.
        with (
            path.open("rb") as file,
            av.open(file, "r", options={"protocol_whitelist": "none"}) as media,
        ):
            yield media
    except (av.FFmpegError, OSError) as error:
        raise MediaError(f"The sound of {path.name} cannot be read ({error.strerror}). Export it again.") from None


def _between(path: Path, rate: int, channels: int, start: float, end: float | None) -> Iterator[Samples]:
    wanted, last = round(start * rate), None if end is None else round(end * rate)
    for at, piece in _placed(path, rate, start):
        for hole in range(wanted, at if last is None else min(at, last), rate):
            yield np.zeros((min(rate, (at if last is None else min(at, last)) - hole), channels), np.float32)
        kept = piece[max(wanted - at, 0) : None if last is None else max(last - at, 0)]
        if len(kept):
            yield _as_channels(kept, channels)
        wanted = max(wanted, at + len(piece))
        if last is not None and wanted >= last:
            return


def _placed(path: Path, rate: int, start: float) -> Iterator[tuple[int, Samples]]:
    """Pieces of sound, each with its place by the file's timestamps, so that it stays in step with a picture."""
    with _opened(path) as media:
        if not media.streams.audio:
            raise MediaError(f"{path.name} has no sound track. Attach a file that has one.")
        origin = (media.start_time or 0) / av.time_base
        if start > SEEK_MARGIN and media.duration:
            media.seek(int((origin + min(start, media.duration / av.time_base) - SEEK_MARGIN) * av.time_base))
        at, form, resampler = -1, None, None
        for frame in chain(_frames(media), [None]):
            new_form = frame and (frame.sample_rate, frame.format.name, frame.layout.name)
            if resampler and new_form != form:  # the end, or recordings of two kinds joined in one file
                for piece in map(samples_of, resampler.resample(None)):
                    yield at, piece
                    at += len(piece)
            if frame is None:
                break
            if new_form != form:
                layout = "mono" if frame.layout.nb_channels == 1 else "stereo"
                form, resampler = new_form, av.AudioResampler("flt", layout, rate)
            stamped = 0 if frame.time is None else max(round((frame.time - origin) * rate), 0)
            if at < 0 or stamped - at > GAP_SECONDS * rate:
                at = stamped
            assert resampler
            for piece in map(samples_of, resampler.resample(frame)):
                yield at, piece
                at += len(piece)
        if at < 0 and not start:
            raise MediaError(f"{path.name} holds no sound that can be decoded. Export it again.")


def _frames(media: InputContainer) -> Iterator[av.AudioFrame]:
    for packet in media.demux(media.streams.audio[0]):
        stop_if_asked()
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            continue  # as a player does: a stray tag or one bad packet does not spoil a recording


def _as_channels(piece: Samples, channels: int) -> Samples:
    # FFmpeg's own conversions between mono and stereo change the level by 3 dB.
    if piece.shape[1] == channels:
        return piece
    return np.repeat(piece, 2, axis=1) if channels == 2 else (piece[:, :1] + piece[:, 1:]) / np.float32(2)
