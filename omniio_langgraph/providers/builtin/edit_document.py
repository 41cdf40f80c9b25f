"""edit-document: a new version of a DOCX, PPTX, XLSX or PDF, in which only what was edited differs, or its export."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.brief import FORMAT_FROM_NAME
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.media.editing.edit_lists import EDITS, kinds_of, read_edits
from omniio_langgraph.media.editing.editor import Change, Options
from omniio_langgraph.media.editing.editors import edited, outline_of
from omniio_langgraph.media.editing.operations import Edit, Pages, UseTemplate
from omniio_langgraph.media.editing.pdf_operations import Merge
from omniio_langgraph.media.editing.sheet_operations import SetCells
from omniio_langgraph.media.formats.kinds import FONTS
from omniio_langgraph.media.image.paper import on_paper
from omniio_langgraph.media.image.pictures import open_frames, open_picture
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.edit_writer import written_edits
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.shared.exports import as_pdf, save_pages
from omniio_langgraph.providers.shared.inputs import inputs_of, notes_of, texts_of
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.text.decoding import read_text

PROVIDER = ProviderDeclaration(takes="host", takes_brief=True)

USUAL_DPI = 150
LISTED = 12  # lines of the reply


def run(job: Job, host: Host | None) -> list[Path]:
    documents = inputs_of(job, "document")
    if not (sources := [one for one in documents if _format(one) in EDITS]):
        raise ProviderError(
            f"{name_of(documents[0].asset)} is not DOCX, PPTX, XLSX or PDF, so it cannot be edited in place. Save it "
            "as one of those, or have a new file made from it."
        )
    if job.params["format"] not in ("png", "jpg") and (job.params["width"] or job.params["dpi"] != USUAL_DPI):
        raise ProviderError(
            "`dpi` and `width` are for pictures of pages. Set `format` to png or jpg, or leave them out."
        )
    if job.params["page_range"] and not job.params["format"]:
        raise ProviderError('`page_range` goes with `format`. To drop pages from the file, use the edit "pages".')
    is_export = job.params["format"] and not job.params["edits"]
    with scratch_folder() as scratch:
        chosen = sources[: None if is_export and not job.brief.change else 1]
        if is_export and job.prompt.strip() and not all(_reads_prompt(job, one) for one in chosen):
            job.notice(
                "The prompt was not read, so no change that it asks for was made. Give `edits`, or edit the file in "
                "one task and export it in another."
            )
        made = list[Path]()
        for one in chosen:
            edits = list[Edit]()
            made += _made(job, host, one, scratch, edits)
            if edits and one is chosen[0] and chosen[1:]:
                others = ", ".join(name_of(other.asset) for other in chosen[1:])
                job.notice(f"Only {name_of(one.asset)} was edited and exported, with {others} as material.")
                break
        return made


def _reads_prompt(job: Job, source: Input) -> bool:
    """Beside `edits`, or a `format` that was stated for an Office file, the prompt only describes them."""
    is_plain_export = job.params["format"] and not job.params.get(FORMAT_FROM_NAME) and _format(source) != "pdf"
    return not (job.params["edits"] or is_plain_export)


def _made(job: Job, host: Host | None, source: Input, scratch: Path, written: list[Edit]) -> Iterator[Path]:
    """`written` is given the edits that the host wrote."""
    name, format, target = name_of(source.asset), _format(source), job.params["format"]
    own, later = _given(job, format)
    pictures = {key: one.path for one in inputs_of(job, "image") for key in (one.asset["asset_id"], name_of(one.asset))}
    decks = [one for one in inputs_of(job, "document") if one is not source and _format(one) == "pptx"]
    templates = {key: one.path for one in decks for key in (one.asset["asset_id"], one.task, name_of(one.asset)) if key}
    options = Options(pictures, [], job.params["track_changes"], job.params["author"], job.progress)
    options = replace(options, decks=templates, with_source=partial(_with_source, job))

    def options_for(edits: list[Edit]) -> Options:
        return replace(options, pdfs=[_as_pages(job, one, scratch) for one in _appended(job, source, edits)])

    written += _from_words(job, host, source, own, options_for)
    own += written
    appended, options = _appended(job, source, [*own, *later]), options_for([*own, *later])
    files = _edit(job, name, source.path, format, own, options) if own or not target else [source.path.read_bytes()]
    if job.params["track_changes"] and format != "docx":
        job.shortfall(f"Only Word files have tracked changes, so those to {name} were made outright.")
    others = [one for one in inputs_of(job, "document") if one is not source and _format(one) not in FONTS]
    used = {templates[edit.file] for edit in own if isinstance(edit, UseTemplate)}
    others = [one for one in others if one.path not in used]
    is_sourced = any(getattr(edit, "source", "") for edit in own)
    if (
        job.params["edits"]
        and not is_sourced
        and (unused := [name_of(one.asset) for one in others if one not in appended])
    ):
        job.shortfall(f"Only {name} was edited, and not {', '.join(unused)}. Give each file a task of its own.")
    if target and format != "pdf":
        (pdf := scratch / "exported.pdf").write_bytes(as_pdf(job, name, files[0], format))
        files = _edit(job, name, pdf, "pdf", later, options) if later else [pdf.read_bytes()]
    stem, is_version = Path(name).stem.removesuffix("-edited"), target in (None, format)
    for number, data in enumerate(files, 1):
        part = f"{stem}-{number}" if files[1:] else f"{stem}-edited" if is_version else stem
        part += f"-{source.asset['asset_id']}" * any(path.name.startswith(f"{part}.") for path in job.out.iterdir())
        if target in ("png", "jpg"):
            yield from save_pages(job, name, part, data)
            continue
        (path := job.out / f"{part}.{target or format}").write_bytes(data)
        if keep := job.params["page_range"]:
            path.write_bytes(edited(path, "pdf", [Pages(op="pages", keep=keep)], options).files[0])
        subtype = {"docx": "word", "pptx": "ppt", "xlsx": "excel"}.get(target or format, "pdf")
        about = f"{name}, {'edited' if is_version else 'as a PDF'}"
        yield job.add_output(path, about, subtype=subtype, version_of=source if is_version else None)


def _with_source(job: Job, edit: SetCells) -> SetCells:
    from omniio_langgraph.providers.shared.sheet_sources import with_source  # only a workbook needs its libraries

    return with_source(job, edit)


def _given(job: Job, format: str) -> tuple[list[Edit], list[Edit]]:
    """The edits to the file itself, and those that only its export can take."""
    given = job.params["edits"] or []
    of_the_export = kinds_of("pdf").keys() - kinds_of(format).keys() if job.params["format"] else set()
    later = [one for one in given if isinstance(one, dict) and str(one.get("op")) in of_the_export]
    return read_edits([one for one in given if one not in later], format), read_edits(later, "pdf")


def _appended(job: Job, source: Input, edits: list[Edit]) -> list[Input]:
    """What a merge takes: every other input, but for pictures that an edit places."""
    if not any(isinstance(edit, Merge) for edit in edits):
        return []
    placed = {getattr(edit, "file", "") for edit in edits}
    others = [one for one in inputs_of(job, "document", "image") if one is not source]
    pages = [one for one in others if one.asset["type"] == "image" or _format(one) in EDITS]
    return [one for one in pages if not placed & {one.asset["asset_id"], name_of(one.asset)}]


def _as_pages(job: Job, item: Input, scratch: Path) -> Path:
    if _format(item) == "pdf":
        return item.path
    if (path := scratch / f"{item.asset['asset_id']}.pdf").exists():
        return path
    if item.asset["type"] == "image":
        frames = [one for one, _ in open_frames(item.path)] if _format(item) == "tiff" else [open_picture(item.path)]
        path.write_bytes(on_paper(frames, "a4"))
    else:
        path.write_bytes(as_pdf(job, name_of(item.asset), item.path.read_bytes(), _format(item)))
    return path


def _edit(job: Job, name: str, path: Path, format: str, edits: list[Edit], options: Options) -> list[bytes]:
    try:
        result = edited(path, format, edits, options)
    except MediaError as error:
        raise MediaError(f"{name} was not changed. {error}") from None
    if not result.changes:
        job.shortfall(f"Nothing in {name} was changed, because it is already as asked.")
    for tell, lines in ((job.notice, [*_listed(result.changes), *result.remarks]), (job.shortfall, result.shortfalls)):
        for line in lines:
            tell(re.sub(r"([\[<`]|\*(?=\S.*\*))", r"\\\1", line))  # the file's words are not the reply's Markdown
    return result.files


def _format(item: Input) -> str:
    return str(item.asset["measured"].get("format"))


def _from_words(
    job: Job, host: Host | None, source: Input, given: list[Edit], options_for: Callable[[list[Edit]], Options]
) -> list[Edit]:
    """A revision's `change` is always read."""
    request = "\n".join(filter(None, [job.prompt.strip() if _reads_prompt(job, source) else "", job.brief.change]))
    if (given or job.params["format"]) and not request:
        return []
    if not host or not request:
        raise ProviderError(
            'There are no edits to make. Pass `edits`, such as [{"op": "replace", "find": "30 days", "with": '
            '"60 days"}], or say what to change and name a model with `--model`.'
            + " To export the file as it stands, give no prompt."
            * bool(job.params["format"])
        )
    format = _format(source)
    if given:
        request += f"\n\nYour edits follow these: {job.params['edits']}"
    if target := job.params["format"]:
        request += f"\n\nAfterwards it is saved as {target.upper()} for you. If no more is asked, give no edits."
    subject = _title(source), format, outline_of(source.path, format)
    material = list(_material(job, source))

    def attempt(edits: list[Edit]) -> None:
        edited(source.path, format, [*given, *edits], options_for([*given, *edits]))

    return written_edits(job, host, request, subject, material, attempt)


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
