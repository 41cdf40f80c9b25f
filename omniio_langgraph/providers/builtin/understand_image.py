"""understand-image: a picture's measured facts, caption and lettering."""

from pathlib import Path

from PIL import Image

from omniio_langgraph.errors import MediaError, ProviderError, install_hint
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.notes import Notes, Passage
from omniio_langgraph.media.formats.measure import describe, measure
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.image import ocr
from omniio_langgraph.media.image.pictures import open_picture, palette_of
from omniio_langgraph.media.image.subject import subject_box
from omniio_langgraph.media.reading.aligned import aligned_tables
from omniio_langgraph.media.reading.photos import camera_facts, tiff_page
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.perception.senses import Eyes, Senses
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration(takes="senses")

FACTS_PIXELS = 512  # the palette and the subject are found on a far smaller copy
SEEING_PIXELS = 2048  # no model takes more


def run(job: Job, senses: Senses) -> str:
    item = inputs_of(job, "image")[0]
    kind = identify(item.path)
    measured = measure(item.path, kind, job.settings.limits)
    small = open_picture(item.path, FACTS_PIXELS)
    facts = {name: measured[name] for name in ("width", "height", "frames")} | {
        "format": "JPEG" if kind.format == "jpg" else kind.format.upper(),
        "palette": palette_of(small),
        "subject": [round(float(share), 3) for share in subject_box(small)],
    }
    if small.mode == "RGBA":
        facts["transparent"] = True
    if kind.format != "svg":
        facts |= ({"GPS": "none"} if kind.format in ("jpg", "heic") else {}) | camera_facts(item.path)
    notes = Notes(source=name_of(item.asset), summary=f"{describe(kind, measured)}.", facts=facts)
    pages = measured["frames"] if kind.format == "tiff" else 1

    detail = job.params["detail"]
    captioned = detail == "full" or (detail == "brief" and senses.has_host)
    if captioned:
        _look(job, senses.eyes, open_picture(item.path, SEEING_PIXELS), notes)
        if measured["frames"] > 1:
            notes.caveats.append(f"Only the first of {measured['frames']} frames or pages was looked at.")
    # A large model's caption quotes the labels, which is all that brief notes need.
    if detail == "lettering" or (captioned and (detail == "full" or not senses.eyes or senses.eyes.small)):
        _read(job, item.path, pages, notes)
    return notes.model_dump_json(exclude_defaults=True)


def _look(job: Job, eyes: Eyes | None, picture: Image.Image, notes: Notes) -> None:
    if eyes is None:
        _tell(job, notes, f"Pictures are not described without a model that sees. Run {install_hint('local')}.")
        return
    try:
        if caption := eyes.look([picture], prompt("caption", small=eyes.small)).strip():
            notes.passages.append(Passage(text=caption, kind="caption"))
        question = job.params["question"]
        if question and (answer := eyes.look([picture], prompt("look", small=eyes.small, question=question)).strip()):
            notes.passages.append(Passage(text=answer, kind="answer"))
    except (MediaError, ProviderError) as error:
        notes.caveats.append(f"The picture could not be looked at: {error}")
        (job.notice if job.params["detail"] == "brief" else job.shortfall)(f"{notes.source}: {notes.caveats[-1]}")
    if notes.passages:
        doubt = ", a small local model, and may be wrong" if eyes.small else ""
        notes.caveats.append(f"The description is by {eyes.label}{doubt}.")


def _read(job: Job, path: Path, pages: int, notes: Notes) -> None:
    if not ocr.can_read_lettering():
        _tell(job, notes, f"Lettering in pictures is not read without the local extra. Run {install_hint('local')}.")
        return
    for index in range(pages):
        job.progress("Reading the lettering", index / pages)
        place = f"page {index + 1}" if pages > 1 else ""
        passages, columns = ocr.lettering_of(tiff_page(path, index) if index else open_picture(path))
        notes.passages += [passage.model_copy(update={"place": place}) for passage in passages]
        notes.tables += aligned_tables(columns, place)
    if any(passage.kind == "lettering" for passage in notes.passages):
        notes.caveats.append(ocr.CAVEAT)


def _tell(job: Job, notes: Notes, message: str) -> None:
    notes.caveats.append(message)
    job.notice(message)
