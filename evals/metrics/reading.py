"""Reading a response's files back. Lettering, speech and captions come from the product's local models."""

import hashlib
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from evals.dataset.records import Task
from evals.metrics.evidence import Evidence, FileEvidence
from evals.metrics.opening import Blank, Opened, open_file
from evals.tags import modality_of
from omniio_langgraph import OmniInput, create_omni_graph

# `file` only opens it, `words` adds lettering and speech, and `caption` also says what a picture shows.
Depth = Literal["file", "words", "caption"]


class ReadingFailed(Exception):
    """The scorer's own models failed. That says nothing of the response, so it is no score."""


def evidence_of(
    task: Task, content: str, files: Mapping[str, Path], *, supported: bool = True, depth: Depth = "words"
) -> Evidence:
    seen = {_digest(path): f"the input {tag}" for tag, path in task.files.items() if _exists(path)}
    read = {}
    for tag, path in files.items():
        if _exists(path) and (first := seen.setdefault(_digest(path), tag)) != tag:
            read[tag] = FileEvidence(fault=f"a copy of {first}")
        else:
            read[tag] = read_file(tag, path, depth)
    captions = dict(task.captions)
    for tag, place in task.reference_files.items() if depth == "caption" else ():
        if isinstance(place, Path) and not (file := read_file(tag, place, depth)).fault:
            captions[tag] = file.caption
    return Evidence(
        request=task.request,
        reference=task.reference,
        reference_captions=captions,
        facts=list(task.facts),
        asides=list(task.asides),
        supported=supported,
        content=content,
        files=read,
    )


def read_file(tag: str, path: Path, depth: Depth = "words") -> FileEvidence:
    if not _exists(path):
        return FileEvidence(fault="missing")
    try:
        opened = open_file(modality_of(tag), path)
    except Blank:
        return FileEvidence(fault="blank")
    except Exception:  # each decoder has its own
        return FileEvidence(fault=f"does not open as {modality_of(tag)}")
    perceived = [] if depth == "file" else _perceived(modality_of(tag), path, opened, depth)
    words = "\n".join(dict.fromkeys(filter(None, [opened.words, *perceived])))
    return FileEvidence(measured=", ".join(opened.measured), words=words, quality=opened.quality)


def _perceived(modality: str, path: Path, opened: Opened, depth: Depth) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="omniio-eval-") as scratch:
        folder, looks = Path(scratch), list[tuple[Path, str, str]]()
        for number, frame in enumerate(opened.frames):
            frame.save(still := folder / f"frame-{number}.png", compress_level=1)
            described = depth == "caption" and number == len(opened.frames) // 2
            looks.append((still, "understand-image", "full" if described else "lettering"))
        if opened.has_sound:
            looks.append((path, f"understand-{modality}", "speech" if modality == "video" else "full"))
        if modality == "threeD" and depth == "caption":
            looks.append((path, "understand-3d", "full"))
        return [passage["text"] for notes in _notes(looks, folder) for passage in notes.get("passages", ())]


def _notes(looks: list[tuple[Path, str, str]], folder: Path) -> list[dict[str, Any]]:
    if not looks:
        return []
    tasks = [
        {"id": f"look-{number}", "skill": skill, "params": {"detail": detail}, "inputs": [path.name]}
        for number, (path, skill, detail) in enumerate(looks)
    ]
    given = OmniInput(messages=[("user", "")], attachments=[path for path, _, _ in looks], plan={"tasks": tasks})
    state = create_omni_graph(workspace=folder).invoke(given)
    if state["status"] != "done":
        raise ReadingFailed(" ".join(state["problems"]))
    return [json.loads((folder / state["assets"][name]["path"]).read_bytes()) for name in state["deliverables"]]


def _exists(place: Path | str) -> bool:
    return isinstance(place, Path) and place.is_file()


def _digest(place: Path | str) -> str:
    return hashlib.sha256(Path(place).read_bytes()).hexdigest()
