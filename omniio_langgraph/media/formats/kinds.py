"""The formats that are read, and the way to convert those that are not."""

from dataclasses import dataclass

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.modality import Modality


@dataclass(frozen=True)
class FileKind:
    type: Modality
    format: str  # the usual extension, in lower case: "jpg", "tiff", "md"
    mime_type: str


FONTS = ("ttf", "otf", "woff", "woff2")  # documents only in that a brand may name them
_OFFICE = "application/vnd.openxmlformats-officedocument"
_MIME_TYPES: dict[Modality, dict[str, str]] = {
    "image": {
        **{name: f"image/{name}" for name in ("png", "webp", "gif", "tiff", "bmp", "avif", "heic")},
        "jpg": "image/jpeg",
        "ico": "image/vnd.microsoft.icon",
        "svg": "image/svg+xml",
    },
    "audio": {
        **{name: f"audio/{name}" for name in ("wav", "flac", "ogg", "webm", "aiff", "aac", "amr")},
        "mp3": "audio/mpeg",
        "m4a": "audio/mp4",
        "opus": "audio/ogg",
        "mka": "audio/x-matroska",
        "wma": "audio/x-ms-wma",
        "caf": "audio/x-caf",
    },
    "video": {
        **{name: f"video/{name}" for name in ("mp4", "webm")},
        "mov": "video/quicktime",
        "mkv": "video/x-matroska",
        "avi": "video/x-msvideo",
        "ogv": "video/ogg",
        "wmv": "video/x-ms-wmv",
        "flv": "video/x-flv",
        "mpg": "video/mpeg",
        "mts": "video/mp2t",
    },
    "document": {
        "pdf": "application/pdf",
        "docx": f"{_OFFICE}.wordprocessingml.document",
        "pptx": f"{_OFFICE}.presentationml.presentation",
        "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
        "csv": "text/csv",
        "tsv": "text/tab-separated-values",
        "json": "application/json",
        "jsonl": "application/jsonl",
        "parquet": "application/vnd.apache.parquet",
        "md": "text/markdown",
        "txt": "text/plain",
        "srt": "application/x-subrip",
        "vtt": "text/vtt",
        "ass": "text/x-ssa",
        "ttml": "application/ttml+xml",
        "odt": "application/vnd.oasis.opendocument.text",
        "ods": "application/vnd.oasis.opendocument.spreadsheet",
        "odp": "application/vnd.oasis.opendocument.presentation",
        "xls": "application/vnd.ms-excel",
        "rtf": "application/rtf",
        "epub": "application/epub+zip",
        "eml": "message/rfc822",
        "zip": "application/zip",
        **{name: f"font/{name}" for name in FONTS},
    },
    "3d": {
        **{name: f"model/{name}" for name in ("obj", "mtl", "stl", "ply", "off", "3mf", "xyz")},
        "glb": "model/gltf-binary",
        "gltf": "model/gltf+json",
    },
    "code": {"html": "text/html", "css": "text/css", "js": "text/javascript", "py": "text/x-python"},
}

# Keyed by extensions. Each value is what the file is, and what to do about it.
_UNREAD = {
    "doc": ("an old binary Word file (DOC)", "Save it as DOCX in Word or LibreOffice"),
    "ppt": ("an old binary PowerPoint file (PPT)", "Save it as PPTX in PowerPoint or LibreOffice"),
    "ole": ("an old binary Office file", "Save it as DOCX, XLSX or PPTX"),
    "encrypted": ("an encrypted Office file", "Open it with its password and save a copy without one"),
    "msg": ("an Outlook message (MSG)", "Save it as EML, text or PDF"),
    "xlsb": ("a binary Excel workbook (XLSB)", "Save it as XLSX"),
    "odg": ("an OpenDocument drawing (ODG)", "Export it as PDF or SVG"),
    "iwork": ("an Apple Pages, Numbers or Keynote file", "Export it as DOCX, XLSX, PPTX or PDF"),
    "ps": ("a PostScript file", "Convert it to PDF, with ps2pdf"),
    "tar gz bz2 xz 7z rar zst": ("a {name} archive", "Unpack it and attach the files inside"),
    "fbx blend usdz usd usda usdc dae 3ds max skp": ("a 3D file in {name} format", "Export it as GLB, from Blender"),
    "step stp iges igs dwg dxf sldprt f3d": ("a CAD file in {name} format", "Export it as STL, GLB or PDF"),
    "las laz e57 pcd": ("a point cloud in {name} format", "Export it as PLY or XYZ, from CloudCompare"),
    "psd xcf jxr jxl jpx dcm exr": ("a picture in {name} format", "Export it as PNG or JPEG"),
    "cr2 cr3 nef arw dng raf orf rw2": ("a camera's raw picture ({name})", "Export it as JPEG or TIFF"),
    "midi": ("a MIDI score, not a recording", "Render it to WAV or MP3"),
    "sqlite": ("data in {name} format", "Export its tables as CSV or XLSX"),
    "exe elf wasm": ("a compiled program ({name})", "Attach its source code"),
    "lfs": ("a Git LFS pointer to a file that was not downloaded", "Run `git lfs pull` and attach it again"),
}


def kind_of(format: str, type: Modality | None = None) -> FileKind | None:
    """The kind with this format, if it is one that is read. WebM needs its `type`."""
    for modality, formats in _MIME_TYPES.items():
        if format in formats and type in (None, modality):
            return FileKind(modality, format, formats[format])
    return None


def refusal(format: str) -> MediaError:
    """The error for a format that is not read."""
    for extensions, (what, remedy) in _UNREAD.items():
        if format in extensions.split():
            return MediaError(f"It is {what.format(name=format.upper())}, which is not read. {remedy}.")
    return MediaError(
        "It is damaged, or in a format that is not read. "
        "Export it again in a common one, such as PDF, DOCX, XLSX, PNG, MP3, MP4 or GLB."
    )
