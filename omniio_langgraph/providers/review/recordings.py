"""Faults of a video or a sound: unreadable words, black or frozen pictures, silence and clipping."""

from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, pairwise

import numpy as np

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.io import stream_audio
from omniio_langgraph.media.content.review import Fault, blame_role
from omniio_langgraph.media.content.storyboard import Storyboard
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.legibility import unreadable_in
from omniio_langgraph.providers.review.blame import artist_of, maker_of
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.registry.asset import name_of

MOST_SAMPLES = 60  # frames looked at, so that a long film costs no more than a short one
_STEP = 0.5  # seconds between samples, at the closest
_BLACK = 20  # the brightest grey level of a black frame; a dark scene with a title is far above it
_BLACK_SECONDS = 1.0  # a fade through black is shorter
_STIRS = 6  # grey levels by which some part of a moving picture changes; compression alone changes it less
_SHORTEST_FILM = 2.0  # seconds; anything briefer may well be one held picture
_SILENT_PEAK = 0.003  # -50 dB
_CLIPPED_SHARE = 0.001  # of samples at full scale; a lossy codec overshoots on fewer


def picture_faults(job: Job, result: Input, rewriter: str) -> Iterator[Fault]:
    name, story = name_of(result.asset), content_of(job, Storyboard)
    if scenes := unreadable_in(result.path):
        yield Fault(message=f"In {name}, words of {scenes} are broken, cut off or too small.", blame=rewriter)
    with closing(Clip(result.path)) as clip:
        seconds, step, frames = clip.seconds, max(_STEP, clip.seconds / MOST_SAMPLES), []
        for time in np.arange(min(step, seconds) / 2, seconds, step).tolist():
            job.progress(f"Watching {name}", time / seconds)
            frames.append(np.asarray(clip.picture(clip.at(time), 96).convert("L"), dtype=np.int16))
    start = 0.0
    for black, run in groupby(frames, lambda frame: frame.max() < _BLACK):
        length = len(list(run)) * step
        if black and length - step >= _BLACK_SECONDS:
            yield Fault(
                message=f"{name} is black from {start:.0f} s to {start + length:.0f} s.", blame=artist_of(result)
            )
            return
        start += length
    turns_in_place = result.asset["subtype"] == "turntable"  # a vase looks the same from every side
    moves = any(np.abs(later - earlier).max() > _STIRS for earlier, later in pairwise([*frames, frames[0]]))
    if not moves and not turns_in_place and seconds >= _SHORTEST_FILM:
        is_written = story and all(scene.html for scene in story.scenes)  # another take of those is the same
        yield Fault(
            message=f"{name} is frozen: nothing in it moves.", blame=rewriter if is_written else maker_of(result)
        )


def sound_faults(job: Job, result: Input) -> Iterator[Fault]:
    name, peak, clipped, total = name_of(result.asset), 0.0, 0, 0
    for block in stream_audio(result.path) if result.asset["measured"].get("sound") else ():
        job.progress(f"Listening to {name}")
        levels = np.abs(block)
        peak, total = max(peak, float(levels.max(initial=0))), total + levels.size
        clipped += int((levels >= 0.999).sum())
    source = blame_role("speech" if job.params["narrated"] or result.asset["subtype"] == "speech" else "music")
    if peak < _SILENT_PEAK and (job.params["sound"] or job.params["narrated"] or result.asset["type"] == "audio"):
        yield Fault(message=f"{name} is silent.", blame=source)
    if clipped > total * _CLIPPED_SHARE:
        yield Fault(message=f"The sound of {name} is clipped, and will crackle.", blame=maker_of(result) or source)
