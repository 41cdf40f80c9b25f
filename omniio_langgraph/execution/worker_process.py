"""One warm worker process. It is a pool of its own, since loky gives up a whole pool when one of its workers dies."""

import os
import re
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from multiprocessing import Pipe, active_children
from pathlib import Path
from typing import TypeVar

import psutil
from loky import ProcessPoolExecutor

from omniio_langgraph.errors import OmniError
from omniio_langgraph.execution import worker_main
from omniio_langgraph.execution.channel import Callback, Channel, Closed
from omniio_langgraph.execution.secrecy import log
from omniio_langgraph.media.scratch import sweep_scratch

T = TypeVar("T")
START_SECONDS = 60
_VARIABLES = {
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # loky would take a loaded model for a leak, and start afresh
    "PYTHONSAFEPATH": "1",  # keeps the working folder, which may hold a user's files, off the import path
}


class WorkerLost(Exception):
    """Its arguments are what the worker did, and the next step."""


class WorkerProcess:
    def __init__(self) -> None:
        self.kinds: set[str] = set()  # of work that it has done, so it has the modules and models
        self.free_since = time.monotonic()
        self._killed = False
        self._limits: tuple[float, float, float] | None = None  # megabytes, seconds, and when the call began
        self._fate: WorkerLost | None = None
        (self._pipe, far_pipe), (far_lifeline, self._lifeline) = Pipe(), Pipe(duplex=False)
        self._channel = Channel(self._pipe)
        try:
            with far_pipe, far_lifeline:
                ends = far_pipe, far_lifeline
                self._pool = ProcessPoolExecutor(1, initializer=worker_main.start, initargs=ends, env=_VARIABLES)
                started = self._pool.submit(os.getpid)
            self._process = psutil.Process(started.result(START_SECONDS))
        except Exception as error:
            self.disown()
            raise OmniError(
                f"A worker process could not be started ({type(error).__name__}: {str(error)[:200]}). "
                'Check the machine\'s free memory, or set isolation = "thread".'
            ) from None

    def call(self, work: Callable[[], T], megabytes: float, seconds: float) -> T:
        """Raises what the work raised, or WorkerLost. The limits hold only if `check_limits` is called meanwhile."""
        setting = dict(os.environ), _working_folder(), log.getEffectiveLevel(), Callback(log.log, waits=False)
        try:
            task: Future[None] = self._pool.submit(worker_main.answer)
        except BrokenExecutor:
            self.kill()
            raise WorkerLost("was ended by another program", "Ask again") from None
        task.add_done_callback(lambda done: self.kill() if done.exception() else None)  # by SystemExit, or a Rust panic
        self._limits = megabytes, seconds, time.monotonic()
        try:
            result: T = self._channel.call(worker_main.as_the_parent, *setting, work)
            return result
        except BaseException as error:
            if not isinstance(error, OmniError):  # the call may be half made
                self.kill()
            if isinstance(error, Closed):
                raise self._fate or _crash_in(task) from None
            raise
        finally:
            self._limits = None
            self._channel.forget_callbacks()

    def check_limits(self) -> None:
        if not (limits := self._limits):
            return
        megabytes, seconds, began = limits
        if time.monotonic() - began > seconds:
            self.kill(WorkerLost(f"gave no result in {seconds:g} s", "Raise `timeout_seconds` if it needs longer"))
        elif self.megabytes() > megabytes:
            self.kill(WorkerLost(f"needed over {megabytes:g} MB of memory", "Raise `worker_megabytes` under [limits]"))

    @property
    def needs_a_core(self) -> bool:
        """Not while it waits for the parent, as for the host model."""
        return not self._channel.is_answering

    def megabytes(self) -> float:
        return sum(map(_megabytes_of, self._family()))

    def is_fit(self, megabytes: float) -> bool:
        """Alive, and not so swollen by earlier work that the next would be blamed for it."""
        with suppress(psutil.Error):
            is_lean = _megabytes_of(self._process) < megabytes / 2
            return not self._killed and is_lean and self._process.status() != psutil.STATUS_ZOMBIE
        return False

    def kill(self, fate: WorkerLost | None = None) -> None:
        """With every program that it has started. From any thread."""
        self._fate, self._killed = self._fate or fate, True
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()

    def close(self) -> None:
        self.kill()
        self._pool.shutdown(kill_workers=True)
        if sys.platform != "win32":  # after a crash, its programs are no longer its children
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self.disown()
        active_children()  # reaps it, and so frees its last descriptor
        sweep_scratch()

    def disown(self) -> None:
        self._pipe.close()
        self._lifeline.close()

    def _family(self) -> list[psutil.Process]:
        try:
            return [self._process, *self._process.children(recursive=True)]
        except psutil.Error:
            return []


def _crash_in(task: Future[None]) -> WorkerLost:
    error = task.exception(START_SECONDS)
    found = re.search(r"SIG[A-Z]+|EXIT\(\d+\)", str(error).partition("exit codes")[2])
    how = found[0] if found else type(error).__name__
    if how == "SIGKILL":
        return WorkerLost("was killed", "The machine may be short of memory. Free some, and ask again")
    return WorkerLost(f"crashed ({how})", "A file may be damaged: export it again, or use another")


def _megabytes_of(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return float(process.memory_info().rss / 1e6)
    return 0


def _working_folder() -> str:
    with suppress(OSError):  # it has been deleted
        return str(Path.cwd())
    return ""
