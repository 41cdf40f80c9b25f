"""One provider's try at one job. It runs on a worker, which shares only the workspace with its caller."""

import copy
import inspect
import json
import math
from functools import partial
from pathlib import Path
from typing import Any

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import MediaError, OmniError, ProviderError
from omniio_langgraph.execution.channel import Callback
from omniio_langgraph.execution.control import JobControl
from omniio_langgraph.execution.isolation import isolated
from omniio_langgraph.execution.job import Input, Job, Stopped
from omniio_langgraph.execution.job_spec import InputSpec, JobSpec
from omniio_langgraph.execution.outputs import Made, examine, keep, paths_of
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.registry.results import CacheEntry, StoredResult
from omniio_langgraph.registry.thread import Thread

MOST_NAMED = 5  # files, in the message about a lost worker


def attempt(
    spec: JobSpec, provider: Provider, cache: CacheEntry, settings: Settings, control: JobControl
) -> StoredResult:
    """Fetch the inputs, call the provider, then measure and store what it made."""
    with scratch_folder() as scratch:
        (out := scratch / "out").mkdir()
        by_role: dict[str, list[Input]] = {}
        for number, item in enumerate(spec.inputs):
            by_role.setdefault(item.role, []).append(_stage(item, cache.thread, scratch, number))
        job = Job(
            spec.skill,
            spec.prompt,
            json.loads(json.dumps(spec.params_for(provider))),  # a copy, so a provider cannot alter the spec
            spec.instructions,
            by_role.pop("", []),
            out,
            output_type=spec.output_type,
            output_subtype=spec.output_subtype,
            take=spec.take,
            feedback=spec.feedback,
            settings=settings,
            remote_job=cache.remote_job(),
            brief=spec.brief_for(provider),
            roles=by_role,
            templates=spec.templates,
        )
        job._on_text = control.stream_text
        job._on_progress, job._on_remote_job = control.progress, cache.remember_remote_job
        control.check()  # fetching the inputs may have taken all its time
        if provider.billable and not cache.claim(spec.turn_id, spec.task_id) and job.remote_job is None:
            if finished := cache.find():
                return finished
            raise ProviderError("an earlier try was cut off before it answered.", maybe_billed=True)
        if provider.built_in:
            made = _built_in(provider, job, control, spec, scratch)
        else:
            returned = (
                _paid_call(provider, job, control, spec, cache) if provider.billable else _call(provider, job, control)
            )
            try:
                made = _examined(returned, job, control, spec)
            except OmniError as refusal:
                _forget_remote_job(job)  # picked up again, it would give the same result
                raise ProviderError(str(refusal), maybe_billed=provider.billable) from None
        stored = keep(made, spec, provider.name, cache.thread)
        cache.keep(stored)
        _forget_remote_job(job)
        return stored


def _built_in(provider: Provider, job: Job, control: JobControl, spec: JobSpec, scratch: Path) -> Made:
    job._on_progress, job._on_text = Callback(control.progress, waits=False), Callback(control.stream_text, waits=False)
    job._on_remote_job = None
    names = [name_of(item.asset) for item in spec.inputs if item.asset["type"] != "text"]
    subject = ", ".join(dict.fromkeys(names[:MOST_NAMED])) + " and others" * (len(names) > MOST_NAMED)
    make = partial(_make, Provider(provider.call, provider.name), job, spec)
    options: dict[str, Any] = {"kind": spec.skill, "seconds": math.inf, "waiting": control.off_the_clock}
    work = partial(isolated, job.settings, subject or "this task", make, **options)
    return control.run_built_in(work, scratch, on_this_thread=job.settings.isolation == "thread")


def _make(provider: Provider, job: Job, spec: JobSpec) -> Made:
    return examine(paths_of(_call(provider, job, JobControl()), job, spec), job, spec)


def _examined(returned: object, job: Job, control: JobControl, spec: JobSpec) -> Made:
    """A file from a service or a tool is a stranger's too."""
    paths = paths_of(returned, job, spec)
    if isinstance(returned, str) and not job._labels:
        return examine(paths, job, spec)
    plain = copy.copy(job)
    plain._on_progress = plain._on_text = plain._on_remote_job = None
    work = partial(examine, paths, plain, spec)
    return isolated(job.settings, f"its result, {paths[0].name}", work, waiting=control.off_the_clock)


def _forget_remote_job(job: Job) -> None:
    if job.remote_job is not None:
        job.remember_remote_job(None)


def _paid_call(provider: Provider, job: Job, control: JobControl, spec: JobSpec, cache: CacheEntry) -> object:
    """A plain refusal or a cancelled remote job gives up the claim, so that a resumed run may make the call."""
    cancelled = False

    def remember(handle: Any) -> None:
        nonlocal cancelled
        cache.remember_remote_job(handle)
        cancelled = handle is None

    job._on_remote_job = remember
    try:
        return _call(provider, job, control)
    except (OmniError, Stopped) as error:
        if cancelled if isinstance(error, Stopped) else not getattr(error, "maybe_billed", False):
            cache.drop_claim(spec.turn_id, spec.task_id)
        raise
    except Exception as error:  # only the provider could know whether its request had gone out
        raise ProviderError(explain(error), maybe_billed=True) from None


def _call(provider: Provider, job: Job, control: JobControl) -> object:
    try:
        returned = provider.call(job)
        return control.wait_for(returned) if inspect.isawaitable(returned) else returned
    except MediaError as error:
        files = [name_of(item.asset) for item in job.inputs if item.asset["type"] != "text"]
        if len(files) == 1 and job.output_subtype == "notes" and files[0] not in str(error):
            raise MediaError(f"The file {files[0]} cannot be read. {error}") from None
        raise
    except BaseException as error:
        if isinstance(error, Exception | Stopped) and not isinstance(error, StopIteration):  # no future can hold that
            raise
        raise ProviderError(f"it stopped with {type(error).__name__}.", maybe_billed=provider.billable) from None


def _stage(item: InputSpec, thread: Thread, scratch: Path, number: int) -> Input:
    if not item.part:
        companions = {name_of(asset): thread.fetch(asset, scratch) for asset in item.companions}
        path = thread.fetch(item.asset, scratch)
        return Input(item.asset, path, companions=companions, maker=item.maker, task=item.task)
    is_text = isinstance(item.value, str)
    path = scratch / f"part-{number}.{'txt' if is_text else 'json'}"
    path.write_text(item.value if is_text else json.dumps(item.value, ensure_ascii=False), "utf-8")
    return Input(item.asset, path, item.part)
