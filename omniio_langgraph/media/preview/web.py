"""A web page in screenfuls, drawn by the canvas's engine. It runs no script, and opens no file or address."""

from pathlib import Path

import numpy as np
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.pages.screen.screen import DESKTOP, PHONE, Screen, on_white
from omniio_langgraph.media.content.markup import parse_page
from omniio_langgraph.text.decoding import read_text

MOST_SCREENFULS = 8  # on one sheet. With more, their words could not be read
SHEET_SCALE = 0.75
ON_A_PHONE = 3  # screenfuls, which side by side are as wide as a desktop's
_GAP = 55


def screenfuls_of(path: Path, most: int, page: int | None) -> list[tuple[str, Image.Image]]:
    """The first ones on a desktop, then the top of it on a phone. Or the one that `page` picks."""
    text = read_text(path, "utf-8")[0]
    desktop = Screen(parse_page(text), DESKTOP)
    if page is not None and not 1 <= page <= desktop.screenfuls:
        raise MediaError(f"There is no page {page}. Its screenfuls go from 1 to {desktop.screenfuls}.")
    numbers = [page] if page else range(1, min(desktop.screenfuls, MOST_SCREENFULS, max(most - 1, 1)) + 1)
    pictures = _pictures(desktop, list(numbers), 1 if page else SHEET_SCALE)
    tiles = [(f"{n} of {desktop.screenfuls}, roughly", picture) for n, picture in zip(numbers, pictures, strict=True)]
    if page or most < 2:
        return tiles
    phone, row = Screen(parse_page(text), PHONE), Image.new("RGB", pictures[0].size, "#3a3d42")
    for at, picture in enumerate(_pictures(phone, list(range(1, min(phone.screenfuls, ON_A_PHONE) + 1)), SHEET_SCALE)):
        row.paste(picture, (round(at * (PHONE[0] + _GAP) * SHEET_SCALE), 0))
    return [*tiles, ("on a phone, roughly", row)]


def _pictures(screen: Screen, numbers: list[int], scale: float) -> list[Image.Image]:
    tops = [min((number - 1) * screen.size[1], screen.height - screen.size[1]) for number in numbers]
    return [Image.fromarray(on_white(pixels).astype(np.uint8)) for pixels in screen.pictures(tops, scale)]
