"""Piper's voices: which there are, and speaking with one."""

import json
import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.audio.io import Samples, resample
from omniio_langgraph.media.local_models.loading import fetch, once, threads
from omniio_langgraph.text.aloud import as_said

NAME = re.compile(r"([a-z]{2,3})_([A-Z]{2})-(\w+)-(x_low|low|medium|high)")
FEMALE, MALE, BRITISH = "en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"
REMEMBERED = 256  # sentences, or about 45 MB: a revision repeats most of them, and they should sound as they did
# Where a language has many voices, the one to try first.
PREFERRED = (FEMALE, "de_DE-thorsten-medium", "es_ES-davefx-medium", "fr_FR-siwis-medium", "zh_CN-huayan-medium")


def voices_in(source: str) -> list[str]:
    """The names of the voices in a folder or on the hub, the best for each language first."""
    if (folder := Path(source).expanduser()).is_dir():
        names = [file.stem for file in folder.rglob("*.onnx")]
    else:
        names = list(json.loads((fetch(source, ["voices.json"]) / "voices.json").read_bytes()))
    return sorted(filter(NAME.fullmatch, names), key=lambda n: (n not in PREFERRED, not n.endswith("medium"), n))


def language_of(voice: str) -> str:
    return voice.partition("_")[0]


@once
def load_voice(source: str, voice: str) -> Any:
    from piper import PiperConfig, PiperVoice

    model = _model_file(source, voice)
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = session_of(model)
    except Exception as error:  # onnxruntime's errors share no other base
        raise MediaError(f"The voice {voice} does not load ({error}). Check `local.voices` in omniio.toml.") from None
    return PiperVoice(session, config, download_dir=model.parent)


def session_of(model: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads(), 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other tasks share these cores
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])


def say(source: str, voice: str, text: str, take: int = 1) -> Samples:
    """One channel at 48 kHz."""
    sound = _spoken(source, voice, text, take).astype(np.float32)[:, None]
    return resample(sound, load_voice(source, voice).config.sample_rate) if len(sound) else sound


@lru_cache(REMEMBERED)
def _spoken(source: str, voice: str, text: str, take: int) -> NDArray[np.float16]:
    """Its timing is the same on every run. The grain of the voice is not, and Piper takes no seed."""
    from piper import SynthesisConfig

    speaker = load_voice(source, voice)
    try:
        chunks = list(speaker.synthesize(sayable(text, language_of(voice)), SynthesisConfig(noise_w_scale=0)))
    except ImportError as error:
        raise MediaError(
            f"The voice {voice} needs a further library ({error}). Install it, or choose another."
        ) from None
    return np.concatenate([np.zeros(0), *(chunk.audio_float_array for chunk in chunks)]).astype(np.float16)


def _model_file(source: str, voice: str) -> Path:
    if (folder := Path(source).expanduser()).is_dir():
        return next(folder.rglob(f"{voice}.onnx"), folder / f"{voice}.onnx")
    place, speaker, quality = voice.split("-")
    name = f"{language_of(voice)}/{place}/{speaker}/{quality}/{voice}.onnx"
    return fetch(source, [f"{name}.json", name]) / name


def sayable(text: str, language: str) -> str:
    """eSpeak, which turns text into sounds, reads out the names of emoji and takes [[...]] for phonemes."""
    text = as_said(text, language)
    text = "".join(c for c in text if c == "°" or unicodedata.category(c) not in ("So", "Cc", "Cs") or c.isspace())
    return re.sub(r"[\[\]*\ufe0f]", " ", text)
