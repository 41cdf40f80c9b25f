"""A model from its described parts: booleans, materials and labels."""

import math
from dataclasses import replace

import numpy as np
from manifold3d import Manifold, ManifoldError

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.content.shapes import Part, Shapes
from omniio_langgraph.media.mesh.materials import FINISHES, colour_named
from omniio_langgraph.media.mesh.model import Label, Model, Piece
from omniio_langgraph.media.mesh.patterns import patterned
from omniio_langgraph.media.mesh.solids import solid_of
from omniio_langgraph.media.mesh.topology import smoothed

MOST_SOLIDS = 2000  # with copies and mirror images; more would take minutes to join
SIDES = ((40, 96), (150, 56), (MOST_SOLIDS, 32))  # up to this many solids, a circle has this many sides
UNPAINTED = "#c9c5be"


def build_model(shapes: Shapes) -> Model:
    """Its `remarks` name the cutters that cut nothing and the parts that were cut away."""
    count = sum(part.copies * (1 + part.mirrored) * math.prod(part.grid) for part in shapes.parts)
    if count > MOST_SOLIDS:
        raise MediaError(
            f"With their copies the parts come to {count} solids, and the limit is {MOST_SOLIDS}. Use fewer."
        )
    sides = next(sides for most, sides in SIDES if count <= most)
    solids: dict[str, Manifold] = {}
    painters: dict[int, Part] = {}  # by the id that a solid's faces keep through every boolean
    parts, remarks = _named(shapes.parts), []
    for part in parts:
        solid = _solid(part, sides)
        if part.operation == "add" or part.colour or part.label:
            painters[solid.original_id()] = part
        if part.operation == "add":
            solids[part.name] = solid
        elif part.operation == "join":
            first, *others = _targets(solids, part)
            solids[first] = sum((solids.pop(name) for name in others), solids[first] + solid)
        elif not _cut(solids, part, solid):
            remarks.append(f"The cutter {part.name!r} changes nothing. Check its position and `targets`.")
    remarks += [f"Nothing is left of {name!r} once it is cut." for name, solid in solids.items() if solid.is_empty()]
    owners = {part.name: part for part in parts}
    pieces = [piece for name, solid in solids.items() for piece in _pieces(solid, owners[name], painters)]
    if not pieces:
        raise MediaError("The cutters leave nothing of the model. Make them smaller, or move them.")
    model = Model(tuple(pieces), shapes.title, unit="" if shapes.unit == "none" else shapes.unit)
    reach = float(model.extents.max())
    dressed = [patterned(smoothed(piece), owners[piece.name].pattern, reach) for piece in _merged(pieces)]
    middles = {piece.name: tuple(piece.vertices.mean(0).tolist()) for piece in dressed}
    labels = [Label(p.label, middles[p.name], p.note, p.name) for p in parts if p.label and p.name in middles]
    return replace(model, pieces=tuple(dressed), labels=tuple(labels), remarks=tuple(remarks))


def _named(parts: list[Part]) -> list[Part]:
    """Each with a name of its own. `targets` come to mean every earlier solid that was given that name."""
    named: list[Part] = []
    for part in parts:
        if part.shape == "hole" and part.operation == "add":
            part = part.model_copy(update={"operation": "subtract"})
        stem, taken = " ".join((part.name or part.label or part.shape).split()), {each.name for each in named}
        name = next(name for n in range(1, len(parts) + 1) if (name := f"{stem} {n}" if n > 1 else stem) not in taken)
        solids = [(given, own) for given, own in zip(parts, named, strict=False) if own.operation == "add"]
        targets = []
        for target in part.targets if part.operation != "add" else ():
            found = [
                own.name for given, own in solids if target.casefold() in (given.name.casefold(), own.name.casefold())
            ]
            if not found:
                hint = suggestion(target, [own.name for _, own in solids])
                raise MediaError(f"The part {name!r} cuts {target!r}, but no solid before it has that name. {hint}")
            targets += found
        if part.operation != "add" and not solids:
            raise MediaError(f"The part {name!r} is a cutter with no solid before it. Put it after what it cuts.")
        named.append(part.model_copy(update={"name": name, "targets": targets}))
    return named


def _solid(part: Part, sides: int) -> Manifold:
    try:
        solid = solid_of(part, sides).as_original()
    except ManifoldError:
        solid = Manifold()
    if solid.is_empty():
        raise MediaError(f"The {part.shape} {part.name!r} encloses no volume. Check its `size` and `points`.")
    return solid


def _targets(solids: dict[str, Manifold], part: Part) -> list[str]:
    if gone := [name for name in part.targets if name not in solids]:
        raise MediaError(f"{gone[0]!r} has been joined to another part. Name that one in `targets`.")
    return list(dict.fromkeys(part.targets)) or list(solids)[-1:]


def _cut(solids: dict[str, Manifold], part: Part, cutter: Manifold) -> bool:
    """Whether it took anything away."""
    changed = False
    for name in _targets(solids, part):
        before = solids[name]
        solids[name] = before - cutter if part.operation == "subtract" else before ^ cutter
        changed |= solids[name].volume() < before.volume() * (1 - 1e-9)
    return changed


def _pieces(solid: Manifold, owner: Part, painters: dict[int, Part]) -> list[Piece]:
    """The solid's own faces, and those that each coloured or labelled cutter left on it."""
    mesh = solid.to_mesh64()
    vertices, faces = np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts, np.int64)
    runs = np.split(faces, np.array(mesh.run_index[1:-1], np.int64) // 3)
    pieces = []
    for origin, run in zip(mesh.run_original_id, runs, strict=False):
        if len(run):
            painter = painters.get(origin, owner)
            paint = painter if painter.colour else owner
            material = replace(FINISHES[paint.finish], name=paint.name, colour=colour_named(paint.colour or UNPAINTED))
            used, renumbered = np.unique(run, return_inverse=True)
            pieces.append(Piece(painter.name, vertices[used], renumbered.reshape(-1, 3), material))
    return pieces


def _merged(pieces: list[Piece]) -> list[Piece]:
    """One piece for each name."""
    merged: dict[str, Piece] = {}
    for piece in pieces:
        if first := merged.get(piece.name):
            faces = np.r_[first.faces, piece.faces + len(first.vertices)]
            piece = replace(first, vertices=np.r_[first.vertices, piece.vertices], faces=faces)
        merged[piece.name] = piece
    return list(merged.values())
