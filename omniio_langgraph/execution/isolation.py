"""The one way to run code that parses strangers' files: here, or with `isolation = "process"` in a worker process."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from importlib import import_module
from typing import NoReturn, TypeVar

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import Stopped
from omniio_langgraph.media.local_models.loading import threads
from omniio_langgraph.media.scratch import remove_all_scratch
from omniio_langgraph.media.stopping import on_stop

T = TypeVar("T")
FIRST_WORKERS = 2
_POOL = f"{__package__}.worker_pool"  # imported only where there is isolation
_MUCH_USED = ("execution.attempt", "media.image.pictures", "media.video.encode", "media.canvas.layout.document")


def isolated(
    settings: Settings,
    subject: str,
    work: partial[T],
    *,
    kind: str = "",
    seconds: float | None = None,
    waiting: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> T:
    """`work` must pickle, but for any `Callback` in it. If its worker is lost, a MediaError names `subject`.

    A worker that has done this `kind` of work before is preferred. `waiting` encloses the wait for one.
    """
    if settings.isolation != "process":
        return work()
    from omniio_langgraph.execution.worker_pool import POOL
    from omniio_langgraph.execution.worker_process import WorkerLost

    megabytes, kind = settings.limits.worker_megabytes, kind or work.func.__name__
    with waiting():
        worker = POOL.take(kind, megabytes)
    try:
        with on_stop(worker.kill):
            worker.kinds.add(kind)
            return worker.call(work, megabytes, seconds or settings.timeout_seconds)
    except WorkerLost as lost:
        raise MediaError(f"The worker process {lost.args[0]} while it worked on {subject}. {lost.args[1]}.") from None
    except Stopped:
        worker.kill()  # the signal to do so may be on its way, and must not find it at other work
        raise
    finally:
        POOL.give_back(worker, megabytes)


def warm_up(settings: Settings) -> None:
    """Start the first workers in the background, so that they are ready by the time that this process has loaded."""

    def start() -> None:
        with suppress(Exception):  # the first task will meet the cause again, and report it
            isolated(settings, "its start", partial(_load, _MUCH_USED))

    if settings.isolation == "process":
        import_module(_POOL)  # here, so that no two threads import at once
        for _ in range(min(FIRST_WORKERS, threads())):
            threading.Thread(target=start, name="omniio-workers", daemon=True).start()


def _load(modules: Sequence[str]) -> None:
    for module in modules:
        import_module(f"omniio_langgraph.{module}")


def for_a_server(settings: Settings) -> Settings:
    """A server outlives any one file, so it isolates its work unless the configuration says otherwise."""
    is_chosen = "isolation" in settings.model_fields_set
    return settings if is_chosen else settings.model_copy(update={"isolation": "process"})


def end_workers() -> None:
    if pool := sys.modules.get(_POOL):
        pool.POOL.close()


def exit_now(status: int) -> NoReturn:
    """Leaves no worker or scratch. An orderly exit would crash into a renderer that is busy in native code."""
    try:
        sys.stderr.flush()
        end_workers()
        remove_all_scratch()
    finally:
        os._exit(status)
