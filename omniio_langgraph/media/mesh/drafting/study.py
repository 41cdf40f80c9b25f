"""Choosing what a drawing shows of a model: its views, and what is dimensioned in each."""

from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.drafting.callouts import arc_callouts, figure, round_callouts
from omniio_langgraph.media.mesh.drafting.features import ACROSS, Round, arcs_of, rounds_of, steps_of
from omniio_langgraph.media.mesh.drafting.pen import runs_of
from omniio_langgraph.media.mesh.drafting.surface import VIEWS, Surface, lines_of, surface_of
from omniio_langgraph.media.mesh.drafting.views import ABOVE, BELOW, LEFT, RIGHT, View, stops_of
from omniio_langgraph.media.mesh.model import Model
from omniio_langgraph.media.mesh.topology import thinned, weld

MOST_TRIANGLES = 300_000
MOST_CALLOUTS, MOST_DIMENSIONS = 7, 9  # in a view, and in one chain
MOST_PATTERNS = 2  # of holes, each with a chain of its own
MOST_HIDDEN = 1500  # lines; more would black the view out
AXES = {"top": 2, "front": 1, "right": 0}


@dataclass(frozen=True)
class Study:
    views: dict[str, View]
    size: list[str]  # along X, Y and Z
    features: list[str]
    omissions: list[str]


def study_of(model: Model, places: int) -> Study:
    pieces, omissions = [piece for piece in model.stood("z").pieces if len(piece.faces)], []
    if not pieces:
        raise MediaError("A drawing needs a surface, and this is a point cloud. Close it with edit-3d first.")
    if model.triangles > MOST_TRIANGLES:
        pieces = [thinned(piece, MOST_TRIANGLES / model.triangles) for piece in pieces]
        omissions.append("The mesh is too heavy to draw whole, so it is drawn and measured from a lighter copy.")
    vertices, faces = weld(pieces)
    surface = surface_of(vertices - vertices[np.unique(faces)].min(0), faces)
    if not surface.areas.any():
        raise MediaError("The model's triangles have no area, so there is nothing to draw. Export it again.")
    rounds, views, features = rounds_of(surface), {}, []
    for name, axis in AXES.items():
        callouts = round_callouts([one for one in rounds if one.axis == axis], surface.size[ACROSS[axis]], places)
        callouts += arc_callouts(arcs_of(surface, axis), places)
        features += [", ".join(one.lines) for one in callouts[:MOST_CALLOUTS]]
        if len(callouts) > MOST_CALLOUTS:
            omissions.append(
                f"{len(callouts) - MOST_CALLOUTS} more sizes of hole or radius in the {name} view have no callout."
            )
        seen, hidden = lines_of(surface, VIEWS[name])
        if len(hidden) > MOST_HIDDEN:
            omissions.append(f"The {name} view has too many hidden edges to show.")
            hidden = []
        view = views[name] = View(f"{name} view".upper(), surface.size[ACROSS[axis]], seen, hidden)
        view.callouts = callouts[:MOST_CALLOUTS]
        omissions += _dimension(view, name, surface, rounds, places)
    if views["front"].hidden and (section := _section(surface, level := _cutting_level(surface, rounds))):
        views["section"], views["top"].cut_at = section, level
    return Study(views, [figure(length, places) for length in surface.size], features, omissions)


def _dimension(view: View, name: str, surface: Surface, rounds: list[Round], places: int) -> list[str]:
    """Adds the chains for centres, then for flat steps, then the overall sizes. Says which are too many."""
    patterns = [one.placed for one in view.callouts if one.placed]
    if len(patterns) > MOST_PATTERNS:
        patterns = [[centre for pattern in patterns for centre in pattern]]
    wanted = [(side, "centres", [at[n] for at in one], n) for side, n in ((ABOVE, 0), (LEFT, 1)) for one in patterns]
    for side, n in {"top": [(BELOW, 0), (RIGHT, 1)], "front": [(RIGHT, 1)]}.get(name, []):
        axis = ACROSS[AXES[name]][n]
        holes = [one for one in rounds if one.axis == axis and one.is_hole]
        told = [wall.low for one in holes for wall in one.walls[one.open_ends[0] :]]  # by their callouts
        told += [one.walls[-1].high for one in holes if not one.open_ends[1]]
        steps = [step for step in steps_of(surface, axis) if not np.isclose(told, step, atol=10**-places).any()]
        wanted.append((side, "steps", steps, n))
    omissions = []
    for side, what, lengths, n in wanted:
        stops = stops_of(lengths, view.size[n], places)
        if len(runs_of(stops, places)) > MOST_DIMENSIONS:
            omissions.append(f"The {name} view has too many {what} to dimension them all.")
        elif len(stops) > 2 and not any(own == side and _is_same(stops, other) for own, other in view.chains):
            view.chains.append((side, stops))
    for side, n in {"top": [(ABOVE, 0), (LEFT, 1)], "front": [(LEFT, 1)]}.get(name, []):
        view.chains.append((side, [0, float(view.size[n])]))
    return list(dict.fromkeys(omissions))


def _is_same(stops: list[float], other: list[float]) -> bool:
    return len(stops) == len(other) and np.allclose(stops, other, rtol=1e-4)


def _cutting_level(surface: Surface, rounds: list[Round]) -> float:
    """Through the hole that has most to show, or else the middle."""
    holes, middle = [one for one in rounds if one.is_hole and one.axis != 1], float(surface.size[1]) / 2
    levels = [(len(one.walls) - all(one.open_ends), one.centre[one.axis == 2]) for one in holes]
    return max(levels, key=lambda one: (one[0], -round(abs(one[1] - middle), 2), -one[1]), default=(0, middle))[1]


def _section(surface: Surface, level: float) -> View | None:
    """None unless the surface encloses a solid."""
    try:
        solid = Manifold(Mesh64(np.ascontiguousarray(surface.vertices, float), surface.faces.astype(np.uint64)))
    except ManifoldError:
        return None
    level += float(surface.size.max()) * 1e-5  # clear of the vertices that lie on a hole's centre line
    outlines = [np.array(one) for one in solid.rotate((-90, 0, 0)).slice(-level).to_polygons()]
    if not outlines:
        return None
    behind = solid.trim_by_plane((0, 1, 0), level).to_mesh64()
    rest = surface_of(np.array(behind.vert_properties)[:, :3], np.array(behind.tri_verts, np.int64))
    rims = [np.r_[outline, outline[:1]] for outline in outlines]
    return View("SECTION A–A", surface.size[[0, 2]], [*rims, *lines_of(rest, VIEWS["front"])[0]], cut=outlines)
