"""A workbook as it reads. Libraries flatten a cell's rich text, and take a struck-out cell for any other."""

import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree

from omniio_langgraph.media.reading.marks import Mark, Run, written
from omniio_langgraph.media.reading.office import attribute, xml_of
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.reading.strict import open_package
from omniio_langgraph.media.scratch import scratch_folder

_SHARED = "xl/sharedStrings.xml"
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_MARKED = re.compile(rb'strike(?:\s*/>| val="[1t])|script"')


@contextmanager
def with_marks_written(path: Path, reading: Reading) -> Iterator[Path]:
    """The file itself, or a copy that is not strict and has its powers, note marks and struck-out text written out."""
    with open_package(path) as file, zipfile.ZipFile(file) as archive, scratch_folder() as folder:
        copy, changed = Path(folder, "workbook.xlsx"), _changed_parts(archive, reading)
        if changed:
            with zipfile.ZipFile(copy, "w") as rewritten:
                for name in archive.namelist():
                    rewritten.writestr(name, changed.get(name) or archive.read(name))
        elif not hasattr(file, "name"):  # a strict file's copy in memory
            file.seek(0)
            with copy.open("wb") as saved:
                shutil.copyfileobj(file, saved)
        yield copy if copy.exists() else path


def _changed_parts(archive: zipfile.ZipFile, reading: Reading) -> dict[str, bytes]:
    names, changed, omitted = archive.namelist(), {}, list[Run]()
    styles = _struck_styles(archive.read("xl/styles.xml")) if "xl/styles.xml" in names else set()
    data, strings = archive.read(_SHARED) if _SHARED in names else b"", list[str]()
    if data and (styles or _has_marks(data)):
        shared = xml_of(data)
        strings = [_flattened(item, omitted) for item in shared.iterfind("{*}si")]
        changed[_SHARED] = etree.tostring(shared)
    reading.add_omitted(omitted, "")
    for name in filter(_SHEET.fullmatch, names):
        data = archive.read(name)
        if not _has_marks(data) and not any(f' s="{style}"'.encode() in data for style in styles):
            continue
        sheet = xml_of(data)
        for cell in sheet.iter("{*}c"):
            inline = cell.find("{*}is")
            text = cell.findtext("{*}v") if inline is None else _flattened(inline, omitted)
            if cell.get("s") in styles and text:
                omitted.append(Run(strings[int(text)] if cell.get("t") == "s" else text, "struck"))
                cell[:] = []
                cell.attrib.pop("t", None)
            reading.add_omitted(omitted, f"cell {cell.get('r')}")
        changed[name] = etree.tostring(sheet)
    return changed


def _has_marks(xml: bytes) -> bool:
    return b"rPr>" in xml and _MARKED.search(xml) is not None


def _struck_styles(data: bytes) -> set[str]:
    if not _MARKED.search(data):
        return set()
    styles = xml_of(data)
    fonts = {str(at) for at, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _mark(font) == "struck"}
    return {str(at) for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if style.get("fontId") in fonts}


def _flattened(item: Any, omitted: list[Run]) -> str:
    """Makes one plain string of its runs."""
    runs = [Run(run.findtext("{*}t") or "", _mark(run.find("{*}rPr"))) for run in item.iterfind("{*}r")]
    if not runs:
        return item.findtext("{*}t") or ""
    item[:] = [text := etree.Element(etree.QName(etree.QName(item).namespace, "t"))]
    text.text = plain = written(runs, omitted)
    return plain


def _mark(font: Any) -> Mark:
    if font is None:
        return ""
    if (line := font.find("{*}strike")) is not None and attribute(line, "val") not in ("0", "false"):
        return "struck"
    place = attribute(font.find("{*}vertAlign"), "val")
    return "raised" if place == "superscript" else "lowered" if place == "subscript" else ""
