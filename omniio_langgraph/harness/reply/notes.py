"""Notices and problems as the user hears them: without the advice that is for whoever runs the graph."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel

from omniio_langgraph.errors import OmniError
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.prompting import prompt

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z`])")
_ON_CONFIGURATION = re.compile(r"omniio\.toml")
_ON_RUNNING_IT = re.compile(r"`[^`]+`|--[a-z]|\b[A-Z]+_[A-Z_]+\b|pip install|API key|[Nn]ame (?:a|another) [\w ]*model")


class Translation(BaseModel):
    """The same sentences, in the same order."""

    sentences: list[str]


def configuration_advice(line: str) -> str:
    return " ".join(filter(_ON_CONFIGURATION.search, _SENTENCE_END.split(line)))


def without_advice(line: str, *, for_end_user: bool) -> str:
    """A caller who wrote the plan, or runs with no model, is a programmer, and keeps the advice on flags and keys."""
    first, *rest = _SENTENCE_END.split(line)
    kept = [first, *(sentence for sentence in rest if not (for_end_user and _ON_RUNNING_IT.search(sentence)))]
    return " ".join(sentence for sentence in kept if not _ON_CONFIGURATION.search(sentence))


def without_call_for_a_model(error: str) -> str:
    """The embedded set's advice to name a model, which is wrong where it only stood in for one."""
    return " ".join(sentence for sentence in _SENTENCE_END.split(error) if "--model" not in sentence) or error


def under_heading(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([f"**{heading}**", *(f"- {line}" for line in lines)]) if lines else ""


def translated(lines: Sequence[str], language: str, host: Host) -> list[str]:
    """One call for them all. If it fails, English is better than silence."""

    def check(reply: Translation) -> list[str]:
        return [] if len(reply.sentences) == len(lines) else [f"Give exactly {len(lines)} entries."]

    with suppress(OmniError):
        request = prompt("translate", language=language, sentences=json.dumps(lines, ensure_ascii=False))
        return host.ask(request, Translation, check).sentences
    return list(lines)
