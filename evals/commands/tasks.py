"""`run`, `score` and `replay`, on the tasks in UniM's format."""

import re
import shutil
import sys
import tomllib
from argparse import Namespace

from evals import replaying
from evals.commands import RUNS
from evals.dataset.building import digest
from evals.dataset.site import serving, with_site
from evals.errors import UsageError, reported
from evals.judging import add_verdicts, judge_of
from evals.metrics.failures import ReadingFailed
from evals.metrics.previews import digest_of
from evals.recording import unpacked
from evals.relay import in_use
from evals.report import write_report
from evals.running import RESPONSES, Conditions, run_agent
from evals.scoring import score_agent, write_scores
from evals.setting import AGENTS, Setting, agent_named, model_named, tasks_of


@reported(tomllib.TOMLDecodeError)
def run(arguments: Namespace) -> int:
    names = arguments.agents.split(",") if arguments.agents else list(AGENTS) if arguments.model else ["graph"]
    if not arguments.model and (needy := {"base", "harness", "flat"} & set(names)):
        raise UsageError(f"The agent {min(needy)} needs a model. Name one with --model.")
    agents = {_slug(name): agent_named(name) for name in names}
    config = tomllib.loads(arguments.config.read_text("utf-8")) if arguments.config else {}
    config.pop("model", None)  # --model is the one place for it, since its calls are counted
    setting = Setting(
        model=arguments.model,
        dataset=arguments.dataset and str(arguments.dataset.resolve()),
        version=None if arguments.dataset else digest(),
        config=arguments.config and str(arguments.config.resolve()),
        max_tokens=arguments.max_tokens,
        max_steps=arguments.max_steps,
        max_calls=arguments.max_calls,
    )
    tasks, skipped = tasks_of(setting, arguments.tasks, arguments.media)
    for line in skipped:
        print(f"Skipped {line}", file=sys.stderr)
    if arguments.judge:
        model_named(arguments.judge)  # a wrong name should cost no run
    model = model_named(setting.model, setting.max_tokens) if setting.model else None
    arguments.out = arguments.out or RUNS / _slug(setting.model or "no-model")
    setting.claim(arguments.out)
    with serving() as site, in_use(model):
        config = config if setting.dataset else with_site(config, site)
        conditions = Conditions(model, config, site, setting.max_steps, setting.max_calls)
        for name, agent in agents.items():
            run_agent(agent, tasks, arguments.out / name, conditions, arguments.jobs)
    return 0 if arguments.no_score else score(arguments)


@reported(ReadingFailed)
def replay(arguments: Namespace) -> int:
    agents = (arguments.agents or "harness,graph").split(",")
    worse = replaying.replay(arguments.archive, arguments.out, agents, arguments.tasks, arguments.media)
    print("\n".join(worse) or f"Each task did as well as in the recording. The files are in {arguments.out}.")
    return 1 if worse else 0


@reported(ReadingFailed)
def score(arguments: Namespace) -> int:
    folder, is_packed = arguments.out, arguments.out.is_file()
    if is_packed:
        with unpacked(folder) as recorded:
            folder = RUNS / "recorded" / f"{folder.name.partition('.')[0]}-{digest_of(folder)[:8]}"
            if not folder.exists():
                shutil.copytree(recorded, folder)
    setting = Setting.of(folder)
    tasks, _ = tasks_of(setting, arguments.tasks, arguments.media, with_media=not is_packed)
    judge = judge_of(folder, arguments.judge, model_named(arguments.judge) if arguments.judge else None)
    names = sorted(path.parent.name for path in folder.glob(f"*/{RESPONSES}"))
    names = [*(name for name in AGENTS if name in names), *(name for name in names if name not in AGENTS)]
    scored = {name: score_agent(tasks, folder / name, arguments.jobs, for_judge=bool(judge)) for name in names}
    results = {name: rows for name, rows in scored.items() if rows}
    if not results:
        raise UsageError(f"{folder} holds no response to these tasks. Run them first.")
    everything = [row for rows in results.values() for row in rows]
    if judge:
        add_verdicts(everything, judge, arguments.jobs)
    for name, rows in results.items():
        write_scores(folder / name, rows)
    judges = "; ".join(sorted({name for row in everything for name in row.judges})) or None
    summaries, tables = write_report(folder, setting, judges, results)
    print(f"{tables}\n\nEach task's inputs and outputs: {folder / 'report.html'}")
    drops = [
        f"{agent}: {label} is {value:.1f}, under {arguments.at_least:g}."
        for agent, one in summaries.items()
        for label, value in (("input support", one.support.value), ("verified StS", one.relative["verified"].value))
        if value < (arguments.at_least or 0)
    ]
    for drop in drops:
        print(f"evals: {drop}", file=sys.stderr)
    return 1 if drops else 0


def _slug(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name)
