"""Finding a video's scenes from how much its picture changes, and the moments that stand for them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from omniio_langgraph.media.audio.speech import Span
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.planes import Pixels, resized

STEP = 0.2  # seconds between the frames that are compared
SKIM_BEYOND = 60  # seconds; in a longer video, frames that no other depends on are not decoded
SHORTEST_SCENE = 0.9  # so that a dissolve or a flash counts once
CHANGED = 14  # levels by which a point must differ; compression noise stays under this
CUT = 0.25  # the share of the picture that changes at a cut, at the least
NEW_SLIDE = 0.008  # and when new words appear on an otherwise still screen
STILL = 0.002
FEWEST_KEYFRAMES = 3
KEYFRAME_EVERY = 30.0  # seconds within one long scene
NEW_WORDS, INKED = 0.0004, 32  # the share of a finer picture that one new word changes, by so many levels
_SKETCH, _FINE = (96, 64), (384, 216)


def find_scenes(path: Path, start: float, end: float, progress: Callable[[float], None]) -> list[Span]:
    """Each starts on its first frame."""
    times, changes, fine_changes, before, fine_before = [start], [0.0], [0.0], None, np.zeros(0)
    with closing(Clip(path, rough=True)) as clip:
        if end - start > SKIM_BEYOND:
            clip.stream.codec_context.skip_frame = "NONREF"
        for frame in clip.scan(start, end):
            if before is not None and clip.time_of(frame) < times[-1] + STEP - 0.01:
                continue
            fine = clip.planes(frame, _FINE).copy()
            sketch = np.concatenate([plane.ravel() for plane in resized(fine, _SKETCH)]).astype(np.int16)
            if before is not None:
                times.append(clip.time_of(frame))
                changes.append(float((np.abs(sketch - before) > CHANGED).mean()))
                fine_changes.append(_inked(fine.y, fine_before))
            before, fine_before = sketch, fine.y
            if len(times) % 100 == 1:
                progress((times[-1] - start) / (end - start))
    with closing(Clip(path, rough=True)) as clip:
        found = _cuts(np.array(times), np.array(changes), np.array(fine_changes), end)
        cuts = [_first_frame(clip, times[index - 1], times[index]) for index in found]
    return [Span(*pair) for pair in pairwise([start, *cuts, end])]


def keyframe_times(scenes: Sequence[Span], most: int) -> list[float]:
    """The middle of each scene, and several moments of a long one. Too many scenes are thinned evenly."""
    total = scenes[-1].end - scenes[0].start
    every = max(1.0, min(KEYFRAME_EVERY, total / FEWEST_KEYFRAMES), total / most)
    times, counts = [], [max(1, round(scene.seconds / every)) for scene in scenes]
    while sum(counts) > most and max(counts) > 1:  # no scene goes unseen so that another is seen twice
        counts[counts.index(max(counts))] -= 1
    for scene, parts in zip(scenes, counts, strict=True):
        times += [scene.start + scene.seconds * (part + 0.5) / parts for part in range(parts)]
    return [times[index] for index in spread(len(times), most)]


def distinct(keyframes: Mapping[float, Path]) -> list[float]:
    """The times of the keyframes that look unlike every earlier one."""
    kept: dict[float, Pixels] = {}
    for time, path in keyframes.items():
        sketch = np.asarray(open_picture(path, _FINE[0]))
        if all(_inked(sketch, other) > NEW_WORDS for other in kept.values()):
            kept[time] = sketch
    return list(kept)


def spread(count: int, most: int) -> list[int]:
    """At most this many indices, evenly among `count`."""
    return [int((number + 0.5) * count / min(count, most)) for number in range(min(count, most))]


def _inked(one: Pixels, other: Pixels) -> float:
    return float((cv2.absdiff(one, other) > INKED).mean())


def _first_frame(clip: Clip, after: float, by: float) -> float:
    """The one between two times at which the picture changes most."""
    frames = ((clip.time_of(one), clip.planes(one, _FINE).copy()) for one in clip.scan(after, by + 1e-3))
    steps = ((sum(map(cv2.norm, one, other)), time) for (_, one), (time, other) in pairwise(frames))
    return max(steps, default=(0, by))[1]


def _cuts(times: Pixels, changes: Pixels, fine: Pixels, end: float) -> list[int]:
    """A change counts when it stands out from the motion around it."""
    around = sliding_window_view(np.pad(changes, 8), 17)
    usual = np.median(around, axis=1)
    jumps = changes > np.minimum(CUT + 1.5 * usual, (1 + 2 * usual) / 3)
    # Between two still frames even a small change is a new slide; a waving hand has motion on one side or the other.
    # A pointer or a counter changes about as much each time, though it may rest for a frame.
    near = sliding_window_view(np.pad(fine, 8, mode="reflect"), 17)
    beside = np.max([near[:, 7], near[:, 9], np.percentile(near, 75, axis=1)], axis=0)
    # A word is in one place, so it shows in the sketch too. The edges that shimmer in a slow pan are scattered.
    worded = (fine > NEW_WORDS + 1.5 * beside) & (changes > fine / 4)
    sudden = ((changes > NEW_SLIDE) | worded) & (np.maximum(around[:, 7], around[:, 9]) < STILL)
    dissolves = (changes > CUT / 4) & (np.maximum(around[:, 4], around[:, 12]) < STILL)
    taken = np.zeros(len(times), bool)
    for index in sorted(np.flatnonzero(jumps | sudden | dissolves), key=lambda index: -changes[index]):
        first, last = np.searchsorted(times, [times[index] - SHORTEST_SCENE, times[index] + SHORTEST_SCENE])
        taken[index] = not taken[first:last].any() and times[0] + 2 * STEP < times[index] < end - 2 * STEP
    return [int(index) for index in np.flatnonzero(taken)]
