"""What a poster or a card is finished at, and the page on which that has it designed."""

import math
from dataclasses import dataclass, replace

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.layout.checks import SMALLEST
from omniio_langgraph.media.canvas.layout.engine import Box, Size
from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet
from omniio_langgraph.media.canvas.layout.size import PRINT_DPI, SHORT_SIDE, Paper, page_size
from omniio_langgraph.media.canvas.layout.values import length_of
from omniio_langgraph.media.content.page_sizes import POINTS, PageSize

SAFE = 3  # millimetres inside the trim, by which a cut may wander
SMALLEST_PRINT, SMALLEST_ON_A_BANNER = 5.5, 9  # points, and pixels
MOST_PIXELS = 36e6  # of a picture: A2 at 300 dpi
LEAST_SHARE = 0.45  # of the page's side. A design that fills less is not meant as the page
_PRINT = "body{font-size:12pt} h1{font-size:2em} h2{font-size:1.5em} h3{font-size:1.17em}\n"

Grid = tuple[float, float]  # the CSS pixels that a design takes the page to have


@dataclass(frozen=True)
class Finish:
    size: PageSize
    is_stated: bool = False  # otherwise only its shape was, and it is designed at 720 pixels on its shorter side
    bleed: float = 0  # points

    @property
    def grid(self) -> Grid:
        return self.size.css_pixels if self.is_stated else page_size(self.size.ratio)

    @property
    def density(self) -> float:
        """Pixels to a point, as a picture."""
        if not self.size.is_printed:
            return 1 / POINTS["px"]
        return min(PRINT_DPI, int(self.paper(self.grid).density_within(MOST_PIXELS) * 72)) / 72

    def paper(self, grid: Grid) -> Paper:
        if self.bleed and not self.size.is_printed:
            raise MediaError("`bleed` needs a `size` on paper, such as A5 or 85x55mm. Give one, or leave `bleed` out.")
        trim = self.size.points
        whole = [(side + 2 * self.bleed) / POINTS["px"] for side in trim]
        if self.bleed and math.dist(grid, whole) < 2:
            return Paper(trim, POINTS["px"], self.bleed, is_bleed_drawn=True)
        return Paper(trim, max(trim[0] / grid[0], trim[1] / grid[1]), self.bleed)

    def applied(self, design: Design, grid: Grid) -> Design:
        """A written design on this grid, with the checks that its medium calls for."""
        paper, size = self.paper(grid), _whole(grid)
        if not self.size.is_printed:
            is_banner = self.is_stated and min(grid) < SHORT_SIDE / 2
            return replace(design, size=size, paper=paper, smallest=SMALLEST_ON_A_BANNER if is_banner else SMALLEST)
        edge = (SAFE * POINTS["mm"] + paper.bleed - paper.inset) / paper.unit
        strips = {
            "left": Box(0, 0, edge, grid[1]),
            "top": Box(0, 0, grid[0], edge),
            "right": Box(grid[0] - edge, 0, edge, grid[1]),
            "bottom": Box(0, grid[1] - edge, grid[0], edge),
        }
        unsafe = {f"the {SAFE} mm inside the {side} trim, where a cut may take it": box for side, box in strips.items()}
        return replace(
            design,
            css=_PRINT * (grid != page_size(self.size.ratio)) + design.css,
            size=size,
            paper=paper,
            smallest=SMALLEST_PRINT / paper.unit,
            reserved=unsafe if self.bleed else {},
        )

    def grid_of(self, design: Design, stated: PageSize | None) -> Grid:
        """A design that was made for this shape at another size, or with its bleed, is taken at its word."""
        if stated and self._suits(stated.css_pixels):
            return stated.css_pixels
        body = Sheet(self.applied(design, self.grid), wants_logo=False, fitted=False).body
        own = [length_of(body[name], body.font_size, 0, _whole(self.grid)) or 0 for name in ("width", "height")]
        boxes = [one.box for one in body.children if not isinstance(one, str) and min(one.box[2:]) > 0]
        if not all(own) and boxes and min(box.x for box in boxes) == min(box.y for box in boxes) == 0:
            own = [max(box.right for box in boxes), max(box.bottom for box in boxes)]
        is_other = all(own) and math.dist(own, self.grid) > 4 and LEAST_SHARE < own[0] / self.grid[0] < 4
        return (own[0], own[1]) if is_other and self._suits((own[0], own[1])) else self.grid

    def _suits(self, grid: Grid) -> bool:
        is_alike = abs(grid[0] / grid[1] / self.size.ratio - 1) < 0.006 and grid[0] * grid[1] < MOST_PIXELS
        return is_alike or self.paper(grid).is_bleed_drawn


def _whole(grid: Grid) -> Size:
    return math.ceil(grid[0] - 0.01), math.ceil(grid[1] - 0.01)
