"""From the definitions in tasks/ to a folder in UniM's layout: tasks.jsonl, and the media beside it."""

import hashlib
import json
import re
import tempfile
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

import yaml

from evals.dataset.records import FIELDS
from evals.tags import modality_of
from evals.wording import holds, words_of

DEFINITIONS = Path(__file__).with_name("tasks")
_CAPTIONED = re.compile(r"<(\w+): ([^>]*)>")
_PREFIXES = {"image": "img", "audio": "aud", "video": "vid", "document": "doc", "code": "cod", "threeD": "thd"}
_MAKERS = {  # by the key that names a file's content: its maker in media/, and its usual format
    **{name: (f"pictures.{name}", "png") for name in ("sign", "bars", "shapes", "photo")},
    **{name: (f"recordings.{name}", "wav") for name in ("speech", "beat")},
    **{name: (f"recordings.{name}", "mp4") for name in ("slides", "motion")},
    **{name: (f"documents.{name}", name) for name in ("docx", "xlsx", "pptx", "pdf")},
    "csv": ("documents.plain", "csv"),
    "markdown": ("documents.plain", "md"),
    "source": ("documents.plain", "py"),
    "mesh": ("documents.mesh", "stl"),
}


@cache
def defined(name: str) -> Any:
    return yaml.load((DEFINITIONS / f"{name}.yaml").read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def digest() -> str:
    """Names this version of the tasks. Scores on different versions do not compare."""
    content = json.dumps([defined(name) for name in (*FIELDS, "pages")], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:12]


def build(root: Path, only: set[str] | None = None) -> Path:
    """Write the records, and whichever media of `only` (or of all tasks) are missing. Gives the records' file."""
    folder = root / digest()
    folder.mkdir(parents=True, exist_ok=True)
    records = []
    for domain in FIELDS:
        for task in defined(domain):
            records.append(record := _record(domain, task))
            for tag, place in record["input"]["modal"].items() if only is None or record["id"] in only else ():
                _make(task["files"][tag], folder / place)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        draft = Path(scratch, "tasks.jsonl")
        draft.write_text("".join(f"{json.dumps(record)}\n" for record in records), "utf-8")
        return draft.replace(folder / draft.name)


def _record(domain: str, task: dict[str, Any]) -> dict[str, Any]:
    modal = {}
    for tag, spec in task.get("files", {}).items():
        modality, suffix = modality_of(tag), spec.get("format") or _MAKERS[next(iter(spec))][1]
        modal[tag] = f"{modality}/{_PREFIXES[modality]}_{task['id']:04}_{int(tag.removeprefix(modality)):02}.{suffix}"
    return {
        "domain": domain,
        "subdomain": task["topic"],
        "id": str(task["id"]),
        "difficulty_level": task["level"],
        "input": {"modal": modal, "content": task["ask"]},
        "output": {"modal": {}, "content": _CAPTIONED.sub(r"<\1>", task["answer"])},
        "omniio": {
            "kind": task["kind"],
            "split": "dev" if task["id"] % 3 else "test",
            "needs": task.get("needs", ""),
            "captions": dict(_CAPTIONED.findall(task["answer"])),
            "facts": task["facts"],
            "asides": _asides(task),
        },
    }


def _make(spec: dict[str, Any], path: Path) -> None:
    if path.exists():
        return
    module, name = _MAKERS[next(iter(spec))][0].split(".")
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:  # so that an interrupted build leaves no half file
        draft = Path(scratch, path.name)
        getattr(import_module(f"evals.dataset.media.{module}"), name)(spec, draft, Random(path.name))
        draft.replace(path)


def _asides(task: dict[str, Any]) -> list[str]:
    """The lines of a question's inputs that hold no key fact, and little that the question or its answer holds."""
    if task["kind"] == "generation" or (task["kind"] == "retrieval" and "<document" in task["answer"]):
        return []  # these may well use all that they are given
    pages = [defined("pages")[name]["text"] for name in task.get("pages", ())]
    bearing = set(words_of(f"{task['ask']} {task['answer']}"))
    asides = []
    for line in _lines([task.get("files", {}), pages]):
        words = [word for word in words_of(line) if len(word) > 3 or word[0].isdigit()]
        shared = [word for word in words if word in bearing]
        is_used = len(shared) * 2 >= len(words) or any(word[0].isdigit() for word in shared)
        if len(words) > 1 and not is_used and not any(holds(line, fact) for fact in task["facts"]):
            asides.append(line)
    return asides


def _lines(value: Any) -> Iterator[str]:
    """Headings are left out: an answer may well cite one."""
    if isinstance(value, str):
        yield from (line for line in re.split(r"\n|(?<=\.) ", value) if not line.startswith("#"))
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _lines(part)
