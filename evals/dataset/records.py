"""Tasks in UniM's record format, and a loader that bears with the untidiness of real files."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evals.tags import MODALITIES, modality_of

FIELDS = ("natural_science", "social_science", "general_domain")
_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_SPACE = re.compile(r"[\s,\]]*")


@dataclass(frozen=True)
class Task:
    """A request with its reference. UniM's own records have none of the fields from `kind` on."""

    id: str
    domain: str
    subdomain: str
    level: int | None
    request: str
    files: dict[str, Path | str]  # by tag; a string is a web address
    reference: str
    kind: str = ""
    split: str = ""
    needs: str = ""  # "model" or "service", when the embedded set cannot make the files
    captions: dict[str, str] = field(default_factory=dict)  # of the reference's tags
    facts: tuple[str, ...] = ()
    asides: tuple[str, ...] = ()  # lines of the inputs that have no bearing on the answer
    reference_files: dict[str, Path | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Loaded:
    tasks: list[Task]
    skipped: list[str]  # one line for each fragment that is no record


def load_tasks(source: Path) -> Loaded:
    """From one file, or from every .jsonl and .json file under a folder."""
    files = sorted(path for path in source.rglob("*.json*") if path.is_file()) if source.is_dir() else [source]
    found: list[tuple[dict[str, Any], Path]] = []
    skipped = []
    for file in files:
        for line, value in _values(file.read_text("utf-8-sig", errors="replace")):
            if _is_record(value):
                found.append((value, file.parent))
            else:
                skipped.append(f"{file.name}, line {line}: not a record")
    ids = _unique_ids([record for record, _ in found])
    return Loaded([_task(name, *one) for name, one in zip(ids, found, strict=True)], skipped)


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Objects one to a line, pretty-printed back to back, or in an array. None stands for a broken stretch."""
    decoder, position, line, counted = json.JSONDecoder(strict=False), 0, 1, 0
    if text.lstrip().startswith("["):
        position = text.index("[") + 1
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except ValueError:
            following = re.compile(r"^[ \t]*\{", re.MULTILINE).search(text, position + 1)
            value, position = None, following.start() if following else len(text)
        yield line, value


def _is_record(value: Any) -> bool:
    sides = [value.get(side) for side in ("input", "output")] if isinstance(value, dict) else [None]
    return all(isinstance(side, dict) and isinstance(side.get("content"), str) for side in sides)


def _unique_ids(records: list[dict[str, Any]]) -> list[str]:
    """UniM's ids restart in each subdomain."""
    plain = [str(record.get("id", "")) for record in records]
    if len(set(plain)) == len(plain) and all(plain):
        return plain
    ids: dict[str, None] = {}
    for number, (record, name) in enumerate(zip(records, plain, strict=True), 1):
        full = f"{record.get('subdomain', 'task')}-{name}"
        ids[f"{full}-{number}" if full in ids else full] = None
    return list(ids)


def _task(name: str, record: dict[str, Any], folder: Path) -> Task:
    domain, subdomain = str(record.get("domain", "")), str(record.get("subdomain", ""))
    roots = [folder, folder / subdomain, folder / domain / subdomain]
    level, ours = str(record.get("difficulty_level")), record.get("omniio", {})
    labels: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in ours.items()}
    return Task(
        id=name,
        domain=domain.replace("general_area", "general_domain"),
        subdomain=subdomain,
        level=int(level) if level.isdecimal() else None,
        request=record["input"]["content"],
        files=_files(record["input"], roots),
        reference=record["output"]["content"],
        reference_files=_files(record["output"], roots),
        **labels,
    )


def _files(side: dict[str, Any], roots: list[Path]) -> dict[str, Path | str]:
    modal = side.get("modal")
    return {
        tag: place if _ADDRESS.match(place) else _located(place, roots)
        for tag, place in (modal.items() if isinstance(modal, dict) else ())
        if isinstance(place, str) and place and modality_of(tag) in MODALITIES
    }


def _located(place: str, roots: list[Path]) -> Path:
    paths = [root / place for root in roots]
    try:
        return next((path for path in paths if path.is_file()), paths[0])
    except (OSError, ValueError):  # some records hold a code file's text where its path goes
        return roots[0] / "missing"
