"""The marks of a chart, and the room that is still free for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.media.canvas.fonts import drawable
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.canvas.wrapping import Face

Point = tuple[float, float]
LINE = 1.25  # from one line of a label to the next, in ems


@dataclass
class Canvas:
    """Titles, keys and axes each take a strip from the edges. The data is drawn in what is left."""

    theme: Theme
    em: float
    left: float
    top: float
    right: float
    bottom: float
    smallest: float  # the least size of any lettering
    marks: list[dict[str, Any]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # what had to be left out

    @property
    def width(self) -> float:
        return max(self.right - self.left, 1)

    @property
    def height(self) -> float:
        return max(self.bottom - self.top, 1)

    @property
    def face(self) -> Face:
        return Face(self.theme.body_font)

    def colour(self, index: int) -> str:
        return self.theme.series[index % len(self.theme.series)]

    def faint(self, strength: float) -> str:
        """The ink, thinned rather than mixed, so that it suits whatever lies behind the chart."""
        return thinned(self.theme.ink, strength)

    def measure(self, text: str) -> float:
        return self.face.width(text) * self.em

    def text(self, text: str, at: Point, side: str = "center", **style: Any) -> None:
        """One line, centred in height on `at`. `side` says which end of it is there."""
        usual = {"size": self.em, "fill": self.theme.muted, "font": self.theme.body_font, "bold": False}
        usual["turn"] = 0
        self.marks.append({"kind": "text", "text": drawable(text), "at": at, "side": side, **usual, **style})

    def lines(self, lines: Sequence[str], at: Point, side: str, size: float | None = None, **style: Any) -> None:
        size = size or self.em
        for row, line in enumerate(lines):
            y = at[1] + (row - (len(lines) - 1) / 2) * size * LINE
            self.text(line, (at[0], y), side, size=size, fill=self.theme.ink, **style)

    def shortened(self, label: str, ems: float, lines: int = 1) -> list[str]:
        """As much of a label as fits, with a remark if that is not all of it."""
        kept = self.face.shorten(label, ems, lines)
        if kept != self.face.wrap(label, ems) and not any("cut short" in remark for remark in self.remarks):
            self.remarks.append(f"The chart's label “{label[:60]}” is cut short. Shorten it, or enlarge the chart.")
        return kept

    def path(self, points: Sequence[Point], colour: str, weight: float) -> None:
        self.marks.append({"kind": "path", "points": points, "fill": colour, "size": weight})

    def shape(self, points: Sequence[Point], colour: str) -> None:
        self.marks.append({"kind": "shape", "points": points, "fill": colour})

    def dot(self, at: Point, radius: float, colour: str) -> None:
        self.marks.append({"kind": "dot", "at": at, "size": radius, "fill": colour})

    def box(self, corner: Point, opposite: Point, colour: str) -> None:
        self.shape([corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])], colour)


def thinned(colour: str, strength: float) -> str:
    return f"{colour[:7]}{round(255 * strength):02x}"
