"""Running attempts side by side, within the limits on number and time."""

import asyncio
import contextvars
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import nullcontext, suppress
from functools import partial
from weakref import WeakKeyDictionary

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.attempt import attempt
from omniio_langgraph.execution.control import JobControl, Listeners
from omniio_langgraph.execution.job import Stopped
from omniio_langgraph.execution.job_spec import JobSpec
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.registry.results import CacheEntry, StoredResult

CANCEL_GRACE_SECONDS = 5  # for a billable provider to cancel its remote job


class Workers:
    def __init__(self, settings: Settings, executor: Executor | None) -> None:
        self._settings, self._executor = settings, executor
        self._semaphores: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[object, asyncio.Semaphore]]
        self._semaphores = WeakKeyDictionary()

    async def run(
        self,
        spec: JobSpec,
        provider: Provider,
        cache: CacheEntry,
        started: Callable[[float], None],
        listeners: Listeners,
    ) -> StoredResult:
        """The time limit starts once the provider has a place, not while it queues for one."""
        own_limit = self._semaphore(provider.name, provider.concurrency) if provider.concurrency else nullcontext()
        async with own_limit, self._semaphore(None, self._settings.max_concurrency):
            started(time.time())
            control = JobControl(asyncio.get_running_loop(), listeners)
            work = partial(attempt, spec, provider, cache, self._settings, control)
            executor = None if provider.in_process else self._executor
            future = asyncio.wrap_future(executor.submit(work) if executor else _on_own_thread(work))
            seconds = provider.timeout_seconds or self._settings.timeout_seconds
            try:
                done, _ = await asyncio.wait([future], timeout=seconds)
            except asyncio.CancelledError:
                control.stop(timed_out=False)
                if provider.billable:
                    await asyncio.wait([future], timeout=CANCEL_GRACE_SECONDS)
                _abandon(future)
                raise
            if not done:
                control.stop(timed_out=True)
                _abandon(future)
                cause = f"it gave no result in {seconds:g} s. Raise `timeout_seconds` if it needs longer."
                raise ProviderError(cause, maybe_billed=provider.billable)
            if future.cancelled():
                raise ProviderError("its work was cancelled.", maybe_billed=provider.billable)
            return future.result()

    def _semaphore(self, name: str | None, places: int) -> asyncio.Semaphore:
        for closed in [loop for loop in list(self._semaphores) if loop.is_closed()]:
            self._semaphores.pop(closed, None)  # a semaphore holds its loop, so the weak key alone would never let go
        return self._semaphores.setdefault(asyncio.get_running_loop(), {}).setdefault(
            (name, places), asyncio.Semaphore(places)
        )


def _abandon(future: asyncio.Future[StoredResult]) -> None:
    if not future.cancel() and not future.cancelled():
        future.exception()  # read, so that asyncio does not log it


def _on_own_thread(work: Callable[[], StoredResult]) -> Future[StoredResult]:
    """A daemon thread, not a pool: a provider that hangs must neither hold a place nor keep the process alive."""
    future: Future[StoredResult] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        except (Stopped, SystemExit) as error:
            with suppress(Exception):
                future.set_exception(ProviderError(f"it stopped with {type(error).__name__}."))

    threading.Thread(target=contextvars.copy_context().run, args=[run], name="omniio-job", daemon=True).start()
    return future
