"""The `omniio` command. Only the chosen command's module is imported, so that `--help` is instant."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from omniio_langgraph.errors import OmniError

BAD_USAGE = 2
INTERRUPTED = 130
TERMINATED = 143


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console that lacks a character must not lose the reply
    if argv is None:  # run as a program, so the signals are ours
        signal.signal(signal.SIGTERM, lambda *_: _exit_now(TERMINATED))
    try:
        if arguments.command in ("run", "call"):
            _warm_up(arguments.config)
        status: int = import_module(f"{__package__}.commands.{arguments.command}").main(arguments)
    except BrokenPipeError:  # `omniio skills | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (OmniError, OSError) as error:
        print(f"omniio: {error}", file=sys.stderr)
        return BAD_USAGE
    except KeyboardInterrupt:
        print("omniio: stopped. What had finished is kept.", file=sys.stderr, flush=True)
        _exit_now(INTERRUPTED)
    return status


def _warm_up(config: Path | None) -> None:
    """Before the command's own imports, which take as long as a worker's."""
    from omniio_langgraph.config import load_settings
    from omniio_langgraph.execution.isolation import warm_up
    from omniio_langgraph.serve.options import config_path

    warm_up(load_settings(config_path(config)))


def _exit_now(status: int) -> NoReturn:
    from omniio_langgraph.execution.isolation import exit_now

    exit_now(status)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="omniio", description="Take in and make text, images, video, audio, documents, 3D and code."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *shared: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        for flag in shared:
            added.add_argument(flag, **_SHARED[flag])
        return added

    harness = ("--workspace", "--model", "--config", "--skills")
    run = command("run", "carry out a request", *harness, "--checkpoints", "--json")
    run.add_argument("request", nargs="?", default="", help="what you want; leave it out to resume a stopped run")
    run.add_argument("-f", "--file", action="append", default=[], type=Path, help="attach a file; repeat for more")
    run.add_argument("--thread", **_SHARED["--thread"])
    run.add_argument("--plan", metavar="FILE", type=Path, help="run this JSON plan in place of selecting skills")
    run.add_argument("--out", **_SHARED["--out"])
    run.add_argument("--dry-run", **_SHARED["--dry-run"])

    call = command(
        "call",
        "run one skill, with no selection",
        *harness,
        "--checkpoints",
        "--json",
        "--thread",
        "--out",
        "--dry-run",
    )
    call.add_argument("skill", metavar="SKILL", help="its name, as `omniio skills` lists it")
    # With nargs="?", argparse would take the prompt as absent once a flag follows the skill.
    call.add_argument("prompt", metavar="[PROMPT]", default="", help="the words that it works from").required = False
    call.add_argument(
        "-f",
        "--file",
        action="append",
        default=[],
        type=Path,
        help="an input: a file, or an asset id or upload of --thread; repeat for more, in order",
    )
    call.add_argument(
        "-p",
        "--param",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="set a parameter to JSON, or else text; `omniio skills SKILL` lists them",
    )

    skills = command("skills", "list the skills, or show one", "--config", "--skills", "--json")
    skills.add_argument("name", nargs="?", help="the skill to show in full")
    skills.add_argument("--markdown", action="store_true", help="print a reference page for all of them")

    assets = command("assets", "list or delete what a workspace holds", "--workspace", "--checkpoints", "--json")
    assets.add_argument("--thread", metavar="ID", help="only this thread's assets")
    assets.add_argument("--usage", action="store_true", help="show the space that each thread takes")
    assets.add_argument("--delete", action="store_true", help="delete the thread, and the files that only it uses")
    assets.add_argument("--yes", action="store_true", help="really delete; without it, only say what would go")

    report = command("report", "write one page that shows a thread's work", "--workspace")
    report.add_argument("--thread", metavar="ID", help="the thread (default: the latest)")
    report.add_argument("--out", metavar="FILE", type=Path, default="report.html", help="default: report.html")

    doctor = command("doctor", "show what would run each skill, and what is missing", *harness, "--json")
    doctor.add_argument("--live", action="store_true", help="make one tiny, billed call to each model and service")

    mcp = command("mcp", "serve the skills as MCP tools, over stdio", *harness)
    mcp.add_argument("--thread", metavar="ID", default="mcp", help="the thread that holds its assets (default: mcp)")
    mcp.add_argument("--http", metavar="PORT", type=int, nargs="?", const=8765, help="serve on 127.0.0.1 instead")
    mcp.add_argument("--install-skill", metavar="DIR", type=Path, help="copy the host's entry skill here, and stop")
    mcp.add_argument("--import-registry", metavar="FILE", type=Path, help="take in an Omni-IO registry.json, and stop")
    return parser


_SHARED: dict[str, dict[str, Any]] = {
    "--workspace": {"metavar": "DIR", "default": ".omniio", "help": "where assets are kept (default: .omniio)"},
    "--model": {"metavar": "NAME", "help": 'the host model, as "provider:name" (default: none, the embedded set)'},
    "--config": {"metavar": "FILE", "type": Path, "help": "the configuration (default: omniio.toml, if it exists)"},
    "--skills": {"metavar": "DIR", "action": "append", "default": [], "type": Path, "help": "a folder of more skills"},
    "--checkpoints": {"metavar": "URL", "help": "keep threads in Postgres (default: $OMNIIO_CHECKPOINTS, or SQLite)"},
    "--thread": {"metavar": "ID", "help": "start or continue the conversation with this name"},
    "--out": {"metavar": "DIR", "type": Path, "help": "copy the deliverables here"},
    "--dry-run": {"action": "store_true", "help": "show the expanded graph and its billable calls only"},
    "--json": {"action": "store_true", "help": "print one JSON value on standard output"},
}
