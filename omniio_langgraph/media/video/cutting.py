"""Stretches of clips, joined, retimed and reframed. The picture follows the same timestamps as the sound."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from pathlib import Path

import cv2
import numpy as np

from omniio_langgraph.media.audio.splicing import Piece
from omniio_langgraph.media.image.subject import Box
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.canvas import contained
from omniio_langgraph.media.video.footage import covering, cropped
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.layers import paste
from omniio_langgraph.media.video.planes import Planes, Size, even, resized, solid
from omniio_langgraph.media.video.reframing import View, view_at

SAME_SHAPE = 0.03  # ratios this close are cropped about the centre, which loses a sliver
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
    ground: str = "#000000"  # round a slide

    @property
    def seconds(self) -> float:
        return sum(piece.seconds for piece in self.pieces) / self.speed

    @property
    def upright_size(self) -> Size:
        return (self.size[1], self.size[0]) if self.turns % 2 else self.size

    def frames(self, times: Iterable[float]) -> Iterator[Planes]:
        """What the cut shows at each of these rising times. Copy a frame before drawing on it."""
        for path, moments in groupby(map(self._source_of, times), lambda moment: moment[0]):
            with closing(Clip(path)) as clip:
                for _, time in moments:
                    frame = self._framed(clip, time)
                    yield Planes(*(np.rot90(plane, -self.turns) for plane in frame)) if self.turns else frame

    def is_padded(self, time: float) -> bool:
        """Whether the whole of a picture of another shape is shown then."""
        path, time = self._source_of(time)
        return self._fit_of(path, time) != "crop"

    @cached_property
    def _starts(self) -> list[float]:
        return list(accumulate((piece.seconds / self.speed for piece in self.pieces[:-1]), initial=0.0))

    def _source_of(self, time: float) -> tuple[Path, float]:
        number = max(0, bisect_right(self._starts, time + 1e-6) - 1)
        piece = self.pieces[number]
        return piece.path, min(piece.end, piece.start + (time - self._starts[number]) * self.speed)

    def _fit_of(self, path: Path, time: float) -> str:
        if self.fit != "auto" or path not in self.views:
            return "crop" if self.fit == "auto" else self.fit
        return {"lettering": "ground", "group": "blur"}.get(view_at(self.views[path], time).shows, "crop")

    def _framed(self, clip: Clip, time: float) -> Planes:
        if is_same_shape(clip.size, self.size):
            return covering(clip, time, self.size, _CENTRE)
        if (fit := self._fit_of(clip.path, time)) == "crop":
            return covering(clip, time, self.size, view_at(self.views[clip.path], time).subject_at(time))
        place = contained(clip.size, Rect(0, 0, *self.size))
        picture = clip.planes(clip.at(time), place.size)
        colour = self.ground if fit == "ground" else "#000000"
        ground = _blurred(picture, self.size) if fit == "blur" else _solid(colour, self.size).copy()
        return paste(ground, picture, round(place.left), round(place.top))


_solid = lru_cache(maxsize=2)(solid)


def _blurred(picture: Planes, size: Size) -> Planes:
    middle = cropped(picture, contained(size, Rect(0, 0, *picture.size)))
    y, u, v = resized(middle, (even(size[0] / 12), even(size[1] / 12)))
    dimmed = cv2.convertScaleAbs(cv2.GaussianBlur(y, (0, 0), 4), alpha=0.7, beta=5)
    return resized(Planes(dimmed, cv2.GaussianBlur(u, (0, 0), 2), cv2.GaussianBlur(v, (0, 0), 2)), size)
