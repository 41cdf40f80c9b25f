"""A file as the judge and the report see it, under no name of its own. Each is drawn once, and kept."""

import hashlib
import json
import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

from evals.answering.folder import write_whole
from evals.contest.unseen import unseen_in
from evals.metrics.previews import companions_of, digest_of, previews_of
from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.measure import describe, measure
from omniio_langgraph.media.formats.sniff import identify

LONGEST_TEXT = 12_000  # characters of one thing that is read from a file
_SHEETS, _SHEETS_OF_INPUT = 4, 2
_LARGEST_ARCHIVE = 200_000_000  # bytes, unpacked
# Each agent's usual name on tracked changes and comments, and the harness's ids for its files.
_TELLTALE = r"Omni-IO|python-docx|(?<=w:author=\")(?:Assistant|AI Assistant|Claude|ChatGPT)(?=\")"
_ASSET_ID = re.compile(r"(?:asset:)?\b(?:txt|img|vid|aud|doc|3d|code)_[0-9a-f]{20}\b")
_MALFORMED = (zipfile.BadZipFile, etree.XMLSyntaxError, KeyError, ValueError)


@dataclass(frozen=True)
class Exhibit:
    path: Path
    kind: str  # as image or video; empty if it does not open
    measured: str
    texts: list[str]
    pictures: list[Path]


def exhibits_of(files: Sequence[Path], store: Path, *, are_inputs: bool = False) -> list[Exhibit]:
    """By type and content, since the order in which an agent lists its files might tell which it is."""
    opened = [one for file in files if file.is_file() for one in _unpacked(file, store)]
    parts = {part for file in opened for part in companions_of(file).values() if part.suffix != ".html"}
    ordered = opened if are_inputs else sorted(opened, key=lambda file: (file.suffix.lower(), digest_of(file)))
    return [
        _exhibit(file, store, 0 if file in parts else _SHEETS_OF_INPUT if are_inputs else _SHEETS) for file in ordered
    ]


def _exhibit(path: Path, store: Path, sheets: int) -> Exhibit:
    key = repr((path.suffix, sheets, [digest_of(file) for file in (path, *companions_of(path).values())]))
    folder = store / hashlib.sha256(key.encode()).hexdigest()[:16]
    if not (about := folder / "about.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="omniio-eval-") as scratch:
            write_whole(about, json.dumps(_drawn(_nameless(path, Path(scratch)), folder, sheets)))
    kind, measured, texts = json.loads(about.read_bytes())
    return Exhibit(path, kind, measured, texts, sorted(folder.glob("*.jpg")))


def _drawn(path: Path, folder: Path, sheets: int) -> tuple[str, str, list[str]]:
    """A file's own fault is for the judge to know. Any other raises, so that it counts against no agent."""
    try:
        kind = identify(path)
        measured = describe(kind, measure(path, kind, Limits()) | {"template": False})  # a guess, which might mislead
    except MediaError:
        return "", "does not open" if sheets else "part of a page or a model", []
    if not sheets:
        return kind.type, f"{measured}, part of a page or a model", []
    for number, picture in enumerate(previews_of(path, sheets)):
        picture.save(folder / f"{number}.jpg", quality=88)
    try:
        texts = unseen_in(path, kind.type, kind.format, with_words=sheets == _SHEETS_OF_INPUT)
    except _MALFORMED:
        texts = ["Part of it is malformed."]
    return kind.type, measured, [_shortened(_ASSET_ID.sub("file", re.sub(_TELLTALE, "Author", one))) for one in texts]


def _nameless(path: Path, scratch: Path) -> Path:
    """A copy under a plain name, which a header may print, and with no agent's name in a margin."""
    if companions_of(path):
        return path
    copy = scratch / f"file{path.suffix}"
    if path.suffix.lower() == ".docx":
        try:
            with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy, "w") as new:
                for name in old.namelist():
                    data = old.read(name)
                    data = re.sub(_TELLTALE.encode(), b"Author", data) if name.endswith(".xml") else data
                    new.writestr(zipfile.ZipInfo(name), re.sub(rb' w:initials="[^"]*"', b"", data))
            return copy
        except zipfile.BadZipFile:
            pass
    return shutil.copyfile(path, copy)


def _unpacked(file: Path, store: Path) -> Iterator[Path]:
    if file.suffix.lower() != ".zip" or not zipfile.is_zipfile(file):
        yield file
        return
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_ARCHIVE:
            yield file
            return
        archive.extractall(folder := store / digest_of(file)[:16] / "unpacked")
    yield from (path for path in sorted(folder.rglob("*")) if path.is_file())


def _shortened(text: str) -> str:
    rest = len(text) - LONGEST_TEXT
    return text.strip() if rest <= 0 else f"{text[:LONGEST_TEXT]}\n[{rest:,} more characters are not shown.]"
