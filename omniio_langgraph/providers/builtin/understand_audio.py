"""understand-audio: what kind of sound a recording holds, how loud and fast it is, and what is said when."""

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.io import track_of
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.perception.hearing import hear
from omniio_langgraph.providers.perception.senses import Senses
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import range_of, seconds_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration(takes="senses")


def run(job: Job, senses: Senses) -> str:
    recording = inputs_of(job, "audio", "video")[0]
    name, track = name_of(recording.asset), track_of(recording.path)
    if track is None:
        raise ProviderError(f"{name} has no sound track. Attach a file that has one.")
    seconds = seconds_of(recording)
    start, end = range_of(job, seconds, name)
    notes = hear(job, senses, recording, start, end)

    notes.source = name
    whole = f"A {clock(round(seconds))} recording"
    if start or end is not None:
        part = f"{clock(start)} to {clock(seconds if end is None else end)}"
        notes.summary = f"{whole}, with {notes.summary} from {part}."
        notes.caveats.append(f"Only {part} was listened to.")
    else:
        notes.summary = f"{whole} of {notes.summary}."
    notes.facts = {
        "duration": f"{round(seconds, 2):g} second{'' if round(seconds, 2) == 1 else 's'}",
        **notes.facts,
        "format": str(recording.asset["measured"].get("format", "")).upper(),
        "sample rate": f"{track.rate} Hz",
        "channels": {1: "1 (mono)", 2: "2 (stereo)"}.get(track.channels, track.channels),
    }
    return notes.model_dump_json(exclude_defaults=True)
