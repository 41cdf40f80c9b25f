"""Scoring stored responses. What was read from their files is kept, so a run can be rescored without them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evals import metrics
from evals.dataset.records import Task
from evals.journal import Memory, read_journal
from evals.metrics import Evidence, FileEvidence
from evals.metrics.failures import ReadingFailed
from evals.metrics.reading import Depth, evidence_from, read_files
from evals.running import FILES, RESPONSES, digests_of, for_each

_READING = 2  # raise it when files are read differently, so that no kept reading is used


@dataclass
class Scored:
    task: Task
    evidence: Evidence
    files: dict[str, Path]
    run: dict[str, Any]  # as in the response: problems, error, seconds, models, calls and tokens
    scores: dict[str, float]  # a score that was not measured is absent
    quality: dict[str, float] = field(default_factory=dict)  # GQ, by tag
    judges: set[str] = field(default_factory=set)  # the models that really answered
    judge_failures: list[str] = field(default_factory=list)


def score_agent(tasks: Sequence[Task], folder: Path, jobs: int = 1, *, for_judge: bool = False) -> list[Scored]:
    """The scores that need no judge, for the tasks that have a response in `folder`."""
    responses, memory, scored = read_journal(folder / RESPONSES), Memory(folder / "readings.jsonl"), {}

    def score(task: Task) -> str:
        scored[task.id] = one = _scored(task, responses[task.id], folder, memory, for_judge)
        return f"verified StS {one.scores['verified']:.0%}"

    answered = [task for task in tasks if task.id in responses]
    for_each(answered, score, f"scoring {folder.name}", jobs)
    return [scored[task.id] for task in answered]


def write_scores(folder: Path, rows: Sequence[Scored]) -> None:
    lines = (
        {"id": row.task.id, **row.scores, "judges": sorted(row.judges), "judge_failures": row.judge_failures}
        for row in rows
    )
    (folder / "scores.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines), "utf-8")


def _scored(task: Task, response: dict[str, Any], folder: Path, memory: Memory, for_judge: bool) -> Scored:
    content, run = response["output"]["content"], response["run"]
    files = {tag: folder / place for tag, place in response["output"]["modal"].items()}
    depth: Depth = "words" if for_judge or task.facts else "file"  # so fact recall always reads the same
    packed = None if (folder / FILES).is_dir() else run.get("digests", dict.fromkeys(files, "unknown"))
    evidence = evidence_from(task, content, _read(task, files, depth, memory, packed), supported=run["supported"])
    evidence.problems = run["problems"]
    if for_judge:
        given = {tag: place for tag, place in task.reference_files.items() if isinstance(place, Path)}
        evidence.reference_files = {tag: one for tag, one in _read(task, given, depth, memory).items() if not one.fault}
    scores: dict[str, Any] = dict(zip(("sts", "les"), metrics.structure_scores(task.reference, content), strict=True))
    scores |= {"verified": metrics.verified_structure(evidence), "facts": metrics.fact_recall(evidence)}
    return Scored(task, evidence, files, run, {name: value for name, value in scores.items() if value is not None})


def _read(
    task: Task, files: Mapping[str, Path], depth: Depth, memory: Memory, packed: Mapping[str, str] | None = None
) -> dict[str, FileEvidence]:
    """`packed` has the files' digests, in a run that comes without the files."""

    def read() -> dict[str, Any]:
        if packed and any(packed.values()):
            raise ReadingFailed(f"The run holds neither task {task.id}'s files nor a reading of them. Replay it.")
        found = read_files(task, files, depth)
        return {tag: one.model_dump(exclude={"path"}, exclude_defaults=True) for tag, one in found.items()}

    digests = packed or digests_of(files)
    kept = memory.recall([_READING, task.id, digests, depth], read) if files else {}
    return {tag: FileEvidence(**one, path=files[tag]) for tag, one in kept.items()}
