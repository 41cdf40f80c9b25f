"""Measuring PDFs, and documents that are zip files."""

import re
import zipfile
from pathlib import Path
from typing import Any

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.containers import MOST_FILES, check_unpacked_size
from omniio_langgraph.media.formats.kinds import refusal
from omniio_langgraph.media.formats.limits import check_limit, damaged
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.formats.templates import is_template


def measure_pdf(path: Path, limits: Limits) -> dict[str, Any]:
    """Width and height are the first page's, in points."""
    with open_pdf(path) as pdf:
        check_limit(limits, "pages", len(pdf))
        width, height = pdf.get_page_size(0)
        return {"pages": len(pdf), "width": round(width), "height": round(height)}


def measure_office(path: Path, format: str, limits: Limits) -> dict[str, Any]:
    """A DOCX has no pages until a word processor lays it out."""
    with zipfile.ZipFile(path) as archive:
        check_unpacked_size(archive, limits)
        if archive.testzip():
            raise damaged(format)
        if format == "xlsx":
            return {"sheets": len(re.findall(rb"<(?:\w+:)?sheet\s", archive.read("xl/workbook.xml")))}
        design = {"template": True} if is_template(archive, format) else {}
        if format == "docx":
            return design
        deck = archive.read("ppt/presentation.xml")
    slides = len(re.findall(rb"<(?:\w+:)?sldId\s[^>]*:id=", deck))  # those in a list of sections have no r:id
    check_limit(limits, "pages", slides)
    size = {name: re.search(rb"sldSz[^>]*\b%b=.(\d+)" % axis, deck) for name, axis in _SLIDE_AXES.items()}
    points = {name: round(int(found[1]) / _EMU_PER_POINT) for name, found in size.items() if found}
    return {"pages": slides, "slides": slides, **points, **design}


def measure_package(path: Path, format: str, limits: Limits) -> dict[str, Any]:
    """An OpenDocument file, an EPUB book or a zip archive. Only the table of contents and the manifest are read."""
    with zipfile.ZipFile(path) as archive:
        check_unpacked_size(archive, limits)
        files = [part for part in archive.infolist() if not part.is_dir()]
        if any(part.flag_bits & 1 for part in files):
            raise MediaError("It is an encrypted archive. Unpack it with its password and attach the files inside.")
        if format == "zip":
            if len(files) > MOST_FILES:
                raise MediaError(
                    f"It holds {len(files):,} files, and {MOST_FILES:,} are read. Zip only those you need."
                )
            return {"files": len(files)}
        if format != "epub" and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise refusal("encrypted")
        if archive.testzip():
            raise damaged(format)
    return {}


_SLIDE_AXES = {"width": b"cx", "height": b"cy"}
_EMU_PER_POINT = 12700
