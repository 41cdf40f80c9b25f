"""Telling binary formats apart by their bytes."""

import mmap
import zipfile
import zlib
from pathlib import Path

import filetype

from omniio_langgraph.errors import MediaError

_SIGNATURES = {  # those that `filetype` lacks
    b"glTF": "glb",
    b"Kaydara FBX": "fbx",
    b"BLENDER": "blend",
    b"PXR-USDC": "usdc",
    b"LASF": "las",
    b"PAR1": "parquet",
    b"II*\0": "tiff",
    b"MM\0*": "tiff",
    b"II+\0": "tiff",
    b"RF64": "wav",
    b"caff": "caf",
    b"\x1aE\xdf\xa3": "mkv",
}
_ALIASES = {"apng": "png", "tif": "tiff", "m4v": "mp4", "3gp": "mp4"}
_RAW_PICTURES = ("cr2", "nef", "arw", "dng")  # TIFF outside, with only a thumbnail that Pillow could read
_ZIP_PARTS = {"word/document": "docx", "ppt/presentation.xml": "pptx", "xl/workbook.xml": "xlsx"}
_ZIP_PARTS |= {"xl/workbook.bin": "xlsb", "3D/": "3mf", "Index/": "iwork", "Index.zip": "iwork"}
_ZIP_MIME_TYPES = {b"opendocument.text": "odt", b".spreadsheet": "ods", b".presentation": "odp", b"epub": "epub"}
_ZIP_MIME_TYPES |= {b"opendocument.graphics": "odg"}
_OLE_STREAMS = {"EncryptedPackage": "encrypted", "__substg1": "msg", "PowerPoint Document": "ppt"}
_OLE_STREAMS |= {"WordDocument": "doc", "Workbook": "xls", "Book\0": "xls"}
_TS_PACKET = 188


def binary_format(path: Path, head: bytes, extension: str) -> str | None:
    """The format that the bytes declare, read or not. The extension only names what they cannot tell apart."""
    # A binary STL has no signature, and its first 80 bytes may say anything.
    if path.stat().st_size == 84 + 50 * int.from_bytes(head[80:84], "little"):
        return "stl"
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_format(path)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        return _ole_format(path)
    if head[4:8] in (b"ftyp", b"moov", b"mdat", b"wide"):
        return _iso_format(head)
    if head.startswith(b"\x1aE\xdf\xa3") and b"webm" in head[:64]:
        return "webm"
    for signature, format in _SIGNATURES.items():
        if head.startswith(signature):
            return extension if format == "tiff" and extension in _RAW_PICTURES else format
    if head[: 4 * _TS_PACKET : _TS_PACKET] == b"GGGG" or head[4 : 4 * (_TS_PACKET + 4) : _TS_PACKET + 4] == b"GGGG":
        return "mts"
    if guessed := filetype.guess_extension(head):
        return str(_ALIASES.get(guessed, guessed))
    if head[:1] == b"\xff" and head[1:2] >= b"\xe2" and head[1:2] < b"\xfe":
        return "mp3"  # with no tag, and a frame header that `filetype` does not list
    return "aiff" if head[:4] == b"FORM" and head[8:12] == b"AIFC" else None


def _zip_format(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            declared = archive.open("mimetype").read(100) if "mimetype" in names else b""
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise MediaError(
            "It is an Office file or a zip archive that is damaged or cut short. Download or save it again."
        ) from None
    for part, format in _ZIP_PARTS.items():
        if any(name.startswith(part) for name in names) and ("[Content_Types].xml" in names or format == "iwork"):
            return format
    if names and names[0].endswith((".usdc", ".usda")):
        return "usdz"
    return next((format for words, format in _ZIP_MIME_TYPES.items() if words in declared), "zip")


def _ole_format(path: Path) -> str:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return next((kind for name, kind in _OLE_STREAMS.items() if data.find(name.encode("utf-16-le")) >= 0), "ole")


def _iso_format(head: bytes) -> str:
    if head[4:8] != b"ftyp":
        return "mov"
    brands = {head[at : at + 4] for at in range(8, min(int.from_bytes(head[:4]), 256), 4)}
    if brands & {b"avif", b"avis"}:
        return "avif"
    if brands & {b"heic", b"heix", b"mif1", b"msf1"}:
        return "heic"
    return {b"qt  ": "mov", b"crx ": "cr3", b"M4A ": "m4a"}.get(head[8:12], "mp4")
