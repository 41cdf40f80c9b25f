"""A Model as a file of any format that we read, and what that format could not hold."""

from collections.abc import Iterator
from dataclasses import replace

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh import plain_writers
from omniio_langgraph.media.mesh.gltf import gltf_bytes
from omniio_langgraph.media.mesh.model import FORMAT_UP, Model
from omniio_langgraph.media.mesh.package_3mf import package_bytes

SURFACES_ONLY = ("stl", "3mf", "off")
UNITS = {"glb": "m", "gltf": "m", "stl": "mm", "3mf": "mm"}  # STL has none, but every slicer assumes this one


def model_files(model: Model, format: str, stem: str) -> dict[str, bytes]:
    """By name. The model comes first; an OBJ's materials and textures follow it."""
    model, name = fitted(model, format), f"{stem}.{format}"
    match format:
        case "obj":
            return plain_writers.obj_files(model, stem)
        case "glb" | "gltf":
            return {name: gltf_bytes(model, binary=format == "glb")}
        case "3mf":
            return {name: package_bytes(model)}
        case _:
            return {name: plain_writers.WRITERS[format](model)}


def fitted(model: Model, format: str) -> Model:
    """In the format's unit, if the model's own is known, and with the format's axis up."""
    if format in SURFACES_ONLY and model.points:
        if not model.triangles:
            raise MediaError(
                f"{format.upper()} holds only surfaces, and this is a point cloud. "
                "Ask for it to be closed into a mesh (`close`), or choose PLY or GLB."
            )
        model = replace(model, pieces=tuple(piece for piece in model.pieces if len(piece.faces)))
    if model.unit and not model.unit_is_nominal:
        model = model.measured_in(UNITS.get(format, model.unit))
    return model.stood(FORMAT_UP.get(format, model.up))


def losses(model: Model, format: str) -> Iterator[str]:
    name, materials = format.upper(), [piece.material for piece in model.pieces]
    textured = any(material.texture for material in materials)
    painted = any(piece.colours is not None for piece in model.pieces)
    if format == "stl" and (textured or painted or any(material.colour for material in materials)):
        yield "STL holds no colours or materials, so they are left out. GLB and 3MF keep colours."
    elif format == "3mf" and (textured or painted):
        yield "In the 3MF each part has one colour, the mean of its texture or painting. GLB keeps those."
    elif format in ("ply", "off", "xyz") and textured:
        yield f"{name} is written with no textures; each vertex takes its colour from them. GLB keeps them."
    if format == "obj" and any(material.source and material.source.normalTexture for material in materials):
        yield "The OBJ has the colour maps only; normal and other maps are left out. GLB keeps them."
    if format == "xyz" and model.triangles:
        yield "XYZ holds only points, so the triangles are left out."
    if format in SURFACES_ONLY and model.points:
        yield f"{name} holds only surfaces, so {model.points:,} loose points are left out."
    if model.labels and format not in ("glb", "gltf"):
        yield f"{name} holds no labels, so they are left out. GLB keeps them."
    if format == "stl" and model.unit_is_nominal:
        yield "The numbers are unchanged, but a slicer will read them as millimetres, not metres. Set `size` to print."
    if format == "3mf" and not model.unit:
        yield "The source states no unit, so its numbers are written as millimetres. Set `unit` if that is wrong."
