"""This process's workers, shared by its graphs: started as they are needed, watched, and ended when idle."""

import os
import threading
import time
from contextlib import suppress
from multiprocessing.util import Finalize

from omniio_langgraph.execution.worker_process import WorkerProcess
from omniio_langgraph.media.local_models.loading import threads
from omniio_langgraph.media.stopping import stop_if_asked

WATCH_SECONDS = 0.1
# With every core busy, work waits this long for a warm worker, which is about what a cold one costs.
GROWTH_SECONDS = 1.5
SPARE_IDLE_SECONDS = 30  # for those extra workers
IDLE_SECONDS = 600


class WorkerPool:
    def __init__(self) -> None:
        self._free: list[WorkerProcess] = []  # the last to be used comes last
        self._busy: list[WorkerProcess] = []
        self._starting, self._last_start = 0, 0.0
        self._changed = threading.Condition()
        self._is_watched = self._has_started = False

    def take(self, kind: str, megabytes: float) -> WorkerProcess:
        """For one call at a time, until it is given back."""
        while worker := self._warm(kind):
            if worker.is_fit(megabytes):
                return worker
            self.give_back(worker, megabytes)
        try:
            worker = WorkerProcess()
        finally:
            with self._changed:
                self._starting -= 1
                self._busy += [worker] if worker else []
                self._changed.notify_all()
        self._watch()
        return worker

    def give_back(self, worker: WorkerProcess, megabytes: float) -> None:
        is_fit, worker.free_since = worker.is_fit(megabytes), time.monotonic()
        with self._changed:
            if worker not in self._busy:  # the pool was closed meanwhile
                return
            self._busy.remove(worker)
            self._free += [worker] if is_fit else []
            self._changed.notify_all()
        if not is_fit:
            worker.close()

    def close(self) -> None:
        """Ends every worker. Later work starts new ones."""
        with self._changed:
            workers, self._free, self._busy = self._free + self._busy, [], []
            self._changed.notify_all()
        for worker in workers:
            worker.close()

    def forget(self) -> None:
        """In a forked child, whose copies of the pipes would keep the parent's workers alive."""
        for worker in self._free + self._busy:
            worker.disown()
        vars(self).update(vars(WorkerPool()))

    def _warm(self, kind: str) -> WorkerProcess | None:
        """None if the caller is to start one."""
        asked = time.monotonic()
        with self._changed:
            while not self._free:
                has_waited = time.monotonic() > max(asked, self._last_start) + GROWTH_SECONDS
                if sum(one.needs_a_core for one in self._busy) + self._starting < threads() or has_waited:
                    self._starting, self._last_start = self._starting + 1, time.monotonic()
                    return None
                self._changed.wait(WATCH_SECONDS)
                stop_if_asked()
            worker = max(reversed(self._free), key=lambda one: kind in one.kinds)
            self._free.remove(worker)
            self._busy.append(worker)
            return worker

    def _watch(self) -> None:
        with self._changed:
            if not self._has_started:
                # Without these, an exit waits for the workers: in a child of multiprocessing, and in loky's own hook.
                Finalize(None, self.close, exitpriority=100)
                with suppress(RuntimeError):
                    threading._register_atexit(self.close)  # type: ignore[attr-defined]
            if not self._is_watched:
                threading.Thread(target=self._keep_watch, name="omniio-workers", daemon=True).start()
            self._is_watched = self._has_started = True

    def _keep_watch(self) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            with self._changed:
                spare, now = self._free[: -threads()], time.monotonic()
                limits = {one: SPARE_IDLE_SECONDS if one in spare else IDLE_SECONDS for one in self._free}
                idle = [one for one, seconds in limits.items() if now - one.free_since > seconds]
                self._free, busy = [one for one in self._free if one not in idle], list(self._busy)
                if not (self._free or busy or idle):
                    self._is_watched = False
                    return
            for worker in busy:
                worker.check_limits()
            for worker in idle:
                worker.close()


POOL = WorkerPool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=POOL.forget)
