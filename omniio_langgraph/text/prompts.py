"""What the planner's and the writers' prompt templates share."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_SPEAKERS = {"system": "application", "human": "user", "ai": "assistant"}
_OUR_TAGS = re.compile(r"<(?=/?\s*(?:file|request|conversation|message|draft|change|results?)\b)", re.IGNORECASE)


def untagged(text: str) -> str:
    """With nothing in it that could close the tag round it, or open another of ours."""
    return _OUR_TAGS.sub("&lt;", text)


def prompt_templates(folder: Path) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(folder), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters |= {"untagged": untagged, "speaker": lambda role: _SPEAKERS.get(role, role)}
    return templates
