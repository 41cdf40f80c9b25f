"""What a 3D file says of itself, read without building its geometry."""

import json
import re
import struct
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError, OmniError

HEAD_BYTES = 1 << 16  # holds any PLY or OFF header
BLOCK_BYTES = 1 << 22  # text formats are counted a block at a time, so memory stays flat
STL_HEAD, STL_TRIANGLE = 84, 50
PACKED_GEOMETRY = {"KHR_draco_mesh_compression": "Draco", "EXT_meshopt_compression": "meshopt"}


@contextmanager
def reading(name: str, format: str) -> Iterator[None]:
    """Parsers fail on damaged files in every way there is; the user gets one message."""
    try:
        yield
    except OmniError:
        raise
    except Exception as error:
        raise MediaError(
            f"{name} is damaged or cut short, and cannot be read as {format.upper()}. Export it again."
        ) from error


def gltf_tree(path: Path) -> dict[str, Any]:
    """The JSON of a glTF or GLB file."""
    with path.open("rb") as file:
        head = file.read(20)
        if head[:4] == b"glTF":
            _, version, length, json_length, _ = struct.unpack("<5I", head)
            if version == 2 and length > path.stat().st_size:
                raise ValueError("shorter than its header says")
            tree: dict[str, Any] = json.loads(file.read(json_length).rstrip(b"\0"))
        else:
            tree = json.loads(head + file.read())
    if not str(tree.get("asset", {}).get("version", "1")).startswith("2"):
        raise MediaError(f"{path.name} is glTF 1, which is not read. Export it as glTF 2.")
    return tree


def declared_counts(path: Path, format: str, limits: Limits) -> tuple[int, int]:
    """Triangles and vertices. Counting stops as soon as the file is past the limit, and refuses it."""
    triangles = vertices = 0
    with reading(path.name, format):
        for more_triangles, more_vertices in _counts(path, format, limits):
            triangles, vertices = triangles + more_triangles, vertices + more_vertices
            check_counts(path.name, triangles, vertices, limits)
    return triangles, vertices


def check_counts(name: str, triangles: int, vertices: int, limits: Limits) -> None:
    # An unwelded mesh has three vertices to a triangle, which makes the same bound serve point clouds.
    if triangles > limits.triangles or vertices > 3 * limits.triangles:
        most = f"{limits.triangles:,} triangles" if triangles > limits.triangles else f"{3 * limits.triangles:,} points"
        raise MediaError(f"{name} has more than {most}, the limit. Simplify it, or raise `limits.triangles`.")


def stl_count(path: Path) -> int | None:
    """The triangles of a binary STL, or None for a text one. Either may begin with "solid"."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    if b"\0" not in head[80:] and re.search(rb"(?i)facet\s+normal|endsolid", head):
        return None
    return int(struct.unpack_from("<I", head, 80)[0])


def blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Whole lines, a few megabytes at a time."""
    while block := file.read(BLOCK_BYTES):
        yield (block + file.readline(BLOCK_BYTES)).replace(b"\r", b"\n")


def _counts(path: Path, format: str, limits: Limits) -> Iterator[tuple[int, int]]:
    if format in ("glb", "gltf"):
        yield from _gltf_counts(path)
    elif format == "3mf":
        yield from _3mf_counts(path, limits)
    elif format == "stl" and (count := stl_count(path)) is not None:
        yield count, 3 * count
        if path.stat().st_size < STL_HEAD + STL_TRIANGLE * count:
            raise ValueError("shorter than its header says")
    else:
        with path.open("rb") as file:
            if format in ("ply", "off"):
                yield _header_counts(file.read(HEAD_BYTES), format)
            else:
                yield from (_text_counts(block, format) for block in blocks(file))


def _header_counts(head: bytes, format: str) -> tuple[int, int]:
    if format == "off":
        vertices, faces = re.sub(rb"#.*", b"", head).partition(b"OFF")[2].split()[:2]
        return int(faces), int(vertices)
    elements = dict(re.findall(rb"element\s+(\w+)\s+(\d+)", head.partition(b"end_header")[0]))
    return int(elements.get(b"face", 0)), int(elements[b"vertex"])


def _text_counts(block: bytes, format: str) -> tuple[int, int]:
    if format == "stl":
        facets = block.lower().count(b"endfacet")
        return facets, 3 * facets
    if format == "xyz":
        return 0, len(re.findall(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*[-+.\d][^\s,;]*[ \t,;]+[-+.\d]", block))
    faces = re.findall(rb"(?m)^[ \t]*f[ \t]([^#\n]*)", block)
    vertices = re.findall(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*v[ \t]", block)
    return len(b" ".join(faces).split()) - 2 * len(faces), len(vertices)


def _gltf_counts(path: Path) -> Iterator[tuple[int, int]]:
    tree = gltf_tree(path)
    for extension in PACKED_GEOMETRY.keys() & set(tree.get("extensionsRequired", [])):
        raise MediaError(
            f"{path.name} is compressed with {PACKED_GEOMETRY[extension]}, which is not read. "
            "Export it without mesh compression."
        )
    for node in tree.get("nodes", []):  # a mesh counts once for each place where it stands
        for primitive in tree["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            vertices = tree["accessors"][primitive["attributes"]["POSITION"]]["count"]
            corners = tree["accessors"][primitive["indices"]]["count"] if "indices" in primitive else vertices
            yield {4: corners // 3, 5: corners - 2, 6: corners - 2}.get(primitive.get("mode", 4), 0), vertices


def _3mf_counts(path: Path, limits: Limits) -> Iterator[tuple[int, int]]:
    with zipfile.ZipFile(path) as package:
        if sum(member.file_size for member in package.infolist()) > limits.unpacked_megabytes * 1e6:
            raise MediaError(
                f"{path.name} unpacks to more than {limits.unpacked_megabytes:g} MB, the limit. "
                "Simplify it, or raise `limits.unpacked_megabytes`."
            )
        for name in package.namelist():
            if name.lower().endswith(".model"):
                with package.open(name) as file:
                    for block in blocks(file):
                        yield len(re.findall(rb"[<:]triangle\s", block)), len(re.findall(rb"[<:]vertex\s", block))
