"""Decoding one sound track, each sample at its time."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.stopping import stop_if_asked

Samples: TypeAlias = NDArray[np.float32]

SEEK_MARGIN = 0.5  # a decoder needs some sound before the place at which it is to be right
GAP_SECONDS = 0.2  # a longer jump in the timestamps is a hole in the recording, not rounding


def samples_of(frame: av.AudioFrame) -> Samples:
    """A frame of packed floats as an array."""
    return np.asarray(frame.to_ndarray(), np.float32).reshape(frame.samples, -1)


@contextmanager
def opened(path: Path) -> Iterator[InputContainer]:
    try:
        # Through a file object and with no protocols, so that a playlist in disguise opens nothing else.
        with (
            path.open("rb") as file,
            av.open(file, "r", options={"protocol_whitelist": "none"}) as media,
        ):
            yield media
    except (av.FFmpegError, OSError) as error:
        raise MediaError(f"The sound of {path.name} cannot be read ({error.strerror}). Export it again.") from None


def decoded(path: Path, track: int, rate: int, channels: int, start: float, end: float | None) -> Iterator[Samples]:
    """One sound track, counted from 0, between two times and in pieces of any length."""
    wanted, last = round(start * rate), None if end is None else round(end * rate)
    for at, piece in _placed(path, track, rate, start):
        for hole in range(wanted, at if last is None else min(at, last), rate):
            yield np.zeros((min(rate, (at if last is None else min(at, last)) - hole), channels), np.float32)
        kept = piece[max(wanted - at, 0) : None if last is None else max(last - at, 0)]
        if len(kept):
            yield _as_channels(kept, channels)
        wanted = max(wanted, at + len(piece))
        if last is not None and wanted >= last:
            return


def _placed(path: Path, track: int, rate: int, start: float) -> Iterator[tuple[int, Samples]]:
    """Pieces of sound, each with its place by the file's timestamps, so that it stays in step with a picture."""
    with opened(path) as media:
        origin = (media.start_time or 0) / av.time_base
        if start > SEEK_MARGIN and media.duration:
            media.seek(int((origin + min(start, media.duration / av.time_base) - SEEK_MARGIN) * av.time_base))
        at, form, resampler = -1, None, None
        for frame in chain(_frames(media, track), [None]):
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
        if at < 0 and not start and len(media.streams.audio) == 1:
            raise MediaError(f"{path.name} holds no sound that can be decoded. Export it again.")


def _frames(media: InputContainer, track: int) -> Iterator[av.AudioFrame]:
    for packet in media.demux(media.streams.audio[track]):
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
