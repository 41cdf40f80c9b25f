"""browse: notes on what a web address holds."""

from collections import defaultdict
from copy import copy
from importlib import import_module
from typing import cast

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.formats.measure import measure
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.perception.senses import Senses
from omniio_langgraph.providers.web.article import needs_scripts, notes_on_page
from omniio_langgraph.providers.web.chromium import rendered
from omniio_langgraph.providers.web.fetch import PAGE_TYPES, Fetched, download
from omniio_langgraph.providers.web.hits import address_of
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.text.decoding import read_text

PROVIDER = ProviderDeclaration(takes="senses")


def run(job: Job, senses: Senses) -> str:
    fetched = download(address_of(job), job.out, job.settings.fetch, lambda: job.progress("Fetching"))
    try:
        kind = identify(fetched.path)
    except MediaError as error:
        raise ProviderError(f"{fetched.url} cannot be read: {error}") from None
    is_page = kind.format == "html" or (fetched.mime_type in PAGE_TYPES and kind.mime_type.startswith("text/"))
    notes = _page(job, fetched) if is_page else _file(job, senses, fetched)
    return notes.model_copy(update={"source": fetched.url}).model_dump_json(exclude_defaults=True)


def _page(job: Job, fetched: Fetched) -> Notes:
    try:
        html = read_text(fetched.path, fetched.charset)[0]
    except (MediaError, LookupError):  # servers often state the wrong character set
        html = read_text(fetched.path)[0]
    notes, hindrance = notes_on_page(html, fetched.url), ""
    if needs_scripts(html, notes):
        try:
            if not job.settings.fetch.javascript:
                raise ProviderError("Scripts are turned off under [fetch].")
            html = rendered(fetched.url, job.settings.fetch, lambda: job.progress("Running the page's scripts"))
            notes = notes_on_page(html, fetched.url)
        except ProviderError as error:
            hindrance = f" It seems to need JavaScript. {error}"
    if not (notes.passages or notes.tables):
        raise ProviderError(f"{fetched.url} has no text to read.{hindrance}")
    if hindrance:
        notes.caveats.append(caveat := f"{fetched.url} may have been read only in part.{hindrance}")
        job.notice(caveat)
    return notes


def _file(job: Job, senses: Senses, fetched: Fetched) -> Notes:
    """Hand the file to its understand-* skill, as if it had been attached."""
    kind = identify(fetched.path)
    measured = measure(fetched.path, kind, job.settings.limits)
    modality = "document" if kind.type in ("text", "code") else kind.type
    record = {"asset_id": "", "type": modality, "subtype": "download", "path": fetched.path.name, "provider": "browse"}
    asset = cast(Asset, record | {"mime_type": kind.mime_type, "measured": measured, "params": {}, "sources": []})
    reading = copy(job)  # shallow, so that its notices, outputs and progress are still this job's
    reading.inputs = [Input(asset, fetched.path)]
    reading.params = defaultdict(lambda: None, detail="full", question=job.params["question"])
    return Notes.model_validate_json(import_module(f"{__package__}.understand_{modality}").run(reading, senses))
