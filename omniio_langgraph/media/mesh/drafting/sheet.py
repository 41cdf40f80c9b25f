"""The views on a sheet of A4, in third-angle projection, at the largest standard scale that fits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.fonts import drawable, fallback_families
from omniio_langgraph.media.canvas.typeset import Format, typeset_with_facts
from omniio_langgraph.media.mesh.drafting.pen import Pen
from omniio_langgraph.media.mesh.drafting.study import Study, in_place_of, study_of
from omniio_langgraph.media.mesh.drafting.views import ABOVE, BELOW, LEFT, RIGHT, View, draw_view
from omniio_langgraph.media.mesh.model import METRES, Array, Model

TEMPLATE = Path(__file__).with_name("sheet.typ")
PAPER = (297, 210)
BORDER, PANEL = 8, 54
ROOM = np.array([PAPER[0] - 2 * BORDER - PANEL, PAPER[1] - 2 * BORDER]) - 4
STANDARD = [step * 10**power for power in range(7) for step in (1, 1.5, 2, 2.5, 4, 5)]
SCALES = sorted({*STANDARD, *(1 / one for one in STANDARD)} - {1.5}, reverse=True)  # true size is worth more than 1.5:1
PLACES = {"mm": 2, "in": 3}

Grid = dict[tuple[int, int], View]  # by column, and row from the top


@dataclass(frozen=True)
class Drawing:
    data: bytes
    summary: str
    omissions: list[str]


def drawing_of(
    model: Model, *, title: str, source: str, notes: Sequence[str], unit: str, format: Format, height: int
) -> Drawing:
    """A model that states no unit is taken to be in `unit`. `height` is a picture's, in pixels."""
    measured = model.measured_in(unit) if model.unit else model
    longest = float(measured.extents.max())
    places = max(PLACES[unit], 2 - int(np.floor(np.log10(longest or 1))))  # a tiny model keeps three figures
    study = study_of(measured, places)
    millimetres, pen = METRES[unit] * 1000, Pen(PAPER)
    scale, grid, corners = _arranged(study, millimetres)
    for place, view in grid.items():
        draw_view(pen, view, corners[place], scale * millimetres, places)
    ratio, size = f"{scale:g}:1" if scale >= 1 else f"1:{1 / scale:g}", f"{' × '.join(study.size)} {unit}"
    data = {
        "paper": PAPER,
        "border": BORDER,
        "panel": PANEL,
        "fonts": ["Noto Sans", *fallback_families(" ".join([title, source, *notes]))],
        "words": pen.words,
        "title": drawable(title),
        "source": drawable(source),
        "size": size,
        "features": study.features,
        "notes": [*map(drawable, notes), *study.omissions],
        "unit": unit,
        "unit_is": "nominal" if model.unit_is_nominal else "stated" if model.unit else "assumed",
        "scale": ratio,
    }
    [page], [fits] = typeset_with_facts(
        TEMPLATE, data, files={"lines.svg": pen.svg}, format=format, ppi=height / PAPER[1] * 25.4
    )
    if not fits:
        raise MediaError("The title and notes do not fit the drawing's title block. Shorten them.")
    return Drawing(page, "; ".join([f"{size} overall", *study.features, f"scale {ratio} on A4"]), study.omissions)


def _arranged(study: Study, millimetres: float) -> tuple[float, Grid, dict[tuple[int, int], Array]]:
    """For a larger scale, a plain right view may turn or go, and the section may take the front view's place."""
    top, front, right, cut = study.views["top"], study.views["front"], *map(study.views.get, ("right", "section"))
    main = {(0, 0): top, (0, 1): front}
    side = {(1, 1): right} if right else {}
    below, beside = ({place: cut} if cut else {} for place in ((0, 2), (1, 0 if right else 1)))
    grids = [main | side | below, main | side | beside]
    if right and not right.callouts:
        seen, hidden = (
            [path[:, ::-1] * (-1, 1) + (right.size[1], 0) for path in one] for one in (right.seen, right.hidden)
        )
        grids.append(
            main | {(1, 0): replace(right, size=right.size[::-1], seen=seen, hidden=hidden, caption="RIGHT")} | below
        )
    if cut and not front.callouts:
        in_one = main | {(0, 1): in_place_of(front, cut)}
        grids += [in_one | side, *[in_one] * (not (right and right.callouts))]
    for scale in SCALES:
        for grid in grids:
            if corners := _corners(grid, scale * millimetres):
                return scale, grid, corners
    raise MediaError("The model has too many features for one sheet. Draw its parts one at a time.")


def _corners(grid: Grid, scale: float) -> dict[tuple[int, int], Array]:
    """Of each view, so that those in a row or a column line up. Empty if they do not fit."""
    starts: list[dict[int, float]] = [{}, {}]
    for axis, (before, after) in enumerate(((LEFT, RIGHT), (BELOW, ABOVE))):
        lanes, used = sorted({place[axis] for place in grid}, reverse=axis == 1), 0.0
        for lane in lanes:
            views = [view for place, view in grid.items() if place[axis] == lane]
            starts[axis][lane] = used + max(view.margins(scale)[before] for view in views)
            used = starts[axis][lane] + max(view.size[axis] * scale + view.margins(scale)[after] for view in views)
        if used > ROOM[axis]:
            return {}
        gap = min((ROOM[axis] - used) / (len(lanes) + 1), 12)
        first = BORDER + 2 + (ROOM[axis] - used - gap * (len(lanes) - 1)) / 2
        starts[axis] = {lane: starts[axis][lane] + first + gap * number for number, lane in enumerate(lanes)}
    return {(column, row): np.array([starts[0][column], starts[1][row]]) for column, row in grid}
