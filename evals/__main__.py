"""`python -m evals`: run agents on the tasks, or score a run again."""

import re
import sys
import tomllib
from argparse import ArgumentParser, Namespace
from pathlib import Path

from evals.dataset.building import digest
from evals.dataset.site import serving, with_site
from evals.metrics.reading import ReadingFailed
from evals.report import write_report
from evals.running import RESPONSES, Conditions, run_agent
from evals.scoring import Judge, score_agent
from evals.setting import AGENTS, Setting, UsageError, agent_named, model_named, tasks_of

RUNS = Path("eval-runs")


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        if arguments.command == "run":
            _run(arguments)
        return 0 if arguments.no_score else _score(arguments)
    except (UsageError, ReadingFailed, OSError, tomllib.TOMLDecodeError) as error:
        print(f"evals: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("evals: stopped. The same command goes on from here.", file=sys.stderr)
        return 130


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m evals", description="Compare a model with and without the harness.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="run agents on the tasks, then score them; resumes an unfinished run")
    run.add_argument("--model", help="provider:name, local:REPOSITORY or relay:DIR; without it, the embedded set")
    run.add_argument("--agents", help=f"of {','.join(AGENTS)} and module:function; with a model, all four")
    run.add_argument("--dataset", type=Path, help="a file or folder of UniM's records, in place of our tasks")
    run.add_argument("--config", type=Path, help="an omniio.toml, for hosted services")
    run.add_argument("--out", type=Path, help="the run's folder; by default eval-runs/MODEL")
    run.add_argument("--max-tokens", type=int, help="of one reply")
    run.add_argument("--max-steps", type=int, default=Setting.max_steps, help="of a tool loop")
    run.add_argument("--max-calls", type=int, help="of the model for one task, those inside tools included")
    run.add_argument("--no-score", action="store_true", help="only collect the responses")
    score = commands.add_parser("score", help="score a run's responses again, without running any agent")
    score.add_argument("out", type=Path, metavar="FOLDER")
    score.set_defaults(no_score=False)
    for command in (run, score):
        command.add_argument("--tasks", default="all", help="all, dev, test, small, ci, or ids such as 3,17")
        command.add_argument("--judge", help="the model that rates SC, GQ and ICS; without it they are not measured")
        command.add_argument("--jobs", type=_positive, default=2, help="tasks at once")
        command.add_argument("--media", type=Path, default=RUNS / "tasks", help="where our tasks' files are built")
        command.add_argument("--at-least", type=float, metavar="SCORE", help="exit 1 if support or structure is lower")
    return parser


def _positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _run(arguments: Namespace) -> None:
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
    with serving() as site:
        config = config if setting.dataset else with_site(config, site)
        conditions = Conditions(model, config, site, setting.max_steps, setting.max_calls)
        for name, agent in agents.items():
            run_agent(agent, tasks, arguments.out / name, conditions, arguments.jobs)


def _score(arguments: Namespace) -> int:
    folder, setting = arguments.out, Setting.of(arguments.out)
    tasks, _ = tasks_of(setting, arguments.tasks, arguments.media)
    judge = Judge(arguments.judge, model_named(arguments.judge)) if arguments.judge else None
    names = sorted(path.parent.name for path in folder.glob(f"*/{RESPONSES}"))
    names = [*(name for name in AGENTS if name in names), *(name for name in names if name not in AGENTS)]
    results = {name: rows for name in names if (rows := score_agent(tasks, folder / name, judge, arguments.jobs))}
    if not results:
        raise UsageError(f"{folder} holds no response to these tasks. Run them first.")
    summaries, tables = write_report(folder, setting, arguments.judge, results)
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


if __name__ == "__main__":
    sys.exit(main())
