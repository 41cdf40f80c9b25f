"""Reading a response's files back. Lettering, speech and captions come from the product's local models."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from evals.dataset.records import Task
from evals.metrics.evidence import Evidence, FileEvidence
from evals.metrics.failures import ReadingFailed
from evals.metrics.opening import Blank, Opened, open_file
from evals.metrics.previews import digest_of
from evals.metrics.signals import speech_quality
from evals.tags import modality_of
from omniio_langgraph import OmniInput, create_omni_graph

Depth = Literal["file", "words"]  # `file` only opens it, and `words` adds lettering and speech
_OF_SOUND = ("kind", "language", "speakers", "tempo", "loudness")


def evidence_of(
    task: Task, content: str, files: Mapping[str, Path], *, supported: bool = True, depth: Depth = "words"
) -> Evidence:
    return evidence_from(task, content, read_files(task, files, depth), supported=supported)


def evidence_from(task: Task, content: str, read: Mapping[str, FileEvidence], *, supported: bool = True) -> Evidence:
    return Evidence(
        request=task.request,
        reference=task.reference,
        reference_captions=task.captions,
        facts=list(task.facts),
        asides=list(task.asides),
        supported=supported,
        content=content,
        files=dict(read),
    )


def read_files(task: Task, files: Mapping[str, Path], depth: Depth = "words") -> dict[str, FileEvidence]:
    seen = {digest_of(Path(path)): f"the input {tag}" for tag, path in task.files.items() if _exists(path)}
    read = {}
    for tag, path in files.items():
        if _exists(path) and (first := seen.setdefault(digest_of(path), tag)) != tag:
            read[tag] = FileEvidence(fault=f"a copy of {first}")
        else:
            read[tag] = read_file(tag, path, depth)
    return read


def read_file(tag: str, path: Path, depth: Depth = "words") -> FileEvidence:
    if not _exists(path):
        return FileEvidence(fault="missing")
    try:
        opened = open_file(modality_of(tag), path)
    except Blank:
        return FileEvidence(fault="blank")
    except ReadingFailed:
        raise
    except Exception:  # each decoder has its own
        return FileEvidence(fault=f"does not open as {modality_of(tag)}")
    perceived = {} if depth == "file" else _perceived(modality_of(tag), path, opened)
    quality = opened.quality and opened.quality * speech_quality(perceived.get("speech", ""))
    read = FileEvidence(measured=", ".join(opened.measured), text=opened.words, quality=quality)
    return read.model_copy(update={**perceived, "path": path, "digest": digest_of(path)})


def local_caption(tag: str, path: Path) -> str:
    """What a small model makes of a picture, a frame or a mesh. It is slow and often wrong."""
    with tempfile.TemporaryDirectory(prefix="omniio-eval-") as scratch:
        folder, frames = Path(scratch), open_file(modality_of(tag), path).frames
        looks = [(path, "understand-3d", "full")] if modality_of(tag) == "threeD" else []
        if frames:
            frames[len(frames) // 2].save(still := folder / "frame.png", compress_level=1)
            looks.append((still, "understand-image", "full"))
        return " ".join(_passages(_notes(looks, folder)))


def _perceived(modality: str, path: Path, opened: Opened) -> dict[str, str]:
    with tempfile.TemporaryDirectory(prefix="omniio-eval-") as scratch:
        folder, looks = Path(scratch), list[tuple[Path, str, str]]()
        for number, frame in enumerate(opened.frames):
            frame.save(still := folder / f"frame-{number}.png", compress_level=1)
            looks.append((still, "understand-image", "lettering"))
        if opened.has_sound:
            looks.append((path, f"understand-{modality}", "speech" if modality == "video" else "full"))
        notes = _notes(looks, folder)
    heard = notes.pop() if opened.has_sound else {}
    return {
        "lettering": "\n".join(_passages(notes)),
        "speech": " ".join(passage["text"] for passage in heard.get("passages", ())),
        "sound": ", ".join(f"{name}: {value}" for name, value in heard.get("facts", {}).items() if name in _OF_SOUND),
    }


def _passages(notes: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(passage["text"] for one in notes for passage in one.get("passages", ())))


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
