"""The fonts of a Word file. It carries them, so that it looks and breaks the same on a machine that lacks them."""

import hashlib
import uuid
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from fontTools.ttLib import TTFont

from omniio_langgraph.media.canvas.fonts import fallback_families, family_for, font_file
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.office.package import xml
from omniio_langgraph.media.office.subsets import font_subset

TRUETYPE_SERIF = "Gentium Book Plus"  # stands in for a font with PostScript outlines, which Word cannot embed
WHOLE_BYTES = 700_000  # a larger font is cut down to the document's letters and those below
FOR_EDITING = "".join(map(chr, [*range(0x20, 0x180), *range(0x2010, 0x2027), 0x20AC]))
COMPLEX_SCRIPTS = "FiraGO"
CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.obfuscatedFont"


@dataclass(frozen=True)
class Scripts:
    """Word names one font for Han, kana and hangul, and one for Arabic, Hebrew and Thai."""

    east_asian: str
    complex: str


def with_embeddable_fonts(theme: Theme, words: str) -> Theme:
    def embeddable(family: str) -> str:
        return family_for(words, family if font_file(family).suffix == ".ttf" else TRUETYPE_SERIF)

    return replace(theme, heading_font=embeddable(theme.heading_font), body_font=embeddable(theme.body_font))


def scripts_of(words: str, theme: Theme) -> Scripts:
    needed = fallback_families(words)
    han = next((family for family in needed if family.endswith((" SC", " JP", " KR"))), theme.body_font)
    return Scripts(han, COMPLEX_SCRIPTS if COMPLEX_SCRIPTS in needed else theme.body_font)


@cache
def line_pitch(family: str) -> float:
    """In ems. Word sets no line closer than this."""
    with TTFont(font_file(family), lazy=True) as font:
        lines = font["hhea"]
        return float((lines.ascent - lines.descent + lines.lineGap) / font["head"].unitsPerEm)


def embed_fonts(file: Any, theme: Theme, words: str) -> None:
    table, scripts = file.part.part_related_by(RELATIONSHIP_TYPE.FONT_TABLE), scripts_of(words, theme)
    letters = "".join(sorted({*FOR_EDITING, *words}))
    families: dict[str, list[dict[str, Any]]] = {}
    for family in dict.fromkeys([theme.body_font, theme.heading_font, scripts.east_asian, scripts.complex]):
        for weight in ("Regular", "Bold"):
            path = font_file(family, weight == "Bold")
            cut = path.stat().st_size > WHOLE_BYTES
            data = font_subset(path, letters) if cut else path.read_bytes()
            key = uuid.UUID(bytes=hashlib.sha256(data).digest()[:16])
            name = PackURI(f"/word/fonts/font{len(table.rels) + 1}.odttf")
            link = table.relate_to(
                Part(name, CONTENT_TYPE, _obfuscated(data, key), table.package), RELATIONSHIP_TYPE.FONT
            )
            families.setdefault(family, []).append({"weight": weight, "link": link, "key": key, "cut": cut})
    table._blob = xml("word_fonts.xml", families=families)


def _obfuscated(font: bytes, key: uuid.UUID) -> bytes:
    """As the Office Open XML standard requires: the first 32 bytes are masked with the key, reversed."""
    return bytes(byte ^ mask for byte, mask in zip(font, key.bytes[::-1] * 2, strict=False)) + font[32:]
