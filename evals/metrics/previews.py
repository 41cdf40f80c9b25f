"""Any file as a few pictures for a judge, drawn in the same way whichever agent made it."""

import hashlib
import os
import shutil
import tempfile
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from PIL import Image

from evals.metrics import browser
from evals.metrics.contact_sheets import on_sheets
from evals.metrics.pages import office_pages, pdf_pages
from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.measure import measure
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.preview.kinds import libreoffice
from omniio_langgraph.media.preview.pictures import (
    MOST_TILES,
    SHEET_SIDE,
    Subject,
    Tile,
    even_times,
    frame_tiles,
    tiles_of,
)

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "omniio-evals" / "previews"
_VERSION = 4  # raise it when the drawing changes, so that the cache is not used
_OFFICE = ("docx", "pptx", "xlsx", "odt", "odp", "ods")
_LINKING = (".html", ".htm", ".css", ".obj", ".mtl", ".gltf")
_MOST_NEIGHBOURS = 2000
_FRAMES = 6  # for each sheet


def previews_of(path: Path, most: int) -> list[Image.Image]:
    """At most `most` pictures. Sound, plain text and a file that does not open have none."""
    if most < 1 or not path.is_file():
        return []
    companions = companions_of(path)
    hashes = [digest_of(file) for file in (path, *companions.values())]
    key = repr((_VERSION, hashes, path.suffix.lower(), most, bool(libreoffice()), bool(browser.chromium())))
    folder = CACHE / hashlib.sha256(key.encode()).hexdigest()[:32]
    if not folder.is_dir():
        try:
            _keep(_drawn(path, companions, most), folder)
        except MediaError:
            return []
    return [Image.open(file).convert("RGB") for file in sorted(folder.iterdir())]


def companions_of(path: Path) -> dict[str, Path]:
    """The files beside a page or a model, or one folder down, that it names. They are keyed by relative path."""
    if path.suffix.lower() not in _LINKING:
        return {}
    near = sorted(islice(chain(path.parent.glob("*.*"), path.parent.glob("*/*.*")), _MOST_NEIGHBOURS))
    found = [path]
    for file in found:  # it grows, since a stylesheet names its pictures
        text = file.read_text("utf-8", errors="replace") if file.suffix.lower() in _LINKING else ""
        found += [one for one in near if one not in found and one.name in text and one.is_file()]
    return {file.relative_to(path.parent).as_posix(): file for file in found[1:]}


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _drawn(path: Path, companions: dict[str, Path], most: int) -> list[Image.Image]:
    kind = identify(path)
    subject = Subject(path, kind.type, measure(path, kind, Limits()), companions)
    tiles: list[Tile]
    if kind.format == "html" and browser.chromium():
        desktop, phone = browser.screenfuls(path, companions, min(4 * max(most - 1, 1), 8))
        return on_sheets(desktop, most - 1) + on_sheets(phone, 1, 4) if most > 1 else on_sheets(desktop + phone[:2], 1)
    if kind.format == "pdf":
        tiles = pdf_pages(path, most)
    elif kind.format in _OFFICE and libreoffice():
        tiles = office_pages(path, kind.format, most)
    elif kind.type == "video":
        # Evenly spaced: the product's own preview would pick the best moments of a video that it composed.
        count = _FRAMES * (min(most + 1, 3) if subject.measured.get("seconds", 0) > 15 else 1)
        return on_sheets(frame_tiles(subject, even_times(subject, count)), most, _FRAMES)
    else:
        tiles = tiles_of(subject, MOST_TILES * most)
    return on_sheets(tiles, 1 if kind.type == "3d" else most)


def _keep(pictures: list[Image.Image], folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    for number, picture in enumerate(pictures):
        picture.thumbnail((SHEET_SIDE, SHEET_SIDE), Image.Resampling.LANCZOS)
        picture.save(draft / f"{number:03}.png", compress_level=1)
    with suppress(OSError):  # another thread drew it too
        draft.rename(folder)
    shutil.rmtree(draft, ignore_errors=True)
