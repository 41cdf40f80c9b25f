"""generate-video with no service: camera moves over the given pictures, or moving type."""

import re
import textwrap
from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.video.casting import shots_of
from omniio_langgraph.media.video.film import Film
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.video_rendering import render, sources_of, video_style_of

PROVIDER = ProviderDeclaration(stand_in=True)

TITLE_LETTERS = 90


def run(job: Job) -> Path:
    sources, seconds = sources_of(job), job.params["duration_seconds"]
    quoted = re.search(r'["“「«](.+?)["”」»]', job.prompt)
    title = quoted[1] if quoted else "" if sources else _as_title(job.prompt)
    shots = shots_of({0: Scene(title=title)}, {0: (0.0, seconds)}, sources)
    style = video_style_of(job, with_logo=not any(item.part for item in job.inputs))  # a scene's shot gets the film's
    path = render(job, Film(shots, style), job.out / file_name(title, "clip", "mp4"))
    made = "camera moves over the pictures given" if sources else "moving type" if title else "a moving backdrop"
    job.notice(
        f"No video model made this clip: it is {made}, and does not act out the prompt. For generated footage, "
        "name a service for generate-video under [providers] in omniio.toml."
    )
    return job.add_output(path, f"A {seconds:g}-second clip of {made}")


def _as_title(prompt: str) -> str:
    """The prompt's first sentence, without the words that ask for a video."""
    sentence = re.split(r"(?<=[.!?])\s|[\n。]", prompt.strip())[0].rstrip(".")
    topic = re.sub(r"^.{0,60}?\b(?:video|clip|animation|footage)s? (?:of|about|showing|for) ", "", sentence, flags=re.I)
    topic = textwrap.shorten(topic, TITLE_LETTERS, placeholder="…") if " " in topic else topic[:TITLE_LETTERS]
    return topic[:1].upper() + topic[1:]
