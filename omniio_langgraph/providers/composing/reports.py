"""Telling the user what a composed video could not do as its storyboard asked."""

from collections.abc import Sequence

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.casting import Shot, Source
from omniio_langgraph.media.video.pacing import FRAME, Pacing, Sentence
from omniio_langgraph.media.video.script import scenes_named
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

QUICKER_ABOVE = 1.05  # a smaller change of speed is not heard


def report_length(job: Job, scenes: dict[int, Scene], voice: Sequence[Sentence], pacing: Pacing) -> None:
    """Whatever gave way to the length, or the length to it."""
    fit = f"To fit {pacing.seconds:g} seconds" if job.params["duration_seconds"] else "To fit the scenes' lengths"
    more = "Ask for a longer video to keep everything."
    dropped = [scene for number, scene in scenes.items() if number not in pacing.spans]
    if gone := [scene.heading or "a drawing" for scene in dropped if scene.heading or scene.html]:
        titles = ", ".join(f"“{heading}”" for heading in gone[:4]) + ", …" * (len(gone) > 4)
        job.notice(f"{fit}, {len(gone)} of {len(scenes)} scenes had to go: {titles}. {more}")
    for number, scene in ((number, scene) for number, scene in scenes.items() if scene.exact):
        start, end = pacing.spans.get(number, (0, 0))
        if scene.seconds and abs(end - start - scene.seconds) > FRAME:
            job.shortfall(
                f"Scene {number + 1} lasts {end - start:.1f} s, not {scene.seconds:g} s, which does not suit its "
                "narration or the video's length. Change one of them."
            )
    if voice and not pacing.sentences:
        job.shortfall(f"No whole sentence fits {pacing.seconds:g} seconds, so the video has no voice. Make it longer.")
    elif left_out := len(voice) - len(pacing.sentences):
        job.notice(f"{fit}, {left_out} of the voice's {len(voice)} sentences had to go, each whole. {more}")
    if (speed := max((line.speed for line in pacing.sentences), default=1)) > QUICKER_ABOVE:
        job.notice(f"{fit}, the narration is spoken {speed - 1:.0%} faster.")


def report_pictures(job: Job, scenes: dict[int, Scene], sources: Sequence[Source], shots: Sequence[Shot]) -> None:
    count = sum(source.scene is None for source in sources)
    if strays := {scene.picture for scene in scenes.values() if count and not 0 <= (scene.picture or 0) < count}:
        job.notice(f"The storyboard names picture {strays.pop()}, but they go from 0 to {count - 1}; another is shown.")
    seen = {shot.source for shot in shots}  # only a typed scene takes in a picture that it does not name
    unseen = {one.path for one in sources if one not in seen and not one.on_a_page and one.scene is None}
    if names := [name_of(item.asset) for item in job.inputs if item.path in unseen]:
        job.notice(f"No scene shows {', '.join(names)}. Name it in a scene's `picture`, or in an <img>.")
    if bare := [shot.name for shot in shots if shot.scene.is_directed and not shot.source]:
        job.shortfall(f"There is nothing to move in on or point at in {', '.join(bare[:8])}. Give it a `picture`.")


def report_unspoken(job: Job, numbers: Sequence[int]) -> None:
    """Narration falls short unless subtitles carry it, or a writer added it to a video that was to have no voice."""
    if not numbers:
        return
    writers = [item.asset["params"] for item in inputs_of(job, "text") if item.asset["subtype"] == "storyboard"]
    is_meant = any(params.get("content") or params.get("narrated") for params in [job.params, *writers])
    is_read = job.params["subtitles"] != "none"
    (job.shortfall if is_meant and not is_read else job.notice)(
        f"The narration of {scenes_named(numbers)} is not spoken{', only subtitled' * is_read}, because no voice was "
        "given. Add a generate-speech task to the inputs, or set `narrated` on video-production."
    )
