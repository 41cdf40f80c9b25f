"""Chords, their voicing, and the form of a piece. Pitches are MIDI numbers."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from numpy.random import Generator

from omniio_langgraph.media.audio.synth.moods import Mood

SCALES = {
    "major": (0, 2, 4, 5, 7, 9, 11),
    "lydian": (0, 2, 4, 6, 7, 9, 11),
    "minor": (0, 2, 3, 5, 7, 8, 10),
    "dorian": (0, 2, 3, 5, 7, 9, 10),
    "phrygian": (0, 1, 3, 5, 7, 8, 10),
    "melodic minor": (0, 2, 3, 5, 7, 9, 11),
}
VOICING_RANGE = range(52, 73)  # above the bass and below the tune
PHRASE = 4  # bars
_FORM = ("verse", "verse", "chorus", "chorus", "break", "verse", "chorus", "chorus")


@dataclass(frozen=True)
class Chord:
    scale: tuple[int, ...]  # the pitch classes that sound well over it, from the key note
    tones: tuple[int, ...]  # root, third, fifth and perhaps seventh


@dataclass(frozen=True)
class Bar:
    chord: Chord
    section: str  # intro, verse, chorus, break or ending
    place: int  # in its phrase, from 0
    phrase: int


def chord_on(degree: int, key: int, mood: Mood) -> Chord:
    # A minor key's dominant borrows the leading note, which is what makes it pull home.
    steps = SCALES["melodic minor" if mood.scale == "minor" and degree == 5 else mood.scale]
    scale = tuple((key + step) % 12 for step in steps)
    return Chord(scale, tuple(scale[(degree - 1 + 2 * third) % 7] for third in range(3 + mood.sevenths)))


def lay_out(mood: Mood, key: int, count: int, loop: bool, rng: Generator) -> list[Bar]:
    """`count` bars that end by leading home: to the first bar of a loop, or to one more bar that is the ending."""
    openers = [progression for progression in mood.progressions if progression[0] == 1]
    verse = openers[rng.integers(len(openers))]
    others = [progression for progression in mood.progressions if progression != verse]
    chorus = others[rng.integers(len(others))]
    bars: list[Bar] = []
    for phrase, (section, length) in enumerate(_sections(count, loop)):
        # A short phrase that follows whole ones repeats their close.
        first = PHRASE - length if phrase else 0
        degrees = (chorus if section in ("chorus", "break") else verse)[first : first + length]
        if (len(bars) + length == count and count > 1) or (section == "intro" and length > 1):
            degrees[-1] = mood.cadence
            if length > 2 and degrees[-2] == mood.cadence:
                degrees[-2] = 6 if mood.cadence == 4 else 4
        bars += [Bar(chord_on(degree, key, mood), section, first + at, phrase) for at, degree in enumerate(degrees)]
    return bars if loop else [*bars, Bar(chord_on(1, key, mood), "ending", 0, 0)]


def _sections(count: int, loop: bool) -> list[tuple[str, int]]:
    """Each phrase's part in the form, and its bars. The introduction stays a small share of the piece."""
    room = 0 if loop or count <= PHRASE else 1 if count < 2 * PHRASE else 2
    intro = min(count % PHRASE or (2 if count > 2 * PHRASE else 0), room)
    phrases, tag = divmod(count - intro, PHRASE)
    names = [_FORM[index % len(_FORM)] for index in range(phrases)]
    if phrases > 1:
        names[-1] = "chorus"
    plan = [("intro", intro), *((name, PHRASE) for name in names), (names[-1] if names else "verse", tag)]
    return [(name, length) for name, length in plan if length]


def voice(chord: Chord, previous: tuple[int, ...] = (55, 60, 64, 67)) -> tuple[int, ...]:
    """Four notes that hold the whole chord, each as near as can be to where that voice was."""
    pitches = [pitch for pitch in VOICING_RANGE if pitch % 12 in chord.tones]
    whole = [notes for notes in combinations(pitches, 4) if {pitch % 12 for pitch in notes} == set(chord.tones)]

    def cost(notes: tuple[int, ...]) -> int:
        rough = sum(high - low == 1 or high - low > 9 for low, high in pairwise(notes))
        return sum(abs(new - old) for new, old in zip(notes, previous, strict=True)) + 12 * rough

    return min(whole, key=cost)
