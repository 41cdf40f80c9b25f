"""What part a recording can play in a video: speech, music or an effect."""

from functools import lru_cache
from pathlib import Path

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.survey import Survey, survey
from omniio_langgraph.media.video.phrasing import is_steady, levels_of
from omniio_langgraph.providers.shared.inputs import notes_on
from omniio_langgraph.providers.shared.sound_files import SOUND_KIND, seconds_of

ACCENT_SECONDS = 4.0  # a longer effect does not mark a cut
SURVEYED_SECONDS = 30
MADE_AS = {"music": "music", "sfx": "sfx", "sound_effect": "sfx", "speech": "speech"}


def role_of(job: Job, item: Input) -> str:
    """speech, music or sfx: as the sound was made, or else as it sounds."""
    if role := MADE_AS.get(item.asset["subtype"]):
        return role
    speech = _kind(job, item) == "speech"
    return "speech" if speech else "sfx" if seconds_of(item) <= ACCENT_SECONDS / 2 else "music"


def is_music(job: Job, item: Input) -> bool:
    return role_of(job, item) == "music" and (item.asset["subtype"] == "music" or "music" in _kind(job, item))


def is_atmosphere(item: Input) -> bool:
    """An effect that was made to loop, or that is long and steady, as rain is."""
    if MADE_AS.get(item.asset["subtype"]) != "sfx":
        return False
    return item.asset["params"].get("loop") or (seconds_of(item) > ACCENT_SECONDS and is_steady(levels_of(item.path)))


def _kind(job: Job, item: Input) -> str:
    """As notes give it: speech, music, speech and music, or another sound."""
    if (notes := notes_on(job, item)) and (kind := notes.facts.get(SOUND_KIND)):
        return str(kind)
    heard = _surveyed(item.path, item.asset["sha256"])
    return " and ".join(kind for kind, present in (("speech", heard.speech), ("music", heard.music)) if present)


@lru_cache(maxsize=16)
def _surveyed(path: Path, sha256: str) -> Survey:
    return survey(path, 0, SURVEYED_SECONDS)
