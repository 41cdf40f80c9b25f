"""Where pieces lie on the pages of a PDF, and the marks by which they are cut out. Lengths are in points."""

from dataclasses import dataclass
from itertools import product

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.layout.size import Paper
from omniio_langgraph.media.content.page_sizes import POINTS, PageSize

MARK, MARK_GAP = 5 * POINTS["mm"], 2 * POINTS["mm"]  # a crop mark's length, and its least distance from the trim
UNPRINTED = 4 * POINTS["mm"]  # at a sheet's edge, where an office printer leaves no ink
MOST_ON_A_SHEET = 400


@dataclass(frozen=True)
class Imposition:
    """Pieces of one size, edge to edge in the middle of a page."""

    paper: Paper
    size: tuple[float, float]
    across: int = 1
    down: int = 1

    @property
    def corner(self) -> tuple[float, float]:
        width, height = self.paper.whole
        return (self.size[0] - self.across * width) / 2, (self.size[1] - self.down * height) / 2

    @property
    def places(self) -> list[tuple[float, float]]:
        """Of each piece's bleed, row by row."""
        (x, y), (width, height) = self.corner, self.paper.whole
        return [(x + column * width, y + row * height) for row, column in product(range(self.down), range(self.across))]

    @property
    def marks(self) -> list[tuple[float, float, float, float]]:
        """Lines in the margin, from one point to another, that continue each cut."""
        bleed, lines = self.paper.bleed, []
        for axis in (0, 1):
            cuts = {round(at[axis] + bleed + far, 3) for at in self.places for far in (0, self.paper.trim[axis])}
            near, side = self.corner[1 - axis] - max(MARK_GAP - bleed, 0), self.size[1 - axis]
            for cut, (start, end) in product(sorted(cuts), ((near - MARK, near), (side - near, side - near + MARK))):
                lines.append((start, cut, end, cut) if axis else (cut, start, cut, end))
        return lines


def alone(paper: Paper, *, marked: bool) -> Imposition:
    room = 2 * (MARK + max(MARK_GAP - paper.bleed, 0)) * marked
    return Imposition(paper, (paper.whole[0] + room, paper.whole[1] + room))


def on_sheet(paper: Paper, sheet: PageSize) -> Imposition:
    """As many as fit, whichever way up the sheet holds more. Pieces that divide it exactly fill it to its edges."""

    def count(side: float, piece: float) -> int:
        is_exact = abs(side - round(side / piece) * piece) < 1.5 * POINTS["mm"]
        return round(side / piece) if is_exact else int((side - 2 * UNPRINTED) / piece)

    ways = [Imposition(paper, one.points, *map(count, one.points, paper.whole)) for one in (sheet, sheet.turned)]
    best = max(ways, key=lambda one: one.across * one.down)
    if not 0 < best.across * best.down <= MOST_ON_A_SHEET:
        raise MediaError(
            f"{best.across * best.down} of these fit on a sheet of {sheet}, and it takes 1 to {MOST_ON_A_SHEET}. "
            "`size` is that of one piece, and `sheet` the paper that holds several."
        )
    return best
