"""A 3D model in memory: pieces in one space, each with one material."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array: TypeAlias = NDArray[Any]
Axis: TypeAlias = Literal["y", "z"]
Z_TO_Y = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
FORMAT_UP: dict[str, Axis] = {"glb": "y", "gltf": "y", "stl": "z", "3mf": "z"}  # the others have no rule
METRES = {"µm": 1e-6, "mm": 0.001, "cm": 0.01, "m": 1.0, "in": 0.0254, "ft": 0.3048}


@dataclass(frozen=True)
class Material:
    name: str = ""
    colour: tuple[float, ...] | None = None  # sRGB, 0 to 1; multiplies the texture
    opacity: float = 1.0
    roughness: float = 0.5
    metallic: float = 0.0
    texture: Image.Image | None = None  # RGBA only where its alpha is meant to show
    source: Any = None  # the glTF material as read, so that maps which we do not draw survive conversion

    @property
    def clear(self) -> bool:
        return self.opacity < 1 or (self.texture is not None and self.texture.mode == "RGBA")


@dataclass(frozen=True, eq=False)
class Piece:
    """Triangles, or points when there are no faces. The optional arrays have a row for each vertex."""

    name: str
    vertices: Array
    faces: Array = field(default_factory=lambda: np.zeros((0, 3), np.int64))
    material: Material = Material()
    colours: Array | None = None  # sRGB, 0 to 1
    uv: Array | None = None  # v counts from the bottom of the texture
    normals: Array | None = None

    def picked(self, rows: Array, faces: Array) -> "Piece":
        """A piece made of these vertices, joined by these faces."""
        colours, uv, normals = (None if each is None else each[rows] for each in (self.colours, self.uv, self.normals))
        return Piece(self.name, self.vertices[rows], faces, self.material, colours, uv, normals)


@dataclass(frozen=True)
class Label:
    text: str
    position: tuple[float, ...]
    note: str = ""
    part: str = ""  # the piece that it names, any visible spot of which will do


@dataclass(frozen=True)
class Model:
    pieces: tuple[Piece, ...]
    title: str = ""
    labels: tuple[Label, ...] = ()
    up: Axis = "y"
    up_is_known: bool = True
    unit: str = ""  # a key of METRES, where the file states one
    unit_is_nominal: bool = False  # glTF is in metres by rule, but few exporters mean it
    remarks: tuple[str, ...] = ()  # what the user should know about how it was read or built

    @property
    def triangles(self) -> int:
        return sum(len(piece.faces) for piece in self.pieces)

    @property
    def points(self) -> int:
        return sum(len(piece.vertices) for piece in self.pieces if not len(piece.faces))

    @property
    def bounds(self) -> Array:
        corners = np.array([[piece.vertices.min(0), piece.vertices.max(0)] for piece in self.pieces])
        return np.array([corners[:, 0].min(0), corners[:, 1].max(0)])

    @property
    def extents(self) -> Array:
        return np.asarray(np.ptp(self.bounds, axis=0))

    @property
    def dimensions(self) -> Array:
        """Width, height and depth as it stands."""
        return self.extents if self.up == "y" else self.extents[[0, 2, 1]]

    @property
    def size_text(self) -> str:
        return f"{length_text(*self.dimensions, unit=self.unit)} (width, height, depth)"

    def moved(self, matrix: Array, offset: Array | float = 0.0) -> "Model":
        pieces = tuple(moved(piece, matrix, offset) for piece in self.pieces)
        labels = tuple(
            replace(each, position=tuple((matrix @ each.position + offset).tolist())) for each in self.labels
        )
        return replace(self, pieces=pieces, labels=labels)

    def measured_in(self, unit: str) -> "Model":
        """The same size in another unit."""
        return replace(self.moved(np.eye(3) * METRES[self.unit] / METRES[unit]), unit=unit)

    def stood(self, up: Axis) -> "Model":
        """The same model, turned so that this axis points up."""
        return self if up == self.up else replace(self.moved(Z_TO_Y if up == "y" else Z_TO_Y.T), up=up)


def moved(piece: Piece, matrix: Array, offset: Array | float) -> Piece:
    normals = None if piece.normals is None else unit(piece.normals @ np.linalg.pinv(matrix))
    faces = piece.faces[:, ::-1] if np.linalg.det(matrix) < 0 else piece.faces  # a mirror turns faces inside out
    return replace(piece, vertices=piece.vertices @ matrix.T + offset, faces=faces, normals=normals)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30))


def to_srgb(linear: Array) -> Array:
    return np.where(linear <= 0.0031308, linear * 12.92, 1.055 * np.maximum(linear, 0) ** (1 / 2.4) - 0.055)


def to_linear(srgb: Array) -> Array:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((np.maximum(srgb, 0) + 0.055) / 1.055) ** 2.4)


def length_text(*values: float, unit: str = "") -> str:
    """Lengths to four figures: "63.17 × 39.31 × 29.48 mm". Less than a metre is given in millimetres."""
    if unit == "m" and max(values) < 1:
        values, unit = tuple(1000 * value for value in values), "mm"
    figures = [np.format_float_positional(value, 4, fractional=False, trim="-") for value in values]
    return f"{' × '.join(figures)} {unit or 'units'}"
