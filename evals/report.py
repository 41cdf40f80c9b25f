"""A run's table as Markdown and JSON, and its page."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

from evals.metrics.facts import facts_found
from evals.scoring import Scored
from evals.setting import Setting
from evals.summary import SCORES, Summary, sliced, summarise
from evals.tables import tables_of
from evals.tags import TAG, modality_of
from evals.templating import render

_CHARTED = ("sqcs", "ics", "verified", "facts")
_LONGEST_EXCERPT = 280
_MARKUP = re.compile(r"^- (?=<\w+>)|\*\*(?=(?:Notes|Problems)\*\*$)|(?<=Notes)\*\*$|(?<=Problems)\*\*$", re.MULTILINE)


def write_report(
    folder: Path, setting: Setting, judge: str | None, results: Mapping[str, Sequence[Scored]]
) -> tuple[dict[str, Summary], str]:
    """Gives each agent's summary, and the tables as Markdown."""
    whole, parts = {agent: summarise(rows) for agent, rows in results.items()}, sliced(results)
    tables = tables_of(whole, parts)
    markdown = render("table.md", tables=tables)
    page = render(
        "report.html",
        setting=setting,
        judge=judge,
        agents=list(results),
        tables=tables,
        chart=_chart(whole),
        tasks=_tasks(results, folder),
    )
    figures = {"setting": asdict(setting), "judge": judge, "agents": whole, "parts": parts}
    (folder / "summary.json").write_text(json.dumps(figures, default=asdict, indent=1), "utf-8")
    (folder / "table.md").write_text(f"{markdown}\n", "utf-8")
    (folder / "report.html").write_text(page, "utf-8", errors="replace")
    return whole, markdown


def _chart(whole: Mapping[str, Summary]) -> dict[str, dict[str, Any]]:
    scores = {SCORES[name]: {agent: one.relative.get(name) for agent, one in whole.items()} for name in _CHARTED}
    support = {"Input support": {agent: one.support for agent, one in whole.items()}}
    return support | {name: bars for name, bars in scores.items() if any(bars.values())}


def _tasks(results: Mapping[str, Sequence[Scored]], folder: Path) -> list[dict[str, Any]]:
    shown: dict[str, dict[str, Any]] = {}
    for agent, row in ((agent, row) for agent, rows in results.items() for row in rows):
        inputs = [_file(tag, place, folder) for tag, place in row.task.files.items()]
        about = {"task": row.task, "inputs": inputs, "reference": row.evidence.captioned_reference, "answers": {}}
        shown.setdefault(row.task.id, about)["answers"][agent] = {
            "row": row,
            "parts": _parts(row, folder),
            "found": facts_found(row.evidence),
        }
    return list(shown.values())


def _parts(row: Scored, folder: Path) -> list[str | dict[str, str]]:
    """The reply's stretches of text, with each file where its tag stands."""
    parts: list[str | dict[str, str]] = []
    content, position = _MARKUP.sub("", row.evidence.content), 0
    for tag in (tag for tag in TAG.finditer(content) if tag[1] in row.files):
        read = row.evidence.files[tag[1]]
        excerpt = " ".join(read.words.split())[:_LONGEST_EXCERPT]
        about = {"fault": read.fault, "measured": read.measured, "excerpt": excerpt}
        parts += [content[position : tag.start()], _file(tag[1], row.files[tag[1]], folder) | about]
        position = tag.end()
    parts.append(content[position:])
    return [part.strip().removeprefix(": ") if isinstance(part, str) else part for part in parts]


def _file(tag: str, place: Path | str, folder: Path) -> dict[str, str]:
    """A web address is only linked, so that opening the page fetches nothing."""
    if isinstance(place, str):
        return {"tag": tag, "kind": "link", "address": place, "name": place}
    return {"tag": tag, "kind": modality_of(tag), "address": quote(os.path.relpath(place, folder)), "name": place.name}
