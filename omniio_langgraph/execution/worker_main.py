"""What runs inside a worker process."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

from omniio_langgraph.execution.channel import Channel
from omniio_langgraph.execution.secrecy import log

_channels: list[Channel] = []


def start(pipe: Connection, lifeline: Connection) -> None:
    """Nothing is ever sent on `lifeline`. It closes when the parent ends, in whatever way."""
    if sys.platform != "win32":
        os.setsid()  # Ctrl-C is for the parent, and one signal now reaches the programs that this process starts
        for end in (pipe, lifeline):
            os.set_inheritable(end.fileno(), False)
    else:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # the parent's output may be a protocol, and native libraries print
    if sys.platform == "linux":
        _have_the_kernel_watch(lifeline)
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()
    _channels.append(Channel(pipe))


def answer() -> None:
    """The pool's task: one call from the parent."""
    _channels[0].answer_one()
    _channels[0].forget_callbacks()


def as_the_parent(
    environment: dict[str, str], folder: str, level: int, tell: Callable[[int, str], None], work: Callable[[], Any]
) -> Any:
    """With the parent's variables and working folder as they are now, and with its log."""
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update({name: value for name, value in environment.items() if os.environ.get(name) != value})
    with suppress(OSError):
        os.chdir(folder)
    log.handlers, log.propagate = [_ToParent(tell)], False
    log.setLevel(level)
    return work()


class _ToParent(logging.Handler):
    def __init__(self, tell: Callable[[int, str], None]) -> None:
        super().__init__()
        self._tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        self._tell(record.levelno, self.format(record))


def _have_the_kernel_watch(lifeline: Connection) -> None:
    """No thread runs while native code holds the interpreter's lock, as it may for ever on a hostile file."""
    import fcntl

    with suppress(OSError):
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("800")  # short of memory, the system ends a worker first


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)
