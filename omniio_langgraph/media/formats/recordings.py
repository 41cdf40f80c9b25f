"""Identifying and measuring sound and video."""

from pathlib import Path
from typing import Any

import av

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.containers import is_cut_short
from omniio_langgraph.media.formats.kinds import FileKind, kind_of
from omniio_langgraph.media.formats.limits import check_limit, damaged

_AS_AUDIO = {"mp4": "m4a", "mov": "m4a", "mkv": "mka", "wmv": "wma"}
_AS_VIDEO = {"m4a": "mp4", "ogg": "ogv"}
_GUESSED_LENGTH = ("mp3", "aac", "amr", "mpg", "mts")  # FFmpeg estimates theirs from the bit rate
TAIL_SECONDS = 2.0  # a recording whose packets end this much early, or a tenth of its length, is cut short


def recording_kind(path: Path, declared: FileKind) -> FileKind:
    """Sound or video, by the streams inside. Cover art is not video."""
    try:
        with _open(path) as container:
            video, audio = _streams(container)
            format = declared.format
            if video is not None:
                return kind_of(_AS_VIDEO.get(format, format), "video") or declared
            if audio is None:
                return declared
            if format == "ogg" and audio.codec_context.name.endswith("opus"):
                format = "opus"
            elif container.format.name in ("flac", "aac"):  # behind an ID3 tag
                format = container.format.name
            return kind_of(_AS_AUDIO.get(format, format), "audio") or FileKind("audio", format, declared.mime_type)
    except av.FFmpegError:
        raise damaged(declared.format) from None


def measure_recording(path: Path, kind: FileKind, limits: Limits) -> dict[str, Any]:
    with _open(path) as container:
        video, audio = _streams(container)
        main = audio if video is None else video
        if main is None:
            raise MediaError("It holds no sound or picture that can be decoded. Export it again as MP4 or WAV.")
        declared = (container.duration or 0) / av.time_base
        check_limit(limits, "duration_seconds", declared)
        if video is not None:
            check_limit(limits, "megapixels", video.width * video.height / 1e6)
        first = _first_frame(container, main)
        if first is None or is_cut_short(path):
            raise damaged(kind.format)
        measured: dict[str, Any] = {}
        if video is not None:
            size = (round(first.width * (video.sample_aspect_ratio or 1)), first.height)
            measured["width"], measured["height"] = size[::-1] if round(first.rotation / 90) % 2 else size
            measured["fps"] = round(float(video.average_rate or video.guessed_rate or 0), 3)
        if audio is not None:
            measured |= {"sample_rate": audio.rate, "channels": audio.channels}
    guessed = not declared or kind.format in _GUESSED_LENGTH
    reached = _last_packet_end(path, 0 if guessed else declared - TAIL_SECONDS)
    if not guessed and reached < declared - min(TAIL_SECONDS, max(declared / 10, 0.5)):
        raise damaged(kind.format)
    # An MP4 sums its frames' lengths in decoding order, which falls short when they are held for uneven times.
    is_wrong = abs(reached - declared) > 0.2 if guessed else video is not None and reached > declared + TAIL_SECONDS
    seconds = reached if is_wrong else declared
    check_limit(limits, "duration_seconds", seconds)
    return measured | {"seconds": round(seconds, 3), "sound": audio is not None}


def _open(path: Path) -> Any:
    options: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__ < "19" else {}
    return av.open(str(path), **options)


def _streams(container: Any) -> tuple[Any, Any]:
    moving = (
        stream for stream in container.streams.video if not stream.disposition & av.stream.Disposition.attached_pic
    )
    audible = (stream for stream in container.streams.audio if stream.codec_context is not None)
    return next(moving, None), next(audible, None)


def _first_frame(container: Any, stream: Any) -> Any:
    for packet in container.demux(stream):
        try:
            for frame in packet.decode():
                return frame
        except av.InvalidDataError:  # a clip cut from a stream may start in the middle of a frame
            continue
    return None


def _last_packet_end(path: Path, after: float) -> float:
    """Where the data really ends, in seconds, read from `after` on without decoding."""
    with _open(path) as container:
        start = container.start_time or 0
        if after > 0:
            try:
                container.seek(start + int(after * av.time_base))
            except av.FFmpegError:
                return _last_packet_end(path, 0)
        end = 0.0
        for packet in container.demux():
            if (time := packet.dts if packet.pts is None else packet.pts) is not None and not packet.is_discard:
                end = max(end, float((time + (packet.duration or 0)) * packet.time_base))
        # Matroska counts its length from zero, wherever its first packet lies.
        offset = 0 if container.duration and "matroska" in container.format.name else start / av.time_base
    return float(end - offset) if end or after <= 0 else _last_packet_end(path, 0)
