"""One provider's try at one order. It runs on a worker, which shares only the workspace with its caller."""

import asyncio
import inspect
import json
import tempfile
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError, Future
from pathlib import Path
from typing import Any

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import MediaError, OmniError, ProviderError
from omniio_langgraph.execution.job import Input, Job, Stopped
from omniio_langgraph.execution.loop import background_loop
from omniio_langgraph.execution.order import Bound, Order
from omniio_langgraph.execution.outputs import collect
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.execution.secrecy import explain, scrub
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.registry.results import Slot, Stored
from omniio_langgraph.registry.thread import Thread

Progress = Callable[[str, float | None], None]


class Tether:
    """The line between a waiting task and its worker. Sent to another process, it arrives disconnected."""

    def __init__(self, loop: asyncio.AbstractEventLoop | None = None, report: Progress | None = None) -> None:
        self._loop, self._report = loop, report
        self._stopped: Stopped | None = None
        self._running: Future[Any] | None = None

    def __reduce__(self) -> tuple[type["Tether"], tuple[()]]:
        return Tether, ()

    def stop(self, *, timed_out: bool) -> None:
        self._stopped = Stopped(timed_out=timed_out)
        if self._running:
            self._running.cancel()

    def progress(self, message: str, fraction: float | None) -> None:
        if self._stopped:
            raise self._stopped
        if self._report:
            self._report(scrub(message), fraction)

    def wait_for(self, awaitable: Awaitable[Any]) -> Any:
        """An async provider runs on the caller's loop, where its clients and locks were made."""

        async def call() -> Any:
            try:
                return await awaitable
            except Stopped:
                raise asyncio.CancelledError from None

        self._running = asyncio.run_coroutine_threadsafe(call(), self._loop or background_loop())
        if self._stopped:
            self._running.cancel()
        try:
            return self._running.result()
        except CancelledError:
            if self._stopped:
                raise
            raise RuntimeError("something that it awaited was cancelled") from None


def attempt(order: Order, provider: Provider, slot: Slot, settings: Settings, tether: Tether) -> Stored:
    """Fetch the inputs, call the provider, then measure and store what it made."""
    with tempfile.TemporaryDirectory(prefix="omniio-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        (out := scratch / "out").mkdir()
        inputs = [_stage(item, slot.thread, scratch, number) for number, item in enumerate(order.inputs)]
        job = Job(
            order.skill,
            order.prompt,
            json.loads(json.dumps(order.params_for(provider))),  # a copy, so a provider cannot alter the order
            order.instructions,
            inputs,
            out,
            output_type=order.output_type,
            output_subtype=order.output_subtype,
            take=order.take,
            feedback=order.feedback,
            settings=settings,
            remote_job=slot.remote_job(),
        )
        job._on_progress, job._on_remote_job = tether.progress, slot.remember_remote_job
        if provider.billable and not slot.claim(order.turn_id, order.task_id) and job.remote_job is None:
            if finished := slot.find():
                return finished
            raise ProviderError("an earlier try was cut off before it answered.", maybe_billed=True)
        returned = _paid_call(provider, job, tether, order, slot) if provider.billable else _call(provider, job, tether)
        try:
            stored = collect(returned, job, order, provider.name, slot.thread)
        except ProviderError as refusal:
            _forget_remote_job(job)  # picked up again, it would give the same result
            raise ProviderError(str(refusal), maybe_billed=provider.billable) from None
        slot.keep(stored)
        _forget_remote_job(job)
        return stored


def _forget_remote_job(job: Job) -> None:
    if job.remote_job is not None:
        job.remember_remote_job(None)


def _paid_call(provider: Provider, job: Job, tether: Tether, order: Order, slot: Slot) -> object:
    """A plain refusal or a cancelled remote job gives up the claim, so that a resumed run may make the call."""
    cancelled = False

    def remember(handle: Any) -> None:
        nonlocal cancelled
        slot.remember_remote_job(handle)
        cancelled = handle is None

    job._on_remote_job = remember
    try:
        return _call(provider, job, tether)
    except (OmniError, Stopped) as error:
        if cancelled if isinstance(error, Stopped) else not getattr(error, "maybe_billed", False):
            slot.drop_claim(order.turn_id, order.task_id)
        raise
    except Exception as error:  # only the provider could know whether its request had gone out
        raise ProviderError(explain(error), maybe_billed=True) from None


def _call(provider: Provider, job: Job, tether: Tether) -> object:
    try:
        returned = provider.call(job)
        return tether.wait_for(returned) if inspect.isawaitable(returned) else returned
    except MediaError as error:
        files = [name_of(item.asset) for item in job.inputs if item.asset["type"] != "text"]
        if len(files) == 1 and job.output_subtype == "notes" and files[0] not in str(error):
            raise MediaError(f"The file {files[0]} cannot be read. {error}") from None
        raise


def _stage(item: Bound, thread: Thread, scratch: Path, number: int) -> Input:
    if not item.part:
        companions = {name_of(asset): thread.fetch(asset, scratch) for asset in item.companions}
        return Input(item.asset, thread.fetch(item.asset, scratch), companions=companions)
    is_text = isinstance(item.value, str)
    path = scratch / f"part-{number}.{'txt' if is_text else 'json'}"
    path.write_text(item.value if is_text else json.dumps(item.value, ensure_ascii=False), "utf-8")
    return Input(item.asset, path, item.part)
