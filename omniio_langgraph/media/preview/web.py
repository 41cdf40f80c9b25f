"""A web page in screenfuls: from Chromium where it may be used, or else roughly, from the canvas's engine.

Neither opens a file or an address. The engine runs no script, and Chromium only the ones that we put in pages.
"""

import base64
import io
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from omniio_langgraph.config import FetchSettings
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.pages.page import TEMPLATES, hash_source
from omniio_langgraph.media.canvas.pages.screen.screen import DESKTOP, PHONE, Screen, on_white
from omniio_langgraph.media.content.markup import parse_page
from omniio_langgraph.media.preview.chromium import Tab, blank_tab, can_draw
from omniio_langgraph.text.decoding import read_text

MOST_SCREENFULS = 8  # on one sheet. With more, their words could not be read
SHEET_SCALE = 0.75
ON_A_PHONE = 3  # screenfuls, which side by side are as wide as a desktop's
_GAP = 55
_POLICY = "default-src 'none'; img-src data: blob:; media-src data: blob:; font-src data:; style-src 'unsafe-inline'"
_STILL_MODELS = ("drawing.js", "models.js")  # with no GPU to draw on, a model's still stands for it
_MEASURE = """document.fonts.ready.then(() => Promise.allSettled([...document.images].map((one) => one.decode())))
  .then(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight])"""

Tile = tuple[str, Image.Image]
Size = tuple[int, int]


@dataclass(frozen=True)
class Window:
    height: float  # of the whole page
    pictures: Callable[[Sequence[float], float], list[Image.Image]]  # from how far it is scrolled, and a scale
    remark: str


def screenfuls_of(path: Path, most: int, page: int | None, browser: FetchSettings | None = None) -> list[Tile]:
    """The first ones on a desktop, then the top of it on a phone. Or the one that `page` picks."""
    text = read_text(path, "utf-8")[0]
    if browser and can_draw(browser):
        with suppress(MediaError, OSError), blank_tab(browser) as tab:
            _load(tab, text)
            return _tiles(lambda size: _in_chromium(tab, size), most, page)
    return _tiles(lambda size: _in_engine(text, size), most, page)


def _tiles(open_at: Callable[[Size], Window], most: int, page: int | None) -> list[Tile]:
    desktop = open_at(DESKTOP)
    count = _count(desktop, DESKTOP)
    if page is not None and not 1 <= page <= count:
        raise MediaError(f"There is no page {page}. Its screenfuls go from 1 to {count}.")
    numbers = [page] if page else range(1, min(count, MOST_SCREENFULS, max(most - 1, 1)) + 1)
    pictures = desktop.pictures(_tops(desktop, DESKTOP, numbers), 1 if page else SHEET_SCALE)
    tiles = [(f"{n} of {count}, {desktop.remark}", picture) for n, picture in zip(numbers, pictures, strict=True)]
    if page or most < 2:
        return tiles
    phone, row = open_at(PHONE), Image.new("RGB", pictures[0].size, "#3a3d42")
    tops = _tops(phone, PHONE, range(1, min(_count(phone, PHONE), ON_A_PHONE) + 1))
    for at, picture in enumerate(phone.pictures(tops, SHEET_SCALE)):
        row.paste(picture, (round(at * (PHONE[0] + _GAP) * SHEET_SCALE), 0))
    return [*tiles, (f"on a phone, {phone.remark}", row)]


def _count(window: Window, size: Size) -> int:
    return max(math.ceil((window.height - 2) / size[1]), 1)


def _tops(window: Window, size: Size, numbers: Sequence[int]) -> list[float]:
    return [min((number - 1) * size[1], window.height - size[1]) for number in numbers]


def _in_engine(text: str, size: Size) -> Window:
    screen = Screen(parse_page(text), size)

    def pictures(tops: Sequence[float], scale: float) -> list[Image.Image]:
        return [Image.fromarray(on_white(pixels).astype(np.uint8)) for pixels in screen.pictures(tops, scale)]

    return Window(screen.height, pictures, "roughly")


def _load(tab: Tab, text: str) -> None:
    """A blank tab may not open files, and our policy comes before any of the page's own."""
    ours = [path.read_text("utf-8") for path in TEMPLATES.glob("*.js") if path.name not in _STILL_MODELS]
    policy = f"{_POLICY}; form-action 'none'; script-src {' '.join(map(hash_source, ours))}"
    tab.ask("Emulation.setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}])
    html = f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{policy}">{text}'
    tab.ask("Page.setDocumentContent", frameId=tab.frame, html=html)


def _in_chromium(tab: Tab, size: Size) -> Window:
    tab.ask("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=1, mobile=False)
    width, height = tab.value(_MEASURE)

    def picture(top: float, scale: float) -> Image.Image:
        tab.value(f"scrollTo({{top: {top}, behavior: 'instant'}})")
        shot = Image.open(io.BytesIO(base64.b64decode(tab.ask("Page.captureScreenshot")["data"]))).convert("RGB")
        return shot.resize((round(size[0] * scale), round(size[1] * scale)), Image.Resampling.LANCZOS)

    remarks = ["in Chromium", *[f"overflows sideways by {width - size[0]} px"] * (width > size[0])]
    remarks += [f"script error: {error[:60]}" for error in tab.errors[:1]]
    return Window(height, lambda tops, scale: [picture(top, scale) for top in tops], ", ".join(remarks))
