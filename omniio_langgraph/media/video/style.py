"""The look of a film, which all its shots share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image

from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.presets import Presets
from omniio_langgraph.media.canvas.theme import ROUNDNESS, Theme, reversed_theme
from omniio_langgraph.media.video.canvas import Canvas, Side
from omniio_langgraph.media.video.casting import Shot
from omniio_langgraph.media.video.scenery import backdrop, haze


@dataclass(frozen=True)
class VideoStyle:
    canvas: Canvas
    theme: Theme
    presets: Presets
    brand: Brand = field(default_factory=Brand)
    pictures: Mapping[str, Image.Image] = field(default_factory=dict)  # by each name that a page may give them
    css: str = ""  # shared by the written scenes
    art: Image.Image | None = None
    take: int = 1
    procedural: bool = True  # the art is one of our own patterns
    keep_background: bool = False  # the user chose light, dark or a background colour, so no scene may change it

    @cached_property
    def deep(self) -> Theme:
        return self.theme if self.keep_background else reversed_theme(self.theme)

    @property
    def corner(self) -> float:
        """In pixels, as round as on the theme's posters."""
        return ROUNDNESS.get(self.theme.mood, 0.0) * self.canvas.unit

    def side_and_theme(self, shot: Shot) -> tuple[Side, Theme]:
        """Where a panel of words stands, and its colours: the same through a scene, deep at first, like a poster."""
        beat = shot.number + self.take - 1
        sides: tuple[Side, Side] = ("left", "right") if self.canvas.wide else ("bottom", "top")
        return sides[beat % 2 if self.canvas.wide else beat % 3 == 2], self.theme if beat % 3 == 2 else self.deep

    def backdrop(self, theme: Theme, shot: Shot, picture: Image.Image | None = None) -> Image.Image:
        if picture and theme.dark and not self.art:  # on a light ground a photograph's haze looks like a stain
            return haze(picture, theme, self.canvas.size)
        return backdrop(theme, self.canvas.size, self.art, shot.number + self.take - 1, procedural=self.procedural)
