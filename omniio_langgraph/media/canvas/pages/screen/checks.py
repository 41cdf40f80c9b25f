"""What is wrong with a web page, on a desktop and on a phone.

The engine tells no computed style and no place of a word. So each run of words is wrapped, and drawn as a bar: once in
a colour that is its number, which finds it, and once in its own colour, to compare with the page drawn without it.
Where the engine is known to differ from a browser, nothing is said.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from lxml import html
from numpy.typing import NDArray

from omniio_langgraph.media.canvas.colour import hex_of, luminance_of
from omniio_langgraph.media.canvas.layout.checks import LARGE, LEAST_CONTRAST, LEAST_CONTRAST_WHEN_LARGE, quoted
from omniio_langgraph.media.canvas.layout.engine import Box, Size
from omniio_langgraph.media.canvas.pages.screen.screen import DESKTOP, PHONE, Pixels, Screen, on_white
from omniio_langgraph.media.content.markup import parse_page

SMALLEST = 11  # pixels, on a screen that is held close
MOST_SCREENFULS = 24
SCALE = 0.5
WINDOWS = {"a desktop": DESKTOP, "a phone": PHONE}
_PROBES = Path(__file__).with_name("probes.css").read_text("utf-8")
_UNREAD = (
    "ancestor-or-self::*[self::svg or self::sup or self::sub or self::video or self::audio or @aria-hidden='true']"
)
_LEAST_PIXELS = 6
_LOOSE, _TINTED, _SHADED = 1, 2, 4


@dataclass(frozen=True)
class Place:
    box: Box
    ground: str  # the colour behind it


def page_faults(page: str) -> list[str]:
    """Each names its words, for their writer. Raises MediaError."""
    found: dict[tuple[str, str], tuple[str, list[str]]] = {}
    for window, size in WINDOWS.items():
        for words, kind, fault in _faults(page, size):
            found.setdefault((words, kind), (fault, []))[1].append(window)
    # One rule of CSS spoils many runs of words alike, and the first of them is enough to find it.
    alike: dict[str, list[str]] = {}
    for (words, _), (fault, windows) in found.items():
        where = f"on {windows[0]}, " if len(set(windows)) == 1 else ""
        alike.setdefault(f"{where}{{}} {fault}", []).append(words)
    return [
        fault.format(quoted(runs[0])) + f" The same goes for {len(runs) - 1} more." * (len(runs) > 1)
        for fault, runs in alike.items()
    ]


def places_in(page: str, ids: Sequence[str], size: Size) -> dict[str, Place]:
    """Of those that are shown in this window. Raises MediaError."""
    screen = Screen(parse_page(page), size)
    boxes = {name: box for name in ids if (box := screen.boxes.get(name)) and box.width >= 1}
    places = {}
    for name, box in boxes.items():
        [pixels] = screen.pictures([box.y + box.height / 2 - size[1] / 2], 0.25)
        left = int(np.clip(box.x / 4, 0, pixels.shape[1] - 1))
        line = on_white(pixels[pixels.shape[0] // 2, left : left + max(int(box.width / 4), 1)])
        places[name] = Place(box, hex_of(np.median(line, axis=0)))
    return places


def _faults(page: str, size: Size) -> Iterator[tuple[str, str, str]]:
    runs = _wrapped(root := parse_page(page))
    screen = Screen(root, size, _PROBES)
    tops = [number * size[1] for number in range(min(screen.screenfuls, MOST_SCREENFULS))]
    numbers = _numbers_in(np.vstack(screen.pictures(tops, SCALE, "number")))
    ground, ink, marked = (
        on_white(np.vstack(screen.pictures(tops, SCALE, mode))[numbers > 0]) for mode in ("ground", "ink", "marked")
    )
    light, dark = (luminance_of(pixels) + 0.05 for pixels in (ink, ground))
    ratios, is_seen = np.maximum(light / dark, dark / light), np.abs(marked - ground).max(axis=1) > 60
    owners, at_the_edge = numbers[numbers > 0], set(numbers[:, [0, -1]].ravel().tolist())
    for number, (words, holder) in enumerate(runs, 1):
        end, seen = screen.boxes.get(f"x-end-{number}"), ratios[(owners == number) & is_seen]
        if not end or not end.width or (not (owners == number).any() and 0 <= end.x <= size[0]):
            continue
        doubts, is_inline = round(end.height), not any(screen.boxes.get(holder, end)[2:])
        is_loose, is_tinted = doubts & _LOOSE or screen.asks_containers, doubts & (_TINTED | _SHADED * is_inline)
        is_shown = len(seen) >= _LEAST_PIXELS
        is_cut = is_shown and number in at_the_edge and not _begins_at_the_edge(numbers, number, root.get("dir"))
        if not is_loose and (is_cut or size[0] + 4 < end.x < size[0] * 4):
            yield words, "side", "runs off the side of the screen, or touches it."
        if is_shown and end.width < SMALLEST and not screen.asks_containers:
            yield words, "small", f"is too small to read: {end.width:.0f} px, under {SMALLEST}."
        # Whether it is bold is not known, so it is given the benefit of the doubt.
        least = LEAST_CONTRAST_WHEN_LARGE if end.width >= LARGE * 0.75 else LEAST_CONTRAST
        if is_shown and not is_tinted and (ratio := float(np.quantile(seen, 0.3))) < least:
            cause = f"a contrast of {ratio:.1f} to 1, under {least + 0.1:.1f}"
            yield words, "faint", f"is too faint against what is behind it: {cause}."


def _begins_at_the_edge(numbers: NDArray[np.int32], number: int, direction: str | None) -> bool:
    """Words with no margin touch the side at which lines begin, and are whole."""
    return number not in numbers[:, 0 if direction == "rtl" else -1]


def _wrapped(root: html.HtmlElement) -> list[tuple[str, str]]:
    """Gives each run of words, with its element's id. Spaces stay outside, as the engine drops one at a span's end."""
    runs: list[tuple[str, str]] = []

    def wrap(holder: html.HtmlElement, at: int, text: str | None) -> str | None:
        if not text or not any(map(str.isalnum, text)):
            return text
        runs.append((text, holder.get("id")))
        high, low = divmod(len(runs), 256)
        outer = html.Element("x-run")
        bar = html.Element("x-bar", style=f"--x-number:rgb({high},{low},{_check_digit(high, low)})")
        bar.text, outer.tail = text.strip(), text[len(text.rstrip()) :]
        outer.extend([bar, html.Element("x-end", id=f"x-end-{len(runs)}")])
        holder.insert(at, outer)
        return text[: len(text) - len(text.lstrip())]

    for number, element in enumerate(root.xpath(f"body/descendant-or-self::*[not({_UNREAD})]")):
        children = list(element)
        element.set("id", element.get("id") or f"x-holder-{number}")
        element.text = wrap(element, 0, element.text)
        for child in children:
            child.tail = wrap(element, element.index(child) + 1, child.tail)
    return runs


def _check_digit(high: Any, low: Any) -> Any:
    """Tells a bar's own colour from the blend where two meet."""
    return (low * low * 7 + low * 89 + high * 53) % 251


def _numbers_in(pixels: Pixels) -> NDArray[np.int32]:
    """0 where there is no bar."""
    high, low, check, alpha = np.moveaxis(pixels.astype(np.int32), 2, 0)
    return np.where((alpha == 255) & (check == _check_digit(high, low)), high * 256 + low, 0)
