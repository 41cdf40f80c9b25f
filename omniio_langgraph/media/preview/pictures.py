"""A file as labelled pictures, and those pictures as one JPEG of bounded size."""

import io
import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from omniio_langgraph.config import FetchSettings, Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.fonts import font_file
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.image.pictures import on_contrasting_ground, open_picture
from omniio_langgraph.media.preview.kinds import libreoffice, preview_kind
from omniio_langgraph.media.preview.office import office_pdf
from omniio_langgraph.media.scratch import scratch_folder

PICTURE_SIDE = 1024  # enough to read the smallest type that a card may have
SHEET_SIDE = 1568  # services shrink anything larger
MOST_TILES = 12  # beyond this a tile's words cannot be read
MOST_BYTES = 300_000  # so that several fit the megabyte that MCP hosts allow a result
_GAP, _LABEL = 8, 26  # pixels round a tile, and under it

Tile = tuple[str, Image.Image]


@dataclass(frozen=True)
class Subject:
    path: Path
    type: str
    measured: Mapping[str, Any]
    companions: Mapping[str, Path] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    browser: FetchSettings | None = None  # with these, Chromium may draw a web page


def as_jpeg(tiles: Sequence[Tile]) -> bytes:
    picture = tiles[0][1] if len(tiles) == 1 else contact_sheet(tiles)
    while True:
        picture.save(encoded := io.BytesIO(), "JPEG", quality=82)
        if encoded.tell() <= MOST_BYTES:
            return encoded.getvalue()
        picture = picture.resize((picture.width * 5 // 6 + 1, picture.height * 5 // 6 + 1), Image.Resampling.LANCZOS)


def tiles_of(subject: Subject, most: int, page: int | None = None, seconds: float | None = None) -> list[Tile]:
    """The picture itself, the first pages, frames from start to end, or four views."""
    match preview_kind(subject.type, subject.measured):
        case "picture":
            return [("", on_contrasting_ground(open_picture(subject.path, PICTURE_SIDE)))]
        case "video":
            return _frames(subject, most, seconds)
        case "model":
            return _views(subject)
        case "pdf":
            return _pages(subject.path, most, page)
        case "office":
            return _through_libreoffice(subject, most, page)
        case "slides":
            return _slides(subject, most, page)
        case "web":
            from omniio_langgraph.media.preview.web import screenfuls_of

            return screenfuls_of(subject.path, most, page, subject.browser)
    return []


def _through_libreoffice(subject: Subject, most: int, page: int | None) -> list[Tile]:
    with scratch_folder() as folder:
        return _pages(office_pdf(subject.path, subject.measured["format"], folder), most, page)


def _slides(subject: Subject, most: int, page: int | None) -> list[Tile]:
    """LibreOffice, if it is there, draws a deck with a chart, or with what else the canvas can only approximate."""
    from omniio_langgraph.media.office.slides.preview import slide_drawings

    drawings = slide_drawings(subject.path, most, page)
    has_failed = False
    if libreoffice() and any(drawing.has_chart or not drawing.is_whole for _, drawing in drawings):
        try:
            return _through_libreoffice(subject, most, page)
        except (MediaError, OSError):
            has_failed = True
    side = SHEET_SIDE if len(drawings) == 1 else SHEET_SIDE // 2 if len(drawings) <= 6 else 640
    labels = [
        label + " (LibreOffice failed)" * has_failed + ", roughly" * (has_failed or not drawing.is_whole)
        for label, drawing in drawings
    ]
    with ThreadPoolExecutor(2) as pool:  # the engine works in other processes
        tiles = list(zip(labels, pool.map(lambda one: one[1].picture(side / max(one[1].size)), drawings), strict=True))
    if len(tiles) == 1 and labels[0].endswith(", roughly"):  # a lone tile's label would not be seen
        return [(labels[0], contact_sheet(tiles))]
    return tiles


def _frames(subject: Subject, most: int, seconds: float | None) -> list[Tile]:
    from omniio_langgraph.media.video.timeline import scene_endings

    times = even_times(subject, most) if seconds is None else [seconds]
    if len(times) > 1 and len(endings := scene_endings(subject.path)) > 2:
        times = endings
    return frame_tiles(subject, times)


def even_times(subject: Subject, most: int) -> list[float]:
    length = subject.measured.get("seconds", 0)
    count = max(1, min(most, math.ceil(length * 2)))
    return [length * (number + 0.6) / count for number in range(count)]


def frame_tiles(subject: Subject, times: Sequence[float]) -> list[Tile]:
    from omniio_langgraph.media.video.frames import frames_at

    return list(zip((f"{time:.1f} s" for time in times), frames_at(subject.path, times, PICTURE_SIDE), strict=True))


def _views(subject: Subject) -> list[Tile]:
    from omniio_langgraph.media.mesh.load import load_model
    from omniio_langgraph.media.mesh.pictures import PLAIN_VIEWS, plain_views

    model = load_model(subject.path, subject.measured["format"], subject.companions, subject.limits)
    names = [f"{PLAIN_VIEWS[0]}: {model.size_text}", *PLAIN_VIEWS[1:]]
    return list(zip(names, plain_views(model), strict=True))


def _pages(path: Path, most: int, page: int | None) -> list[Tile]:
    with open_pdf(path) as pdf:
        if page is not None and not 1 <= page <= len(pdf):
            raise MediaError(f"There is no page {page}. They go from 1 to {len(pdf)}.")
        numbers = [page] if page else range(1, min(len(pdf), most) + 1)
        side = SHEET_SIDE if len(numbers) == 1 else PICTURE_SIDE
        return [
            (f"{n} of {len(pdf)}", pdf[n - 1].render(side / max(pdf[n - 1].get_size())).to_pil().convert("RGB"))
            for n in numbers
        ]


def contact_sheet(tiles: Sequence[Tile]) -> Image.Image:
    """In the number of columns that lets the tiles be largest."""
    width, height = (max(picture.size[axis] for _, picture in tiles) for axis in (0, 1))

    def scale(columns: int) -> float:
        across, down = ((SHEET_SIDE - _GAP) / count for count in (columns, math.ceil(len(tiles) / columns)))
        return min((across - _GAP) / width, (down - _LABEL) / height, 1)

    columns = max(range(1, len(tiles) + 1), key=lambda count: (scale(count), count))
    cell = max(int(width * scale(columns)), 1), max(int(height * scale(columns)), 1)
    step = cell[0] + _GAP, cell[1] + _LABEL
    sheet = Image.new("RGB", (columns * step[0] + _GAP, math.ceil(len(tiles) / columns) * step[1] + _GAP), "#3a3d42")
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(font_file("Lato"), 16)
    for number, (label, picture) in enumerate(tiles):
        left, top = _GAP + number % columns * step[0], _GAP + number // columns * step[1]
        (small := picture.copy()).thumbnail(cell, Image.Resampling.LANCZOS)
        sheet.paste(small, (left, top))
        pen.text((left, top + small.height + 2), label, "white", font)
    return sheet
