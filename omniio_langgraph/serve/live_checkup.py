"""The calls behind `omniio doctor --live`: one tiny call to each model and service, after saying so."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from omniio_langgraph.config import Settings
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.providers.configured import hosted_endpoints
from omniio_langgraph.providers.model.failures import host_failure
from omniio_langgraph.providers.model.wrappers import Model
from omniio_langgraph.providers.services.probes import probes_of
from omniio_langgraph.serve.checkup import Finding
from omniio_langgraph.serve.terminal import say

AT_ONCE = 2  # within every service's smallest plan


@dataclass(frozen=True)
class _Call:
    name: str
    action: str
    success: str
    is_billable: bool
    make: Callable[[], object]


def live_findings(name: str | None, model: Model | None, settings: Settings) -> list[Finding]:
    """A model that did not load and a service that lacks its key are not called. The other checks report them."""
    calls = (
        [_Call(name, "reply with one word", "It answered.", True, partial(_greet, name, model))]
        if name and model
        else []
    )
    for probe in probes_of([endpoint for endpoint in hosted_endpoints(settings) if not endpoint.missing()]):
        calls.append(_Call(probe.name, probe.action, probe.success, probe.is_billable, partial(probe.run, settings)))
    if not calls:
        return [Finding("live calls", "absent", "No model or service is ready to be called.")]
    lines = (f"  {call.name}: {call.action}{' (may be billed)' * call.is_billable}" for call in calls)
    say("\n".join(["Making one small call to each of these:", *lines]))
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(_finding, calls))


def _greet(name: str, model: Model) -> None:
    try:
        model.invoke("Reply with the one word OK.")
    except Exception as error:
        raise host_failure(name, error) from None


def _finding(call: _Call) -> Finding:
    try:
        call.make()
    except Exception as error:  # one service's fault must not hide the rest
        return Finding(call.name, "problem", explain(error))
    return Finding(call.name, "ok", call.success)
