"""Choosing what a drawing shows of a model: its views, and what is dimensioned in each."""

from dataclasses import dataclass, replace

import numpy as np

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.drafting.callouts import arc_callouts, figure, round_callouts
from omniio_langgraph.media.mesh.drafting.features import ACROSS, MOST_CURVES, arcs_of, steps_of
from omniio_langgraph.media.mesh.drafting.pen import runs_of
from omniio_langgraph.media.mesh.drafting.rounds import Round, flat_faces, rounds_of, told_levels
from omniio_langgraph.media.mesh.drafting.section import cutting_level, dimension_section, section_of
from omniio_langgraph.media.mesh.drafting.surface import VIEWS, Surface, lines_of, surface_of
from omniio_langgraph.media.mesh.drafting.views import ABOVE, BELOW, LEFT, MOST_DIMENSIONS, RIGHT, Chain, View, stops_of
from omniio_langgraph.media.mesh.model import Array, Model, Piece
from omniio_langgraph.media.mesh.topology import solidity, thinned, weld

MOST_TRIANGLES = 300_000
MOST_CALLOUTS = 7  # in a view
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
    origin = np.min([piece.vertices[np.unique(piece.faces)].min(0) for piece in pieces], axis=0)
    drawn = surface = _surface(pieces, origin)
    if not surface.areas.any():
        raise MediaError("The model's triangles have no area, so there is nothing to draw. Export it again.")
    if model.triangles > MOST_TRIANGLES:
        drawn = _surface([thinned(piece, MOST_TRIANGLES / model.triangles) for piece in pieces], origin)
        omissions.append("The mesh is heavy, so its lines are drawn from a lighter copy. It is measured whole.")
    if (rounds := rounds_of(surface)) is None:
        omissions.append(f"The model has over {MOST_CURVES:,} curved faces, so its holes are not measured or counted.")
    rounds, views, features = rounds or [], {}, []
    for name, axis in AXES.items():
        if (arcs := arcs_of(surface, axis)) is None:
            omissions.append(f"The {name} view has too many radii to measure or count.")
        callouts = round_callouts([one for one in rounds if one.axis == axis], surface.size, places)
        callouts += arc_callouts(arcs or [], places)
        features += [", ".join(one.lines) for one in callouts[:MOST_CALLOUTS]]
        if len(callouts) > MOST_CALLOUTS:
            omissions.append(
                f"{len(callouts) - MOST_CALLOUTS} more sizes of hole or radius in the {name} view have no callout."
            )
        seen, hidden = lines_of(drawn, VIEWS[name])
        if len(hidden) > MOST_HIDDEN:
            omissions.append(f"The {name} view has too many hidden edges to show.")
            hidden = []
        view = views[name] = View(f"{name} view".upper(), surface.size[ACROSS[axis]], seen, hidden)
        view.callouts = callouts[:MOST_CALLOUTS]
        omissions += _dimension(view, name, surface, rounds, places)
    front, plain = views["front"], _plain_views(views, surface, rounds)
    if "right" in plain:
        del views["right"]
    if front.hidden and (section := section_of(drawn, level := cutting_level(surface, rounds))):
        views["section"], views["top"].cut_at = replace(section, size=front.size), level
        dimension_section(views["section"], surface, rounds, level, places)
        across = [one for one in views["section"].chains if one.side in (ABOVE, BELOW)]  # the top view has no heights
        for view, told in ((views["top"], across), (front, views["section"].chains)):
            view.chains = [one for one in view.chains if not any(map(one.is_within, told))]
        if "front" in plain and not front.rows(RIGHT):
            views["front"] = in_place_of(front, views.pop("section"))
    return Study(views, [figure(length, places) for length in surface.size], features, omissions)


def in_place_of(front: View, section: View) -> View:
    return replace(section, chains=[*section.chains, *front.chains])


def _surface(pieces: list[Piece], origin: Array) -> Surface:
    """Turned right side out, or its holes would be taken for bosses."""
    vertices, faces = weld(pieces)
    return surface_of(vertices - origin, faces[:, ::-1] if (solidity(pieces).volume or 0) < 0 else faces)


def _plain_views(views: dict[str, View], surface: Surface, rounds: list[Round]) -> set[str]:
    """Those that add nothing to the top view and a section: a turned part's, or an upright part's blank sides."""
    upright = [one for one in rounds if one.axis == 2]
    others = flat_faces(surface, upright) & (surface.areas > surface.size.max() ** 2 * 1e-9)
    tilt, centres = abs(surface.normals[others, 2]), [one.centre for one in upright if not one.is_hole]
    is_turned = (tilt > 1 - 1e-6).all() and centres and np.ptp(centres, axis=0).max() < surface.size.max() * 1e-3
    is_upright = ((tilt < 1e-3) | (tilt > 1 - 1e-6)).all()
    bare = [name for name in ("front", "right") if not views[name].callouts]
    return {name for name in bare if is_turned or (is_upright and _is_blank(views[name]))}


def _is_blank(view: View) -> bool:
    """Whether all that is seen is a rectangle."""
    near = view.size.max() * 1e-3
    paths = [path for path in view.seen if np.ptp(path, axis=0).max() > near * 5]  # a hidden edge's tip may show
    return all(((abs(path) < near).all(0) | (abs(path - view.size) < near).all(0)).any() for path in paths)


def _dimension(view: View, name: str, surface: Surface, rounds: list[Round], places: int) -> list[str]:
    """Adds the chains for centres, then for flat steps, then the overall sizes. Says which are too many."""
    patterns = [one.placed for one in view.callouts if one.placed]
    if len(patterns) > MOST_PATTERNS:
        patterns = [[centre for pattern in patterns for centre in pattern]]
    wanted = [(side, "centres", [at[n] for at in one], n) for side, n in ((ABOVE, 0), (LEFT, 1)) for one in patterns]
    for side, n in {"top": [(BELOW, 0), (RIGHT, 1)], "front": [(RIGHT, 1)]}.get(name, []):
        axis = ACROSS[AXES[name]][n]
        steps, told = steps_of(surface, axis, flat_faces(surface, rounds)), told_levels(rounds, axis)
        steps = [step for step in steps if not np.isclose(told, step, atol=10**-places).any()]
        wanted.append((side, "steps", steps, n))
    omissions = []
    for side, what, lengths, n in wanted:
        stops = stops_of(lengths, view.size[n], places)
        if len(runs_of(stops, places)) > MOST_DIMENSIONS:
            omissions.append(f"The {name} view has too many {what} to dimension them all.")
        elif len(stops) > 2 and not any(one.side == side and _is_same(stops, one.stops) for one in view.chains):
            view.chains.append(Chain(side, stops))
    for side, n in {"top": [(ABOVE, 0), (LEFT, 1)], "front": [(LEFT, 1)]}.get(name, []):
        view.chains.append(Chain(side, [0, float(view.size[n])]))
    return list(dict.fromkeys(omissions))


def _is_same(stops: list[float], other: list[float]) -> bool:
    return len(stops) == len(other) and np.allclose(stops, other, rtol=1e-4)
