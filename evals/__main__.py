"""`python -m evals`: the commands and their arguments. What each does is in commands/."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeAlias

from evals.commands import RUNS
from evals.errors import UsageError

_Add: TypeAlias = Callable[[str, str, str], ArgumentParser]  # from a command's name, its module and its help
_MODEL = "provider:name, local:REPOSITORY or relay:DIR"


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return int(resolve_name(f"evals.commands.{arguments.module}:{arguments.command}")(arguments))
    except (UsageError, OSError) as error:
        print(f"evals: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("evals: stopped. The same command goes on from here.", file=sys.stderr)
        return 130


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m evals", description="Compare a model with and without the harness.")
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, module: str, about: str) -> ArgumentParser:
        command = commands.add_parser(name, help=about, description=about)
        command.set_defaults(module=module)
        return command

    for add_some in (_add_tasks, _add_contest, _add_recordings, _add_relay):
        add_some(add)
    return parser


def _add_tasks(add: _Add) -> None:
    run = add("run", "tasks", "run agents on the tasks, then score them; resumes an unfinished run")
    run.add_argument("--model", help=f"{_MODEL}; without it, the embedded set")
    run.add_argument("--agents", help="of base,harness,flat,graph and module:function; with a model, all four")
    run.add_argument("--dataset", type=Path, help="a file or folder of UniM's records, in place of our tasks")
    run.add_argument("--config", type=Path, help="an omniio.toml, for hosted services")
    run.add_argument("--out", type=Path, help="the run's folder; by default eval-runs/MODEL")
    run.add_argument("--max-tokens", type=int, help="of one reply")
    run.add_argument("--max-steps", type=int, default=12, help="of a tool loop")
    run.add_argument("--max-calls", type=int, help="of the model for one task, those inside tools included")
    run.add_argument("--no-score", action="store_true", help="only collect the responses")
    score = add("score", "recordings", "give a run's tables again, without running any agent")
    score.add_argument("out", type=Path, metavar="FOLDER", help="or a recorded run's archive")
    for command in (run, score):
        command.add_argument("--tasks", default="all", help="all, dev, test, small, ci, or ids such as 3,17")
        command.add_argument("--judge", help="the model that rates SC, GQ and ICS; without it they are not measured")
        command.add_argument("--jobs", type=_positive, default=2, help="tasks at once")
        command.add_argument("--media", type=Path, default=RUNS / "tasks", help="where our tasks' files are built")
        command.add_argument("--at-least", type=float, metavar="SCORE", help="exit 1 if support or structure is lower")


def _add_contest(add: _Add) -> None:
    contest = add("contest", "contest", "run the harness and a coder on the harder jobs, and judge them; resumes")
    contest.add_argument("--model", required=True, help=f"{_MODEL}, which gets a folder for each agent")
    contest.add_argument("--judge", help="a model that sees pictures; without it, only the checks are run")
    contest.add_argument("--tasks", default="dev", help="dev, which is the default, test, all, or jobs' ids")
    contest.add_argument("--agents", default="harness,coder")
    contest.add_argument("--allow-code", action="store_true", help="let coder run the model's code, in no sandbox")
    contest.add_argument("--jobs", type=_positive, default=2, help="at once, for each agent")
    contest.add_argument("--out", type=Path, help="the contest's folder; by default eval-runs/contest-MODEL")
    contest.add_argument("--max-steps", type=_positive, default=40, help="of each agent, in one turn")
    contest.add_argument("--seconds", type=_positive, default=900, help="that one of coder's scripts may take")
    contest.add_argument("--megabytes", type=_positive, default=4096, help="of memory that one script may take")
    contest.add_argument("--seed", type=int, default=0, help="of the order in each pair")
    contest.add_argument("--again", action="store_true", help="drop these results, answers and verdicts, and run anew")
    contest.add_argument("--recheck", action="store_true", help="run the checks again on the files that are there")


def _add_recordings(add: _Add) -> None:
    record = add("record", "recordings", "pack a run's results and its relay's answers into one archive")
    record.add_argument("folder", type=Path, metavar="FOLDER")
    record.add_argument("archive", type=Path, metavar="ARCHIVE", help="such as contest.tar.xz")
    replay = add("replay", "recordings", "do a recorded run's tasks again from its answers; exit 1 if one is worse")
    replay.add_argument("archive", type=Path, metavar="ARCHIVE")
    replay.add_argument("--agents", help="by default harness,graph, or for a contest harness")
    replay.add_argument("--tasks", default="all")
    replay.add_argument("--allow-code", action="store_true", help="let coder run the recorded code, in no sandbox")
    replay.add_argument("--out", type=Path, default=RUNS / "replay")
    replay.add_argument("--media", type=Path, default=RUNS / "tasks")
    demo = add("demo", "demo", "show a recorded conversation of the contest while its files are made again")
    demo.add_argument("job", nargs="?", default="board-deck", metavar="JOB")
    demo.add_argument("--archive", type=Path, default=Path(__file__).with_name("recorded") / "contest.tar.xz")
    demo.add_argument("--out", type=Path, default=Path("out"))


def _add_relay(add: _Add) -> None:
    actions = add("relay", "relay", "read and answer a relay's requests").add_subparsers(dest="action", required=True)
    read = actions.add_parser("next", help="wait for requests, and print what you have not been shown of them")
    answer = actions.add_parser("answer", help="check the answer on standard input, and hand it to the run")
    status = actions.add_parser("status", help="list the requests that wait, and for whom")
    release = actions.add_parser("release", help="let others take the conversations of a reader who has gone")
    for action in (read, answer, status, release):
        action.add_argument("folder", type=Path, metavar="DIR")
    answer.add_argument("name", metavar="NAME", help="the request's, which follows #####")
    release.add_argument("reader", metavar="READER")
    read.add_argument("--reader", default="reader", help="your name, when several share the folder")
    read.add_argument("--model", help="the model that you are, which the run records; needed the first time")
    read.add_argument("--take", type=_positive, help="conversations at once, 1 at first; remembered")
    read.add_argument("--limit", type=_positive, help="of the conversations that you take in all; remembered")
    read.add_argument("--wait", type=float, default=500, metavar="SECONDS")
    read.add_argument("--characters", type=_positive, default=28_000, help="to print at once; the rest comes next time")
    read.add_argument("--afresh", action="store_true", help="forget what you were shown, and show it all again")


def _positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


if __name__ == "__main__":
    sys.exit(main())
