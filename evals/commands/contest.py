"""`contest`: running, checking and judging the two agents on the jobs."""

import re
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from multiprocessing.pool import ThreadPool

from langchain_core.language_models import BaseChatModel

from evals.agents.coder.agent import Coder
from evals.agents.coder.kit import kit_here
from evals.agents.coder.workshop import Limits
from evals.agents.omni import Harness
from evals.answering.folder import RelayFolder
from evals.commands import RUNS
from evals.contest.judging import judge_pairs
from evals.contest.records import AGENTS, Contest, Terms
from evals.contest.report import markdown_of, write_report
from evals.contest.running import Entrant, check_jobs, run_jobs, unfinished
from evals.errors import UsageError, reported
from evals.jobs.building import build_inputs
from evals.jobs.records import Job, digest, load_jobs
from evals.recording import ANSWERS
from evals.relay import RelayModel, conversation_named, in_use
from evals.setting import model_named
from omniio_langgraph.errors import MediaError


@reported(MediaError)
def contest(arguments: Namespace) -> int:
    jobs, agents = _jobs_named(arguments.tasks), _agents_named(arguments.agents)
    held = Contest(arguments.out or RUNS / re.sub(r"[^\w.]+", "-", f"contest-{arguments.model}"))
    due = {agent: jobs if arguments.again else unfinished(held, agent, jobs) for agent in agents}
    _require_consent(due, arguments.allow_code)
    host, judge = model_named(arguments.model), model_named(arguments.judge) if arguments.judge else None
    models = {agent: _own(host, agent) for agent in agents}
    relays = [model.folder.resolve() for model in (judge, *models.values()) if isinstance(model, RelayModel)]
    if len(set(relays)) < len(relays):
        raise UsageError("The judge would see the work being made. Give it a relay folder of its own.")
    held.claim(Terms(arguments.model, digest(), arguments.max_steps, arguments.seed))
    for agent, model in models.items():
        _prepare(held, agent, model, jobs if arguments.again else ())
    with in_use(judge):
        _run_agents(held, models, due, Limits(arguments.seconds, arguments.megabytes), arguments.jobs)
        for agent in agents:
            check_jobs(held, agent, jobs, again=arguments.recheck)
        if judge:
            judge_pairs(held, judge, jobs, arguments.jobs)
    write_report(held, load_jobs())
    print(f"{markdown_of(held)}\n\nEach pair side by side: {held.folder / 'report.html'}")
    return 0


@reported(MediaError)
def replay(arguments: Namespace, recorded: Contest) -> int:
    """Makes the files again from the recorded answers. They are new, so no recorded verdict is put beside them."""
    jobs, agents = _jobs_named(arguments.tasks), _agents_named(arguments.agents or "harness")
    before = {agent: recorded.results(agent) for agent in agents}
    due = {agent: [job for job in jobs if job.id in before[agent]] for agent in agents}
    for agent in agents:
        if not due[agent] or not (recorded.folder / ANSWERS / agent).is_dir():
            raise UsageError(
                f"{arguments.archive} has no answers of {agent} on these jobs. Check --agents and --tasks."
            )
    _require_consent(due, arguments.allow_code)
    if any(arguments.out.glob("*.json")):
        raise UsageError(f"{arguments.out} holds a run already. Name a new folder with --out.")
    (held := Contest(arguments.out)).claim(replace(recorded.terms, version=digest()))
    models = {agent: RelayModel(folder=recorded.folder / ANSWERS / agent, wait_seconds=0) for agent in agents}
    _run_agents(held, models, due, Limits(), 1)
    worse = []
    for agent in agents:
        check_jobs(held, agent, due[agent])
        for name, result in held.results(agent).items():
            passed = {(one.turn, one.name) for one in before[agent][name].checks if one.passed}
            lost = [one for one in result.checks if not one.passed and (one.turn, one.name) in passed]
            worse += [f"{agent}, {name}: {result.error}"] if result.error and not before[agent][name].error else []
            worse += [f"{agent}, {name}, turn {one.turn}: {one.name} now fails. {one.detail}" for one in lost]
    write_report(held, jobs)
    print(
        "\n".join(worse)
        or f"Each job passed the checks that it passed in the recording. See {held.folder}/report.html."
    )
    return 1 if worse else 0


def _run_agents(
    held: Contest, models: Mapping[str, BaseChatModel], due: Mapping[str, Sequence[Job]], limits: Limits, at_once: int
) -> None:
    """Side by side, since each may have readers of its own who are waiting."""
    with ExitStack() as stack:
        uses = {agent: stack.enter_context(ExitStack()) for agent in due}
        for agent, use in uses.items():
            use.enter_context(in_use(models[agent]))
        for job in {job.id: job for jobs in due.values() for job in jobs}.values():
            build_inputs(job, held.inputs(job.id))
        coder = partial(Coder, kit=kit_here(), limits=limits) if due.get("coder") else None

        def run(agent: str) -> None:
            with uses[agent]:
                if start := Harness if agent == "harness" else coder:
                    run_jobs(held, Entrant(agent, models[agent], start), due[agent], at_once)

        stack.enter_context(ThreadPool(len(AGENTS))).map(run, due)


def _jobs_named(selection: str) -> list[Job]:
    jobs, names = load_jobs(), selection.split(",")
    if unknown := set(names) - {"all", "dev", "test", *(job.id for job in jobs)}:
        ids = ", ".join(job.id for job in jobs)
        raise UsageError(f"There is no job {min(unknown)!r}. Give all, dev, test, or some of {ids}.")
    return [job for job in jobs if {"all", job.split, job.id} & set(names)]


def _agents_named(selection: str) -> list[str]:
    if unknown := set(selection.split(",")) - set(AGENTS):
        raise UsageError(f"There is no contestant {min(unknown)!r}. Give {' or '.join(AGENTS)}, or both.")
    return [agent for agent in AGENTS if agent in selection.split(",")]


def _require_consent(due: Mapping[str, Sequence[Job]], allow_code: bool) -> None:
    if due.get("coder") and not allow_code:
        raise UsageError(
            "The agent coder runs a model's code with your rights, in no sandbox. "
            "Add --allow-code, best in a container, or give --agents harness."
        )


def _own(host: BaseChatModel, agent: str) -> BaseChatModel:
    return RelayModel(folder=host.folder / agent) if isinstance(host, RelayModel) else host


def _prepare(held: Contest, agent: str, model: BaseChatModel, anew: Sequence[Job]) -> None:
    if relay := RelayFolder(model.folder) if isinstance(model, RelayModel) else None:
        relay.belong_to(held.folder)
    for job in anew:
        held.withdraw(agent, job.id)
        if relay:
            relay.forget(conversation_named(job.id))
