"""Our own layouts, and a user's: Jinja templates of HTML and CSS, in the `templates` of a skill's folder."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader, FileSystemLoader, StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from omniio_langgraph.errors import MediaError, suggestion

_PACKAGE = Path(__file__).parents[2]
BUILT_IN_SKILLS = _PACKAGE / "skills" if (_PACKAGE / "skills").is_dir() else _PACKAGE.parent / "skills"


class Presets:
    """`own` holds the user's files by name, which stand in place of the skill's or beside them."""

    def __init__(self, skill: str, own: Mapping[str, str] | None = None) -> None:
        self._environment = _environment(skill, tuple((own or {}).items()))

    @property
    def names(self) -> list[str]:
        """A file whose name begins with an underscore is only a part of others."""
        files = self._environment.list_templates(["html"])
        return [file.removesuffix(".html") for file in files if not file.startswith("_")]

    def filled(self, name: str, **data: Any) -> str:
        """A page's HTML, with its CSS in a <style>. Words in `data` stay words."""
        if name not in self.names:
            raise MediaError(f"There is no preset {name[:40]!r}. {suggestion(name[:40], self.names)}")
        try:
            return self._environment.get_template(f"{name}.html").render(data)
        except (TemplateError, TypeError, ArithmeticError, RecursionError) as error:
            line = f", line {number}" if (number := getattr(error, "lineno", None)) else ""
            raise MediaError(f"The template {name}.html{line} is wrong: {error}.") from None


@lru_cache(32)
def _environment(skill: str, own: tuple[tuple[str, str], ...]) -> SandboxedEnvironment:
    loader = ChoiceLoader([DictLoader(dict(own)), FileSystemLoader(BUILT_IN_SKILLS / skill / "templates")])
    return SandboxedEnvironment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
