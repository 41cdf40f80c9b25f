"""What an edit hides or outlines: a box for a time, or given words on every frame that shows them."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import accumulate, groupby
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError, install_hint
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.transcript import tenths
from omniio_langgraph.media.image import ocr
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.covers import Covers, Patch
from omniio_langgraph.media.video.cutting import Cut
from omniio_langgraph.media.video.frames import TIME_SLACK, Clip
from omniio_langgraph.media.video.scenes import spread
from omniio_langgraph.media.video.sighting import CHANGED, places_of, sightings
from omniio_langgraph.providers.editing.entries import Cover, entries_of
from omniio_langgraph.providers.editing.framing import place_of, size_of
from omniio_langgraph.providers.shared.sound_files import seconds_of

COLOURS = {"fill": "#20242c", "blur": "#20242c", "outline": "#ff5a1f"}
MOST_CHECKED, MOST_LISTED = 8, 6  # frames of the result that are read again, and stretches that a notice names


def covered(job: Job, clips: Sequence[Input], cut: Cut, times: Sequence[float]) -> tuple[Cut, list[float]]:
    """The cut with its covers for the frames at these times, and the times round each change to a cover of words."""
    entries, covers = entries_of(job, "cover", Cover), {clip.path: Covers() for clip in clips}
    for number, one in enumerate(entries, 1):
        has_words = any(map(str.isalnum, one.words)) or bool("*" in one.words and one.words.strip("* "))
        if has_words == bool(one.box) or (one.words and one.box) or (one.end or math.inf) <= one.start:
            raise ProviderError(f"Entry {number} of `cover` needs `words` or else `box`, and any end after its start.")
    if any(one.words for one in entries) and not ocr.can_read_lettering():
        raise ProviderError(f"Finding words on screen needs the local extra: {install_hint('local')}. Or give a `box`.")
    sources = [cut.source_of(time) for time in times]
    seen = [[False] * len(times) for _ in entries]
    for clip, offset in zip(clips, accumulate(map(seconds_of, clips), initial=0.0), strict=False):
        own = {index: time for index, (path, time) in enumerate(sources) if path == clip.path}
        for number, indices in _cover(job, clip, offset, entries, own, covers[clip.path]).items():
            for index in indices:
                seen[number][index] = True
    checks = set[float]()
    for number, (one, shown) in enumerate(zip(entries, seen, strict=True), 1):
        runs = [list(run) for is_shown, run in groupby(range(len(times)), shown.__getitem__) if is_shown]
        if not runs:
            why = "its words were not read on any frame that is kept" if one.words else "its time is not in the result"
            job.shortfall(f"Entry {number} of `cover` did nothing: {why}. Check it, or give a `box` and its times.")
        elif one.words:
            spans = ", ".join(f"{tenths(times[run[0]])}-{tenths(times[run[-1]])}" for run in runs[:MOST_LISTED])
            more = f" and {len(runs) - MOST_LISTED} more times" * (len(runs) > MOST_LISTED)
            job.notice(f"Entry {number} of `cover` is on {sum(shown)} frames of the result: {spans}{more}.")
            edges = (at for run in runs for at in (run[0] - 1, run[0], run[-1], run[-1] + 1) if 0 <= at < len(times))
            checks |= {times[at] for at in edges if one.style != "outline" and not (one.start or one.end)}
    return replace(cut, covers=covers if entries else {}), sorted(checks)


def check_hidden(job: Job, path: Path, times: Sequence[float]) -> None:
    """Reads the finished file where a cover comes on or goes off, which is where a frame would slip through."""
    hidden = (one for one in entries_of(job, "cover", Cover) if one.style != "outline" and not (one.start or one.end))
    phrases, chosen = [one.words for one in hidden if one.words], [times[at] for at in spread(len(times), MOST_CHECKED)]
    leaks, before, is_legible = [], None, False
    with closing(Clip(path)) as clip:
        for time in chosen:
            job.progress("Checking the covers")
            pixels = np.asarray(picture := clip.picture(clip.at(time)), np.int16)
            if before is None or np.abs(pixels - before).max() > CHANGED:
                before, is_legible = pixels, any(places_of(phrases, picture))
            leaks += [tenths(time)] * is_legible
    if leaks:
        job.shortfall(f"Words of `cover` can still be read at {', '.join(leaks)}. Add a `box` for them.")
    else:
        job.notice(f"The covers hold: OCR found none of their words on {len(chosen)} frames where they start or end.")


def _cover(
    job: Job, clip: Input, offset: float, entries: Sequence[Cover], times: dict[int, float], covers: Covers
) -> dict[int, list[int]]:
    """Fills in one clip's covers. Gives, for each entry, which of the result's frames it is on."""
    phrases, on = [one.words for one in entries if one.words], dict[int, list[int]]()
    found, frames = {}, {}
    if phrases and times:
        found = sightings(clip.path, list(times.values()), phrases, lambda time: job.progress("Finding the words"))
        starts = sorted(found)
        frames = {
            index: starts[max(bisect_right(starts, at + TIME_SLACK) - 1, 0)] for index, at in times.items() if found
        }
    for number, one in enumerate(entries):
        start, end, colour = one.start - offset, (one.end or math.inf) - offset, one.colour or COLOURS[one.style]
        if one.box:
            covers.timed.append((start, end, Patch(place_of(one.box, size_of(clip), "cover"), one.style, colour)))
            on[number] = [index for index, time in times.items() if start <= time < end]
            continue
        due = {frame for index, frame in frames.items() if start <= times[index] < end}  # one may be held from earlier
        places = {time: found[time][phrases.index(one.words)] for time in found if time in due or start <= time < end}
        for time, own in places.items():
            patches = [Patch(_with_room(place, one.style), one.style, colour, is_line=True) for place in own]
            covers.by_frame.setdefault(time, []).extend(patches)
        on[number] = [index for index, time in frames.items() if places.get(time)]
    return on


def _with_room(place: Rect, style: str) -> Rect:
    across, down = (place.height * share for share in ((0.35, 0.25) if style == "outline" else (0.08, 0.08)))
    return Rect(place.left - across, place.top - down, place.width + 2 * across, place.height + 2 * down)
