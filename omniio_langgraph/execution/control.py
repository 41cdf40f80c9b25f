"""Stopping a running job, timing it, and hearing of its progress."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from omniio_langgraph.execution.async_provider import AsyncCall
from omniio_langgraph.execution.interrupting import interrupt
from omniio_langgraph.execution.job import Stopped
from omniio_langgraph.execution.loop import background_loop
from omniio_langgraph.execution.secrecy import scrub
from omniio_langgraph.media.scratch import remove_scratch
from omniio_langgraph.media.stopping import Stop

T = TypeVar("T")
STOP_SECONDS = 1.5  # for built-in work to end. Its scratch folder is then removed from under it


@dataclass(frozen=True)
class Listeners:
    """Who hears from a running job. Each may be called from any thread."""

    progress: Callable[[str, float | None], None]
    text: Callable[[str], None] | None = None


class JobControl:
    """Shared by a waiting task and its worker. Sent to an executor's process, it arrives disconnected."""

    def __init__(self, loop: asyncio.AbstractEventLoop | None = None, listeners: Listeners | None = None) -> None:
        self._loop, self._listeners = loop, listeners
        self._stop = Stop()
        self._end_work: Callable[[], None] | None = None
        self._began, self._paused = time.monotonic(), 0.0

    def __reduce__(self) -> tuple[type["JobControl"], tuple[()]]:
        return JobControl, ()

    def stop(self, *, timed_out: bool) -> None:
        self._stop.cause = Stopped(timed_out=timed_out)
        if end_work := self._end_work:
            threading.Thread(target=end_work, name="omniio-stop", daemon=True).start()

    def check(self) -> None:
        if self._stop.cause:
            raise self._stop.cause

    @property
    def seconds(self) -> float:
        """That count against the time limit."""
        return (self._paused or time.monotonic()) - self._began

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        self._paused = time.monotonic()
        try:
            yield
        finally:
            self._began, self._paused = self._began + time.monotonic() - self._paused, 0

    def progress(self, message: str, fraction: float | None) -> None:
        self.check()
        if self._listeners:
            self._listeners.progress(scrub(message), fraction)

    def stream_text(self, so_far: str) -> None:
        if self._listeners and self._listeners.text and not self._stop.cause:
            self._listeners.text(so_far)

    def wait_for(self, awaitable: Awaitable[Any]) -> Any:
        """An async provider runs on the caller's loop, where its clients and locks were made."""
        call = AsyncCall(self._loop or background_loop())
        self._end_work = call.cancel
        if self._stop.cause:
            call.cancel()
        try:
            return call.result(awaitable)
        except CancelledError:
            if self._stop.cause:
                raise
            raise RuntimeError("something that it awaited was cancelled") from None

    def run_built_in(self, work: Callable[[], T], scratch: Path, *, on_this_thread: bool) -> T:
        """Our own work is ended by force if need be, which nobody else's was written to expect."""
        ended = threading.Event()
        thread = threading.get_ident() if on_this_thread else None
        self._end_work = partial(self._force, thread, scratch, ended)
        try:
            self.check()
            with self._stop.heeded():
                return _interruptible(work)
        finally:
            self._end_work = None
            ended.set()

    def _force(self, thread: int | None, scratch: Path, ended: threading.Event) -> None:
        def has_ended(seconds: float) -> bool:
            self._stop.end_waits()
            return ended.wait(seconds)

        (clearing := threading.Timer(STOP_SECONDS, remove_scratch, [scratch])).start()
        if thread:
            interrupt(thread, _interruptible.__code__, has_ended)
        if has_ended(STOP_SECONDS):
            clearing.cancel()


def _interruptible(work: Callable[[], T]) -> T:
    return work()
