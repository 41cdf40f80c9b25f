"""Layouts for a clip."""

import math
from dataclasses import replace

import numpy as np

from omniio_langgraph.media.image.subject import Box, crop_around
from omniio_langgraph.media.video.camera import MOST_ENLARGED, Rect
from omniio_langgraph.media.video.canvas import Side, contained
from omniio_langgraph.media.video.casting import Shot, is_written
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.layers import masked, paste
from omniio_langgraph.media.video.material import subject_of_clip
from omniio_langgraph.media.video.pacing import reading_seconds
from omniio_langgraph.media.video.planes import Planes, Size, even, picture_of, planes_of
from omniio_langgraph.media.video.scenery import rounded, shade
from omniio_langgraph.media.video.stage import Stage, drifting, with_words, words_at
from omniio_langgraph.media.video.stills import MOST_ENLARGED_MOUNTED
from omniio_langgraph.media.video.style import VideoStyle

NEAR_SHAPE = 0.72  # footage fills the frame whenever this share of it survives the crop, as 4:3 does in 16:9
WORDS_STAY = 2.0  # times their reading time, after which words leave the footage clear


def stage_footage(shot: Shot, style: VideoStyle, clip: Clip) -> Stage:
    canvas = style.canvas
    subject = subject_of_clip(clip.path, shot.enter, min(clip.seconds, shot.enter + shot.seconds))

    def playing(time: float, window: Size) -> Planes:
        return covering(clip, clip_time(shot, clip, time), window, subject)

    suits = not shot.steady and _suits(clip.size, subject, canvas.size, style)
    loses_nothing = abs(clip.size[0] / clip.size[1] * canvas.size[1] / canvas.size[0] - 1) < 0.01
    if (loses_nothing or shot.scene.framing != "whole") if is_written(shot.scene) else suits:
        side: Side = "top" if subject[1] > 1 - subject[3] + 0.15 else "bottom"
        words, place, _ = words_at(shot, style, style.deep, side)
        leaves = shot.start + WORDS_STAY * reading_seconds(shot.scene)
        leaves = leaves if leaves < shot.end - 1 else math.inf
        shades = [shade(style.deep, canvas, side, place, leaves)] if words else []
        stage = Stage(lambda time: playing(time, canvas.size).copy(), shades, release=clip.close)
        return with_words(stage, words, place, shot, leaves)

    side, theme = style.side_and_theme(shot)
    words, place, rest = words_at(shot, style, theme, side)
    if words and _suits(clip.size, subject, rest.size, style):
        panel = planes_of(style.backdrop(theme, shot))
        stage = Stage(lambda time: paste(panel.copy(), playing(time, rest.size), round(rest.left), round(rest.top)))
        return with_words(replace(stage, release=clip.close), words, place, shot)

    area = canvas.within_margins(rest)
    card = contained(clip.size, area, MOST_ENLARGED_MOUNTED * canvas.unit / 10)
    if not shot.steady:
        place = canvas.closed_up(place, side, area.height - card.height)
    sample = picture_of(playing(shot.start, card.size))
    behind = drifting(style.backdrop(theme, shot, sample), shot)
    corners = np.asarray(rounded(card.size, style.corner))

    def mounted(time: float) -> Planes:
        frame = behind(time)
        masked(playing(time, card.size), corners, card.left, card.top).draw(frame, time)
        return frame

    return with_words(Stage(mounted, release=clip.close), words, place, shot)


def clip_time(shot: Shot, clip: Clip, time: float) -> float:
    """A clip that is too short starts again: a held frame would look like a fault."""
    into = shot.enter + max(time - shot.start, -shot.enter)
    return into % clip.seconds if into >= clip.seconds and time < shot.end else into


def covering(clip: Clip, time: float, window: Size, subject: Box) -> Planes:
    """The frame at this time, filling a window and cropped around the subject."""
    scale = max(window[0] / clip.size[0], window[1] / clip.size[1])
    width, height = (max(even(side * scale), least) for side, least in zip(clip.size, window, strict=True))
    left, top, _, _ = crop_around((width, height), subject, window[0] / window[1])
    place = Rect(min(left, width - window[0]), min(top, height - window[1]), *window)
    return cropped(clip.planes(clip.at(time), (width, height)), place)


def cropped(planes: Planes, place: Rect) -> Planes:
    """Without a copy, and on the colour planes' grid."""
    x, y, across, down = (int(length) // 2 for length in place)
    parts = zip(planes, (2, 1, 1), strict=True)
    return Planes(*(plane[y * step : (y + down) * step, x * step : (x + across) * step] for plane, step in parts))


def _suits(size: Size, subject: Box, window: Size, style: VideoStyle) -> bool:
    """Whether filling the window would keep the subject, and stay sharp."""
    scale = max(window[0] / size[0], window[1] / size[1])
    across, down = window[0] / (size[0] * scale), window[1] / (size[1] * scale)
    holds = subject[2] - subject[0] <= across + 0.05 and subject[3] - subject[1] <= down + 0.05
    return scale <= 1.3 * MOST_ENLARGED * style.canvas.unit / 10 and (holds or across * down >= NEAR_SHAPE)
