"""The features of a made part: rounded and cut corners, bevelled edges, slots, stepped holes and lettering."""

from collections.abc import Sequence

import numpy as np
from manifold3d import CrossSection, Manifold

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.outlines import outlines_of
from omniio_langgraph.media.content.shapes import Part
from omniio_langgraph.media.mesh.model import Array, unit
from omniio_langgraph.text.language import guess_language, is_right_to_left

OVERSHOOT = 1e-6  # of a hole's depth, at each end, so that rounding leaves no skin over it


def cornered(points: Sequence[Sequence[float]], part: Part, sides: int) -> Array:
    """The outline with its corners rounded or cut, inner ones too. A point's third number is its own radius."""
    if not (part.corner_radius or part.corner_chamfer or any(len(point) > 2 for point in points)):
        return np.array(points)
    kept = [point for point, after in zip(points, [*points[1:], points[0]], strict=True) if point[:2] != after[:2]]
    corners = np.array([point[:2] for point in kept], float).reshape(-1, 2)
    sides_out = np.roll(corners, -1, 0) - corners
    outline: list[Array] = []
    reaches = []
    for point, corner, into, out in zip(kept, corners, unit(np.roll(sides_out, 1, 0)), unit(sides_out), strict=True):
        turn = np.arctan2(into[0] * out[1] - into[1] * out[0], into @ out)
        radius = abs(point[2]) if len(point) > 2 else part.corner_radius
        is_cut = len(point) == 2 and part.corner_chamfer and abs(turn) > 1e-9
        reaches.append(reach := part.corner_chamfer if is_cut else radius * np.tan(abs(turn) / 2))
        if is_cut or not reach:
            outline += [corner - into * reach, corner + out * reach]
            continue
        inward = np.sign(turn) * np.array([-into[1], into[0]])
        angles = np.linspace(0, abs(turn), max(3, round(sides * abs(turn) / (2 * np.pi))) + 1)[:, None]
        outline += [*corner - into * reach + radius * (np.sin(angles) * into + (1 - np.cos(angles)) * inward)]
    spare = np.linalg.norm(sides_out, axis=1) * (1 + 1e-9) - reaches - np.roll(reaches, -1)
    if len(spare) and spare.min() < 0:
        raise MediaError(
            f"The corners of {part.name!r} are too large for its side that begins at "
            f"{corners[spare.argmin()].tolist()}. Make their radius or chamfer smaller."
        )
    return np.array(outline) if outline else np.zeros((1, 2))


def plate(part: Part, sides: int) -> Manifold:
    """A box or slot, as the hull of its outline at each height. `rounding` or `chamfer` draws its top and bottom in."""
    width, height, depth = part.size
    radius = min(width, depth) / 2 if part.shape == "slot" else part.corner_radius
    angles = np.linspace(0, np.pi / 2, 2 if part.chamfer else sides // 8 + 1)
    edge, rings = part.chamfer or min(part.rounding, 0.4999 * min(part.size)), []
    for inset, drop in zip(edge * (1 - np.cos(angles)), edge * (1 - np.sin(angles)), strict=True):
        x, z = width / 2 - inset, depth / 2 - inset
        cut = max(part.corner_chamfer - inset * (2 - np.sqrt(2)), 0)
        inner = part.model_copy(update={"corner_radius": max(radius - inset, 0), "corner_chamfer": cut})
        ring = cornered([[x, z], [-x, z], [-x, -z], [x, -z]], inner, sides)
        rings += [np.insert(ring, 1, side * (height / 2 - drop), axis=1) for side in (1, -1)]
    return Manifold.hull_points(np.concatenate(rings))


def lettering(part: Part) -> Manifold:
    """Centred, and facing the front."""
    outlines, (_, height, depth) = outlines_of(part.text, bold=True), part.size
    if outlines.missing or not outlines.rings or is_right_to_left(guess_language(part.text)):
        raise MediaError(f"{part.name!r} needs `text` in one script that runs left to right, with no emoji.")
    rings = [(ring - (outlines.width / 2, outlines.capital / 2)) * height / outlines.capital for ring in outlines.rings]
    face = CrossSection(rings) + CrossSection([ring[::-1].copy() for ring in rings])  # fonts wind either way
    return face.extrude(depth).translate((0, 0, -depth / 2))


def hole_profile(part: Part) -> Array:
    """As [radius, y], from its mouth at the origin downwards."""
    radius, depth = part.size[0] / 2, part.size[1]
    over = depth * OVERSHOOT
    head = [[radius, over]]
    if part.counterbore:
        wide, deep = part.counterbore
        head = [[wide / 2, over], [wide / 2, -deep], [radius, -deep]]
    elif part.countersink:
        head = [[part.countersink / 2 + over, over], [radius, radius - part.countersink / 2]]
    return np.array([[0, over], *head, [radius, -depth - over], [0, -depth - over]])
