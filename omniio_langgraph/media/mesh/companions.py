"""Finding a model's materials, textures and buffers among the other attachments, and nowhere else."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

import filetype

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.headers import HEAD_BYTES, blocks, gltf_tree, reading

# Options come before the name, which may hold spaces: map_Kd -s 2 2 1 -clamp on old wood.png
_MAP = re.compile(
    r"(?im)^[ \t]*(map_\w+|bump|disp|decal|norm|refl)[ \t]+"
    r"(?:-(?:imfchan|type)[ \t]+\w+[ \t]+|-[a-z]+(?:[ \t]+(?:on|off|[-+.\d]+)(?=[ \t]))+[ \t]+)*(\S.*?)[ \t\r]*$"
)


@dataclass
class Links:
    """The names that a model mentions, and the attachment that answers each."""

    found: dict[str, str] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    guessed: dict[str, str] = field(default_factory=dict)  # found under another name
    libraries: list[str] = field(default_factory=list)  # an OBJ's MTL files
    buffers: list[str] = field(default_factory=list)  # a glTF's geometry


def companions_of(path: Path, format: str, attached: Mapping[str, Path]) -> list[str]:
    """The names of the attachments that this model uses."""
    try:
        return list(dict.fromkeys(links_of(path, format, attached).found.values()))
    except MediaError:
        return []  # the damage is reported when the model is measured


def links_of(path: Path, format: str, attached: Mapping[str, Path]) -> Links:
    links, others = Links(), {name: file for name, file in attached.items() if file != path}
    textures: list[str] = []
    with reading(path.name, format):
        if format == "obj":
            links.libraries = _libraries(path)
            _match(links, links.libraries, others, [name for name in others if _is_library(others[name])])
            texts = [decode(others[name].read_bytes()) for name in links.found.values()]
            textures = [name for text in texts for _, name in texture_maps(text)]
        elif format in ("glb", "gltf"):
            tree = gltf_tree(path)
            links.buffers, textures = (
                [item["uri"] for item in tree.get(key, []) if not item.get("uri", "data:").startswith("data:")]
                for key in ("buffers", "images")
            )
            _match(links, links.buffers, others, [name for name in others if name.lower().endswith(".bin")])
        elif format == "ply":
            textures = re.findall(r"(?im)^comment TextureFile +(.*\S)", decode(_head(path).partition(b"end_header")[0]))
        if textures:
            _match(links, textures, others, [name for name in others if filetype.is_image(_head(others[name]))])
    return links


def texture_maps(library: str) -> list[tuple[str, str]]:
    """Each kind of map in MTL text, with its file."""
    return [(kind.lower(), name) for kind, name in _MAP.findall(library)]


def base_name(reference: str) -> str:
    return PureWindowsPath(unquote(reference.strip("\"' "))).name


def decode(data: bytes) -> str:
    """Names and comments are the only text in these formats, so a wrong guess costs little."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _match(links: Links, wanted: list[str], attached: Mapping[str, Path], alike: list[str]) -> None:
    """By name; then by name without its extension; then the only one wanted takes the only one left."""
    unmatched = []
    for reference in dict.fromkeys(wanted):
        same = [name for name in attached if _key(name) == _key(reference)]
        converted = [name for name in alike if Path(_key(name)).stem == Path(_key(reference)).stem]
        if same or converted:
            links.found[reference] = base_name(reference) if base_name(reference) in same else (same or converted)[0]
            if not same:
                links.guessed[reference] = converted[0]
        else:
            unmatched.append(reference)
    spare = [name for name in alike if name not in links.found.values()]
    if len({_key(reference) for reference in unmatched}) == len(spare) == 1:
        for reference in unmatched:
            links.found[reference] = links.guessed[reference] = spare[0]
    else:
        links.missing += unmatched


def _key(name: str) -> str:
    """Exporters swap spaces and underscores, and macOS decomposes accents."""
    return unicodedata.normalize("NFC", base_name(name)).casefold().replace(" ", "_")


def _libraries(path: Path) -> list[str]:
    with path.open("rb") as file:
        lines = [
            line
            for block in blocks(file)
            if b"mtllib" in block
            for line in re.findall(rb"(?m)^[^#\w]*mtllib[ \t]+(.*\S)", block)
        ]
    return [name for line in lines for name in re.split(r"(?i)(?<=\.mtl)\s+", decode(line))]


def _is_library(path: Path) -> bool:
    return re.search(rb"(?m)^\W*newmtl\s", _head(path)) is not None


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)
