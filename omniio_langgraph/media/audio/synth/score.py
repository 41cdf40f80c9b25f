"""From a mood and a length to notes: who plays what, and when."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from omniio_langgraph.media.audio.synth.harmony import PHRASE, Bar, lay_out, voice
from omniio_langgraph.media.audio.synth.melody import strokes, tune
from omniio_langgraph.media.audio.synth.moods import Mood

KEY_NAMES = ("C", "D♭", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B")
LOWEST_BASS = 33
_FORCE = {"intro": 0.95, "verse": 0.92, "chorus": 1.0, "break": 1.0, "ending": 1.0}
_RINGING = ("piano", "guitar", "electric piano")  # their broken chords are left to sound on, as with a pedal
_TIMEKEEPERS = ("hat", "shaker", "ride")


@dataclass(frozen=True)
class Note:
    part: str  # lead, double, backing, pad, bass or drums
    instrument: str
    pitch: int
    start: float  # in sixteenths
    length: float
    force: float = 1


@dataclass(frozen=True)
class Score:
    mood: Mood
    key: int
    tempo: float
    seconds: float
    loop: bool
    bars: list[Bar]
    notes: list[Note]

    @property
    def key_name(self) -> str:
        return f"{KEY_NAMES[self.key]} {self.mood.scale}"


def compose(mood: Mood, seconds: float, loop: bool, seed: int, take: int = 1, tempo: float | None = None) -> Score:
    """A piece whose bars fill the time exactly. A stated tempo bends only as far as a loop needs."""
    rng = np.random.default_rng([seed, take])
    key = (seed + 5 * take) % 12
    count, tempo = _bars_and_tempo(mood, seconds, loop, tempo)
    bars = lay_out(mood, key, count, loop, rng)
    size = mood.beats * 4
    ending = max(seconds * tempo / 15 - count * size, 1)
    notes = []
    for start, length, pitch in tune(bars, mood, rng):
        section = bars[start // size].section
        notes.append(Note("lead", mood.lead, pitch, start, ending if section == "ending" else length, _FORCE[section]))
        if section in ("chorus", "ending") and mood.pad:
            doubling, octave = ("strings", -12) if mood.lead in ("brass", "bells", "flute") else ("bells", 12)
            notes.append(Note("double", doubling, pitch + octave, start, length))
    voicing = voice(bars[0].chord)
    for number, bar in enumerate(bars):
        voicing = voice(bar.chord, voicing)
        if bar.section == "ending":
            notes += _last_chord(mood, bar, voicing, number * size, ending)
        else:
            notes += _accompany(mood, bar, voicing, number * size)
            notes += _drums(mood, bar, bars[(number + 1) % len(bars)], number * size)
    return Score(mood, key, tempo, seconds, loop, bars, notes)


def _bars_and_tempo(mood: Mood, seconds: float, loop: bool, tempo: float | None) -> tuple[int, float]:
    playing = seconds if loop else seconds - min(max(seconds * 0.2, 0.8), 2.8)  # the rest is for the last chord
    exact = playing * (tempo or mood.tempo) / 60 / mood.beats
    if not loop and (tempo or exact < 0.7):
        return int(exact + 0.15), tempo or mood.tempo

    def strain(count: int) -> float:
        awkward = 0 if tempo or count % PHRASE == 0 else 0.06 if count % 2 == 0 else 0.14
        return abs(float(np.log(count / exact))) + awkward * (1 if loop else 0.4)

    count = min(range(max(int(exact) - 2, 1), int(exact) + 4), key=strain)
    return count, count * mood.beats * 60 / playing


def _bass_note(bar: Bar, symbol: str) -> int:
    root = LOWEST_BASS + (bar.chord.tones[0] - LOWEST_BASS) % 12
    return root + (12 if symbol == "8" else (bar.chord.tones[int(symbol) // 2] - root) % 12)


def _accompany(mood: Mood, bar: Bar, voicing: tuple[int, ...], at: int) -> Iterator[Note]:
    size, force = mood.beats * 4, _FORCE[bar.section]
    alone = 1.35 if bar.section in ("intro", "break") else 1  # with no tune to make room for
    if mood.pad:
        yield from (Note("pad", mood.pad, pitch, at, size, force * alone) for pitch in voicing)
    instrument, pattern = mood.backing
    root = _bass_note(bar, "1") + 12
    chord = (root, root + 7, root + 12) if instrument == "driven guitar" else voicing  # thirds turn to mud when driven
    for start, length, symbol in strokes(pattern):
        accent = force * alone * (1 if start % 4 == 0 else 0.8)
        if symbol == "x":
            for string, pitch in enumerate(chord):
                yield Note("backing", instrument, pitch, at + start + string * 0.05, length, accent)
        else:
            held = min(size - start, 8) if instrument in _RINGING else length
            yield Note("backing", instrument, (*voicing, voicing[1] + 12)[int(symbol) - 1], at + start, held, accent)
    for start, length, symbol in strokes("1".ljust(size, "-") if alone > 1 else mood.bass):
        yield Note("bass", "bass", _bass_note(bar, symbol), at + start, length * 0.92, 1 if start % 8 == 0 else 0.85)


def _drums(mood: Mood, bar: Bar, following: Bar, at: int) -> Iterator[Note]:
    for name, pattern in mood.drums.items():
        if bar.section not in ("intro", "break") or name in _TIMEKEEPERS:
            for start, _, symbol in strokes(pattern):
                yield Note("drums", name, 0, at + start, 1, (1 if symbol == "x" else 0.55) * _FORCE[bar.section])
    if _is_loud(mood) and following.section != bar.section and following.section != "break":
        size = mood.beats * 4
        name = "tom" if "tom" in mood.drums else "snare"
        fill = (size - 4, size - 2) if mood.swing else range(size - 3, size)
        yield from (Note("drums", name, 0, at + step, 1, 0.8 - 0.12 * (size - step)) for step in fill)
        yield Note("drums", "crash", 0, at + size, 1)


def _last_chord(mood: Mood, bar: Bar, voicing: tuple[int, ...], at: int, length: float) -> Iterator[Note]:
    for string, pitch in enumerate(voicing):
        yield Note("backing", mood.backing[0], pitch, at + string * (0.05 if mood.drums else 0.4), length, 0.7)
        if mood.pad:
            yield Note("pad", mood.pad, pitch, at, length)
    yield Note("bass", "bass", _bass_note(bar, "1"), at, length)
    yield from (Note("drums", name, 0, at, 1) for name in mood.drums if name in ("kick", "boom"))


def _is_loud(mood: Mood) -> bool:
    return any(name in mood.drums for name in ("clap", "snare")) or "x" in mood.drums.get("tom", "")
