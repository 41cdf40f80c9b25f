"""The sound of a video's clips, kept with their pictures, and the words that are heard in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.speech import Span, Speech, after_cuts
from omniio_langgraph.media.video.casting import Shot, Source
from omniio_langgraph.media.video.phrasing import levels_of, start_within
from omniio_langgraph.media.video.soundtrack import Sound, gain_to
from omniio_langgraph.providers.composing.transcripts import said_in
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.providers.shared.video_sound import MADE_AS, role_of

FOOTAGE = -18.0  # LUFS
SAME_LENGTH = 0.15  # seconds, which codecs add
MEASURED = 60  # seconds of which `gain_to` takes the level


def with_tracks(job: Job, sources: Sequence[Source], recordings: Sequence[Input], *, dubbed: bool) -> list[Source]:
    """Clips with those of the recordings that are their own sound, taken out of them or recorded beside them.

    If `dubbed`, any speech that lasts just as long as a clip is taken to be its sound.
    """
    clips, tracks = {item.path: item for item in inputs_of(job, "video")}, dict[Path, tuple[Path, float]]()
    for item in (item for item in recordings if item.asset["subtype"] not in MADE_AS):
        for path, clip in ((path, clip) for path, clip in clips.items() if path not in tracks):
            is_as_long = abs(seconds_of(item) - seconds_of(clip)) < SAME_LENGTH
            is_akin = not {clip.asset["asset_id"], *clip.asset["sources"]}.isdisjoint(item.asset["sources"])
            start = None
            if clip.asset["measured"]["sound"] and (is_as_long or is_akin):
                start = start_within(levels_of(item.path), levels_of(path))
            if is_as_long and (start is not None or is_akin or (dubbed and role_of(job, item) == "speech")):
                start = 0
            if start is not None:
                tracks[path] = item.path, start
                break
    return [
        replace(one, track=tracks[one.path][0], track_start=tracks[one.path][1]) if one.path in tracks else one
        for one in sources
    ]


def footage_sounds(job: Job, shots: Sequence[Shot]) -> list[Sound]:
    sounds, gains = list[Sound](), dict[Path, float]()
    for sound in (sound for shot in shots for sound in _heard(shot, job.params["clip_sound"])):
        starts = np.arange(sound.start, sound.start + sound.seconds, MEASURED).tolist()  # it may open with silence
        levels = (gain_to(FOOTAGE, sound.path, start) for start in starts)
        gains[sound.path] = gains.get(sound.path) or next(filter(None, levels), 0)
        sounds += [replace(sound, gain=gains[sound.path])] if gains[sound.path] else []
    return sounds


def speech_in(job: Job, sounds: Sequence[Sound], sources: Sequence[Source]) -> list[Speech]:
    """At its times in the video. Notes on a clip serve for its sound, and notes on its sound for the clip."""
    inputs, speech = {item.path: item for item in job.inputs}, list[Speech]()
    clips = {source.track: source for source in sources}
    for path, run in groupby(sorted(sounds, key=lambda sound: sound.path), lambda sound: sound.path):
        played = [(sound.at, Span(sound.start, sound.start + sound.seconds)) for sound in run]
        said, shift = said_in(job, inputs[path], listen=False), 0.0
        if not said and (clip := clips.get(path)):
            said, shift = said_in(job, inputs[clip.path], listen=False), -clip.track_start
        if not said:
            said, shift = said_in(job, inputs[path], _covering([span for _, span in played])), 0
        whole = [one.later(shift) for one in said]
        whole = [replace(one, words=one.timed) for one in whole]  # so that a cut sentence shows only what is heard
        speech += (one.later(at) for at, span in played for one in after_cuts(whole, [span]))
    return sorted(speech, key=lambda one: one.start)


def _heard(shot: Shot, clip_sound: bool) -> Iterator[Sound]:
    if not (clip := shot.source) or not clip.seconds or not (clip.track or (clip.sound and clip_sound)):
        return
    at, start = shot.start, shot.enter
    while at < shot.end - 0.01:  # a short clip starts again, and its sound with it
        seconds, wait = min(shot.end - at, clip.seconds - start), max(clip.track_start - start, 0)
        if seconds > wait:
            enter = start + wait - clip.track_start
            yield Sound(clip.track or clip.path, at + wait, seconds - wait, enter, fade_in=0.02, fade_out=0.05)
        at, start = at + seconds, 0.0


def _covering(spans: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end + 1:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged
