"""A seeing host's judgement of what cannot be measured."""

import re
from collections.abc import Iterator, Sequence

from PIL import Image

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.review import Fault
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.image.pictures import flatten, open_picture
from omniio_langgraph.media.video.frames import frames_at
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.perception.senses import Eyes
from omniio_langgraph.providers.review.blame import WRITER, artist_of, maker_of

MOST_PICTURES = 8  # a set shares one layout, so its first cards speak for the rest
MOST_FAULTS = 3  # a longer list is a model finding things to say
_FRAMES = 6
_PIXELS = 1024  # enough to read the smallest type that a card may have
_VERDICT = re.compile(r"^[\W\d]*(layout|art|words)\W*:[\s*]*(?!(?:none|ok|fine|no faults?)\W*$)(\w.*)$", re.I | re.M)


def judged_faults(job: Job, results: Sequence[Input], eyes: Eyes) -> list[Fault]:
    first = results[0]
    if not (pictures := [picture for result in results[:MOST_PICTURES] for picture in _pictures_of(result)]):
        return []
    job.progress(f"Looking with {eyes.label}")
    request = prompt(
        "review",
        advice=job.instructions,
        what=first.asset["subtype"],
        film=first.asset["type"] == "video",
        brief=job.prompt,
    )
    try:
        answer = eyes.look(pictures[:MOST_PICTURES], request)
    except ProviderError as error:
        job.notice(f"The result was measured, but not judged by eye: {error}")
        return []
    if eyes.small:  # it stood in for a host that failed, and cannot be trusted to send work back
        return []
    blames = {"layout": maker_of(first), "art": artist_of(first), "words": WRITER}
    found = _VERDICT.findall(answer)[:MOST_FAULTS]
    return [Fault(message=message.strip()[:300], blame=blames[part.lower()]) for part, message in found]


def _pictures_of(result: Input) -> Iterator[Image.Image]:
    measured = result.asset["measured"]
    if result.asset["type"] == "image":
        yield flatten(open_picture(result.path, _PIXELS))
    elif result.asset["type"] == "video":
        yield from frames_at(result.path, [measured["seconds"] * (n + 0.6) / _FRAMES for n in range(_FRAMES)], _PIXELS)
    elif measured.get("format") == "pdf":
        with open_pdf(result.path) as pdf:
            pages = [pdf[number] for number in range(min(len(pdf), MOST_PICTURES))]
            drawn = [page.render(_PIXELS / max(page.get_size())).to_pil().convert("RGB") for page in pages]
        yield from drawn
