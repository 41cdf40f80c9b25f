"""A picture, with what a preset must know in order to show it well."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from omniio_langgraph.media.canvas.colour import contrast, hex_of, mix, oklab_of, oklch_of, rgb_of, tone
from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.image.finishing import Bounds
from omniio_langgraph.media.image.pictures import flatten
from omniio_langgraph.media.image.subject import is_cut_out, plain_ground, subject_box

ENLARGEMENT = 2.7  # CSS pixels to one of the picture's. Past this it turns to mush, so its window shrinks instead
_LEAST_SIDE = 370  # a picture is shown at least this large, however soft
_WHITE = 246
_CALM = 0.06  # OKLab distance within which an edge is one colour
_INKABLE = 9  # the contrast that black or white must have with an edge for words to be set in its colour
_MARGIN, _KEPT = 0.03, 0.76  # what a subject's box has to spare; how much is kept of one that is already cut off


@dataclass(frozen=True)
class Photo:
    image: Image.Image
    subject: Bounds
    ground: str | None  # the colour of a plain backdrop, which may be continued past the edges

    @classmethod
    def of(cls, image: Image.Image) -> "Photo":
        if image.mode == "RGBA" and not is_cut_out(image):
            image = flatten(image)  # such as a screenshot with rounded corners
        ground = plain_ground(image) if image.mode == "RGB" else None
        return cls(image, subject_box(image), hex_of(ground) if ground else None)

    @property
    def ratio(self) -> float:
        return self.image.width / self.image.height

    @property
    def loose(self) -> bool:
        """A cut-out or a thing on a plain backdrop, which suits a window of any shape."""
        return self.image.mode == "RGBA" or self.ground is not None

    @property
    def core(self) -> Bounds:
        """What no crop may take. A subject that runs off the photo's foot, as a portrait does, can lose more there."""
        left, top, right, bottom = self.subject
        if self.loose:
            return self.subject
        across, down = (min(_MARGIN, length / 10) for length in (right - left, bottom - top))
        foot = top + (bottom - top) * _KEPT if bottom > 0.99 else bottom - down
        return left + across, top + down * (top > 0.02), right - across, foot

    @property
    def widest(self) -> float:
        return max(self.image.width * ENLARGEMENT, _LEAST_SIDE * min(self.ratio, 1))

    @cached_property
    def sky(self) -> str | None:
        """The colour of its top edge, if that is even enough to be continued under words."""
        strip = self._thumbnail[:4]
        colour = np.median(strip, axis=(0, 1))
        even = np.quantile(np.linalg.norm(oklab_of(strip) - oklab_of(colour), axis=2), 0.75) < _CALM
        inkable = max(contrast(hex_of(colour), ink) for ink in ("#000000", "#ffffff")) >= _INKABLE
        return hex_of(colour) if even and inkable and not self.loose else None

    @property
    def is_night(self) -> bool:
        return bool(np.median(self._thumbnail.max(axis=2)) < 40)

    @cached_property
    def _thumbnail(self) -> np.ndarray:
        return np.asarray(self.image.resize((48, 48), Image.Resampling.BOX).convert("RGB"))

    def on_paper(self, theme: Theme) -> "Photo":
        """A shot on white, as if printed on paper of the theme's tint, so that the page is not left blank."""
        if not self.ground or min(rgb_of(self.ground)) < _WHITE:
            return self
        _, chroma, hue = oklch_of(theme.accent)
        paper = rgb_of(tone(0.965, min(chroma / 5, 0.009), 78 if hue < 115 else hue))  # faint: it tints the product too
        printed = ImageChops.multiply(self.image, Image.new("RGB", self.image.size, paper))
        return replace(self, image=printed, ground=hex_of(np.multiply(rgb_of(self.ground), paper) / 255))

    def backdrop(self, theme: Theme) -> str:
        """What shows around it. A cut-out gets a tint against which it stands out."""
        if self.image.mode == "RGB":
            return self.ground or theme.surface
        pixels = np.asarray(self.image.resize((48, 48), Image.Resampling.NEAREST)).reshape(-1, 4)
        own = hex_of(np.average(pixels[:, :3], axis=0, weights=pixels[:, 3] + 1e-6))
        tint = mix(theme.background, theme.accent, 0.16)
        return tint if contrast(own, tint) > 1.5 else theme.accent

    def window_in(self, width: float, height: float) -> tuple[float, float]:
        """The most of this room that it can fill without losing any of its core."""
        whole = min(self._fitting(width, height, self.core), self.widest)
        return (width, height) if self.loose else (min(width, whole), min(height, whole / self.ratio))

    def placed(self, width: float, height: float) -> Box:
        """Where the whole picture lies when it is seen through a window of this size."""
        fitting, cover = self._fitting(width, height, self.subject), max(width, height * self.ratio)
        if self.loose:
            wide = min(fitting * 0.84, self.widest)
        elif min(self._fitting(width, height, self.core), self.widest) < cover * 0.93:  # or a sliver would show
            wide = min(self._fitting(width, height, self.core), self.widest)
        else:
            wide = max(cover, min(fitting * 0.68, cover * 1.4, self.widest / 2.5))  # moves in on a small, sharp subject
        tall, (x, y) = wide / self.ratio, (self._offset(0, width, wide), self._offset(1, height, wide / self.ratio))
        is_standing = (
            self.loose and self.subject[3] == 1 and self.subject[1] > 0
        )  # a portrait's cut edge must be hidden
        return Box(x, height - tall if is_standing else y, wide, tall)

    def seen(self, place: Box, size: tuple[int, int]) -> Image.Image:
        """A window of this size, on the picture lying there. All in pixels."""
        image, zoom = self.image, place.width / self.image.width
        left, top = max(round(place.x), 0), max(round(place.y), 0)
        right, bottom = max(min(round(place.right), size[0]), left + 1), max(min(round(place.bottom), size[1]), top + 1)
        if zoom > 1.5 and image.mode == "RGB":  # by as much as enlarging will soften it
            image = image.filter(ImageFilter.UnsharpMask(radius=0.8, percent=55, threshold=2))
        edges = np.array([left - place.x, top - place.y, right - place.x, bottom - place.y]) / zoom
        crop = tuple(edges.clip(0, image.size * 2).tolist())
        part = image.resize((right - left, bottom - top), Image.Resampling.LANCZOS, crop)
        if part.size == size:
            return part
        window = Image.new("RGB", size, self.ground) if self.ground else Image.new("RGBA", size)
        window.paste(part, (left, top), _feather(part.size) if self.ground else None)
        return window

    def _fitting(self, width: float, height: float, kept: Bounds) -> float:
        return min(width / (kept[2] - kept[0]), height * self.ratio / (kept[3] - kept[1]))

    def _offset(self, axis: int, room: float, length: float) -> float:
        """Centred on the subject, as far as the core and the picture's own edges allow."""
        centred = room / 2 - (self.subject[axis] + self.subject[axis + 2]) / 2 * length
        if self.loose or length < room:
            return centred if self.loose else (room - length) / 2
        return min(0, max(centred, -self.core[axis] * length, room - length))


def _feather(size: tuple[int, int]) -> Image.Image:
    """Fades a rim out, so that no seam shows where the backdrop is continued."""
    x, y = (np.minimum(np.arange(side), np.arange(side)[::-1]) / (side * 0.006) for side in size)
    return Image.fromarray((np.minimum.outer(y, x).clip(0, 1) * 255).astype(np.uint8))
