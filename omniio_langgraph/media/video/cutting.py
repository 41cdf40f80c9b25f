"""Stretches of clips, joined, retimed and reframed. Picture and sound both follow the same timestamps."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from omniio_langgraph.media.image.subject import Box
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.canvas import contained
from omniio_langgraph.media.video.footage import covering, cropped
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.layers import Layer, paste
from omniio_langgraph.media.video.material import subjects_at
from omniio_langgraph.media.video.planes import Planes, Size, even, resized, solid
from omniio_langgraph.media.video.soundtrack import Sound

SAME_SHAPE = 0.03  # ratios this close are cropped about the centre, which loses a sliver
LOOK_EVERY = 0.5  # seconds between looks for the subject
MOST_LOOKS = 240  # in one stretch; a long clip is looked at less often
STEADY = 0.08  # the share of the frame by which a subject may wander before the crop follows it
_CENTRE: Box = (0.5, 0.5, 0.5, 0.5)


@dataclass(frozen=True)
class Piece:
    path: Path
    start: float
    end: float
    sound: bool

    @property
    def seconds(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class Cut:
    pieces: Sequence[Piece]
    size: Size
    speed: float = 1.0
    fit: str = "crop"  # or "blur" or "pad", which keep the whole picture
    turns: int = 0  # clockwise quarter turns; `size` is the size before them
    logo: Layer | None = None

    @property
    def seconds(self) -> float:
        return sum(piece.seconds for piece in self.pieces) / self.speed

    def frames(self, times: Iterable[float]) -> Iterator[Planes]:
        """What the cut shows at each of these rising times."""
        starts = self._starts()
        for number, within in groupby(times, lambda time: max(0, int(np.searchsorted(starts, time + 1e-6)) - 1)):
            piece = self.pieces[number]
            with closing(Clip(piece.path)) as clip:
                framed = self._framer(clip, piece)
                for time in within:
                    frame = framed(min(piece.end, piece.start + (time - starts[number]) * self.speed))
                    frame = Planes(*(np.rot90(plane, -self.turns) for plane in frame))
                    if self.logo:
                        self.logo.draw(frame := frame.copy(), time)
                    yield frame

    def sounds(self) -> list[Sound]:
        placed = zip(self.pieces, self._starts(), strict=True)
        return [Sound(p.path, at, p.seconds / self.speed, p.start, self.speed) for p, at in placed if p.sound]

    def _starts(self) -> list[float]:
        return list(accumulate((piece.seconds / self.speed for piece in self.pieces[:-1]), initial=0.0))

    def _framer(self, clip: Clip, piece: Piece) -> Callable[[float], Planes]:
        if abs(clip.size[0] / clip.size[1] * self.size[1] / self.size[0] - 1) <= SAME_SHAPE:
            return lambda time: covering(clip, time, self.size, _CENTRE)
        if self.fit == "crop":
            subject_at = follow_subject(piece.path, piece.start, piece.end)
            return lambda time: covering(clip, time, self.size, subject_at(time))
        place, black = contained(clip.size, Rect(0, 0, *self.size)), solid("#000000", self.size)

        def whole(time: float) -> Planes:
            picture = clip.planes(clip.at(time), place.size)
            ground = black.copy() if self.fit == "pad" else _blurred(picture, self.size)
            return paste(ground, picture, round(place.left), round(place.top))

        return whole


def within(pieces: Sequence[Piece], start: float, end: float) -> list[Piece]:
    """What lies between two times of the joined pieces."""
    offsets = accumulate((piece.seconds for piece in pieces), initial=0.0)
    kept = (
        Piece(p.path, p.start + max(0, start - offset), min(p.end, p.start + end - offset), p.sound)
        for p, offset in zip(pieces, offsets, strict=False)
    )
    return [piece for piece in kept if piece.seconds > 1e-3]


def follow_subject(path: Path, start: float, end: float) -> Callable[[float], Box]:
    """Where the subject is at any time, smoothed as a camera operator would follow it."""
    times = np.linspace(start, end, min(MOST_LOOKS, round((end - start) / LOOK_EVERY)) + 2)
    boxes = subjects_at(path, times.tolist())
    # The median drops a look that was misled, and the blur takes the corners off the path.
    boxes = np.median(sliding_window_view(np.pad(boxes, ((2, 2), (0, 0)), "edge"), 5, axis=0), axis=2)
    if np.ptp(boxes[:, :2] + boxes[:, 2:], axis=0).max() / 2 < STEADY:
        boxes[:] = np.median(boxes, axis=0)
    track = cv2.GaussianBlur(boxes, (1, 0), 0, sigmaY=1, borderType=cv2.BORDER_REPLICATE)

    def subject_at(time: float) -> Box:
        left, top, right, bottom = (float(np.interp(time, times, edge)) for edge in track.T)
        return left, top, right, bottom

    return subject_at


def _blurred(picture: Planes, size: Size) -> Planes:
    middle = cropped(picture, contained(size, Rect(0, 0, *picture.size)))
    y, u, v = resized(middle, (even(size[0] / 12), even(size[1] / 12)))
    dimmed = cv2.convertScaleAbs(cv2.GaussianBlur(y, (0, 0), 4), alpha=0.7, beta=5)
    return resized(Planes(dimmed, cv2.GaussianBlur(u, (0, 0), 2), cv2.GaussianBlur(v, (0, 0), 2)), size)
