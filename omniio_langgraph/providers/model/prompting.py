"""The prompts in the `prompts` folder, filled in."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("prompts")),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def prompt(name: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{name}.md").render(values).strip()


def conversation(name: str, /, **values: Any) -> list[tuple[str, str]]:
    """Our instructions as the system message, kept apart from the user's files and request."""
    return [("system", prompt(name, **values)), ("human", prompt("write/material", **values))]
