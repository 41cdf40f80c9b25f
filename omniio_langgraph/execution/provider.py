"""A provider, with everything that the chain needs to know about it."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from omniio_langgraph.execution.identity import identity_of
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
    built_in: bool = False  # ours, so it may run in a worker process, and be stopped by force
    takes_brief: bool = False  # writes with the conversation and its own earlier draft in view
    released_version: str | None = None  # the one that earlier releases gave it, where that was another

    def __call__(self, job: Job) -> Any:
        return self.call(job)

    def lacks(self) -> str | None:
        """What `missing()` said, as one sentence."""
        try:
            needs = self.missing()
        except (Exception, SystemExit) as error:
            return f"Its `missing()` raised {type(error).__name__}. Mend the provider."
        return (needs if isinstance(needs, str) else f"It needs {', '.join(map(str, needs))}.") if needs else None


def as_provider(call: ProviderFunction) -> Provider:
    """Any callable is a provider; `name`, `version`, `billable`, `missing` and `takes_brief` are read from it."""
    if isinstance(call, Provider):
        return call
    inner = call.func if isinstance(call, partial) else call
    stated = getattr(call, "version", None)
    return Provider(
        call,
        name=str(getattr(call, "name", None) or getattr(inner, "__name__", type(inner).__name__)),
        version=str(stated or identity_of(call)),
        released_version=None if stated else _released_version(call),
        billable=bool(getattr(call, "billable", False)),
        missing=getattr(call, "missing", _nothing_missing),
        takes_brief=bool(getattr(call, "takes_brief", False)),
    )


def _released_version(call: Any) -> str:
    """Earlier releases told only partials and lambdas apart, by their plain values."""
    if isinstance(call, partial):
        parts = [_released_version(call.func), call.args, sorted(call.keywords.items())]
    elif getattr(call, "__name__", "") == "<lambda>":
        parts = [call.__code__.co_code.hex(), call.__code__.co_consts, call.__code__.co_names]
    else:
        return ""
    text = json.dumps(parts, skipkeys=True, default=lambda value: type(value).__name__)
    return hashlib.sha256(text.encode()).hexdigest()[:12]
