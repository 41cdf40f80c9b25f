"""The prompts in the `prompts` folder, filled in."""

from pathlib import Path
from typing import Any

from omniio_langgraph.text.prompts import prompt_templates

_TEMPLATES = prompt_templates(Path(__file__).with_name("prompts"))


def prompt(name: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{name}.md").render(values).strip()


def prompt_block(name: str, block: str, /, **values: Any) -> str:
    template = _TEMPLATES.get_template(f"{name}.md")
    return "".join(template.blocks[block](template.new_context(values))).strip()


def writing_prompt(name: str, /, **values: Any) -> list[tuple[str, str]]:
    """Our instructions as the system message, kept apart from the user's files and request."""
    values = {"conversation": (), "draft": "", "change": "", "has_sources": False, **values}
    return [("system", prompt(f"write/{name}", **values)), ("human", prompt("write/material", **values))]
