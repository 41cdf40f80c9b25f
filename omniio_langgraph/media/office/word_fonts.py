"""The fonts of a Word file. It carries them, so that it looks and breaks the same on a machine that lacks them."""

import hashlib
import io
import uuid
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from fontTools.ttLib import TTFont

from omniio_langgraph.media.canvas.fonts import coverage, family_for, font_file, font_files, own_name
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.office.package import xml
from omniio_langgraph.media.office.subsets import font_subset

TRUETYPE_SERIF = "Gentium Book Plus"  # stands in for a font with PostScript outlines, which Word cannot embed
WHOLE_BYTES = 700_000  # a larger font is cut down to the document's letters and those below
FOR_EDITING = "".join(map(chr, [*range(0x20, 0x180), *range(0x2010, 0x2027), 0x20AC]))
ALEF = 0x627  # a font that has it is never cut, since its letters combine into others
CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.obfuscatedFont"
_RESTRICTED = 2  # in `fsType`: its licence forbids embedding
_BOLD, _REGULAR = 0x20, 0x40  # in `fsSelection`


def with_embeddable_fonts(theme: Theme, words: str) -> Theme:
    """A brand's font is kept even where it can only be named."""

    def embeddable(family: str) -> str:
        return family_for(words, family if can_embed(family) or own_name(family) != family else TRUETYPE_SERIF)

    return replace(theme, heading_font=embeddable(theme.heading_font), body_font=embeddable(theme.body_font))


@cache
def can_embed(family: str) -> bool:
    with TTFont(font_file(family), lazy=True) as font:
        return "glyf" in font and (own_name(family) == family or font["OS/2"].fsType & 0xE != _RESTRICTED)


def family_of(character: str, families: Sequence[str]) -> str:
    """The first that draws it, or else the first of all."""
    return next((family for family in families if ord(character) in coverage(family)), families[0])


@cache
def line_pitch(family: str) -> float:
    """In ems. Word sets no line closer than this."""
    with TTFont(font_file(family), lazy=True) as font:
        lines = font["hhea"]
        return float((lines.ascent - lines.descent + lines.lineGap) / font["head"].unitsPerEm)


def embed_fonts(file: Any, families: Collection[str], words: str, *, italics: bool) -> None:
    table, letters = file.part.part_related_by(RELATIONSHIP_TYPE.FONT_TABLE), "".join(sorted({*FOR_EDITING, *words}))
    embedded: dict[str, list[dict[str, Any]]] = {}
    for family in filter(can_embed, dict.fromkeys(families)):
        for face, path in _faces(family, italics).items():
            cut = path.stat().st_size > WHOLE_BYTES and ALEF not in coverage(family)
            data = _installable(font_subset(path, letters) if cut else path.read_bytes(), own_name(family), face)
            key = uuid.UUID(bytes=hashlib.sha256(data).digest()[:16])
            name = PackURI(f"/word/fonts/font{len(table.rels) + 1}.odttf")
            link = table.relate_to(
                Part(name, CONTENT_TYPE, _obfuscated(data, key), table.package), RELATIONSHIP_TYPE.FONT
            )
            embedded.setdefault(own_name(family), []).append({"weight": face, "link": link, "key": key, "cut": cut})
    table._blob = xml("word_fonts.xml", families=embedded)


def _faces(family: str, italics: bool) -> dict[str, Path]:
    """Word thickens or slants the regular in place of one that is missing."""
    faces = {"Regular": font_file(family)}
    with TTFont(font_file(family), lazy=True) as font:
        if "fvar" in font or font_file(family, True) != font_file(family):
            faces["Bold"] = font_file(family, True)
    named = {path.stem.rpartition("-")[2]: path for path in font_files(family)}
    return faces | {face: named[face] for face in ("Italic", "BoldItalic") if italics and face in named}


@lru_cache(maxsize=16)
def _installable(data: bytes, family: str, face: str) -> bytes:
    """With one weight, since Word takes no variable font, and under the name that its maker gave it."""
    with TTFont(io.BytesIO(data), recalcTimestamp=False) as font:
        if "fvar" not in font and font["name"].getDebugName(1) == family:
            return data
        if "fvar" in font:
            _fix_weight(font, bold="Bold" in face)
        names = {
            1: family,
            2: face.replace("BoldI", "Bold I"),
            4: f"{family} {face}",
            6: f"{family.replace(' ', '')}-{face}",
        }
        font["name"].names = [record for record in font["name"].names if record.nameID not in (3, 16, 17, 21, 22, 25)]
        for record in (record for record in font["name"].names if record.nameID in names):
            record.string = names[record.nameID]
        font["name"].setName(names[6], 3, 3, 1, 0x409)
        font.save(packed := io.BytesIO())
    return packed.getvalue()


def _fix_weight(font: TTFont, *, bold: bool) -> None:
    from fontTools.varLib.instancer import instantiateVariableFont

    for table in ("STAT", "HVAR", "MVAR"):
        if table in font:
            del font[table]
    weight = 700 if bold else 400
    axes = {
        one.axisTag: min(max(weight, one.minValue), one.maxValue) if one.axisTag == "wght" else None
        for one in font["fvar"].axes
    }
    instantiateVariableFont(font, axes, inplace=True, optimize=False)
    if bold:
        font["OS/2"].fsSelection = font["OS/2"].fsSelection & ~_REGULAR | _BOLD
        font["head"].macStyle |= 1


def _obfuscated(font: bytes, key: uuid.UUID) -> bytes:
    """As the Office Open XML standard requires: the first 32 bytes are masked with the key, reversed."""
    return bytes(byte ^ mask for byte, mask in zip(font, key.bytes[::-1] * 2, strict=False)) + font[32:]
