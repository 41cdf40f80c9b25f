"""Running an async provider on its caller's event loop, so that it cannot stall or end that loop.

Its clients and locks belong to that loop, so it cannot be given another. Its tasks therefore live on the loop, but
their steps, the code between two awaits, run on the job's thread. The loop stands still for each step, so the provider
sees ordinary asyncio. If a step takes long, the loop goes on, and the step must ask for it before using it again.
"""

import asyncio
import threading
from collections.abc import Awaitable, Coroutine, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from omniio_langgraph.execution.async_step import Step
from omniio_langgraph.execution.job import Stopped

POLL_SECONDS = 0.01  # while a step blocks. A shorter step is not worth a rest either


class Escaped(Exception):
    """Carries a SystemExit or the like, which would end the loop if a task raised it."""


class AsyncCall:
    """One job's coroutine, with the tasks that it starts."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop, self._thread = loop, threading.current_thread()
        self._steps: SimpleQueue[Step | None] = SimpleQueue()
        self._helpers = ThreadPoolExecutor(32, "omniio-job")  # the loop's own are few, and every graph needs them
        self._task: asyncio.Task[Any] | None = None
        self._running: Step | None = None
        self._stopped = self._is_over = False

    def result(self, awaitable: Awaitable[Any]) -> Any:
        """Call this on the thread that made the object. Raises what the provider raised, or CancelledError."""
        outcome: Future[Any] = Future()

        async def call() -> None:
            try:
                outcome.set_result(await awaitable)
            except (asyncio.CancelledError, GeneratorExit):
                raise
            except BaseException as error:
                outcome.set_exception(error)

        def start() -> None:
            self._task = self._new_task(self._loop.get_task_factory(), self._loop, call())
            self._task.add_done_callback(self._end)
            self._cancel_when_free()

        self._loop.call_soon_threadsafe(start)
        while not self._loop.is_closed():
            with suppress(Empty):
                if not (step := self._steps.get(timeout=1)):
                    break
                step.run(self._loop)
        self._helpers.shutdown(wait=self._stopped, cancel_futures=self._stopped)  # so that it counts as abandoned
        if not outcome.done():
            raise CancelledError
        if isinstance(error := outcome.exception(), Escaped):
            raise error.args[0]
        return outcome.result()

    def cancel(self) -> None:
        """From any thread."""
        self._stopped = True
        with suppress(RuntimeError):  # the loop is closed
            self._loop.call_soon_threadsafe(self._cancel_when_free)

    def _end(self, _: object = None) -> None:
        self._is_over = True
        self._steps.put(None)

    def _cancel_when_free(self) -> None:
        """A step that blocks is left to end, so that the provider can then clean up on the loop."""
        if self._stopped and self._task and self._running:
            self._loop.call_later(POLL_SECONDS, self._cancel_when_free)
        elif self._stopped and self._task:
            self._task.cancel()

    def _new_task(self, factory: Any, loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> Any:
        driven = self._drive(coroutine)
        task = factory(loop, driven, **options) if factory else asyncio.Task(driven, loop=loop, **options)
        task.add_done_callback(partial(_close, coroutine))
        return task

    async def _drive(self, coroutine: Coroutine[Any, Any, Any]) -> Any:
        """Does for a coroutine what its task would."""
        context = copy_context()
        thrown: BaseException | None = None
        while True:
            try:
                while self._running and self._has_thread():
                    await asyncio.sleep(POLL_SECONDS)
            except asyncio.CancelledError as error:
                thrown = error
                continue
            resume = partial(coroutine.throw, thrown) if thrown else partial(coroutine.send, None)
            cancelled = await self._take(step := Step(partial(context.run, resume)))
            if isinstance(step.error, StopIteration):
                return step.error.value
            if step.error:
                raise _fit_for_a_task(step.error)
            try:
                if cancelled and not (step.awaited is not None and step.awaited.cancel()):
                    raise cancelled
                await (asyncio.sleep(0) if step.awaited is None else step.awaited)
                thrown = None
            except GeneratorExit:
                raise
            except BaseException as error:
                thrown = error

    def _has_thread(self) -> bool:
        """Not for a task that outlives the job, nor for one that starts eagerly within a step."""
        return not self._is_over and threading.current_thread() is not self._thread

    async def _take(self, step: Step) -> asyncio.CancelledError | None:
        """Gives a cancellation that came meanwhile, and still stands."""
        if not self._has_thread():
            step.run_here()
            return None
        self._running, cancelled, rest = step, None, 0.0
        try:
            with self._loop_lent():
                self._steps.put(step)
                rest = step.hold_loop()
            while not step.done or rest > POLL_SECONDS:
                try:
                    await asyncio.sleep(max(rest, POLL_SECONDS))  # other tasks get as long as the step had
                except asyncio.CancelledError as error:
                    cancelled = error
                if cancelled and self._stopped and not step.done:  # as when `asyncio.run` ends
                    self._end()
                    raise cancelled
                rest = 0
                if step.wants_loop:
                    with self._loop_lent():
                        rest = step.hold_loop()
        finally:
            self._running = None
            step.go_on_alone()
        task = asyncio.current_task()
        return cancelled if task and task.cancelling() else None

    @contextmanager
    def _loop_lent(self) -> Iterator[None]:
        """Only the provider runs in this block, so whatever is started in it is the provider's."""
        loop: Any = self._loop
        factory, debug, in_executor = loop.get_task_factory(), loop.get_debug(), loop.run_in_executor
        own = vars(loop).get("run_in_executor")
        loop.set_task_factory(partial(self._new_task, factory))
        loop.run_in_executor = lambda pool, *call: in_executor(pool or self._helpers, *call)
        if debug:  # which checks the thread
            loop.set_debug(False)
        try:
            yield
        finally:
            loop.set_task_factory(factory)
            del loop.run_in_executor
            if own:
                loop.run_in_executor = own
            if debug:
                loop.set_debug(True)


def _fit_for_a_task(error: BaseException) -> BaseException:
    if isinstance(error, Stopped):
        return asyncio.CancelledError()
    return error if isinstance(error, Exception | asyncio.CancelledError) else Escaped(error)


def _close(coroutine: Coroutine[Any, Any, Any], _: object) -> None:
    """One that was cancelled before its first step would warn that it was never awaited."""
    with suppress(ValueError, RuntimeError):  # it is still blocking
        coroutine.close()
