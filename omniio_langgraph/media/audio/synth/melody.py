"""A tune made of motifs: a bar's idea is stated, answered, stated again and brought to rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from numpy.random import Generator

from omniio_langgraph.media.audio.synth.harmony import PHRASE, Bar, Chord
from omniio_langgraph.media.audio.synth.moods import Mood

RANGE = range(62, 89)
# By pace. Written like the patterns in moods.yaml, and cut short for a bar of three beats.
_RHYTHMS = (
    ("x-------x---x---", "x-----x-x-------", "x---x---x-------", "x-----------x-x-", "....x---x---x---"),
    ("x-----x-x---x---", "x---x-x-x-------", "x-x-x---x---x---", "x---x---x-x-x---", "..x-x-x-x-----x-"),
    ("x-x-x-x---x-x---", "x---x-x---x-x-x-", "x-x---x-x---x-..", "..x-x-x-x-x-x---", "x-----x---x-x-x-"),
)
_RESTING = ("x-----------....", "x---x---------..", "x-x-x-------....")
# Steps along the scale from a motif's first note: arches, falls, rises, turns, and leaps that are then filled in.
_CONTOURS = (
    (0, 1, 2, 1, 0, -1), (0, -1, -2, -1, 0, 1), (0, 2, 1, 0, -1, 0), (0, 0, 1, 2, 2, 1),
    (0, -1, 0, 2, 1, 0), (0, 3, 2, 1, 0, 1), (0, 1, 2, 4, 3, 2), (0, -2, -1, 0, 0, 1),
)  # fmt: skip


@dataclass(frozen=True)
class Motif:
    rhythm: str
    contour: tuple[int, ...]


def strokes(pattern: str) -> Iterator[tuple[int, int, str]]:
    """The start and length in sixteenths, and the symbol, of each note in a pattern."""
    return ((match.start(), len(match[0]), match[0][0]) for match in re.finditer(r"[^.-]-*", pattern))


def tune(bars: list[Bar], mood: Mood, rng: Generator) -> Iterator[tuple[int, int, int]]:
    """Each note's start and length in sixteenths, and its pitch."""
    rhythms, contours = rng.permutation(len(_RHYTHMS[mood.pace])), rng.permutation(len(_CONTOURS))
    motifs = [Motif(_RHYTHMS[mood.pace][rhythms[index]], _CONTOURS[contours[index]]) for index in range(5)]
    size, last = mood.beats * 4, 72
    opening: dict[str, int] = {}
    for number, bar in enumerate(bars):
        if bar.section == "ending":
            yield number * size, size, _nearest(last, bar.chord.tones[:1])
        if bar.section not in ("verse", "chorus"):
            continue
        idea, answer = motifs[2:4] if bar.section == "chorus" else motifs[:2]
        rest = Motif(_RESTING[bar.phrase % 3 if mood.pace else 0], (0, -1, -2))
        again = idea if bar.phrase % 2 == 0 else Motif(idea.rhythm, motifs[4].contour)
        motif = (idea, answer, again, rest)[bar.place]
        height = (77 if bar.section == "chorus" else 72) + (0, 0, 3, 0)[bar.place]
        first = _nearest((last + height) / 2, bar.chord.tones[:3])
        if bar.place == 0:  # a theme returns on the note on which it first began, so that it is recognised
            first = _nearest(opening.setdefault(bar.section, first), bar.chord.tones[:3])
        ladder = [pitch for pitch in RANGE if pitch % 12 in bar.chord.scale]
        rung = ladder.index(first)
        for (start, length, _), step in zip(strokes(motif.rhythm[:size]), motif.contour, strict=False):
            pitch = ladder[min(max(rung + step, 0), len(ladder) - 1)]
            stressed = start % 8 == 0 or length > 4 or (bar.place == PHRASE - 1 and length > 2)
            if stressed or (length > 2 and _grates(pitch, bar.chord)):
                pitch = _nearest(pitch + (0.6 if pitch > last else -0.6), bar.chord.tones)
            yield number * size + start, length, pitch
            last = pitch


def _nearest(target: float, classes: tuple[int, ...]) -> int:
    return min((pitch for pitch in RANGE if pitch % 12 in classes), key=lambda pitch: abs(pitch - target))


def _grates(pitch: int, chord: Chord) -> bool:
    """A semitone above a note of the chord may be passed through, but not dwelt on."""
    return pitch % 12 not in chord.tones and (pitch - 1) % 12 in chord.tones
