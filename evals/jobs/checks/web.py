"""Checks on a web page, opened from its file in Chromium with the network off."""

import io
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from PIL import Image

from evals.jobs.checks.context import Context, require, require_none
from evals.jobs.checks.opening import remembered

_DESK, _PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 844}
_PATIENCE = 120_000  # milliseconds
_EVERY_STATE = """() => {  // the page's words as it opens, and after each of its controls is used
    const texts = [document.body.innerText];
    for (const control of [...document.querySelectorAll("button, summary, option, [type=radio]")].slice(0, 20)) {
        control.selected = true;
        control.click();
        control.closest("select")?.dispatchEvent(new Event("change", {bubbles: true}));
        texts.push(document.body.innerText);
    }
    return [...new Set(texts)].join("\\n");
}"""


@dataclass(frozen=True)
class Visit:
    text: str
    screenshot: Image.Image
    links: list[str]
    unloaded: list[str]  # addresses that the page asked for in vain
    phone_width: int
    turns: bool


def offline(file: Path, wanted: bool, context: Context) -> None:
    require_none(visit(file).unloaded, "needs")


def links(file: Path, wanted: list[str], context: Context) -> None:
    found = [unquote(link) for link in visit(file).links]
    require_none([address for address in wanted if not any(link.startswith(address) for link in found)], "no link to")


def on_a_phone(file: Path, wanted: bool, context: Context) -> None:
    require((width := visit(file).phone_width) <= _PHONE["width"] + 2, f"{width} pixels wide on a phone")


def turns(file: Path, wanted: bool, context: Context) -> None:
    require(visit(file).turns, "no model moves when it is dragged")


def source_omits(file: Path, wanted: list[str], context: Context) -> None:
    """Not even in the data behind the page."""
    require_none([word for word in wanted if word.encode() in file.read_bytes()], "in the source")


@remembered
def visit(file: Path) -> Visit:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        options = ["--enable-unsafe-swiftshader"]  # WebGL with no graphics card
        browser: Any = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)
        unloaded: list[str] = []
        page = _opened(browser.new_page(viewport=_DESK, offline=True), file, unloaded)
        for _ in range(5):  # some parts appear only once they are scrolled to
            page.mouse.wheel(0, 700)
            page.wait_for_timeout(150)
        page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
        screenshot = _picture(page.screenshot(full_page=True))
        addresses = page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
        moves = _moves_when_dragged(page)
        text = page.evaluate(_EVERY_STATE)
        page.close()
        phone = _opened(browser.new_page(viewport=_PHONE, is_mobile=True, offline=True), file, [])
        width = phone.evaluate("Math.max(document.documentElement.scrollWidth, innerWidth)")
        return Visit(text, screenshot, addresses, unloaded, width, moves)


def _opened(page: Any, file: Path, unloaded: list[str]) -> Any:
    page.set_default_timeout(_PATIENCE)
    page.route("http*://**", lambda route: route.abort())
    page.on("requestfailed", lambda request: unloaded.append(request.url))
    page.goto(file.resolve().as_uri())
    page.wait_for_timeout(1500)
    return page


def _moves_when_dragged(page: Any) -> bool:
    """The largest thing that can show a model is dragged on a slant, since a turned object is the same all round."""
    shown = [(box, part) for part in page.locator("canvas, svg, img").all() if (box := part.bounding_box())]
    if not shown:
        return False
    canvases = [pair for pair in shown if pair[1].evaluate("part => part.tagName") == "CANVAS"]
    part = max(canvases or shown, key=lambda pair: pair[0]["width"] * pair[0]["height"])[1]
    part.evaluate("part => part.scrollIntoView({block: 'center', behavior: 'instant'})")
    page.wait_for_timeout(500)
    box = part.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    before = np.asarray(_picture(page.screenshot(clip=box)), np.int16)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 90, y + 70, steps=4)
    page.mouse.up()
    page.wait_for_timeout(700)
    return bool((np.abs(np.asarray(_picture(page.screenshot(clip=box))) - before).max(2) > 12).mean() > 0.003)


def _picture(content: bytes) -> Image.Image:
    return Image.open(io.BytesIO(content)).convert("RGB")
