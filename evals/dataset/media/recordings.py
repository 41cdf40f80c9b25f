"""Speech, beats and videos."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from evals.dataset.media.pictures import SIZE, lettered

RATE, FRAMES_A_SECOND = 22_050, 8
_VOICE = "en/en_US/john/medium/en_US-john-medium.onnx"
_SECONDS_A_SLIDE = 2
Samples = NDArray[np.float32]


def speech(spec: dict[str, Any], path: Path, chance: Random) -> None:
    _write(path, _spoken(spec["speech"]))


def beat(spec: dict[str, Any], path: Path, chance: Random) -> None:
    since = np.arange(spec["beat"]["seconds"] * RATE) / RATE % (60 / spec["beat"]["bpm"])
    click = np.random.default_rng(chance.getrandbits(32)).uniform(-1, 1, len(since)) * np.exp(-since * 120)
    _write(path, (0.6 * np.sin(2 * np.pi * 90 * since) * np.exp(-since * 14) + 0.25 * click).astype(np.float32))


def slides(spec: dict[str, Any], path: Path, chance: Random) -> None:
    sound = _spoken(spec["narration"]) if "narration" in spec else None
    seconds = max(_SECONDS_A_SLIDE, 0 if sound is None else len(sound) / RATE / len(spec["slides"]))
    pictures = [lettered([line], chance) for line in spec["slides"]]
    _write(path, sound, [picture for picture in pictures for _ in range(int(np.ceil(seconds * FRAMES_A_SECOND)))])


def motion(spec: dict[str, Any], path: Path, chance: Random) -> None:
    frames = []
    for x in np.linspace(40, SIZE[0] - 200, 3 * FRAMES_A_SECOND)[
        :: 1 if spec["motion"]["direction"] == "right" else -1
    ]:
        frames.append(Image.new("RGB", SIZE, "white"))
        ImageDraw.Draw(frames[-1]).ellipse((x, 190, x + 160, 350), spec["motion"]["colour"])
    _write(path, None, frames)


def _spoken(text: str) -> Samples:
    from piper import SynthesisConfig

    steady = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1.1)  # no noise, so every build is the same
    pause = np.zeros(RATE // 3, np.float32)
    sentences = [chunk.audio_float_array * 0.8 for chunk in _voice().synthesize(text, steady)]
    return np.concatenate([pause, *(part for sentence in sentences for part in (sentence, pause))], dtype=np.float32)


@cache
def _voice() -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (_VOICE, f"{_VOICE}.json"))
    return PiperVoice.load(model, config)


def _write(path: Path, sound: Samples | None, frames: Iterable[Image.Image] = ()) -> None:
    with av.open(str(path), "w") as container:
        work: list[tuple[Any, list[Any]]] = []
        if frames:
            video = container.add_stream("libx264", FRAMES_A_SECOND, {"preset": "veryfast"})
            video.width, video.height = SIZE
            work.append((video, [av.VideoFrame.from_ndarray(np.asarray(frame), "rgb24") for frame in frames]))
        if sound is not None:
            codec = {".wav": "pcm_s16le", ".mp3": "libmp3lame"}.get(path.suffix, "aac")
            samples = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
            samples.sample_rate, samples.pts = RATE, 0
            work.append((container.add_stream(codec, RATE, layout="mono"), [samples]))
        for stream, parts in work:
            for part in [*parts, None]:
                container.mux(stream.encode(part))
