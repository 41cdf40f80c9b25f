"""The layout of a picture or clip whose scene names a point to move in on, or to point at."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from omniio_langgraph.media.canvas.colour import hex_of
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.image.pictures import flatten, open_picture
from omniio_langgraph.media.image.subject import Box
from omniio_langgraph.media.video.camera import CLOSEST, MOST_ENLARGED, Move, Rect, between, film, viewed
from omniio_langgraph.media.video.canvas import contained
from omniio_langgraph.media.video.casting import Shot
from omniio_langgraph.media.video.footage import clip_time
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.layers import masked, paste
from omniio_langgraph.media.video.material import Still
from omniio_langgraph.media.video.planes import Planes, Size, even, planes_of
from omniio_langgraph.media.video.pointing import DRAWING, Pointing, pointer_colour
from omniio_langgraph.media.video.scenery import cast_shadow, rounded
from omniio_langgraph.media.video.stage import Stage, drifting, with_words, words_at, zoom_for
from omniio_langgraph.media.video.stills import MOST_ENLARGED_MOUNTED
from omniio_langgraph.media.video.style import VideoStyle

LEAST_FOCUS = 1.4  # times the widest view: even a small picture is seen to be moved in on
ELBOW_ROOM = 0.07  # of the view, kept between a point and the edge
FILLS = 0.55  # a picture fills its window if this share of it survives the crop, or only its focus matters
MOVING = 2.6  # seconds that moving in takes, at the most
CREEP = 0.08  # the share of the move that is spread over the whole shot, so that the picture never stops
HEADINGS = tuple(map(math.radians, (35, 145, -35, -145, 0, 180, 90, -90)))

Filmer = Callable[[Move, Size], Callable[[float, float], Planes]]  # gives the view by its share of a move, and time


def directed_still(shot: Shot, style: VideoStyle, still: Still) -> Stage:
    assert shot.source
    picture = open_picture(shot.source.path, max(still.picture.size))  # a still may have gained a border
    picture = flatten(picture, hex_of(still.ground)) if still.ground else flatten(picture)

    def filmer(move: Move, window: Size) -> Callable[[float, float], Planes]:
        view_at = film(picture, move, window, eased=False)
        return lambda share, time: view_at(share)

    return _stage(shot, style, picture.size, filmer, whole=still.whole)


def directed_footage(shot: Shot, style: VideoStyle, clip: Clip) -> Stage:
    def filmer(move: Move, window: Size) -> Callable[[float, float], Planes]:
        scale = min(1, window[0] / move[1].width)
        size = even(clip.size[0] * scale), even(clip.size[1] * scale)
        scales = np.tile(np.divide(size, clip.size), 2)

        def view_at(share: float, time: float) -> Planes:
            planes = clip.planes(clip.at(clip_time(shot, clip, time)), size)
            return viewed(planes, Rect(*(between(move, share) * scales)), window)

        return view_at

    return replace(_stage(shot, style, clip.size, filmer, whole=False), release=clip.close)


def _stage(shot: Shot, style: VideoStyle, size: Size, filmer: Filmer, *, whole: bool) -> Stage:
    canvas, scene, (side, theme) = style.canvas, shot.scene, style.side_and_theme(shot)
    words, place, window = words_at(shot, style, theme, side)
    backdrop, held = style.backdrop(theme, shot), _held(scene, size)
    wide = _view(size, window.size, 1, held, (0.5, 0.5))
    whole = whole or scene.framing == "whole"
    is_sharp = scene.focus and window.width * LEAST_FOCUS <= MOST_ENLARGED * wide.width
    fills = not whole and _holds(wide, held) and (is_sharp or wide.width * wide.height >= FILLS * size[0] * size[1])
    if not fills:
        area = canvas.within_margins(window)
        window, wide = contained(size, area, MOST_ENLARGED_MOUNTED * canvas.unit / 10), Rect(0, 0, *size)
        place = canvas.closed_up(place, side, area.height - window.height)
    move = wide, wide if whole and not scene.focus else _closest(shot, size, window.size, wide, held)
    view_at, panel, corners = filmer(move, window.size), planes_of(backdrop), rounded(window.size, style.corner)
    behind = drifting(backdrop, shot) if move[0] == move[1] else None
    if not (fills or behind):
        cast_shadow(backdrop, window, canvas.unit)
        panel = planes_of(backdrop)

    def picture_at(time: float) -> Rect:
        """Where the whole picture would lie in the frame."""
        view = between(move, _share(shot, time))
        across, down = window.size[0] / view.width, window.size[1] / view.height
        return Rect(window.left - view.left * across, window.top - view.top * down, size[0] * across, size[1] * down)

    pointings = _pointings(shot, style, window, picture_at)

    def ground(time: float) -> Planes:
        frame, view = behind(time) if behind else panel.copy(), view_at(_share(shot, time), time)
        if fills:
            paste(frame, view, round(window.left), round(window.top))
        else:
            masked(view, np.asarray(corners), window.left, window.top).draw(frame, time)
        for layer in filter(None, (one.layer(picture_at(time), time) for one in pointings)):
            layer.draw(frame, time)
        return frame

    pointed = [(f"the {one.pointer.shape}", one.place(picture_at(shot.end))) for one in pointings]
    return with_words(Stage(ground, pointed=pointed), words, place, shot)


def _share(shot: Shot, time: float) -> float:
    """The whole picture is seen first, then the camera moves in and all but rests."""
    steady = min(max((time - shot.start) / shot.seconds, 0), 1)
    if not shot.scene.focus:
        return steady
    share = min(max((time - shot.start - min(0.4, shot.seconds / 8)) / min(MOVING, 0.55 * shot.seconds), 0), 1)
    return CREEP * steady + (1 - CREEP) * (1 - math.cos(math.pi * share)) / 2


def _held(scene: Scene, size: Size) -> Box:
    """What every view must show, in the picture's pixels."""
    points = [(one.x, one.y, one.size / 2) for one in scene.pointers]
    points += [(scene.focus.x, scene.focus.y, 0)] if scene.focus else []
    x, y, reach = (np.array(points) * [*size, size[0]]).T
    left, top = max(0, (x - reach).min()), max(0, (y - reach).min())
    return float(left), float(top), float(min(size[0], (x + reach).max())), float(min(size[1], (y + reach).max()))


def _view(size: Size, window: Size, zoom: float, held: Box, centre: tuple[float, float]) -> Rect:
    """As nearly centred on this share of the picture as what it must hold, and the picture's edges, allow."""
    width = min(size[0], size[1] * window[0] / window[1]) / zoom
    sides, corner = (width, width * window[1] / window[0]), []
    for axis, side in enumerate(sides):
        room = min(2 * ELBOW_ROOM * side, max(0, side - held[axis + 2] + held[axis]) / 2)
        edge = min(max(centre[axis] * size[axis] - side / 2, held[axis + 2] + room - side), held[axis] - room)
        corner.append(max(min(edge, size[axis] - side), 0))
    return Rect(corner[0], corner[1], *sides)


def _holds(view: Rect, held: Box) -> bool:
    spare = 1 - 2 * ELBOW_ROOM
    return held[2] - held[0] <= spare * view.width and held[3] - held[1] <= spare * view.height


def _closest(shot: Shot, size: Size, window: Size, wide: Rect, held: Box) -> Rect:
    if focus := shot.scene.focus:
        most, centre = min(CLOSEST, max(LEAST_FOCUS, MOST_ENLARGED * wide.width / window[0])), (focus.x, focus.y)
    else:
        most, centre = zoom_for(shot), ((held[0] + held[2]) / 2 / size[0], (held[1] + held[3]) / 2 / size[1])
    views = (_view(size, window, zoom, held, centre) for zoom in np.linspace(most, 1.02, 20).tolist())
    return next((view for view in views if _holds(view, held)), wide)


def _pointings(shot: Shot, style: VideoStyle, window: Rect, picture_at: Callable[[float], Rect]) -> list[Pointing]:
    """Each arrow comes from the side on which it stays in the picture, and clear of the others."""
    pointers, colour = shot.scene.pointers, pointer_colour(style.theme)
    first = min(0.7, shot.seconds / 5)
    step = min(1.2, max(0, 0.65 * shot.seconds - first - DRAWING) / max(len(pointers) - 1, 1))
    placed = [
        Pointing(pointer, shot.start + first + number * step, 0, colour, style.canvas.unit)
        for number, pointer in enumerate(pointers)
    ]
    room, pictures = style.canvas.within_margins(window), [picture_at(shot.start + first), picture_at(shot.end)]
    points = [replace(one, pointer=one.pointer.model_copy(update={"shape": "ring"})) for one in placed]
    for number, one in enumerate(placed):
        others = [*placed[:number], *points[number + 1 :]]
        options = [replace(one, heading=heading) for heading in HEADINGS]
        placed[number] = min(options, key=lambda option: _crowding(option, others, room, pictures))
    return placed


def _crowding(one: Pointing, others: Sequence[Pointing], room: Rect, pictures: Sequence[Rect]) -> float:
    crowding = 0.0
    for picture in pictures:
        place = one.place(picture)
        beyond = room.left - place.left, room.top - place.top, place.right - room.right, place.bottom - room.bottom
        crowding += sum(max(0, length) for length in beyond) / one.unit
        crowding += 6 * sum(place.meets(other.place(picture)) for other in others)
    return round(crowding + 4 * (abs(math.sin(2 * one.heading)) < 0.5), 1)  # a slanted arrow is the easier to see
