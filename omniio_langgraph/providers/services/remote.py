"""Work that outlives a request: submitted once, remembered, polled, and picked up again after a crash."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Stopped
from omniio_langgraph.providers.services.failures import FinalError
from omniio_langgraph.providers.services.transport import Declined, Transport
from omniio_langgraph.providers.web.fetch import FetchError

Handle = dict[str, Any]
FIRST_POLL_SECONDS = 0.25
LONGEST_POLL_SECONDS = 5
_FORGOTTEN = (404, 410)
_EXPIRED = (403, *_FORGOTTEN)  # as a signed link answers


def follow(
    service: Transport,
    start: Callable[[], Handle],
    collect: Callable[[Handle], Path | None],
    cancel: Callable[[Handle], None] | None = None,
) -> Path:
    """Start a job, unless an earlier run did. `collect` gives its file, None while it runs, or raises `FinalError`."""
    job = service.job
    if handle := job.remote_job:
        job.notice(f"Picked up the job that an earlier run had left with {service.name}.")
    else:
        handle = start()
        job.remember_remote_job(handle or None)  # an empty one says that the service has kept nothing
    try:
        return _collected(service, lambda: collect(handle))
    except Stopped as stopped:
        # A job that cannot be cancelled is paid for anyway, so like one that ran out of time it is kept.
        if cancel and not stopped.timed_out:
            cancel(handle)
            job.remember_remote_job(None)
        raise
    except FinalError as failed:
        job.remember_remote_job(None)
        raise failed.error from None
    except ProviderError as error:
        # From the service itself, 403 is about the account, and the job is still there.
        gone = _EXPIRED if isinstance(error, FetchError) else _FORGOTTEN
        if isinstance(error, Declined | FetchError) and error.status in gone:
            job.remember_remote_job(None)
            event = f"The result of a job at {service.name} has expired (HTTP {error.status})"
            raise service.unknown(event, "Ask again to make a new one") from None
        event = f"{str(error).rstrip('.')}. The job was already with {service.name}"
        raise service.unknown(event, "Ask again to pick it up" if handle else "Ask again to make a new one") from None


def _collected(service: Transport, collect: Callable[[], Path | None]) -> Path:
    pause, renewed = FIRST_POLL_SECONDS, False
    while True:
        try:
            if path := collect():
                return path
        except FetchError as error:
            if renewed or error.status not in _EXPIRED:
                raise
            renewed = True  # another poll signs a new link
        service.pause(pause)
        pause = min(pause * 1.5, LONGEST_POLL_SECONDS)
