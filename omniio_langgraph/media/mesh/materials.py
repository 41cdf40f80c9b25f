"""Materials, from MTL text and from trimesh's reading of glTF."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image, ImageColor

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import rgb_of
from omniio_langgraph.media.canvas.style import read_style
from omniio_langgraph.media.mesh.companions import texture_maps
from omniio_langgraph.media.mesh.model import Array, Material, Model, Piece, to_srgb

UNPAINTED_NAME = "unpainted"  # what we write in glTF for a piece that has no material, and read back as none
FINISHES = {
    "matte": Material(roughness=0.85),
    "satin": Material(roughness=0.5),
    "gloss": Material(roughness=0.2),
    "metal": Material(roughness=0.3, metallic=1.0),
    "glass": Material(roughness=0.1, opacity=0.3),
}


def colour_named(words: str) -> tuple[float, ...]:
    """From a hex code or a name, such as "light blue"."""
    joined, style = "".join(words.lower().split()), read_style(words)
    if " " in words.strip() and joined in ImageColor.colormap:
        return tuple(value / 255 for value in ImageColor.getrgb(joined))
    if found := next(iter(style.colours), style.ground):
        return tuple(value / 255 for value in rgb_of(found))
    raise MediaError(f"{words!r} is not a colour that is known. Give a plain name, or a hex code such as #3a7d44.")


def painted(model: Model, colour: str | None, finish: str | None = None) -> Model:
    """All in one colour, or with one finish, or both."""
    pieces = []
    for piece in model.pieces:
        if colour and not len(piece.faces):  # points have no material
            piece = replace(piece, material=Material(), colours=np.tile(colour_named(colour), (len(piece.vertices), 1)))
        elif colour:
            piece = replace(piece, material=Material(colour, colour_named(colour)), colours=None, uv=None)
        if finish:
            own = piece.material
            material = replace(FINISHES[finish], name=own.name or finish, colour=own.colour, texture=own.texture)
            piece = replace(piece, material=material)
        pieces.append(piece)
    return replace(model, pieces=tuple(pieces))


def surface_colours(piece: Piece) -> Array | None:
    """Each vertex's colour, from its paint, material and texture together."""
    material = piece.material
    if piece.colours is None and not material.colour and not material.texture:
        return None
    colours = (np.ones_like(piece.vertices) if piece.colours is None else piece.colours) * (material.colour or 1)
    if material.texture and piece.uv is not None:
        pixels = np.asarray(material.texture)[::-1, :, :3]
        x, y = (piece.uv % 1 * np.subtract(material.texture.size, 1)).round().astype(np.intp).T
        colours = colours * pixels[y, x] / 255
    return np.asarray(colours)


def read_library(text: str, texture_named: Callable[[str], Image.Image | None]) -> dict[str, Material]:
    materials = {}
    for block in re.split(r"(?im)^[ \t]*newmtl[ \t]+", re.sub(r"\r\n?", "\n", text))[1:]:
        name = " ".join(block.partition("\n")[0].split())
        numbers = {
            key.lower(): [float(word) for word in re.findall(r"\d*\.?\d+(?:[eE][-+]?\d+)?", rest.replace(",", "."))]
            for key, rest in re.findall(r"(?im)^[ \t]*(Kd|Ns|d|Tr|Pr|Pm)[ \t]+([\d.][^#\n]*)", block)
        }
        first = {key: values[0] for key, values in numbers.items() if values}
        texture = texture_named(dict(texture_maps(block)).get("map_kd", ""))
        colour = tuple(min(value, 1.0) for value in (numbers["kd"] * 3)[:3]) if "kd" in first else None
        materials[name] = Material(
            name,
            colour=None if texture else colour,  # exporters leave a grey or black Kd beside a map, and mean the map
            opacity=min(first.get("d", 1 - first.get("tr", 0)), 1.0) or 1.0,  # nobody means an invisible model
            roughness=first.get("pr", (2 / (first.get("ns", 30) + 2)) ** 0.25),
            metallic=first.get("pm", 0.0),
            texture=texture,
        )
    return materials


def from_gltf(source: Any) -> Material:
    if source.name == UNPAINTED_NAME:
        return Material()
    factor = np.ones(4) if source.baseColorFactor is None else np.asarray(source.baseColorFactor) / 255
    blends = source.alphaMode in ("BLEND", "MASK")
    mapped = source.metallicRoughnessTexture
    # The map varies these over the surface; drawing uses their mean.
    _, rough, metal = np.asarray(mapped.convert("RGB").resize((8, 8))).mean((0, 1)) / 255 if mapped else (1, 1, 1)
    return Material(
        source.name or "",
        colour=None if source.baseColorFactor is None else tuple(to_srgb(factor[:3]).tolist()),
        opacity=float(factor[3]) if source.alphaMode == "BLEND" else 1.0,
        roughness=float(rough * (1 if source.roughnessFactor is None else source.roughnessFactor)),
        metallic=float(metal * (1 if source.metallicFactor is None else source.metallicFactor)),
        texture=source.baseColorTexture and as_texture(source.baseColorTexture, keep_alpha=blends),
        source=source,
    )


def as_texture(image: Image.Image, *, keep_alpha: bool) -> Image.Image:
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    clear = keep_alpha and image.has_transparency_data and np.asarray(image.convert("RGBA"))[..., 3].min() < 255
    mode = "RGBA" if clear else "RGB"
    image.load()
    return image if image.mode == mode else image.convert(mode)  # an untouched JPEG is written back as one
