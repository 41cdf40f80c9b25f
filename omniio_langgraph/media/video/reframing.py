"""What to keep in view when footage is given another shape: a face, a subject, or all of a slide."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from omniio_langgraph.media.audio.splicing import Piece
from omniio_langgraph.media.image.faces import FaceFinder
from omniio_langgraph.media.image.subject import Box, subject_box
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.planes import Pixels

Shows = Literal["face", "subject", "group", "lettering"]

LOOK_EVERY = 0.5  # seconds
LOOK_SIDE, SUBJECT_SIDE = 960, 320  # pixels: enough to tell lettering, and to find an object
STEADY = 0.08  # the share of the frame by which a subject may wander before the crop follows it
NEW_SHOT = 22  # grey levels by which two looks differ, on average, across a cut
SPEAKER = 0.16  # a face this share of the height is the subject, whatever is written behind it
FLAT, FEWEST_MARKS = 0.5, 10  # of a slide or a screen: the share that is one even colour, and letters or words on it


class _Look(NamedTuple):
    time: float
    shows: Shows
    box: Box


@dataclass(frozen=True)
class View:
    """One shot, from its first frame."""

    start: float
    shows: Shows
    times: Sequence[float]
    boxes: Pixels

    def subject_at(self, time: float) -> Box:
        left, top, right, bottom = (float(np.interp(time, self.times, edge)) for edge in self.boxes.T)
        return left, top, right, bottom


def view_at(views: Sequence[View], time: float) -> View:
    return views[max(bisect_right(views, time + 2e-3, key=lambda view: view.start) - 1, 0)]


def views_of(path: Path, pieces: Sequence[Piece], ratio: float, progress: Callable[[], None]) -> list[View]:
    """The shots in these pieces of one clip, for a crop of this ratio."""
    views, looks, start = [], list[_Look](), 0.0
    with closing(Clip(path, rough=True)) as clip, closing(Clip(path, rough=True)) as behind:
        finder, before = FaceFinder(), None
        for time in _times(pieces):
            progress()
            picture = clip.picture(clip.at(time), LOOK_SIDE)
            sketch = thumbnail(picture)
            is_same = before is not None and cv2.norm(sketch, before, cv2.NORM_INF) < 3
            look = looks[-1]._replace(time=time) if is_same else _Look(time, *_seen(picture, ratio, finder))
            if before is not None and not is_same:
                turns = (look.shows == "lettering") != (looks[-1].shows == "lettering")
                if (cut := _cut(behind, looks[-1].time, time, change(sketch, before), turns)) is not None:
                    views.append(_view(start, looks))
                    looks, start = [], cut
            looks.append(look)
            before = before if is_same else sketch
    return [*views, _view(start, looks)]


def thumbnail(picture: Image.Image | Pixels) -> Pixels:
    grey = np.asarray(picture.convert("L")) if isinstance(picture, Image.Image) else picture
    return cv2.resize(grey, (48, 27), interpolation=cv2.INTER_AREA)


def change(one: Pixels, other: Pixels) -> float:
    """Between two thumbnails, in grey levels."""
    return float(cv2.norm(one, other, cv2.NORM_L1)) / one.size


def _times(pieces: Sequence[Piece]) -> Iterator[float]:
    """Rising, and no closer than is needed, however many pieces there are."""
    last = -np.inf
    for piece in sorted(pieces, key=lambda piece: piece.start):
        for time in np.linspace(piece.start, piece.end - 1e-3, round(piece.seconds / LOOK_EVERY) + 2).tolist():
            if time > last + LOOK_EVERY / 5:
                yield (last := time)


def _seen(picture: Image.Image, ratio: float, finder: FaceFinder) -> tuple[Shows, Box]:
    is_lettered = _is_lettered(picture)
    faces = finder.find(picture, distant=not is_lettered)
    if is_lettered and not (faces and faces[0][3] - faces[0][1] > SPEAKER and not _is_lettered(picture, 0.7)):
        return "lettering", faces[0] if faces else (0.5, 0.5, 0.5, 0.5)
    if not faces:
        small = picture.copy()
        small.thumbnail((SUBJECT_SIDE, SUBJECT_SIDE), Image.Resampling.BOX)
        return "subject", subject_box(small)
    near = np.array([face for face in faces if face[3] - face[1] > 0.6 * (faces[0][3] - faces[0][1])])
    left, top, right, bottom = map(float, [*near[:, :2].min(0), *near[:, 2:].max(0)])
    fits = len(near) == 1 or right - left < 0.9 * ratio * picture.height / picture.width
    left, top, right, bottom = (left, top, right, bottom) if fits else faces[0]
    return "face" if fits else "group", (left, top - 0.5 * (bottom - top), right, bottom + 0.9 * (bottom - top))


def _is_lettered(picture: Image.Image, flat: float = FLAT) -> bool:
    """Small sharp marks in rows, on grounds of even colour."""
    grey = np.asarray(picture.convert("L"))
    if (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) <= 1).mean() < flat:
        return False
    marks = cv2.absdiff(grey, cv2.medianBlur(grey, 31)) > 50
    left, top, width, height, area = cv2.connectedComponentsWithStats(marks.astype(np.uint8))[2][1:].T
    is_mark = (height >= 4) & (height < len(grey) / 5) & (width < 12 * height) & (area > 6)
    start, end, foot, size = (edge[is_mark][:2000] for edge in (left, left + width, top + height, height))
    follows = (abs(foot[:, None] - foot) <= size / 6) & (abs(start[:, None] - end - size / 3) <= size / 2)
    in_rows = (follows.any(0) | follows.any(1)).sum()
    return bool(in_rows >= FEWEST_MARKS and in_rows > len(size) / 2)


def _cut(clip: Clip, start: float, end: float, apart: float, turns: bool) -> float | None:
    """The frame at which a new shot begins between two looks, if one does. Fast movement changes every frame alike."""
    if not turns and apart < NEW_SHOT:
        return None
    if end - start > 4 * LOOK_EVERY:  # what lies between was cut out
        return end
    frames = [(clip.time_of(one), thumbnail(clip.picture(one, 96))) for one in clip.scan(start, end + 2e-3)]
    step, time = max(((change(a[1], b[1]), b[0]) for a, b in pairwise(frames)), default=(apart, end))
    return time if turns or step > 0.7 * apart else None


def _view(start: float, looks: Sequence[_Look]) -> View:
    """Smoothed as a camera operator would follow it. A face that was lost for a moment is where it was."""
    kinds = [look.shows for look in looks]
    people: list[Shows] = [kind for kind in kinds if kind in ("face", "group")]
    likely = people if len(people) >= len(looks) / 4 else kinds
    shows = max(sorted(set(likely)), key=likely.count)
    trusted = [look for look in looks if look.shows == shows]
    times = [look.time for look in looks]
    edges = np.array([look.box for look in trusted]).T
    boxes = np.stack([np.interp(times, [look.time for look in trusted], edge) for edge in edges], axis=1)
    # The median drops a look that was misled, and the blur takes the corners off the path.
    boxes = np.median(sliding_window_view(np.pad(boxes, ((2, 2), (0, 0)), "edge"), 5, axis=0), axis=2)
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    held = middles[0].copy()
    if np.ptp(middles, axis=0).max() < STEADY:
        boxes[:] = np.median(boxes, axis=0)
    elif shows != "subject":  # the camera stays put while a speaker only sways
        for box, middle in zip(boxes, middles, strict=True):
            held = held.clip(middle - STEADY / 3, middle + STEADY / 3)
            box += np.tile(held - middle, 2)
    return View(start, shows, times, cv2.GaussianBlur(boxes, (1, 0), 0, sigmaY=1, borderType=cv2.BORDER_REPLICATE))
