"""What every layout of a shot shares: its words, its camera, and the result."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.video.camera import Rect, film, push_in
from omniio_langgraph.media.video.canvas import Side
from omniio_langgraph.media.video.casting import Shot
from omniio_langgraph.media.video.layers import Layer
from omniio_langgraph.media.video.lettering import Page, set_block
from omniio_langgraph.media.video.planes import Planes, Size, picture_of
from omniio_langgraph.media.video.playing import Playing, settling_seconds
from omniio_langgraph.media.video.style import VideoStyle

OVERLAP = 0.3  # seconds for which a shot is also seen before its start and after its end
ARRIVAL = 0.4  # the most of a shot that a title may take to arrive
MOMENTS = (0.05, 0.5, 0.95)  # the shares of a shot at which its ground is looked at


@dataclass(frozen=True)
class Stage:
    """One shot, ready to be drawn at any time in the video."""

    ground: Callable[[float], Planes]  # gives planes that may be drawn on
    shades: Sequence[Layer] = ()
    pages: Sequence[tuple[Page, Playing]] = ()
    release: Callable[[], None] = lambda: None
    logo: Layer | None = None
    pointed: Sequence[tuple[str, Rect]] = ()  # its rings and arrows

    @property
    def taken(self) -> list[tuple[str, Rect]]:
        """What must not be covered, each with its name."""
        found = [one for page, playing in self.pages for one in page.taken(playing.corner)]
        return [*found, *self.pointed, *([("the logo", self.logo.place)] if self.logo else [])]

    def frame(self, time: float) -> Planes:
        frame = self.ground(time)
        layers: list[Layer | Playing | None] = [*self.shades, *(playing for _, playing in self.pages), self.logo]
        for layer in filter(None, layers):
            layer.draw(frame, time)
        return frame

    def close(self) -> None:
        for _, playing in self.pages:
            playing.close()
        self.release()

    def with_titles_in_place(self) -> "Stage":
        return replace(self, pages=[(page, one.settled() if one.is_title else one) for page, one in self.pages])

    def behind(self, shot: Shot, size: Size) -> Image.Image:
        """What lies under its pages, at all times."""
        bare = Stage(self.ground, self.shades)
        return mosaic([picture_of(bare.frame(shot.start + share * shot.seconds)) for share in MOMENTS], size)


def mosaic(moments: Sequence[Image.Image], size: Size) -> Image.Image:
    """Each pixel is that of one of them, so what stands out from this stands out from them all."""
    pixels = np.stack([np.asarray(one.resize(size, Image.Resampling.BILINEAR)) for one in moments])
    chosen = np.random.default_rng(0).integers(len(moments), size=(1, size[1], size[0], 1))
    return Image.fromarray(np.take_along_axis(pixels, chosen, 0)[0])


def words_at(shot: Shot, style: VideoStyle, theme: Theme, side: Side) -> tuple[Page | None, Rect, Rect]:
    """The words for one side of the frame, their place, and what is left for the picture."""
    canvas = style.canvas
    if not shot.has_words:
        return None, canvas.frame, canvas.frame
    place = "column" if side in ("left", "right") else "band"
    words = set_block("caption", shot.scene, style, theme, canvas.room_for_words(side), number=shot.number, place=place)
    return words, *canvas.divide(side, words.height)


def with_page(stage: Stage, page: Page, corner: tuple[float, float], shot: Shot, speed: float = 1) -> Stage:
    """Its animations play from the start of the shot."""
    playing = Playing(page.sheet, page.scale, corner, (shot.start - OVERLAP, shot.end + OVERLAP), shot.start, speed)
    return replace(stage, pages=[*stage.pages, (page, playing)])


def with_words(stage: Stage, words: Page | None, place: Rect, shot: Shot, leaves: float = math.inf) -> Stage:
    """Words arrive once their scene has, and stay through its later shots."""
    if words is None:
        return stage
    speed = max(1, settling_seconds(words.sheet) / (ARRIVAL * shot.seconds))
    *others, (_, playing) = with_page(stage, words, words.corner_for(place), shot, speed).pages
    playing = replace(playing, leaves=leaves, is_title=True)
    return replace(stage, pages=[*others, (words, playing if shot.opens else playing.settled())])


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
