"""The section: where the model is cut, and the thicknesses and depths that the cut shows."""

import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64

from omniio_langgraph.media.mesh.drafting.rounds import Round, flat_faces, told_levels
from omniio_langgraph.media.mesh.drafting.surface import VIEWS, Surface, lines_of, surface_of
from omniio_langgraph.media.mesh.drafting.views import ABOVE, BELOW, MOST_DIMENSIONS, RIGHT, Chain, View, stops_of

CLEAR = 1e-5  # of the model's size: how far the cut keeps from the vertices on a hole's centre line
CRAMPED = 1 / 30  # of the model's size: a step so small has no room for its figure
LARGE = 1 / 3  # of the model's width: a bore so wide leaves a wall whose thickness matters


def cutting_level(surface: Surface, rounds: list[Round]) -> float:
    """Through the hole that has most to show, or else the middle."""
    holes, middle = [one for one in rounds if one.is_hole and one.axis != 1], float(surface.size[1]) / 2
    levels = [(len(one.walls) - (one.is_open(0) and one.is_open(1)), one.centre[one.axis == 2]) for one in holes]
    return max(levels, key=lambda one: (one[0], -round(abs(one[1] - middle), 2), -one[1]), default=(0, middle))[1]


def section_of(surface: Surface, level: float) -> View | None:
    """None unless the surface encloses a solid."""
    try:
        solid = Manifold(Mesh64(np.ascontiguousarray(surface.vertices, float), surface.faces.astype(np.uint64)))
    except ManifoldError:
        return None
    level += float(surface.size.max()) * CLEAR
    outlines = [np.array(one) for one in solid.rotate((-90, 0, 0)).slice(-level).to_polygons()]
    if not outlines:
        return None
    behind = solid.trim_by_plane((0, 1, 0), level).to_mesh64()
    rest = surface_of(np.array(behind.vert_properties)[:, :3], np.array(behind.tri_verts, np.int64))
    rims = [np.r_[outline, outline[:1]] for outline in outlines]
    return View("SECTION A–A", surface.size[[0, 2]], [*rims, *lines_of(rest, VIEWS["front"])[0]], cut=outlines)


def dimension_section(view: View, surface: Surface, rounds: list[Round], level: float, places: int) -> None:
    """Only flat faces, and round walls that are cut through their centre: a chord is no size to make."""
    corners, near = surface.vertices[surface.faces, 1] - level - surface.size.max() * CLEAR, 10**-places
    cut = np.flatnonzero(flat_faces(surface, rounds) & (corners.min(1) < 0) & (corners.max(1) > 0))
    widths, heights = (
        list(surface.vertices[surface.faces[cut[abs(surface.normals[cut, axis]) > 1 - 1e-6], 0], axis])
        for axis in (0, 2)
    )
    heights = _roomy(stops_of(heights, view.size[1], places)[1:-1], rounds, surface.size.max() * CRAMPED, near)
    halved = [one for one in rounds if one.axis == 2 and abs(one.centre[1] - level) < near]
    bores = [(one, sorted(wall.radius for wall in one.walls if not wall.is_cone)) for one in halved if one.is_hole]
    large = [(one, radii[-1]) for one, radii in bores if radii and 2 * radii[-1] > LARGE * view.size[0]]
    widths += [
        one.centre[0] + sign * r for one, radius in large for r in {radius, one.core or radius} for sign in (-1, 1)
    ]
    stepped = [one for one, radii in bores if radii and radii[-1] - radii[0] > near]
    if stepped and not large:
        one = min(stepped, key=lambda one: (-len(one.walls), one.centre[0]))
        for side, end in ((BELOW, 0), (ABOVE, 1)):
            if one.is_open(end):
                radius = next(wall.radius for wall in one.walls[:: -1 if end else 1] if not wall.is_cone)
                view.chains.append(Chain(side, [one.centre[0] - radius, one.centre[0] + radius], "Ø"))
    for side, lengths, n in ((BELOW, widths, 0), (RIGHT, heights, 1)):
        if 2 < len(stops := stops_of(lengths, view.size[n], places)) <= MOST_DIMENSIONS + 1:
            view.chains.append(Chain(side, stops))


def _roomy(heights: list[float], rounds: list[Round], room: float, near: float) -> list[float]:
    """Without the steps of holes, which their callouts give, where they would crowd another."""
    told = told_levels(rounds, 2)
    kept = [height for height in heights if not np.isclose(told, height, atol=near).any()]
    for height in sorted(heights, reverse=True):
        if not np.isclose(kept, height, atol=room).any():
            kept.append(height)
    return kept
