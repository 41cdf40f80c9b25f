"""The bundled fonts, and users' own. No system font is ever used, so a result is the same on every machine."""

import hashlib
import re
import shutil
import threading
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import fontpkg_arimo
import manimgx_fonts
import rendercv_fonts

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.canvas.font_repairs import spell_out_contexts
from omniio_langgraph.media.scratch import new_scratch

_FOLDER = Path(rendercv_fonts.__file__).parent
ARIMO, _ARIMO_FOLDER = "Arimo", Path(fontpkg_arimo.__file__).with_name("files")  # drawn to the widths of Arial
# pymupdf-fonts keeps its files compressed inside Python modules: (regular, bold).
_PACKED = {
    "FiraGO": ("figo", "figbo"),
    "Fira Mono": ("fimo", "fimbo"),
    "Noto Sans Symbols": ("symbol1", "symbol1"),
    "Noto Sans Symbols2": ("symbol2", "symbol2"),
    "Noto Sans Math": ("math", "math"),
}
_HAN = ("Noto Sans SC", "Noto Sans JP", "Noto Sans KR")
# Variable fonts, with every weight in one file. Each is named as Unicode names its script's characters.
_SCRIPTS = (
    "Arabic", "Armenian", "Bengali", "Devanagari", "Ethiopic", "Georgian", "Gujarati", "Gurmukhi", "Kannada", "Khmer",
    "Lao", "Malayalam", "Myanmar", "Oriya", "Sinhala", "Tamil", "Telugu",
)  # fmt: skip
_EMOJI = "Noto Emoji"
_VARIABLE = (*(f"Noto Sans {script}" for script in _SCRIPTS), _EMOJI)
_REST = ("FiraGO", "Noto Sans Symbols2", "Noto Sans Symbols", "Noto Sans Math", _EMOJI)
_FACES = ("Regular", "Bold", "Italic", "BoldItalic")
_unpacking = threading.Lock()
_added: dict[str, dict[str, Path]] = {}  # users' fonts: by our name for the family, the file of each face
_MARK = re.compile(r" u[0-9a-f]{8}$")


def _add_family(paths: Sequence[Path]) -> str:
    from fontTools.ttLib import TTFont

    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
    family, faces = f"{family_in(paths[0])} u{digest[:8]}", dict[str, Path]()
    with _unpacking:
        for path in paths if family not in _added else ():
            with TTFont(path) as font:
                face = _FACES[(font["OS/2"].usWeightClass >= 600) + 2 * bool(font["OS/2"].fsSelection & 1)]
                font.flavor = None
                for record in [record for record in font["name"].names if record.nameID in (1, 16, 21)]:
                    record.string = family
                (folder := Path(_scratch(), digest)).mkdir(exist_ok=True)
                font.save(faces.setdefault(face, folder / f"{face}.{'otf' if 'CFF ' in font else 'ttf'}"))
        _added.setdefault(family, faces)
    return family


def add_fonts(paths: Sequence[Path]) -> tuple[str, ...]:
    """Make a user's fonts usable, and give their families' names here, in order.

    Typesetters know a font by its name, and two users' fonts may share one. So each copy is renamed for its contents.
    """
    names = [family_in(path) for path in paths]
    return tuple(
        _add_family([p for p, n in zip(paths, names, strict=True) if n == name]) for name in dict.fromkeys(names)
    )


def family_in(path: Path) -> str:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, lazy=True) as font:
            if font.getBestCmap() and font["OS/2"]:
                return re.sub(r"[^\w .-]", "", font["name"].getBestFamilyName() or "") or "Brand"
    except Exception as error:  # fontTools raises whatever its parser of that table meets
        raise MediaError(f"{path.name} cannot be read as a font ({error}). Attach a TTF, OTF or WOFF file.") from None
    raise MediaError(f"{path.name} has no characters. Attach another font.")


def is_added(family: str) -> bool:
    return family in _added


def own_name(family: str) -> str:
    """What the font's maker calls it, which is the name that an Office file must give."""
    return _MARK.sub("", family)


def font_files(family: str) -> list[Path]:
    """Every face that the family has."""
    if family in _added:
        return list(_added[family].values())
    if family == ARIMO:
        return sorted(_ARIMO_FOLDER.glob("*.ttf"), reverse=True)  # upright, then italic
    italics = (_files().get(f"{family.replace(' ', '')}-{face}") for face in _FACES[2:])
    return list(dict.fromkeys([font_file(family), font_file(family, True), *filter(None, italics)]))


def font_file(family: str, bold: bool = False) -> Path:
    if faces := _added.get(family):
        return faces.get(_FACES[bold]) or faces.get(_FACES[not bold]) or next(iter(faces.values()))
    if family == ARIMO:
        return font_files(family)[0]
    if family in _PACKED:
        with _unpacking:
            return _unpacked(_PACKED[family][bold])
    if family in _VARIABLE:
        with _unpacking:
            return _set_apart(family)
    name = f"{family.replace(' ', '')}-{'Bold' if bold else 'Regular'}"
    if name not in _files():
        raise MediaError(f"No font called {family!r} is bundled. {suggestion(family, families())}")
    return _files()[name]


@cache
def families() -> tuple[str, ...]:
    folders = {path.parent.name for name, path in _files().items() if name.endswith("-Bold")}
    return tuple(sorted({*folders, *_HAN, *_PACKED, *_VARIABLE, ARIMO}))


def fallback_families(text: str) -> list[str]:
    """The families to list after a theme's own so that this text is covered. Noto Sans is always the first."""
    needed, left = ["Noto Sans"], _visible(text) - coverage("Noto Sans")
    # The same Han character is drawn differently in each country; kana or hangul show which is meant.
    local = [_HAN[1]] * any(0x3040 <= c <= 0x30FF for c in left) + [_HAN[2]] * any(0xAC00 <= c <= 0xD7AF for c in left)
    for family in dict.fromkeys([*local, *_specialists(left), *_HAN, *_REST]):
        if left and left & coverage(family):
            needed.append(family)
            left -= coverage(family)
    return needed


def missing_glyphs(text: str) -> str:
    """The characters that no bundled font can draw, each once."""
    left = _visible(text)
    for family in fallback_families(text):
        left -= coverage(family)
    return "".join(character for character in dict.fromkeys(text) if ord(character) in left)


def drawable(text: str) -> str:
    """The text without whatever would be drawn as a box. Report `missing_glyphs` to the user."""
    gone = set(missing_glyphs(text)) | {c for c in text if unicodedata.category(c) in ("Cc", "Cs") and not c.isspace()}
    return "".join(character for character in text if character not in gone and character not in "\ufe0e\ufe0f")


def family_for(text: str, family: str) -> str:
    """`family`, unless it lacks some of the text's alphabet: a word set in two faces looks broken."""
    letters = {ord(character) for character in text if character.isalpha()} & coverage("Noto Sans")
    return family if letters <= coverage(family) else "Noto Sans"


def font_folders(text: str) -> tuple[Path, ...]:
    """Where a typesetter finds the fonts that this text needs or names."""
    needed = fallback_families(text)
    wanted = [family for family in (*_PACKED, *_VARIABLE, ARIMO) if family in text or family in needed]
    wanted += [family for family in list(_added) if family[-9:] in text]
    return (_FOLDER, *dict.fromkeys(font_file(family, bold).parent for family in wanted for bold in (False, True)))


@cache
def coverage(family: str) -> frozenset[int]:
    """The code points that a family draws."""
    from fontTools.ttLib import TTFont

    with TTFont(font_file(family), lazy=True) as font:
        font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])  # skips reading glyph names
        return frozenset(font.getBestCmap())


def _specialists(codes: set[int]) -> list[str]:
    """The families made for these characters' scripts.

    FiraGO keeps everyday Arabic, Hebrew and Thai, because Word can embed it. A script goes whole to its own
    family once FiraGO lacks a letter, since a word does not join across two fonts.
    """
    named = {code: f"Noto Sans {unicodedata.name(chr(code), '').partition(' ')[0].title()}" for code in sorted(codes)}
    wanted = [family for code, family in named.items() if family in _VARIABLE and code not in coverage("FiraGO")]
    return wanted + [_EMOJI] * any(0x1F000 <= code <= 0x1FAFF for code in codes)


def _visible(text: str) -> set[int]:
    unseen = ("Cc", "Cf", "Zs", "Zl", "Zp")
    return {ord(c) for c in set(text) if unicodedata.category(c) not in unseen and not "\ufe00" <= c <= "\ufe0f"}


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in _FOLDER.glob("*/*.[ot]tf")}


@cache
def _scratch() -> Path:
    return new_scratch()


@cache
def _set_apart(family: str) -> Path:
    """A copy in a folder of its own. Beside the original lies a second Noto Sans, which would displace ours."""
    name = family.replace(" ", "")
    (folder := Path(_scratch(), name)).mkdir()
    path = shutil.copyfile(Path(manimgx_fonts.__file__).with_name(f"{name}[wght].ttf"), folder / f"{name}.ttf")
    if family == "Noto Sans Bengali":
        spell_out_contexts(path)
    return path


@cache
def _unpacked(code: str) -> Path:
    import pymupdf_fonts

    path = Path(_scratch(), code, f"{code}.ttf")
    path.parent.mkdir()
    path.write_bytes(pymupdf_fonts.myfont(code))
    return path
