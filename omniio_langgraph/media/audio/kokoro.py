"""Kokoro: one model, and a small file for each of its voices."""

import json
import re
import textwrap
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.audio.io import Samples, resample
from omniio_langgraph.media.audio.voices import REMEMBERED, sayable, session_of
from omniio_langgraph.media.local_models.loading import fetch, once

REPOSITORY, MODEL, VOCABULARY = "onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx", "tokenizer.json"
RATE, STYLES, STYLE_SIZE = 24000, 510, 256  # a voice has a style for each length of sentence, in phonemes
# By a name's first letter; its second is f or m. Japanese and Chinese need other phonemes than eSpeak's.
ACCENTS = {"a": "en-us", "b": "en", "e": "es", "f": "fr", "h": "hi", "i": "it", "p": "pt-br"}
NAME = re.compile(f"[{''.join(ACCENTS)}][fm]_[a-z]+")
# Those that its makers grade best in each language, women and men in turn.
PREFERRED = (
    *("af_heart", "am_michael", "bf_emma", "bm_george", "af_bella", "am_fenrir", "bf_isabella", "bm_fable"),
    *("af_sarah", "am_puck", "ef_dora", "em_alex", "ff_siwis", "hf_alpha", "hm_omega", "if_sara", "im_nicola"),
    *("pf_dora", "pm_alex"),
)
_AS_TRAINED = str.maketrans("ʲrxɬ", "jɹkl")  # eSpeak's English sounds that the model knows by other signs


def voices_in(source: str) -> list[str]:
    """The voices in a folder, the best first. A hub has them all, and these are the ones to choose from."""
    if not (folder := Path(source).expanduser()).is_dir():
        return list(PREFERRED)
    names = {file.stem for file in folder.rglob("*.bin") if NAME.fullmatch(file.stem)}
    return [*(name for name in PREFERRED if name in names), *sorted(names - {*PREFERRED})]


def language_of(voice: str) -> str:
    return ACCENTS[voice[0]].partition("-")[0]


@once
def load_voice(source: str, voice: str) -> NDArray[np.float32]:
    folder, name = Path(source).expanduser(), f"voices/{voice}.bin"
    file = next(folder.rglob(f"{voice}.bin"), None) if folder.is_dir() else None
    styles = np.fromfile(file or fetch(source, [name]) / name, np.float32)
    if styles.size != STYLES * STYLE_SIZE:
        raise MediaError(f"{voice}.bin in {source} is not a voice of Kokoro 1.0. Download it again.")
    return styles.reshape(STYLES, 1, STYLE_SIZE)


def say(source: str, voice: str, text: str, take: int = 1) -> Samples:
    """One channel at 48 kHz."""
    sound = _spoken(source, voice, text, take).astype(np.float32)[:, None]
    return resample(sound, RATE) if len(sound) else sound


@lru_cache(REMEMBERED)
def _spoken(source: str, voice: str, text: str, take: int) -> NDArray[np.float16]:
    styles, (session, vocabulary) = load_voice(source, voice), _model(source)
    sounds = _phonemes(sayable(text, language_of(voice)), ACCENTS[voice[0]])
    sounds = sounds.translate(_AS_TRAINED) if language_of(voice) == "en" else sounds
    pieces = [np.zeros(0, np.float16)]
    for part in textwrap.wrap("".join(sound for sound in sounds if sound in vocabulary), STYLES - 1):
        ids = [vocabulary[sound] for sound in part]
        given = {"input_ids": np.array([[0, *ids, 0]]), "style": styles[len(ids)], "speed": np.ones(1, np.float32)}
        pieces.append(session.run(None, given)[0].ravel().astype(np.float16))
    return np.concatenate(pieces)


def _phonemes(text: str, accent: str) -> str:
    """Through a Piper voice with no model, since eSpeak has one language at a time and Piper holds the lock on it."""
    from piper import PhonemeType, PiperConfig, PiperVoice

    config = PiperConfig(0, 1, RATE, espeak_voice=accent, phoneme_id_map={}, phoneme_type=PhonemeType.ESPEAK)
    return " ".join(map("".join, PiperVoice(None, config).phonemize(text)))


def _model(source: str) -> tuple[Any, dict[str, int]]:
    """A folder may hold only voices."""
    folder = Path(source).expanduser()
    return _load_model(REPOSITORY if folder.is_dir() and not (folder / MODEL).is_file() else source)


@once
def _load_model(source: str) -> tuple[Any, dict[str, int]]:
    folder = fetch(source, [VOCABULARY, MODEL])
    try:
        return session_of(folder / MODEL), json.loads((folder / VOCABULARY).read_bytes())["model"]["vocab"]
    except Exception as error:  # onnxruntime's errors share no other base
        raise MediaError(f"Kokoro does not load ({error}). Check `local.voices` in omniio.toml.") from None
