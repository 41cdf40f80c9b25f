"""The subtitles that a job's parameters ask for."""

from collections.abc import Sequence

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.video.burning import Subtitles
from omniio_langgraph.media.video.subtitles import WRITERS, cues_of

SIZES = {"small": 1.0, "medium": 1.25, "large": 1.6}


def subtitles_of(
    job: Job, speech: Sequence[Speech], seconds: float, name: str, cuts: Sequence[float] = ()
) -> Subtitles:
    """Writes the files that are wanted, and gives what is to be burnt in. Times are those of the finished video."""
    if (wanted := job.params["subtitles"]) == "none":
        return Subtitles()
    if not (cues := cues_of(speech, seconds, cuts=cuts)):
        job.shortfall(
            "There are no subtitles, because the video has no known spoken words. Add narration, or a subtitle file."
        )
    for extension in dict.fromkeys(job.params.get("subtitle_formats") or ["srt"]) if cues and wanted != "burnt" else ():
        path = job.out / file_name(name, "subtitles", extension)
        path.write_text(WRITERS[extension](cues), "utf-8")
        job.add_output(path, "The video's subtitles", subtype="subtitles")
    lit, size = job.params.get("subtitle_style") == "words", job.params.get("subtitle_size")
    scale = SIZES[size] / (SIZES["medium"] if lit else 1) if size else 1  # lit words are large already
    return Subtitles(speech if wanted != "srt" else (), lit, scale, cuts)
