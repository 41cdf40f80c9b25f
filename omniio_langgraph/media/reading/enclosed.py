"""The files inside a zip archive or an email. Each is read as if it had been attached, and cited under its name."""

import shutil
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.formats.containers import MOST_FILES
from omniio_langgraph.media.formats.limits import check_limit
from omniio_langgraph.media.formats.measure import describe, measure
from omniio_langgraph.media.formats.names import natural_key
from omniio_langgraph.media.formats.sniff import FileKind, identify
from omniio_langgraph.media.reading.reading import Picture, Reading, within
from omniio_langgraph.media.scratch import scratch_folder

DEEPEST = 3  # an email that forwards one with an archive attached
MOST_TOLD = 10  # unread files that the reply names; the notes name them all
_LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", "__pycache__"}

Reader = Callable[[Path, str, FileKind, Reading], None]


def read_archive(path: Path, reading: Reading, read: Reader) -> None:
    with zipfile.ZipFile(path) as archive:
        members = [
            member
            for member in archive.infolist()
            if not member.is_dir() and not _LITTER & set(PurePosixPath(member.filename).parts) and member.file_size
        ]
        for number, member in enumerate(sorted(members, key=lambda member: natural_key(member.filename)), 1):
            reading.progress("Reading the files", number / len(members))
            try:
                with archive.open(member) as file:
                    read_enclosed(_name(member), file, member.file_size, reading, read)
            except (zipfile.BadZipFile, NotImplementedError, EOFError, OSError, zlib.error):
                _unread(_name(member), "It is damaged, or packed in a way that is not read. Zip it again.", reading)
    if not (reading.notes.passages or reading.notes.tables or reading.pictures):
        first = reading.unread[0] if reading.unread else "Attach the files themselves."
        raise MediaError(f"The archive holds no document or picture that can be read. {first}")


def read_enclosed(name: str, file: IO[bytes], size: int, reading: Reading, read: Reader) -> None:
    """A file that cannot be read fails alone. All that are enclosed, however deeply, share one set of limits."""
    name = " ".join(name.split())[-200:]
    reading.notes.facts.setdefault("files", []).append(name)
    inner = replace(reading, notes=Notes(source=name), pictures=[], doubts=[], unread=[], depth=reading.depth + 1)
    _spend(reading, size, files=1)
    with scratch_folder() as folder:
        path = Path(folder, "enclosed")  # never its own name, which could point anywhere
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        try:
            kind = identify(path, PurePosixPath(name).name)
            measured = measure(path, kind, reading.limits)
            if kind.format in ("zip", "eml") and inner.depth >= DEEPEST:
                raise MediaError(f"It is nested more than {DEEPEST} deep. Unpack it and attach the files inside.")
            if kind.format != "zip" and zipfile.is_zipfile(path):
                with zipfile.ZipFile(path) as package:
                    _spend(reading, sum(part.file_size for part in package.infolist()), files=0)
            if kind.type == "image":
                inner.pictures.append(Picture(path.read_bytes(), ""))
            elif kind.type in ("document", "code"):
                read(path, PurePosixPath(name).name, kind, inner)
            else:
                raise MediaError(f"It is not a document ({describe(kind, measured)}). Attach it by itself.")
        except MediaError as error:
            _spend(reading, 0, files=0)  # past a shared limit, the whole file is refused
            _unread(name, str(error), reading)
            return
    _take_in(name, inner, reading)


def _spend(reading: Reading, size: int, files: int) -> None:
    reading.unpacked.update(bytes=size, files=files)
    check_limit(reading.limits, "unpacked_megabytes", reading.unpacked["bytes"] / 1e6)
    if reading.unpacked["files"] > MOST_FILES:
        raise MediaError(f"It holds more than {MOST_FILES:,} files. Attach only those that you need.")


def _name(member: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, which `zipfile` then takes for the DOS code page."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _unread(name: str, why: str, reading: Reading) -> None:
    reading.unpacked.update(unread=1)
    reading.caveat(told := f"{name} was not read. {why}")
    if reading.unpacked["unread"] > MOST_TOLD:
        told = "Further files in it were not read. The notes name them."
    reading.doubt(told)
    reading.unread.append(told)


def _take_in(name: str, inner: Reading, reading: Reading) -> None:
    notes = reading.notes
    notes.passages += [one.model_copy(update={"place": within(name, one.place)}) for one in inner.notes.passages]
    notes.tables += [one.model_copy(update={"place": within(name, one.place)}) for one in inner.notes.tables]
    reading.pictures += [Picture(picture.data, within(f"file {name}", picture.place)) for picture in inner.pictures]
    reading.unread += (f"{name}: {told}" for told in inner.unread)
    for caveat in inner.notes.caveats:
        (reading.doubt if caveat in inner.doubts else reading.caveat)(f"{name}: {caveat}")
