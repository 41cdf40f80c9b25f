"""When each line of a recording is spoken. The builder keeps to these times, and the checks rely on them."""

from dataclasses import dataclass
from typing import Any

_LEAD, _PAUSE = 0.8, 0.55  # seconds


@dataclass(frozen=True)
class Line:
    say: str
    start: float
    end: float
    voice: str
    tag: str  # by which checks name it; several lines may share one
    show: tuple[str, ...]  # the slide or window: its title, then its lines


def script_of(recipe: dict[str, Any]) -> list[Line]:
    """A line keeps the voice and the picture of the one before, unless it gives its own."""
    lines, clock, voice, show = [], _LEAD, "john", tuple[str, ...]()
    for line in recipe["speech"]:
        voice, show = line.get("voice", voice), tuple(line.get("show", show))
        lines.append(Line(line["say"], clock, clock + line["seconds"], voice, line.get("tag", ""), show))
        clock += line["seconds"] + line.get("pause", _PAUSE)
    return lines
