"""What a built-in provider says about itself, as `PROVIDER` at the top of its module."""

import ast
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from omniio_langgraph.errors import ConfigError


@dataclass(frozen=True, kw_only=True)
class ProviderDeclaration:
    """Give it only literal values: it is read from the source, so that building a graph imports no renderer.

    A provider's version outlasts an upgrade, and holds the names of the models behind `takes` and `local_models`.
    """

    name: Literal["embedded", "host"] = "embedded"  # a `host` provider needs a host model
    takes: Literal["host", "senses"] | None = None  # the second argument of `run`; an embedded one's host may be None
    local_models: tuple[str, ...] = ()  # the keys of [local] that shape its results
    needs_extra: tuple[str, str] | None = None  # an extra of this package, and a module which that installs
    stand_in: bool = False  # procedural, where a service would generate
    takes_brief: bool = False  # is given the conversation, and in a revision its earlier text


@cache
def read_declaration(module: str) -> ProviderDeclaration | None:
    """None if there is no such module, or it is no provider."""
    if not (found := find_spec(module)) or not found.origin:
        return None
    for statement in ast.parse(Path(found.origin).read_bytes()).body:
        match statement:
            case ast.Assign(targets=[ast.Name(id="PROVIDER")], value=ast.Call(keywords=keywords)):
                try:
                    return ProviderDeclaration(**{str(one.arg): ast.literal_eval(one.value) for one in keywords})
                except (TypeError, ValueError) as error:
                    raise ConfigError(
                        f"{found.origin}: PROVIDER cannot be read ({error}). Give its fields as plain literals."
                    ) from None
    return None
