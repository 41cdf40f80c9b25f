"""Scoring stored responses. What was read from their files, and what a judge said, is kept for the next time."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from langchain_core.language_models import BaseChatModel

from evals import metrics
from evals.dataset.records import Task
from evals.journal import append, read_journal
from evals.metrics import Evidence
from evals.metrics.reading import Depth, evidence_of
from evals.running import RESPONSES, for_each


@dataclass(frozen=True)
class Judge:
    name: str
    model: BaseChatModel


@dataclass(frozen=True)
class Scored:
    task: Task
    evidence: Evidence
    files: dict[str, Path]
    run: dict[str, Any]  # as in the response: problems, error, seconds, model calls and tokens
    scores: dict[str, float]  # a score that was not measured is absent
    quality: dict[str, float]  # GQ, by tag
    judge_failures: list[str]


def score_agent(tasks: Sequence[Task], folder: Path, judge: Judge | None = None, jobs: int = 1) -> list[Scored]:
    """The tasks that have a response in `folder`. Also writes their scores to scores.jsonl."""
    responses, memory, scored = read_journal(folder / RESPONSES), _Memory(folder / "readings.jsonl"), {}

    def score(task: Task) -> str:
        scored[task.id] = one = _scored(task, responses[task.id], folder, judge, memory)
        return f"verified StS {one.scores['verified']:.0%}"

    answered = [task for task in tasks if task.id in responses]
    for_each(answered, score, f"scoring {folder.name}", jobs)
    rows = [scored[task.id] for task in answered]
    lines = ({"id": row.task.id, **row.scores, "judge_failures": row.judge_failures} for row in rows)
    (folder / "scores.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines), "utf-8")
    return rows


class _Memory:
    """Results by all that they depend on. A failure is not kept, so it is tried again."""

    def __init__(self, path: Path) -> None:
        self.path, self.known = path, read_journal(path)

    def recall(self, key: Sequence[Any], work: Callable[[], Any]) -> Any:
        name = hashlib.sha256(json.dumps(key, default=str).encode()).hexdigest()[:24]
        if name not in self.known:
            self.known[name] = {"id": name, "value": work()}
            append(self.path, self.known[name])
        return self.known[name]["value"]


def _scored(task: Task, response: dict[str, Any], folder: Path, judge: Judge | None, memory: _Memory) -> Scored:
    content, run = response["output"]["content"], response["run"]
    files = {tag: folder / place for tag, place in response["output"]["modal"].items()}
    depth: Depth = "caption" if judge else "words" if task.facts else "file"
    digests = {tag: path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() for tag, path in files.items()}
    evidence = Evidence.model_validate(
        memory.recall(
            [task.id, task.facts, task.asides, content, digests, run["supported"], depth],
            lambda: evidence_of(task, content, files, supported=run["supported"], depth=depth).model_dump(),
        )
        | {"problems": run["problems"]}
    )
    scores: dict[str, Any] = dict(zip(("sts", "les"), metrics.structure_scores(task.reference, content), strict=True))
    scores |= {"verified": metrics.verified_structure(evidence), "facts": metrics.fact_recall(evidence)}
    judged, failures = _judged(evidence, judge, memory) if judge and evidence.supported else ({}, [])
    quality = judged.pop("gq", {})
    scores |= judged | ({"gq": fmean(quality.values())} if quality else {})
    if "sc" in scores and "gq" in scores:
        scores["sqcs"] = metrics.sqcs(scores["sc"], scores["gq"])
    measured = {name: value for name, value in scores.items() if value is not None}
    return Scored(task, evidence, files, run, measured, quality, failures)


def _judged(evidence: Evidence, judge: Judge, memory: _Memory) -> tuple[dict[str, Any], list[str]]:
    ratings, failures = {}, []
    raters = {"sc": metrics.semantic_correctness, "gq": metrics.generation_quality, "ics": metrics.coherence}
    for name, rate in raters.items():
        try:
            key = [name, judge.name, evidence.model_dump(exclude={"problems"})]
            ratings[name] = memory.recall(key, partial(rate, evidence, judge.model))
        except metrics.JudgeFailed as error:
            failures.append(f"{name.upper()}: {error}")
    return ratings, failures
