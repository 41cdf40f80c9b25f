"""Progress as custom stream events, and an answer's words as they come."""

import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from langgraph.config import get_stream_writer

from omniio_langgraph.execution.control import Listeners
from omniio_langgraph.harness.reply.message import stream_words

PROGRESS_STEP = 0.05  # a renderer may report every frame


def announce(event: str, **facts: Any) -> None:
    get_stream_writer()({"type": f"omniio.{event}", **facts})


class TaskEvents:
    """What a provider reports, from any thread and as often as it likes, passed on to the graph's streams."""

    def __init__(self, task_id: str, turn_id: str, *, is_the_reply: bool) -> None:
        self._task_id, self._turn_id = task_id, turn_id
        self._loop, self._context = asyncio.get_running_loop(), contextvars.copy_context()
        self._last: tuple[str, float] | None = None
        self.listeners = Listeners(self._progress, self._text if is_the_reply else None)
        self.streamed = ""

    def _progress(self, message: str, fraction: float | None) -> None:
        if not self._last or self._last[0] != message or abs((fraction or 0) - self._last[1]) >= PROGRESS_STEP:
            self._last = message, fraction or 0
            self._send(partial(announce, "progress", id=self._task_id, message=message, fraction=fraction))

    def _text(self, so_far: str) -> None:
        """A stream can only grow, so a second draft is passed on only where it goes on from the first."""
        if so_far.startswith(self.streamed) and (words := so_far.removeprefix(self.streamed)):
            self.streamed = so_far
            self._send(partial(stream_words, words, self._turn_id))

    def _send(self, event: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the run has ended and its loop is closed
            self._loop.call_soon_threadsafe(event, context=self._context)
