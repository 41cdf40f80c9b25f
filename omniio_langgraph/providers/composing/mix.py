"""When each of a video's sounds plays, and how loud."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.video.casting import Shot
from omniio_langgraph.media.video.pacing import TIGHT_PAUSE, Pacing, Sentence
from omniio_langgraph.media.video.soundtrack import Sound, bed, gain_to
from omniio_langgraph.providers.composing.footage import FOOTAGE, footage_sounds
from omniio_langgraph.providers.composing.sounds import Sounds
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.providers.shared.video_sound import is_atmosphere, is_music, role_of
from omniio_langgraph.registry.asset import name_of

# Loudness in LUFS. Music alone is as loud as a voice would be; it is ducked further while one speaks.
VOICE, MUSIC, MUSIC_WITH_VOICE, EFFECT = -16.0, -16.0, -19.0, -25.0
ACCENT_LEAD = 0.3  # an accent starts with the transition, just before its scene
LEAD, TAIL = 0.1, 0.2  # seconds kept round a sentence, since a voice starts and dies away softly
LONGEST_SOUND, LONGEST_QUOTATION = 12.0, 120.0  # seconds that a scene waits for its own sound, and for speech
LEAST_HEARD = 2.0  # a sound that has less room than this after the narration starts under it
CHANGE = 0.4  # seconds in which a sound that is cut short fades


@dataclass(frozen=True)
class Mix:
    voice: list[Sound]
    featured: list[Sound]  # footage and the scenes' own sounds, to which music gives way as it does to the voice
    background: list[Sound]

    @property
    def sounds(self) -> list[Sound]:
        return [*self.voice, *self.featured, *self.background]


def room_for(job: Job, sounds: Sounds) -> dict[int, float]:
    """The seconds that each scene's own sounds want. Music and atmospheres lie under it, and want none."""
    longest = {"speech": LONGEST_QUOTATION, "background": 0}
    wanted = {
        number: sum(min(seconds_of(item), longest.get(_part_of(job, item), LONGEST_SOUND)) for item in items)
        for number, items in sounds.of_scenes.items()
    }
    return {number: seconds for number, seconds in wanted.items() if seconds}


def mix_of(job: Job, sounds: Sounds, shots: Sequence[Shot], voice: Sequence[Sentence], pacing: Pacing) -> Mix:
    """`voice` is all that was recorded, and `pacing` has what of it is spoken."""
    spoken, seconds, numbers = list(_speech(voice, pacing.sentences)), pacing.seconds, list(pacing.spans)
    own, scores = list[Sound](), list[Sound]()
    for number, items in sounds.of_scenes.items():
        for sound in _in_scene(job, items, number, pacing) if number in pacing.spans else ():
            (scores if sound.ducks else own).append(sound)
    voiced = {line.scene for line in pacing.sentences}
    taken = voiced | {number for number, items in sounds.of_scenes.items() if _has_speech(job, items)}
    free = [shot for shot in shots if None not in voiced and numbers[shot.number] not in taken]
    # A generated shot comes with a score of its own, which would interrupt the music.
    is_scored = bool(sounds.music or spoken)
    footage = footage_sounds(
        job, [one for one in free if one.source and not (is_scored and one.source.scene is not None)]
    )
    level = MUSIC_WITH_VOICE if spoken or footage else MUSIC
    pieces = {item.path for items in sounds.of_scenes.values() for item in items if is_music(job, item)}
    rivals = [sound for sound in scores if sound.path in pieces]
    background = [part for sound in _music(job, sounds, seconds, level) for part in _around(sound, rivals)] + scores
    for item in sounds.atmospheres:
        gain = gain_to(EFFECT if spoken or footage or background else MUSIC, item.path)
        background += bed(item.path, seconds_of(item), seconds, gain)
    cuts = [shot.start for shot in shots if shot.opens]
    for number, item in enumerate(sounds.accents):  # the first marks the last scene, the next the one before
        at = max(0.0, cuts[-1 - number % len(cuts)] - ACCENT_LEAD)
        gain = gain_to(EFFECT if spoken or footage or background else MUSIC, item.path)
        background.append(Sound(item.path, at, min(seconds_of(item), seconds - at), gain=gain, fade_out=0.1))
    if not (spoken or own or background) and len({sound.path for sound in footage}) == 1:
        footage = [replace(sound, gain=1) for sound in footage]  # there is nothing to match its level with
    return Mix(spoken, footage + own, background)


def _music(job: Job, sounds: Sounds, seconds: float, level: float) -> list[Sound]:
    own = [item for item in sounds.music if item.asset["subtype"] != "music"]  # the user's own comes first
    if not (pieces := [*own, *filter(None, [sounds.soundtrack])] or sounds.music):
        return []
    first, *others = pieces
    if others:
        job.notice(
            f"Only {name_of(first.asset)} plays as music. To hear several pieces, join them, or name each as a "
            "scene's `sound`."
        )
    return bed(first.path, seconds_of(first), seconds, gain_to(level, first.path), repeats=first in sounds.music)


def _part_of(job: Job, item: Input) -> str:
    if role_of(job, item) == "speech":
        return "speech"
    return "background" if is_music(job, item) or is_atmosphere(item) else "sound"


def _has_speech(job: Job, items: Sequence[Input]) -> bool:
    return any(role_of(job, item) == "speech" for item in items)


def _in_scene(job: Job, items: Sequence[Input], number: int, pacing: Pacing) -> Iterator[Sound]:
    """One after another, once the narration has ended."""
    start, end = pacing.spans[number]
    said = [line.at + line.seconds + TIGHT_PAUSE for line in pacing.sentences if line.scene == number]
    at = max(said, default=start + min(TIGHT_PAUSE, (end - start) / 10))
    for item in items:
        part, length = _part_of(job, item), seconds_of(item)
        if part == "background":
            played = bed(item.path, length, end - start, gain_to(MUSIC_WITH_VOICE, item.path))
            yield from (replace(sound, at=start + sound.at) for sound in played)
            continue
        at = at if part == "speech" else max(start, min(at, end - min(length, LEAST_HEARD)))
        seconds = min(length, end - at)
        if part == "speech" and seconds < length - CHANGE:
            job.shortfall(
                f"Scene {number + 1} has room for {max(seconds, 0):.1f} s of {name_of(item.asset)}, which lasts "
                f"{length:.1f} s. Make the scene longer, or trim the recording."
            )
        if seconds > 0.05:
            gain = gain_to(VOICE if part == "speech" else FOOTAGE, item.path)
            yield Sound(item.path, at, seconds, gain=gain, fade_out=min(CHANGE, length - seconds + 0.01))
        at += seconds


def _around(sound: Sound, others: Sequence[Sound]) -> Iterator[Sound]:
    """The parts of it during which none of the others plays."""
    at, end = sound.at, sound.at + sound.seconds
    for start, until in [*sorted((other.at, other.at + other.seconds) for other in others), (end, end)]:
        if (stop := min(start, end)) - at > 0.05:
            fade_in, fade_out = CHANGE if at > sound.at else sound.fade_in, CHANGE if stop < end else sound.fade_out
            part = replace(sound, at=at, seconds=stop - at, start=sound.start + at - sound.at)
            yield replace(part, fade_in=fade_in, fade_out=fade_out)
        at = max(at, until)


def _speech(voice: Sequence[Sentence], spoken: Sequence[Sentence]) -> Iterator[Sound]:
    """Sentences that stand as they do in their recording are played as one stretch of it."""
    runs: list[list[Sentence]] = []
    for line in spoken:
        last = runs[-1][-1] if runs else None
        drift = last and (line.start - last.start) / line.speed - (line.at - last.at)
        if last and last.recording == line.recording and last.speed == line.speed and abs(drift or 0) < 1e-3:
            runs[-1].append(line)
        else:
            runs.append([line])
    # A margin never reaches into the next sentence of the recording, which may have been left out.
    pairs = [(one, after) for one, after in pairwise(voice) if one.recording == after.recording]
    before = {(one.recording, after.start): after.start - one.end for one, after in pairs}
    behind = {(one.recording, one.end): after.start - one.end for one, after in pairs}
    starts = {line.recording: line.start for line in reversed(spoken)}
    gains = {path: gain_to(VOICE, path, start) for path, start in starts.items()}
    for first, last in ((run[0], run[-1]) for run in runs):
        path, speed = first.recording, first.speed
        lead = max(0, min(LEAD, first.start, first.at, before.get((path, first.start), 1) / 2))
        tail = max(0, min(TAIL, behind.get((path, last.end), 1) / 2))
        seconds, fades = (last.end + tail - first.start + lead) / speed, (max(lead / 2, 0.005), max(tail / 2, 0.005))
        yield Sound(path, first.at - lead / speed, seconds, first.start - lead, speed, gains[path], *fades)
