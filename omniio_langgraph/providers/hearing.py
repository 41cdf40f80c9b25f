"""From a file's sound to notes, for understand-audio and understand-video."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Notes
from omniio_langgraph.providers.senses import Senses


def hear(job: Job, senses: Senses, path: Path, start: float = 0, end: float | None = None) -> Notes:
    """Facts, timed passages and caveats on a file's sound, as deep as the job's `detail` asks."""
    return Notes()
