"""A contest's tables as Markdown, and its page with each pair side by side."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from evals.contest.exhibits import Exhibit, exhibits_of
from evals.contest.figures import Pair, pairs_of, provenance, tables_of
from evals.contest.records import AGENTS, Contest
from evals.jobs.records import Job
from evals.templating import render


def markdown_of(contest: Contest) -> str:
    """The tables, then each job that the harness lost or failed a check of, with the cause."""
    pairs = pairs_of(contest)
    return render("contest_table.md", tables=tables_of(pairs), provenance=provenance(pairs), pairs=pairs)


def write_report(contest: Contest, jobs: Sequence[Job]) -> None:
    pairs, by_id = pairs_of(contest), {job.id: job for job in jobs}
    (contest.folder / "table.md").write_text(f"{markdown_of(contest)}\n", "utf-8", errors="replace")
    page = render(
        "contest.html",
        terms=contest.terms,
        agents=AGENTS,
        provenance=provenance(pairs),
        tables=tables_of(pairs),
        pairs=[(pair, by_id[pair.id], _turns(contest, by_id[pair.id], pair)) for pair in pairs],
        address=lambda path: quote(os.path.relpath(path, contest.folder)),
    )
    (contest.folder / "report.html").write_text(page, "utf-8", errors="replace")


def _turns(contest: Contest, job: Job, pair: Pair) -> list[dict[str, Any]]:
    made = {agent: result.deliveries(contest.folder) for agent, result in pair.results.items()}
    return [
        {
            "request": turn.request,
            "inputs": _exhibits(contest, [contest.inputs(job.id) / name for name in turn.files], are_inputs=True),
            "sides": {
                agent: {"reply": own[at].reply, "files": _exhibits(contest, own[at].files)}
                for agent, own in made.items()
                if at < len(own)
            },
        }
        for at, turn in enumerate(job.turns)
    ]


def _exhibits(contest: Contest, files: Sequence[Path], *, are_inputs: bool = False) -> list[Exhibit]:
    try:
        return exhibits_of(files, contest.folder / "exhibits", are_inputs=are_inputs)
    except Exception as error:  # a previewer's failure should not cost the whole page
        return [Exhibit(file, "", f"not drawn ({error})", [], []) for file in files]
