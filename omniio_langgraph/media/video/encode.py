"""Writing frames and sound as they come, so that memory does not grow with length."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, count, pairwise, repeat
from pathlib import Path
from typing import Any, TypeAlias, cast

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.audio.io import RATE, Samples
from omniio_langgraph.media.audio.io import frame_of as sound_frame
from omniio_langgraph.media.stopping import stop_if_asked
from omniio_langgraph.media.video.planes import Pixels, Planes, frame_of, planes_of, resized

Frame: TypeAlias = Planes | Image.Image | Pixels

FPS = 30
SOUND_BITS = 128_000  # a second
RATES = (*map(Fraction, (24, 25, 30, 48, 50, 60)), *(Fraction(1000 * rate, 1001) for rate in (24, 30, 60)))
THREADS = 4  # fixed, because x264's bytes depend on it
# The picture codec, its options and the sound codec. Slower presets save little on slides, at twice the time.
CODECS = {
    ".mp4": ("libx264", {"preset": "veryfast", "crf": "22"}, "aac"),
    ".webm": ("libvpx-vp9", {"deadline": "realtime", "cpu-used": "6", "crf": "30", "b": "0", "row-mt": "1"}, "libopus"),
}
CODECS[".mov"] = CODECS[".mp4"]


def encode_video(
    path: Path,
    frames: Iterable[Frame],
    *,
    fps: int | Fraction = FPS,
    sound: Samples | Iterable[Samples] | None = None,
    most: int = 0,
) -> Path:
    """Write H.264 and AAC that plays anywhere, or VP9 and Opus if the path ends in .webm.

    Frames are RGB pictures, RGB arrays or planes; the first sets the size, made even. Sound is 48 kHz, shaped
    (samples, 2), whole or in blocks; it is cut or padded to end with the last frame.
    `most` limits the bits a second of both together.
    """
    pictures = (frame if isinstance(frame, Planes) else planes_of(frame) for frame in frames)
    first = next(pictures, None)
    if first is None:
        raise MediaError(f"{path.name} would have no frames. Ask for a longer video.")
    picture_codec, options, _ = CODECS[path.suffix]
    sound_bits = min(SOUND_BITS, max(most // 4, 32_000)) if most else SOUND_BITS
    if most:
        bits = str(max(most - sound_bits * (sound is not None), 8000))
        options = options | {"maxrate": bits, "bufsize": bits} | ({"b": bits} if "b" in options else {})
    with opened_for_writing(path) as media:
        video = cast(av.VideoStream, media.add_stream(picture_codec, rate=fps, options=dict(options)))
        _configure(video.codec_context, first)
        track = None if sound is None else add_sound_track(media, path, sound_bits)
        blocks = _per_frame([sound] if isinstance(sound, np.ndarray) else sound or (), Fraction(fps))
        for index, planes in enumerate(chain([first], pictures)):
            stop_if_asked()
            frame = frame_of(resized(planes, first.size))
            frame.pts, frame.time_base = index, 1 / Fraction(fps)
            media.mux(video.encode(frame))
            if track:
                media.mux(track.encode(next(blocks)))
        media.mux(video.encode(None))
        if track:
            media.mux(track.encode(None))
    return path


def opened_for_writing(path: Path) -> OutputContainer:
    flags = {"fflags": "+bitexact"} | ({"movflags": "+faststart"} if path.suffix != ".webm" else {})
    return av.open(str(path), "w", options=flags)


def add_sound_track(media: OutputContainer, path: Path, bits: int = SOUND_BITS) -> av.AudioStream:
    track = cast(av.AudioStream, media.add_stream(codec := CODECS[path.suffix][2], rate=RATE, layout="stereo"))
    track.bit_rate = bits
    if codec == "aac":
        track.codec_context.options = {"aac_coder": "fast"}
    return track


def standard_rate(average: float) -> Fraction:
    """A clip's own frame rate if it is a usual one. Any other is the average of a varying rate, and means little."""
    nearest = min(RATES, key=lambda rate: abs(rate - average))
    return nearest if abs(nearest - average) < 0.05 else Fraction(2 * FPS if average > 1.5 * FPS else FPS)


def _per_frame(sound: Iterable[Samples], fps: Fraction) -> Iterator[av.AudioFrame]:
    """Endless, and each as long as a frame, to the sample."""
    stereo = (np.broadcast_to(block.reshape(len(block), -1), (len(block), 2)) for block in sound if len(block))
    blocks = chain(stereo, repeat(np.zeros((RATE, 2), np.float32)))
    held: Samples = np.zeros((0, 2), np.float32)
    for start, end in pairwise(int(index * RATE / fps) for index in count()):
        while len(held) < end - start:
            held = np.concatenate([held, next(blocks)])
        frame, held = sound_frame(held[: end - start], RATE), held[end - start :]
        frame.pts, frame.time_base = start, Fraction(1, RATE)
        yield frame


def _configure(codec: Any, first: Planes) -> None:
    codec.width, codec.height = first.size
    codec.pix_fmt = "yuv420p"
    codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
    codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    codec.thread_type, codec.thread_count = "FRAME", THREADS
