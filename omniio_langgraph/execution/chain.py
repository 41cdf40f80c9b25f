"""Reuse by signature, else each provider in turn. Failure is returned, never raised."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.attempt import Progress
from omniio_langgraph.execution.order import Order
from omniio_langgraph.execution.provider import EMBEDDED, Provider
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.execution.workers import Workers
from omniio_langgraph.registry.results import Slot, Stored
from omniio_langgraph.registry.thread import Thread


@dataclass
class Run:
    """How one order went."""

    status: Literal["done", "reused", "failed"] = "failed"
    provider: str | None = None
    started: float | None = None
    stored: Stored | None = None
    reasons: list[str] = field(default_factory=list)  # one for each provider that gave nothing


def slot_for(order: Order, provider: Provider, thread: Thread, shared: bool) -> Slot:
    return Slot(thread, order.signatures(provider), shared)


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
    if any(provider.billable for provider in chain[1:]) and (
        waiting := await asyncio.to_thread(_with_remote_job, order, chain, thread)
    ):
        run.reasons.append(f"An earlier run had left a job with {waiting.name}, which was therefore asked first.")
        chain = [waiting, *(provider for provider in chain if provider is not waiting)]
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


def _with_remote_job(order: Order, chain: Sequence[Provider], thread: Thread) -> Provider | None:
    """A fallback whose job is already paid for. It goes first, or the first choice would be paid as well."""
    paid = (provider for provider in chain[1:] if provider.billable and not provider.lacks())
    return next((one for one in paid if slot_for(order, one, thread, False).remote_job() is not None), None)


def _reason(provider: Provider, error: Exception, billed: bool) -> str:
    cause = explain(error).strip()
    cause += "" if cause.endswith((".", "?", "!")) else "."
    if billed and "billed" not in cause:
        cause += " The call may have been billed, so it was not repeated. Ask again to retry."
    if provider.name == EMBEDDED:
        return cause[0].upper() + cause[1:] if cause.split()[0].isalpha() else cause  # not an address or a file's name
    return cause if cause.lower().startswith(provider.name.lower()) else f"{provider.name}: {cause}"
