"""Putting jobs to a contestant, turn by turn, and checking what it delivers."""

import shutil
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from langchain_core.language_models import BaseChatModel

from evals.contest.records import Contest, Result
from evals.jobs.checking import check_job
from evals.jobs.records import Delivery, Job
from evals.metering import Meter
from evals.relay import in_conversation


class Contestant(Protocol):
    """One conversation. It is never given the job, which holds the checks."""

    def turn(self, request: str, files: Sequence[Path], target: Path) -> Delivery:
        """Copies what it delivers into `target`."""


@dataclass(frozen=True)
class Entrant:
    name: str
    model: BaseChatModel
    start: Callable[[BaseChatModel, Path, int], Contestant]  # from its model, an empty folder, and a turn's steps


def unfinished(contest: Contest, agent: str, jobs: Sequence[Job]) -> list[Job]:
    """Those with no result, or whose last try raised."""
    results = contest.results(agent)
    return [job for job in jobs if job.id not in results or results[job.id].error]


def run_jobs(contest: Contest, entrant: Entrant, jobs: Sequence[Job], at_once: int) -> None:
    def run(job: Job) -> str:
        contest.withdraw(entrant.name, job.id)
        contest.keep_result(entrant.name, result := _result(contest, entrant, job))
        return result.error or f"{result.model_calls} calls, {sum(map(len, result.files))} files"

    for_each(jobs, run, entrant.name, at_once)


def check_jobs(contest: Contest, agent: str, jobs: Sequence[Job], *, again: bool = False) -> None:
    """Apart from the running, so that a failure here loses no agent's work."""
    results = contest.results(agent)

    def check(job: Job) -> str:
        checks = check_job(job, contest.inputs(job.id), results[job.id].deliveries(contest.folder))
        contest.keep_result(agent, replace(results[job.id], checks=checks))
        return f"{sum(one.passed for one in checks)} of {len(checks)} checks"

    due = [job for job in jobs if job.id in results and (again or not results[job.id].checks)]
    for_each(due, check, f"checking {agent}", 1)


def for_each(jobs: Sequence[Job], work: Callable[[Job], str], label: str, at_once: int) -> None:
    """Shows each job's line as it ends."""
    with ThreadPool(at_once) as pool:  # whose threads are daemons, so that a Ctrl-C waits for no answer
        for number, (job, line) in enumerate(pool.imap_unordered(lambda job: (job, work(job)), jobs), 1):
            print(f"{label} {number}/{len(jobs)}, {job.id}: {line}", file=sys.stderr, flush=True)


def _result(contest: Contest, entrant: Entrant, job: Job) -> Result:
    meter, deliveries, error, started = Meter(), list[Delivery](), "", time.perf_counter()
    shutil.rmtree(kept := contest.folder / entrant.name / "files" / job.id, ignore_errors=True)
    with (
        TemporaryDirectory(prefix="job-", ignore_cleanup_errors=True) as scratch,
        in_conversation(entrant.model, job.id) as model,
    ):
        try:
            metered = model.model_copy(update={"callbacks": [meter]})
            contestant = entrant.start(metered, Path(scratch), contest.terms.max_steps)
            for number, turn in enumerate(job.turns, 1):
                files = [contest.inputs(job.id) / name for name in turn.files]
                deliveries.append(contestant.turn(turn.request, files, kept / f"turn-{number}"))
        except Exception as raised:  # one job's failure is a result, and the run goes on
            error = f"{type(raised).__name__}: {raised}"[:500]
    return Result(
        id=job.id,
        split=job.split,
        replies=[delivery.reply for delivery in deliveries],
        files=[[file.relative_to(contest.folder).as_posix() for file in one.files] for one in deliveries],
        error=error,
        seconds=round(time.perf_counter() - started, 1),
        model_calls=meter.calls,
        input_tokens=meter.input_tokens,
        output_tokens=meter.output_tokens,
        served_by=sorted(meter.models),
    )
