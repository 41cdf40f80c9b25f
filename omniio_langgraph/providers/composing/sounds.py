"""Sorting a video job's recordings into voice, music, effects and the sounds of single scenes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.script import likeness
from omniio_langgraph.providers.composing.transcripts import said_in
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.providers.shared.video_sound import ACCENT_SECONDS, MADE_AS, is_atmosphere, is_music, role_of
from omniio_langgraph.registry.asset import UPLOAD, name_of
from omniio_langgraph.text.sentences import terms

COVERS = 0.8  # a sound that lasts for this share of a video may be its soundtrack
NARRATES = 0.6  # the share of the narration's words that speech over music must have, to be the voice


@dataclass
class Sounds:
    speech: list[Input] = field(default_factory=list)
    music: list[Input] = field(default_factory=list)
    atmospheres: list[Input] = field(default_factory=list)  # made to lie under everything
    accents: list[Input] = field(default_factory=list)
    soundtrack: Input | None = None  # no music, but it plays once in music's place
    of_scenes: dict[int, list[Input]] = field(default_factory=dict)
    others: list[Input] = field(default_factory=list)  # still to be given a place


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
        role, is_made = role_of(job, item), item.asset["subtype"] in MADE_AS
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


def _scene_about(item: Input, scenes: Sequence[Scene]) -> int | None:
    """The one that says most of the file's name, such as wren-call.wav, if some say none of it."""
    name = {term for term in terms(Path(name_of(item.asset)).stem.replace("_", " ").replace("-", " ")) if term[2:]}
    shared = [len(name.intersection(terms(f"{scene.words} {scene.narration}"))) for scene in scenes]
    return shared.index(max(shared)) if max(shared) > min(shared) else None
