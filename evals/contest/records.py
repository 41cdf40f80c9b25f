"""What a contest's folder holds: its terms, each agent's results and the judge's verdicts."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from evals.errors import UsageError
from evals.jobs.records import Checked, Delivery
from evals.journal import append, read_journal

AGENTS = ("harness", "coder")
TERMS = "contest.json"


@dataclass(frozen=True)
class Terms:
    """What must be the same for every result in one table."""

    model: str
    version: str  # of the jobs
    max_steps: int = 40  # for each turn
    seed: int = 0  # of the order in each pair


@dataclass(frozen=True)
class Result:
    """One agent's work on one job."""

    id: str
    split: str
    replies: list[str]  # for each turn that ended
    files: list[list[str]]  # for each turn that ended, from the contest's folder
    error: str = ""
    seconds: float = 0
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    served_by: list[str] = field(default_factory=list)
    checks: list[Checked] = field(default_factory=list)  # none until they have been run

    def deliveries(self, folder: Path) -> list[Delivery]:
        turns = zip(self.replies, self.files, strict=True)
        return [Delivery(reply, tuple(folder / file for file in files)) for reply, files in turns]


@dataclass(frozen=True)
class Verdict:
    id: str
    order: list[str]  # the agents that were shown as A and B
    preferred: str  # an agent, or "tie"
    fit: dict[str, bool]  # to send, by agent
    cause: str
    served_by: list[str]


@dataclass(frozen=True)
class Contest:
    folder: Path

    @property
    def terms(self) -> Terms:
        if not (self.folder / TERMS).is_file():
            raise UsageError(f"{self.folder} holds no contest. Make one with `python -m evals contest`.")
        return Terms(**json.loads((self.folder / TERMS).read_bytes()))

    def claim(self, terms: Terms) -> None:
        if (self.folder / TERMS).exists() and (stored := asdict(self.terms)) != asdict(terms):
            changed = ", ".join(key for key, value in asdict(terms).items() if stored[key] != value)
            raise UsageError(f"{self.folder} holds a contest with another {changed}. Name a new folder with --out.")
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / TERMS).write_text(json.dumps(asdict(terms), indent=1), "utf-8")

    def inputs(self, job_id: str) -> Path:
        return self.folder / "inputs" / job_id

    def results(self, agent: str) -> dict[str, Result]:
        stored = (Result(**record) for record in _standing(self.folder / agent / "results.jsonl"))
        return {one.id: replace(one, checks=[Checked(**check) for check in vars(one)["checks"]]) for one in stored}

    def verdicts(self) -> dict[str, Verdict]:
        return {record["id"]: Verdict(**record) for record in _standing(self.folder / "verdicts.jsonl")}

    def keep_result(self, agent: str, result: Result) -> None:
        (self.folder / agent).mkdir(exist_ok=True)
        append(self.folder / agent / "results.jsonl", asdict(result))

    def keep_verdict(self, verdict: Verdict) -> None:
        append(self.folder / "verdicts.jsonl", asdict(verdict))

    def withdraw(self, agent: str, job_id: str) -> None:
        """A result, and the verdict on it. Both stay in their journals, where a reader can count the tries."""
        if job_id in self.results(agent):
            append(self.folder / agent / "results.jsonl", {"id": job_id, "withdrawn": True})
        if job_id in self.verdicts():
            append(self.folder / "verdicts.jsonl", {"id": job_id, "withdrawn": True})


def _standing(journal: Path) -> list[dict[str, Any]]:
    return [record for record in read_journal(journal).values() if "withdrawn" not in record]
