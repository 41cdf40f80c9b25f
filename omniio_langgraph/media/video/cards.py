"""Layouts that are drawn rather than photographed: words alone, a diagram, and the end card."""

from dataclasses import replace

from omniio_langgraph.media.content.storyboard import Diagram
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.canvas import contained
from omniio_langgraph.media.video.casting import Shot
from omniio_langgraph.media.video.lettering import diagram_layers
from omniio_langgraph.media.video.material import Still
from omniio_langgraph.media.video.stage import (
    CAPTION,
    HEADLINE,
    TITLE,
    Stage,
    VideoStyle,
    drifting,
    with_words,
    words_at,
    words_for,
)
from omniio_langgraph.media.video.stills import MOST_ENLARGED_MOUNTED, approaching, around_subject, mount

BUILDING = 0.6  # the share of a scene in which its diagram is drawn; the rest is for taking it in
END_ZOOM = 1.07
STATEMENT = 6.0  # the type size of a sentence that has the frame to itself


def stage_words(shot: Shot, style: VideoStyle) -> Stage:
    """Large type on the backdrop, which turns from deep to light and back from scene to scene."""
    theme = style.deep if (shot.number + style.take) % 2 else style.theme
    safe = style.canvas.safe
    room = safe._replace(width=safe.width * (0.82 if style.canvas.wide else 1), height=safe.height * 0.8)
    size = HEADLINE * (1.3 if shot.number == 0 else 1) if shot.scene.title else STATEMENT
    words = words_for(_titled(shot), style, theme, room, size)
    place = room._replace(top=safe.top + (safe.height - (words.height if words else 0)) / 2)
    return with_words(Stage(drifting(style.backdrop(theme, shot), shot)), words, place, shot)


def stage_diagram(shot: Shot, style: VideoStyle, diagram: Diagram) -> Stage:
    canvas, theme = style.canvas, style.theme
    if canvas.wide and diagram.kind == "vectors":  # arrows point every way, and need all the height
        words, room, rest = words_at(shot, style, theme, "left")
        area = canvas.within_margins(rest)
    else:
        room = canvas.safe._replace(height=canvas.safe.height * 0.25)
        words = words_for(shot, style, theme, room, TITLE * (0.8 if canvas.wide else 0.9))
        used = words.height + 4 * canvas.unit if words else 0
        area = canvas.safe._replace(top=room.top + used, height=canvas.safe.height - used)
    span = shot.start + min(0.4, shot.seconds / 8), shot.start + shot.seconds * BUILDING
    parts = diagram_layers(
        diagram, theme, area, CAPTION * canvas.unit * (0.9 if canvas.wide else 1.05), style.corner, *span
    )
    return with_words(Stage(drifting(style.backdrop(theme, shot), shot), parts), words, room, shot)


def stage_end(shot: Shot, style: VideoStyle, still: Still | None) -> Stage:
    """The name and the call to action, centred on the theme's deep ground, under a keepsake of the picture."""
    canvas, theme, safe = style.canvas, style.deep, style.canvas.safe
    room = safe._replace(height=safe.height * (0.48 if still else 0.8))
    size = (TITLE * 1.1 if still else HEADLINE) if shot.scene.title else STATEMENT
    words = words_for(_titled(shot), style, theme, room, size, centred=True)
    height, ground = words.height if words else 0, style.backdrop(theme, shot)
    if still is None:
        place = room._replace(top=safe.top + (safe.height - height) / 2)
        return with_words(Stage(drifting(ground, shot)), words, place, shot)
    picture, gap = still.picture if still.whole else around_subject(still, 1, 0.1), 6 * canvas.unit
    area = Rect(0, 0, safe.width * 0.9, min(safe.height - height - gap, 58 * canvas.unit) / END_ZOOM)
    card = contained(picture.size, area, MOST_ENLARGED_MOUNTED * canvas.unit / 10)
    top = safe.top + (safe.height - height - gap - card.height) / 2
    card = card._replace(left=(canvas.size[0] - card.width) / 2, top=top)
    mount(ground, picture, card, style)
    stage = Stage(approaching(ground, card, shot, END_ZOOM))
    return with_words(stage, words, room._replace(top=card.bottom + gap), shot)


def _titled(shot: Shot) -> Shot:
    """A caption with no title over it is set as one."""
    scene = shot.scene
    return (
        shot if scene.title else replace(shot, scene=scene.model_copy(update={"title": scene.caption, "caption": ""}))
    )
