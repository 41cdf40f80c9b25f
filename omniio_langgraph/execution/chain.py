"""Reuse by signature, else each provider in turn. Failure is returned, never raised."""

import asyncio
import time
from collections.abc import Sequence

from omniio_langgraph.errors import Declined, ProviderError
from omniio_langgraph.execution.control import Listeners
from omniio_langgraph.execution.job_spec import JobSpec
from omniio_langgraph.execution.naming import renamed
from omniio_langgraph.execution.provider import EMBEDDED, Provider
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.execution.signing import cache_for
from omniio_langgraph.execution.task_result import TaskResult, TaskStatus, new_result
from omniio_langgraph.execution.workers import Workers
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.results import CacheEntry, StoredResult
from omniio_langgraph.registry.thread import Thread


def find_stored(
    spec: JobSpec, chain: Sequence[Provider], thread: Thread, shared: bool
) -> tuple[Provider, StoredResult] | None:
    """A result that needs no call. A revision keeps even a fallback's; a new request tries the first choice again."""
    for provider in chain:
        if stored := cache_for(spec, provider, thread, shared).find():
            return provider, stored
        if not spec.revision and not provider.lacks():
            break
    return None


async def run_chain(
    spec: JobSpec, chain: Sequence[Provider], thread: Thread, shared: bool, workers: Workers, listeners: Listeners
) -> tuple[TaskResult, list[Asset]]:
    """The task's result, and the records of the assets that it names."""
    starts: list[float] = []  # when each provider began, once its turn in the queue had come
    reasons: list[str] = []  # one for each provider that gave nothing

    async def finish(
        status: TaskStatus, provider: Provider, stored: StoredResult | None
    ) -> tuple[TaskResult, list[Asset]]:
        if stored and (spec.naming or stored.own_names):
            stored = await asyncio.to_thread(renamed, stored, spec, thread)
        result = new_result(spec.task_id, spec.skill, spec.wave, status, stored, None if stored else " ".join(reasons))
        report, now = result["report"], time.time()
        report["provider"], report["started"], report["finished"] = provider.name, min(starts, default=now), now
        if stored and reasons:
            fallback = "the embedded provider" if provider.name == EMBEDDED else provider.name
            report["notices"].insert(0, f"{spec.skill} fell back to {fallback}. {' '.join(reasons)}")
        return result, stored.outputs + stored.extras if stored else []

    def look_up(provider: Provider, cache: CacheEntry) -> tuple[StoredResult | None, str | None]:
        return cache.find(), provider.lacks()

    if spec.revision and (kept := await asyncio.to_thread(find_stored, spec, chain, thread, shared)):
        return await finish("reused", *kept)
    if any(provider.billable for provider in chain[1:]) and (
        waiting := await asyncio.to_thread(_with_remote_job, spec, chain, thread)
    ):
        reasons.append(f"An earlier run had left a job with {waiting.name}, which was therefore asked first.")
        chain = [waiting, *(provider for provider in chain if provider is not waiting)]
    for provider in chain:
        cache = cache_for(spec, provider, thread, shared)
        try:
            stored, lacks = await asyncio.to_thread(look_up, provider, cache)
            if stored:
                return await finish("reused", provider, stored)
            if lacks:
                raise ProviderError(lacks)
            return await finish("done", provider, await workers.run(spec, provider, cache, starts.append, listeners))
        except Declined as error:
            reasons.append(explain(error))
            break
        except Exception as error:
            billed = isinstance(error, ProviderError) and error.maybe_billed
            reasons.append(_reason(provider, error, billed))
            if billed:
                break
    return await finish("failed", provider, None)


def _with_remote_job(spec: JobSpec, chain: Sequence[Provider], thread: Thread) -> Provider | None:
    """A fallback whose job is already paid for. It goes first, or the first choice would be paid as well."""
    paid = (provider for provider in chain[1:] if provider.billable and not provider.lacks())
    return next((one for one in paid if cache_for(spec, one, thread, False).remote_job() is not None), None)


def _reason(provider: Provider, error: Exception, billed: bool) -> str:
    cause = explain(error).strip()
    cause += "" if cause.endswith((".", "?", "!")) else "."
    if billed and "billed" not in cause:
        cause += " The call may have been billed, so it was not repeated. Ask again to retry."
    if provider.name == EMBEDDED:
        return cause[0].upper() + cause[1:] if cause.split()[0].isalpha() else cause  # not an address or a file's name
    return cause if cause.lower().startswith(provider.name.lower()) else f"{provider.name}: {cause}"
