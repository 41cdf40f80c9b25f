"""Whether a video's sound keeps with its picture, its narration with its scenes, and its voice going."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import av

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.voice_activity import utterances
from omniio_langgraph.media.content.review import Fault
from omniio_langgraph.media.content.storyboard import Storyboard
from omniio_langgraph.media.local_models.loading import installed
from omniio_langgraph.media.video.pacing import Sentence
from omniio_langgraph.media.video.phrasing import STEP, levels_of, phrases_in
from omniio_langgraph.media.video.scenes import find_scenes
from omniio_langgraph.media.video.script import Script, by_words, scenes_named
from omniio_langgraph.media.video.timeline import Timeline, timeline_in
from omniio_langgraph.providers.perception.senses import Ears
from omniio_langgraph.providers.perception.speech import transcript_of
from omniio_langgraph.providers.review.blame import NOBODY, maker_of
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.registry.asset import name_of

SLACK = 0.5  # seconds by which a sound may miss its picture's end, or a sentence its scene
VOICELESS = (8.0, 15.0)  # a third of a video with no voice is too long, within these many seconds
AUDIBLE = 0.002

Spans = Mapping[int, tuple[float, float]]
Line = tuple[float, float, int | None]


def sync_faults(job: Job, result: Input, ears: Ears | None, rewriter: str) -> Iterator[Fault]:
    if not result.asset["measured"].get("sound"):
        return
    name, seconds = name_of(result.asset), result.asset["measured"]["seconds"]
    picture, sound = _ends(result.path)
    if abs(picture - sound) > SLACK:
        message = f"The sound of {name} ends at {sound:.1f} s, and its picture at {picture:.1f} s."
        yield Fault(message=message, blame=maker_of(result))
    story, timeline = content_of(job, Storyboard), timeline_in(result.path)
    script = {n: scene.narration for n, scene in enumerate(story.scenes if story else ()) if scene.narration.strip()}
    if not job.params["narrated"] and (not script or (timeline and not timeline.narration)):
        return
    levels = levels_of(result.path)
    if timeline:  # it says where to listen
        lines = [
            one
            for one in timeline.narration
            if levels[int(one[0] / STEP) : int(one[1] / STEP)].max(initial=0) > AUDIBLE
        ]
        voiced = [*(line[:2] for line in lines), *timeline.featured]
    elif installed("faster_whisper"):
        lines, voiced = [], [(one.start, one.start + one.seconds) for one in utterances(result.path)]
    else:
        lines, voiced = [], list(phrases_in(levels))
    start, end = _longest_gap(voiced, seconds)
    if not voiced and levels.max(initial=0) > AUDIBLE:
        yield Fault(message=f"{name} is to be narrated, and has no voice.", blame=NOBODY)
    elif voiced and end - start > min(max(seconds / 3, VOICELESS[0]), VOICELESS[1]):
        message = f"{name} has no voice from {start:.0f} s to {end:.0f} s. Give that part narration, or shorten it."
        yield Fault(message=message, blame=rewriter)
    if story and script and voiced:
        yield from _out_of_step(job, result, story, script, timeline, lines, ears)


def _out_of_step(
    job: Job,
    result: Input,
    story: Storyboard,
    script: Script,
    timeline: Timeline | None,
    lines: Sequence[Line],
    ears: Ears | None,
) -> Iterator[Fault]:
    """No other take would mend these: the plan must give the voice the scenes' words."""
    name, spans = name_of(result.asset), timeline.scenes if timeline else _scenes_seen(result, story)
    if spans and not (lines and all(scene is not None for *_, scene in lines)):
        heard = _heard(job, result, ears)
        lines = [(one.start, one.end, one.scene) for one in by_words(heard, script)]
        if unsaid := sorted(script.keys() & spans.keys() - {scene for *_, scene in lines}) if heard or timeline else []:
            yield Fault(message=f"The narration of {scenes_named(unsaid)} is not heard in {name}.")
            return
    if not (spans and lines):
        job.notice(
            f"The narration of {name} was not checked against its scenes, which takes their times and its words."
        )
    for start, end, scene in lines:
        first, last = spans.get(scene or 0, (start, end))
        if start < first - SLACK or end > last + SLACK:
            yield Fault(
                message=f"In {name}, narration of scene {(scene or 0) + 1} is heard from {start:.1f} s to {end:.1f} s, "
                f"and that scene is seen from {first:.1f} s to {last:.1f} s."
            )
            return


def _heard(job: Job, result: Input, ears: Ears | None) -> list[Sentence]:
    try:
        segments = transcript_of(ears, result.path, 0, None, None, job.progress).segments if ears else ()
    except (MediaError, ProviderError) as error:
        job.notice(f"{name_of(result.asset)} could not be transcribed: {error}")
        return []
    return [Sentence(one.text, one.start, one.end, words=one.words) for one in segments]


def _scenes_seen(result: Input, story: Storyboard) -> Spans:
    """By the lengths that they state, or else by the picture's cuts. Empty if neither agrees with the storyboard."""
    seconds, stated = result.asset["measured"]["seconds"], [scene.seconds or 0 for scene in story.scenes]
    if len(stated) == 1:
        return {0: (0, seconds)}
    if all(stated) and abs(sum(stated) - seconds) < SLACK:
        return dict(enumerate(pairwise(accumulate(stated, initial=0))))
    found = find_scenes(result.path, 0, seconds, lambda share: None)
    return dict(enumerate(found)) if len(found) == len(stated) else {}


def _longest_gap(spans: Sequence[tuple[float, float]], seconds: float) -> tuple[float, float]:
    spans = sorted(spans)
    ends, starts = accumulate((end for _, end in spans), max, initial=0.0), [*(start for start, _ in spans), seconds]
    return max(zip(ends, starts, strict=True), key=lambda gap: gap[1] - gap[0])


def _ends(path: Path) -> tuple[float, float]:
    """Of the picture and of the sound, by their packets, since not every container states them."""
    ends = {"video": 0.0, "audio": 0.0}
    with av.open(str(path)) as media:
        for packet in media.demux():
            if packet.pts is not None and packet.time_base and (kind := packet.stream.type) in ends:
                ends[kind] = max(ends[kind], float((packet.pts + (packet.duration or 0)) * packet.time_base))
    return ends["video"], ends["audio"]
