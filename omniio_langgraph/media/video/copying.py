"""Putting a picture stream in a new file as it is, with its own sound, another or none."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import av

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.audio.io import RATE, Samples, frame_of
from omniio_langgraph.media.stopping import stop_if_asked
from omniio_langgraph.media.video.encode import add_sound_track, opened_for_writing
from omniio_langgraph.media.video.frames import HIGH_DYNAMIC_RANGE, Clip, opened

# The picture and the sound that players expect in each kind of file.
PLAYS = {
    ".mp4": ({"h264", "hevc", "av1"}, {"aac", "mp3"}),
    ".mov": ({"h264", "hevc", "prores"}, {"aac", "mp3", "pcm_s16le"}),
    ".webm": ({"vp8", "vp9", "av1"}, {"opus", "vorbis"}),
}
_STAMPED = ("mov", "matroska", "mpegts", "flv")  # the containers that say when each frame is shown


def can_copy(source: Path, suffix: str) -> bool:
    """A file of another kind is asked for so that it will play, so only what plays there is copied into one."""
    with opened(source) as media, closing(Clip(source, rough=True)) as clip:
        if suffix not in PLAYS or not media.format.name.startswith(_STAMPED):
            return False
        codec = clip.stream.codec_context
        is_plain = clip.codec != "h264" or codec.pix_fmt in ("yuv420p", "yuvj420p")
        plays = clip.codec in PLAYS[suffix][0] and is_plain and clip.at(0).color_trc not in HIGH_DYNAMIC_RANGE
        return plays or (source.suffix.lower() == suffix and clip.codec in PLAYS[suffix][0])


def can_copy_sound(source: Path, suffix: str) -> bool:
    with opened(source) as media:
        codecs = [track.codec_context and track.codec_context.codec.canonical_name for track in media.streams.audio]
        return len(codecs) == 1 and codecs[0] in PLAYS[suffix][1]


def copy_video(
    source: Path, path: Path, sound: Iterable[Samples] | Literal["own"] | None, progress: Callable[[float], None]
) -> None:
    """`progress` hears the seconds done. Raises MediaError if the stream cannot be carried over."""
    try:
        with opened(source) as media, opened_for_writing(path) as out:
            picture = media.streams.best("video")
            assert isinstance(picture, av.VideoStream)
            taken = [picture, media.streams.audio[0]] if sound == "own" else [picture]
            copies = {stream.index: out.add_stream_from_template(stream, opaque=True) for stream in taken}
            if picture.codec_context.codec.canonical_name == "hevc":
                copies[picture.index].codec_context.codec_tag = "hvc1"  # the only one that Apple's players open
            coming = (
                iter(()) if sound is None or isinstance(sound, str) else _encoded(add_sound_track(out, path), sound)
            )
            origin, sounded = Fraction(media.start_time or 0, av.time_base), 0.0
            for packet in (packet for packet in media.demux(*taken) if packet.size):
                stop_if_asked()
                shift = round(origin / packet.time_base)
                packet.pts, packet.dts = (None if at is None else at - shift for at in (packet.pts, packet.dts))
                progress(time := float((packet.pts or 0) * packet.time_base))
                packet.stream = copies[packet.stream.index]
                out.mux(packet)
                while sounded < time and (packets := next(coming, None)):
                    sounded = packets[0]
                    out.mux(packets[1])
            for _, rest in coming:
                out.mux(rest)
    except (av.FFmpegError, ValueError) as error:
        raise MediaError(f"The picture of {source.name} cannot be copied ({error}).") from None


def _encoded(track: av.AudioStream, sound: Iterable[Samples]) -> Iterator[tuple[float, list[Any]]]:
    at = 0
    for block in (block for block in sound if len(block)):
        frame = frame_of(block, RATE)
        frame.pts, frame.time_base, at = at, Fraction(1, RATE), at + len(block)
        yield at / RATE, track.encode(frame)
    yield at / RATE, track.encode(None)
