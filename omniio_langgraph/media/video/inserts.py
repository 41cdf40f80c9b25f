"""What an edit adds to its footage: a card before or after it, and words or a picture over it."""

from dataclasses import replace

from PIL import Image

from omniio_langgraph.media.canvas.theme import on_ground
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.burning import plate_colours
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.layers import cut_out
from omniio_langgraph.media.video.lettering import set_block, set_page
from omniio_langgraph.media.video.planes import Planes, solid
from omniio_langgraph.media.video.style import VideoStyle


def card_of(scene: Scene, style: VideoStyle, picture: Image.Image | None, ground: str | None) -> Planes:
    """Unless a ground is given, it is the first of ours from which the picture stands out."""
    brand = replace(style.brand, logo=picture)
    grounds = [*style.theme.brand[:1], style.deep.background, "#ffffff", "#15171a"]
    if picture and not brand.colours:
        grounds.insert(0, "#ffffff")
    ground = ground or next((one for one in grounds if brand.logo_on(one) is picture), "#ffffff")
    behind, shape = Image.new("RGB", style.canvas.page, ground), picture and picture.width / picture.height
    page = set_page("card", scene, replace(style, brand=brand), on_ground(style.theme, ground), behind, shape=shape)
    frame = solid(ground, style.canvas.size)
    cut_out(page.sheet.picture(page.scale), 0, 0).draw(frame, 0)
    return frame


def label_of(scene: Scene, style: VideoStyle, room: Rect, size: float, align: str) -> Image.Image:
    """Words on a plate, no larger than the room."""
    page = set_block("label", scene, style, style.theme, room, size=size, align=align, **plate_colours(style.theme))
    picture = page.sheet.picture(page.scale).convert("RGBA")
    return picture.crop(picture.getchannel("A").getbbox())
