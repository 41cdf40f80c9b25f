"""Running attempts side by side, within the limits on number and time."""

import asyncio
import contextvars
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import nullcontext
from functools import partial
from weakref import WeakKeyDictionary

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.abandoned import Abandoned, Who
from omniio_langgraph.execution.attempt import attempt
from omniio_langgraph.execution.control import STOP_SECONDS, JobControl, Listeners
from omniio_langgraph.execution.job_spec import JobSpec
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.registry.results import CacheEntry, StoredResult

CANCEL_GRACE_SECONDS = 5  # for a billable provider to cancel its remote job
SHORTEST_WAIT_SECONDS = 0.05


class Workers:
    def __init__(self, settings: Settings, executor: Executor | None) -> None:
        self._settings, self._executor = settings, executor
        self._semaphores: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[object, asyncio.Semaphore]]
        self._semaphores = WeakKeyDictionary()
        self._abandoned = Abandoned(settings.max_concurrency)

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
            await self._abandoned.make_room(who := (spec.skill, provider.name))
            started(time.time())
            control = JobControl(asyncio.get_running_loop(), listeners)
            running = self._start(spec, provider, cache, control)
            future = asyncio.wrap_future(running)
            seconds = provider.timeout_seconds or self._settings.timeout_seconds
            try:
                while not future.done() and control.seconds < seconds:
                    await asyncio.wait([future], timeout=max(seconds - control.seconds, SHORTEST_WAIT_SECONDS))
            except asyncio.CancelledError:
                await self._stop(who, provider, control, running, future, timed_out=False)
                raise
            if not future.done():
                await self._stop(who, provider, control, running, future, timed_out=True)
                cause = f"it gave no result in {seconds:g} s. Raise `timeout_seconds` if it needs longer."
                raise ProviderError(cause, maybe_billed=provider.billable)
            error = None if future.cancelled() else future.exception()
            if future.cancelled() or isinstance(error, asyncio.CancelledError):
                raise ProviderError("its work was cancelled.", maybe_billed=provider.billable)
            if isinstance(error, BrokenExecutor):
                raise ProviderError(_broken(error), maybe_billed=provider.billable)
            return future.result()

    def _start(self, spec: JobSpec, provider: Provider, cache: CacheEntry, control: JobControl) -> Future[StoredResult]:
        if provider.in_process or not self._executor:
            return _on_own_thread(partial(attempt, spec, provider, cache, self._settings, control))
        settings = self._settings.model_copy(update={"isolation": "thread"})  # its workers start none of their own
        try:
            return self._executor.submit(partial(attempt, spec, provider, cache, settings, control))
        except RuntimeError as error:  # broken, or shut down
            raise ProviderError(_broken(error)) from None

    async def _stop(
        self,
        who: Who,
        provider: Provider,
        control: JobControl,
        running: Future[StoredResult],
        future: asyncio.Future[StoredResult],
        *,
        timed_out: bool,
    ) -> None:
        control.stop(timed_out=timed_out)
        try:
            if provider.built_in and (provider.in_process or not self._executor):
                await asyncio.wait([future], timeout=STOP_SECONDS + SHORTEST_WAIT_SECONDS)
            elif provider.billable and not timed_out:
                await asyncio.wait([future], timeout=CANCEL_GRACE_SECONDS)
        finally:
            self._abandoned.add(who, running)
            if not future.cancel() and not future.cancelled():
                future.exception()  # read, so that asyncio does not log it

    def _semaphore(self, name: str | None, places: int) -> asyncio.Semaphore:
        for closed in [loop for loop in list(self._semaphores) if loop.is_closed()]:
            self._semaphores.pop(closed, None)  # a semaphore holds its loop, so the weak key alone would never let go
        return self._semaphores.setdefault(asyncio.get_running_loop(), {}).setdefault(
            (name, places), asyncio.Semaphore(places)
        )


def _broken(error: BaseException) -> str:
    return (
        f"The executor that was given to the graph is broken or shut down ({type(error).__name__}). Build the graph "
        'with a new one. Built-in providers need none: isolation = "process" replaces a worker that dies.'
    )


def _on_own_thread(work: Callable[[], StoredResult]) -> Future[StoredResult]:
    """A daemon thread, not a pool: a provider that hangs must neither hold a place nor keep the process alive."""
    future: Future[StoredResult] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        except BaseException as error:
            future.set_exception(ProviderError(f"it stopped with {type(error).__name__}."))

    threading.Thread(target=contextvars.copy_context().run, args=[run], name="omniio-job", daemon=True).start()
    return future
