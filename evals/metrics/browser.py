"""A web page as Chromium shows it. Its scripts run, and it is given nothing but its own files."""

import io
import math
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from PIL import Image

from evals.metrics.failures import ReadingFailed
from omniio_langgraph.media.preview.pictures import Tile

if TYPE_CHECKING:
    from playwright.sync_api import Page, Route

DESKTOP, PHONE = (1280, 800), (390, 844)
_ORIGIN = "https://page.invalid/"  # not file:, from which a page could show the machine's files
_FLAGS = ["--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
_ON_A_PHONE = 4  # screenfuls, which fill one sheet
_SETTLE, _PATIENCE = 300, 120_000  # milliseconds


def chromium() -> str | None:
    """The program, if Playwright is there to drive it."""
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return next(found, None) if find_spec("playwright") else None


def screenfuls(path: Path, companions: Mapping[str, Path], most: int) -> tuple[list[Tile], list[Tile]]:
    """On a desktop, and on a phone."""
    with _visited(path, companions) as page:
        desktop = _scrolled(page, "desktop", DESKTOP, most)
        return desktop, _scrolled(page, "phone", PHONE, _ON_A_PHONE)


def shown_text(path: Path, companions: Mapping[str, Path]) -> str:
    """With what its scripts write, and without what is hidden."""
    with _visited(path, companions) as page:
        _load(page, DESKTOP)
        page.evaluate("document.querySelectorAll('details').forEach(one => { one.open = true })")
        return str(page.evaluate("document.body ? document.body.innerText : ''"))


@contextmanager
def _visited(path: Path, companions: Mapping[str, Path]) -> Iterator["Page"]:
    from playwright.sync_api import Error, sync_playwright

    def serve(route: "Route") -> None:
        name = unquote(route.request.url.partition("?")[0].removeprefix(_ORIGIN))
        if not name:
            route.fulfill(body=path.read_bytes(), content_type="text/html; charset=utf-8")
        elif name in companions:
            route.fulfill(path=companions[name])
        else:
            route.abort()

    try:
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium(), args=_FLAGS) as it:
            page = it.new_page(service_workers="block", accept_downloads=False, reduced_motion="reduce")
            page.set_default_timeout(_PATIENCE)
            page.context.route("**/*", serve)
            yield page
    except Error as error:  # it may be the machine's fault, so it must not pass for a page with nothing on it
        raise ReadingFailed(f"Chromium did not show {path.name}: {error.message.splitlines()[0]}") from None


def _load(page: "Page", size: tuple[int, int]) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(_ORIGIN)
    page.wait_for_timeout(_SETTLE)


def _scrolled(page: "Page", device: str, size: tuple[int, int], most: int) -> list[Tile]:
    """Scrolled as a reader would, so that what appears on the way is seen. A long page is sampled to its end."""
    _load(page, size)
    count = max(1, math.ceil(page.evaluate("document.documentElement.scrollHeight") / size[1] - 0.05))
    shown, tiles = min(count, most), []
    for number in (round(step * (count - 1) / max(shown - 1, 1)) for step in range(shown)):
        page.evaluate("top => scrollTo({top, behavior: 'instant'})", number * size[1])
        page.wait_for_timeout(_SETTLE if number else 0)
        picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
        tiles.append((f"{device}, screenful {number + 1} of {count}", picture))
    return tiles
