"""translate-subtitles, from cues that the caller worded and timed."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content.files import Cues, WrittenCue
from omniio_langgraph.media.video.subtitles import Cue, cues_of
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.subtitle_file import save_subtitles

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    given = Cues.model_validate(job.params["content"]).cues
    return save_subtitles(job, [_cue(one) for one in sorted(given, key=lambda one: one.start)])


def _cue(given: WrittenCue) -> Cue:
    """A single line is wrapped, and stays one cue however long it is."""
    lines = [Speech(line, given.start, given.end) for line in given.text.splitlines() if line.strip()]
    rows = (
        [line.timed for line in lines] if lines[1:] else [row for cue in cues_of(lines, given.end) for row in cue.lines]
    )
    return Cue(tuple(rows), given.start, given.end)
