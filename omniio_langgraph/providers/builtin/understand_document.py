"""understand-document: the whole text, tables and pictures of a document or a source file."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.notes import Notes, Passage
from omniio_langgraph.media.formats.measure import counted, describe, measure
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.reading.documents import read_document
from omniio_langgraph.media.reading.marks import OMITTED
from omniio_langgraph.media.reading.reading import Reading, ScanReader
from omniio_langgraph.media.tables.numbers import settle_decimal_marks
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.perception.senses import Senses
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration(takes="senses")

EDITABLE = ("docx", "pptx", "xlsx", "pdf")
SHORT, OPENING = 6_000, 30  # characters: of a file whose addresses are given unasked, and of a line that is repeated
MOST_PICTURES = 40  # each becomes an asset, which the planner is shown on every later turn


def run(job: Job, senses: Senses) -> str:
    item = inputs_of(job, "document", "code")[0]
    name = name_of(item.asset)
    kind = identify(item.path, name)
    measured = measure(item.path, kind, job.settings.limits)
    facts = {"format": kind.format.upper()} | {
        key: measured[key] for key in ("pages", "slides", "sheets") if key in measured
    }
    scans = partial(_scan_reader, job, senses)
    reading = Reading(Notes(source=name, facts=facts), progress=job.progress, limits=job.settings.limits, scans=scans)
    notes = reading.notes
    if job.params["detail"] == "facts" and len(facts) > 1:
        notes.summary = f"{describe(kind, measured)}."
        return notes.model_dump_json(exclude_defaults=True)

    if job.params["addresses"] and kind.format in EDITABLE:
        from omniio_langgraph.media.editing.editors import outline_of

        notes.summary = f"{describe(kind, measured)}. Each place is an address for edit-document."
        notes.summary += " Boxes are left, top, right, bottom, as shares of the page." * (kind.format == "pdf")
        notes.passages = [Passage(text=text, place=address) for address, text in outline_of(item.path, kind.format)]
        return notes.model_dump_json(exclude_defaults=True)

    if kind.format == "pdf":
        from omniio_langgraph.media.reading.pdf import read_pdf

        read_pdf(item.path, reading, job.settings.limits, job.params["tables"], scans(item.path, reading))
    else:
        read_document(item.path, name, kind, reading, job.params["encoding"])
        if reading.pictures:
            reading.caveat("Its pictures were not looked at. Their captions here are the author's alt text.")
    for doubt in reading.doubts:
        (job.shortfall if doubt in reading.unread else job.notice)(f"{name}: {doubt}")
    _keep_pictures(job, reading)
    _count(notes)
    settle_decimal_marks(notes)
    counts = [
        counted(notes.facts[key], key)
        for key in ("words", "lines", "tables", "rows", "pictures", "comments", "tracked changes")
        if key in notes.facts
    ]
    notes.summary = f"{', '.join([describe(kind, measured), *counts])}."
    if not notes.passages and not notes.tables:
        reading.caveat("No text was found in it.")
    if job.params["detail"] == "facts":
        notes.passages, notes.tables = [], []
    elif job.params.get("for_caller") and kind.format in EDITABLE:
        with suppress(MediaError):  # the notes stand without it
            _add_addresses(notes, item.path, kind.format)
    return notes.model_dump_json(exclude_defaults=True)


def _add_addresses(notes: Notes, path: Path, format: str) -> None:
    """A caller who reads a short file itself may well edit it next. Words that the notes hold are not repeated."""
    from omniio_langgraph.media.editing.editors import outline_of

    if format == "pdf" and not _has_fields(path):
        return
    said = " ".join(passage.text for passage in notes.passages)
    is_short = len(said) + sum(len(cell) for table in notes.tables for row in table.rows for cell in row) < SHORT
    lines = [f"{address}: {_abridged(text, said)}" for address, text in outline_of(path, format)] if is_short else []
    if lines and sum(map(len, lines)) < SHORT:
        notes.passages.append(Passage(text="\n".join(["Addresses for edit-document:", *lines])))
    else:
        notes.summary += " For edit-document's addresses, set `addresses`."


def _has_fields(path: Path) -> bool:
    from pypdf import PdfReader
    from pypdf.errors import PyPdfError

    with suppress(PyPdfError):
        return "/AcroForm" in PdfReader(path).root_object
    return False


def _abridged(text: str, said: str) -> str:
    words, bracket, about = text.rpartition(" (") if text.endswith(")") else (text, "", "")
    is_repeat = len(words) > 2 * OPENING and words in said and not re.search(r"[\[_…]|\.{3}", words)
    return f"{words[:OPENING]}…{bracket}{about}" if is_repeat else text


def _scan_reader(job: Job, senses: Senses, path: Path, reading: Reading) -> ScanReader:
    from omniio_langgraph.providers.perception.scans import scan_reader  # loads pdfium

    return scan_reader(job, senses, path, reading)


def _count(notes: Notes) -> None:
    remarks = [passage for passage in notes.passages if passage.kind == "comment"]
    changes = sum("tracked change by" in passage.place for passage in remarks)
    omitted = sum(passage.text.startswith(tuple(f"{one}: " for one in OMITTED.values())) for passage in remarks)
    counts = {
        "words": sum(
            len(passage.text.split()) for passage in notes.passages if passage.kind in ("text", "heading", "speech")
        ),
        "tables": len(notes.tables),
        "rows": len(notes.tables[0].rows) if len(notes.tables) == 1 else 0,
        "comments": len(remarks) - changes - omitted,
        "tracked changes": changes,
    }
    notes.facts |= {name: count for name, count in counts.items() if count}


def _keep_pictures(job: Job, reading: Reading) -> None:
    places = dict(reversed(reading.pictures))  # a logo on every page is kept once
    distinct = list(dict.fromkeys(picture.data for picture in reading.pictures))
    if distinct:
        reading.notes.facts["pictures"] = len(distinct)
    if len(distinct) > MOST_PICTURES:
        reading.caveat(f"Only the first {MOST_PICTURES} of its {len(distinct)} pictures were kept.")
    for number, data in enumerate(distinct[:MOST_PICTURES], 1):
        path = job.out / "picture"
        path.write_bytes(data)
        try:
            kind = identify(path)
            measure(path, kind, job.settings.limits)
        except MediaError:
            kind = None
        if kind is None or kind.type != "image":
            path.unlink()
            reading.caveat("Some pictures were left out: they are damaged, too large, or in a format such as EMF.")
            continue
        path = path.rename(
            job.out / file_name(reading.notes.source.rpartition(".")[0], f"picture-{number}", kind.format)
        )
        # A section's name is the file's own words, which a description must not carry to the planner.
        where = f", {places[data]}" if places[data].startswith(("page", "slide")) else ""
        job.add_output(path, f"Picture {number} of {reading.notes.source}{where}", subtype="picture")
