"""Playing a score: each part is rendered, balanced by measured loudness, and mixed in one room."""

from collections.abc import Callable

import numpy as np

from omniio_langgraph.media.audio.io import RATE, Samples
from omniio_langgraph.media.audio.mixing import fade, loudness, normalise
from omniio_langgraph.media.audio.synth.instruments import INSTRUMENTS, drum
from omniio_langgraph.media.audio.synth.score import Note, Score
from omniio_langgraph.media.audio.synth.signals import add, hertz, pan, reverb

# Each part's loudness against the tune's, in decibels. Measuring it keeps the balance whichever instrument plays.
BALANCE = {"lead": 0, "double": -11, "backing": -3.5, "pad": -6, "bass": -4.5, "drums": -4}
PRESENCE = 2.5  # a treble lift, 4 dB at 3 kHz, without which the instruments are dull on small speakers
_IN_THE_ROOM = ("lead", "double", "backing", "pad")  # reverberation would blur the bass and the beat
_DRUM_PLACES = {"hat": 0.3, "open": 0.3, "shaker": -0.35, "ride": 0.35, "crash": -0.3, "tom": -0.2, "rim": 0.1}


def perform(score: Score, progress: Callable[[str, float | None], None] = lambda message, fraction: None) -> Samples:
    size = round(score.seconds * RATE)
    mixed = np.zeros((size, 2), np.float32)
    for index, (part, decibels) in enumerate(BALANCE.items()):
        progress(f"Playing the {part}", index / len(BALANCE))
        if notes := [note for note in score.notes if note.part == part]:
            track = _play(notes, score, size)
            soft_kit = part == "drums" and not any("x" in score.mood.drums.get(name, "") for name in ("kick", "boom"))
            track *= 10 ** ((decibels - 5 * soft_kit - 20 - loudness(track)) / 20)
            mixed += track
        if part == _IN_THE_ROOM[-1]:
            mixed += PRESENCE * (mixed - np.roll(mixed, 1, axis=0))
            mixed = reverb(mixed, score.mood.room, 0.25 + 0.08 * score.mood.room, score.loop)
    if not score.loop:
        last_chord = score.seconds - (len(score.bars) - 1) * score.mood.beats * 60 / score.tempo
        mixed = fade(mixed, RATE, 0.005, last_chord * 0.8)
    return normalise(mixed)


def _play(notes: list[Note], score: Score, size: int) -> Samples:
    track = np.zeros((size, 2), np.float32)
    sixteenth, rng = 15 / score.tempo, np.random.default_rng(len(notes))
    played: dict[tuple[str, int, float], Samples] = {}
    for note in notes:
        if (key := (note.instrument, note.pitch, note.length)) not in played:
            held = note.length * sixteenth
            sound = INSTRUMENTS[note.instrument](hertz(note.pitch), held) if note.pitch else drum(note.instrument)
            played[key] = pan(sound, _place(note))
        # Swing delays the second half of each beat; and no player is exactly even.
        start = note.start + score.mood.swing * (2 - abs(note.start % 4 - 2))
        late = rng.uniform(0, 0.006) if note.part in _IN_THE_ROOM else 0
        force = np.float32(note.force * rng.uniform(0.88, 1))
        add(track, played[key] * force, round((start * sixteenth + late) * RATE), score.loop)
    return track


def _place(note: Note) -> float:
    if note.part == "drums":
        return _DRUM_PLACES.get(note.instrument, 0)
    spread = {"pad": 0.6 * (note.pitch % 3 - 1), "backing": (note.pitch - 64) / 24, "double": 0.3}
    return float(np.clip(spread.get(note.part, 0), -0.6, 0.6))
