"""A service as it is set up for one skill: the shipped defaults under the user's settings."""

import os
import re
import tomllib
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import Any

from omniio_langgraph.config import Link, Service
from omniio_langgraph.providers.tools.arguments import merged


class Endpoint(Link):
    """Plain data, with the name of the key's variable and never the key, so that it can be sent to a worker."""

    kind: str  # its table in services.toml
    adapter: str  # "module:Class", in this package
    skill: str

    @property
    def is_billable(self) -> bool:
        return bool(self.key_variable) if self.billable is None else self.billable

    @property
    def is_mapped(self) -> bool:
        """Whether `arguments` place the prompt or the picture, and so are the whole request."""
        return bool(re.search(r"\$\{?(prompt|image)", str(self.arguments)))

    def missing(self) -> str | None:
        if self.key_variable and not os.environ.get(self.key_variable, "").strip():
            return f"{self.service} needs a key. Set {self.key_variable}."
        return None

    def tuned(self, *, picture: bool) -> "Endpoint":
        """The endpoint with the model for this job, and what is known of that model."""
        model = (self.picture_model if picture else None) or self.model or ""
        tables = shipped()[self.kind].get("models", {})
        known = (table for name, table in tables.items() if fnmatchcase(model, f"{name}*"))
        return Endpoint(**merged(*known, self.model_dump(exclude_unset=True), {"model": model}))


@cache
def shipped() -> Mapping[str, Any]:
    return tomllib.loads((files(__package__) / "services.toml").read_text("utf-8"))


def endpoint_for(skill: str, link: Link, service: Service) -> Endpoint:
    kind = service.like or link.service
    defaults = shipped()[kind]
    for_skill = dict(defaults["skills"][skill])
    if model := link.model or service.models.get(skill):
        if model != for_skill.get("model"):
            for_skill.pop("picture_model", None)  # it is the default model's twin, not this one's
        for_skill["model"] = model
    return Endpoint(
        **merged(
            {key: value for key, value in defaults.items() if key in Endpoint.model_fields},
            for_skill,
            service.model_dump(exclude_none=True, exclude={"like", "models"}),
            link.model_dump(exclude_unset=True, exclude_none=True),
            {"kind": kind, "skill": skill},
        )
    )
