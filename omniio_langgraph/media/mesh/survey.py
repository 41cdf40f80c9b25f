"""What can be measured of a model, as notes."""

from typing import Any

import numpy as np

from omniio_langgraph.media.canvas.colour import hex_of
from omniio_langgraph.media.content.notes import FoundTable, Notes, Passage
from omniio_langgraph.media.mesh.model import Material, Model, Piece, length_text
from omniio_langgraph.media.mesh.topology import Solidity, solidity

PARTS_LISTED = 200  # an assembly may have thousands


def survey(model: Model, format: str, name: str) -> Notes:
    meshes = [piece for piece in model.pieces if len(piece.faces)]
    size = length_text(*model.extents, unit=model.unit)
    facts: dict[str, Any] = {"format": format.upper(), "triangles": model.triangles}
    if model.points:
        facts["points"] = model.points
    facts |= {"size": f"{size} along x, y and z", "up axis": model.up + ("" if model.up_is_known else " (a guess)")}
    for dimension, length in zip(("width", "height", "depth"), model.dimensions, strict=True):
        facts[dimension] = length_text(length, unit=model.unit)
    if not model.up_is_known and facts["height"] != facts["depth"]:
        facts["height"] += f" if {model.up} is up, or {facts['depth']} if {'z' if model.up == 'y' else 'y'} is"
    facts["unit"] = model.unit or "not stated"
    caveats = list(model.remarks)
    if meshes:
        solid = solidity(meshes)
        facts |= _solid_facts(solid, model.unit or "units")
        state = "watertight" if solid.watertight else "not watertight"
        summary = f"{format.upper()} 3D model of {count_text(model.triangles)} triangles, {size}, {state}."
        if solid.volume and solid.shells > 1:
            caveats.append("Where shells overlap, their volume and area are counted twice.")
        if solid.watertight and (solid.volume or 0) <= 0:
            caveats.append("Some faces point inwards. Recalculate the normals before printing.")
    else:
        facts["watertight"] = False
        summary = f"{format.upper()} point cloud of {count_text(model.points)} points, {size}, with no surface."
    materials = list(dict.fromkeys(filter(None, (_material_text(piece.material) for piece in model.pieces))))
    facts |= {
        "parts": len(model.pieces),
        "materials": materials[:PARTS_LISTED] or "none",
        "textures": len({id(piece.material.texture) for piece in model.pieces if piece.material.texture}),
        "vertex colours": any(piece.colours is not None for piece in model.pieces),
    }
    if len(model.pieces) > PARTS_LISTED:
        caveats.append(f"Only the first {PARTS_LISTED} of {len(model.pieces):,} parts are listed.")
    rows = [_part_row(piece, n, model.unit) for n, piece in enumerate(model.pieces[:PARTS_LISTED], 1)]
    header = ["Part", "Triangles", "Size", "Centre", "Material"]
    return Notes(
        source=name,
        title=model.title,
        summary=summary,
        facts=facts,
        passages=[Passage(text=": ".join(filter(None, [e.text, e.note])), place="label") for e in model.labels],
        tables=[FoundTable(title="Parts", header=header, rows=rows)] if len(rows) > 1 else [],
        caveats=caveats,
    )


def count_text(count: int) -> str:
    return f"{count:,}" if count >= 10_000 else str(count)


def _solid_facts(solid: Solidity, unit: str) -> dict[str, Any]:
    facts: dict[str, Any] = {"vertices": solid.vertices, "watertight": solid.watertight}
    if not solid.watertight:
        facts["open edges"] = solid.open_edges
    facts |= {"separate shells": solid.shells, "surface area": length_text(solid.area, unit=f"square {unit}")}
    if solid.volume:
        facts["volume"] = length_text(abs(solid.volume), unit=f"cubic {unit}")
    return facts


def _part_row(piece: Piece, number: int, unit: str) -> list[str]:
    low, high = piece.vertices.min(0), piece.vertices.max(0)
    centre = ", ".join(f"{value:.6g}" for value in (low + high) / 2)
    size = length_text(*(high - low), unit=unit)
    return [piece.name or f"Part {number}", str(len(piece.faces)), size, centre, _material_text(piece.material)]


def _material_text(material: Material) -> str:
    traits = [
        hex_of(np.multiply(material.colour, 255)) if material.colour and not material.texture else "",
        "textured" * bool(material.texture),
        "metallic" * (material.metallic > 0.5),
        "see-through" * material.clear,
    ]
    found = ", ".join(filter(None, traits))
    return f"{material.name} ({found})" if material.name and found else material.name or found
