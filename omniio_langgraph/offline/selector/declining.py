"""Saying what was not done, with the nearest exact command and the way to name a model."""

import json
import shlex
from collections.abc import Sequence
from typing import Any

from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.sentences import clipped, terms

QUOTED_WORDS = 20
PROMPT_WORDS = 40
FILES_SHOWN = 4


class Declined(Exception):
    """Some words of the request cannot be acted on for certain."""

    def __init__(
        self,
        words: str,
        skill: Skill | None = None,
        params: dict[str, Any] | None = None,
        reason: str = "was not understood",
    ) -> None:
        self.words, self.skill, self.params, self.reason = words, skill, params or {}, reason

    def message(self, request: str, sources: Sequence[Source], situation: Situation) -> str:
        skill = self.skill or _nearest(self.words, sources, situation)
        command = ["omniio", "call", skill.name]
        if skill.words.prompt != "none" and not skill.each:
            command.append(clipped(" ".join(request.split()), PROMPT_WORDS).lstrip("-"))
        takes_any = skill.content and skill.content.write
        for source in [one for one in sources if takes_any or one.type in skill.inputs][:FILES_SHOWN]:
            command += ["-f", source.name if source.upload else source.id]
        for name, value in skill.read_params(self.params)[0].items():
            command += ["-p", f"{name}={value if isinstance(value, str) else json.dumps(value)}"]
        return (
            (
                f"“{clipped(self.words, QUOTED_WORDS)}” {self.reason}, so nothing was made for it. With no model, only "
                f"plain English commands are read. The nearest skill runs exactly as `` {shlex.join(command)} ``, and "
                f"`omniio skills {skill.name}` lists its parameters. For anything else, name a model: --model provider:name."
            )
            .replace("`` ", "`" if "`" not in request else "`` ")
            .replace(" ``", "`" if "`" not in request else " ``")
        )


def _nearest(words: str, sources: Sequence[Source], situation: Situation) -> Skill:
    """The one whose folder shares most of the words, among those that could take the files."""
    types, wanted = {source.type for source in sources}, set(terms(words)) - set(terms("make want need put one"))
    wanted -= {
        stem for skill in situation.catalogue.values() if types & {*skill.needs} for stem in terms(skill.words.files)
    }

    def nearness(skill: Skill) -> tuple[float, bool]:
        names = " ".join(ask.say for ask in skill.words.asks)
        about = " ".join(
            [skill.description, *skill.parameters, *(one.say for one in skill.words.reads), skill.words.lacks]
        )
        shared = 2 * len(wanted & set(terms(names))) + len(wanted & set(terms(about)))
        is_for_them = (
            bool(skill.needs) and skill.needs[0] in types and not (skill.output and skill.output.type == "text")
        )
        return shared + 1.5 * is_for_them, skill.name == "write"

    usable = (one for one in situation.catalogue.values() if one.output and (not one.needs or types & {*one.needs}))
    return max(usable, key=nearness)
