"""What is said in one of a video's recordings or clips."""

from collections.abc import Sequence

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.speech import Span, Speech
from omniio_langgraph.providers.perception.senses import senses_for
from omniio_langgraph.providers.perception.speech import transcript_of
from omniio_langgraph.providers.shared.recordings import heard_in, speech_in
from omniio_langgraph.registry.asset import name_of


def said_in(job: Job, item: Input, spans: Sequence[Span] = (), *, listen: bool = True) -> list[Speech]:
    """By its notes; or else, in these stretches or all of it, as the local model hears it."""
    notes = heard_in(job, item)
    if said := speech_in(notes):
        return sorted(said, key=lambda one: one.start)
    if not listen or (notes and notes.facts.get("speech") == "none"):
        return []
    if not (ears := senses_for(job.settings, None, job).ears):
        return []
    stretches: Sequence[tuple[float, float | None]] = spans or [(0, None)]
    try:
        heard = (transcript_of(ears, item.path, start, end, None, job.progress) for start, end in stretches)
        return [segment for transcript in heard for segment in transcript.segments]
    except MediaError as error:
        job.notice(f"{name_of(item.asset)} could not be transcribed: {error}")
        return []
