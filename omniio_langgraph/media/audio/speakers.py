"""Who says each part of a transcript, by the sound of the voices."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil
from pathlib import Path

import numpy as np

from omniio_langgraph.media.audio.io import Samples, stream_audio
from omniio_langgraph.media.audio.sentences import ends_sentence
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.voice_activity import RATE, downmix
from omniio_langgraph.media.audio.voiceprints import WIDTH, unit, voiceprints

BREATH = 0.25  # seconds of pause after which another may be speaking
CLIP_SECONDS = 1.6  # what the encoder hears at once
PHRASE_SECONDS = 3.2  # unbroken speech is judged in phrases of this length
LONGEST_PART = 45  # seconds. A longer one comes from a transcriber that gives no times
BATCH = 32
COMPARED = 600  # phrases that are grouped into voices; the rest go to the nearest, which keeps the time linear
# Likeness is the cosine between prints.
CLIPS_ALIKE = 0.72  # of two clips of one voice, as a rule
SAME_VOICE = 0.84  # of two voices' means, above which they are taken for one
LEAST_SECONDS = 1.5  # that someone must speak to count
LEAST_SHARE = 0.02
CHANGE_COST = (0.02, 0.25)  # in seconds times likeness: after a sentence, and inside one

Phrase = list[Speech]


def with_speakers(
    parts: Sequence[Speech], path: Path, reached: Callable[[float], None] = lambda seconds: None
) -> list[Speech]:
    """The words or sentences, in order, each with a number for its voice. One voice alone gets none."""
    phrases = list(_phrases(parts))
    seconds = np.array([phrase[-1].end - phrase[0].start for phrase in phrases], np.float32)
    if len(phrases) < 2 or seconds.max() > LONGEST_PART:
        return list(parts)
    prints = _prints(phrases, path, reached)
    if len(voices := _voices(prints, seconds)) < 2:
        return list(parts)
    chosen = _likeliest(phrases, prints @ voices.T * np.minimum(seconds, PHRASE_SECONDS)[:, None])
    if len(set(chosen)) < 2:
        return list(parts)
    return [replace(part, speaker=str(voice)) for phrase, voice in zip(phrases, chosen, strict=True) for part in phrase]


def _phrases(parts: Iterable[Speech]) -> Iterator[Phrase]:
    phrase: Phrase = []
    for part in parts:
        if phrase and (
            ends_sentence(phrase[-1].text)
            or part.start - phrase[-1].end >= BREATH
            or part.end - phrase[0].start > PHRASE_SECONDS
        ):
            yield phrase
            phrase = []
        phrase.append(part)
    yield from filter(None, [phrase])


def _prints(phrases: list[Phrase], path: Path, reached: Callable[[float], None]) -> Samples:
    clips = (
        (number, sound[at : at + round(CLIP_SECONDS * RATE)])
        for number, sound in enumerate(_sounds(phrases, path))
        for at in _clip_starts(len(sound))
    )
    prints = np.zeros((len(phrases), WIDTH), np.float32)
    while batch := list(islice(clips, BATCH)):
        numbers, sounds = zip(*batch, strict=True)
        np.add.at(prints, list(numbers), voiceprints(sounds))
        reached(phrases[numbers[-1]][-1].end)
    return unit(prints)


def _clip_starts(size: int) -> list[int]:
    spare = max(size - round(CLIP_SECONDS * RATE), 0)
    return [round(at) for at in np.linspace(0, spare, ceil(size / RATE / CLIP_SECONDS - 0.1))]


def _sounds(phrases: list[Phrase], path: Path) -> Iterator[Samples]:
    """Of each phrase, in one pass through the file."""
    origin = max(phrases[0][0].start, 0)
    blocks, held, at = map(downmix, stream_audio(path, RATE, 2, origin)), np.zeros(0, np.float32), 0
    for phrase in phrases:
        first, last = (max(round((time - origin) * RATE), at) for time in (phrase[0].start, phrase[-1].end))
        while at + len(held) < last and (block := next(blocks, None)) is not None:
            passed = min(first - at, len(held))
            held, at = np.concatenate([held[passed:], block]), at + passed
        yield held[first - at : last - at]


def _voices(prints: Samples, seconds: Samples) -> Samples:
    """The mean print of each voice."""
    from scipy.cluster.hierarchy import fcluster, linkage

    telling = np.flatnonzero((seconds >= 0.8) & prints.any(axis=1))
    telling = telling[:: ceil(len(telling) / COMPARED) or 1]
    if len(telling) < 2:
        return prints[:0]
    prints, seconds = prints[telling], seconds[telling]
    labels = fcluster(linkage(prints, "average", "cosine"), 1 - CLIPS_ALIKE, "distance")
    groups = [np.flatnonzero(labels == label) for label in np.unique(labels)]

    sums = np.array([seconds[group] @ prints[group] for group in groups])
    heard = np.array([seconds[group].sum() for group in groups])
    while len(sums) > 1:
        # The mean of a few clips is still far from the voice's own, so less likeness is asked of it.
        clips = heard / CLIP_SECONDS
        means = unit(sums) / np.sqrt(clips * CLIPS_ALIKE / (1 + (clips - 1) * CLIPS_ALIKE))[:, None]
        likeness = np.triu(means @ means.T, 1)
        if likeness.max() < SAME_VOICE:
            break
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        sums[one], heard[one] = sums[one] + sums[other], heard[one] + heard[other]
        sums, heard = np.delete(sums, other, axis=0), np.delete(heard, other)
    return unit(sums[heard >= max(LEAST_SECONDS, LEAST_SHARE * float(seconds.sum()))])


def _likeliest(phrases: list[Phrase], fits: Samples) -> list[int]:
    """A voice for each phrase. A short or doubtful one goes with the rest of its sentence."""
    changes, totals, paths = 1 - np.eye(fits.shape[1]), fits[0], []
    for before, phrase, fit in zip(phrases, phrases[1:], fits[1:], strict=False):
        is_a_turn = ends_sentence(before[-1].text) or phrase[0].start - before[-1].end > 4 * BREATH
        options = totals - changes * CHANGE_COST[not is_a_turn]
        paths.append(options.argmax(axis=1))
        totals = options.max(axis=1) + fit
    chosen = [int(totals.argmax())]
    for path in reversed(paths):
        chosen.append(int(path[chosen[-1]]))
    return chosen[::-1]
