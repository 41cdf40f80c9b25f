"""`record`, and the commands that take either kind of run: `score` and `replay`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evals.commands import contest, tasks
from evals.contest.records import AGENTS, TERMS, Contest
from evals.contest.report import markdown_of
from evals.errors import UsageError
from evals.recording import pack, unpacked
from evals.setting import Setting


def record(arguments: Namespace) -> int:
    is_contest = (arguments.folder / TERMS).is_file()
    model = Contest(arguments.folder).terms.model if is_contest else Setting.of(arguments.folder).model
    relays = {}
    if model and model.startswith("relay:"):
        if not (relay := Path(model.removeprefix("relay:")).expanduser()).is_dir():
            raise UsageError(f"The relay {relay} is not there. Record from the folder that the run was started in.")
        relays = {agent: relay / agent for agent in AGENTS} if is_contest else {"host": relay}
    pack(arguments.folder, arguments.archive, relays)
    print(f"{arguments.archive}: {arguments.archive.stat().st_size / 1000:,.0f} kB")
    return 0


def score(arguments: Namespace) -> int:
    with _as_folder(arguments.out) as folder:
        if (folder / TERMS).is_file():
            if arguments.judge or arguments.tasks != "all" or arguments.at_least is not None:
                raise UsageError("A contest's tables take no options. To judge it, give `contest` the --judge.")
            print(markdown_of(Contest(folder)))
            return 0
    return tasks.score(arguments)


def replay(arguments: Namespace) -> int:
    with unpacked(arguments.archive) as folder:
        if (folder / TERMS).is_file():
            return contest.replay(arguments, Contest(folder))
    return tasks.replay(arguments)


@contextmanager
def _as_folder(run: Path) -> Iterator[Path]:
    if run.is_file():
        with unpacked(run) as folder:
            yield folder
    else:
        yield run
