"""Subtitles as a task's own result, with a word on the cues that a viewer would struggle with."""

from collections.abc import Sequence
from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.video.subtitles import WRITERS, Cue, faults_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

MOST_LISTED = 10  # cues with one fault


def save_subtitles(job: Job, cues: Sequence[Cue]) -> Path:
    name, language = name_of(inputs_of(job, "document", "video", "audio")[0].asset), job.params["language"]
    for fault, numbers in faults_of(cues).items():
        listed = ", ".join(map(str, numbers[:MOST_LISTED])) + " and more" * (len(numbers) > MOST_LISTED)
        job.notice(f"{fault}: cue{'s' * bool(numbers[1:])} {listed}.")
    path = job.out / file_name(Path(name).stem, language or "subtitles", job.params["format"])
    path.write_text(WRITERS[job.params["format"]](cues), "utf-8")
    return job.add_output(path, f"Subtitles of {name}" + (f" in {language}" if language else ""))
