"""What a request states beyond doubt, for the host route: the skills in play, and the values to hold a plan to."""

from dataclasses import dataclass
from typing import Any

from omniio_langgraph.offline.rules.reading import LONGEST_REQUEST, read_request
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.skills.skill import Skill


@dataclass(frozen=True)
class Stated:
    type: str  # of the deliverable
    name: str
    value: Any
    words: str


def read_outright(request: str, situation: Situation) -> tuple[list[Skill], list[Stated]]:
    reading = read_request(request[:LONGEST_REQUEST], situation)
    stated = []
    for want in (want for want in reading.wants if not want.mention.is_verb and want.meaning.type != "text"):
        counted = [want.count] if want.count and want.meaning.ask.counts == "count" else []
        for value in (value for value in [*want.own.found, *counted] if value.outright):
            for name, given in value.params.items():
                if want.params.get(name) == given:
                    stated.append(Stated(str(want.meaning.type), name, given, reading.request.shown(value.span)))
    skills = [*([reading.scenario] if reading.scenario else []), *(want.skill for want in reading.wants)]
    return list({skill.name: skill for skill in skills}.values()), stated
