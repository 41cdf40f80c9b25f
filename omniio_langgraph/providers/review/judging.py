"""A seeing host's judgement of what cannot be measured."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from PIL import Image

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.content.fields import has_html
from omniio_langgraph.media.content.review import Fault
from omniio_langgraph.media.preview.kinds import why_no_preview
from omniio_langgraph.media.preview.pictures import Subject, tiles_of
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.perception.senses import Eyes
from omniio_langgraph.providers.review.blame import NOBODY, WRITER, artist_of, maker_of

MOST_PICTURES = 12  # a set or a document shares one layout, so its first pages speak for the rest
MOST_FAULTS = 3  # a longer list is a model finding things to say
_FRAMES, _FRAMES_OF_AN_EDIT = 6, 3
_SAME_MOMENT = 0.2  # seconds
_VERDICT = re.compile(r"^[\W\d]*(layout|art|words)\W*:[\s*]*(?!(?:none|ok|fine|no faults?)\W*$)(\w.*)$", re.I | re.M)

Pictures = list[Image.Image]


def judged_faults(job: Job, results: Sequence[Input], originals: Sequence[Input], eyes: Eyes) -> list[Fault]:
    """`originals` are what the results are edits of."""
    first = results[0]
    try:
        made, before = _to_compare(job, results, originals)
        if not made:
            return []
        job.progress(f"Looking with {eyes.label}")
        about = {"what": first.asset["subtype"], "type": first.asset["type"], "made": len(made), "before": len(before)}
        about["is_edit"] = bool(originals)
        answer = eyes.look([*made, *before], prompt("review", advice=job.instructions, request=job.prompt, **about))
    except (MediaError, ProviderError) as error:
        job.notice(f"The result was measured, but not judged by eye: {error}")
        return []
    if eyes.small:  # it stood in for a host that failed, and cannot be trusted to send work back
        return []
    blames = {"layout": maker_of(first), "art": artist_of(first), "words": WRITER}
    if originals:
        blames = dict.fromkeys(blames, NOBODY)  # another take of an edit is the same
    elif any(map(_is_designed, job.inputs)):
        blames["layout"] = WRITER  # setting the same HTML again gives the same picture
    elif first.asset["type"] == "document":
        blames["layout"] = blames["layout"] or WRITER  # pages flow, so only other words can move what is on them
    found = _VERDICT.findall(answer)[:MOST_FAULTS]
    return [Fault(message=message.strip()[:300], blame=blames[part.lower()]) for part, message in found]


def _to_compare(job: Job, results: Sequence[Input], originals: Sequence[Input]) -> tuple[Pictures, Pictures]:
    """Of an edit, only the pages that it changed, and a video's original only if the moments are the same."""
    made = list(islice(_pictures(job, results, _FRAMES_OF_AN_EDIT if originals else _FRAMES), MOST_PICTURES))
    lengths = [item.asset["measured"].get("seconds", 0) for item in (results[0], *originals)]
    if not made or max(lengths) - min(lengths) > _SAME_MOMENT:
        return made, []
    before = list(islice(_pictures(job, originals, _FRAMES_OF_AN_EDIT), MOST_PICTURES))
    if results[0].asset["type"] != "document":
        return made, before
    return [page for page in made if page not in before], [page for page in before if page not in made]


def _is_designed(item: Input) -> bool:
    """Whether it is content that its writer laid out in HTML. A document's HTML only marks words."""
    is_content = item.asset["type"] == "text" and item.asset["subtype"] in FORMS.keys() - {"notes", "document"}
    return is_content and has_html(item.path.read_text("utf-8"))


def _pictures(job: Job, items: Sequence[Input], frames: int) -> Iterator[Image.Image]:
    for item in items:
        modality, measured = item.asset["type"], item.asset["measured"]
        if not why_no_preview(modality, measured):
            subject = Subject(item.path, modality, measured, item.companions, job.settings.limits)
            yield from (tile for _, tile in tiles_of(subject, frames if modality == "video" else MOST_PICTURES))
