"""Scenes that are drawn rather than photographed: words alone, a diagram, the end card, and a written page."""

import math

from omniio_langgraph.media.content.storyboard import Diagram
from omniio_langgraph.media.video.canvas import contained
from omniio_langgraph.media.video.casting import DIAGRAMS, Shot
from omniio_langgraph.media.video.lettering import set_block, set_page, written_page
from omniio_langgraph.media.video.material import Still
from omniio_langgraph.media.video.planes import solid
from omniio_langgraph.media.video.playing import settling_seconds
from omniio_langgraph.media.video.stage import Stage, drifting, with_page, with_words, words_at
from omniio_langgraph.media.video.stills import MOST_ENLARGED_MOUNTED, approaching, around_subject, mount
from omniio_langgraph.media.video.style import VideoStyle

END_ZOOM = 1.07
REST = 0.6  # seconds for which a written page is seen at rest, even when it is hurried


def stage_title(shot: Shot, style: VideoStyle) -> Stage:
    """Large type on the backdrop, which turns from deep to light and back from scene to scene."""
    theme = style.deep if (shot.number + style.take) % 2 else style.theme
    ground = style.backdrop(theme, shot)
    page = set_page("title", shot.scene, style, theme, ground, number=shot.number, seconds=shot.seconds)
    return with_words(Stage(drifting(ground, shot)), page, page.area, shot)


def stage_diagram(shot: Shot, style: VideoStyle, diagram: Diagram) -> Stage:
    canvas, theme, scene, count = style.canvas, style.theme, shot.scene, len(diagram.labels)
    kind = scene.preset if scene.preset in DIAGRAMS else diagram.kind
    kind = "flow" if kind == "bars" and len(diagram.values) < count else kind  # or their heights would be invented
    words, room, area = None, canvas.safe._replace(height=canvas.safe.height * 0.3), canvas.safe
    if canvas.wide and kind == "vectors":  # arrows point every way, and need all the height
        words, room, rest = words_at(shot, style, theme, "left")
        area = canvas.within_margins(rest)
    elif shot.has_words:
        words = set_block("caption", scene, style, theme, room, number=shot.number, place="heading")
        used = words.height + (2.5 if canvas.wide else 4.5) * canvas.unit
        area = area._replace(top=area.top + used, height=area.height - used)
    values = [*diagram.values, *[max(diagram.values, default=1)] * count][:count]
    angles = [*diagram.angles, *(360 * number / count for number in range(len(diagram.angles), count))][:count]
    whole = diagram.model_copy(update={"values": values, "angles": angles})
    page = set_block(kind, scene, style, theme, area, number=shot.number, seconds=shot.seconds, diagram=whole)
    stage = with_page(Stage(drifting(style.backdrop(theme, shot), shot)), page, page.corner_for(area), shot)
    return with_words(stage, words, room, shot)


def stage_end(shot: Shot, style: VideoStyle, still: Still | None) -> Stage:
    """The template keeps a place for a keepsake of the picture, which the camera then nears."""
    canvas, ground = style.canvas, style.backdrop(style.deep, shot)
    picture = still and (still.picture if still.whole else around_subject(still, 1, 0.1))
    largest = MOST_ENLARGED_MOUNTED * canvas.unit / 10
    keepsake = picture and [side * largest / canvas.scale for side in picture.size]
    about = {"number": shot.number, "seconds": shot.seconds, "keepsake": keepsake}
    page = set_page("end", shot.scene, style, style.deep, ground.copy(), **about)
    slot = next((node for node in page.sheet.body.walk() if node.attributes.get("data-role") == "keepsake"), None)
    if not picture or not slot or min(slot.box[2:]) < 8:
        return with_words(Stage(drifting(ground, shot)), page, page.area, shot)
    card = contained(picture.size, page.in_frame(slot.box), largest)
    card = contained(card.size, card, 1 / END_ZOOM)
    mount(ground, picture, card, style)
    return with_words(Stage(approaching(ground, card, shot, END_ZOOM)), page, page.area, shot)


def stage_written(shot: Shot, style: VideoStyle, under: Stage | None) -> Stage:
    """Over its picture or footage, or else on its own ground. In a scene that was shortened, it plays faster."""
    behind = under.behind(shot, style.canvas.page) if under else None
    page = written_page(shot.scene, style, behind, number=shot.number, seconds=shot.seconds)
    planned = min(settling_seconds(page.sheet) + REST, shot.scene.seconds or math.inf)
    speed = max(1, planned / shot.seconds) if settling_seconds(page.sheet) else 1
    plain = solid(style.theme.background, style.canvas.size)
    return with_page(under or Stage(lambda time: plain.copy()), page, (0, 0), shot, speed)
