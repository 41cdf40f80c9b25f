"""translate-subtitles: the host model translates what is said, and code keeps each sentence at its time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from langchain_core.messages import HumanMessage

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content import Content, Highlights
from omniio_langgraph.media.video.subtitles import cues_of, with_time_to_read
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of
from omniio_langgraph.providers.shared.recordings import heard_in, sentences_between, speech_in
from omniio_langgraph.providers.shared.subtitle_file import save_subtitles
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration(name="host", takes="host")

AT_ONCE = 80  # sentences: about five minutes of talk, which any model can answer whole
BEFORE = 4  # translated sentences that are shown with the next, so that terms stay the same


class Line(Content):
    number: int
    text: str


class Translation(Content):
    lines: list[Line]


def run(job: Job, host: Host) -> Path:
    source, language = inputs_of(job, "document", "video", "audio")[0], job.params["language"]
    name = name_of(source.asset)
    if not language:
        raise ProviderError("There is no language to translate into. Set `language`.")
    if not (speech := speech_in(heard_in(job, source))):
        raise ProviderError(f"No timed words are known of {name}. Give a recording of speech, or a subtitle file.")
    if wanted := content_of(job, Highlights):
        inside = {said for clip in wanted.clips for said in speech[sentences_between(speech, clip.start, clip.end)]}
        speech = [said for said in speech if said in inside]
    lingers = source.asset["type"] != "document"
    said = [replace(one, text=text, words=(), lingers=lingers) for one, text in _translated(job, host, speech)]
    cues = cues_of(said, seconds := said[-1].end + 1)
    job.notice(f"The subtitles were put into {language} by {host.name}. Have a speaker of it read them.")
    return save_subtitles(job, with_time_to_read(cues, seconds) if lingers else cues)


def _translated(job: Job, host: Host, speech: Sequence[Speech]) -> Iterator[tuple[Speech, str]]:
    before: list[tuple[Speech, str]] = []
    for first in range(0, len(speech), AT_ONCE):
        job.progress("Translating the subtitles", first / len(speech))
        batch = dict(enumerate(speech[first : first + AT_ONCE], first + 1))

        def check(reply: Translation, numbers: set[int] = set(batch)) -> list[str]:  # noqa: B006
            lacking = sorted(numbers - {line.number for line in reply.lines if line.text.strip()})
            return [f"These lines have no translation: {', '.join(map(str, lacking))}."] if lacking else []

        asked = prompt("subtitles", language=job.params["language"], wish=job.prompt, lines=batch, before=before)
        texts = {line.number: line.text for line in host.ask([HumanMessage(asked)], Translation, check).lines}
        before = [(said, texts[number]) for number, said in batch.items()]
        yield from before
        before = before[-BEFORE:]
