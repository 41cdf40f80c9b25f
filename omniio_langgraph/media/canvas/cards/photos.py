"""A picture, with what a layout must know in order to show it well."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from omniio_langgraph.media.canvas.cards.page import Page, Rect
from omniio_langgraph.media.canvas.colour import contrast, hex_of, mix, oklab_of, oklch_of, rgb_of, tone
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.image.pictures import flatten, picture_bytes
from omniio_langgraph.media.image.subject import Box, is_cut_out, plain_ground, subject_box

ENLARGEMENT = 4.0  # past this a picture turns to mush, so its window shrinks instead
_SMOOTH_PIXELS = 1800  # a smaller picture is enlarged here, since typst's own filter is blocky
_GUTTER = 1.0
_WHITE = 246
_CALM = 0.06  # OKLab distance within which an edge is one colour
_INKABLE = 9  # the contrast that black or white must have with an edge for words to be set in its colour


@dataclass(frozen=True)
class Photo:
    image: Image.Image
    subject: Box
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
    def span(self) -> tuple[float, float]:
        return self.subject[2] - self.subject[0], self.subject[3] - self.subject[1]

    @property
    def loose(self) -> bool:
        """A cut-out or a thing on a plain backdrop, which suits a window of any shape."""
        return self.image.mode == "RGBA" or self.ground is not None

    @cached_property
    def calm_edges(self) -> list[str | None]:
        """Clockwise from the left: the colour of each edge that is even enough to be continued."""
        pixels, colours = self._thumbnail, list[str | None]()
        for strip in (pixels[:, :4], pixels[:4], pixels[:, -4:], pixels[-4:]):
            colour = np.median(strip, axis=(0, 1))
            even = np.quantile(np.linalg.norm(oklab_of(strip) - oklab_of(colour), axis=2), 0.75) < _CALM
            inkable = max(contrast(hex_of(colour), ink) for ink in ("#000000", "#ffffff")) >= _INKABLE
            colours.append(hex_of(colour) if even and inkable else None)
        return colours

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

    def widest(self, page: Page) -> float:
        return max(self.image.width * ENLARGEMENT / page.unit, 46 * min(self.ratio, 1))

    def gap_in(self, ratio: float) -> float:
        """The share of a window of this shape that stays empty if the subject is kept whole."""
        across, down = self.span
        return 0 if self.loose else max(0, 1 - min(ratio / across, self.ratio / down) / max(ratio, self.ratio))

    def window_in(self, zone: Rect, page: Page) -> Rect:
        """The most of the zone that the picture can fill without losing any of its subject."""
        if self.loose:
            return zone
        across, down = self.span
        width = min(zone.width / across, zone.height * self.ratio / down, self.widest(page))
        return zone.centred(min(zone.width, width), min(zone.height, width / self.ratio))

    def placed(self, window: Rect, page: Page) -> Rect:
        """Where the whole picture lies when it is seen through this window. Mirrors `window` in base.typ."""
        (left, top, _, _), (across, down) = self.subject, self.span
        fitting = min(window.width / across, window.height * self.ratio / down)
        cover = max(window.width, window.height * self.ratio)
        closer = min(fitting * 0.68, cover * 1.4, self.widest(page) / 2.5)  # moves in on a small, sharp subject
        width = min(fitting * 0.82, self.widest(page)) if self.loose else min(max(cover, closer), fitting)
        x, y = window.width / 2 - (left + across / 2) * width, window.height / 2 - (top + down / 2) * width / self.ratio
        if not self.loose:
            x, y = min(0, max(x, window.width - width)), min(0, max(y, window.height - width / self.ratio))
        return Rect(window.x + x, window.y + y, width, width / self.ratio)

    def subject_in(self, whole: Rect) -> Rect:
        (left, top, _, _), (across, down) = self.subject, self.span
        return Rect(
            whole.x + left * whole.width, whole.y + top * whole.height, across * whole.width, down * whole.height
        )

    def backdrop(self, theme: Theme) -> str:
        """What shows around a loose picture. A cut-out gets a tint against which it stands out."""
        if self.ground or self.image.mode == "RGB":
            return self.ground or theme.surface
        pixels = np.asarray(self.image.resize((48, 48), Image.Resampling.NEAREST)).reshape(-1, 4)
        own = hex_of(np.average(pixels[:, :3], axis=0, weights=pixels[:, 3] + 1e-6))
        tint = mix(theme.background, theme.accent, 0.16)
        return tint if contrast(own, tint) > 1.5 else theme.accent


def enlarged(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Resized, and sharpened by as much as enlarging has softened it."""
    factor = size[0] / image.width
    if factor > 1.5 and image.mode == "RGB":
        image = image.filter(ImageFilter.UnsharpMask(radius=0.8, percent=55, threshold=2))
    return image.resize(size, Image.Resampling.LANCZOS)


def embed(photos: Sequence[Photo], page: Page, theme: Theme) -> tuple[list[dict[str, Any]], dict[str, bytes]]:
    """What `window` in base.typ takes for each picture, and the files that it opens."""
    records, files = [], {}
    for number, photo in enumerate(photos):
        image, name = photo.image, f"photo-{number}"
        if (factor := min(ENLARGEMENT, _SMOOTH_PIXELS / max(image.size))) > 1:
            image = enlarged(image, (round(image.width * factor), round(image.height * factor)))
        files[name] = picture_bytes(image if photo.ground is None else _feathered(image))
        shape = {"ratio": photo.ratio, "subject": photo.subject, "widest": photo.widest(page), "loose": photo.loose}
        records.append({"file": name, "backdrop": photo.backdrop(theme), **shape})
    return records, files


def mosaic(photos: Sequence[Photo], zone: Rect) -> tuple[list[Rect], float]:
    """Rows or columns of windows that fill the zone, and how far they are from the pictures' own shapes (1 is not)."""
    options = []
    for turned in (False, True):
        ratios = [1 / photo.ratio if turned else photo.ratio for photo in photos]
        along, across = (zone.height, zone.width) if turned else (zone.width, zone.height)
        for count in range(len(photos)):
            for cuts in combinations(range(1, len(photos)), count):
                rows = [ratios[start:end] for start, end in pairwise((0, *cuts, len(photos)))]
                natural = sum(along / sum(row) for row in rows)
                cells, y = [], 0.0
                for row in rows:
                    x, height = 0.0, (across + _GUTTER) * along / sum(row) / natural
                    for ratio in row:
                        width = (along + _GUTTER) * ratio / sum(row)
                        cells.append((y, x, height, width) if turned else (x, y, width, height))
                        x += width
                    y += height
                areas = [cell[2] * cell[3] for cell in cells]
                strain = max(natural / across, across / natural)
                strain += sum(photo.gap_in(cell[2] / cell[3]) for photo, cell in zip(photos, cells, strict=True)) * 4
                options.append((strain * math.pow(max(areas) / min(areas), 0.1) + 0.1 * (areas[0] < max(areas)), cells))
    strain, cells = min(options)
    return [Rect(zone.x + x, zone.y + y, w, h).inset(0, 0, _GUTTER, _GUTTER) for x, y, w, h in cells], strain


def _feathered(image: Image.Image) -> Image.Image:
    """With its rim faded out, so that no seam shows where the backdrop is continued."""
    x, y = (np.minimum(np.arange(side), np.arange(side)[::-1]) / (side * 0.006) for side in image.size)
    faded = image.copy()
    faded.putalpha(Image.fromarray((np.minimum.outer(y, x).clip(0, 1) * 255).astype(np.uint8)))
    return faded
