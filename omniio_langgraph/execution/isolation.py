"""The one way to run code that parses strangers' files: here, or with `isolation = "process"` in a worker process."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import NoReturn, TypeVar

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import Stopped
from omniio_langgraph.media.scratch import remove_all_scratch
from omniio_langgraph.media.stopping import on_stop

T = TypeVar("T")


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


def for_a_server(settings: Settings) -> Settings:
    """A server outlives any one file, so it isolates its work unless the configuration says otherwise."""
    is_chosen = "isolation" in settings.model_fields_set
    return settings if is_chosen else settings.model_copy(update={"isolation": "process"})


def end_workers() -> None:
    if pool := sys.modules.get(f"{__package__}.worker_pool"):
        pool.POOL.close()


def exit_now(status: int) -> NoReturn:
    """Leaves no worker or scratch. An orderly exit would crash into a renderer that is busy in native code."""
    try:
        sys.stderr.flush()
        end_workers()
        remove_all_scratch()
    finally:
        os._exit(status)
