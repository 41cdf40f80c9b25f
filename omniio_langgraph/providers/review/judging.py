"""A seeing host's judgement of what cannot be measured."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from PIL import Image

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.review import Fault
from omniio_langgraph.media.preview.kinds import why_no_preview
from omniio_langgraph.media.preview.pictures import Subject, tiles_of
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.perception.senses import Eyes
from omniio_langgraph.providers.review.blame import NOBODY, WRITER, artist_of, maker_of

MOST_PICTURES = 12  # a set or a document shares one layout, so its first pages speak for the rest
MOST_FAULTS = 3  # a longer list is a model finding things to say
_FRAMES = 6
_VERDICT = re.compile(r"^[\W\d]*(layout|art|words)\W*:[\s*]*(?!(?:none|ok|fine|no faults?)\W*$)(\w.*)$", re.I | re.M)


def judged_faults(job: Job, results: Sequence[Input], originals: Sequence[Input], eyes: Eyes) -> list[Fault]:
    """`originals` are what the results are edits of."""
    first = results[0]
    try:
        made = list(islice(_pictures(job, results), MOST_PICTURES))
        if not made:
            return []
        before = list(islice(_pictures(job, originals), MOST_PICTURES))
        job.progress(f"Looking with {eyes.label}")
        about = {"what": first.asset["subtype"], "type": first.asset["type"], "made": len(made), "before": len(before)}
        answer = eyes.look([*made, *before], prompt("review", advice=job.instructions, request=job.prompt, **about))
    except (MediaError, ProviderError) as error:
        job.notice(f"The result was measured, but not judged by eye: {error}")
        return []
    if eyes.small:  # it stood in for a host that failed, and cannot be trusted to send work back
        return []
    blames = {"layout": maker_of(first), "art": artist_of(first), "words": WRITER}
    if originals:
        blames = dict.fromkeys(blames, NOBODY)  # another take of an edit is the same
    elif first.asset["type"] == "document":
        blames["layout"] = blames["layout"] or WRITER  # pages flow, so only other words can move what is on them
    found = _VERDICT.findall(answer)[:MOST_FAULTS]
    return [Fault(message=message.strip()[:300], blame=blames[part.lower()]) for part, message in found]


def _pictures(job: Job, items: Sequence[Input]) -> Iterator[Image.Image]:
    for item in items:
        modality, measured = item.asset["type"], item.asset["measured"]
        if not why_no_preview(modality, measured):
            subject = Subject(item.path, modality, measured, item.companions, job.settings.limits)
            yield from (tile for _, tile in tiles_of(subject, _FRAMES if modality == "video" else MOST_PICTURES))
