"""A coroutine's code between two awaits, run on a job's thread while the event loop stands still."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from types import FrameType
from typing import Any

HOLD_SECONDS = 0.1  # the longest that the loop stands still. asyncio itself calls a longer step slow
EXTRA_HOLDS = 3  # for a step that is in the middle of the loop's own code
ASKING_SECONDS = 5  # past this, the loop may be waiting for a lock that the step holds
# Code that takes for granted that nothing else runs on the loop.
_LOOP_CODE = ("asyncio", "_asyncio", "uvloop", "anyio", "sniffio", "aiohttp", "httpcore._async")


class Step:
    def __init__(self, resume: Callable[[], Any]) -> None:
        self.awaited: asyncio.Future[Any] | None = None
        self.error: BaseException | None = None
        self.done = self.wants_loop = False
        self._resume, self._hooks = resume, sys.get_asyncgen_hooks()
        self._has_loop, self._alone, self._thread = True, False, 0
        self._ended: SimpleQueue[None] = SimpleQueue()
        self._granted: SimpleQueue[None] = SimpleQueue()

    def run_here(self) -> None:
        try:
            if (awaited := self._resume()) is not None:
                awaited._asyncio_future_blocking = False  # as the protocol of futures asks of whoever receives one
            self.awaited = awaited
        except BaseException as error:
            self.error = error

    def run(self, loop: asyncio.AbstractEventLoop) -> None:
        """On the job's thread."""
        self._thread, profiler = threading.get_ident(), sys.getprofile()
        sys.set_asyncgen_hooks(*self._hooks)
        asyncio._set_running_loop(loop)
        sys.setprofile(self._before_call)
        try:
            self.run_here()
        finally:
            sys.setprofile(profiler)
            asyncio._set_running_loop(None)
            self.done = True
            self._ended.put(None)

    def hold_loop(self) -> float:
        """On the loop's thread: wait a moment for the step to end. Gives the seconds that this took."""
        began, self._has_loop = time.monotonic(), True
        if self.wants_loop:
            self.wants_loop = False
            self._granted.put(None)
        for _ in range(1 + EXTRA_HOLDS):
            with suppress(Empty):
                self._ended.get(timeout=HOLD_SECONDS)
            if self.done or not self._is_in_loop_code():
                break
        self._has_loop = False
        return time.monotonic() - began

    def go_on_alone(self) -> None:
        """The loop will not be held for it again."""
        self._alone = True
        self._granted.put(None)

    def _is_in_loop_code(self) -> bool:
        frame = sys._current_frames().get(self._thread)
        while frame and frame.f_globals is globals():
            frame = frame.f_back
        return bool(frame and _module_of(frame).startswith(_LOOP_CODE))

    def _before_call(self, frame: FrameType, event: str, function: Any) -> None:
        if self._has_loop or self._alone:
            return
        if event == "c_call":
            module = function.__module__ or type(function.__self__).__module__
        else:
            module = _module_of(frame) if event == "call" else ""
        if module.startswith(_LOOP_CODE):
            self.wants_loop = True
            try:
                self._granted.get(timeout=ASKING_SECONDS)
            except Empty:
                self._alone, self.wants_loop = True, False


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
