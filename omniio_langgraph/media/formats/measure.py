"""A file's measured facts. This runs on every upload and output, so it reads headers and decodes little."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.containers import is_cut_short
from omniio_langgraph.media.formats.kinds import FileKind
from omniio_langgraph.media.formats.limits import check_limit, damaged

_NOUNS = {"3d": "3D model", "code": "code"}
_COMPANIONS = {"mtl": "MTL materials of a 3D model", "bin": "Data of a 3D model"}
_COUNTED = ("slides", "sheets", "rows", "files", "triangles", "points")


def measure(path: Path, kind: FileKind, limits: Limits) -> dict[str, Any]:
    """Plain JSON facts. Raises MediaError for a file that is damaged or past a limit."""
    size = path.stat().st_size
    check_limit(limits, "file_megabytes", size / 1e6)
    try:
        return {"format": kind.format, "bytes": size, **_measure(path, kind, limits)}
    except (MediaError, ImportError, MemoryError):
        raise
    except Exception as error:  # a decoder given broken bytes can raise nearly anything
        raise damaged(kind.format) from error


def describe(kind: FileKind, measured: Mapping[str, Any]) -> str:
    """One line, such as "MP4 video, 1280x720, 0:42, with sound". It holds none of the file's own words."""
    if kind.format in _COMPANIONS:
        return _COMPANIONS[kind.format]
    parts = [f"{kind.format.upper()} {'template' if measured.get('template') else _NOUNS.get(kind.type, kind.type)}"]
    if kind.type in ("image", "video") and "width" in measured:
        parts.append(f"{measured['width']}x{measured['height']}")
    if measured.get("transparent"):
        parts.append("transparent")
    if "seconds" in measured:
        parts.append(_length(measured["seconds"]))
    if kind.type == "video":
        parts.append("with sound" if measured.get("sound") else "silent")
    if measured.get("frames", 1) > 1:
        parts.append(counted(measured["frames"], "pages" if kind.format == "tiff" else "frames"))
    if "extent" in measured:
        parts.append(measured["extent"])
    if "pages" in measured and "slides" not in measured:
        parts.append(counted(measured["pages"], "pages"))
    return ", ".join(parts + [counted(measured[key], key) for key in _COUNTED if measured.get(key)])


def counted(count: int, plural: str) -> str:
    return f"{count:,} {plural[:-1] if count == 1 else plural}"


def _length(seconds: float) -> str:
    if seconds < 10:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def _measure(path: Path, kind: FileKind, limits: Limits) -> dict[str, Any]:
    # Each import is paid for only by the first file that needs it.
    if kind.type == "image":
        from omniio_langgraph.media.formats.images import measure_image

        return measure_image(path, kind.format, limits)
    if kind.type in ("audio", "video"):
        from omniio_langgraph.media.formats.recordings import measure_recording

        return measure_recording(path, kind, limits)
    if kind.type == "3d":
        return {} if kind.format in _COMPANIONS else _measure_mesh(path, kind.format, limits)
    from omniio_langgraph.media.formats.documents import measure_office, measure_package, measure_pdf

    if kind.format == "pdf":
        return measure_pdf(path, limits)
    if kind.format in ("docx", "pptx", "xlsx"):
        return measure_office(path, kind.format, limits)
    if kind.format in ("odt", "ods", "odp", "epub", "zip"):
        return measure_package(path, kind.format, limits)
    if kind.format == "parquet":
        from omniio_langgraph.media.formats.parquet import measure_parquet

        return measure_parquet(path, limits)
    check_limit(limits, "text_megabytes", path.stat().st_size / 1e6)
    return {}


def _measure_mesh(path: Path, format: str, limits: Limits) -> dict[str, Any]:
    from omniio_langgraph.media.mesh.facts import mesh_facts

    if is_cut_short(path):
        raise damaged(format)
    try:
        return mesh_facts(path, format, limits)
    except MediaError as error:  # the caller names the file, as the user knows it
        raise MediaError(str(error).replace(f"{path.name} ", "It ", 1)) from error
