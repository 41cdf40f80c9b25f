"""Subtitles, drawn on the frames."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.canvas.colour import contrast, oklch_of, tone
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.canvas import Canvas
from omniio_langgraph.media.video.layers import Layer, cut_out
from omniio_langgraph.media.video.lettering import Page, set_block
from omniio_langgraph.media.video.planes import Planes
from omniio_langgraph.media.video.style import VideoStyle
from omniio_langgraph.media.video.subtitles import LINE_LETTERS, Cue, cues_of
from omniio_langgraph.text.alignment import gap_between

INK = "#101012"
LETTER_WIDTH = 0.53  # ems, on average. A cue of wider letters is set smaller
Obstacles = Sequence[tuple[str, Rect]]


@dataclass(frozen=True)
class Subtitles:
    speech: Sequence[Speech] = ()
    lit: bool = False  # each word is lit as it is said
    scale: float = 1  # of the type, against a composed video's
    cuts: Sequence[float] = ()  # rising times, at which a cue that has been said leaves

    @property
    def text(self) -> str:
        return " ".join(said.text for said in self.speech)


def _measures(canvas: Canvas, room: Rect, scale: float, *, lit: bool) -> tuple[float, int, int]:
    """The size of the type, the letters to a line and the lines. Lit words are large and few."""
    wanted = scale * ((5.2 if canvas.tall else 4.4) if lit else 3.9 if canvas.tall else 3.1)
    size = wanted * canvas.unit if lit else min(wanted * canvas.unit, room.height / 3.2)
    lines = 1 if lit and (canvas.wide or room.height < 3.2 * size) else 2
    letters = int((room.width / size - 1.2) / LETTER_WIDTH)
    return size, max(min(letters, 30 if lit else LINE_LETTERS), 8), lines


def plate_colours(theme: Theme) -> dict[str, str]:
    """A plate that carries white words over any picture, and the colour that lights a word on it."""
    plate = next((colour for colour in theme.brand if contrast(colour, "#ffffff") >= 10), INK)
    light = next((colour for colour in (*theme.brand, theme.accent) if contrast(colour, plate) >= 2.6), None)
    if light is None:
        _, chroma, hue = oklch_of(theme.accent)
        light = tone(0.8, max(chroma, 0.12) if chroma > 0.03 else 0, hue)
    return {"plate": plate, "light": light, "on_light": "#ffffff" if contrast(light, "#ffffff") >= 3.5 else INK}


class Subtitler:
    """Each cue stands in the first of the `rooms`, all of one size, where it covers nothing.

    A room that lies in the top half of the frame holds a cue at its head, and any other at its foot.
    """

    def __init__(self, subtitles: Subtitles, seconds: float, style: VideoStyle, rooms: Sequence[Rect]) -> None:
        self.style, self.rooms, self.lit = style, rooms, subtitles.lit
        self.bold = subtitles.scale > 1
        self.size, letters, lines = _measures(style.canvas, rooms[0], subtitles.scale, lit=self.lit)
        self.cues = cues_of(subtitles.speech, seconds, letters, lines, subtitles.cuts)
        self._shown: _Shown | None = None

    def draw(self, frame: Planes, time: float, view: object, obstacles: Callable[[], Obstacles]) -> str:
        """`obstacles` is asked at each new cue or `view`. Gives the name of what a cue covers, if no room is free."""
        number, covered = bisect_right(self.cues, time + 1e-6, key=lambda cue: cue.start) - 1, ""
        if number < 0 or time >= (cue := self.cues[number]).end:
            return covered
        shown = self._shown = self._shown if self._shown and self._shown.cue is cue else self._set(cue)
        if shown.view is not view:
            shown.view, (shown.drop, covered) = view, self._placed(shown.layer(0).place, obstacles())
        layer = shown.layer(time)
        replace(layer, top=layer.top + shown.drop).draw(frame, time)
        return covered

    def _placed(self, place: Rect, obstacles: Obstacles) -> tuple[int, str]:
        first, middle = self.rooms[0], self.style.canvas.size[1] / 2
        drops = [room.top - place.top if room.bottom < middle else room.top - first.top for room in self.rooms]
        places = [place._replace(top=place.top + drop) for drop in drops]
        covered = [next((name for name, taken in obstacles if taken.meets(one)), "") for one in places]
        chosen = covered.index("") if "" in covered else 0
        return 2 * round(drops[chosen] / 2), covered[chosen]

    def _set(self, cue: Cue) -> "_Shown":
        page = self._page(cue, lit=False)
        plain, corner = np.asarray(page.sheet.picture(page.scale).convert("RGBa")), page.corner_for(self.rooms[0])
        if not self.lit:
            return _Shown(cue, plain, plain, [], corner)
        lit = self._page(cue, lit=True)
        words = [node for node in lit.sheet.body.walk() if "word" in node.attributes.get("class", "").split()]
        boxes = [lit.in_frame(node.box) for node in words]
        return _Shown(cue, plain, np.asarray(lit.sheet.picture(lit.scale).convert("RGBa")), boxes, corner)

    def _page(self, cue: Cue, *, lit: bool) -> Page:
        style, texts = self.style, [[word.text for word in line] for line in cue.lines]
        lines = [list(zip(line, map(gap_between, line, [*line[1:], "。"]), strict=True)) for line in texts]
        data = {"rows": cue.rows, "lines": lines, "lit": lit, "bold": self.bold, "size": self.size / style.canvas.scale}
        preset, room = "lit-words" if self.lit else "subtitles", self.rooms[0]
        return set_block(
            preset, Scene(caption=cue.text), style, style.theme, room, **data, **plate_colours(style.theme)
        )


@dataclass
class _Shown:
    """A cue is drawn twice, with no word lit and with all, and each frame takes one word from the second."""

    cue: Cue
    plain: np.ndarray
    lit: np.ndarray
    boxes: list[Rect]
    corner: tuple[float, float]
    view: object = field(default_factory=object)
    drop: int = 0
    _layer: tuple[int, Layer] | None = None

    def layer(self, time: float) -> Layer:
        said = max(sum(word.start <= time + 1e-6 for word in self.cue.words[: len(self.boxes)]) - 1, 0)
        if not self._layer or self._layer[0] != said:
            pixels = self.plain.copy()
            for box in self.boxes[said : said + 1]:
                part = np.s_[max(round(box.top), 0) : round(box.bottom), max(round(box.left), 0) : round(box.right)]
                pixels[part] = self.lit[part]
            self._layer = said, cut_out(pixels, *self.corner)
        return self._layer[1]
