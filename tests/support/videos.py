"""Clips, stills and sounds whose contents tell the time and place, and ways to read them back."""

import wave
from fractions import Fraction

import av
import numpy as np
from PIL import Image, ImageDraw

RATE = 48000
RED, GREEN, BLUE, YELLOW = (220, 30, 30), (30, 200, 60), (30, 50, 220), (235, 220, 30)
MAGENTA = (230, 20, 220)


def tone(seconds, hertz=440, level=0.3):
    return (level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)).astype(np.float32)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def write_wav(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return path


def write_clip(path, paint, times, *, size=(96, 64), sound=None, codec="libx264", layout="yuv420p", prepare=None):
    """`paint(time)` gives a colour or a picture. `times` are the frames' own, so they may be uneven."""
    with av.open(str(path), "w") as media:
        video = media.add_stream(codec, rate=10, options={"x265-params": "log-level=none"} if "265" in codec else {})
        video.width, video.height, video.pix_fmt = *size, layout
        tick = video.codec_context.time_base = Fraction(1, 10 if path.suffix == ".avi" else 1000)
        if prepare:
            prepare(video)
        if sound is not None:
            audio = media.add_stream("libopus" if path.suffix == ".webm" else "aac", rate=RATE, layout="mono")
        for time in times:
            picture = paint(time)
            frame = av.VideoFrame.from_image(Image.new("RGB", size, picture) if isinstance(picture, tuple) else picture)
            frame.pts, frame.time_base = round(time / tick), tick
            media.mux(video.encode(frame))
        media.mux(video.encode(None))
        if sound is not None:
            block = av.AudioFrame.from_ndarray(sound[None], "fltp", "mono")
            block.sample_rate, block.pts = RATE, 0
            media.mux(audio.encode(block) + audio.encode(None))
    return path


def coloured_clip(path, colours, **options):
    """One second of each colour."""
    return write_clip(path, lambda time: colours[int(time)], np.arange(len(colours) * 10) / 10, **options)


def photo(size, box=None, ground=(120, 125, 115), seed=0):
    """A textured ground, with a magenta ball in the box, given as shares."""
    grain = np.random.default_rng(seed).normal(0, 9, (size[1] // 6 + 1, size[0] // 6 + 1, 1))
    picture = Image.fromarray((grain + ground).clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BICUBIC)
    if box:
        ImageDraw.Draw(picture).ellipse(np.multiply(box, size * 2).tolist(), fill=MAGENTA)
    return picture


def saved(picture, path):
    picture.save(path)
    return path


def decoded(path):
    with av.open(str(path)) as media:
        return [frame.to_ndarray(format="rgb24") for frame in media.decode(video=0)]


def heard(path):
    with av.open(str(path)) as media:
        if not media.streams.audio:
            return None
        resampler = av.AudioResampler("fltp", "stereo", RATE)
        return np.concatenate(
            [out.to_ndarray()[0] for frame in media.decode(audio=0) for out in resampler.resample(frame)]
        )


def strength(samples, hertz, start, end):
    """The amplitude of one pitch between two times."""
    part = samples[round(start * RATE) : round(end * RATE)]
    spectrum = np.abs(np.fft.rfft(part * np.hanning(len(part)))) * 4 / len(part)
    return spectrum[np.abs(np.fft.rfftfreq(len(part), 1 / RATE) - hertz) < 30].max()


def where(frame, colour):
    return np.abs(np.asarray(frame, int)[..., :3] - colour).max(axis=2) < 45


def is_colour(frame, colour):
    return where(frame, colour).mean() > 0.9


def lengths(path):
    """Of each stream, in seconds."""
    with av.open(str(path)) as media:
        return [float(stream.duration * stream.time_base) for stream in media.streams]


def composed(omni, scenes, files=(), take=1, **params):
    params = {"content": {"scenes": scenes}, "resolution": 144, **params}
    turn = omni.task("compose-video", params=params, files=files, take=take)
    assert turn.files, turn
    return turn


def tune(seconds=4):
    """Held notes that change, which is what tells music from other sound. One of its pitches is always 440."""
    notes = [tone(0.5, hertz, 0.15) + tone(0.5, 1.5 * hertz, 0.1) for hertz in (262, 330, 196, 349, 220, 587)]
    return np.resize(np.concatenate(notes), round(seconds * RATE)) + tone(seconds, 440, 0.1)


def sounding(samples, hertz, least=0.03):
    """The stretches, to a twentieth of a second, in which a pitch is heard."""
    times = np.arange(0, len(samples) / RATE - 0.05, 0.05)
    loud = [strength(samples, hertz, at, at + 0.05) > least for at in times]
    return (np.flatnonzero(np.diff([False, *loud, False])).reshape(-1, 2) * 0.05).round(2).tolist()


def showing(frames, colour):
    """The first and last second at which a colour takes much of the frame."""
    seen = [number for number, frame in enumerate(frames) if where(frame[::4, ::4], colour).mean() > 0.2]
    return seen[0] / 30, (seen[-1] + 1) / 30
