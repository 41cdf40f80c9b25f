"""One part of a described model, as a watertight solid in its place."""

from itertools import groupby, pairwise

import numpy as np
from manifold3d import CrossSection, Manifold, Mesh64, OpType
from scipy.interpolate import CubicSpline, PchipInterpolator

from omniio_langgraph.media.content.shapes import Part
from omniio_langgraph.media.mesh.machining import cornered, hole_profile, lettering, plate
from omniio_langgraph.media.mesh.model import Array, unit

CURVE_STEPS = 10  # between two points of a smooth outline
CURVE_POINTS = 240  # the most along one outline, unless it was given with more


def solid_of(part: Part, sides: int) -> Manifold:
    """`sides` is how many segments make a circle."""
    solid = _shape(part, sides).scale(part.scale).rotate(part.rotation).translate(part.position)
    places = (np.array(list(np.ndindex(*part.grid))) - (np.array(part.grid) - 1) / 2) * part.spacing
    solid = Manifold.batch_boolean([solid.translate(place) for place in places], OpType.Add)
    if part.mirrored:
        solid += solid.mirror((1, 0, 0))
    return Manifold.batch_boolean([solid.rotate((0, 360 * n / part.copies, 0)) for n in range(part.copies)], OpType.Add)


def _shape(part: Part, sides: int) -> Manifold:
    size = np.array(part.size)
    points = cornered(part.points, part, sides) if part.shape == "extrusion" else np.array(part.points)
    width, height, depth = part.size
    match part.shape:
        case "box" | "slot" if part.shape == "slot" or part.corner_radius or part.corner_chamfer or part.chamfer:
            return plate(part, sides)
        case "text":
            return lettering(part)
        case "hole":
            return _turned(hole_profile(part), sides)
        case "box":
            return _box(size, min(part.rounding, min(part.size) / 2), sides)
        case "sphere":
            return Manifold.sphere(0.5, sides).scale(size)
        case "lathe":
            outline = _curve(points, part.smooth, monotone=True)
            on_axis = [] if (outline[0] == outline[-1]).all() else [[0, outline[-1, 1]], [0, outline[0, 1]]]
            return _turned(np.array([*np.c_[np.abs(outline[:, 0]), outline[:, 1]], *on_axis]), sides)
        case "extrusion":
            ring = points if (points[0] == points[-1]).all() else np.r_[points, points[:1]]
            outline = CrossSection.even_odd([_curve(ring, part.smooth)])
            return outline.extrude(depth).translate((0, 0, -depth / 2))
        case "tube":
            return _tube(_curve(points, part.smooth), part.radius, sides) if part.smooth else _rods(part, sides)
        case "cone":
            profile = np.array([[0, -height], [width, -height], [0, height]]) / 2
        case "torus":
            thickness = min(height, width * 0.49) / 2
            profile = _arc(0, 360, sides // 2)[:-1] * (thickness, height / 2) + (width / 2 - thickness, 0)
        case "cylinder" | "capsule":
            corner = min(width / 2, height / 2, part.rounding if part.shape == "cylinder" else width)
            corner, steps = (part.chamfer, 1) if part.chamfer else (corner, sides // 6)
            lower = _arc(-90, 0, steps) * corner + (width / 2 - corner, corner - height / 2)
            profile = np.array([[0, -height / 2], *lower, *(lower * (1, -1))[::-1], [0, height / 2]])
    return _turned(profile, sides).scale((1, 1, depth / width))


def _box(size: Array, rounding: float, sides: int) -> Manifold:
    if not rounding:
        return Manifold.cube(size, center=True)
    ball = np.asarray(Manifold.sphere(rounding, sides // 2).to_mesh64().vert_properties)
    corners = (2 * np.array(list(np.ndindex(2, 2, 2))) - 1) * (size / 2 - rounding)
    return Manifold.hull_points((corners[:, None] + ball).reshape(-1, 3))


def _turned(profile: Array, sides: int) -> Manifold:
    return Manifold.revolve(CrossSection.even_odd([profile]), sides).rotate((-90, 0, 0))


def _arc(start: float, end: float, steps: int) -> Array:
    angles = np.radians(np.linspace(start, end, steps + 1))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _curve(points: Array, smooth: bool, monotone: bool = False) -> Array:
    """A spline through the points, broken wherever one is repeated. A monotone one never overshoots them."""
    if not smooth:
        return points
    runs = np.split(points, np.flatnonzero(~np.diff(points, axis=0).any(1)) + 1)
    steps, curves = int(np.clip(CURVE_POINTS // len(points), 1, CURVE_STEPS)), []
    for run in (run for run in runs if len(run) > 1):
        along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(run, axis=0), axis=1))]
        ends = "periodic" if (run[0] == run[-1]).all() else "not-a-knot"
        # A profile that leaves the axis and returns to it is a fruit or an egg, which only a free spline rounds.
        free = not monotone or (len(runs) == 1 and run[0, 0] == run[-1, 0] == 0 and run[0, 1] != run[1, 1])
        spline = CubicSpline(along, run, bc_type=ends) if free else PchipInterpolator(along, run)
        curves += [*spline(np.concatenate([np.linspace(a, b, steps, endpoint=False) for a, b in pairwise(along)]))]
    return np.array([*curves, points[-1]])


def _rods(part: Part, sides: int) -> Manifold:
    """Straight lengths with ball joints."""
    ball = np.asarray(Manifold.sphere(part.radius, sides // 2).to_mesh64().vert_properties)
    path = [point for point, _ in groupby(part.points)]
    return Manifold.batch_boolean(
        [Manifold.hull_points(np.r_[ball + a, ball + b]) for a, b in pairwise(path)], OpType.Add
    )


def _tube(path: Array, radius: float, sides: int) -> Manifold:
    """A circle swept along the path without twisting, and domed at each end."""
    tangents, circle = unit(np.gradient(path, axis=0)), _arc(0, 360, sides // 2)[:-1]
    across, rings = np.eye(3)[np.abs(tangents[0]).argmin()], []
    for tangent in tangents:
        across = unit(across - (across @ tangent) * tangent)
        rings.append(radius * circle @ np.array([across, np.cross(tangent, across)]))
    dome, (back, on) = _arc(0, 90, 5)[1:-1], radius * tangents[[0, -1]]
    first = [path[0] - back * out + rings[0] * wide for wide, out in dome[::-1]]
    last = [path[-1] + on * out + rings[-1] * wide for wide, out in dome]
    skin = np.array([*first, *(path[:, None] + np.array(rings)), *last])
    index = np.arange(skin[..., 0].size).reshape(skin.shape[:2])
    beside, tip = np.roll(index, -1, 1), np.full(len(circle), index.size)
    corners = [
        (index[:-1], beside[:-1], beside[1:]),
        (index[:-1], beside[1:], index[1:]),
        (tip, beside[0], index[0]),
        (tip + 1, index[-1], beside[-1]),
    ]
    faces = np.concatenate([np.stack(each, -1).reshape(-1, 3) for each in corners])
    vertices = np.r_[skin.reshape(-1, 3), [path[0] - back, path[-1] + on]]
    return Manifold(Mesh64(np.ascontiguousarray(vertices, float), faces.astype(np.uint64)))
