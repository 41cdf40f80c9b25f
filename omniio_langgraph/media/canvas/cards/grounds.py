"""What lies behind a poster's words, and text colours that are sure to stand out from it."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from omniio_langgraph.media.canvas.cards.arrangement import Arrangement
from omniio_langgraph.media.canvas.cards.page import Page, Rect
from omniio_langgraph.media.canvas.cards.photos import Photo, enlarged
from omniio_langgraph.media.canvas.colour import contrast, hex_of, luminance_of, mix, oklch_of, readable, tone
from omniio_langgraph.media.canvas.theme import Theme, reversed_theme
from omniio_langgraph.media.image.pictures import flatten

_CLEAR = 8.0  # contrast of the main text with the worst of its ground; well above the minimum, as grounds are uneven
_RAMP = 24.0  # the longest run over which a photo darkens


def art_ground(art: Image.Image | None, page: Page, theme: Theme, *, procedural: bool) -> Image.Image:
    """The generated background, toned to this layout's colours."""
    plain = Image.new("RGB", page.pixels, theme.background)
    if art is None:
        return plain
    art = ImageOps.fit(flatten(art, theme.background), page.pixels, Image.Resampling.BILINEAR)
    if procedural:  # only its pattern is kept, since the layout may have turned the colours over
        pattern = ImageOps.autocontrast(art.convert("L"))
        pattern = ImageOps.invert(pattern) if np.asarray(art.resize((1, 1))).mean() > 128 else pattern
        lightness, chroma, hue = oklch_of(theme.background)  # a deeper shade of the paper: a red accent would blush
        shade = tone(lightness + (0.08 if theme.dark else -0.055), chroma * 1.2 + min(chroma * 1.5, 0.015), hue)
        return ImageOps.colorize(pattern, theme.background, shade)
    return Image.blend(art, plain, max(0.6, _veil(art, theme)))


def photo_ground(photo: Photo, form: Arrangement, behind: Rect, page: Page, theme: Theme) -> Image.Image:
    """The photo, shaded just enough where the words are, and wholly where it ends short of the page."""
    beyond = theme.surface if theme.dark else reversed_theme(theme).background
    ground = Image.new("RGB", page.pixels, beyond if form.name == "plaque" else theme.background)
    x, y, width, height = (round(length * page.unit) for length in behind)
    ground.paste(enlarged(photo.image, (width + 1, height + 1)), (x, y))
    if form.name == "plaque":
        return ground
    axis, forwards = int(form.side in ("top", "bottom")), form.side in ("top", "left")

    def edge(rect: Rect, far: bool) -> float:
        """Its distance along the way from the picture to the words."""
        position = rect[axis] + rect[axis + 2] * (far == forwards)
        return position if forwards else -position

    along = np.arange(page.pixels[axis]) / page.unit * (1 if forwards else -1)
    words, end = edge(form.words, False), edge(behind, True)
    start = max(edge(photo.subject_in(behind), True) - 3, words - _RAMP)
    veil = max(0.1 if form.ground else 0.35, _veil(_under(ground, form.words, page), theme))
    clearness = 1 - veil * _ease(along, start, words)
    if end < edge(page.rect, True):
        clearness *= 1 - _ease(along, max(start, end - _RAMP * 1.5), end)
    strip = (255 * (1 - clearness)).round().astype(np.uint8)
    mask = Image.fromarray(strip[:, None] if axis else strip[None]).resize(page.pixels, Image.Resampling.NEAREST)
    ground.paste(theme.background, mask=mask)
    return ground


def inked_for(ground: Image.Image, boxes: list[Rect], page: Page, theme: Theme) -> tuple[Theme, float]:
    """The theme with its text colours adjusted to this ground, and the least contrast that any of them has."""
    grounds = [theme.background, *(colour for box in boxes for colour in _extremes(_under(ground, box, page)))]
    ink, muted, accent = (readable(colour, *grounds) for colour in (theme.ink, theme.muted, theme.accent))
    least = min(contrast(colour, behind) for colour in (ink, muted, accent) for behind in grounds)
    return replace(theme, ink=ink, muted=muted, accent=accent, on_accent=readable(theme.on_accent, accent)), least


def _under(ground: Image.Image, box: Rect, page: Page) -> Image.Image:
    x, y, width, height = (round(length * page.unit) for length in box)
    return ground.crop((x, y, min(x + width, ground.width), min(y + height, ground.height)))


def _extremes(picture: Image.Image) -> list[str]:
    pixels = np.asarray(picture.resize((96, 96), Image.Resampling.BOX)).reshape(-1, 3)
    order, stray = np.argsort(luminance_of(pixels)), len(pixels) // 200
    return [hex_of(pixels[order[stray]]), hex_of(pixels[order[-stray]])]


def _veil(picture: Image.Image, theme: Theme) -> float:
    """The least opacity of the theme's background over the picture at which ink reads clearly."""
    extremes = _extremes(picture)
    for opacity in np.arange(0, 1, 0.04).tolist():
        if all(contrast(theme.ink, mix(colour, theme.background, opacity)) >= _CLEAR for colour in extremes):
            return float(opacity)
    return 1.0


def _ease(along: np.ndarray, start: float, end: float) -> np.ndarray:
    share = ((along - start) / max(end - start, 1e-3)).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))
