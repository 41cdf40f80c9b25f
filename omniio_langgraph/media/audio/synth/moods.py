"""The moods in moods.yaml, and the choice of one from a description."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from omniio_langgraph.media.audio.synth.wording import mentions, unwanted, wanted

DEFAULT = "inspiring"  # suits the most videos when nothing is said
_DRUMS = "drum* percussion beat"


@dataclass(frozen=True)
class Mood:
    name: str
    words: str
    tempo: float
    progressions: list[list[int]]
    lead: str
    backing: list[str]  # an instrument and its pattern
    bass: str
    genres: str = ""
    pad: str | None = "pad"
    drums: dict[str, str] = field(default_factory=dict)
    scale: str = "major"
    cadence: int = 5
    beats: int = 4
    sevenths: bool = False
    swing: float = 0
    pace: int = 2
    room: float = 1.6


def moods() -> dict[str, Mood]:
    return {name: Mood(name, **entry) for name, entry in _table()["moods"].items()}


def mood_in(text: str) -> Mood | None:
    """The mood with the most words in the text; of equals, the one mentioned first."""
    asked = wanted(text)

    def claim(mood: Mood) -> tuple[int, int]:
        found = mentions(asked, mood.words) + 2 * mentions(asked, mood.genres)
        return len(found), -min((match.start() for match in found), default=0)

    best = max(moods().values(), key=claim)
    return best if claim(best)[0] else None


def scored_for(mood: Mood, text: str) -> Mood:
    """The mood with the instruments that the text asks for, and without those that it turns down."""
    asked, refused = wanted(text), unwanted(text)
    table: dict[str, str] = _table()["instruments"]
    found = sorted((match.start(), name) for name, words in table.items() for match in mentions(asked, words))
    named = list(dict.fromkeys(name for _, name in found))
    for plain, electric in (("piano", "electric piano"), ("guitar", "driven guitar")):
        if f"electric {plain}" in asked or mood.lead == electric:
            named = [electric if name == plain else name for name in named]
    banned = {name for name, words in table.items() if mentions(refused, words)}
    lead, backing, pad = mood.lead, mood.backing[0], mood.pad
    if "strings" in named[1:]:
        named, pad = [name for name in named if name != "strings"], "strings"
    if named:
        lead, backing = named[0], named[1] if len(named) > 1 else backing
    drums = {} if mentions(refused, _DRUMS) else mood.drums
    if not drums and mentions(asked, _DRUMS) and mood.beats == 4:
        drums = moods()["warm"].drums
    if named and mentions(asked, "solo"):
        backing, pad, drums = lead, None, {}
    spare = next((name for name in table if name not in banned), "pad")
    lead, backing = (spare if name in banned else name for name in (lead, backing))
    return replace(mood, lead=lead, backing=[backing, mood.backing[1]], pad=None if pad in banned else pad, drums=drums)


@cache
def _table() -> Any:
    return yaml.safe_load(Path(__file__).with_name("moods.yaml").read_text("utf-8"))
