"""Reading 3MF: each object, with its name and colour, wherever the build places it."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from lxml import etree

from omniio_langgraph.config import Limits
from omniio_langgraph.media.canvas.colour import rgb_of
from omniio_langgraph.media.mesh.headers import check_counts
from omniio_langgraph.media.mesh.model import Array, Material, Piece, moved

PLACING_COST = 50  # in triangles, so that empty objects nested in each other meet the limit too
_ELSEWHERE = "{http://schemas.microsoft.com/3dmanufacturing/production/2015/06}path"

Key = tuple[str, str]  # a part of the package, and an object's id in it
Placing = tuple[Key, Array]


@dataclass(frozen=True)
class _Object:
    piece: Piece  # with no vertices, if it is only an assembly
    components: list[Placing]


def read_3mf(path: Path, limits: Limits) -> tuple[list[Piece], str]:
    """The pieces, and the name of their unit."""
    objects: dict[Key, _Object] = {}
    with zipfile.ZipFile(path) as package:
        members = {name.lower(): name for name in package.namelist()}
        root = _root_part(package, members)
        parts = {root, *(name for name in members if name.endswith(".model"))}
        models = {part: _read_part(package.open(members[part]), part, objects) for part in parts}
    build = [_placing(item, root) for item in models[root].iterfind("{*}build/{*}item")]
    pieces, triangles, vertices = [], 0, 0
    for piece, matrix in _placed(build, objects, np.eye(4), ""):
        triangles, vertices = triangles + max(len(piece.faces), PLACING_COST), vertices + len(piece.vertices)
        check_counts(path.name, triangles, vertices, limits)
        pieces += [moved(piece, matrix[:3, :3], matrix[:3, 3])] if len(piece.vertices) else []
    return pieces, models[root].get("unit", "")


def _root_part(package: zipfile.ZipFile, members: dict[str, str]) -> str:
    data = package.read(members["_rels/.rels"]) if "_rels/.rels" in members else b"<none/>"
    links = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    targets = (link.get("Target") for link in links if link.get("Type", "").endswith("/3dmodel"))
    return next(targets, "3d/3dmodel.model").strip("/").lower()


def _read_part(file: Any, part: str, objects: dict[Key, _Object]) -> Any:
    """Adds its objects, and gives what is left of its tree."""
    palettes: dict[str, list[str]] = {}
    nodes = etree.iterparse(file, tag=("{*}basematerials", "{*}colorgroup", "{*}object"), resolve_entities=False)
    for _, node in nodes:
        if node.tag.endswith("object"):
            codes = palettes.get(node.get("pid"), [])[int(node.get("pindex", 0)) :]
            material = Material(colour=tuple(value / 255 for value in rgb_of(codes[0][:7])) if codes else None)
            vertices = _rows(node, "vertex", ("x", "y", "z"), float)
            faces = _rows(node, "triangle", ("v1", "v2", "v3"), np.uint32).astype(np.int64)
            components = [_placing(one, part) for one in node.iter("{*}component")]
            objects[part, node.get("id")] = _Object(Piece(node.get("name", ""), vertices, faces, material), components)
        else:
            palettes[node.get("id")] = [each.get("displaycolor") or each.get("color") or "" for each in node]
        node.clear()
    return nodes.root


def _rows(node: Any, tag: str, names: tuple[str, ...], kind: type) -> Array:
    read = itemgetter(*names)
    return np.fromiter((text for one in node.iter(f"{{*}}{tag}") for text in read(one.attrib)), kind).reshape(-1, 3)


def _placing(node: Any, part: str) -> Placing:
    matrix = np.eye(4)
    if transform := node.get("transform"):
        matrix[:3] = np.array(transform.split(), float).reshape(4, 3).T
    return (node.get(_ELSEWHERE, part).strip("/").lower(), node.get("objectid")), matrix


def _placed(
    placings: list[Placing], objects: dict[Key, _Object], outer: Array, assembly: str
) -> Iterator[tuple[Piece, Array]]:
    """A nameless object takes its assembly's name, as does SolidWorks' one "body" of each part."""
    for key, matrix in placings:
        found = objects.get(key) or _Object(Piece("", np.zeros((0, 3))), [])
        name = found.piece.name
        name = assembly if assembly and (not name or (len(placings) == 1 and "body" in name.lower())) else name
        yield replace(found.piece, name=name), outer @ matrix
        yield from _placed(found.components, objects, outer @ matrix, name)
