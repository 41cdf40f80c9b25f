"""The files of a task that takes any input, as sources for the host model."""

from collections.abc import Iterator

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Notes
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.reading.documents import read_document
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.providers.shared.inputs import notes_on
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.text.decoding import read_text


def attached_sources(job: Job) -> Iterator[Source]:
    """Code as it was typed, and documents as notes. What takes a model to read is known by its measurements alone."""
    for item in job.inputs:
        name, modality = name_of(item.asset), item.asset["type"]
        if modality == "text" or (modality != "code" and notes_on(job, item)):
            continue
        notes, kind = Notes(source=name), identify(item.path, name)
        if modality == "code":
            yield Source(notes, "code", read_text(item.path)[0])
        elif modality == "document" and kind.format != "pdf":
            read_document(
                item.path, name, kind, Reading(notes, progress=job.progress, limits=job.settings.limits), None
            )
            yield Source(notes)
        else:
            job.notice(
                f"The model was told only the name and size of {name}. Add an understand-* task to have it read."
            )
            notes.facts, notes.caveats = dict(item.asset["measured"]), ["Its contents were not read."]
            yield Source(notes, modality)
