"""Which paid calls share the cap, and what a turn has used."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from langchain_core.messages.ai import UsageMetadata

from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.state import Turn, Usage
from omniio_langgraph.providers.model.usage import total_usage
from omniio_langgraph.registry.spending import Budget, budget_key, paid_key
from omniio_langgraph.registry.thread import Thread

ONE_MESSAGE = "for one message"
_shared: ContextVar[list[str] | None] = ContextVar("omniio_budget", default=None)


def open_budget(thread: Thread, name: str, scope: str = ONE_MESSAGE) -> list[str]:
    """Its key and its scope, as a state holds them. Within `sharing`, it is the one that is shared."""
    return _shared.get() or [budget_key(thread, name), scope]


@contextmanager
def sharing(budget: list[str] | None) -> Iterator[None]:
    """Every turn that starts within, however deep in tools and sub-agents, counts its paid calls here."""
    token = _shared.set(budget or _shared.get())
    try:
        yield
    finally:
        _shared.reset(token)


def budget_of(harness: Harness, thread: Thread, turn_id: str, opened: Sequence[str] | None) -> Budget | None:
    """None with no cap. A turn that an earlier release began has opened none."""
    key, scope = opened or (budget_key(thread, turn_id), ONE_MESSAGE)
    cap = harness.settings.max_billable_calls
    return None if cap is None else Budget(harness.workspace, key, cap, scope)


def past_the_cap(harness: Harness, turn: Turn, calls: int) -> str:
    """Why so many more paid calls cannot be made, if they cannot."""
    if not calls or not (budget := budget_of(harness, harness.thread_of(turn), turn["id"], turn.get("budget"))):
        return ""
    spent = max(budget.spent(), turn.get("billed", 0))
    if spent + calls <= budget.cap:
        return ""
    made = f", with the {spent} already made {budget.scope}," if spent else ""
    return f"This needs {spent + calls} billable calls{made} and `max_billable_calls` is {budget.cap}"


def paid_calls(harness: Harness, turn: Turn) -> int:
    with suppress(OSError):  # the tasks have reported a workspace that cannot be read
        return turn.get("paid_before", 0) + len(harness.workspace.names(paid_key(harness.thread_of(turn), turn["id"])))
    return 0


def with_model_calls(turn: Turn, calls: int, *tokens: UsageMetadata | None) -> Turn:
    return turn | {"model_calls": turn.get("model_calls", 0) + calls, "usage": total_usage(turn.get("usage"), *tokens)}


def usage_of(harness: Harness, turn: Turn) -> Usage:
    tokens: Mapping[str, Any] = turn.get("usage") or {}
    return Usage(
        model_calls=turn.get("model_calls", 0),
        input_tokens=tokens.get("input_tokens", 0),
        output_tokens=tokens.get("output_tokens", 0),
        paid_calls=paid_calls(harness, turn),
    )
