"""Subtitles, drawn on the frames."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.layers import Layer, cut_out
from omniio_langgraph.media.video.lettering import set_block
from omniio_langgraph.media.video.planes import Planes
from omniio_langgraph.media.video.stage import Stage
from omniio_langgraph.media.video.style import VideoStyle
from omniio_langgraph.media.video.subtitles import Cue


@dataclass
class Subtitler:
    """Each cue stands at the foot of the frame, or at its head where a page has taken the foot."""

    cues: Sequence[Cue]
    style: VideoStyle
    _shown: tuple[Cue, Stage, Layer] | None = field(default=None, init=False)

    def draw(self, frame: Planes, time: float, stage: Stage) -> str:
        """Gives the name of what a new cue covers, if neither place is free."""
        number, covered = bisect_right(self.cues, time, key=lambda cue: cue.start) - 1, ""
        if number < 0 or time >= (cue := self.cues[number]).end:
            return covered
        if not self._shown or self._shown[0] is not cue or self._shown[1] is not stage:
            layer, covered = self._placed(cue, stage)
            self._shown = cue, stage, layer
        self._shown[2].draw(frame, time)
        return covered

    def _placed(self, cue: Cue, stage: Stage) -> tuple[Layer, str]:
        canvas, room = self.style.canvas, self.style.canvas.subtitles
        page = set_block("subtitles", Scene(caption=cue.text), self.style, self.style.theme, room)
        low = cut_out(page.sheet.picture(page.scale), *page.corner_for(room))
        high = replace(low, top=2 * round((canvas.safe.top - 2.5 * canvas.unit * (not canvas.branded)) / 2))
        covered = [[name for name, place in stage.taken if place.meets(one.place)] for one in (low, high)]
        if covered[0] and not covered[1]:
            return high, ""
        return low, next(iter(covered[0]), "")
