"""Reading an EPUB book, which is web pages in a zip file and a list of their order."""

import posixpath
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.limits import check_limit
from omniio_langgraph.media.reading.markup import read_html
from omniio_langgraph.media.reading.office import xml_of
from omniio_langgraph.media.reading.reading import Picture, Reading
from omniio_langgraph.text.decoding import encoding_of

CSS_BYTES = 200_000  # they are searched again for each chapter
_EMPTY_TAG = re.compile(r"<(title|script|style|a|span|s|del|sup|sub|textarea)(\s[^<>]*)?/>")  # HTML would leave it open


def read_epub(path: Path, reading: Reading) -> None:
    with zipfile.ZipFile(path) as archive:
        names = set(archive.namelist())
        root = xml_of(archive.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
        book = xml_of(archive.read(root))
        listed = {item.get("id"): item for item in book.iterfind("{*}manifest/{*}item")}
        files = {
            key: posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(item.get("href"))))
            for key, item in listed.items()
        }
        chapters = list(dict.fromkeys(files[item.get("idref")] for item in book.iterfind("{*}spine/{*}itemref")))
        if "META-INF/encryption.xml" in names:  # most often it lists only fonts
            locked = xml_of(archive.read("META-INF/encryption.xml")).iter("{*}CipherReference")
            if {unquote(item.get("URI", "")) for item in locked} & set(chapters):
                raise MediaError("It is an EPUB book locked with DRM. Attach a copy that has none.")
        size = sum(archive.getinfo(name).file_size for name in chapters if name in names)
        check_limit(reading.limits, "text_megabytes", size / 1e6)
        reading.notes.title = " ".join((book.findtext("{*}metadata//{*}title") or "").split())
        if authors := [item.text for item in book.iterfind("{*}metadata//{*}creator") if item.text]:
            reading.notes.facts["author"] = ", ".join(authors)
        sheets = (archive.read(name)[:CSS_BYTES] for name in sorted(names) if name.endswith(".css"))
        css = b"".join(sheets)[:CSS_BYTES].decode(errors="replace")
        for number, name in enumerate(chapters, 1):
            reading.progress("Reading the chapters", number / len(chapters))
            if name not in names:
                reading.doubt(f"Part {number} of the book is missing from the file.")
                continue
            data = archive.read(name)
            page = _EMPTY_TAG.sub(r"<\1\2></\1>", data.decode(encoding_of(data) or "utf-8", "replace"))
            read_html(page, reading, css=css)
        pictures = [files[key] for key, item in listed.items() if item.get("media-type", "").startswith("image/")]
        reading.pictures += [Picture(archive.read(name), "") for name in dict.fromkeys(pictures) if name in names]
