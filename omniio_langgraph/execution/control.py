"""Cancelling a running job, and hearing of its progress."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass
from typing import Any

from omniio_langgraph.execution.job import Stopped
from omniio_langgraph.execution.loop import background_loop
from omniio_langgraph.execution.secrecy import scrub


@dataclass(frozen=True)
class Listeners:
    """Who hears from a running job. Each may be called from any thread."""

    progress: Callable[[str, float | None], None]
    text: Callable[[str], None] | None = None


class JobControl:
    """Shared by a waiting task and its worker. Sent to another process, it arrives disconnected."""

    def __init__(self, loop: asyncio.AbstractEventLoop | None = None, listeners: Listeners | None = None) -> None:
        self._loop, self._listeners = loop, listeners
        self._stopped: Stopped | None = None
        self._running: Future[Any] | None = None

    def __reduce__(self) -> tuple[type["JobControl"], tuple[()]]:
        return JobControl, ()

    def stop(self, *, timed_out: bool) -> None:
        self._stopped = Stopped(timed_out=timed_out)
        if self._running:
            self._running.cancel()

    def progress(self, message: str, fraction: float | None) -> None:
        if self._stopped:
            raise self._stopped
        if self._listeners:
            self._listeners.progress(scrub(message), fraction)

    def stream_text(self, so_far: str) -> None:
        if self._listeners and self._listeners.text and not self._stopped:
            self._listeners.text(so_far)

    def wait_for(self, awaitable: Awaitable[Any]) -> Any:
        """An async provider runs on the caller's loop, where its clients and locks were made."""

        async def call() -> Any:
            try:
                return await awaitable
            except Stopped:
                raise asyncio.CancelledError from None

        self._running = asyncio.run_coroutine_threadsafe(call(), self._loop or background_loop())
        if self._stopped:
            self._running.cancel()
        try:
            return self._running.result()
        except CancelledError:
            if self._stopped:
                raise
            raise RuntimeError("something that it awaited was cancelled") from None
