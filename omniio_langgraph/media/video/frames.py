"""Reading a clip by timestamp, upright, whatever its frame rate, pixel shape or colour space."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from threading import get_ident
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, VideoReformatter
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.stopping import stop_if_asked
from omniio_langgraph.media.video.planes import Pixels, Planes, Size, even, views_of

SEEK_BEYOND = 4.0  # seconds: a shorter gap is quicker to decode through than to restart from a keyframe
TIME_SLACK = 0.002  # seconds: Matroska rounds timestamps to a millisecond
HIGH_DYNAMIC_RANGE = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)


def frames_at(path: Path, times: Iterable[float], longest: int | None = None) -> list[Image.Image]:
    """What is on screen at each time, in seconds from the start. A time past the end gives the last frame."""
    wanted = list(times)
    with closing(Clip(path)) as clip:
        found = {time: clip.picture(clip.at(time), longest) for time in sorted(set(wanted))}
    return [found[time] for time in wanted]


class Clip:
    """An open video file. Reading forwards is cheap; any other order seeks.

    A `rough` one is for finding cuts and subjects, which needs no true colours, so it leaves HDR as it is stored.
    """

    def __init__(self, path: Path, *, rough: bool = False) -> None:
        self.path, self.rough = path, rough
        with ExitStack() as resources:
            self._media = resources.enter_context(opened(path))
            self._start()
            self._resources = resources.pop_all()

    def _start(self) -> None:
        stream = self._media.streams.best("video")
        if not isinstance(stream, av.VideoStream) or stream.codec_context is None:
            raise MediaError(f"{self.path.name} has no picture that can be decoded. Convert it to H.264 MP4.")
        self.stream = stream
        stream.thread_type = "AUTO"
        self.origin = (self._media.start_time or 0) / av.time_base
        self.sound = any(track.codec_context is not None for track in self._media.streams.audio)
        self.codec = stream.codec_context.codec.canonical_name
        self.damaged = False
        self._converter = VideoReformatter()
        self._frames = self._decode()
        first = next(self._frames, None)
        if first is None:
            raise MediaError(f"{self.path.name} has no frame that can be decoded. Export it again as H.264 MP4.")
        self._shown, self._coming = first, next(self._frames, None)
        self._first = self.time_of(first)
        self._turns, self._mirrored = _orientation(first)
        stored = round(first.width * float(stream.sample_aspect_ratio or 1)), first.height
        self.size: Size = (stored[1], stored[0]) if self._turns % 2 else stored
        self.fps = float(stream.average_rate or stream.guessed_rate or 30)
        self.seconds = self._length()

    def close(self) -> None:
        self._resources.close()

    def time_of(self, frame: av.VideoFrame) -> float:
        return float(frame.time or 0) - self.origin

    def at(self, time: float) -> av.VideoFrame:
        """The last frame that starts at or before this time."""
        time = max(time, self._first) + TIME_SLACK
        if time < self.time_of(self._shown) or (self._coming and time > self.time_of(self._coming) + SEEK_BEYOND):
            self._seek(time)
        while self._coming and self.time_of(self._coming) <= time:
            self._shown, self._coming = self._coming, next(self._frames, None)
        return self._shown

    def scan(self, start: float, end: float) -> Iterator[av.VideoFrame]:
        """Every frame that is on screen between two times."""
        yield self.at(start)
        while self._coming and self.time_of(self._coming) < end:
            self._shown, self._coming = self._coming, next(self._frames, None)
            yield self._shown

    def planes(self, frame: av.VideoFrame, size: Size | None = None) -> Planes:
        """The frame at an even size. The planes may share the decoder's memory: copy them before drawing on them."""
        width, height = size or self.size
        converted = self._convert(frame, (even(width), even(height)), "yuv420p", ColorRange.MPEG)
        return Planes(*(self._upright(plane) for plane in views_of(converted)))

    def picture(self, frame: av.VideoFrame, longest: int | None = None) -> Image.Image:
        scale = min(1.0, longest / max(self.size)) if longest else 1.0
        size = max(1, round(self.size[0] * scale)), max(1, round(self.size[1] * scale))
        return Image.fromarray(self._upright(self._convert(frame, size, "rgb24", ColorRange.JPEG).to_ndarray()))

    def _convert(self, frame: av.VideoFrame, size: Size, layout: str, levels: ColorRange) -> av.VideoFrame:
        width, height = size[::-1] if self._turns % 2 else size
        if frame.colorspace == 2 and not frame.format.is_rgb:  # untagged: players go by the size
            high_definition = min(frame.width, frame.height) > 576 and not frame.format.name.startswith("yuvj")
            frame.colorspace = Colorspace.ITU709 if high_definition else Colorspace.ITU601
        bright = frame.color_trc in HIGH_DYNAMIC_RANGE and not self.rough
        converter = _tone_mapper(get_ident(), width, height, layout) if bright else self._converter
        return converter.reformat(
            frame,
            width,
            height,
            layout,
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=levels,
            dst_color_trc=ColorTrc.BT709 if bright else None,
            dst_color_primaries=ColorPrimaries.BT709 if bright else None,
            interpolation="AREA" if width < frame.width / 2 else "BICUBIC",
            threads=1,
        )

    def _upright(self, pixels: Pixels) -> Pixels:
        if not (self._turns or self._mirrored):
            return pixels
        return np.ascontiguousarray(np.rot90(pixels[::-1] if self._mirrored else pixels, self._turns))

    def _decode(self) -> Iterator[av.VideoFrame]:
        """Like a player, step over what is damaged."""
        last = -1
        try:
            for packet in self._media.demux(self.stream):
                stop_if_asked()
                try:
                    frames = self.stream.decode(packet)
                except av.FFmpegError:
                    self.damaged = True
                    continue
                for frame in frames:
                    # AVI stamps frames in decoding order, and a raw stream not at all.
                    stamp = frame.dts if self._media.format.name == "avi" else frame.pts
                    frame.pts = last = stamp if stamp is not None else last + (frame.duration or 1)
                    frame.time_base = frame.time_base or self.stream.time_base
                    yield frame
        except av.FFmpegError:
            self.damaged = True

    def _seek(self, time: float) -> None:
        # Some containers land after the time asked for, so step back until a frame starts early enough.
        for back in (0.0, 2.0, 20.0, time + 1):
            try:
                self._media.seek(int((time - back + self.origin) / (self.stream.time_base or 1)), stream=self.stream)
            except av.FFmpegError:
                continue
            self._frames = self._decode()
            if first := next(self._frames, None):
                self._shown, self._coming = first, next(self._frames, None)
                if self.time_of(first) <= time:
                    return

    def _length(self) -> float:
        if self._media.duration and self._media.duration > 0:
            return self._media.duration / av.time_base
        # A browser's recording states no length: add up its packets, which needs no decoding.
        with opened(self.path) as media:
            stamped = (packet for packet in media.demux() if packet.pts is not None and packet.time_base)
            ends = (float(((packet.pts or 0) + (packet.duration or 0)) * packet.time_base) for packet in stamped)
            return max(max(ends, default=0.0) - self.origin, 1 / self.fps)


@lru_cache(maxsize=6)
def _tone_mapper(thread: int, width: int, height: int, layout: str) -> VideoReformatter:
    """FFmpeg takes seconds to prepare for HDR, and again whenever the size changes, so a thread's clips share one."""
    return VideoReformatter()


@contextmanager
def opened(path: Path) -> Iterator[InputContainer]:
    # With no protocols allowed, a playlist that is named like a video opens no other file.
    options = {"protocol_whitelist": "none"}
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__ < "19" else {}  # 19 dropped the argument
    try:
        with path.open("rb") as file, av.open(file, "r", options=options, **lenient) as media:
            yield media
    except (av.FFmpegError, OSError) as error:
        raise MediaError(f"{path.name} is not a readable video ({error.strerror}). Export it again.") from None


def _orientation(frame: av.VideoFrame) -> tuple[int, bool]:
    """Anticlockwise quarter turns, and whether to flip top to bottom before them."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 0, False
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].astype(float)
    return round(-np.degrees(np.arctan2(b, a)) / 90) % 4, bool(a * d - b * c < 0)
