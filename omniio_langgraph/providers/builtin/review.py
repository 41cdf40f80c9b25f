"""review: measured checks, then a seeing host's judgement. Each fault says who could mend it."""

from collections.abc import Iterator, Sequence

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.checks import misses
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.review import Fault, Review
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.perception.senses import Senses
from omniio_langgraph.providers.review.blame import NOBODY, WRITER, maker_of
from omniio_langgraph.providers.review.judging import judged_faults
from omniio_langgraph.providers.review.pages import page_faults
from omniio_langgraph.providers.review.recordings import picture_faults, sound_faults
from omniio_langgraph.providers.review.stills import still_faults
from omniio_langgraph.providers.review.sync import sync_faults
from omniio_langgraph.providers.review.wording import wording_faults
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration(takes="senses")


def run(job: Job, senses: Senses) -> str:
    files = [item for item in job.inputs if item.asset["type"] != "text"]
    originals = [files.pop()] if job.params.get("edit") and len(files) > 1 else []
    if not (results := files or job.inputs[:1]):
        raise ProviderError("There is nothing to review. Name the result in `inputs`.")
    rewriter = WRITER if senses.has_host else NOBODY  # with no model, the same request gives the same words
    faults = [*_shape_faults(job, results, rewriter), *wording_faults(job, results, rewriter)]
    # An edit keeps its original's dark frames and silences, and they are no fault of ours.
    faults += [fault for result in results if not originals for fault in _own_faults(job, result, senses, rewriter)]
    # Looking is paid for, so it waits for a version that is not already going back.
    is_final = not any(fault.blame for fault in faults)
    if senses.eyes and not senses.eyes.small and is_final and job.params.get("look") is not False:
        faults += judged_faults(job, results, originals, senses.eyes)
    return Review(faults=faults).model_dump_json()


def _shape_faults(job: Job, results: Sequence[Input], rewriter: str) -> Iterator[Fault]:
    for result in results:
        for _, miss in misses(job.params, [result.asset["measured"]]):
            yield Fault(message=f"{name_of(result.asset)} is not as asked: {miss}.", blame=maker_of(result))
    found = sum(result.asset["measured"].get("pages", 1) for result in results)
    if job.params["pieces"] not in (None, found):
        yield Fault(message=f"{job.params['pieces']} were asked for, and there are {found}.", blame=rewriter)


def _own_faults(job: Job, result: Input, senses: Senses, rewriter: str) -> Iterator[Fault]:
    if result.asset["type"] == "image":
        yield from still_faults(result, rewriter)
    if result.asset["type"] == "video":
        yield from picture_faults(job, result, rewriter)
        yield from sync_faults(job, result, senses.ears, rewriter)
    if result.asset["type"] in ("video", "audio"):
        yield from sound_faults(job, result)
    if result.asset["measured"].get("format") == "html":
        yield from page_faults(result)
