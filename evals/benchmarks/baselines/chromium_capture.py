"""A page's animations captured in Chromium, a screenshot to a frame, and encoded as ours are.

Each screenshot is a JPEG that is asked for through the DevTools protocol, which is the quickest way, and the next is
taken while the last is encoded.
"""

import base64
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from queue import Queue

import av
from av.video.reformatter import ColorRange, Colorspace
from playwright.sync_api import sync_playwright

from omniio_langgraph.media.canvas.fonts import font_file
from omniio_langgraph.media.canvas.layout.sheet import variables_of
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.video.encode import FPS, encode_video
from omniio_langgraph.media.video.planes import Planes, views_of

PAGE, SCALE = {"width": 1280, "height": 720}, 1.5
SEEK = "document.getAnimations().forEach(one => { one.pause(); one.currentTime = %f })"
SHOT = {"format": "jpeg", "quality": 90, "optimizeForSpeed": True}


def capture_seconds(html: str, theme: Theme, seconds: float, path: Path) -> float:
    """Starting the browser and loading the page are left out of the time."""
    shots: Queue[bytes] = Queue()
    with sync_playwright() as playwright, ThreadPoolExecutor(1) as encoder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.set_content(_document(html, theme))
        page.evaluate("document.fonts.ready")
        tools, started = page.context.new_cdp_session(page), time.perf_counter()
        encoded = encoder.submit(encode_video, path, _decoded(shots))
        try:
            for index in range(round(seconds * FPS)):
                tools.send("Runtime.evaluate", {"expression": SEEK % (1000 * index / FPS)})
                shots.put(base64.b64decode(tools.send("Page.captureScreenshot", SHOT)["data"]))
        finally:
            shots.put(b"")
        encoded.result()
        return time.perf_counter() - started


def _decoded(shots: Queue[bytes]) -> Iterator[Planes]:
    decoder = av.CodecContext.create("mjpeg", "r")
    for shot in iter(shots.get, b""):
        for frame in decoder.decode(av.Packet(shot)):
            levels = {"dst_colorspace": Colorspace.ITU709, "dst_color_range": ColorRange.MPEG}
            yield views_of(frame.reformat(format="yuv420p", **levels))


def _document(html: str, theme: Theme) -> str:
    """With the canvas's own defaults, colours and fonts."""
    faces = "".join(
        f"@font-face {{ font-family: '{family}'; font-weight: {700 if bold else 400}; "
        f"src: url(data:font/ttf;base64,{base64.b64encode(font_file(family, bold).read_bytes()).decode()}) }}"
        for family, bold in ((theme.heading_font, True), (theme.body_font, False))
    )
    variables = "".join(f"{name}: {value};" for name, value in variables_of(theme).items())
    base = files("omniio_langgraph.media.canvas.layout").joinpath("base.css").read_text("utf-8")
    size = f"width: {PAGE['width']}px; height: {PAGE['height']}px; zoom: {SCALE}"
    return f"<!doctype html><style>{faces}{base} body {{ {variables} {size} }}</style><body>{html}"
