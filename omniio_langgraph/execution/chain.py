"""Reuse by signature, else each provider in turn. Failure is returned, never raised."""

import asyncio
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from omniio_langgraph.errors import OmniError, ProviderError
from omniio_langgraph.execution.attempt import Progress
from omniio_langgraph.execution.order import Order
from omniio_langgraph.execution.provider import EMBEDDED, Provider
from omniio_langgraph.execution.secrecy import scrub
from omniio_langgraph.execution.workers import Workers
from omniio_langgraph.registry.records import Thread
from omniio_langgraph.registry.results import Slot, Stored

log = logging.getLogger("omniio_langgraph")
CAUSE_LENGTH = 600  # a foreign exception can carry a whole response body


@dataclass
class Run:
    """How one order went."""

    status: Literal["done", "reused", "failed"] = "failed"
    provider: str | None = None
    started: float | None = None
    stored: Stored | None = None
    reasons: list[str] = field(default_factory=list)  # one for each provider that gave nothing


def slot_for(order: Order, provider: Provider, thread: Thread, shared: bool) -> Slot:
    return Slot(thread, order.signature(provider), shared)


def find_stored(
    order: Order, chain: Sequence[Provider], thread: Thread, shared: bool
) -> tuple[Provider, Stored] | None:
    """A result that needs no call. A revision keeps even a fallback's; a new request tries the first choice again."""
    for provider in chain:
        if stored := slot_for(order, provider, thread, shared).find():
            return provider, stored
        if not order.revision and not provider.lacks():
            break
    return None


async def run_chain(
    order: Order, chain: Sequence[Provider], thread: Thread, shared: bool, workers: Workers, report: Progress
) -> Run:
    run = Run()

    def started(moment: float) -> None:
        run.started = run.started or moment

    def look_up(provider: Provider, slot: Slot) -> tuple[Stored | None, str | None]:
        return slot.find(), provider.lacks()

    if order.revision and (kept := await asyncio.to_thread(find_stored, order, chain, thread, shared)):
        return Run("reused", kept[0].name, time.time(), kept[1])
    for provider in chain:
        run.provider, slot = provider.name, slot_for(order, provider, thread, shared)
        try:
            run.stored, lacks = await asyncio.to_thread(look_up, provider, slot)
            if run.stored:
                run.status = "reused"
                break
            if lacks:
                raise ProviderError(lacks)
            run.stored = await workers.run(order, provider, slot, started, report)
            run.status = "done"
            break
        except Exception as error:
            billed = isinstance(error, ProviderError) and error.maybe_billed
            run.reasons.append(_reason(provider, error, billed))
            if billed:
                break
    started(time.time())
    return run


def explain(error: Exception) -> str:
    """An exception as a sentence that is safe to store."""
    if isinstance(error, OmniError):
        return scrub(str(error))
    log.debug("Unexpected failure", exc_info=error)
    if isinstance(error, OSError) and error.errno and error.strerror and not isinstance(error, ConnectionError):
        place = f" ({error.filename})" if error.filename else ""
        return scrub(f"{error.strerror}{place}. Check the free space and permissions of the workspace.")
    return scrub(f"{type(error).__name__}: {error}")[:CAUSE_LENGTH]


def _reason(provider: Provider, error: Exception, billed: bool) -> str:
    cause = explain(error).strip()
    cause += "" if cause.endswith((".", "?", "!")) else "."
    if billed and "billed" not in cause:
        cause += " The call may have been billed, so it was not repeated. Ask again to retry."
    if provider.name == EMBEDDED:
        return cause[0].upper() + cause[1:]
    return cause if cause.lower().startswith(provider.name.lower()) else f"{provider.name}: {cause}"
