"""What every layout of a shot shares: the look of the film, its words, and the result."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from PIL import Image

from omniio_langgraph.media.canvas.cards.page import ROUNDNESS
from omniio_langgraph.media.canvas.theme import Theme, reversed_theme
from omniio_langgraph.media.video.camera import Rect, film, push_in
from omniio_langgraph.media.video.canvas import Canvas, Side
from omniio_langgraph.media.video.casting import Shot
from omniio_langgraph.media.video.layers import Layer
from omniio_langgraph.media.video.lettering import Words, set_words
from omniio_langgraph.media.video.planes import Planes
from omniio_langgraph.media.video.scenery import backdrop, haze

OVERLAP = 0.3  # seconds for which a shot is also seen before its start and after its end
TITLE, HEADLINE, CAPTION = 7.0, 8.8, 3.7  # type sizes, in the canvas's units
ON_A_PHONE = 1.18  # type is this much larger in a tall frame, which is seen small
BOOK_FACES = {"EB Garamond": 1.14}  # faces that look small for their size


@dataclass(frozen=True)
class VideoStyle:
    canvas: Canvas
    theme: Theme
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


@dataclass(frozen=True)
class Stage:
    """One shot, ready to be drawn at any time in the video."""

    ground: Callable[[float], Planes]  # gives planes that may be drawn on
    layers: Sequence[Layer] = ()
    words: Words | None = None
    close: Callable[[], None] = lambda: None

    def frame(self, time: float) -> Planes:
        frame = self.ground(time)
        for layer in self.layers:
            layer.draw(frame, time)
        return frame

    def with_words_in_place(self) -> "Stage":
        return replace(
            self, layers=[replace(layer, enters=-math.inf) if layer.rise else layer for layer in self.layers]
        )

    def without_words_from(self, time: float) -> "Stage":
        layers = [replace(layer, leaves=min(layer.leaves, time)) if layer.rise else layer for layer in self.layers]
        return replace(self, layers=layers)


def words_for(
    shot: Shot, style: VideoStyle, theme: Theme, room: Rect, size: float, *, centred: bool = False
) -> Words | None:
    if not shot.has_words:
        return None
    unit = style.canvas.unit
    scale = unit * (ON_A_PHONE if style.canvas.tall else 1)
    size *= scale * BOOK_FACES.get(theme.heading_font, 1)
    return set_words(shot.scene, theme, room, size, CAPTION * scale, 2 * style.corner, centred=centred)


def words_at(shot: Shot, style: VideoStyle, theme: Theme, side: Side) -> tuple[Words | None, Rect, Rect]:
    """The words for one side of the frame, their place, and what is left for the picture."""
    canvas = style.canvas
    size = (TITLE if shot.number else HEADLINE) * (0.85 if canvas.wide and side in ("top", "bottom") else 1)
    if words := words_for(shot, style, theme, canvas.room_for_words(side), size):
        return words, *canvas.divide(side, words.height)
    return None, canvas.frame, canvas.frame


def arriving(words: Words | None, place: Rect, shot: Shot, leaves: float = math.inf) -> list[Layer]:
    """Words arrive once their scene has, and stay through its later shots."""
    if words is None:
        return []
    takes = min(0.6, shot.seconds / 4)
    enters = shot.start + (0.08 if shot.start else 0) if shot.opens else -math.inf
    return words.layers(place.left, place.top, enters, leaves, takes)


def paced(view_at: Callable[[float], Planes], shot: Shot, *, backwards: bool = False) -> Callable[[float], Planes]:
    """A camera move that lasts for as long as the shot is seen."""

    def at(time: float) -> Planes:
        share = (time - shot.start + OVERLAP) / (shot.seconds + 2 * OVERLAP)
        return view_at(1 - share if backwards else share)

    return at


def zoom_for(shot: Shot) -> float:
    return 1 + min(0.16, 0.03 + 0.022 * shot.seconds)


def drifting(ground: Image.Image, shot: Shot) -> Callable[[float], Planes]:
    """A backdrop has little detail, so it moves further than a photograph to be seen moving."""
    move = push_in(ground.size, 1 + min(0.6, 0.05 * shot.seconds + 0.03), (0.4, 0.6))
    return paced(film(ground, move, ground.size), shot, backwards=shot.number % 2 == 1)


def with_words(stage: Stage, words: Words | None, place: Rect, shot: Shot) -> Stage:
    return replace(stage, layers=[*stage.layers, *arriving(words, place, shot)], words=words)
