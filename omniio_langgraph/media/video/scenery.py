"""What stands behind and around a picture: backdrops, mounts and the shade under words."""

import math
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from omniio_langgraph.media.canvas.colour import READABLE, luminance_of, mix, oklch_of, rgb_of, tone
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.canvas import Canvas, Side
from omniio_langgraph.media.video.layers import Layer, masked
from omniio_langgraph.media.video.planes import Pixels, Size, even, planes_of, solid

SHADE = 0.86  # opacity under words: enough for the reversed theme's quiet text over pure white
_SKETCH = 64  # pixels across which soft things are worked out
_CORNERS = ((0.94, 0.06), (0.03, 0.98), (0.97, 0.94), (0.03, 0.02))


def backdrop(theme: Theme, size: Size, art: Image.Image | None, variant: int, *, procedural: bool) -> Image.Image:
    """The campaign's art, toned as on its poster, or else rings in the theme. Calm enough to be written on anywhere."""
    if art is None:
        return _rings(theme, size, variant)
    art = ImageOps.fit(ImageOps.mirror(art) if variant % 2 else art, size, Image.Resampling.BILINEAR)
    return _calmed(_toned(art, theme), theme, 0) if procedural else _calmed(art, theme, 0.6)


def haze(picture: Image.Image, theme: Theme, size: Size) -> Image.Image:
    """The picture's own colours, out of focus, to fill a frame of another shape."""
    sketch = ImageOps.fit(picture, (_SKETCH, max(1, round(_SKETCH * size[1] / size[0]))), Image.Resampling.BOX)
    soft = Image.fromarray(cv2.GaussianBlur(np.asarray(sketch), (0, 0), _SKETCH / 16))
    return _calmed(soft, theme, 0.55).resize(size, Image.Resampling.BICUBIC)


def rounded(size: Size, radius: float) -> Image.Image:
    """A mask with smooth corners."""
    large = Image.new("L", (size[0] * 3, size[1] * 3))
    ImageDraw.Draw(large).rounded_rectangle((0, 0, large.width - 1, large.height - 1), round(radius * 3), fill=255)
    return large.reduce(3)


def cast_shadow(ground: Image.Image, place: Rect, unit: float) -> None:
    step = max(1, round(unit / 2))
    sketch = np.zeros((ground.height // step + 1, ground.width // step + 1), np.uint8)
    left, top, right, bottom = (
        round(edge / step)
        for edge in (place.left + unit, place.top + 2.5 * unit, place.right - unit, place.bottom + 1.2 * unit)
    )
    sketch[max(top, 0) : bottom, max(left, 0) : right] = 85
    soft = Image.fromarray(cv2.GaussianBlur(sketch, (0, 0), 2 * unit / step))
    ground.paste("#000000", mask=soft.resize(ground.size, Image.Resampling.BILINEAR))


def shade(theme: Theme, canvas: Canvas, side: Side, words: Rect, leaves: float = math.inf) -> Layer:
    """The theme's ground, nearly solid under the words and melting into the picture."""
    (width, height), upright, run = canvas.size, side in ("top", "bottom"), 26 * canvas.unit
    full = {"top": words.bottom, "bottom": height - words.top, "left": words.right, "right": width - words.left}[side]
    depth = min(even(full + run), height if upright else width)
    ramp = np.clip((full + run - 4 * canvas.unit - np.arange(depth)) / run, 0, 1)
    alpha = _faded(ramp, SHADE, side, canvas.size)
    left, top = (width - depth) * (side == "right"), (height - depth) * (side == "bottom")
    layer = masked(solid(theme.background, (alpha.shape[1], alpha.shape[0])), alpha, left, top)
    return replace(layer, leaves=leaves)


def melt(panel: Image.Image, window: Rect, side: Side, depth: int) -> Layer:
    """The panel, reaching this far into the picture's window and fading as it goes."""
    left = window.right - depth if side == "right" else window.left
    top = window.bottom - depth if side == "bottom" else window.top
    upright = side in ("top", "bottom")
    strip = Rect(left, top, window.width, depth) if upright else Rect(left, top, depth, window.height)
    alpha = _faded(np.linspace(1, 0, depth), 1, side, strip.size)
    return masked(planes_of(panel.crop((left, top, strip.right, strip.bottom))), alpha, left, top)


def _faded(ramp: Pixels, opacity: float, side: Side, size: Size) -> Pixels:
    """An eased ramp that runs inwards from one side."""
    eased = (255 * opacity * ramp**2 * (3 - 2 * ramp)).astype(np.uint8)[:: 1 if side in ("top", "left") else -1]
    return np.tile(eased[:, None], (1, size[0])) if side in ("top", "bottom") else np.tile(eased, (size[1], 1))


def _toned(art: Image.Image, theme: Theme) -> Image.Image:
    """Only its pattern, in a deeper shade of the ground, since a scene may have turned the colours over."""
    pattern = ImageOps.autocontrast(art.convert("L"))
    pattern = ImageOps.invert(pattern) if np.asarray(art.resize((1, 1))).mean() > 128 else pattern
    lightness, chroma, hue = oklch_of(theme.background)
    deeper = tone(lightness + (0.08 if theme.dark else -0.055), chroma * 1.2 + min(chroma * 1.5, 0.015), hue)
    return ImageOps.colorize(pattern, theme.background, deeper)


def _calmed(art: Image.Image, theme: Theme, least: float) -> Image.Image:
    """Mixed with the theme's ground until its quietest text can be read on every part."""
    sketch = np.asarray(art.resize((_SKETCH, _SKETCH), Image.Resampling.BOX), float)
    ink = luminance_of(rgb_of(theme.muted)) + 0.05
    for share in np.linspace(least, 1, 11).tolist():
        under = luminance_of(sketch * (1 - share) + np.multiply(rgb_of(theme.background), share)) + 0.05
        if (ink / under if theme.dark else under / ink).min() >= READABLE:
            break
    return Image.blend(art, Image.new("RGB", art.size, theme.background), share)


def _rings(theme: Theme, size: Size, variant: int) -> Image.Image:
    pixels = np.asarray(Image.new("RGB", size, theme.background)).copy()
    reach = (size[0] * size[1]) ** 0.5

    def circle(corner: int, radius: float, strength: float, thickness: int) -> None:
        x, y = _CORNERS[corner % 4]
        centre, colour = (round(x * size[0]), round(y * size[1])), mix(theme.background, theme.accent, strength)
        cv2.circle(pixels, centre, round(radius * reach), rgb_of(colour), thickness, cv2.LINE_AA)

    for radius, strength in ((0.5, 0.04), (0.37, 0.08), (0.24, 0.13)):
        circle(variant, radius, strength, cv2.FILLED)
    for radius in (0.08, 0.12, 0.16):
        circle(variant ^ 1, radius, 0.16, max(1, round(reach / 500)))
    return _calmed(Image.fromarray(pixels), theme, 0)
