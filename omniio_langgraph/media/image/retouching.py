"""A photo's levels, its plain border, and a logo or watermark over it."""

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageOps
from pydantic import BaseModel, ConfigDict, Field

from omniio_langgraph.config import Colour
from omniio_langgraph.media.image.marks import font_for
from omniio_langgraph.media.positions import Position

PLAIN = 14  # levels by which a border may differ from its corners, as a JPEG's does
WARMEST = 0.2  # the share of red that is added, and of blue that is taken
MOST_GAIN = 1.6  # of a channel in a white balance; more would be the subject's own colour


class Adjust(BaseModel):
    """A factor of 1 changes nothing."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    white_balance: bool = False
    auto_levels: bool = False
    warmth: float = Field(0, ge=-1, le=1)
    brightness: float = Field(1, gt=0, le=4)
    contrast: float = Field(1, gt=0, le=4)
    saturation: float = Field(1, ge=0, le=4)
    sharpness: float = Field(1, ge=0, le=4)


class Overlay(BaseModel):
    """Lengths are pixels, or shares of the picture's width."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    position: Position = "bottom-right"
    width: float | None = Field(None, gt=0)
    margin: float = Field(0.025, ge=0)
    opacity: float = Field(1, gt=0, le=1)
    text: str = Field("", max_length=200)
    colour: Colour = "#ffffff"


def adjusted(picture: Image.Image, adjust: Adjust) -> Image.Image:
    colours, gains = picture.convert("RGB"), np.array([1 + WARMEST * adjust.warmth, 1, 1 - WARMEST * adjust.warmth])
    if adjust.white_balance:  # the lightest tenth of it is taken for neutral
        pixels = np.asarray(picture.convert("RGBA").resize((128, 128), Image.Resampling.NEAREST), float).reshape(-1, 4)
        pixels = pixels[pixels[:, 3] == pixels[:, 3].max(), :3]
        white = pixels[pixels.sum(axis=1) >= np.quantile(pixels.sum(axis=1), 0.9)].mean(axis=0) + 1
        gains *= np.minimum(white.max() / white, MOST_GAIN)
    colours = colours.point(np.outer(gains, np.arange(256)).round().clip(0, 255).astype(int).ravel().tolist())
    if adjust.auto_levels:
        colours = ImageOps.autocontrast(colours, 0.5, preserve_tone=True)
    tools = (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color, ImageEnhance.Sharpness)
    for tool, factor in zip(
        tools, (adjust.brightness, adjust.contrast, adjust.saturation, adjust.sharpness), strict=True
    ):
        colours = colours if factor == 1 else tool(colours).enhance(factor)
    if picture.mode == "RGBA":
        colours.putalpha(picture.getchannel("A"))
    return colours


def within_border(picture: Image.Image) -> tuple[int, int, int, int]:
    """The part inside a border that is transparent, or of its corners' colour."""
    pixels = np.asarray(picture.convert("RGBa") if picture.mode == "RGBA" else picture)
    ground = np.median(pixels[[0, 0, -1, -1], [0, -1, 0, -1]], axis=0)
    differs = ((pixels > ground + PLAIN) | (pixels < ground - PLAIN)).any(axis=2)
    return Image.fromarray(differs).getbbox() or (0, 0, *picture.size)


def overlaid(picture: Image.Image, overlay: Overlay, logo: Image.Image | None) -> Image.Image:
    mark = logo.convert("RGBA") if logo else _lettering(overlay)
    usual = 0.5 if overlay.position == "middle" else 0.16 if logo else min(0.9, 0.045 * mark.width / mark.height)
    width, margin = (one * picture.width if one <= 1 else one for one in (overlay.width or usual, overlay.margin))
    margin = min(margin, min(picture.size) / 4)
    scale = min(min(width, picture.width - 2 * margin) / mark.width, (picture.height - 2 * margin) / mark.height)
    mark = mark.resize([max(1, round(side * scale)) for side in mark.size], Image.Resampling.LANCZOS)
    mark.putalpha(mark.getchannel("A").point(lambda alpha: round(alpha * overlay.opacity)))
    corner = []
    for room, start, end in (
        (picture.width - mark.width, "left", "right"),
        (picture.height - mark.height, "top", "bottom"),
    ):
        corner.append(
            round(margin if start in overlay.position else room - margin if end in overlay.position else room / 2)
        )
    (whole := picture.convert("RGBA")).alpha_composite(mark, (corner[0], corner[1]))
    return whole.convert(picture.mode)


def _lettering(overlay: Overlay) -> Image.Image:
    """With a thin dark edge, so that it shows on any photo."""
    text = " ".join(overlay.text.split())
    font = font_for(text, 160)
    mark = Image.new("RGBA", (round(font.getlength(text)) + 16, 220))
    ImageDraw.Draw(mark).text((8, 110), text, overlay.colour, font, "lm", stroke_width=4, stroke_fill=(0, 0, 0, 110))
    return mark
