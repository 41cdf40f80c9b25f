"""Progress, as custom stream events."""

import asyncio
import contextvars
from contextlib import suppress
from functools import partial
from typing import Any

from langgraph.config import get_stream_writer

from omniio_langgraph.execution.control import Progress

PROGRESS_STEP = 0.05  # a renderer may report every frame


def announce(event: str, **facts: Any) -> None:
    get_stream_writer()({"type": f"omniio.{event}", **facts})


def progress_of(task_id: str) -> Progress:
    """A reporter that a provider can call from any thread, as often as it likes."""
    loop, context = asyncio.get_running_loop(), contextvars.copy_context()
    last: tuple[str, float] | None = None

    def report(message: str, fraction: float | None) -> None:
        nonlocal last
        if last and last[0] == message and abs((fraction or 0) - last[1]) < PROGRESS_STEP:
            return
        last = message, fraction or 0
        with suppress(RuntimeError):  # the run has ended and its loop is closed
            event = partial(announce, "progress", id=task_id, message=message, fraction=fraction)
            loop.call_soon_threadsafe(event, context=context)

    return report
