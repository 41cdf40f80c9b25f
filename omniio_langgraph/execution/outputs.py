"""From what a provider returned to measured, stored assets."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from omniio_langgraph.config import problems_of
from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.checks import misses
from omniio_langgraph.execution.job import COMPANION, Job, Label
from omniio_langgraph.execution.job_spec import JobSpec
from omniio_langgraph.execution.naming import names_for
from omniio_langgraph.execution.secrecy import scrub
from omniio_langgraph.media.content import FORMS, Notes
from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.formats.measure import measure
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.media.formats.names import file_name, safe_name
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.results import StoredResult
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.text.decoding import read_text

DESCRIPTION_LENGTH = 120  # the selector sees these, so they stay one short line
_WRITTEN = {"text": "md", "document": "md", "code": "txt"}  # the types that a provider may return as a string


@dataclass(frozen=True)
class _File:
    path: Path
    type: Modality
    subtype: str
    mime_type: str
    measured: dict[str, Any]
    description: str
    version_of: str | None = None


@dataclass(frozen=True)
class Made:
    """What a job left in its folder, measured and accepted."""

    outputs: list[_File]
    extras: list[_File]
    notices: list[str]
    shortfalls: list[str]
    params: dict[str, Any]


def examine(paths: list[Path], job: Job, spec: JobSpec) -> Made:
    """Measure every file, and hold the outputs to the spec. This reads the files, and needs no workspace."""
    outputs = [_output(path, job, spec) for path in paths]
    extras = [_extra(path, label, job) for path, label in job._labels.items() if path not in paths]
    notices = list(job._notices)
    for name, miss in misses(job.params, [file.measured for file in outputs]) if spec.output_type != "text" else ():
        if name not in spec.stated:
            notices.append(f"The result differs from the default {name}: {miss}.")
        elif not job._shortfalls:  # otherwise the provider has said why, and the turn is partial
            raise ProviderError(f"its result was refused, because {miss}.")
    return Made(outputs, extras, notices, job._shortfalls, job.params)


def keep(made: Made, spec: JobSpec, provider: str, thread: Thread) -> StoredResult:
    def store(file: _File, name: str, replaces: str | None, **more: Any) -> Asset:
        fields = {
            "subtype": file.subtype,
            "description": " ".join(scrub(file.description).split())[:DESCRIPTION_LENGTH],
            "params": {name: value for name, value in made.params.items() if value is not None} | more,
            "turn_id": spec.turn_id,
            "source_asset_id": replaces,
            "sources": list(dict.fromkeys(item.asset["asset_id"] for item in spec.inputs)),
            "mime_type": file.mime_type,
            "provider": provider,
            "measured": file.measured,
        }
        return thread.add(file.path, name, file.type, fields)

    own, count = [safe_name(file.path.name) for file in made.outputs + made.extras], len(made.outputs)
    names = names_for(spec, own[:count], [(safe_name(file.path.name), file.subtype) for file in made.extras])[0]
    earlier, kept = spec.replaces, [store(*pair, None) for pair in zip(made.extras, names[count:], strict=True)]
    companions = [asset["asset_id"] for asset in kept if asset["subtype"] == COMPANION]
    links = {"companions": companions} if companions else {}
    return StoredResult(
        [
            store(file, names[index], earlier[min(index, len(earlier) - 1)] if earlier else file.version_of, **links)
            for index, file in enumerate(made.outputs)
        ],
        kept,
        list(dict.fromkeys(map(scrub, made.notices))),
        list(dict.fromkeys(map(scrub, made.shortfalls))),
        own if own != names else [],
    )


def paths_of(returned: object, job: Job, spec: JobSpec) -> list[Path]:
    if isinstance(returned, str):
        if spec.output_type not in _WRITTEN or spec.output_subtype in {"ppt", "word", "pdf", "excel"}:
            raise ProviderError(f"it returned text where {spec.skill} needs a file. Return a pathlib.Path.")
        extension = "json" if spec.output_type == "text" and spec.output_subtype in FORMS else None
        path = job.out / file_name("", spec.output_subtype, extension or _WRITTEN[spec.output_type])
        path.write_bytes(returned.encode(errors="replace"))
        return [path]
    items: list[Any] = list(returned) if isinstance(returned, list | tuple) else [returned]
    if not items or not all(isinstance(item, str | os.PathLike) for item in items):
        raise ProviderError(f"it returned {type(returned).__name__}. Return a Path, a list of paths, or text.")
    return [Path(item) for item in items]


def _output(path: Path, job: Job, spec: JobSpec) -> _File:
    label = job._labels.get(path) or Label(_default_description(spec), None)
    if spec.output_type == "text":
        return _text(path, label.description, spec.output_subtype, job)
    file = _measured(path, label.description, label.subtype or spec.output_subtype, job)
    is_written = file.mime_type.startswith("text/") or file.measured.get("format") in {"json", "jsonl", "svg"}
    if spec.output_type == "code" or spec.output_subtype == "markdown":
        fits = is_written or file.type == spec.output_type
    else:
        fits = file.type == spec.output_type
    office = {"ppt": "pptx", "word": "docx", "pdf": "pdf", "excel": "xlsx"}.get(spec.output_subtype)
    if not fits or office not in (None, file.measured.get("format")):
        found = file.measured.get("format", file.type)
        raise ProviderError(f"it returned {path.name}, which is {found}, not {office or spec.output_type}.")
    return _File(
        path, spec.output_type, file.subtype, file.mime_type, file.measured, file.description, label.version_of
    )


def _extra(path: Path, label: Label, job: Job) -> _File:
    if path.suffix == ".json":
        return _text(path, label.description, label.subtype or "extra", job)
    return _measured(path, label.description, label.subtype or "extra", job)


def _measured(path: Path, description: str, subtype: str, job: Job) -> _File:
    if not path.is_file():
        raise ProviderError(f"it returned {path.name}, which it did not write.")
    try:
        kind = identify(path)
        measured = measure(path, kind, job.settings.limits)
    except MediaError as error:
        raise ProviderError(f"it returned {path.name}, which cannot be used: {error}") from None
    return _File(path, kind.type, subtype, kind.mime_type, measured, description)


def _text(path: Path, description: str, subtype: str, job: Job) -> _File:
    if not path.is_file() or not (text := read_text(path, "utf-8")[0]).strip():
        raise ProviderError("it returned no text.")
    if form := FORMS.get(subtype):
        try:
            form.model_validate_json(text)
        except ValidationError as error:
            if form is not Notes:
                raise ProviderError(
                    f"its text is not valid {subtype} JSON: {'; '.join(problems_of(error)[:5])}"
                ) from None
            source = name_of(job.inputs[0].asset) if job.inputs else ""
            passages = [Passage(text=block.strip()) for block in text.split("\n\n") if block.strip()]
            path = job.out / "notes.json"
            path.write_text(Notes(source=source, passages=passages).model_dump_json(), "utf-8")
    mime_type = "application/json" if path.suffix == ".json" else "text/markdown"
    return _File(path, "text", subtype, mime_type, {"bytes": path.stat().st_size}, description)


def _default_description(spec: JobSpec) -> str:
    """Never the output's own words: a file's text must not reach the selector."""
    what = spec.output_subtype.replace("_", " ").capitalize()
    if spec.output_subtype == "notes" and spec.inputs:
        return f"Notes on {name_of(spec.inputs[0].asset)}"
    return f"{what}: {spec.prompt}" if spec.prompt else what
