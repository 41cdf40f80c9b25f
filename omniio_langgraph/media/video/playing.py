"""A page's animations, played on the frames of a shot."""

import math
from bisect import bisect_left
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property

from av.video.reformatter import VideoReformatter

from omniio_langgraph.media.canvas.layout.sheet import Sheet
from omniio_langgraph.media.video.encode import FPS
from omniio_langgraph.media.video.layers import Layer, cut_out
from omniio_langgraph.media.video.planes import Planes

BATCH = 5  # frames to one call of the engine
DRAWERS = 2  # batches that are drawn at once, while the one before them is encoded
_JUST = 1e-4  # seconds, so that rounding cannot leave an animation short of its end


def settling_seconds(sheet: Sheet) -> float:
    """When the last of those of its animations that end has ended."""
    return max((one.end for one in sheet.animations if math.isfinite(one.end)), default=0)


@dataclass
class Playing:
    """While nothing on the page moves, its last frame serves again."""

    sheet: Sheet
    scale: float  # the frame's pixels to one of the page's
    corner: tuple[float, float]  # the page's, in the frame
    seen: tuple[float, float]  # between these seconds of the video
    start: float  # the second at which its animations begin
    speed: float = 1
    leaves: float = math.inf
    is_title: bool = False  # it may be in place from the first, and leave before its scene does
    _batches: dict[int, Future[list[Layer]]] = field(default_factory=dict, init=False)
    _drawers: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(DRAWERS), init=False)

    def draw(self, frame: Planes, time: float) -> None:
        if time < self.leaves:
            position = min(bisect_left(self._moments, self._moment(time)), len(self._moments) - 1)
            replace(self._batch(position // BATCH)[position % BATCH], leaves=self.leaves).draw(frame, time)

    def settled(self) -> "Playing":
        return replace(self, start=self.seen[0] - settling_seconds(self.sheet) / self.speed - _JUST)

    def close(self) -> None:
        self._drawers.shutdown(cancel_futures=True)

    @cached_property
    def _moments(self) -> list[float]:
        """The page's own times at which it has to be drawn."""
        first, last = max(0, math.floor(self.seen[0] * FPS)), math.ceil(min(self.seen[1], self.leaves) * FPS)
        return sorted({self._moment(index / FPS) for index in range(first, max(first, last) + 1)})

    def _moment(self, time: float) -> float:
        time, animations = max(time - self.start, 0) * self.speed, self.sheet.animations
        if any(one.delay <= time < one.end for one in animations):
            return time
        return max((max(one.end, 0) + _JUST for one in animations if one.end <= time), default=0)

    def _batch(self, number: int) -> list[Layer]:
        if not self._batches:  # alone, since it also readies the page's pictures for the rest
            self._batches[number] = self._drawers.submit(self._drawn, number)
            self._batches[number].result()
        due = range(number, min(number + DRAWERS + 1, math.ceil(len(self._moments) / BATCH)))
        self._batches = {one: self._batches.get(one) or self._drawers.submit(self._drawn, one) for one in due}
        return self._batches[number].result()

    def _drawn(self, number: int) -> list[Layer]:
        times = self._moments[number * BATCH : (number + 1) * BATCH]
        converter = VideoReformatter()  # setting one up takes half as long as a conversion
        return [cut_out(pixels, *self.corner, converter) for pixels in self.sheet.frames(times, self.scale)]
