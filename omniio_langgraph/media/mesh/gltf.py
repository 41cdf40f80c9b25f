"""Writing glTF and GLB, with our title, labels and unit in the scene's extras."""

import copy
from dataclasses import asdict
from typing import Any

import numpy as np
import trimesh
from trimesh.exchange.gltf import export_glb, export_gltf
from trimesh.visual.material import PBRMaterial

from omniio_langgraph.media.mesh.materials import UNPAINTED_NAME
from omniio_langgraph.media.mesh.model import Array, Material, Model, Piece, to_linear
from omniio_langgraph.media.mesh.topology import smoothed

EXTRAS_KEY = "omniio"
FAR_SIZES = 20  # a survey this many of its own sizes from the origin would lose its detail in single precision
PLAIN_GREY = (0.8, 0.8, 0.8)


def gltf_bytes(model: Model, *, binary: bool) -> bytes:
    centre = model.bounds.mean(0)
    origin = centre.round() if np.abs(centre).max() > FAR_SIZES * model.extents.max() else np.zeros(3)
    scene, placing = trimesh.Scene(), trimesh.transformations.translation_matrix(origin)
    materials = {id(piece.material): _material(piece.material) for piece in model.pieces}
    for piece in model.pieces:
        geometry = _geometry(smoothed(piece), origin, materials[id(piece.material)])
        scene.add_geometry(geometry, geom_name=piece.name or None, transform=placing)
    if not model.unit_is_nominal or model.labels:
        labels = [asdict(label) for label in model.labels]
        scene.metadata[EXTRAS_KEY] = {"title": model.title, "labels": labels, "unit": model.unit}
    if binary:
        return bytes(export_glb(scene, include_normals=True))
    return bytes(export_gltf(scene, include_normals=True, merge_buffers=True, embed_buffers=True)["model.gltf"])


def _geometry(piece: Piece, origin: Array, material: Any) -> Any:
    colours = None
    if piece.colours is not None:
        colours = np.rint(255 * np.c_[to_linear(piece.colours), np.ones(len(piece.colours))]).astype(np.uint8)
    if not len(piece.faces):
        return trimesh.PointCloud(piece.vertices - origin, colors=colours)
    mesh = trimesh.Trimesh(piece.vertices - origin, piece.faces, process=False)
    mesh.vertex_normals = piece.normals
    if piece.material == Material() and colours is None:
        material = _material(Material(UNPAINTED_NAME, PLAIN_GREY))  # glTF's own default is rough metal
    mesh.visual = trimesh.visual.TextureVisuals(uv=piece.uv, material=material)
    if colours is not None:
        mesh.visual.vertex_attributes["color"] = colours
    return mesh


def _material(material: Material) -> Any:
    if material.source is not None:
        return copy.copy(material.source)
    return PBRMaterial(
        name=material.name or None,
        baseColorFactor=np.r_[to_linear(np.array(material.colour or (1.0, 1.0, 1.0))), material.opacity],
        baseColorTexture=material.texture,
        metallicFactor=material.metallic,
        roughnessFactor=material.roughness,
        alphaMode="BLEND" if material.clear else None,
        doubleSided=True,
    )
