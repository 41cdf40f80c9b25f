"""A transcript to publish, from the timings that generate-speech gave with a voice."""

from dataclasses import dataclass
from itertools import groupby

from pydantic import TypeAdapter, ValidationError

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content import Dialogue
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.office.markdown_text import escape, escaped
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of


@dataclass(frozen=True)
class _Timing:
    text: str
    start: float
    speaker: str | None = None


def timings_among(job: Job) -> Input | None:
    return next((item for item in inputs_of(job, "text") if item.asset["subtype"] == "timings"), None)


def add_transcript(job: Job, timings: Input, delay: float, speed: float) -> None:
    """A paragraph for each turn, or with no speakers for each sentence. The voice starts `delay` seconds in."""
    try:
        sentences = TypeAdapter(list[_Timing]).validate_json(timings.path.read_bytes())
    except ValidationError:
        raise ProviderError("The voice's timings need `text` and `start` in each entry.") from None
    title = script.title if (script := content_of(job, Dialogue)) else ""
    paragraphs = [f"# {escape(title or 'Transcript', ' ')}"]
    for _, run in groupby(sentences, lambda sentence: sentence.speaker or sentence.start):
        first, *rest = run
        name = f"**{escaped(first.speaker)}** " if first.speaker else ""
        words = escaped(" ".join(sentence.text for sentence in (first, *rest)))
        paragraphs.append(f"{name}({clock(delay + first.start / speed)}): {words}")
    path = job.out / file_name(title, "transcript", "md")
    path.write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    job.add_output(path, "Who says what, and when", subtype="transcript")
