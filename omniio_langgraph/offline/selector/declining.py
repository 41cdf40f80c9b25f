"""Saying what was not done, with the nearest exact command and the way to name a model."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.offline.parser.names import is_editor
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.sentences import clipped, terms

QUOTED_WORDS = 20
LONGEST_PROMPT = 300  # characters; a longer one is left for the user to fill in
FILES_SHOWN = 4


@dataclass
class Declined(Exception):
    """Some words of the request cannot be acted on for certain."""

    words: str
    skill: Skill | None = None
    params: dict[str, Any] = field(default_factory=dict)  # those that were understood
    reason: str = "was not understood"

    def message(self, request: str, sources: Sequence[Source], situation: Situation) -> str:
        skill = self.skill or _nearest(self.words, sources, situation)
        command, prompt = ["omniio", "call", skill.name], " ".join(request.split()).lstrip("- ")
        if skill.words.prompt != "none" and not skill.each:
            command.append(prompt if len(prompt) <= LONGEST_PROMPT and "`" not in prompt else "PROMPT")
        for source in [one for one in sources if takes(skill, one)][:FILES_SHOWN]:
            command += ["-f", source.name if source.upload else source.id]
        for name, value in skill.read_params(self.params)[0].items():
            command += ["-p", f"{name}={value if isinstance(value, str) else json.dumps(value)}"]
        return (
            f"“{clipped(self.words, QUOTED_WORDS)}” {self.reason}, so nothing was made for it. With no model, only "
            f"plain English commands are read. To run the nearest skill exactly: `{shlex.join(command)}` "
            f"(`omniio skills {skill.name}` lists its parameters). For anything else, name a model: "
            "`--model provider:name`."
        )


def takes(skill: Skill, source: Source) -> bool:
    """A skill that has its content written takes any file to write it from."""
    return source.type in skill.inputs or skill.has_content_written


def _nearest(words: str, sources: Sequence[Source], situation: Situation) -> Skill:
    """The one whose folder shares most of the words. One that changes such a file has a head start."""
    types = {source.type for source in sources}
    usable = [one for one in situation.catalogue.values() if one.output and (not one.needs or types & {*one.needs})]
    wanted = set(terms(words)) - set(terms(" ".join(["make want need put one", *(one.words.files for one in usable)])))

    def nearness(skill: Skill) -> tuple[bool, float, bool]:
        names = terms(" ".join(ask.say for ask in skill.words.asks if not ask.given or types & {*ask.given}))
        about = terms(" ".join([skill.description, *skill.parameters, *(one.say for one in skill.words.reads)]))
        shared = 2 * len(wanted.intersection(names)) + len(wanted.intersection(about))
        is_for_them = is_editor(skill) and skill.needs[0] in types
        return skill.name not in situation.unavailable, shared + 2.5 * is_for_them, skill.name == "write"

    return max(usable, key=nearness)
