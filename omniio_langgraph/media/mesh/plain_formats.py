"""Text formats as people really save them, tidied for a parser that expects the textbook form."""

import io
import re

import numpy as np

from omniio_langgraph.media.mesh.model import Array, Piece, unit

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def tidy_obj(text: str) -> str:
    """Without comments, indents or library lines, and with every index counted from the file's start."""
    text = re.sub(r"\r\n?", "\n", text).replace("\\\n", " ").replace("\t", " ")
    text = re.sub(r"(?m)^ +|^#.*| +#.*", "", text)
    text = re.sub(r"(?m)^mtllib.*", "", text)
    if not re.search(r"(?m)^f .*-", text):
        return text
    lines, seen = text.split("\n"), {"v": 0, "vt": 0, "vn": 0}
    for number, line in enumerate(lines):
        word, _, rest = line.partition(" ")
        if word in seen:
            seen[word] += 1
        elif word == "f":
            corners = [zip(corner.split("/"), seen.values(), strict=False) for corner in rest.split()]
            absolute = [[str(count + 1 + int(i)) if i[:1] == "-" else i for i, count in each] for each in corners]
            lines[number] = "f " + " ".join("/".join(each) for each in absolute)
    return "\n".join(lines)


def read_xyz(text: str) -> Piece:
    """Rows of x y z, then perhaps intensity, colour or a normal, under any header."""
    lines = text.splitlines()
    if re.search(r"(?m)^\s*-?\d+,\d+[; \t]+-?\d+(,\d+)?[; \t]+-?\d", text[:4096]):
        lines = [line.replace(",", ".") for line in lines]  # decimal commas
    row = re.compile(rf"\s*(?:{_NUMBER}|nan)[\s,;]+\S", re.IGNORECASE)
    rows = [line.replace(",", " ").replace(";", " ") for line in lines if row.match(line)]
    table = np.loadtxt(io.StringIO("\n".join(rows)), ndmin=2)
    triples = [table[:, at : at + 3] for at in ((4, 3) if table.shape[1] == 7 else (3, 6)) if at + 3 <= table.shape[1]]
    return Piece(
        "", table[:, [0, 1, 2]], colours=next((c for each in triples if (c := _colours(each)) is not None), None)
    )


def read_off(text: str) -> Piece:
    """Polygons of any size, with colours on the vertices (COFF) or on the faces."""
    head, _, body = re.sub(r"#.*", "", text).partition("OFF")
    counts, *rows = [words for line in body.splitlines() if (words := line.split())]
    vertex_count, face_count = int(counts[0]), int(counts[1])
    if len(rows) < vertex_count + face_count:
        raise ValueError("shorter than its header says")
    table, polygons = np.array(rows[:vertex_count], float), rows[vertex_count : vertex_count + face_count]
    if any(int(row[0]) >= len(row) for row in polygons):
        raise ValueError("a face has fewer corners than it says")
    fans = [(row, at) for row in polygons for at in range(2, int(row[0]))]
    faces = np.array([(row[1], row[at], row[at + 1]) for row, at in fans], np.int64).reshape(-1, 3)
    at = 6 if "N" in head else 3
    piece = Piece("", table[:, :3], faces, colours=_colours(table[:, at : at + 3]) if "C" in head else None)
    paints = [row[int(row[0]) + 1 :][:3] for row, _ in fans]
    if paints and all(len(paint) == 3 for paint in paints):
        return painted(piece, np.array(paints, float) / (255 if np.array(paints, float).max() > 1 else 1))
    return piece


def painted(piece: Piece, face_colours: Array) -> Piece:
    """Gives each face vertices of its own, to carry its colour."""
    faces = np.arange(piece.faces.size).reshape(-1, 3)
    return Piece(piece.name, piece.vertices[piece.faces.ravel()], faces, colours=np.repeat(face_colours, 3, axis=0))


def _colours(columns: Array) -> Array | None:
    are_normals = np.allclose(unit(columns), columns, atol=0.01)
    if are_normals or columns.min() < 0 or columns.max() > 255:
        return None
    return columns / 255 if columns.max() > 1 else columns
