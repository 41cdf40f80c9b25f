"""edit-document: a new version of a DOCX, PPTX, XLSX or PDF, in which only what was edited differs."""

import re
from collections.abc import Iterator
from pathlib import Path

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.media.editing.editor import Change, Options
from omniio_langgraph.media.editing.editors import edited, outline_of
from omniio_langgraph.media.editing.operations import EDITS, Edit, Merge, read_edits
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.edit_writer import written_edits
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.shared.inputs import inputs_of, notes_of, texts_of
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.text.decoding import read_text

PROVIDER = ProviderDeclaration(takes="host", takes_brief=True)

LISTED = 12  # lines of the reply


def run(job: Job, host: Host | None) -> list[Path]:
    documents = inputs_of(job, "document")
    if not (source := next((one for one in documents if _format(one) in EDITS), None)):
        raise ProviderError(
            f"{name_of(documents[0].asset)} is not DOCX, PPTX, XLSX or PDF, so it cannot be edited in place. Save it "
            "as one of those, or have a new file made from it."
        )
    name, format, others = name_of(source.asset), _format(source), [one for one in documents if one is not source]
    pictures = {key: one.path for one in inputs_of(job, "image") for key in (one.asset["asset_id"], name_of(one.asset))}
    pdfs = [one.path for one in others if _format(one) == "pdf"]
    options = Options(pictures, pdfs, job.params["track_changes"], job.params["author"])
    given = read_edits(job.params["edits"] or [], format)
    edits = [*given, *_from_words(job, host, source, given, options)]
    try:
        result = edited(source.path, format, edits, options, job.progress)
    except MediaError as error:
        raise MediaError(f"{name} was not changed. {error}") from None
    if not result.changes:
        job.shortfall(f"Nothing in {name} was changed, because it is already as asked.")
    if job.params["track_changes"] and format != "docx":
        job.shortfall(f"Only Word files have tracked changes, so those to {name} were made outright.")
    merged = pdfs if any(isinstance(edit, Merge) for edit in edits) else []
    if given and (unused := [name_of(one.asset) for one in others if one.path not in merged]):
        job.shortfall(f"Only {name} was edited, and not {', '.join(unused)}. Give each file a task of its own.")
    for line in [*_listed(result.changes), *result.remarks]:
        job.notice(re.sub(r"([\[<`]|\*(?=\S.*\*))", r"\\\1", line))  # the file's words are not the reply's Markdown
    paths, stem = [], Path(name).stem.removesuffix("-edited")
    for number, data in enumerate(result.files, 1):
        (path := job.out / f"{stem}-{number if result.files[1:] else 'edited'}.{format}").write_bytes(data)
        subtype = {"docx": "word", "pptx": "ppt", "xlsx": "excel"}.get(format, format)
        paths.append(job.add_output(path, f"{name}, edited", subtype=subtype, version_of=source))
    return paths


def _format(item: Input) -> str:
    return str(item.asset["measured"].get("format"))


def _from_words(job: Job, host: Host | None, source: Input, given: list[Edit], options: Options) -> list[Edit]:
    """Beside `edits`, the prompt only describes them, but a revision's `change` asks for more."""
    request = "\n".join(filter(None, ["" if given else job.prompt.strip(), job.brief.change]))
    if given and not request:
        return []
    if not host or not request:
        raise ProviderError(
            'There are no edits to make. Pass `edits`, such as [{"op": "replace", "find": "30 days", "with": '
            '"60 days"}], or say what to change and name a model with `--model`.'
        )
    format = _format(source)
    if given:
        request += f"\n\nYour edits follow these: {job.params['edits']}"
    subject = _title(source), format, outline_of(source.path, format)
    material = list(_material(job, source))
    return written_edits(
        job, host, request, subject, material, lambda edits: edited(source.path, format, [*given, *edits], options)
    )


def _material(job: Job, source: Input) -> Iterator[tuple[str, str]]:
    for item in (one for one in inputs_of(job, "document", "image") if one is not source):
        if _format(item) in EDITS:
            yield _title(item), "\n".join(map(" ".join, outline_of(item.path, _format(item))))
        elif item.asset["mime_type"].startswith("text/"):
            yield _title(item), read_text(item.path)[0]
        else:
            yield _title(item), "A picture." if item.asset["type"] == "image" else "Not read."
    yield from (("notes", as_markdown(notes)) for notes in notes_of(job))
    yield from (("an earlier result", text) for text in texts_of(job))


def _title(item: Input) -> str:
    return re.sub(r'["<>\n]', " ", name_of(item.asset))


def _listed(changes: list[Change]) -> Iterator[str]:
    """A line for each change, or where there are many, for each place."""
    groups: dict[object, list[Change]] = {}
    for number, change in enumerate(changes):
        groups.setdefault(change.place.partition(",")[0] if len(changes) > LISTED else number, []).append(change)
    for (place, what), *rest in list(groups.values())[:LISTED]:
        line = f"{place.partition(',')[0] if rest else place}: {what}" if place else what[0].upper() + what[1:]
        yield f"{line}, and {len(rest)} more change{'s' * bool(rest[1:])}." if rest else f"{line}."
    if later := list(groups.values())[LISTED:]:
        yield f"There are {sum(map(len, later)):,} more changes, in {len(later):,} other place(s)."
