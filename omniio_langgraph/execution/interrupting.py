"""Ending a built-in provider's work on a thread, where its job has been stopped and it has not noticed."""

import ctypes
import sys
import time
import traceback
from collections.abc import Callable
from types import CodeType

from omniio_langgraph.execution.job import Stopped

NOTICE_SECONDS = 0.5  # for the work to reach a check of its own, or to clean up after an interruption
LOOK_SECONDS = 0.02
TRIES_SECONDS = 600  # a thread that is in native code for longer is left to itself
# An exception in these could leave a lock held for the whole process.
_DELICATE = ("threading", "queue", "logging", "concurrent", "contextlib", "weakref", "filelock")


def interrupt(thread: int, within: CodeType, has_ended: Callable[[float], bool]) -> None:
    """Raise Stopped in a thread, as Ctrl-C would, for as long as it runs `within`. Native code must return first."""
    pause, deadline = NOTICE_SECONDS, time.monotonic() + TRIES_SECONDS
    while not has_ended(pause) and time.monotonic() < deadline:
        pause = LOOK_SECONDS
        if _can_be_interrupted(thread, within):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stopped))
            pause = NOTICE_SECONDS


def _can_be_interrupted(thread: int, within: CodeType) -> bool:
    if not (top := sys._current_frames().get(thread)):
        return False
    frames = [frame for frame, _ in traceback.walk_stack(top)]
    modules = [str(frame.f_globals.get("__name__")).partition(".")[0] for frame in frames]
    is_inside = any(frame.f_code is within for frame in frames)
    return is_inside and modules[0] not in _DELICATE and "importlib" not in modules  # half an import cannot be redone
