"""A brand's logo, in a corner of the frame."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.colour import hex_of, luminance_of
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.canvas import Canvas
from omniio_langgraph.media.video.layers import Layer, cut_out

LARGEST = (17, 4.6)  # across and down, in the canvas's units
EXTREME = 0.15  # the darkest and the lightest share of a ground, against both of which the logo must stand out


def logo_layer(brand: Brand, canvas: Canvas, under: Image.Image, taken: Sequence[Rect] = ()) -> Layer | None:
    """In the first free corner, on a plate if any of what is `under` it would swallow it. None if none is free."""
    assert brand.logo
    unit, (width, height) = canvas.unit, canvas.size
    zoom = unit * min(LARGEST[0] / brand.logo.width, LARGEST[1] / brand.logo.height)
    across, down = brand.logo.width * zoom, brand.logo.height * zoom
    side, edge = (5.8 * unit, 0.1 * height - down - 2 * unit) if canvas.tall else (4 * unit, 3.2 * unit)
    lowest = (canvas.subtitles.top if canvas.subtitled else height) - edge - down
    for left, top in ((x, y) for y in (edge, lowest) for x in (width - side - across, side)):
        if not any(Rect(left - unit, top - unit, across + 2 * unit, down + 2 * unit).meets(one) for one in taken):
            shares = np.array([left / width, top / height, (left + across) / width, (top + down) / height])
            x, y, right, bottom = (shares * (under.size * 2)).clip(0).astype(int).tolist()
            shown = _legible(brand, brand.logo, under.crop((x, y, right + 1, bottom + 1)))
            size = max(1, round(shown.width * zoom)), max(1, round(shown.height * zoom))
            sized = shown.resize(size, Image.Resampling.LANCZOS)
            return cut_out(sized, left + (across - size[0]) / 2, top + (down - size[1]) / 2)
    return None


def _legible(brand: Brand, logo: Image.Image, ground: Image.Image) -> Image.Image:
    pixels = np.asarray(ground.convert("RGB")).reshape(-1, 3)
    order = np.argsort(luminance_of(pixels))
    shown = (brand.logo_on(hex_of(pixels[order[int(share * len(order))]])) for share in (EXTREME, 1 - EXTREME))
    return next((one for one in shown if one and one is not logo), logo)
