"""Sorting a video job's recordings into voice, music, effects and the sounds of single scenes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.survey import Survey, survey
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.phrasing import is_steady, levels_of
from omniio_langgraph.media.video.script import likeness
from omniio_langgraph.providers.shared.inputs import inputs_of, notes_on
from omniio_langgraph.providers.shared.sound_files import SOUND_KIND, seconds_of
from omniio_langgraph.providers.shared.video_voice import said_in
from omniio_langgraph.registry.asset import UPLOAD, name_of
from omniio_langgraph.text.sentences import terms

ACCENT_SECONDS = 4.0  # a longer effect does not mark a cut
SURVEYED_SECONDS = 30
COVERS = 0.8  # a sound that lasts for this share of a video may be its soundtrack
NARRATES = 0.6  # the share of the narration's words that speech over music must have, to be the voice
_MADE_AS = {"music": "music", "sfx": "sfx", "sound_effect": "sfx", "speech": "speech"}


@dataclass
class Sounds:
    speech: list[Input] = field(default_factory=list)
    music: list[Input] = field(default_factory=list)
    atmospheres: list[Input] = field(default_factory=list)  # made to lie under everything
    accents: list[Input] = field(default_factory=list)
    soundtrack: Input | None = None  # no music, but it plays once in music's place
    of_scenes: dict[int, list[Input]] = field(default_factory=dict)
    others: list[Input] = field(default_factory=list)  # still to be given a place


def role_of(job: Job, item: Input) -> str:
    """speech, music or sfx: as the sound was made, or else as it sounds."""
    if role := _MADE_AS.get(item.asset["subtype"]):
        return role
    speech = _kind(job, item) == "speech"
    return "speech" if speech else "sfx" if seconds_of(item) <= ACCENT_SECONDS / 2 else "music"


def is_music(job: Job, item: Input) -> bool:
    return role_of(job, item) == "music" and (item.asset["subtype"] == "music" or "music" in _kind(job, item))


def is_atmosphere(item: Input) -> bool:
    """An effect that was made to loop, or that is long and steady, as rain is."""
    if _MADE_AS.get(item.asset["subtype"]) != "sfx":
        return False
    return item.asset["params"].get("loop") or (seconds_of(item) > ACCENT_SECONDS and is_steady(levels_of(item.path)))


def named_sounds(job: Job, scenes: Sequence[Scene]) -> dict[int, list[Input]]:
    """By a file's name, with or without its extension, or by a task's or an asset's id."""
    recordings, named, found = inputs_of(job, "audio"), dict[str, Input](), {}
    for item in recordings:
        for name in (name_of(item.asset), item.task, item.asset["asset_id"], Path(name_of(item.asset)).stem):
            named.setdefault(name.casefold(), item)
    for number, name in ((number, scene.sound.strip()) for number, scene in enumerate(scenes) if scene.sound.strip()):
        if name.casefold() in named:
            found[number] = [named[name.casefold()]]
        else:
            given = ", ".join(name_of(item.asset) for item in recordings[:8]) or "none"
            job.shortfall(
                f"Scene {number + 1} has no sound, because “{name}” is not among the video's recordings ({given}). "
                "Add it to the inputs."
            )
    return found


def sorted_sounds(job: Job, scenes: Sequence[Scene], recordings: Sequence[Input]) -> Sounds:
    sounds, narration = Sounds(), " ".join(scene.narration for scene in scenes)
    for item in recordings:
        role, is_made = role_of(job, item), item.asset["subtype"] in _MADE_AS
        heard = " ".join(one.text for one in said_in(job, item, listen=False))
        if role == "speech" or likeness(narration, heard) >= NARRATES:
            sounds.speech.append(item)
        elif is_music(job, item):
            sounds.music.append(item)
        elif is_atmosphere(item):
            sounds.atmospheres.append(item)
        elif not is_made and (number := _scene_about(item, scenes)) is not None:
            sounds.of_scenes.setdefault(number, []).append(item)
        elif role == "sfx" and seconds_of(item) <= ACCENT_SECONDS:
            sounds.accents.append(item)
        else:
            sounds.others.append(item)
    return sounds


def place_others(job: Job, sounds: Sounds, scenes: Sequence[Scene], seconds: float, *, voiced: bool) -> None:
    """What is neither speech nor music plays once: as the soundtrack if it is long enough, or else in one scene."""
    for item in sounds.others:
        has_rival = voiced and sounds.music and item.asset["provider"] == UPLOAD
        if seconds_of(item) >= COVERS * seconds and not (has_rival or sounds.soundtrack):
            sounds.soundtrack = item
            continue
        number = min(range(len(scenes)), key=lambda n: (len(sounds.of_scenes.get(n, ())), bool(scenes[n].narration)))
        sounds.of_scenes.setdefault(number, []).append(item)
        job.notice(
            f"{name_of(item.asset)} is not music, so it plays once, in scene {number + 1}. "
            "Name it as another scene's `sound`, or loop it with edit-audio to hear it throughout."
        )
    sounds.others.clear()


def _kind(job: Job, item: Input) -> str:
    """As notes give it: speech, music, speech and music, or another sound."""
    if (notes := notes_on(job, item)) and (kind := notes.facts.get(SOUND_KIND)):
        return str(kind)
    heard = _surveyed(item.path, item.asset["sha256"])
    return " and ".join(kind for kind, present in (("speech", heard.speech), ("music", heard.music)) if present)


@lru_cache(maxsize=16)
def _surveyed(path: Path, sha256: str) -> Survey:
    return survey(path, 0, SURVEYED_SECONDS)


def _scene_about(item: Input, scenes: Sequence[Scene]) -> int | None:
    """The one that says most of the file's name, such as wren-call.wav, if some say none of it."""
    name = {term for term in terms(Path(name_of(item.asset)).stem.replace("_", " ").replace("-", " ")) if term[2:]}
    shared = [len(name.intersection(terms(f"{scene.words} {scene.narration}"))) for scene in scenes]
    return shared.index(max(shared)) if max(shared) > min(shared) else None
