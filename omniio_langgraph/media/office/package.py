"""The XML and zip plumbing of Office files."""

import io
import re
import zipfile
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

# A fixed date, so that the same content gives the same bytes.
STAMP = datetime(2000, 1, 1)

_environment = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters["hex"] = lambda colour: colour.removeprefix("#").upper()
_environment.filters["emu"] = lambda points: round(points * 12700)
_environment.filters["twips"] = lambda points: round(points * 20)


def xml(template: str, **data: Any) -> bytes:
    return _environment.get_template(template).render(data).encode()


def opened_template(path: Path) -> io.BytesIO:
    """A DOTX or POTX as the plain document that python-docx and python-pptx insist on. Any other is as it was."""
    opened = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(opened, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            data = source.read(name)
            if name == "[Content_Types].xml":
                data = data.replace(b"wordprocessingml.template.main", b"wordprocessingml.document.main")
                data = re.sub(rb"presentationml\.(template|slideshow)\.main", b"presentationml.presentation.main", data)
            target.writestr(name, data)
    opened.seek(0)
    return opened


def saved(file: Any, title: str, language: str) -> bytes:
    """A python-docx or python-pptx file, rid of its template's author, thumbnail and printer."""
    about = file.core_properties
    about.title, about.language, about.created, about.modified = title[:255], language, STAMP, STAMP
    about.author = about.last_modified_by = about.comments = ""
    for links in (file.part.rels, getattr(file.part.package, "rels", None) or file.part.package._rels):
        for key in [key for key, link in links.items() if link.reltype.endswith(("thumbnail", "printerSettings"))]:
            links.pop(key)
    written, repacked = io.BytesIO(), io.BytesIO()
    file.save(written)
    with zipfile.ZipFile(written) as source, zipfile.ZipFile(repacked, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return repacked.getvalue()
