"""Reading any supported 3D file into a Model. Parsers get bytes, never a path, so they can open nothing else."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from PIL import Image

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh import headers
from omniio_langgraph.media.mesh.companions import Links, base_name, decode, links_of, texture_maps
from omniio_langgraph.media.mesh.gltf import EXTRAS_KEY
from omniio_langgraph.media.mesh.materials import as_texture, from_gltf, read_library
from omniio_langgraph.media.mesh.model import (
    FORMAT_UP,
    METRES,
    Array,
    Axis,
    Label,
    Material,
    Model,
    Piece,
    moved,
    to_srgb,
)
from omniio_langgraph.media.mesh.package_3mf import UNITS as UNITS_3MF
from omniio_langgraph.media.mesh.plain_formats import painted, read_off, read_xyz, tidy_obj
from omniio_langgraph.media.mesh.read_3mf import read_3mf

_LIBRARY = "materials.mtl"


def load_model(
    path: Path, format: str, companions: Mapping[str, Path] | None = None, limits: Limits | None = None
) -> Model:
    """The model in the file's own coordinates, with every transform applied."""
    limits, companions = limits or Limits(), companions or {}
    faces, vertices = headers.declared_counts(path, format, limits)
    links = links_of(path, format, companions)
    if lost := [base_name(name) for name in links.buffers if name in links.missing]:
        raise MediaError(f"{path.name} keeps its geometry in {', '.join(lost)}, which is not attached. Attach it too.")
    files = {reference: companions[name].read_bytes() for reference, name in links.found.items()}
    remarks = list(_link_remarks(path.name, links))
    metadata: dict[str, Any] = {}
    with headers.reading(path.name, format):
        if format in ("xyz", "off"):
            pieces = [(read_xyz if format == "xyz" else read_off)(decode(path.read_bytes()))]
        elif format == "3mf":
            pieces, metadata["units"] = read_3mf(path, limits)
        else:
            scene, library = _scene(path, format, files, links, remarks)
            pieces, metadata = list(_pieces(scene, format, library, path.name, limits)), scene.metadata
            pieces = _named_as_objects(pieces) if format == "obj" else pieces
        if format == "ply" and (
            sum(len(each.faces) for each in pieces) < faces
            or (not faces and sum(len(each.vertices) for each in pieces) < vertices)
        ):
            raise ValueError("shorter than its header says")
        pieces = [sound for piece in pieces if len((sound := _sound(piece, path.name, remarks)).vertices)]
    if not pieces:
        raise MediaError(f"{path.name} holds no triangles or points. Export it again with the model selected.")
    unit = {"3mf": UNITS_3MF.get(metadata.get("units", ""), "mm"), "glb": "m", "gltf": "m"}.get(format, "")
    if format == "stl":
        with path.open("rb") as file:
            unit = "mm" * (b"units=mm" in file.read(80).lower())
    model = Model(tuple(pieces), unit=unit, remarks=tuple(dict.fromkeys(remarks)), up_is_known=format in FORMAT_UP)
    model = replace(model, unit_is_nominal=format in ("glb", "gltf"))
    return _with_extras(replace(model, up=FORMAT_UP.get(format) or _likely_up(model)), metadata.get(EXTRAS_KEY))


def _scene(
    path: Path, format: str, files: dict[str, bytes], links: Links, remarks: list[str]
) -> tuple[Any, dict[str, Material]]:
    @cache
    def texture_named(reference: str) -> Image.Image | None:
        try:
            return as_texture(Image.open(io.BytesIO(files[reference])), keep_alpha=True) if reference in files else None
        except (OSError, ValueError, Image.DecompressionBombError):
            remarks.append(f"{links.found[reference]} cannot be read as a picture, so that texture is left out.")
            return None

    data, options = path.read_bytes(), {}
    library: dict[str, Material] = {}
    if format == "obj":
        text = "\n".join(decode(files[name]) for name in links.libraries if name in files)
        library = read_library(text, texture_named)
        if others := sorted({kind for kind, _ in texture_maps(text)} - {"map_kd", "map_ka"}):
            remarks.append(f"Only the colour maps of {path.name} are used; left out: {', '.join(others)}.")
        # trimesh only sorts faces by material name; the materials themselves are read above.
        files = {_LIBRARY: "".join(f"newmtl {name}\n" for name in library).encode()}
        data = f"mtllib {_LIBRARY}\n{tidy_obj(decode(data))}".encode()
        options = {"split_objects": True, "split_groups": b"\no " not in data}
    elif format == "stl" and (count := headers.stl_count(path)) is not None:
        data = data[: headers.STL_HEAD + headers.STL_TRIANGLE * count]  # some exporters pad the end
    elif format in ("gltf", "stl"):
        data = decode(data).encode()
    scene = trimesh.load_scene(io.BytesIO(data), file_type=format, resolver=files, process=False, **options)
    if format == "ply":
        library = {"": Material(texture=next(map(texture_named, files), None))}
    return scene, library


def _pieces(scene: Any, format: str, library: dict[str, Material], name: str, limits: Limits) -> Iterator[Piece]:
    placed = [(node, *scene.graph[node]) for node in scene.graph.nodes_geometry]
    sizes = [(len(getattr(scene.geometry[key], "faces", ())), len(scene.geometry[key].vertices)) for *_, key in placed]
    headers.check_counts(name, sum(size[0] for size in sizes), sum(size[1] for size in sizes), limits)
    materials: dict[int, Material] = {}
    for node, matrix, key in placed:
        geometry = scene.geometry[key]
        if isinstance(geometry, trimesh.Trimesh | trimesh.PointCloud) and len(geometry.vertices):
            source = getattr(geometry.visual, "material", None)
            if isinstance(source, trimesh.visual.material.PBRMaterial) and id(source) not in materials:
                materials[id(source)] = from_gltf(source)
            named = library.get("" if format == "ply" else getattr(source, "name", ""), Material())
            title = str(key if str(node).isdigit() else node)
            title = "" if re.fullmatch(r"(geometry|GLTF|None)?[_\d]*", title) else title
            piece = _piece(title, geometry, materials.get(id(source), named), linear=format in ("glb", "gltf"))
            yield moved(piece, matrix[:3, :3], matrix[:3, 3])


def _named_as_objects(pieces: list[Piece]) -> list[Piece]:
    """trimesh adds the material to an OBJ object's name. That is kept only where one object has several materials."""
    names = [piece.name.removesuffix(f"_{piece.material.name}") for piece in pieces]
    uses = Counter(names)
    return [replace(piece, name=name) if uses[name] == 1 else piece for piece, name in zip(pieces, names, strict=True)]


def _piece(name: str, geometry: Any, material: Material, *, linear: bool) -> Piece:
    visual, vertices = geometry.visual, np.asarray(geometry.vertices, float)
    faces = np.asarray(getattr(geometry, "faces", ()), np.int64).reshape(-1, 3)
    if visual.kind == "face":
        return painted(Piece(name, vertices, faces), np.asarray(visual.face_colors)[:, :3] / 255)
    colours = visual.vertex_colors if visual.kind == "vertex" else getattr(visual, "vertex_attributes", {}).get("color")
    # Asking trimesh for normals would make them up; only its cache tells whether the file had any.
    colours, uv, normals = (
        np.asarray(each) if each is not None and len(each) == len(vertices) else None
        for each in (colours, getattr(visual, "uv", None), geometry._cache["vertex_normals"])
    )
    if colours is not None:
        colours = colours[:, :3] / (np.iinfo(colours.dtype).max if colours.dtype.kind == "u" else 1)
        colours = to_srgb(colours) if linear else colours
    if normals is not None and not (len(faces) and (np.linalg.norm(normals, axis=1) > 0.1).all()):
        normals = None
    material = material if uv is not None else replace(material, texture=None)
    return Piece(name, vertices, faces, material, colours, None if uv is None else np.nan_to_num(uv[:, :2]), normals)


def _sound(piece: Piece, name: str, remarks: list[str]) -> Piece:
    """Without vertices that no face uses, or that are not numbers, as a depth camera writes for a miss."""
    finite: Array = np.asarray(np.isfinite(piece.vertices).all(1))
    if not finite.all():
        remarks.append(f"{name} has {int((~finite).sum()):,} points that are not numbers; they are left out.")
    if not len(piece.faces):
        return piece.picked(np.flatnonzero(finite), piece.faces)
    faces = piece.faces[finite[piece.faces].all(1)]
    used = np.bincount(faces.ravel(), minlength=len(finite)) > 0
    return piece.picked(np.flatnonzero(used), (np.cumsum(used) - 1)[faces])


def _link_remarks(name: str, links: Links) -> Iterator[str]:
    for reference, found in links.guessed.items():
        yield f"{name} asks for {base_name(reference)}; {found} is used in its place."
    if missing := dict.fromkeys(map(base_name, links.missing)):
        yield f"{name} needs {', '.join(missing)} for its colours and textures. Attach what is missing to see them."


def _likely_up(model: Model) -> Axis:
    """Y, unless the model rests on the plane z = 0, or is a survey: far from the origin and flattest in z."""
    (low, _), extents = model.bounds, model.extents
    rests = np.abs(low) <= 0.005 * extents
    surveyed = np.abs(low[:2]).min() > 100 * extents.max() and extents.argmin() == 2
    return "z" if (rests[2] and not rests[1]) or surveyed else "y"


def _with_extras(model: Model, extras: Any) -> Model:
    try:
        labels = tuple(
            Label(
                str(each["text"]),
                tuple(float(each["position"][i]) for i in range(3)),
                str(each["note"]),
                str(each["part"]),
            )
            for each in extras["labels"]
        )
        unit = extras["unit"] if extras["unit"] in METRES else ""
        return replace(model, title=str(extras["title"]), labels=labels, unit=unit, unit_is_nominal=False)
    except (KeyError, IndexError, TypeError, ValueError):
        return model  # not a file of ours
