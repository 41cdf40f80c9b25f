"""The suite's prompts and pages, which are files in templates/."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=select_autoescape(["html", "svg"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["compact"] = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def render(name: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(name).render(values).strip()
