"""What is known to be said in a recording."""

from collections.abc import Sequence

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.notes import Notes, Passage
from omniio_langgraph.providers.shared.inputs import inputs_of, notes_on
from omniio_langgraph.registry.asset import name_of, words_name

WORDS = "words"  # the extra of an edit that holds the notes of its result


def heard_in(job: Job, recording: Input) -> Notes | None:
    """Its notes, or those that the edit which made it left."""
    for item in inputs_of(job, "text"):
        if item.asset["subtype"] == WORDS and name_of(item.asset) == words_name(recording.asset["sha256"]):
            return Notes.model_validate_json(item.path.read_bytes())
    return notes_on(job, recording)


def speech_in(notes: Notes | None) -> list[Speech]:
    return [
        Speech(said.text, said.start, said.end, tuple(said.words), said.speaker)
        for said in (notes.passages if notes else ())
        if said.kind == "speech" and said.start is not None and said.end and said.text.strip()
    ]


def passage_of(said: Speech) -> Passage:
    return Passage(
        text=said.text,
        kind="speech",
        place=clock(said.start),
        start=said.start,
        end=said.end,
        speaker=said.speaker,
        words=list(said.words),
    )


def sentences_between(speech: Sequence[Speech], start: float, end: float) -> slice:
    """The whole sentences that lie mostly between two times, so that no thought is begun or left midway."""
    shares = [(min(one.end, end) - max(one.start, start)) / max(one.end - one.start, 0.01) for one in speech]
    least = min(0.5, max(shares, default=0))
    inside = [number for number, share in enumerate(shares) if share >= least and share > 0]
    return slice(inside[0], inside[-1] + 1) if inside else slice(0, 0)
