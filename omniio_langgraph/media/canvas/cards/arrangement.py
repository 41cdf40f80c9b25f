"""One way to divide a poster between its words and its picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from omniio_langgraph.media.canvas.cards.fitting import Setting
from omniio_langgraph.media.canvas.cards.page import Rect


@dataclass(frozen=True)
class Arrangement:
    name: str
    side: str  # of the page, on which the picture lies
    zone: Rect  # the picture's part of the page
    words: Rect
    setting: Setting
    appeal: float = 0  # of the picture's treatment
    windows: list[Rect] = field(default_factory=list)
    footer: Rect | None = None  # where the details go, when the picture parts them from the headline
    behind: Rect | None = None  # a photo that runs on under the words
    ground: str | None = None  # the colour in which that photo is continued
    shape: str = "square"
    centred: bool = False

    @property
    def score(self) -> float:
        return self.setting.merit + self.appeal

    @property
    def facing(self) -> int:
        """The edge of the picture that faces the words, counted clockwise from the left as `Rect.inset` counts."""
        return ("right", "bottom", "left", "top").index(self.side)


def appeal_of(windows: Sequence[Rect]) -> float:
    """Larger is better, with diminishing returns."""
    return float(2.0 * (sum(window.width * window.height for window in windows) / 10_000) ** 0.7)
