"""Strict Office files, which differ from the usual kind in little but the names of their namespaces."""

import io
import re
import zipfile
from pathlib import Path
from typing import IO

_STRICT = re.compile(rb"""(?<=["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_RENAMED = {b"extendedProperties": b"extended-properties", b"customProperties": b"custom-properties"}


def open_package(path: Path) -> IO[bytes]:
    """The file itself, or a copy in memory under the namespaces that libraries know."""
    with zipfile.ZipFile(path) as archive:
        if "_rels/.rels" not in archive.namelist() or not _STRICT.search(archive.read("_rels/.rels")):
            return path.open("rb")
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as usual:
            for name in archive.namelist():
                data = archive.read(name)
                usual.writestr(name, _transitional(data) if name.endswith((".xml", ".rels")) else data)
    copy.seek(0)
    return copy


def _transitional(xml: bytes) -> bytes:
    xml = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml)
    for strict, usual in _RENAMED.items():
        xml = xml.replace(b"/" + strict, b"/" + usual)
    return xml
