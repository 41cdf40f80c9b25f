"""Writing STL, PLY, OFF, XYZ and OBJ."""

import io
import re
from collections.abc import Iterator

import numpy as np

from omniio_langgraph.media.mesh.materials import surface_colours
from omniio_langgraph.media.mesh.model import Array, Material, Model, unit
from omniio_langgraph.media.mesh.topology import joined, smoothed

STL_IN_MILLIMETRES = b"binary STL, UNITS=mm"  # the format has no place for a unit but its free header
_POINT = "%.11g %.11g %.11g"  # a survey's coordinates, to a tenth of a millimetre


def stl_bytes(model: Model) -> bytes:
    vertices, faces = joined(model.pieces)
    corners, records = vertices[faces], np.zeros(len(faces), [("n", "<f4", 3), ("v", "<f4", (3, 3)), ("spare", "<u2")])
    records["n"], records["v"] = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])), corners
    header = STL_IN_MILLIMETRES if model.unit == "mm" else b"binary STL"
    return header.ljust(80, b"\0") + len(faces).to_bytes(4, "little") + records.tobytes()


def ply_bytes(model: Model) -> bytes:
    (vertices, faces), colours = joined(model.pieces), _colours(model)
    points = np.zeros(len(vertices), [("at", "<f8", 3), ("rgb", "u1", (colours.shape[1],))])
    triangles = np.zeros(len(faces), [("count", "u1"), ("corners", "<i4", 3)])
    points["at"], points["rgb"], triangles["count"], triangles["corners"] = vertices, colours, 3, faces
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(vertices)}",
        *(f"property double {axis}" for axis in "xyz"),
        *(f"property uchar {channel}" for channel in ("red", "green", "blue")[: colours.shape[1]]),
        *([f"element face {len(faces)}", "property list uchar int vertex_indices"] if len(faces) else []),
        "end_header\n",
    ]
    return "\n".join(header).encode() + points.tobytes() + triangles.tobytes()


def off_bytes(model: Model) -> bytes:
    (vertices, faces), colours = joined(model.pieces), _colours(model)
    kind, line = ("COFF", f"{_POINT} %d %d %d 255") if colours.size else ("OFF", _POINT)
    body = _lines(line, np.c_[vertices, colours]) + _lines("3 %d %d %d", faces)
    return f"{kind}\n{len(vertices)} {len(faces)} 0\n{body}".encode()


def xyz_bytes(model: Model) -> bytes:
    colours = _colours(model)
    return _lines(_POINT + " %d" * colours.shape[1], np.c_[joined(model.pieces)[0], colours]).encode()


WRITERS = {"stl": stl_bytes, "ply": ply_bytes, "off": off_bytes, "xyz": xyz_bytes}


def obj_files(model: Model, stem: str) -> dict[str, bytes]:
    """The OBJ; then, if it has materials, its MTL and their textures."""
    stem_in_one_word = "-".join(stem.split())  # many readers split `mtllib` and `map_Kd` at spaces
    materials = {id(piece.material): piece.material for piece in model.pieces if piece.material != Material()}
    names = {key: f"{_word(each.name) or 'material'}_{n}" for n, (key, each) in enumerate(materials.items(), 1)}
    text = [f"mtllib {stem_in_one_word}.mtl\n"] if materials else []
    starts = np.ones(3, np.int64)  # of positions, texture coordinates and normals
    for number, piece in enumerate(map(smoothed, model.pieces), 1):
        painted = piece.vertices if piece.colours is None else np.c_[piece.vertices, piece.colours]
        text += [f"o {_word(piece.name) or f'part_{number}'}\n"]
        text += [_lines(f"v {_POINT}" + " %.4f" * (painted.shape[1] - 3), painted)]
        if piece.normals is not None:
            text += [
                _lines("vn %.5f %.5f %.5f", piece.normals),
                "" if piece.uv is None else _lines("vt %.6f %.6f", piece.uv),
            ]
            text += [f"usemtl {names.get(id(piece.material), 'none')}\n"] if materials else []
            corner, columns = (" %d//%d", [0, 2]) if piece.uv is None else (" %d/%d/%d", [0, 1, 2])
            text += [_lines("f" + corner * 3, (piece.faces[..., None] + starts[columns]).reshape(len(piece.faces), -1))]
        starts += [0 if each is None else len(each) for each in (piece.vertices, piece.uv, piece.normals)]
    files = {f"{stem}.obj": "".join(text).encode()}
    library: list[str] = []
    textures: dict[str, bytes] = {}
    for key, material in materials.items():
        library += _library_entry(names[key], material)
        if material.texture:
            material.texture.save(data := io.BytesIO(), "PNG")
            textures[name := f"{stem_in_one_word}-texture-{len(textures) + 1}.png"] = data.getvalue()
            library.append(f"map_Kd {name}")
    return files | ({f"{stem_in_one_word}.mtl": "\n".join([*library, ""]).encode()} if library else {}) | textures


def _library_entry(name: str, material: Material) -> Iterator[str]:
    yield f"newmtl {name}"
    yield "Kd {:.4f} {:.4f} {:.4f}".format(*material.colour or (1, 1, 1))
    yield f"Ns {min(2 / max(material.roughness, 0.01) ** 4 - 2, 1000):.1f}"
    yield f"d {material.opacity:.3f}"
    yield f"Pr {material.roughness:.3f}"
    yield f"Pm {material.metallic:.3f}"


def _colours(model: Model) -> Array:
    """A row for each vertex, from 0 to 255. It has no columns if nothing is coloured."""
    found = [surface_colours(piece) for piece in model.pieces]
    rows = [np.full_like(p.vertices, 0.8) if c is None else c for p, c in zip(model.pieces, found, strict=True)]
    return np.asarray(np.rint(255 * np.concatenate(rows))[:, : 3 * any(each is not None for each in found)])


def _lines(line: str, rows: Array) -> str:
    return (f"{line}\n" * len(rows)) % tuple(rows.ravel().tolist())


def _word(name: str) -> str:
    return re.sub(r"[\s#\\]+", "_", name.strip())
