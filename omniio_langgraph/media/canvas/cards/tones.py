"""Colours for shapes, and a generated background toned to a theme."""

import numpy as np
from PIL import Image, ImageOps

from omniio_langgraph.media.canvas.colour import contrast, hue_gap, mix, oklch_of, tone
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.image.pictures import flatten

_VEIL = 0.86  # of the ground's colour over a real picture, at which small words still read


def tones_of(theme: Theme) -> dict[str, str]:
    """No words are set on these. A brand's own colours are kept exactly."""
    _, chroma, hue = oklch_of(theme.brand[0] if theme.brand else theme.accent)
    golden, warm, ground = hue_gap(hue, 85) < 30, hue_gap(hue, 45) < 70, oklch_of(theme.background)
    deep = tone(0.38, chroma * 0.8, hue)
    if golden:  # a deep yellow is mud, so the depth comes from the ground or the ink
        deep = tone(ground.lightness + 0.1, ground.chroma * 1.2, ground.hue) if theme.dark else theme.ink
    tones = {
        "deep": deep,
        "strong": tone(0.68 if golden else 0.58, chroma * 1.15, hue - 8 * golden),
        "pale": tone(0.92, min(chroma * 0.35, 0.04), 75 if warm else hue),
        "companion": tone(0.82, min(chroma * 1.3, 0.13), 85),
    }
    if theme.mood == "playful" and not theme.brand and chroma > 0.05:
        tones["deep"], tones["strong"] = tone(0.62, 0.14, (hue + 215) % 360), tone(0.66 + 0.08 * golden, 0.21, hue)
        tones["pale"], tones["companion"] = tone(0.95, 0.03, hue), tone(0.88, 0.17, 95)
    if theme.brand:
        main, *others = theme.brand
        tones["companion"] = tone(0.76, chroma * 0.8, hue)
        places = ("deep", "strong") if oklch_of(main).lightness < 0.5 else ("strong", "deep")
        tones |= zip((*places, "companion"), (main, *others), strict=False)
    lost = [name for name, colour in tones.items() if contrast(colour, theme.background) < 1.15 and theme.dark]
    tones |= {name: mix(tones[name], "#ffffff", 0.18) for name in lost}
    return tones | {"rule": mix(theme.background, theme.ink, 0.18), "glow": _shade(theme)}


def toned(art: Image.Image, size: tuple[int, int], theme: Theme, *, procedural: bool) -> Image.Image:
    """Quiet enough to lie behind words."""
    art = ImageOps.fit(flatten(art, theme.background), size, Image.Resampling.BILINEAR)
    if not procedural:
        return Image.blend(art, Image.new("RGB", size, theme.background), _VEIL)
    pattern = ImageOps.autocontrast(art.convert("L"))  # only this is kept, since a preset may turn the colours over
    pattern = ImageOps.invert(pattern) if np.asarray(art.resize((1, 1))).mean() > 128 else pattern
    return ImageOps.colorize(pattern, theme.background, _shade(theme))


def _shade(theme: Theme) -> str:
    """A deeper shade of the paper, on which the theme's text colours still read."""
    if theme.mood == "playful" and not theme.dark:
        return mix(theme.background, theme.accent, 0.05)
    return theme.surface
