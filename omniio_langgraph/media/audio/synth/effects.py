"""Choosing effects from a description, and arranging them into one sound."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from numpy.random import Generator

from omniio_langgraph.media.audio.io import RATE, Samples
from omniio_langgraph.media.audio.mixing import CEILING, fade, gain, limit, loudness
from omniio_langgraph.media.audio.synth import beds, hits
from omniio_langgraph.media.audio.synth.signals import add
from omniio_langgraph.media.audio.synth.wording import mentions, wanted

BED_SECONDS = 10.0
MOST_STRETCH = 5  # a hit that is to fill more than this many times its natural length happens again instead
HIT_LUFS, BED_LUFS = -16, -20
_PURPOSE = re.compile(r"\b(?:for|when)\b")
_FURTHER_SOUND = re.compile(r"\b(?:and|then|followed by|plus) ((?:an?|some) .+?)(?=[,.;:!?\n]| and | then |$)")


@dataclass(frozen=True)
class Effect:
    name: str
    words: str
    make: Callable[[float, Generator], Samples]
    seconds: float | None = None  # None for a sound that goes on


def effects() -> list[Effect]:
    table = _table()
    return [
        *(Effect(name.replace("_", " "), words, getattr(beds, name)) for name, words in table["beds"].items()),
        *(Effect(name.replace("_", " "), words, getattr(hits, name), s) for name, (s, words) in table["hits"].items()),
    ]


def effects_in(text: str) -> tuple[list[Effect], list[str]]:
    """The effects that a description asks for, in its order, and its words for sounds that cannot be synthesised."""
    asked = wanted(text)
    # In "a whoosh for my dog video", what follows "for" is the purpose.
    for part in (_PURPOSE.split(asked)[0], asked):
        found = [(*match.span(), effect) for effect in effects() for match in mentions(part, effect.words)]
        kept = [
            (a, effect) for a, b, effect in found if not any(c <= a and b <= d and d - c > b - a for c, d, _ in found)
        ]
        recorded = list(dict.fromkeys(match[0] for match in mentions(part, _table()["recorded"])))
        if kept or recorded:
            break
    return list(dict.fromkeys(effect for _, effect in sorted(kept, key=lambda item: item[0]))), recorded


def unknown_in(text: str) -> list[str]:
    """Further sounds that no word of ours names, such as the second in "rain and a zebra"."""
    known = " ".join([*(effect.words for effect in effects()), _table()["recorded"]])
    return [part for part in _FURTHER_SOUND.findall(_PURPOSE.split(wanted(text))[0]) if not mentions(part, known)]


def natural_seconds(chosen: list[Effect]) -> float:
    in_turn = sum(effect.seconds or 0 for effect in chosen)
    return in_turn if all(effect.seconds for effect in chosen) else max(in_turn, BED_SECONDS)


def arrange(chosen: list[Effect], seconds: float, loop: bool, rng: Generator) -> Samples:
    """Sounds that go on lie under the whole length. The others follow one another over them."""
    track = np.zeros((round(seconds * RATE), 2), np.float32)
    under, over = [e for e in chosen if not e.seconds], [(e, e.seconds) for e in chosen if e.seconds]
    for effect in under:
        add(track, _levelled(effect.make(seconds, rng), BED_LUFS), 0)
    if natural := sum(length for _, length in over):
        rounds = int(np.ceil(seconds / natural / (2.5 if under else MOST_STRETCH)))
        stretch = seconds / rounds / natural
        sounding = min(stretch, 1) if under or rounds > 1 else stretch
        at = 0.0
        for effect, length in over * rounds:
            lasts = max(length * sounding, 0.02)
            sound = fade(effect.make(lasts, rng), RATE, 0.0005, 0.01 if effect.name == "riser" else lasts * 0.15)
            wait = length * (stretch - sounding) * rng.uniform(0.2, 0.6) if under else 0
            add(track, _levelled(sound, HIT_LUFS), round((at + wait) * RATE))
            at += length * stretch
    if under and not loop:
        track = fade(track, RATE, min(seconds / 50, 0.3), min(seconds / 8, 1))
    return limit(track)


def _levelled(sound: Samples, lufs: float) -> Samples:
    """As near this loudness as its peaks allow, since limiting would blunt a click or a crackle."""
    headroom = 20 * np.log10(CEILING / max(float(np.abs(sound).max()), 1e-9))
    return gain(sound.astype(np.float32, copy=False), min(lufs - loudness(sound), headroom))


@cache
def _table() -> Any:
    return yaml.safe_load(Path(__file__).with_name("effects.yaml").read_text("utf-8"))
