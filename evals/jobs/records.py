"""Jobs as definitions/ holds them, what an agent delivers, and what the checks make of it."""

import dataclasses
import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

DEFINITIONS = Path(__file__).with_name("definitions")


@dataclass(frozen=True)
class Turn:
    request: str
    files: tuple[str, ...]  # the names of those attached in this turn
    checks: dict[str, dict[str, Any]] = dataclasses.field(default_factory=dict, compare=False)  # by name


@dataclass(frozen=True)
class Job:
    id: str
    field: str
    split: Literal["dev", "test"]
    turns: tuple[Turn, ...]
    rubric: tuple[str, ...]
    language: str = "en"  # of the requests
    recipes: dict[str, dict[str, Any]] = dataclasses.field(
        default_factory=dict, compare=False
    )  # of the inputs, by file name


@dataclass(frozen=True)
class Delivery:
    """What the agent handed over in one turn."""

    reply: str
    files: tuple[Path, ...]


@dataclass(frozen=True)
class Checked:
    name: str
    turn: int  # from 1
    passed: bool
    detail: str  # why it failed, or the file that passed


def load_jobs() -> list[Job]:
    return [_job(name, "dev" if number % 3 else "test", job) for number, (name, job) in enumerate(_defined(), 1)]


def digest() -> str:
    """Names this version of the jobs. Scores on different versions do not compare."""
    return hashlib.sha256(json.dumps(_defined(), default=str).encode()).hexdigest()[:12]


@cache
def _defined() -> list[tuple[str, dict[str, Any]]]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    files = sorted(DEFINITIONS.glob("*.yaml"))
    return [(file.stem, job) for file in files for job in yaml.load(file.read_text("utf-8"), loader)]


def _job(field_name: str, split: Literal["dev", "test"], job: dict[str, Any]) -> Job:
    turns = tuple(Turn(turn["ask"].strip(), tuple(turn.get("files", ())), turn["checks"]) for turn in job["turns"])
    recipes = {name: recipe for turn in job["turns"] for name, recipe in turn.get("files", {}).items()}
    return Job(job["id"], field_name, split, turns, tuple(job["rubric"]), job.get("language", "en"), recipes)
