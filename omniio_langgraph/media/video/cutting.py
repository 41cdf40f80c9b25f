"""Stretches of clips, joined, retimed and reframed. The picture follows the same timestamps as the sound."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import cv2
import numpy as np

from omniio_langgraph.media.audio.speech import Span
from omniio_langgraph.media.audio.splicing import Piece
from omniio_langgraph.media.image.subject import Box
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.canvas import contained
from omniio_langgraph.media.video.covers import Covers, Retouched
from omniio_langgraph.media.video.footage import covering, cropped
from omniio_langgraph.media.video.frames import TIME_SLACK, Clip
from omniio_langgraph.media.video.layers import paste
from omniio_langgraph.media.video.planes import Planes, Size, even, resized, solid
from omniio_langgraph.media.video.reframing import View, view_at
from omniio_langgraph.media.video.slides import Slide

SAME_SHAPE = 0.03  # ratios this close are cropped about the centre, which loses a sliver
JUMP = 1.5  # seconds; where less is cut out, the talk runs on
_CENTRE: Box = (0.5, 0.5, 0.5, 0.5)


def is_same_shape(one: Size, other: Size) -> bool:
    return abs(one[0] / one[1] * other[1] / other[0] - 1) <= SAME_SHAPE


@dataclass(frozen=True)
class Cut:
    pieces: Sequence[Piece]
    size: Size
    speed: float = 1.0
    fit: str = "auto"  # `crop`; `blur` or `pad`, which keep the whole picture; or `auto`, which chooses for each shot
    turns: int = 0  # clockwise quarter turns; `size` is the size before them
    views: Mapping[Path, Sequence[View]] = field(default_factory=dict)  # of each clip that may be cropped
    slides: Mapping[Path, Slide] = field(default_factory=dict)  # of each clip whose slides have a plain margin
    background: str | None = None  # round a whole picture, if a colour was chosen
    ground: str = "#000000"  # round a slide that has no margin of its own
    room: Rect | None = None  # for a whole picture, if words take the rest of the frame
    boxes: Mapping[Path, Rect] = field(default_factory=dict)  # the part of each clip that is used
    covers: Mapping[Path, Covers] = field(default_factory=dict)
    cards: Mapping[Path, Planes] = field(default_factory=dict)  # upright, for the pieces that are no clips

    @property
    def seconds(self) -> float:
        return sum(piece.seconds for piece in self.pieces) / self.speed

    @property
    def upright_size(self) -> Size:
        return (self.size[1], self.size[0]) if self.turns % 2 else self.size

    @cached_property
    def footage(self) -> Span:
        """The time between its cards."""
        first, last = (
            piece.seconds / self.speed * (piece.path in self.cards) for piece in (self.pieces[0], self.pieces[-1])
        )
        return Span(first, self.seconds - last)

    @property
    def jumps(self) -> list[float]:
        """The times at which it moves to another passage."""
        joins = zip(self._starts[1:], pairwise(self.pieces), strict=True)
        return [time for time, (one, after) in joins if one.path != after.path or not 0 <= after.start - one.end < JUMP]

    def frames(self, times: Iterable[float]) -> Iterator[Planes]:
        """What the cut shows at each of these rising times. Copy a frame before drawing on it."""
        for path, moments in groupby(map(self.source_of, times), lambda moment: moment[0]):
            if path in self.cards:
                yield from (self.cards[path] for _ in moments)
                continue
            with closing(Retouched(path, self.boxes.get(path), self.covers.get(path))) as clip:
                for _, time in moments:
                    frame = self._framed(clip, time)
                    yield Planes(*(np.rot90(plane, -self.turns) for plane in frame)) if self.turns else frame

    def is_padded(self, time: float) -> bool:
        """Whether the whole of a picture of another shape is shown then."""
        path, time = self.source_of(time)
        return path in self.cards or self._fit_of(path, time) != "crop"

    @cached_property
    def _starts(self) -> list[float]:
        return list(accumulate((piece.seconds / self.speed for piece in self.pieces[:-1]), initial=0.0))

    def source_of(self, time: float) -> tuple[Path, float]:
        number = max(0, bisect_right(self._starts, time + 1e-6) - 1)
        piece = self.pieces[number]
        return piece.path, min(piece.end - 2 * TIME_SLACK, piece.start + (time - self._starts[number]) * self.speed)

    def _fit_of(self, path: Path, time: float) -> str:
        if self.fit != "auto" or path not in self.views:
            return "crop" if self.fit == "auto" else self.fit
        fits = {"lettering": "ground", "group": "pad" if self.background else "blur"}
        return fits.get(view_at(self.views[path], time).shows, "crop")

    def _framed(self, clip: Clip, time: float) -> Planes:
        if is_same_shape(clip.size, self.size):
            return covering(clip, time, self.size, _CENTRE)
        if (fit := self._fit_of(clip.path, time)) == "crop":
            views = self.views.get(clip.path)
            return covering(clip, time, self.size, view_at(views, time).subject_at(time) if views else _CENTRE)
        room = self.room or Rect(0, 0, *self.size)
        if fit == "ground" and (slide := self.slides.get(clip.path)):
            shown = Rect(*np.multiply(slide.shown, clip.size * 2).tolist())
            place, colour = contained(shown.size, room), self.background or slide.margin
            picture = resized(cropped(clip.planes(clip.at(time)), shown), place.size)
        else:
            place, colour = contained(clip.size, room), self.background or (self.ground if fit == "ground" else "black")
            picture = clip.planes(clip.at(time), place.size)
        ground = _blurred(picture, self.size) if fit == "blur" else _solid(colour, self.size).copy()
        return paste(ground, picture, round(place.left), round(place.top))


_solid = lru_cache(maxsize=2)(solid)


def _blurred(picture: Planes, size: Size) -> Planes:
    middle = cropped(picture, contained(size, Rect(0, 0, *picture.size)))
    y, u, v = resized(middle, (even(size[0] / 12), even(size[1] / 12)))
    dimmed = cv2.convertScaleAbs(cv2.GaussianBlur(y, (0, 0), 4), alpha=0.7, beta=5)
    return resized(Planes(dimmed, cv2.GaussianBlur(u, (0, 0), 2), cv2.GaussianBlur(v, (0, 0), 2)), size)
