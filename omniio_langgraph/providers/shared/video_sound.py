"""Sorting a video job's sounds into voice, music and effects, and placing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.survey import survey
from omniio_langgraph.media.video.casting import Shot
from omniio_langgraph.media.video.pacing import Sentence
from omniio_langgraph.media.video.soundtrack import Sound, bed, gain_to, phrases_of
from omniio_langgraph.providers.shared.inputs import inputs_of, notes_on
from omniio_langgraph.providers.shared.sound_files import SOUND_KIND, seconds_of
from omniio_langgraph.registry.asset import UPLOAD, name_of

# Loudness in LUFS. Music alone is as loud as a voice would be; it is ducked further while one speaks.
VOICE, MUSIC, MUSIC_WITH_VOICE, FOOTAGE, EFFECT = -16.0, -16.0, -19.0, -18.0, -25.0
ACCENT_SECONDS = 4.0  # a longer effect is an atmosphere, and plays under everything
ACCENT_LEAD = 0.3  # an accent starts with the transition, just before its scene
TAIL = 0.08  # seconds kept on both sides of a sentence, since a voice starts and dies away softly
SURVEYED_SECONDS = 30
_MADE_AS = {"music": "music", "sfx": "sfx", "sound_effect": "sfx", "speech": "speech"}
_SENTENCE_ENDS = tuple('.!?…。！？"”')


@dataclass(frozen=True)
class Voice:
    recording: Input
    sentences: list[Sentence]

    @property
    def follows_scenes(self) -> bool:
        return all(sentence.scene is not None for sentence in self.sentences)


def voice_of(job: Job, scenes: int) -> Voice | None:
    """The narration, or else an attached recording of speech."""
    recordings = sorted(_with_role(job, "speech"), key=lambda item: item.asset["provider"] == UPLOAD)
    if not recordings:
        return None
    chosen, *unused = recordings
    if unused:
        names = ", ".join(name_of(item.asset) for item in unused)
        job.notice(f"The video's voice is {name_of(chosen.asset)}, so the speech in {names} is not heard in it.")
    sentences = _timings(job) if chosen.asset["provider"] != UPLOAD else []
    sentences = [line if 0 <= (line.scene or 0) < scenes else replace(line, scene=None) for line in sentences]
    sentences = sentences or _transcribed(job, chosen) or [Sentence("", *span) for span in phrases_of(chosen.path)]
    return Voice(chosen, sentences) if sentences else None


def sounds_of(
    job: Job, shots: Sequence[Shot], voice: Voice | None, spoken: Sequence[Sentence]
) -> tuple[list[Sound], list[tuple[float, float]]]:
    """Everything that is heard, and the times at which music gives way."""
    seconds = shots[-1].end
    music = _with_role(job, "music")
    # A generated shot comes with a score of its own, which would interrupt the music.
    audible = [shot for shot in shots if shot.source and not (music and shot.source.scene is not None)]
    foreground = _speech(voice, spoken) if voice and spoken else _footage(audible) if job.params["clip_sound"] else []
    music = [item for item in music if item.asset["subtype"] != "music"] or music  # the user's own comes first
    sounds = list(foreground)
    if music:
        gain = gain_to(MUSIC_WITH_VOICE if foreground else MUSIC, music[0].path)
        sounds += bed(music[0].path, seconds_of(music[0]), seconds, gain)
    if music[1:]:
        job.notice(f"Only {name_of(music[0].asset)} plays as music. To hear several pieces, join them first.")
    cuts = [shot.start for shot in shots if shot.opens]
    for number, effect in enumerate(_with_role(job, "sfx")):
        gain = gain_to(EFFECT if sounds else MUSIC, effect.path)
        if seconds_of(effect) > ACCENT_SECONDS:
            sounds += bed(effect.path, seconds_of(effect), seconds, gain)
        else:  # the first marks the last scene, the next the one before, and so on
            at = max(0.0, cuts[-1 - number % len(cuts)] - ACCENT_LEAD)
            sounds.append(Sound(effect.path, at, min(seconds_of(effect), seconds - at), gain=gain, fade_out=0.1))
    return sounds, [(sound.at, sound.at + sound.seconds) for sound in foreground]


def role_of(job: Job, item: Input) -> str:
    """speech, music or sfx: as the sound was made, or else as it sounds."""
    if role := _MADE_AS.get(item.asset["subtype"]):
        return role
    kind = notes.facts.get(SOUND_KIND) if (notes := notes_on(job, item)) else None
    speech = kind == "speech" if kind else _sounds_spoken(item.path, item.asset["sha256"])
    return "speech" if speech else "sfx" if seconds_of(item) <= ACCENT_SECONDS / 2 else "music"


@lru_cache(maxsize=16)
def _sounds_spoken(path: Path, sha256: str) -> bool:
    heard = survey(path, 0, SURVEYED_SECONDS)
    return heard.speech and not heard.music


def _with_role(job: Job, role: str) -> list[Input]:
    return [item for item in inputs_of(job, "audio") if role_of(job, item) == role]


def _timings(job: Job) -> list[Sentence]:
    for item in inputs_of(job, "text"):
        if item.asset["subtype"] == "timings":
            try:
                return TypeAdapter(list[Sentence]).validate_json(item.path.read_bytes())
            except ValidationError:
                raise ProviderError("The narration's timings need `text`, `start` and `end` in each entry.") from None
    return []


def _transcribed(job: Job, recording: Input) -> list[Sentence]:
    """A transcript's segments, joined until each ends a sentence."""
    notes, sentences = notes_on(job, recording), list[Sentence]()
    for passage in notes.passages if notes else ():
        if passage.kind == "speech" and passage.start is not None and passage.end:
            if (
                sentences
                and not sentences[-1].text.endswith(_SENTENCE_ENDS)
                and passage.start - sentences[-1].end < 1.5
            ):
                sentences[-1] = replace(sentences[-1], text=f"{sentences[-1].text} {passage.text}", end=passage.end)
            else:
                sentences.append(Sentence(passage.text, passage.start, passage.end))
    return sentences


def _speech(voice: Voice, spoken: Sequence[Sentence]) -> list[Sound]:
    path = voice.recording.path
    gain = gain_to(VOICE, path)
    # A margin never reaches into the next sentence of the recording, which may have been left out.
    gaps = {before.end: (after.start - before.end) / 2 for before, after in pairwise(voice.sentences)}
    runs = [[line] for line in spoken] if voice.follows_scenes else [list(spoken)]
    sounds = []
    for first, last in ((run[0], run[-1]) for run in runs):
        lead, tail = min(TAIL / 2, first.start, first.at), max(0.0, min(TAIL, gaps.get(last.end, TAIL)))
        seconds = (last.end + tail - first.start + lead) / first.speed
        sounds.append(Sound(path, first.at - lead / first.speed, seconds, first.start - lead, first.speed, gain))
    return sounds


def _footage(shots: Sequence[Shot]) -> list[Sound]:
    clips = {shot.source for shot in shots if shot.source and shot.source.sound}
    gains = {clip: gain_to(FOOTAGE, clip.path) for clip in clips}
    sounds = []
    for shot in shots:
        if shot.source and shot.source.seconds and gains.get(shot.source):
            at, start = shot.start, shot.enter
            while at < shot.end - 0.01:  # a short clip starts again, and its sound with it
                seconds = min(shot.end - at, shot.source.seconds - start)
                sounds.append(Sound(shot.source.path, at, seconds, start, 1, gains[shot.source], 0.05, 0.1))
                at, start = at + seconds, 0.0
    return sounds
