"""Talks, interviews, screen recordings, music and subtitles."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from evals.jobs.media.pictures import font
from evals.jobs.media.script import Line, script_of

RATE, FRAMES_A_SECOND, SIZE = 22_050, 10, (960, 540)
Samples = NDArray[np.floating[Any]]
_CHORDS = ((57, 60, 64), (53, 57, 60), (48, 55, 64), (55, 59, 62))  # MIDI notes


def speech(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """`gains` (by voice), `hiss` and `hum` are in decibels. An MP4 shows slides, or with `screen` a program."""
    lines = script_of(recipe)
    sound = np.zeros(int((lines[-1].end + 1) * RATE))
    for line in lines:
        said = spoken(line.say, line.voice)[: int((line.end - line.start) * RATE)]
        level = 10 ** ((recipe.get("gains", {}).get(line.voice, 0) - 24) / 20)
        sound[(start := int(line.start * RATE)) : start + len(said)] = said * level / said.std()
    clock = np.arange(len(sound)) / RATE
    sound += np.random.default_rng(chance.getrandbits(32)).normal(0, 10 ** (recipe.get("hiss", -62) / 20), len(sound))
    sound += 10 ** (recipe.get("hum", -99) / 20) * (np.sin(2 * np.pi * 50 * clock) + np.sin(2 * np.pi * 100 * clock))
    frames = _frames(lines, clock[-1], recipe.get("screen", "")) if path.suffix == ".mp4" else None
    write(path, sound, frames)


def music(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """Plucked chords over a bass, for so many seconds."""
    sound, beat, clock = np.zeros((recipe["music"] + 2) * RATE), 0.27, np.arange(RATE) / RATE
    for step in range(int(recipe["music"] / beat)):
        chord = _CHORDS[step // 8 % 4]
        for note in [chance.choice(chord) + chance.choice([12, 12, 24]), *([chord[0] - 12] * (step % 4 == 0))]:
            pitch = 440 * 2 ** ((note - 69) / 12)
            pluck = sum(np.sin(2 * np.pi * pitch * n * clock) * np.exp(-clock * 4 * n) / n for n in range(1, 5))
            sound[(start := int(step * beat * RATE)) : start + RATE] += pluck * np.minimum(clock * 200, 1)
    write(path, sound[: recipe["music"] * RATE] * 0.7 / np.abs(sound).max())


def subtitles(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """One long cue to a line, `late` by some seconds and falling behind by `drift` for each second."""

    def stamp(time: float) -> str:
        minutes, seconds = divmod(time * (1 + recipe["drift"]) + recipe["late"], 60)
        return f"00:{minutes:02.0f}:{seconds:06.3f}".replace(".", ",")

    lines = enumerate(script_of(recipe["subtitles"]), 1)
    path.write_text(
        "".join(f"{n}\n{stamp(one.start)} --> {stamp(one.end)}\n{one.say}\n\n" for n, one in lines), "utf-8"
    )


def spoken(text: str, voice: str) -> Samples:
    """With no silence at either end."""
    from piper import SynthesisConfig

    steady = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1.05)  # no noise, so every build is the same
    sound = np.concatenate([chunk.audio_float_array for chunk in _voice(voice).synthesize(text, steady)])
    loud = np.flatnonzero(np.abs(sound) > 0.02)
    return sound[max(loud[0] - 400, 0) : loud[-1] + 400]


def write(path: Path, sound: Samples, frames: Iterable[Image.Image] | None = None) -> None:
    with av.open(str(path), "w") as container:
        codec = {".wav": "pcm_s16le", ".mp3": "libmp3lame"}.get(path.suffix, "aac")
        audio: Any = container.add_stream(codec, RATE, layout="mono")
        audio.bit_rate = 80_000
        if frames is not None:
            video = container.add_stream("libx264", FRAMES_A_SECOND, {"preset": "veryfast", "g": "50"})
            video.width, video.height = SIZE
            for frame in frames:
                container.mux(video.encode(av.VideoFrame.from_ndarray(np.asarray(frame), "rgb24")))
            container.mux(video.encode(None))
        samples = av.AudioFrame.from_ndarray(sound.clip(-1, 1).astype(np.float32)[None], "flt", "mono")
        samples.sample_rate, samples.pts = RATE, 0
        container.mux([*audio.encode(samples), *audio.encode(None)])


@cache
def _voice(name: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    model = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    weights, config = (hf_hub_download("rhasspy/piper-voices", file) for file in (model, f"{model}.json"))
    return PiperVoice.load(weights, config)


def _frames(lines: list[Line], seconds: float, program: str) -> Iterator[Image.Image]:
    stills = {line.show: _window(program, line.show) if program else _slide(line.show) for line in lines}
    for time in np.arange(0, seconds, 1 / FRAMES_A_SECOND):
        frame = stills[next((line for line in reversed(lines) if line.start - 0.2 <= time), lines[0]).show].copy()
        x, y = 720 + 90 * np.sin(time / 2), 400 + 40 * np.sin(time / 1.3)
        if program:
            ImageDraw.Draw(frame).polygon([(x, y), (x, y + 22), (x + 6, y + 16), (x + 15, y + 16)], "black", "white")
        yield frame


def _slide(show: tuple[str, ...]) -> Image.Image:
    picture = Image.new("RGB", SIZE, "#16283c")
    draw = ImageDraw.Draw(picture)
    draw.text((70, 90), show[0], "white", font(54, 700))
    draw.rectangle((70, 170, 230, 177), "#f2a541")
    for number, line in enumerate(show[1:]):
        draw.text((70, 220 + 62 * number), line, "#cfdbe8", font(36))
    return picture


def _window(program: str, show: tuple[str, ...]) -> Image.Image:
    picture = Image.new("RGB", SIZE, "#f5f6f8")
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, 960, 46), "#27324a")
    draw.text((18, 23), program, "white", font(20, 700), anchor="lm")
    draw.rectangle((0, 47, 180, 540), "#e3e7ee")
    for number, entry in enumerate(("Home", "Invoices", "Customers", "Settings")):
        draw.text((22, 80 + 44 * number), entry, "#3b465e", font(19))
    draw.text((220, 76), show[0], "#1b2233", font(32, 700))
    for number, line in enumerate(show[1:]):
        draw.rounded_rectangle((220, 140 + 70 * number, 900, 192 + 70 * number), 8, "white", "#c3cad6")
        draw.text((238, 166 + 70 * number), line, "#1b2233", font(22), anchor="lm")
    return picture
