"""Counting a 3D file's triangles from its header, or in one pass, without building the mesh."""

import json
import re
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.containers import check_unpacked_size
from omniio_langgraph.media.formats.limits import check_limit, damaged

CHUNK_BYTES = 1 << 22
_PLY_BYTES = {b"double": 8, b"float64": 8, b"float": 4, b"float32": 4, b"int": 4, b"uint": 4}  # the rest: at least 1

Counts = tuple[int, int]  # triangles, and loose points


def measure_mesh(path: Path, format: str, limits: Limits) -> dict[str, Any]:
    if format == "mtl":
        return {}
    with path.open("rb") as file:
        triangles, points = _COUNTERS[format](file, path.stat().st_size, limits)
    check_limit(limits, "triangles", triangles or points)
    if not triangles and not points:
        raise MediaError(f"The {format.upper()} file holds no geometry. Export it again with the model selected.")
    return {"triangles": triangles} if triangles else {"triangles": 0, "points": points}


def _stl(file: IO[bytes], size: int, limits: Limits) -> Counts:
    head = file.read(1024)
    if b"\0" in head or not head.removeprefix(b"\xef\xbb\xbf").lstrip().lower().startswith(b"solid"):
        triangles = int.from_bytes(head[80:84], "little")
        if size < 84 + 50 * triangles:
            raise damaged("stl")
        return triangles, 0
    file.seek(max(0, size - 1024))
    if b"endsolid" not in file.read().lower().replace(b" ", b""):
        raise damaged("stl")
    file.seek(0)
    return _occurrences(file, b"endfacet"), 0


def _ply(file: IO[bytes], size: int, limits: Limits) -> Counts:
    header, found, _ = file.read(CHUNK_BYTES).partition(b"end_header")
    counts, least_bytes = Counter[bytes](), 0
    for element in re.split(rb"\belement ", header)[1:]:
        if match := re.match(rb"(\w+)\s+(\d+)", element):
            counts[match[1]] = int(match[2])
            types = re.findall(rb"property (\w+)", element)
            corners = 12 if match[1] == b"face" and re.search(rb"list \w+ u?int(32)? ", element) else 0
            least_bytes += int(match[2]) * (corners + sum(_PLY_BYTES.get(kind, 1) for kind in types))
    check_limit(limits, "triangles", counts[b"face"] or counts[b"vertex"])
    file.seek(len(header))
    whole = _occurrences(file, b"\n") >= counts.total() if b"format ascii" in header else size >= least_bytes
    if not found or not whole:
        raise damaged("ply")
    return counts[b"face"], counts[b"vertex"]


def _off(file: IO[bytes], size: int, limits: Limits) -> Counts:
    lines = filter(None, (line.partition(b"#")[0].split() for line in file))
    first = next(lines)
    counts = re.findall(rb"\d+", b" ".join(first)) or next(lines)
    points, faces = int(counts[0]), int(counts[1])
    check_limit(limits, "triangles", faces or points)
    triangles = seen = 0
    for seen, words in enumerate(lines, 1):
        triangles += int(words[0]) - 2 if points < seen <= points + faces else 0
    if seen < points + faces:
        raise damaged("off")
    return triangles, points


def _obj(file: IO[bytes], size: int, limits: Limits) -> Counts:
    triangles = points = 0
    while chunk := file.read(CHUNK_BYTES) + file.readline():
        faces = re.findall(rb"(?m)^[ \t]*f[ \t]([^\n#]*)", chunk)
        triangles += len(b" ".join(faces).split()) - 2 * len(faces)
        points += len(re.findall(rb"(?m)^[ \t]*v[ \t]", chunk))
        check_limit(limits, "triangles", triangles)
    return triangles, points


def _xyz(file: IO[bytes], size: int, limits: Limits) -> Counts:
    points = 0
    while chunk := file.read(CHUNK_BYTES) + file.readline():
        points += len(re.findall(rb"(?m)^[ \t]*[-+.\d]\S*?[ \t,;]+[-+.\d]", chunk))
        check_limit(limits, "triangles", points)
    return 0, points


def _glb(file: IO[bytes], size: int, limits: Limits) -> Counts:
    head = file.read(20)
    if size < int.from_bytes(head[8:12], "little"):
        raise damaged("glb")
    return _scene_counts(json.loads(file.read(int.from_bytes(head[12:16], "little"))))


def _gltf(file: IO[bytes], size: int, limits: Limits) -> Counts:
    return _scene_counts(json.load(file))


def _scene_counts(scene: dict[str, Any]) -> Counts:
    meshes = scene.get("meshes", [])
    placed = Counter(node["mesh"] for node in scene.get("nodes", []) if "mesh" in node) or Counter(range(len(meshes)))
    triangles = points = 0
    for index, copies in placed.items():
        for part in meshes[index]["primitives"]:
            count = scene["accessors"][part.get("indices", part["attributes"].get("POSITION", 0))]["count"]
            mode = part.get("mode", 4)  # 4 is a list of triangles, 5 and 6 a strip and a fan, less are points and lines
            triangles += copies * (count // 3 if mode == 4 else count - 2 if mode > 4 else 0)
            points += copies * count * (mode < 4)
    return triangles, points


def _3mf(file: IO[bytes], size: int, limits: Limits) -> Counts:
    with zipfile.ZipFile(file) as archive:
        check_unpacked_size(archive, limits)
        parts = [name for name in archive.namelist() if name.lower().endswith(".model")]
        return sum(_occurrences(archive.open(name), b"triangle ") for name in parts), 0


def _occurrences(file: IO[bytes], word: bytes) -> int:
    count, carried = 0, b""
    while chunk := file.read(CHUNK_BYTES):
        chunk = carried + chunk.lower()
        count += chunk.count(word)
        carried = chunk[len(chunk) - len(word) + 1 :]
    return count


_COUNTERS: dict[str, Callable[[IO[bytes], int, Limits], Counts]] = {
    "stl": _stl,
    "ply": _ply,
    "off": _off,
    "obj": _obj,
    "xyz": _xyz,
    "glb": _glb,
    "gltf": _gltf,
    "3mf": _3mf,
}
