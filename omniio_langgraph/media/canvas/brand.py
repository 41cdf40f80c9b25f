"""A user's colours, logo and fonts, and keeping the logo legible on any ground."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageDraw

from omniio_langgraph.media.canvas.colour import luminance_of, rgb_of
from omniio_langgraph.media.canvas.theme import Theme, on_ground, reversed_theme

LOGO_CONTRAST = 2.2  # a mark, unlike a letter, can be told at less than 3 to 1
_LOST = 0.2  # the share of a logo that may sink into its ground before it gets a plate


@dataclass(frozen=True)
class Brand:
    colours: tuple[str, ...] = ()  # hex, the main one first
    logo: Image.Image | None = None
    fonts: tuple[str, ...] = ()  # families, as `add_fonts` names them: for headings, then for text

    def logo_on(self, ground: str) -> Image.Image | None:
        """The logo as it is, or on a rounded plate where it would not stand out from this colour."""
        if self.logo is None or not self.is_lost_on(ground):
            return self.logo
        plate = min(("#ffffff", "#15171a"), key=self._lost_on)
        margin = round(min(self.logo.size) * 0.28)
        size = self.logo.width + 2 * margin, self.logo.height + 2 * margin
        mask = Image.new("L", (size[0] * 2, size[1] * 2))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), margin * 2, 255)
        backed = Image.new("RGBA", size, plate)
        backed.alpha_composite(self.logo.convert("RGBA"), (margin, margin))
        backed.putalpha(mask.resize(size, Image.Resampling.LANCZOS))
        return backed

    def is_lost_on(self, ground: str) -> bool:
        return self._lost_on(ground) > _LOST

    def logo_in(self, colour: str) -> Image.Image:
        """In one colour. Its white parts, or the ground of one that is a plate, are knocked out, to keep its detail."""
        assert self.logo
        pixels = np.asarray(self.logo.convert("RGBA"), np.float32)
        solid = pixels[pixels[..., 3] > 200, :3]
        is_plate = len(solid) > pixels[..., 3].size * 0.9
        paper = np.median(solid, axis=0) if is_plate else 255
        inked = ((np.abs(pixels[..., :3] - paper).max(axis=2) - 40) / 50).clip(0, 1) * pixels[..., 3]
        is_plain = inked.sum() < pixels[..., 3].sum() * (0.01 if is_plate else 0.3)
        flat = Image.new("RGBA", self.logo.size, colour)
        flat.putalpha(Image.fromarray((pixels[..., 3] if is_plain else inked).astype(np.uint8)))
        return flat

    def _lost_on(self, ground: str) -> float:
        """The share of the logo's ink that is too near the ground. An opaque one brings its own."""
        if self.logo is None or self.logo.mode != "RGBA":
            return 0
        pixels = np.asarray(self.logo.resize((96, 96), Image.Resampling.NEAREST)).reshape(-1, 4)
        ink, behind = luminance_of(pixels[pixels[:, 3] > 200, :3]) + 0.05, luminance_of(rgb_of(ground)) + 0.05
        lost = float((np.maximum(ink / behind, behind / ink) < LOGO_CONTRAST).mean()) if len(ink) else 0
        is_badge = len(ink) > 0.93 * len(pixels) and lost < 0.97  # its plate may merge, and its lettering still reads
        return 0 if is_badge else lost


def trimmed_logo(picture: Image.Image) -> Image.Image:
    """Without its transparent margin, so that it lines up with the words."""
    return picture.crop(picture.getchannel("A").getbbox()) if picture.mode == "RGBA" else picture


def branded(theme: Theme, brand: Brand) -> Theme:
    """Text takes the brand colour that reads best on the ground. Shapes and charts take them all, exactly."""
    if brand.fonts:
        theme = replace(theme, heading_font=brand.fonts[0], body_font=brand.fonts[-1])
    if not brand.colours:
        return theme
    theme = on_ground(replace(theme, brand=brand.colours), theme.background)
    return reversed_theme(replace(theme, dark=False)) if theme.dark else theme
