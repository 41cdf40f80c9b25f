"""Sounds to feed in, and measurements of those that come out, made without the package's own readers."""

import json
import wave
from importlib.util import find_spec

import av
import numpy as np

RATE = 48000


def tone(seconds, hertz=440, level=0.25, rate=RATE):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def wav(path, samples, rate=RATE):
    samples = np.asarray(samples)
    with wave.open(str(path), "wb") as file:
        file.setparams((1 if samples.ndim == 1 else samples.shape[1], 2, rate, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return path


def encoded(path, mono, container, codec, rate=RATE, layout="mono", **options):
    """Samples at 48 kHz, as another program would save them."""
    with av.open(str(path), "w", format=container, options=options) as out:
        stream = out.add_stream(codec, rate=rate, layout=layout, options={"strict": "experimental"})
        frame = av.AudioFrame.from_ndarray(np.asarray(mono, np.float32)[None], "flt", "mono")
        frame.sample_rate, frame.pts = RATE, 0
        out.mux([*stream.encode(frame), *stream.encode()])
    return path


def decoded(path):
    """(samples, channels) at 48 kHz."""
    with av.open(str(path)) as media:
        resampler = av.AudioResampler("fltp", rate=RATE)
        frames = [out for frame in [*media.decode(audio=0), None] for out in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray() for frame in frames], axis=1).T


def seconds(path):
    return len(decoded(path)) / RATE


def stretch(samples, start, end):
    return samples[round(start * RATE) : round(end * RATE)]


def decibels(samples):
    return 10 * np.log10(np.mean(np.square(samples)) + 1e-12)


def spectrum(samples):
    """The frequencies, and the power at each."""
    mono = samples.mean(axis=1)
    return np.fft.rfftfreq(len(mono), 1 / RATE), np.abs(np.fft.rfft(mono * np.hanning(len(mono)))) ** 2


def pitch(samples):
    hertz, power = spectrum(samples)
    return hertz[power.argmax()]


def voice_pitch(samples):
    frames = samples[: len(samples) // 2400 * 2400, 0].reshape(-1, 2400)
    loud = frames[frames.std(axis=1) > frames.std()]
    alike = np.fft.irfft(np.abs(np.fft.rfft(loud, 4800)) ** 2)
    return RATE / np.median(120 + alike[:, 120:800].argmax(axis=1))


def timings(turn):
    """Those of the turn's last speech."""
    asset = [asset for asset in turn.assets.values() if asset["subtype"] == "timings"][-1]
    return json.loads((turn.workspace / asset["path"]).read_bytes())


def lufs(path):
    """Integrated loudness by FFmpeg's meter."""
    with av.open(str(path)) as media:
        graph = av.filter.Graph()
        source = graph.add_abuffer(template=media.streams.audio[0])
        graph.link_nodes(source, graph.add("ebur128", "metadata=1"), graph.add("abuffersink")).configure()
        for frame in [*media.decode(audio=0), None]:
            graph.push(frame)
    readings = []
    try:
        while True:
            readings.append(graph.pull().metadata.get("lavfi.r128.I"))
    except av.EOFError:
        return float(next(filter(None, reversed(readings))))


def assert_no_seam(samples):
    """Played twice, it has no click and no hole where the end meets the beginning."""
    steps = np.abs(np.diff(samples, axis=0))
    assert np.abs(samples[0] - samples[-1]).max() <= 2 * np.percentile(steps, 99.9)
    assert min(decibels(samples[: RATE // 4]), decibels(samples[-RATE // 4 :])) > decibels(samples) - 14


def without_the_local_extra(monkeypatch):
    absent = {"faster_whisper", "huggingface_hub", "mistralrs", "piper", "rapidocr"}
    for home in ("media.local_models.loading", "providers.chains"):
        monkeypatch.setattr(f"omniio_langgraph.{home}.find_spec", lambda name: name not in absent and find_spec(name))


def with_tracks(path, *tracks):
    """Each is a dict of a mono `sound` at 48 kHz, and perhaps its `layout`, `language` and `disposition`."""
    with av.open(str(path), "w") as out:
        streams = [out.add_stream("flac", rate=RATE, layout=track.get("layout", "mono")) for track in tracks]
        for stream, track in zip(streams, tracks, strict=True):
            stream.metadata["language"] = track.get("language", "und")
            stream.disposition = int(track.get("disposition", 0))
        for stream, track in zip(streams, tracks, strict=True):
            frame = av.AudioFrame.from_ndarray(np.asarray(track["sound"], np.float32)[None], "flt", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            out.mux([*stream.encode(frame), *stream.encode()])
    return path
