"""Who reads a PDF's scanned pages: the host model if it takes PDFs, else OCR, else a host that sees pictures."""

from pathlib import Path

from omniio_langgraph.errors import ProviderError, install_hint
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.media.reading.aligned import aligned_tables
from omniio_langgraph.media.reading.paragraphs import body_size, paragraphs_of
from omniio_langgraph.media.reading.pdf import page_alone, page_picture
from omniio_langgraph.media.reading.reading import Reading, ScanReader
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.perception.senses import Senses

Found = tuple[list[Passage], list[FoundTable]]


def scan_reader(job: Job, senses: Senses, path: Path, reading: Reading) -> ScanReader:
    host_failed = told = False

    def read(number: int) -> Found | None:
        nonlocal host_failed, told
        if job.params["detail"] == "brief" and not senses.has_host:
            return None
        from omniio_langgraph.media.image import ocr

        job.progress(f"Reading scanned page {number}", None)
        place, has_ocr = f"page {number}", ocr.can_read_lettering()
        try:
            if senses.reader and not host_failed:
                text = senses.reader.read(page_alone(path, number), prompt("transcribe-page"))
                return _transcribed(text, senses.reader.label, place, reading)
            if senses.eyes and not senses.eyes.small and not has_ocr and not host_failed:
                text = senses.eyes.look([page_picture(path, number)], prompt("transcribe-page"))
                return _transcribed(text, senses.eyes.label, place, reading)
        except ProviderError as error:
            host_failed = True
            job.notice(f"{reading.notes.source}: the model could not read scanned {place}: {error}")
        if has_ocr:
            columns = ocr.lettering_of(page_picture(path, number))[1]
            reading.caveat(ocr.CAVEAT)
            # OCR boxes vary with the letters in them, so a heading must stand out further than in print.
            return paragraphs_of(columns, 1.25 * body_size(columns), place), aligned_tables(columns, place)
        if not told:
            told = True
            job.shortfall(f"{reading.notes.source} has scanned pages, which need OCR. Run {install_hint('local')}.")
        return None

    return read


def _transcribed(markdown: str, label: str, place: str, reading: Reading) -> Found:
    from omniio_langgraph.media.reading.markup import read_markdown

    page = Reading()
    read_markdown(markdown.strip().removeprefix("```markdown").removesuffix("```"), page, place)
    reading.caveat(f"Scanned pages were transcribed by {label}.")
    return page.notes.passages, page.notes.tables
