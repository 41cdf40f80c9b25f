"""A run as a person sees it in a terminal. Everything here goes to standard error."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from omniio_langgraph.media.formats.measure import counted

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ERASE_LINE = "\r\x1b[K"


def printable(text: str) -> str:
    """A file's words may hold escape codes, which must not reach the terminal."""
    return _CONTROL.sub("", text)


def say(text: str) -> None:
    print(_ERASE_LINE if sys.stderr.isatty() else "", printable(text), sep="", file=sys.stderr, flush=True)


def size_text(size: float) -> str:
    unit = min((len(str(int(size))) - 1) // 3, 3)
    return f"{size / 1000**unit:.{min(unit, 1)}f} {('B', 'kB', 'MB', 'GB')[unit]}"


def usage_text(usage: Mapping[str, int]) -> str:
    tokens = f" ({usage['input_tokens']:,} tokens in, {usage['output_tokens']:,} out)" * bool(usage["input_tokens"])
    return f"{counted(usage['model_calls'], 'model calls')}{tokens}, {counted(usage['paid_calls'], 'paid calls')}"


def show_event(event: Mapping[str, Any]) -> None:
    match event["type"].removeprefix("omniio."):
        case "plan":
            tasks = event["tasks"]
            waves = max((task["wave"] for task in tasks), default=0)
            say(f"{counted(len(tasks), 'tasks')} in {counted(waves, 'waves')}")
        case "wave":
            say(f"wave {event['wave']}")
        case "rework":
            say(f"rework: {', '.join(event['tasks'])}")
        case "task":
            took = f" {event['finished'] - event['started']:.1f} s" if event["status"] == "done" else ""
            say(f"  {event['status']:<7} {event['id']} ({event['skill']}){took}")
        case "progress" if sys.stderr.isatty():
            share = "" if event["fraction"] is None else f" {event['fraction']:.0%}"
            line = printable(f"  ...     {event['id']}: {event['message']}{share}").replace("\n", " ")
            print(_ERASE_LINE, line[:78], sep="", end="", file=sys.stderr, flush=True)


def graph_text(tasks: Sequence[Mapping[str, Any]]) -> str:
    """The expanded graph by wave, with what would run each task."""
    lines, width = [], max((len(task["id"]) for task in tasks), default=0)
    for wave, group in groupby(sorted(tasks, key=lambda task: task["wave"]), key=lambda task: task["wave"]):
        lines.append(f"wave {wave}")
        for task in group:
            marks = [task["provider"] or "cannot run", *(mark for mark in ("reused", "billable") if task[mark])]
            needs = f"  < {', '.join(task['needs'])}" if task["needs"] else ""
            lines.append(f"  {task['id']:<{width}}  {task['skill']} ({', '.join(marks)}){needs}")
    return "\n".join(lines)


def ask_approval(question: Mapping[str, Any], draft: Path) -> dict[str, Any]:
    """With nobody there to answer, the plan is rejected."""
    say(f"{graph_text(question['tasks'])}\n{len(question['billable_calls'])} billable calls")
    while True:
        match _answer("Run this plan? [y]es, [n]o or [e]dit: ")[:1]:
            case "y":
                return {"type": "approve"}
            case "n" | "":
                return {"type": "reject"}
            case "e":
                if not draft.exists():
                    draft.write_text(json.dumps(question["plan"], indent=2, ensure_ascii=False), "utf-8")
                if _answer(f"Edit {draft} and save it. Then run it? [y]es or [n]o: ").startswith("y"):
                    return {"type": "edit", "plan": draft.read_text("utf-8-sig")}


def _answer(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower()


@contextmanager
def stdout_reserved() -> Iterator[None]:
    """Send whatever a provider or native library prints to standard error, so that the result stands alone."""
    sys.stdout.flush()
    original = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(original, 1)
        os.close(original)
