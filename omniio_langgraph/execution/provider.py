"""A provider, with everything that the chain needs to know about it."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from omniio_langgraph.execution.job import Job, ProviderFunction

EMBEDDED = "embedded"  # the name of every provider that needs no model or key


def _nothing_missing() -> None:
    return None


@dataclass(frozen=True, eq=False)
class Provider:
    call: ProviderFunction
    name: str
    version: str = ""
    billable: bool = False
    missing: Callable[[], Any] = _nothing_missing
    timeout_seconds: float | None = None
    concurrency: int | None = None
    defaults: Mapping[str, Any] = field(default_factory=dict)
    stand_in: bool = False  # procedural, where a service would generate
    in_process: bool = False  # holds a client that cannot be sent to an executor's worker
    takes_brief: bool = False  # writes with the conversation and its own earlier draft in view

    def __call__(self, job: Job) -> Any:
        return self.call(job)

    def lacks(self) -> str | None:
        """What `missing()` said, as one sentence."""
        try:
            needs = self.missing()
        except Exception as error:
            return f"Its `missing()` raised {type(error).__name__}. Mend the provider."
        return (needs if isinstance(needs, str) else f"It needs {', '.join(map(str, needs))}.") if needs else None


def as_provider(call: ProviderFunction) -> Provider:
    """Any callable is a provider; `name`, `version`, `billable`, `missing` and `takes_brief` are read from it."""
    if isinstance(call, Provider):
        return call
    inner = call.func if isinstance(call, partial) else call
    return Provider(
        call,
        name=str(getattr(call, "name", None) or getattr(inner, "__name__", type(inner).__name__)),
        version=str(getattr(call, "version", None) or _own_version(call)),
        billable=bool(getattr(call, "billable", False)),
        missing=getattr(call, "missing", _nothing_missing),
        takes_brief=bool(getattr(call, "takes_brief", False)),
    )


def _own_version(call: Any) -> str:
    """Partials of one function share its name, and all lambdas share one, so their plain values tell them apart."""
    if isinstance(call, partial):
        parts = [_own_version(call.func), call.args, sorted(call.keywords.items())]
    elif getattr(call, "__name__", "") == "<lambda>":
        parts = [call.__code__.co_code.hex(), call.__code__.co_consts, call.__code__.co_names]
    else:
        return ""
    text = json.dumps(parts, skipkeys=True, default=lambda value: type(value).__name__)
    return hashlib.sha256(text.encode()).hexdigest()[:12]
