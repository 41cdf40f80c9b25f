"""Layouts for a still. Each keeps the subject whole and clear of the words, or gives None if it cannot."""

import math
from collections.abc import Callable
from functools import partial

from PIL import Image

from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.image.subject import WHOLE, Box, crop_around
from omniio_langgraph.media.video.camera import CLOSEST, Move, Rect, film, find_move, push_in
from omniio_langgraph.media.video.canvas import Side, contained
from omniio_langgraph.media.video.casting import Shot
from omniio_langgraph.media.video.layers import paste
from omniio_langgraph.media.video.material import Still
from omniio_langgraph.media.video.planes import Planes, Size, even, planes_of
from omniio_langgraph.media.video.scenery import cast_shadow, melt, rounded, shade
from omniio_langgraph.media.video.stage import Stage, paced, with_words, words_at, zoom_for
from omniio_langgraph.media.video.style import VideoStyle

Layout = Callable[[], Stage | None]

MOST_ENLARGED_MOUNTED = 4.0  # a tiny picture is shown small rather than as a blur
MOUNT_ZOOM = 1.05
MARGINS = (1.0, 0.03, 0.25)  # around the subject of a mounted picture, as a share of its size, by turn
PANEL_GROWTH = (0.0, 0.07, 0.14, 0.21, 0.28)
MELT = 20  # the canvas's units over which a photograph fades into a deep panel, where its subject leaves room
RUNS_OFF = 0.07  # more of a subject may be lost at an edge where the photograph already cuts it
SLACK = 0.03  # the margin that comes with a subject's box, which a crop may use up


def stage_still(shot: Shot, style: VideoStyle, still: Still) -> Stage:
    """The first layout that suits. The order turns with each return to a picture, and with the take."""
    turn = shot.visit + style.take - 1
    side, theme = style.side_and_theme(shot)
    close = shot.scene.framing == "close" or turn % 3 == 1
    whole = still.whole or shot.scene.framing == "whole"
    overs: tuple[Side, ...] = ("bottom", "left", "right") if style.canvas.wide else ("bottom", "top")
    filled: list[Layout] = [partial(_filling, shot, style, still, over, close) for over in overs]
    beside: list[Layout] = [partial(_beside, shot, style, still, side, theme, close)]
    if whole:
        layouts = beside if still.ground and still.whole else []
    elif still.ground or shot.steady:
        layouts = beside if turn % 3 != 2 else []
    elif shot.has_words:
        layouts = [filled + beside, beside, []][turn % 3]
    else:
        layouts = filled[:1]
    margin = None if whole else MARGINS[1 if close else turn % 3]
    stages = (layout() for layout in layouts)
    return next(filter(None, stages), None) or _mounted(shot, style, still, side, theme, margin)


def still_behind(shot: Shot, style: VideoStyle, still: Still) -> Stage:
    """Under a written page it fills the frame, unless it must be seen whole."""
    size = style.canvas.size
    if still.whole or shot.scene.framing == "whole":
        return _mounted(shot, style, still, "left", style.theme, None)
    if move := _move(still, size, WHOLE, shot, shot.scene.framing == "close"):
        return Stage(paced(film(still.picture, move, size), shot))
    picture = still.picture.crop(crop_around(still.picture.size, still.subject, size[0] / size[1]))
    return Stage(paced(film(picture, push_in(picture.size, zoom_for(shot)), size), shot))


def mount(ground: Image.Image, picture: Image.Image, place: Rect, style: VideoStyle) -> None:
    cast_shadow(ground, place, style.canvas.unit)
    sized = picture.resize(place.size, Image.Resampling.LANCZOS, reducing_gap=2)
    ground.paste(sized, (round(place.left), round(place.top)), rounded(place.size, style.corner))


def around_subject(still: Still, ratio: float, margin: float) -> Image.Image:
    """Cropped to the subject and a margin, and towards this shape as far as the subject allows."""
    (width, height), (left, top, right, bottom) = still.picture.size, still.subject
    across, down = (right - left) * width, (bottom - top) * height
    wanted = max(max(across, down * ratio) * (1 + 2 * margin), min(width, height * ratio) / CLOSEST)
    across, down = (
        min(width, max(across, min(wanted, height * ratio))),
        min(height, max(down, min(wanted, width) / ratio)),
    )
    x = min(max((left + right) / 2 * width - across / 2, 0), width - across)
    y = min(max((top + bottom) / 2 * height - down / 2, 0), height - down)
    return still.picture.crop((int(x), int(y), math.ceil(x + across), math.ceil(y + down)))


def approaching(ground: Image.Image, place: Rect, shot: Shot, zoom: float) -> Callable[[float], Planes]:
    """The camera nears a mounted picture."""
    centre = (place.left + place.width / 2) / ground.width, (place.top + place.height / 2) / ground.height
    return paced(film(ground, push_in(ground.size, zoom, centre), ground.size), shot, backwards=shot.visit % 2 == 1)


def _filling(shot: Shot, style: VideoStyle, still: Still, side: Side, close: bool) -> Stage | None:
    """The picture fills the frame, with the words on a shade."""
    words, place, rest = words_at(shot, style, style.deep, side)
    width, height = size = style.canvas.size
    clear = (rest.left / width, rest.top / height, rest.right / width, rest.bottom / height)
    if not (move := _move(still, size, clear, shot, close)):
        return None
    ground = paced(film(still.picture, move, size), shot, backwards=(shot.number + shot.visit // 2) % 2 == 1)
    shades = [shade(style.deep, style.canvas, side, place)] if words else []
    return with_words(Stage(ground, shades), words, place, shot)


def _beside(shot: Shot, style: VideoStyle, still: Still, side: Side, theme: Theme, close: bool) -> Stage | None:
    """The picture runs to three edges, with the words on a panel."""
    words, place, window = words_at(shot, style, theme, side)
    if still.ground:
        picture = _extended(still, window, style, close)
        move: Move | None = push_in(picture.size, MOUNT_ZOOM if still.whole else min(zoom_for(shot), 1.1))
    else:
        picture = still.picture
        # The panel grows until the window is of a shape that holds the subject.
        for growth in PANEL_GROWTH if words and not shot.steady else PANEL_GROWTH[:1]:
            grown = style.canvas.grown(side, place, window, growth)
            if move := _move(still, grown[1].size, WHOLE, shot, close):
                place, window = grown
                break
    if not move:
        return None
    view = paced(film(picture, move, window.size), shot, backwards=shot.number % 2 == 1)
    backdrop = style.backdrop(theme, shot)
    panel, depth = planes_of(backdrop), even(min(MELT * style.canvas.unit, 1.3 * _clearance(still, move, window, side)))
    soft = words and theme.dark and not still.ground and depth >= MELT * style.canvas.unit / 2
    stage = Stage(
        lambda time: paste(panel.copy(), view(time), round(window.left), round(window.top)),
        [melt(backdrop, window, side, depth)] if soft else [],
    )
    return with_words(stage, words, place, shot)


def _clearance(still: Still, move: Move, window: Rect, side: Side) -> float:
    """The fewest pixels between the subject and one side of its window, during a move."""
    axis, far = int(side in ("top", "bottom")), side in ("right", "bottom")
    edge = still.subject[axis + 2 * far] * still.picture.size[axis]
    shares = [(edge - view[axis]) / view[axis + 2] for view in move]
    return (1 - max(shares) if far else min(shares)) * window[axis + 2]


def _mounted(shot: Shot, style: VideoStyle, still: Still, side: Side, theme: Theme, margin: float | None) -> Stage:
    """A print on a backdrop, which suits any shape and size."""
    canvas = style.canvas
    words, place, rest = words_at(shot, style, theme, side)
    area = canvas.within_margins(rest)
    picture = still.picture if margin is None else around_subject(still, area.width / area.height, margin)
    card = contained(picture.size, area, MOST_ENLARGED_MOUNTED * canvas.unit / 10 * MOUNT_ZOOM)
    if not shot.steady:
        place = canvas.closed_up(place, side, area.height - card.height)
    if words and not canvas.wide:  # a narrow print lines up with the words
        card = card._replace(left=area.left)
    card = contained(card.size, card, 1 / MOUNT_ZOOM)
    ground = style.backdrop(theme, shot, None if still.whole or still.ground else picture)
    mount(ground, picture, card, style)
    return with_words(Stage(approaching(ground, card, shot, MOUNT_ZOOM)), words, place, shot)


def _move(still: Still, window: Size, clear: Box, shot: Shot, close: bool) -> Move | None:
    left, top, right, bottom = still.subject
    across, down = min(SLACK, (right - left) / 20), min(SLACK, (bottom - top) / 20)
    subject = (
        left + (across if left > 0 else RUNS_OFF * right),
        top + down,
        right - (across if right < 1 else RUNS_OFF * (1 - left)),
        bottom - (down if bottom < 1 else 2 * RUNS_OFF * (1 - top)),
    )
    return find_move(still.picture.size, subject, window, clear, zoom_for(shot), close=close)


def _extended(still: Still, window: Rect, style: VideoStyle, close: bool) -> Image.Image:
    """The picture's plain ground, continued until the subject sits at ease in the window."""
    (width, height), (left, top, right, bottom) = still.picture.size, still.subject
    area = style.canvas.within_margins(window)
    fill = 0.95 if still.whole or close else 0.84
    across, down = max((right - left) * width, 1), max((bottom - top) * height, 1)
    scale = min(fill * area.width / across, fill * area.height / down, MOST_ENLARGED_MOUNTED * style.canvas.unit / 10)
    x = (left + right) / 2 * width - (area.left + area.width / 2 - window.left) / scale
    y = (top + bottom) / 2 * height - (area.top + area.height / 2 - window.top) / scale
    size = max(1, round(window.width / scale)), max(1, round(window.height / scale))
    extended = Image.new("RGB", size, still.ground or 0)
    extended.paste(still.picture, (-round(x), -round(y)))
    return extended
